#include "sim-node/zone/creatures/route.h"

#include "motion/solid_set.h"
#include "sim-node/navigation/navigation.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/creatures/dormancy.h"

DECLARE_SYSTEM(routes);

enum {
    STUCK_TICK_LIMIT = TICKS_PER_SECOND / 2,
    REPLAN_TICKS = TICKS_PER_SECOND / 3, /* the least between two plans for a moving goal */
};

static const float ARRIVED_WITHIN_M = 0.05F;
static const float CORNER_WITHIN_M = 0.15F;
static const float GOAL_DRIFT_M = 1;
static const float TOUCHING_M = 0.05F;

/* A tick that gains less than this share of its stride counts as stuck. */
static const float STUCK_SHARE = 0.25F;

typedef struct {
    Navigation *navigation;
} Routes;

static Routes *routes_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, routes);
}

void route_go_to(CreatureRoute *route, Vec3 goal, float speed)
{
    route->active = true;
    route->goal = goal;
    route->speed = speed;
}

void route_stop(CreatureRoute *route)
{
    *route = (CreatureRoute){0};
}

bool route_is_under_way(const CreatureRoute *route)
{
    return route->active;
}

static bool has_corner_ahead(const CreatureRoute *route)
{
    return route->next_corner < route->way.count;
}

static bool needs_plan(const Zone *zone, const CreatureRoute *route)
{
    if (!route->planned || (route->way.end == WAY_GOES_ON && !has_corner_ahead(route)))
        return true;
    return zone->tick - route->planned_at >= REPLAN_TICKS &&
           vec3_distance(route->goal, route->planned_goal) > GOAL_DRIFT_M;
}

/* Until the new way is found it keeps to the old one, or makes straight for the goal. */
static void plan(const Zone *zone, CreatureRoute *route, const Actor *actor)
{
    route->planned = navigation_find_way(routes_of(zone)->navigation, &actor->body,
                                         actor->motion.position, route->goal, &route->way);
    if (!route->planned)
        return;
    route->next_corner = 0;
    route->planned_goal = route->goal;
    route->planned_at = zone->tick;
}

/* SOLID-1: paths leave solid bodies out, as a forest would have the mesh built all over the map.
 * One who is held up by a body walks along it instead, unless it stands on the goal. */
static Vec3 avoid_bodies(const Zone *zone, const Actor *actor, Vec3 line)
{
    Vec3 feet = actor->motion.position;
    SolidSearch search;
    collision_search(zone->collision,
                     bounds_widen((Bounds){feet, feet}, actor->body.radius + TOUCHING_M), &search);
    for (const Solid *solid; (solid = solid_search_next(&search));) {
        if (!solid->is_body)
            continue;
        Vec3 to_body = vec3_horizontal(vec3_subtract(solid->body.feet, feet));
        if (vec3_dot(to_body, line) <= 0 ||
            vec3_distance(to_body, line) <= solid->body.radius + actor->body.radius)
            continue;
        Vec3 tangent = {to_body.z, 0, -to_body.x};
        return vec3_scale(tangent, vec3_dot(tangent, line) < 0 ? -1 : 1);
    }
    return line;
}

/* Gives the distance that is left. */
static float stride_toward(const Zone *zone, CreatureRoute *route, Actor *actor, Vec3 point)
{
    Vec3 line = vec3_horizontal(vec3_subtract(point, actor->motion.position));
    float distance = vec3_length(line);
    float stride = fminf(route->speed * actor->speed_factor * (float)TICK_SECONDS, distance);
    if (route->ticks_stuck > 0)
        line = avoid_bodies(zone, actor, line);
    Vec3 velocity = vec3_scale(vec3_normalise(line), stride * TICKS_PER_SECOND);
    actor_face(actor, vec3_yaw(line));
    motion_step_velocity(zone->collision, &actor->body, velocity, &actor->motion);

    float left = vec3_horizontal_distance(actor->motion.position, point);
    bool is_stuck = route->planned && distance - left <= stride * STUCK_SHARE;
    route->ticks_stuck = is_stuck ? route->ticks_stuck + 1 : 0;
    return left;
}

static void advance(const Zone *zone, CreatureRoute *route, Actor *actor)
{
    if (needs_plan(zone, route))
        plan(zone, route, actor);
    bool is_over = route->planned && route->way.end == WAY_DEAD_END;
    if (has_corner_ahead(route)) {
        Vec3 corner = route->way.corners[route->next_corner];
        route->next_corner += stride_toward(zone, route, actor, corner) <= CORNER_WITHIN_M;
        is_over = false;
    } else if (!is_over) {
        is_over = stride_toward(zone, route, actor, route->goal) <= ARRIVED_WITHIN_M;
    }
    if (is_over || route->ticks_stuck >= STUCK_TICK_LIMIT)
        route_stop(route);
}

/* Moves the actor for one tick, along the route if it has one. */
static void route_follow(const Zone *zone, CreatureRoute *route, Actor *actor)
{
    if (route->active && action_permits(actor, MAY_MOVE))
        advance(zone, route, actor);
    else if (actor->motion.mode == MOTION_AIRBORNE)
        motion_step_velocity(zone->collision, &actor->body, (Vec3){0}, &actor->motion);
}

size_t routes_mesh_size(const Zone *zone)
{
    return navigation_size(routes_of(zone)->navigation);
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    routes_of(zone)->navigation = navigation_create(zone->bodiless, MESH_TILE_LIMIT);
    return true;
}

static void stop(Zone *zone)
{
    navigation_destroy(routes_of(zone)->navigation);
}

static void on_solids_changed(Zone *zone, const ZoneEvent *event)
{
    size_t cursor = 0;
    for (const Solid *solid; (solid = solid_set_next(event->changed, &cursor));) {
        if (!solid->is_body)
            navigation_forget(routes_of(zone)->navigation, solid->bounds);
    }
}

static void move(Zone *zone, Entity *entity)
{
    Creature *creature = creature_of(entity);
    if (entity->state.conditions & CONDITION_HIDDEN)
        return;
    if (!actor_move_forced(zone, &creature->actor))
        route_follow(zone, &creature->route, &creature->actor);
    actor_finish_move(zone, &creature->actor);
}

static void tick(Zone *zone)
{
    navigation_begin_tick(routes_of(zone)->navigation);
    creatures_each_awake(zone, move);
}

const System routes_system = {
    .state_size = sizeof(Routes),
    .start = start,
    .tick = {[PHASE_MOVEMENT] = tick},
    .stop = stop,
    .on = {[ZONE_SOLIDS_CHANGED] = on_solids_changed},
};
