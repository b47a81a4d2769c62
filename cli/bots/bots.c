#include "cli/bots/bots.h"

#include "cli/bots/swarm.h"
#include "cli/play/game_loop.h"
#include "core/file.h"
#include "core/options.h"
#include "core/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    DEFAULT_COUNT = 10,
    DEFAULT_SECONDS = 30,
    DEFAULT_NEWCOMER_PERCENT = 25,
    DEFAULT_CHAT_WORLD_PERCENT = 5,
    COUNT_LIMIT = 20000,
    SECONDS_LIMIT = 365 * 86400,
    PLAYERS_FILE_LIMIT = 1 << 20,
    SPARE_DESCRIPTORS = 64,
};

/* The flags that are not read straight into the swarm. */
typedef struct {
    paddock_context_options server;
    const char *record_path;
    const char *secret_path;
    const char *players_path;
    const char *only;
} Settings;

static Settings read_settings(int count, char **arguments, Swarm *swarm)
{
    Settings settings = {
        .server = {.size = sizeof settings.server, .url = "http://127.0.0.1:7480"}};
    const Option options[] = {
        {"url", "URL", "the gateway, or several with commas between", .text = &settings.server.url},
        {"count", "N", "how many bots", .integer = &swarm->count, .min = 1, .max = COUNT_LIMIT},
        {"seconds", "S", "how long they are measured; 0 is until SIGTERM", .real = &swarm->seconds,
         .max = SECONDS_LIMIT},
        {"warm-up", "S", "how long they play before that, once all have joined",
         .real = &swarm->warm_up_s, .max = SECONDS_LIMIT},
        {"scenario", "NAME", "what they do", .choice = &swarm->troupe.scenario,
         .choices = scenario_names},
        {"thorough", NULL, "each takes every activity in turn, so that a short run covers them all",
         .flag = &swarm->troupe.is_thorough},
        {"only", "NAMES", "the activities of `world` that they draw, with commas between",
         .text = &settings.only},
        {"seed", "N", "repeats a run's guests and their dice; 0 draws one",
         .integer = &swarm->troupe.seed, .max = INT32_MAX},
        {"guest-secret-file", "FILE", "text to end each device id, so that none can be guessed",
         .text = &settings.secret_path},
        {"players", "FILE", "a line for each bot, with the id of the player that it plays as",
         .text = &settings.players_path},
        {"churn", "S", "each leaves after this long on average, and another comes; 0 is never",
         .real = &swarm->turnover.mean_stay_s, .max = SECONDS_LIMIT},
        {"newcomers", "PERCENT", "of those who come, how many are new guests",
         .integer = &swarm->turnover.newcomer_percent, .max = 100},
        {"chat-rate", "N", "messages a second that they send together, and check",
         .real = &swarm->troupe.chatter.rate, .max = COUNT_LIMIT},
        {"chat-world", "PERCENT", "of those, how many go to the whole world",
         .integer = &swarm->troupe.chatter.world_percent, .max = 100},
        {"record", "FILE", "write there all that the bots are told they have",
         .text = &settings.record_path},
        {"ca-file", "FILE", "trust these certificates for HTTPS, not the system's",
         .text = &settings.server.ca_file},
        {"udp-address", "HOST:PORT", "send UDP here, whatever is advertised",
         .text = &settings.server.udp_address},
    };
    CommandLine line = {
        .usage = "paddock bots --url URL --count N --seconds S [OPTION...]",
        .summary = "Plays many guests from one process, then prints a summary as one line of JSON.",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    options_parse_or_exit(&line, count, arguments);
    Failure failure;
    if (settings.only && !mind_read_activities(settings.only, &swarm->troupe.excluded, &failure)) {
        fprintf(stderr, "paddock bots: --only: %s\n", failure.text);
        exit(EXIT_USAGE);
    }
    if (swarm->troupe.seed == 0)
        swarm->troupe.seed = 1 + (int)arc4random_uniform(INT32_MAX);
    swarm->turnover.rng = rng_seeded((uint64_t)swarm->troupe.seed);
    swarm->turnover.next_number = swarm->count;
    return settings;
}

/* Each bot has a socket. */
static bool make_room_for(int count)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return false;
    rlim_t needed = (rlim_t)count + SPARE_DESCRIPTORS;
    if (limit.rlim_cur >= needed)
        return true;
    limit.rlim_cur = needed;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0;
}

