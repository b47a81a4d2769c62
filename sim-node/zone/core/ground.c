/* Places on the ground, and what can be seen and reached from them. */
#include "motion/box_queries.h"
#include "motion/solid_set.h"
#include "sim-node/zone/core/zone_state.h"

/* The size of what is tested for being inside a solid. */
static const float PROBE_M = 0.05F;

Vec3 zone_ground_at(const Zone *zone, Vec3 position)
{
    position.y += zone->rules->movement.step_height_m;
    position.y = collision_ground(zone->collision, position, 0).height;
    return position;
}

Vec3 zone_free_ground(const Zone *zone, Vec3 position)
{
    Vec3 place = zone_ground_at(zone, collision_clamp(zone->collision, position, 0));
    Cylinder probe = {place, PROBE_M, PROBE_M};
    probe.feet.y += zone->rules->movement.step_height_m;
    if (collision_separate(zone->collision, &probe))
        return zone_ground_at(zone, (Vec3){probe.feet.x, place.y, probe.feet.z});
    return zone_ground_at(zone, (Vec3){place.x, INFINITY, place.z});
}

bool zone_is_built_on(const Zone *zone, Vec3 position, float radius)
{
    Bounds column = {{position.x - radius, -INFINITY, position.z - radius},
                     {position.x + radius, INFINITY, position.z + radius}};
    SolidSearch search;
    solid_search_begin(&search, zone->solids, NULL, column);
    for (const Solid *solid; (solid = solid_search_next(&search));) {
        if (piece_number_of_solid(solid->id) != 0 && box_gap_to_point(solid, position) <= radius)
            return true;
    }
    return false;
}

Vec3 zone_place_for(Zone *zone, Entity *entity, Vec3 position)
{
    zone_publish(zone, (ZoneEvent){ZONE_PLACE_CHOOSING, entity, .place = &position});
    return position;
}

static Vec3 zone_random_ground(Zone *zone, Vec3 centre, float radius)
{
    Vec3 direction = vec3_from_angles((float)rng_between(&zone->rng, 0, FULL_TURN), 0);
    Vec3 place = vec3_advance(centre, direction, radius * sqrtf((float)rng_unit(&zone->rng)));
    return zone_ground_at(zone, collision_clamp(zone->collision, place, 0));
}

static Vec3 raised(Vec3 point, float height_m)
{
    return (Vec3){point.x, point.y + height_m, point.z};
}

/* A pack makes a thing solid by putting an obstacle where it stands. So a solid that encloses the
 * goal does not count, if the line meets it within `radius` of there. A piece that does not
 * itself enclose it always counts. */
static bool line_arrives(const Zone *zone, Vec3 from, Vec3 goal, float radius)
{
    Vec3 line = vec3_subtract(goal, from);
    RayHit hit;
    if (!collision_cast_ray(zone->collision, from, vec3_normalise(line), vec3_length(line), &hit))
        return true;
    RayHit back;
    return vec3_length(line) - hit.distance <= radius &&
           collision_cast_ray(zone->collision, goal, vec3_scale(vec3_normalise(line), -1), PROBE_M,
                              &back) &&
           back.distance == 0 && (piece_number_of_solid(hit.solid) == 0 || back.solid == hit.solid);
}

Vec3 zone_random_ground_in_sight(Zone *zone, Vec3 centre, float radius)
{
    Vec3 place = zone_random_ground(zone, centre, radius);
    bool is_in_sight = line_arrives(zone, raised(place, zone->rules->movement.step_height_m),
                                    raised(centre, zone->rules->player.chest_height_m), INFINITY);
    return is_in_sight ? place : zone_ground_at(zone, centre);
}

bool zone_is_screened(const Zone *zone, Vec3 feet, Vec3 place)
{
    return !collision_line_is_clear(zone->collision,
                                    raised(feet, zone->rules->player.chest_height_m),
                                    raised(place, zone->rules->movement.step_height_m));
}

/* Twice the radius takes in the corners of a box that fits round the body. */
bool zone_is_exposed(const Zone *zone, const Entity *target, Vec3 feet)
{
    Vec3 chest = raised(feet, zone->rules->player.chest_height_m);
    Vec3 base = target->state.position;
    float low_m = zone->rules->movement.step_height_m;
    float extent_m = 2 * target->body.radius_m;
    return line_arrives(zone, chest, raised(base, low_m), extent_m) ||
           (target->body.height_m > low_m &&
            line_arrives(zone, chest, raised(base, target->body.height_m), extent_m));
}

bool zone_can_reach(const Zone *zone, const Entity *user, const Entity *target, float reach_m)
{
    return entity_distance(user, target) <= reach_m &&
           zone_is_exposed(zone, target, user->state.position);
}
