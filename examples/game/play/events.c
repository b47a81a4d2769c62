/* What the game does with each of the library's events. Those that only bring a view up to date,
 * such as "inventory", need nothing: the HUD reads the views as it draws. */

#include "pack.h"
#include "play/play.h"
#include "ui/ui.h"
#include "world/world.h"

#define PAUSE_AFTER_REFUSAL_S 0.7

static void copy_keys(KeyList *list, paddock_record record, const char *name, const char *field)
{
    list->count = SDL_min(paddock_record_count(record, name), KEY_LIST_LIMIT);
    for (size_t i = 0; i < list->count; i++) {
        const char *key = paddock_record_text(paddock_record_item(record, name, i), field);
        SDL_strlcpy(list->keys[i], key, KEY_SIZE);
    }
}

static void on_joined(Game *game, paddock_record joined)
{
    scenery_forget();
    props_forget();
    game->trouble[0] = '\0';
    game->panel = PANEL_NONE;
    game->trade_revision = 0;
    game->box.version = 0;
    SDL_Log("Joined the zone %s", paddock_record_text(joined, "zone"));

    const char *map = paddock_record_text(joined, "map");
    if (!same(map, game->map))
        feed_add(game, WHITE, "Welcome to %s", pack_name(game, "maps", map));
    SDL_strlcpy(game->map, map, sizeof game->map);
}

static void on_picked_up(Game *game, paddock_record stack)
{
    feed_add(game, WHITE, "+%d %s", (int)paddock_record_integer(stack, "count"),
             pack_name(game, "items", paddock_record_text(stack, "item")));
}

static void on_captured(Game *game, paddock_record capture)
{
    feed_add(game, GREEN, "%s joins your party",
             pack_name(game, "species", paddock_record_text(capture, "species")));
}

static void on_discovered(Game *game, paddock_record discovery)
{
    const char *table =
        same(paddock_record_text(discovery, "kind"), "stone") ? "stones" : "regions";
    feed_add(game, GOLD, "Discovered: %s",
             pack_name(game, table, paddock_record_text(discovery, "key")));
}

static void on_streak(Game *game, paddock_record streak)
{
    feed_add(game, GOLD, "%d in a row!", (int)paddock_record_integer(streak, "breaks"));
}

static void on_announcement(Game *game, paddock_record announcement)
{
    feed_add(game, BLUE, "%s", paddock_record_text(announcement, "text"));
}

/* An event lasts only until the next, so what the menu will need is copied. */
static void on_offers(Game *game, paddock_record offers)
{
    Conversation *conversation = &game->conversation;
    SDL_strlcpy(conversation->giver, paddock_record_text(offers, "giver"), KEY_SIZE);
    SDL_strlcpy(conversation->says, paddock_record_text(offers, "says"), SPEECH_SIZE);
    copy_keys(&conversation->offers, offers, "offers", "quest");
    copy_keys(&conversation->turn_ins, offers, "turn_ins", "quest");
    game->panel = PANEL_GIVER;
}

static const struct {
    const char *name;
    void (*handle)(Game *game, paddock_record data);
} handlers[] = {
    {"joined", on_joined},         {"picked_up", on_picked_up},  {"captured", on_captured},
    {"discovered", on_discovered}, {"streak", on_streak},        {"announcement", on_announcement},
    {"offers", on_offers},         {"reveal", reveals_add},      {"damage", effects_add_damage},
    {"blast", effects_add_blast},  {"script", scripts_on_event}, {"chat", chat_on_message},
    {"group", chat_on_group},
};

void events_await(Game *game, paddock_request request, const char *format, ...)
{
    game->awaited = request;
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(game->news, sizeof game->news, format, arguments);
    va_end(arguments);
}

static void on_done(Game *game, const paddock_event *event)
{
    bool succeeded = !*event->code;
    first_screen_on_done(game, event);
    pals_on_done(game, event);
    if (event->request == game->attack) {
        game->attack = 0;
        game->attack_again_at = game->now + (succeeded ? 0 : PAUSE_AFTER_REFUSAL_S);
    }
    if (event->request == game->use) {
        game->use = 0;
        if (succeeded)
            feed_add(game, GREEN, "Used %s", pack_name(game, "items", game->used_item));
    }
    if (event->request == game->awaited && succeeded)
        feed_add(game, GREEN, "%s", game->news);
    if (event->request == game->stones_request && succeeded) {
        copy_keys(&game->stones, event->data, "stones", "key");
        game->panel = PANEL_TRAVEL;
    }
}

void events_read(Game *game)
{
    paddock_event event = {.size = sizeof event};
    while (paddock_next_event(game->client, &event)) {
        if (event.kind == PADDOCK_EVENT_DISCONNECTED)
            SDL_utf8strlcpy(game->trouble, event.detail, sizeof game->trouble);
        if (event.kind == PADDOCK_EVENT_DISCONNECTED && first_screen_is_shown(game))
            first_screen_open(game);
        if (event.kind == PADDOCK_EVENT_DONE)
            on_done(game, &event);
        /* Refusals, notices and lost connections come with words, unless the code is a script's
         * own. Letting go of a hold or being hit is no news to the player. */
        if (*event.code && !same(event.code, "interrupted"))
            feed_add(game, RED, "%s", *event.detail ? event.detail : event.code);

        pals_on_event(game, &event);
        for (size_t i = 0; i < COUNT_OF(handlers); i++) {
            if (same(handlers[i].name, event.name))
                handlers[i].handle(game, event.data);
        }
    }
}
