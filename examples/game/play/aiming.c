/* Aim assist. The server takes only a direction, so how to choose one is the game's own affair. */

#include "play/play.h"
#include "world/world.h"

#define CREATURE_RANGE_M 14.0F
#define WIDEST_ANGLE 1.1F
#define METRES_PER_RADIAN 5.0F
#define THROW_DISTANCE_M 5.0F
#define SPHERE_LOFT 0.15F

float aiming_cost(const Game *game, const paddock_entity *entity, float range)
{
    float distance = ground_distance(game->me.position, entity->position) - entity->radius;
    paddock_aim aim;
    if (distance > range || entity->hidden || !paddock_aim_at(game->client, entity->id, &aim))
        return INFINITY;
    float angle = fabsf(remainderf(aim.yaw - game->look.yaw, FULL_TURN));
    return angle > WIDEST_ANGLE ? INFINITY : distance + angle * METRES_PER_RADIAN;
}

bool aiming_is_throwing(const Game *game)
{
    return game->aiming_throw || game->now < game->follow_through_until;
}

/* How far away it may be chosen. It is negative for what is never a target. */
static float range_for(const Game *game, const paddock_entity *entity, float reach)
{
    if (same(entity->kind, "creature") && !entity->dead && !entity->owner)
        return fmaxf(reach, CREATURE_RANGE_M);
    bool is_node = same(entity->kind, "node") && entity->hp > 0;
    bool is_prop = same(entity->kind, "prop") && !entity->carrier;
    if (aiming_is_throwing(game))
        return is_prop && game->body.carried ? CREATURE_RANGE_M : -INFINITY;
    return is_node || is_prop ? reach + 1 : -INFINITY;
}

void aiming_update(Game *game)
{
    game->target = 0;
    paddock_skill skill = {.size = sizeof skill};
    if (!game->in_world || game->body.dead || !paddock_get_active_skill(game->client, &skill))
        return;
    float least = INFINITY;
    paddock_entity entity = {.size = sizeof entity};
    for (size_t cursor = 0; paddock_next_entity(game->client, &cursor, &entity);) {
        float cost = aiming_cost(game, &entity, range_for(game, &entity, skill.reach));
        if (cost < least) {
            least = cost;
            game->target = entity.id;
        }
    }
}

/* The camera at rest looks down at the character, who then aims level. */
static paddock_aim free_aim(const Game *game)
{
    return (paddock_aim){game->look.yaw, game->look.pitch - RESTING_PITCH};
}

paddock_aim aiming_attack(const Game *game)
{
    paddock_aim aim;
    return paddock_aim_at(game->client, game->target, &aim) ? aim : free_aim(game);
}

paddock_vec3 aiming_landing(const Game *game)
{
    paddock_entity target = {.size = sizeof target};
    if (paddock_find_entity(game->client, game->target, &target))
        return same(target.kind, "prop") ? target.position
                                         : raised(target.position, target.height / 2);
    paddock_aim aim = free_aim(game);
    paddock_vec3 ahead = direction_of((paddock_aim){aim.yaw, 0});
    paddock_vec3 point = advanced(game->me.position, ahead, THROW_DISTANCE_M * expf(2 * aim.pitch));
    point.y = paddock_ground_height(game->client, raised(point, game->body.height));
    return point;
}

paddock_aim aiming_throw(const Game *game)
{
    paddock_aim aim = free_aim(game);
    aim.pitch += SPHERE_LOFT;
    /* Out of range, each still gives the aim that comes nearest. */
    if (game->body.carried)
        paddock_aim_throw(game->client, aiming_landing(game), &aim);
    else
        paddock_aim_sphere(game->client, game->target, &aim);
    return aim;
}

paddock_entity aiming_player(const Game *game)
{
    paddock_entity best = {0};
    float lowest = INFINITY;
    paddock_entity entity = {.size = sizeof entity};
    for (size_t cursor = 0; paddock_next_entity(game->client, &cursor, &entity);) {
        float cost = aiming_cost(game, &entity, INFINITY);
        if (same(entity.kind, "player") && entity.id != game->me.entity && cost < lowest) {
            lowest = cost;
            best = entity;
        }
    }
    return best;
}
