/* Finds the entities near a point. It is rebuilt each tick, and wraps around so that its size
 * follows the number of entities, not the map. A zeroed grid is empty and ready. */
#pragma once

#include "core/memory.h"
#include "wire/snapshot/entity_table.h"

typedef struct {
    float x;
    float z;
    uint32_t slot;
    uint32_t cell;
} InterestEntry;

typedef struct {
    size_t side; /* in cells: a power of two */
    ARRAY(uint32_t) cell_starts;
    ARRAY(InterestEntry) entries; /* in the order of their cells */
    ARRAY(InterestEntry) unsorted;
    ARRAY(uint32_t) found;
} InterestGrid;

typedef struct {
    const uint32_t *items;
    size_t count;
} SlotList;

/* Of the entities that arrived at `since` or later: with 0, of all. */
void interest_grid_build(InterestGrid *grid, const EntityTable *table, Tick since);

/* The slots within VIEW_RADIUS over the ground. They hold until the grid is next used. */
SlotList interest_grid_find(InterestGrid *grid, Vec3 centre);

void interest_grid_free(InterestGrid *grid);