static bool read_secret(const char *path, Troupe *troupe, Failure *failure)
{
    Buffer contents = {0};
    bool was_read = file_read(path, GUEST_SECRET_LIMIT + sizeof "\r\n", &contents, failure);
    text_copy(troupe->secret, sizeof troupe->secret, buffer_text(&contents));
    buffer_free(&contents);
    troupe->secret[strcspn(troupe->secret, "\r\n")] = '\0';
    return was_read && (text_is_valid(bytes_of_text(troupe->secret)) ||
                        FAIL(failure, "%s does not hold text", path));
}

static bool read_players(const char *path, Troupe *troupe, Failure *failure)
{
    Buffer contents = {0};
    bool is_read = file_read(path, PLAYERS_FILE_LIMIT, &contents, failure);
    char *text = memory_copy_text(buffer_text(&contents));
    for (char *rest = text; is_read && !text_is_empty(rest);) {
        char *line = strsep(&rest, "\n");
        line[strcspn(line, "\r")] = '\0';
        is_read = text_to_id(line, ARRAY_PUSH(&troupe->players)) ||
                  FAIL(failure, "line %zu of %s is not a player's id", troupe->players.count, path);
    }
    free(text);
    buffer_free(&contents);
    return is_read;
}

/* One for each gateway in the list, which it tries first. */
static bool create_contexts(Troupe *troupe, paddock_context_options server, Failure *failure)
{
    const char *list = server.url;
    Arena arena = {0};
    paddock_error error;
    paddock_context *context = NULL;
    for (const char *comma = list; comma && troupe->context_count < GATEWAY_LIMIT;
         comma = *comma ? strchr(comma + 1, ',') : NULL) {
        if (comma != list)
            server.url = arena_format(&arena, "%s,%.*s", comma + 1, (int)(comma - list), list);
        context = paddock_context_create(&server, &error);
        if (!context)
            break;
        troupe->contexts[troupe->context_count++] = context;
    }
    arena_free(&arena);
    return context || FAIL(failure, "%s", error.text);
}

static bool prepare(Swarm *swarm, const Settings *settings, Failure *failure)
{
    Troupe *troupe = &swarm->troupe;
    if (!make_room_for(swarm->count))
        return FAIL(failure, "the limit on open files (ulimit -Hn) is too low for %d bots",
                    swarm->count);
    if (settings->secret_path && !read_secret(settings->secret_path, troupe, failure))
        return false;
    if (settings->players_path && !read_players(settings->players_path, troupe, failure))
        return false;
    if (!settings->record_path)
        return true;
    troupe->record = fopen(settings->record_path, "we");
    return troupe->record ||
           FAIL(failure, "cannot write %s: %s", settings->record_path, strerror(errno));
}

static bool close_record(FILE *record)
{
    bool is_whole = !ferror(record);
    return fclose(record) == 0 && is_whole;
}

static bool run(Swarm *swarm, const Settings *settings, Failure *failure)
{
    const Troupe *troupe = &swarm->troupe;
    game_loop_start();
    game_loop_print(swarm_run(swarm));
    if (troupe->record && !close_record(troupe->record))
        return FAIL(failure, "cannot write all of %s", settings->record_path);
    if (troupe->tally.arrivals == 0 && swarm->measured_from > 0 && swarm->seconds > 0)
        return FAIL(failure, "cannot join %s: %s", settings->server.url,
                    troupe->tally.last_problem.text);
    return true;
}

int bots_main(int count, char **arguments)
{
    Swarm swarm = {
        .troupe.chatter.world_percent = DEFAULT_CHAT_WORLD_PERCENT,
        .count = DEFAULT_COUNT,
        .seconds = DEFAULT_SECONDS,
        .turnover.newcomer_percent = DEFAULT_NEWCOMER_PERCENT,
    };
    Settings settings = read_settings(count, arguments, &swarm);
    Failure failure;
    bool has_contexts = create_contexts(&swarm.troupe, settings.server, &failure);
    bool succeeded =
        has_contexts && prepare(&swarm, &settings, &failure) && run(&swarm, &settings, &failure);
    if (!succeeded)
        fprintf(stderr, "paddock bots: %s\n", failure.text);
    turnover_free(&swarm.turnover);
    tally_free(&swarm.troupe.tally);
    lore_free(&swarm.troupe.lore);
    free(swarm.troupe.players.items);
    chatter_free(&swarm.troupe.chatter);
    for (int i = 0; i < swarm.troupe.context_count; i++)
        paddock_context_destroy(swarm.troupe.contexts[i]);
    if (!has_contexts)
        return EXIT_USAGE;
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
