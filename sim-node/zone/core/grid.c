#include "sim-node/zone/core/grid.h"

#include "sim-node/zone/core/zone_state.h"

#include <stdlib.h>

static const float CELL_M = 4;

static GridCell cell_at(float x, float z)
{
    return (GridCell){(int32_t)floorf(x / CELL_M), (int32_t)floorf(z / CELL_M)};
}

static GridCell cell_of(const Entity *entity)
{
    return cell_at(entity->state.position.x, entity->state.position.z);
}

static bool cell_equal(GridCell left, GridCell right)
{
    return left.x == right.x && left.z == right.z;
}

static Entity **bucket_of(Grid *grid, GridCell cell, EntityKind kind)
{
    uint64_t place = (uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.z;
    return &grid->buckets[rng_mix(place * ENTITY_KIND_COUNT + kind) % GRID_BUCKET_COUNT];
}

void grid_insert(Grid *grid, Entity *entity)
{
    EntityKind kind = entity->state.kind;
    GridCell cell = cell_of(entity);
    Entity **bucket = bucket_of(grid, cell, kind);
    entity->grid_link = (GridLink){.cell = cell, .next = *bucket};
    if (*bucket)
        (*bucket)->grid_link.previous = entity;
    *bucket = entity;
    grid->widest_radius[kind] = fmaxf(grid->widest_radius[kind], entity->body.radius_m);
}

void grid_remove(Grid *grid, Entity *entity)
{
    const GridLink *link = &entity->grid_link;
    if (link->next)
        link->next->grid_link.previous = link->previous;
    if (link->previous)
        link->previous->grid_link.next = link->next;
    else
        *bucket_of(grid, link->cell, entity->state.kind) = link->next;
}

void grid_update(Grid *grid, Entity *entity)
{
    if (cell_equal(entity->grid_link.cell, cell_of(entity)))
        return;
    grid_remove(grid, entity);
    grid_insert(grid, entity);
}

void grid_free(Grid *grid)
{
    free(grid->found.items);
}

static void search_cell(Grid *grid, GridCell cell, EntityKind kind, Vec3 centre, float radius)
{
    for (Entity *entity = *bucket_of(grid, cell, kind); entity; entity = entity->grid_link.next) {
        if (entity->state.kind != kind || !cell_equal(entity->grid_link.cell, cell))
            continue;
        float distance = vec3_horizontal_distance(centre, entity->state.position);
        if (distance <= radius + entity->body.radius_m)
            *ARRAY_PUSH(&grid->found) = entity;
    }
}

static void search_kind(Grid *grid, EntityKind kind, Vec3 centre, float radius)
{
    float margin = radius + grid->widest_radius[kind];
    GridCell low = cell_at(centre.x - margin, centre.z - margin);
    GridCell high = cell_at(centre.x + margin, centre.z + margin);
    for (int32_t z = low.z; z <= high.z; z++) {
        for (int32_t x = low.x; x <= high.x; x++)
            search_cell(grid, (GridCell){x, z}, kind, centre, radius);
    }
}

EntityList grid_near(Zone *zone, KindSet kinds, Vec3 centre, float radius)
{
    Grid *grid = &zone->grid;
    grid->found.count = 0;
    for (EntityKind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        if (kinds & KIND_BIT(kind))
            search_kind(grid, kind, centre, radius);
    }
    if (grid->found.count == 0)
        return (EntityList){0};
    Bytes found = {(const uint8_t *)grid->found.items, grid->found.count * sizeof(Entity *)};
    return (EntityList){(Entity **)arena_copy_bytes(&zone->scratch, found).data, grid->found.count};
}
