#include "sim-node/zone/core/zone_state.h"

Vec3 zone_ground_at(const Zone *zone, Vec3 position)
{
    position.y += zone->rules->movement.step_height_m;
    position.y = collision_ground(zone->collision, position, 0).height;
    return position;
}

Vec3 zone_random_ground(Zone *zone, Vec3 centre, float radius)
{
    Vec3 direction = vec3_from_angles((float)rng_between(&zone->rng, 0, FULL_TURN), 0);
    Vec3 place = vec3_advance(centre, direction, radius * sqrtf((float)rng_unit(&zone->rng)));
    return zone_ground_at(zone, collision_clamp(zone->collision, place, 0));
}
