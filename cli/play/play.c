#include "cli/play/play.h"

#include "cli/play/actor.h"
#include "cli/play/game_loop.h"
#include "cli/play/line_input.h"
#include "core/clock.h"
#include "core/options.h"
#include "core/text.h"

#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_JOIN_TIMEOUT_S = 60, JOIN_TIMEOUT_LIMIT_S = 86400 };

static const double FRAME_S = 0.004;

typedef struct {
    paddock_context_options server;
    paddock_client_options player;
    const char *player_id;
    double join_timeout_s;
} Settings;

typedef struct {
    Actor actor;
    LineInput input;
    bool has_joined;
    double last_progress_at;
    uint64_t most_downloaded;  /* since it was last in the world */
    char code[CODE_LIMIT + 1]; /* of the latest disconnection */
    Failure failure;
} Play;

static Settings read_settings(int count, char **arguments)
{
    Settings settings = {
        .server = {.size = sizeof settings.server, .url = "http://127.0.0.1:7480"},
        .player = {.size = sizeof settings.player},
        .join_timeout_s = DEFAULT_JOIN_TIMEOUT_S,
    };
    const Option options[] = {
        {"url", "URL", "the gateway, or several with commas between", .text = &settings.server.url},
        {"device", "ID", "play as this guest: 16 to 128 characters",
         .text = &settings.player.device_id},
        {"name", "NAME", "play as this account instead", .text = &settings.player.name},
        {"password", "PASSWORD", "its password", .text = &settings.player.password},
        {"register", NULL, "create that account if the name is free",
         .flag = &settings.player.create_account},
        {"steam-ticket", "HEX", "sign in through Steam instead",
         .text = &settings.player.steam_ticket},
        {"id-token", "JWT", "sign in through OpenID Connect instead",
         .text = &settings.player.id_token},
        {"reset-code", "CODE", "sign in with this, and make --password the new one",
         .text = &settings.player.reset_code},
        {"player", "ID", "play as this player of the account", .text = &settings.player_id},
        {"ca-file", "FILE", "trust these certificates for HTTPS, not the system's",
         .text = &settings.server.ca_file},
        {"cache", "DIR", "keep downloaded content here between runs",
         .text = &settings.server.cache_folder},
        {"udp-address", "HOST:PORT", "send UDP here, whatever is advertised",
         .text = &settings.server.udp_address},
        {"join-timeout", "SECONDS", "give up after this long out of the world",
         .real = &settings.join_timeout_s, .min = 1, .max = JOIN_TIMEOUT_LIMIT_S},
    };
    CommandLine line = {
        .usage = "paddock play --url URL --device ID [OPTION...]",
        .summary = "Plays by lines of JSON such as {\"do\": \"look\"}, and prints what happens.",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    options_parse_or_exit(&line, count, arguments);
    int64_t player_id = 0;
    if (settings.player_id && (!text_to_integer(settings.player_id, &player_id) || player_id < 1)) {
        fputs("paddock play: --player must be a player's id\n", stderr);
        exit(EXIT_USAGE);
    }
    settings.player.player_id = (uint64_t)player_id;
    return settings;
}

static void print_event(paddock_client *client, const paddock_event *event)
{
    json_t *line = json_pack("{s:s}", "event", event->name);
    json_object_update_missing_new(line, json_loads(paddock_event_json(client, event), 0, NULL));
    if (event->kind == PADDOCK_EVENT_DISCONNECTED) {
        bool is_final = paddock_client_state(client) == PADDOCK_CLOSED;
        json_object_set_new(line, "code", json_string(event->code));
        json_object_set_new(line, "detail", json_string(event->detail));
        json_object_set_new(line, "reconnecting", json_boolean(!is_final));
    }
    game_loop_print(line);
}

static void read_events(Play *play)
{
    paddock_client *client = play->actor.client;
    paddock_event event = {.size = sizeof event};
    while (paddock_next_event(client, &event)) {
        actor_note_event(&play->actor, &event);
        play->has_joined |= event.kind == PADDOCK_EVENT_JOINED;
        if (event.kind == PADDOCK_EVENT_DISCONNECTED) {
            text_copy(play->code, sizeof play->code, event.code);
            failure_set(&play->failure, "%s (%s)", event.detail, event.code);
        }
        if (play->has_joined && event.kind != PADDOCK_EVENT_DONE)
            print_event(client, &event);
    }
}

/* A download that begins again counts only once it gets further than before. */
static bool has_downloaded_more(Play *play)
{
    paddock_statistics statistics = {.size = sizeof statistics};
    paddock_get_statistics(play->actor.client, &statistics);
    if (statistics.download_bytes <= play->most_downloaded)
        return false;
    play->most_downloaded = statistics.download_bytes;
    return true;
}

/* A server that cannot be reached at the start is more likely a mistake than a restart, and one
 * that is closing on schedule may be away for long. */
static bool is_hopeless(Play *play, double now, double join_timeout_s)
{
    paddock_state state = paddock_client_state(play->actor.client);
    if (state == PADDOCK_PLAYING)
        play->most_downloaded = 0;
    if (state == PADDOCK_PLAYING || has_downloaded_more(play))
        play->last_progress_at = now;
    bool is_away = text_equal(play->code, "unreachable") ||
                   text_equal(play->code, refusal_code(REFUSE_CLOSED_FOR_SHUTDOWN));
    return state == PADDOCK_CLOSED || now - play->last_progress_at > join_timeout_s ||
           (!play->has_joined && is_away);
}

/* Returns false at the end of the input. */
static bool take_next_order(Play *play)
{
    Bytes line;
    LineStatus status = line_input_next(&play->input, &line);
    if (status == LINE_READY)
        actor_begin(&play->actor, line);
    if (status == LINE_TOO_LONG)
        game_loop_print(json_pack("{s:s, s:b, s:s}", "done", "", "ok", false, "code",
                                  refusal_code(REFUSE_BODY_TOO_LARGE)));
    return status != LINE_END;
}

static bool run(paddock_context *context, Play *play, double join_timeout_s)
{
    while (game_loop_next_frame(FRAME_S)) {
        paddock_update(context);
        double now = clock_seconds();
        read_events(play);
        game_loop_print(actor_update(&play->actor, now));
        if (is_hopeless(play, now, join_timeout_s))
            return false;
        if (play->has_joined && !actor_is_busy(&play->actor) && !take_next_order(play))
            break;
    }
    return true;
}

int play_main(int count, char **arguments)
{
    Settings settings = read_settings(count, arguments);
    paddock_error error;
    paddock_context *context = paddock_context_create(&settings.server, &error);
    paddock_client *client =
        context ? paddock_client_create(context, &settings.player, &error) : NULL;
    if (!client) {
        fprintf(stderr, "paddock play: %s\n", error.text);
        paddock_context_destroy(context);
        return EXIT_USAGE;
    }

    Play play = {
        .actor = {.client = client},
        .input = {.descriptor = STDIN_FILENO},
        .last_progress_at = clock_seconds(),
        .failure = {"no answer came in time"},
    };
    game_loop_start();
    bool left_cleanly = run(context, &play, settings.join_timeout_s);
    bool is_awaited = play.actor.task.request != 0;
    Refusal cut_short = is_awaited ? REFUSE_OUTCOME_UNKNOWN : REFUSE_INTERRUPTED;
    game_loop_print(actor_abandon(&play.actor, refusal_code(cut_short)));
    if (!left_cleanly)
        fprintf(stderr, "paddock play: %s %s: %s\n",
                play.has_joined ? "disconnected from" : "cannot join", settings.server.url,
                play.failure.text);
    line_input_free(&play.input);
    paddock_context_destroy(context);
    return left_cleanly ? EXIT_SUCCESS : EXIT_FAILURE;
}
