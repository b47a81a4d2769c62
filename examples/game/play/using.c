/* Prompts and holds: picking up, talking, opening, crafting. */

#include "pack.h"
#include "play/play.h"
#include "vector.h"

#define SEARCH_M 5.0F

static float use_cost(const Game *game, const paddock_entity *entity)
{
    static const char *const fixtures[] = {"station", "container",    "giver",
                                           "site",    "travel_stone", "entrance",
                                           "lever",   "portal",       "object"};
    /* Loose items come last, so that litter never hides a workbench. */
    if (same(entity->kind, "item"))
        return aiming_cost(game, entity, SEARCH_M) + SEARCH_M;
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        if (same(entity->kind, fixtures[i]))
            return aiming_cost(game, entity, SEARCH_M);
    }
    return INFINITY;
}

/* The library picks along a short ray. A first-person game would pass its camera. This one's is far
 * behind, so it looks from the character's chest toward the likeliest thing. */
static paddock_camera gaze(const Game *game)
{
    float chest = pack_number(game, "rules/player/chest_height_m");
    paddock_camera camera = {raised(game->me.position, chest), game->look};
    float least = INFINITY;
    paddock_entity entity = {.size = sizeof entity};
    for (size_t cursor = 0; paddock_next_entity(game->client, &cursor, &entity);) {
        float cost = use_cost(game, &entity);
        if (cost < least && paddock_aim_at(game->client, entity.id, &camera.aim))
            least = cost;
    }
    return camera;
}

void using_update(Game *game)
{
    game->prompt = (paddock_prompt){.size = sizeof game->prompt};
    if (!game->in_world)
        return;
    paddock_camera camera = gaze(game);
    paddock_get_prompt(game->client, &camera, &game->prompt);

    paddock_hold hold = {.size = sizeof hold};
    if (paddock_get_hold(game->client, &hold) && hold.target != game->prompt.target)
        paddock_release(game->client);
}

void using_begin(Game *game)
{
    if (!game->prompt.target)
        return;
    if (same(game->prompt.action, "breed")) {
        game->pairing = (Pairing){.nest = game->prompt.target};
        game->panel = PANEL_NEST;
    } else {
        paddock_interact(game->client, game->prompt.target);
    }
}

void using_cancel_job(Game *game)
{
    if (game->prompt.has_cancel)
        paddock_cancel_job(game->client, game->prompt.target);
}

void using_end(Game *game)
{
    paddock_hold hold = {.size = sizeof hold};
    if (paddock_get_hold(game->client, &hold) && game->prompt.hold_s > 0)
        paddock_release(game->client);
}
