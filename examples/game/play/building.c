/* Build mode. The library snaps the chosen piece to where the camera points and says whether it may
 * go there, so the ghost and the server agree. */

#include "pack.h"
#include "play/play.h"
#include "world/world.h"

void building_toggle(Game *game)
{
    game->build.is_on = !game->build.is_on && pack_count(game, "pieces") > 0;
}

void building_update(Game *game)
{
    BuildMode *build = &game->build;
    build->placement = (paddock_placement){.size = sizeof build->placement};
    build->ghost = (paddock_piece){.size = sizeof build->ghost};
    build->verdict = "";
    build->is_on &= game->in_world && !game->body.dead;
    if (!build->is_on)
        return;
    paddock_camera camera = camera_of(game);
    const char *piece = pack_text(game, "pieces/%zu/key", build->choice);
    if (paddock_aim_placement(game->client, piece, &camera, build->turn, &build->placement))
        build->verdict = paddock_preview(game->client, &build->placement, &build->ghost);
    build->picked = paddock_pick_piece(game->client, &camera);
    build->falling = paddock_count_falling(game->client, build->picked);
}

static void choose(Game *game, int step)
{
    size_t count = pack_count(game, "pieces");
    game->build.choice = (game->build.choice + (step > 0 ? 1 : count - 1)) % count;
}

/* Its owner's group, then everyone if it is for using, then its owner alone. */
static void change_access(Game *game)
{
    paddock_piece piece = {.size = sizeof piece};
    if (!paddock_find_piece(game->client, game->build.picked, &piece))
        return;
    bool is_for_use = same(piece.shape, "door") || same(piece.shape, "furniture");
    const char *next = piece.shared ? "owner" : "group";
    paddock_set_access(game->client, piece.id,
                       is_for_use && piece.shared && !piece.open_to_all ? "everyone" : next);
}

static bool handle_key(Game *game, SDL_Scancode key)
{
    BuildMode *build = &game->build;
    if (key == SDL_SCANCODE_R)
        build->turn = remainderf(build->turn + HALF_TURN / 2, FULL_TURN);
    else if (key == SDL_SCANCODE_DELETE && build->picked)
        paddock_demolish(game->client, build->picked, true);
    else if (key == SDL_SCANCODE_F && build->picked)
        paddock_repair(game->client, build->picked);
    else if (key == SDL_SCANCODE_T)
        change_access(game);
    else
        return false;
    return true;
}

bool building_handle(Game *game, const SDL_Event *event)
{
    const BuildMode *build = &game->build;
    bool is_click = event->type == SDL_MOUSEBUTTONDOWN;
    if (!build->is_on || game->mouse_is_free)
        return false;
    if (event->type == SDL_KEYDOWN && !event->key.repeat)
        return handle_key(game, event->key.keysym.scancode);
    if (event->type == SDL_MOUSEWHEEL && event->wheel.y != 0)
        choose(game, -event->wheel.y);
    else if (is_click && event->button.button == SDL_BUTTON_LEFT)
        paddock_build(game->client, &build->placement);
    else if (is_click && event->button.button == SDL_BUTTON_RIGHT && build->picked)
        paddock_demolish(game->client, build->picked, false);
    return is_click || event->type == SDL_MOUSEWHEEL;
}
