#include "motion/solid_set.h"

#include "content/format/shape.h"
#include "core/map.h"
#include "core/memory.h"

#include <stdlib.h>

enum {
    PAGE_CELLS = 16,        /* across; a page is allocated when a solid first touches it */
    LARGE_CELL_COUNT = 256, /* one that covers more is in no cell, and every query looks at it */
    CELL_M = 4,
    MAP_LEAST_CELL_M = 8,
    MAP_MOST_CELLS_ACROSS = 256,
};

/* By rising id. It is searched from its end. */
struct SolidList {
    ARRAY(const Solid *) solids;
};

typedef struct {
    uint16_t occupied[PAGE_CELLS]; /* a bit for each cell, so that a search reads no empty list */
    SolidList cells[PAGE_CELLS][PAGE_CELLS];
} CellPage;

struct SolidSet {
    Grid grid;
    size_t pages_across;
    CellPage **pages; /* NULL until the first solid */
    SolidList large;
    Map by_id;
};

static const SolidList NO_SOLIDS;

static SolidSet *create(float size, float cell_size)
{
    SolidSet *set = NEW(SolidSet);
    set->grid = (Grid){size, cell_size, (int)ceilf(size / cell_size)};
    set->pages_across = (size_t)(set->grid.cells_across + PAGE_CELLS - 1) / PAGE_CELLS;
    return set;
}

SolidSet *solid_set_create(void)
{
    return create(MAP_SIZE_LIMIT_M, CELL_M);
}

/* Its cells lie where any other set's do, so that a client meets solids in the server's order. */
SolidSet *solid_set_create_for(const GameMap *map)
{
    const float two_pages_m = 2 * PAGE_CELLS * CELL_M;
    return create((floorf(map->size_m / two_pages_m) + 1) * two_pages_m, CELL_M);
}

static void free_page(CellPage *page)
{
    for (size_t row = 0; page && row < PAGE_CELLS; row++) {
        for (size_t column = 0; column < PAGE_CELLS; column++)
            free((void *)page->cells[row][column].solids.items);
    }
    free(page);
}

void solid_set_destroy(SolidSet *set)
{
    if (!set)
        return;
    for (size_t index = 0; set->pages && index < set->pages_across * set->pages_across; index++)
        free_page(set->pages[index]);
    free((void *)set->pages);
    free((void *)set->large.solids.items);
    map_free_with_values(&set->by_id);
    free(set);
}

static CellPage **page_of(const SolidSet *set, Cell cell)
{
    return &set->pages[(size_t)cell.row / PAGE_CELLS * set->pages_across +
                       (size_t)cell.column / PAGE_CELLS];
}

static SolidList *list_on(CellPage *page, Cell cell)
{
    return &page->cells[(size_t)cell.row % PAGE_CELLS][(size_t)cell.column % PAGE_CELLS];
}

static bool is_occupied(const CellPage *page, Cell cell)
{
    return page &&
           page->occupied[(size_t)cell.row % PAGE_CELLS] >> (size_t)cell.column % PAGE_CELLS & 1;
}

static const SolidList *list_in(const SolidSet *set, Cell cell)
{
    CellPage *page = *page_of(set, cell);
    return is_occupied(page, cell) ? list_on(page, cell) : &NO_SOLIDS;
}

static Cell cell_under(const SolidSet *set, Vec3 point)
{
    return grid_cell_at(&set->grid, point.x, point.z);
}

static void list_insert(SolidList *list, const Solid *solid)
{
    *ARRAY_PUSH(&list->solids) = solid;
    const Solid **items = list->solids.items;
    size_t place = list->solids.count - 1;
    for (; place > 0 && items[place - 1]->id > solid->id; place--)
        items[place] = items[place - 1];
    items[place] = solid;
}

static void list_remove(SolidList *list, const Solid *solid)
{
    const Solid **items = list->solids.items;
    size_t place = --list->solids.count;
    for (const Solid *displaced = items[place]; displaced != solid;) {
        const Solid *earlier = items[--place];
        items[place] = displaced;
        displaced = earlier;
    }
}

static void change_lists(SolidSet *set, const Solid *solid,
                         void (*change)(SolidList *, const Solid *))
{
    Cell first = cell_under(set, solid->bounds.low);
    Cell last = cell_under(set, solid->bounds.high);
    if ((last.row - first.row + 1) * (last.column - first.column + 1) > LARGE_CELL_COUNT) {
        change(&set->large, solid);
        return;
    }
    for (Cell cell = first; cell.row <= last.row; cell.row++) {
        for (cell.column = first.column; cell.column <= last.column; cell.column++) {
            CellPage **page = page_of(set, cell);
            if (!*page)
                *page = NEW(CellPage);
            change(list_on(*page, cell), solid);
            if (is_occupied(*page, cell) != (list_on(*page, cell)->solids.count > 0))
                (*page)->occupied[cell.row % PAGE_CELLS] ^=
                    (uint16_t)(1 << cell.column % PAGE_CELLS);
        }
    }
}

static void insert(SolidSet *set, const SolidBox *box)
{
    if (!set->pages)
        set->pages = NEW_ARRAY(CellPage *, set->pages_across * set->pages_across);
    Solid *solid = NEW(Solid);
    *solid = box->is_body ? solid_from_body(box) : solid_from_box(box);
    map_put_id(&set->by_id, solid->id, solid);
    change_lists(set, solid, list_insert);
}

SolidSet *solid_set_of_map(const GameMap *map)
{
    SolidSet *set =
        create(map->size_m, fmaxf(MAP_LEAST_CELL_M, map->size_m / MAP_MOST_CELLS_ACROSS));
    for (uint32_t index = 0; index < map->obstacles.count; index++) {
        const Obstacle *box = &map->obstacles.items[index];
        insert(set, &(SolidBox){index + 1, box->position, box->size, .yaw = box->yaw});
    }
    return set;
}

