#include "sim-node/zone/creatures/route.h"

#include "sim-node/zone/actors/actor.h"

enum { STUCK_TICK_LIMIT = TICKS_PER_SECOND / 2 };

static const float ARRIVED_WITHIN_M = 0.05F;

/* A tick that gains less than this share of its stride counts as stuck. */
static const float STUCK_SHARE = 0.25F;

void route_go_to(Route *route, Vec3 goal, float speed)
{
    *route = (Route){true, goal, speed, route->ticks_stuck};
}

void route_stop(Route *route)
{
    *route = (Route){0};
}

bool route_is_under_way(const Route *route)
{
    return route->active;
}

static void take_stride(const Zone *zone, Route *route, Actor *actor)
{
    Vec3 way = vec3_horizontal(vec3_subtract(route->goal, actor->motion.position));
    float distance = vec3_length(way);
    float stride = fminf(route->speed * (float)TICK_SECONDS, distance);
    Vec3 velocity = vec3_scale(vec3_normalise(way), stride * TICKS_PER_SECOND);
    actor_face(actor, vec3_yaw(way));
    motion_step_velocity(zone->collision, &actor->body, velocity, &actor->motion);

    float left = vec3_horizontal_distance(actor->motion.position, route->goal);
    route->ticks_stuck = distance - left <= stride * STUCK_SHARE ? route->ticks_stuck + 1 : 0;
    if (left <= ARRIVED_WITHIN_M || route->ticks_stuck >= STUCK_TICK_LIMIT)
        route_stop(route);
}

void route_follow(const Zone *zone, Route *route, Actor *actor)
{
    if (route->active && action_permits(actor, MAY_MOVE))
        take_stride(zone, route, actor);
    else if (actor->motion.mode == MOTION_AIRBORNE)
        motion_step_velocity(zone->collision, &actor->body, (Vec3){0}, &actor->motion);
}
