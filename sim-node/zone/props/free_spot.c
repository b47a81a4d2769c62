#include "sim-node/zone/props/free_spot.h"

enum { RING_LIMIT = 12, SPOTS_PER_RING = 6 };

static const float LEAST_SPACING_M = 0.25F;

Vec3 spot_on(const PhysicsShape *shape, Vec3 base)
{
    base.y += shape_reach(shape, (Vec3){0, -1, 0}) - shape->centre.y;
    return base;
}

static bool holds_an_actor(Zone *zone, Vec3 position, float radius)
{
    EntityList near = grid_near(zone, ACTOR_KINDS, position, radius);
    for (size_t index = 0; index < near.count; index++) {
        Vec3 nearest = hit_body_nearest(entity_hit_body(near.items[index]), position);
        if (vec3_distance(nearest, position) < radius)
            return true;
    }
    return false;
}

static bool is_free(Zone *zone, const SpotSearch *search, Vec3 position)
{
    return game_map_contains(zone->map, position) &&
           (!search->seen_by ||
            collision_line_is_clear(zone->collision, *search->seen_by, position)) &&
           !holds_an_actor(zone, position, search->shape->radius) &&
           physics_has_room(bodies_world(zone), search->shape, position, search->rotation);
}

Vec3 spot_find(Zone *zone, const SpotSearch *search)
{
    Vec3 wanted = spot_on(search->shape, search->base);
    if (is_free(zone, search, wanted))
        return wanted;
    float spacing = fmaxf(search->shape->radius / 2, LEAST_SPACING_M);
    for (int ring = 1; ring <= RING_LIMIT; ring++) {
        int count = SPOTS_PER_RING * ring;
        for (int spot = 0; spot < count; spot++) {
            Vec3 way = vec3_from_angles(FULL_TURN * (float)spot / (float)count, 0);
            Vec3 base = vec3_advance(search->base, way, spacing * (float)ring);
            Vec3 position = spot_on(search->shape, zone_ground_at(zone, base));
            if (is_free(zone, search, position))
                return position;
        }
    }
    return search->seen_by ? *search->seen_by : wanted;
}