bool solid_set_put(SolidSet *set, const SolidBox *box)
{
    bool has_room = set->by_id.count < SOLID_LIMIT || solid_set_find(set, box->id);
    bool has_volume = box->size.x > 0 && box->size.y > 0 && box->size.z > 0;
    if (!has_room || !has_volume || record_check(&SolidBox_type, box, NULL) != ACCEPTED)
        return false;
    solid_set_remove(set, box->id);
    insert(set, box);
    return true;
}

void solid_set_remove(SolidSet *set, uint32_t id)
{
    Solid *solid = map_remove_id(&set->by_id, id);
    if (solid)
        change_lists(set, solid, list_remove);
    free(solid);
}

static void free_pages_under(SolidSet *set, Bounds bounds)
{
    Cell first = cell_under(set, bounds.low);
    Cell last = cell_under(set, bounds.high);
    for (int row = first.row / PAGE_CELLS; row <= last.row / PAGE_CELLS; row++) {
        for (int column = first.column / PAGE_CELLS; column <= last.column / PAGE_CELLS; column++) {
            CellPage **page = page_of(set, (Cell){column * PAGE_CELLS, row * PAGE_CELLS});
            free_page(*page);
            *page = NULL;
        }
    }
}

void solid_set_clear(SolidSet *set)
{
    size_t cursor = 0;
    for (Solid *solid; (solid = map_next(&set->by_id, &cursor));) {
        free_pages_under(set, solid->bounds);
        free(solid);
    }
    set->large.solids.count = 0;
    map_free(&set->by_id);
}

void solid_set_apply(SolidSet *set, const SolidChanges *changes)
{
    for (size_t index = 0; index < changes->removed.count; index++)
        solid_set_remove(set, changes->removed.items[index].id);
    for (size_t index = 0; index < changes->added.count; index++)
        solid_set_put(set, &changes->added.items[index]);
}

size_t solid_set_count(const SolidSet *set)
{
    return set->by_id.count;
}

const Solid *solid_set_find(const SolidSet *set, uint32_t id)
{
    return map_get_id(&set->by_id, id);
}

const Solid *solid_set_next(const SolidSet *set, size_t *cursor)
{
    return map_next(&set->by_id, cursor);
}

static void search_list(SolidSearch *search, const SolidList *list)
{
    search->list = list;
    search->left = list->solids.count;
}

/* False if no set that is left has any solid. */
static bool search_next_set(SolidSearch *search)
{
    const SolidSet *set = search->set = search->next_set;
    search->next_set = NULL;
    if (!set || set->by_id.count == 0) {
        search->set = NULL;
        return false;
    }
    search->first = search->cell = cell_under(set, search->bounds.low);
    search->last = cell_under(set, search->bounds.high);
    search->is_among_large = true;
    search_list(search, &set->large);
    return true;
}

void solid_search_begin(SolidSearch *search, const SolidSet *set, const SolidSet *next_set,
                        Bounds bounds)
{
    bool has_first = set->by_id.count > 0;
    search->bounds = bounds;
    search->left = 0;
    search->skips_bodies = false;
    search->next_set = has_first ? set : next_set;
    search_next_set(search);
    if (has_first)
        search->next_set = next_set;
}

static bool search_next_list(SolidSearch *search)
{
    if (!search->set)
        return false;
    if (search->is_among_large)
        search->is_among_large = false;
    else if (search->cell.column < search->last.column)
        search->cell.column++;
    else if (search->cell.row < search->last.row)
        search->cell = (Cell){search->first.column, search->cell.row + 1};
    else
        return search_next_set(search);
    search_list(search, list_in(search->set, search->cell));
    return true;
}

/* A solid that lies in several of the search's cells is given in the first of them. */
static bool is_met_first_here(const SolidSearch *search, const Solid *solid)
{
    Cell cell = search->cell;
    if (search->is_among_large ||
        (cell.column == search->first.column && cell.row == search->first.row))
        return true;
    Cell own = cell_under(search->set, solid->bounds.low);
    return (cell.column == search->first.column || cell.column == own.column) &&
           (cell.row == search->first.row || cell.row == own.row);
}

const Solid *solid_search_next(SolidSearch *search)
{
    do {
        while (search->left > 0) {
            const Solid *solid = search->list->solids.items[--search->left];
            if (bounds_touch(&solid->bounds, &search->bounds) &&
                !(solid->is_body && search->skips_bodies) && is_met_first_here(search, solid))
                return solid;
        }
    } while (search_next_list(search));
    return NULL;
}

bool solid_set_touches(const SolidSet *set, Bounds bounds)
{
    SolidSearch search;
    solid_search_begin(&search, set, NULL, bounds);
    return solid_search_next(&search) != NULL;
}

static bool list_cast_ray(const SolidList *list, Ray ray, RayHit *hit)
{
    bool found = false;
    for (size_t left = list->solids.count; left > 0; left--) {
        const Solid *solid = list->solids.items[left - 1];
        if (solid->kind->cast_ray(solid, ray, hit->distance, hit)) {
            hit->solid = solid->id;
            found = true;
        }
    }
    return found;
}

bool solid_set_cast_ray(const SolidSet *set, Ray ray, RayHit *hit)
{
    if (set->by_id.count == 0)
        return false;
    bool found = list_cast_ray(&set->large, ray, hit);
    GridWalk walk = grid_walk(&set->grid, ray, hit->distance);
    Cell cell;
    Stretch stretch;
    while (grid_walk_next(&walk, &cell, &stretch) && stretch.enter <= hit->distance)
        found |= list_cast_ray(list_in(set, cell), ray, hit);
    return found;
}
