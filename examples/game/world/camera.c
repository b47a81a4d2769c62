#include "world/world.h"

#define DISTANCE_M 5.5F
#define SHOULDER_M 0.7F
#define WALL_GAP_M 0.3F

static paddock_vec3 as_far_as_is_free(const Game *game, paddock_vec3 from, paddock_aim aim,
                                      float distance)
{
    paddock_vec3 direction = direction_of(aim);
    float room = paddock_cast_ray(game->client, from, direction, distance + WALL_GAP_M);
    return advanced(from, direction, fmaxf(room - WALL_GAP_M, 0));
}

paddock_camera camera_of(const Game *game)
{
    paddock_aim right = {game->look.yaw - HALF_TURN / 2, 0};
    paddock_aim back = {game->look.yaw + HALF_TURN, -game->look.pitch};
    paddock_vec3 head = raised(game->me.display_position, game->body.height);
    paddock_vec3 shoulder = as_far_as_is_free(game, head, right, SHOULDER_M);
    return (paddock_camera){as_far_as_is_free(game, shoulder, back, DISTANCE_M), game->look};
}

void camera_place(const Game *game, int width, int height)
{
    scene_look(camera_of(game).position, direction_of(game->look), (float)width / (float)height);
}
