#include "world/world.h"

#define DISTANCE_M 5.5F
#define SHOULDER_M 0.7F
#define GAP_M 0.3F
#define STEP_M 0.1F
#define RETURN_M_PER_S 4
#define WIDEST_CROWN 4 /* in radii of a tree's body */

static float room_before_wall(const Game *game, paddock_vec3 from, paddock_vec3 direction,
                              float distance)
{
    return fmaxf(paddock_cast_ray(game->client, from, direction, distance + GAP_M) - GAP_M, 0);
}

/* The library's rays pass through nodes, and only the game knows how wide it draws their crowns. */
static float room_before_tree(const Game *game, paddock_vec3 from, paddock_vec3 direction,
                              float distance)
{
    paddock_entity node = {.size = sizeof node};
    for (size_t cursor = 0; paddock_next_entity(game->client, &cursor, &node);) {
        if (!same(node.kind, "node") || node.hp <= 0 ||
            ground_distance(node.position, from) > distance + WIDEST_CROWN * node.radius + GAP_M)
            continue;
        for (int step = 1; (float)step * STEP_M <= distance; step++) {
            if (figure_contains(game, &node, advanced(from, direction, (float)step * STEP_M),
                                GAP_M))
                distance = (float)(step - 1) * STEP_M;
        }
    }
    return distance;
}

static paddock_vec3 shoulder_of(const Game *game)
{
    paddock_vec3 head = raised(game->me.display_position, game->body.height);
    paddock_vec3 right = direction_of((paddock_aim){game->look.yaw - HALF_TURN / 2, 0});
    float room = room_before_wall(game, head, right, SHOULDER_M);
    return advanced(head, right, room_before_tree(game, head, right, room));
}

/* It closes in at once, and backs away gently. */
void camera_update(Game *game)
{
    if (!game->in_world) {
        game->camera_m = DISTANCE_M;
        return;
    }
    paddock_vec3 shoulder = shoulder_of(game);
    paddock_vec3 back = direction_of((paddock_aim){game->look.yaw + HALF_TURN, -game->look.pitch});
    float wanted = fminf(game->camera_m + RETURN_M_PER_S * game->turn_s, DISTANCE_M);
    game->camera_m =
        room_before_tree(game, shoulder, back, room_before_wall(game, shoulder, back, wanted));
}

paddock_camera camera_of(const Game *game)
{
    return (paddock_camera){advanced(shoulder_of(game), direction_of(game->look), -game->camera_m),
                            game->look};
}

void camera_place(const Game *game, int width, int height)
{
    scene_look(camera_of(game).position, direction_of(game->look), (float)width / (float)height);
}
