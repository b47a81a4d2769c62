#include "motion/collision.h"

#include "core/memory.h"
#include "motion/mesh_queries.h"
#include "motion/solid_set.h"
#include "motion/terrain_ray.h"

#include <stdlib.h>

enum { SEPARATION_PASSES = 4 };

struct CollisionWorld {
    const GameMap *map;
    float size_m;
    TriangleTree *triangles;
    SolidSet *obstacles;
    const SolidSet *solids; /* NULL in a map's world, which alone owns the two above */
    bool skips_bodies;
};

CollisionWorld *collision_create(const GameMap *map)
{
    CollisionWorld *world = NEW(CollisionWorld);
    *world = (CollisionWorld){map, map->size_m, triangle_tree_create(map),
                              .obstacles = solid_set_of_map(map)};
    return world;
}

CollisionWorld *collision_with_solids(const CollisionWorld *map_world, const SolidSet *solids)
{
    ASSERT(solids && !map_world->solids);
    CollisionWorld *world = NEW(CollisionWorld);
    *world = *map_world;
    world->solids = solids;
    return world;
}

CollisionWorld *collision_without_bodies(const CollisionWorld *world)
{
    ASSERT(world->solids);
    CollisionWorld *copy = NEW(CollisionWorld);
    *copy = *world;
    copy->skips_bodies = true;
    return copy;
}

void collision_destroy(CollisionWorld *world)
{
    if (world && !world->solids) {
        triangle_tree_destroy(world->triangles);
        solid_set_destroy(world->obstacles);
    }
    free(world);
}

void collision_search(const CollisionWorld *world, Bounds bounds, SolidSearch *search)
{
    solid_search_begin(search, world->obstacles, world->solids, bounds);
    search->skips_bodies = world->skips_bodies;
}

/* The solids over or under a disc, between two heights. */
typedef struct {
    SolidSearch solids;
    Vec3 centre;
    float radius;
} DiscSearch;

static void disc_search_begin(DiscSearch *search, const CollisionWorld *world, Vec3 centre,
                              float radius, float low, float high)
{
    float reach = radius + SOLID_SKIN_M;
    search->centre = centre;
    search->radius = radius;
    Bounds bounds = {{centre.x - reach, low, centre.z - reach},
                     {centre.x + reach, high, centre.z + reach}};
    collision_search(world, bounds, &search->solids);
}

static const Solid *disc_search_next(DiscSearch *search, SolidSpan *span)
{
    const Solid *solid = solid_search_next(&search->solids);
    while (solid && !solid->kind->span(solid, search->centre, search->radius, span))
        solid = solid_search_next(&search->solids);
    return solid;
}

Vec3 collision_clamp(const CollisionWorld *world, Vec3 point, float margin)
{
    float edge = world->size_m / 2 - margin;
    point.x = clamp_float(point.x, -edge, edge);
    point.z = clamp_float(point.z, -edge, edge);
    return point;
}

Ground collision_ground(const CollisionWorld *world, Vec3 point, float radius)
{
    Ground ground = terrain_ground(&world->map->terrain, point.x, point.z);
    DiscSearch search;
    disc_search_begin(&search, world, point, radius, ground.height, point.y);
    for (SolidSpan span; disc_search_next(&search, &span);) {
        if (span.top.height <= point.y && span.top.height > ground.height) {
            ground = span.top;
            solid_search_skip_below(&search.solids, ground.height);
        }
    }
    return meshes_ground(world->triangles, point, radius, ground);
}

float collision_ceiling(const CollisionWorld *world, Vec3 point, float radius)
{
    float ceiling = INFINITY;
    DiscSearch search;
    disc_search_begin(&search, world, point, radius, point.y, INFINITY);
    for (SolidSpan span; disc_search_next(&search, &span);) {
        if (span.bottom > point.y)
            ceiling = fminf(ceiling, span.bottom);
    }
    return meshes_ceiling(world->triangles, point, radius, ceiling);
}

static bool find_overlap(const CollisionWorld *world, const Cylinder *cylinder, Vec3 *way_out)
{
    DiscSearch search;
    disc_search_begin(&search, world, cylinder->feet, cylinder->radius, cylinder->feet.y,
                      cylinder->feet.y + cylinder->height);
    SolidSpan span;
    for (const Solid *solid; (solid = disc_search_next(&search, &span));) {
        if (span.top.height > cylinder->feet.y &&
            span.bottom < cylinder->feet.y + cylinder->height) {
            *way_out = solid->kind->way_out(solid, cylinder);
            return true;
        }
    }
    return meshes_overlap(world->triangles, cylinder, way_out);
}

bool collision_separate(const CollisionWorld *world, Cylinder *cylinder)
{
    Vec3 way_out;
    for (int pass = 0; find_overlap(world, cylinder, &way_out); pass++) {
        if (pass == SEPARATION_PASSES)
            return false;
        cylinder->feet =
            collision_clamp(world, vec3_add(cylinder->feet, way_out), cylinder->radius);
    }
    return true;
}

bool collision_cast_ray(const CollisionWorld *world, Vec3 origin, Vec3 direction, float range,
                        RayHit *hit)
{
    if (!vec3_is_finite(origin) || !vec3_is_finite(direction) || !isfinite(range))
        return false;
    Ray ray = {origin, direction};
    RayHit nearest = {.distance = range};
    bool found = terrain_cast_ray(world->map, ray, range, &nearest);
    found |= solid_set_cast_ray(world->obstacles, ray, &nearest);
    found |= world->solids && solid_set_cast_ray(world->solids, ray, &nearest);
    found |= meshes_cast_ray(world->triangles, ray, &nearest);
    if (found && hit)
        *hit = nearest;
    return found;
}

bool collision_line_is_clear(const CollisionWorld *world, Vec3 from, Vec3 to)
{
    Vec3 line = vec3_subtract(to, from);
    return !collision_cast_ray(world, from, vec3_normalise(line), vec3_length(line), NULL);
}

bool collision_crosses_solid(const CollisionWorld *world, Vec3 from, Vec3 to)
{
    Vec3 back = vec3_subtract(from, to);
    RayHit last = {.distance = vec3_length(back)};
    if (!world->solids ||
        !solid_set_cast_ray(world->solids, (Ray){to, vec3_normalise(back)}, &last))
        return false;
    const Solid *solid = solid_set_find(world->solids, last.solid);
    return !solid->kind->cast_ray(solid, (Ray){from, {0, 1, 0}}, 0, &last);
}

static void note_triangle(UNUSED const MapTriangle *triangle, void *is_found)
{
    *(bool *)is_found = true;
}

const Terrain *collision_open_terrain(const CollisionWorld *world, Bounds bounds)
{
    bounds = bounds_widen(bounds, SOLID_SKIN_M);
    SolidSearch search;
    collision_search(world, bounds, &search);
    bool is_taken = solid_search_next(&search) || !game_map_contains(world->map, bounds.low) ||
                    !game_map_contains(world->map, bounds.high);
    if (!is_taken)
        triangle_tree_visit_box(world->triangles, bounds.low, bounds.high, note_triangle,
                                &is_taken);
    return is_taken ? NULL : &world->map->terrain;
}

const TriangleTree *collision_triangles(const CollisionWorld *world)
{
    return world->triangles;
}
