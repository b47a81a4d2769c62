/* The game's side of the default pack's scripts. To the library their commands, events and data are
 * only names and JSON, so a pack's new script needs nothing but a few lines here. */

#include "pack.h"
#include "play/play.h"
#include "ui/ui.h"

static int number_at(const Game *game, const char *json, const char *path)
{
    return (int)paddock_json_number(game->client, json, path);
}

static void on_shop(Game *game, const char *json)
{
    SDL_free(game->stock);
    game->stock = SDL_strdup(json);
    game->panel = PANEL_SHOP;
}

static void on_beacon(Game *game, const char *json)
{
    int wood = number_at(game, json, "wood");
    int goal = number_at(game, json, "goal");
    if (!number_at(game, json, "open"))
        feed_add(game, GOLD, "The beacon is closed until this evening");
    else if (wood == 0)
        feed_add(game, GOLD, "The beacon needs %d wood by midnight", goal);
    else if (wood < goal)
        feed_add(game, GOLD, "The beacon has %d of %d wood", wood, goal);
    else
        feed_add(game, GREEN, "The beacon is full: its helpers can take their reward");
}

static void on_achievement(Game *game, const char *json)
{
    feed_add(game, GOLD, "Achievement: %s", paddock_json_text(game->client, json, "name"));
}

static void on_boss_down(Game *game, const char *json)
{
    feed_add(game, GOLD, "%s has fallen",
             pack_name(game, "species", paddock_json_text(game->client, json, "species")));
}

void scripts_on_event(Game *game, const paddock_script_event_record *event)
{
    static const struct {
        const char *name;
        void (*handle)(Game *game, const char *json);
    } handlers[] = {
        {"shop", on_shop},
        {"beacon", on_beacon},
        {"achievement", on_achievement},
        {"boss_down", on_boss_down},
    };
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        if (same(handlers[i].name, event->name))
            handlers[i].handle(game, event->data);
    }
}

void scripts_claim_gift(Game *game)
{
    events_await(game, paddock_command(game->client, "claim_gift", NULL),
                 "Today's gift is in your bag");
}

void scripts_change_look(Game *game)
{
    static const char *const colours[] = {"#d8483c", "#e8b830", "#48b058", "#9a58d0", "#3c82dc"};
    const char *look = paddock_find_data(game->client, game->me.entity, "look");
    const char *worn = paddock_json_text(game->client, look, "colour");
    size_t next = 0;
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        if (same(colours[i], worn))
            next = (i + 1) % COUNT_OF(colours);
    }
    char json[LINE_SIZE];
    SDL_snprintf(json, sizeof json, "{\"colour\": \"%s\"}", colours[next]);
    paddock_set_data(game->client, "look", json);
}
