#include "sim-node/replication/interest_grid.h"

#include "wire/snapshot/viewer.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_SIDE = 8, /* so that no search meets a cell twice */
    LARGEST_SIDE = 64,
    REACH_CELLS = 2,
    CELL_METRES = VIEW_RADIUS / REACH_CELLS,
};

/* Counted from well beyond any map's edge, so that neither it nor a neighbour is negative. */
static size_t line_of(float metres)
{
    bool is_inside = fabsf(metres) <= RECORD_COORDINATE_LIMIT;
    return (size_t)(((is_inside ? metres : 0) + 2.0 * RECORD_COORDINATE_LIMIT) *
                    (1.0 / CELL_METRES));
}

static size_t cell_at(const InterestGrid *grid, size_t column, size_t row)
{
    return (row & (grid->side - 1)) * grid->side + (column & (grid->side - 1));
}

static void collect(InterestGrid *grid, const EntityTable *table, Tick since)
{
    const EntitySpot *spots = entity_table_spots(table);
    const Tick *arrivals = entity_table_arrivals(table);
    uint32_t slot_count = entity_table_slot_count(table);
    grid->unsorted.count = 0;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        const EntitySpot *spot = &spots[slot];
        if (arrivals[slot] >= since && spot->id != 0)
            *ARRAY_PUSH(&grid->unsorted) = (InterestEntry){spot->x, spot->z, .slot = slot};
    }
}

/* A counting sort: each cell's counter is raised to its end, then run back down to its start. */
void interest_grid_build(InterestGrid *grid, const EntityTable *table, Tick since)
{
    collect(grid, table, since);
    InterestEntry *unsorted = grid->unsorted.items;
    size_t count = grid->unsorted.count;
    while (grid->found.count < count)
        *ARRAY_PUSH(&grid->found) = 0;
    while (grid->entries.count < count)
        *ARRAY_PUSH(&grid->entries) = (InterestEntry){0};
    grid->entries.count = count;
    if (count == 0)
        return;

    grid->side = SMALLEST_SIDE;
    while (grid->side < LARGEST_SIDE && grid->side * grid->side < count / 2)
        grid->side *= 2;
    size_t cell_count = grid->side * grid->side;
    while (grid->cell_starts.count <= cell_count)
        *ARRAY_PUSH(&grid->cell_starts) = 0;
    uint32_t *starts = memset(grid->cell_starts.items, 0, (cell_count + 1) * sizeof *starts);
    for (InterestEntry *entry = unsorted; entry < unsorted + count; entry++) {
        entry->cell = (uint32_t)cell_at(grid, line_of(entry->x), line_of(entry->z));
        starts[entry->cell]++;
    }
    for (size_t cell = 1; cell <= cell_count; cell++)
        starts[cell] += starts[cell - 1];
    for (size_t index = 0; index < count; index++)
        grid->entries.items[--starts[unsorted[index].cell]] = unsorted[index];
}

/* In the cells from `first` to `last` of one row. */
static size_t find_in_cells(InterestGrid *grid, size_t first, size_t last, Vec3 centre,
                            size_t count)
{
    const InterestEntry *end = grid->entries.items + grid->cell_starts.items[last + 1];
    uint32_t *found = grid->found.items;
    for (const InterestEntry *entry = grid->entries.items + grid->cell_starts.items[first];
         entry < end; entry++) {
        float across = entry->x - centre.x;
        float along = entry->z - centre.z;
        found[count] = entry->slot;
        count += across * across + along * along <= VIEW_RADIUS * VIEW_RADIUS;
    }
    return count;
}

SlotList interest_grid_find(InterestGrid *grid, Vec3 centre)
{
    if (grid->entries.count == 0)
        return (SlotList){0};
    size_t middle_column = line_of(centre.x);
    size_t middle_row = line_of(centre.z);
    size_t count = 0;
    for (size_t row = middle_row - REACH_CELLS; row <= middle_row + REACH_CELLS; row++) {
        size_t first = cell_at(grid, middle_column - REACH_CELLS, row);
        size_t last = cell_at(grid, middle_column + REACH_CELLS, row);
        if (last < first) {
            count = find_in_cells(grid, first, cell_at(grid, grid->side - 1, row), centre, count);
            first = cell_at(grid, 0, row);
        }
        count = find_in_cells(grid, first, last, centre, count);
    }
    return (SlotList){grid->found.items, count};
}

void interest_grid_free(InterestGrid *grid)
{
    free(grid->cell_starts.items);
    free(grid->entries.items);
    free(grid->unsorted.items);
    free(grid->found.items);
}
