/* Finds the entities near a place. The ground is cut into cells, and each cell and kind hashes to
 * a list, so memory does not grow with the map and a crowd of one kind slows no search for another.
 */
#pragma once

#include "core/memory.h"
#include "sim-node/zone/core/types.h"

typedef struct {
    int32_t x;
    int32_t z;
} GridCell;

/* Kept apart from its entity, so that a search reads only the entities of the cells it covers. A
 * link is known by its entity's slot plus one, and 0 is none. */
typedef struct {
    Entity *entity; /* NULL while it is in no list */
    GridCell cell;
    EntityKind kind;
    uint32_t previous;
    uint32_t next;
    uint32_t member; /* its place among those of its kind */
} GridLink;

typedef struct {
    GridCell cell;
    uint32_t link;
} GridMember;

typedef struct {
    uint32_t *buckets;
    size_t bucket_count; /* a power of two, which grows with the links */
    ARRAY(GridLink) links;
    ARRAY(GridMember) members[ENTITY_KIND_COUNT]; /* searched instead, when they are few */
    float widest_radius[ENTITY_KIND_COUNT];
    ARRAY(Entity *) found;
} EntityGrid;

typedef struct {
    Entity **items;
    size_t count;
} EntityList;

/* For entity.c, which keeps the grid up to date. */
void grid_insert(EntityGrid *grid, Entity *entity);
void grid_remove(EntityGrid *grid, Entity *entity);
void grid_update(EntityGrid *grid, Entity *entity);
void grid_free(EntityGrid *grid);

/* The present entities of these kinds whose bodies come within `radius` of `centre`, measured over
 * the ground. The list is a copy that lasts through the step. */
EntityList grid_near(Zone *zone, KindSet kinds, Vec3 centre, float radius);
