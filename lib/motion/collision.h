/* What things collide with: a map's terrain, obstacles, meshes and edge, and the solids that come
 * and go. A map's world never changes, so zones, clients and threads may share one, each adding
 * solids of its own. No query allocates. */
#pragma once

#include "content/maps.h"

typedef struct CollisionWorld CollisionWorld;
typedef struct TriangleTree TriangleTree;
typedef struct Solid Solid;
typedef struct SolidSet SolidSet;
typedef struct SolidSearch SolidSearch;

typedef struct {
    Vec3 low;
    Vec3 high;
} Bounds;

/* An upright cylinder that stands on `feet`. */
typedef struct {
    Vec3 feet;
    float radius;
    float height;
} Cylinder;

typedef struct {
    float distance;
    Vec3 position;
    Vec3 normal;
    uint32_t solid; /* the id of the obstacle or other solid; 0 for the terrain or a mesh */
} RayHit;

/* The map must outlive the world. */
CollisionWorld *collision_create(const GameMap *map);
/* A map's world and whatever `solids` holds at each query. Both must outlive it. */
CollisionWorld *collision_with_solids(const CollisionWorld *map_world, const SolidSet *solids);
/* The same as such a world, but for its solid bodies (SOLID-1). */
CollisionWorld *collision_without_bodies(const CollisionWorld *world);
void collision_destroy(CollisionWorld *world);

/* The nearest point that is at least `margin` inside the map's edge. */
Vec3 collision_clamp(const CollisionWorld *world, Vec3 point, float margin);

/* What a disc of `radius` would come to rest on, let down from `point`: the highest solid that is
 * not above it, or the terrain if that is higher. The terrain counts even when above the point. */
Ground collision_ground(const CollisionWorld *world, Vec3 point, float radius);

/* The lowest underside of a solid above the disc, or INFINITY. */
float collision_ceiling(const CollisionWorld *world, Vec3 point, float radius);

/* Moves the cylinder sideways out of the solids that it overlaps. False if it is wedged in them. */
bool collision_separate(const CollisionWorld *world, Cylinder *cylinder);

/* The first surface within `range` along the unit vector `direction`. A ray that starts inside a
 * solid or under the terrain hits at distance 0. `hit` may be NULL. */
bool collision_cast_ray(const CollisionWorld *world, Vec3 origin, Vec3 direction, float range,
                        RayHit *hit);

bool collision_line_is_clear(const CollisionWorld *world, Vec3 from, Vec3 to);

/* Whether a straight move passes through one of the solids that come and go, other than one that
 * it starts in. */
bool collision_crosses_solid(const CollisionWorld *world, Vec3 from, Vec3 to);

/* The terrain if it is all that lies within the bounds: no solid, triangle or edge of the map. Else
 * NULL. */
const Terrain *collision_open_terrain(const CollisionWorld *world, Bounds bounds);

/* NULL in a map with no meshes. */
const TriangleTree *collision_triangles(const CollisionWorld *world);

/* Begins a search of solid_set.h through the obstacles and the other solids. */
void collision_search(const CollisionWorld *world, Bounds bounds, SolidSearch *search);

static inline bool bounds_touch(const Bounds *left, const Bounds *right)
{
    return left->low.x <= right->high.x && right->low.x <= left->high.x &&
           left->low.z <= right->high.z && right->low.z <= left->high.z &&
           left->low.y <= right->high.y && right->low.y <= left->high.y;
}

static inline Bounds bounds_widen(Bounds bounds, float margin)
{
    Vec3 reach = {margin, margin, margin};
    return (Bounds){vec3_subtract(bounds.low, reach), vec3_add(bounds.high, reach)};
}
