#include "sim-node/zone/core/grid.h"

#include "sim-node/zone/core/zone_state.h"

#include <stdlib.h>

static const float CELL_M = 4;

enum {
    FEWEST_BUCKETS = 256,
    BUCKETS_PER_LINK = 4,
    MEMBERS_PER_CELL = 8 /* that cost as much to search */
};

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

static uint32_t *bucket_of(EntityGrid *grid, GridCell cell, EntityKind kind)
{
    /* The cells of a row have neighbouring buckets. */
    uint64_t row = rng_mix((uint64_t)(uint32_t)cell.z * ENTITY_KIND_COUNT + kind);
    return &grid->buckets[(row + (uint32_t)cell.x) & (grid->bucket_count - 1)];
}

static uint32_t link_number(const Entity *entity)
{
    return entity->handle.index + 1;
}

static void add_to_list(EntityGrid *grid, uint32_t number)
{
    GridLink *link = &grid->links.items[number];
    uint32_t *bucket = bucket_of(grid, link->cell, link->kind);
    link->previous = 0;
    link->next = *bucket;
    if (*bucket)
        grid->links.items[*bucket].previous = number;
    *bucket = number;
}

static void make_room(EntityGrid *grid, uint32_t number)
{
    while (grid->links.count <= number)
        *ARRAY_PUSH(&grid->links) = (GridLink){0};
    if (grid->bucket_count >= BUCKETS_PER_LINK * grid->links.count)
        return;
    while (grid->bucket_count < BUCKETS_PER_LINK * grid->links.count)
        grid->bucket_count = grid->bucket_count > 0 ? 2 * grid->bucket_count : FEWEST_BUCKETS;
    free(grid->buckets);
    grid->buckets = NEW_ARRAY(uint32_t, grid->bucket_count);
    for (uint32_t each = 1; each < grid->links.count; each++) {
        if (grid->links.items[each].entity)
            add_to_list(grid, each);
    }
}

void grid_insert(EntityGrid *grid, Entity *entity)
{
    uint32_t number = link_number(entity);
    make_room(grid, number);
    EntityKind kind = entity->state.kind;
    entity->grid_cell = cell_of(entity);
    grid->links.items[number] = (GridLink){entity, entity->grid_cell, .kind = kind,
                                           .member = (uint32_t)grid->members[kind].count};
    add_to_list(grid, number);
    *ARRAY_PUSH(&grid->members[kind]) = (GridMember){entity->grid_cell, number};
    grid->widest_radius[kind] = fmaxf(grid->widest_radius[kind], entity->body.radius_m);
}

void grid_remove(EntityGrid *grid, Entity *entity)
{
    GridLink *links = grid->links.items;
    GridLink *link = &links[link_number(entity)];
    link->entity = NULL;
    GridMember *members = grid->members[link->kind].items;
    members[link->member] = members[--grid->members[link->kind].count];
    links[members[link->member].link].member = link->member;
    if (link->next)
        links[link->next].previous = link->previous;
    if (link->previous)
        links[link->previous].next = link->next;
    else
        *bucket_of(grid, link->cell, link->kind) = link->next;
}

void grid_update(EntityGrid *grid, Entity *entity)
{
    if (cell_equal(entity->grid_cell, cell_of(entity)))
        return;
    grid_remove(grid, entity);
    grid_insert(grid, entity);
}

void grid_free(EntityGrid *grid)
{
    free(grid->buckets);
    free(grid->links.items);
    free(grid->found.items);
    for (EntityKind kind = 0; kind < ENTITY_KIND_COUNT; kind++)
        free(grid->members[kind].items);
}

/* It is measured later, so that the waits for all the candidates' memory overlap. */
static void add_candidate(EntityGrid *grid, Entity *entity)
{
    entity_prefetch(entity);
    *ARRAY_PUSH(&grid->found) = entity;
}

static void search_cell(EntityGrid *grid, GridCell cell, EntityKind kind)
{
    const GridLink *links = grid->links.items;
    for (uint32_t number = *bucket_of(grid, cell, kind); number; number = links[number].next) {
        if (links[number].kind == kind && cell_equal(links[number].cell, cell))
            add_candidate(grid, links[number].entity);
    }
}

/* Without a branch for each member, which the processor could not predict. */
static void search_members(EntityGrid *grid, EntityKind kind, GridCell low, GridCell high)
{
    enum { GROUP_SIZE = 32 };
    const GridMember *member = grid->members[kind].items;
    const GridMember *end = member + grid->members[kind].count;
    while (member < end) {
        uint32_t within[GROUP_SIZE] = {0};
        size_t count = 0;
        for (; member < end && count < GROUP_SIZE; member++) {
            within[count] = member->link;
            count += ((uint32_t)(member->cell.x - low.x) <= (uint32_t)(high.x - low.x)) &
                     ((uint32_t)(member->cell.z - low.z) <= (uint32_t)(high.z - low.z));
        }
        for (size_t index = 0; index < count; index++)
            add_candidate(grid, grid->links.items[within[index]].entity);
    }
}

static void search_kind(EntityGrid *grid, EntityKind kind, Vec3 centre, float radius)
{
    float margin = radius + grid->widest_radius[kind];
    GridCell low = cell_at(centre.x - margin, centre.z - margin);
    GridCell high = cell_at(centre.x + margin, centre.z + margin);
    size_t cell_count = (size_t)(high.x - low.x + 1) * (size_t)(high.z - low.z + 1);
    if (grid->members[kind].count <= MEMBERS_PER_CELL * cell_count) {
        search_members(grid, kind, low, high);
        return;
    }
    for (int32_t z = low.z; z <= high.z; z++) {
        for (int32_t x = low.x; x <= high.x; x++)
            search_cell(grid, (GridCell){x, z}, kind);
    }
}

EntityList grid_near(Zone *zone, KindSet kinds, Vec3 centre, float radius)
{
    EntityGrid *grid = &zone->grid;
    grid->found.count = 0;
    for (EntityKind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        if (kinds & KIND_BIT(kind) && grid->members[kind].count > 0)
            search_kind(grid, kind, centre, radius);
    }
    if (grid->found.count == 0)
        return (EntityList){0};
    EntityList near = {ARENA_ARRAY(&zone->scratch, Entity *, grid->found.count), 0};
    for (size_t index = 0; index < grid->found.count; index++) {
        Entity *entity = grid->found.items[index];
        float distance = vec3_horizontal_distance(centre, entity->state.position);
        if (distance <= radius + entity->body.radius_m)
            near.items[near.count++] = entity;
    }
    return near;
}
