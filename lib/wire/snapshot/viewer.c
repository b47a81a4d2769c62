#include "wire/snapshot/viewer.h"

#include "wire/snapshot/update_format.h"
#include "wire/snapshot/viewer_fill.h"

#include <stdlib.h>

enum {
    REMEMBERED_TICKS = 64, /* the bits of `sent` and `acknowledged` */
    SLOWEST_INTERVAL = 4,
};

/* When the budget runs short, the longest wait goes first. A head start counts as waiting, so it
 * gives way in the end and nothing starves. */
typedef struct {
    float radius;
    uint32_t interval;
    uint32_t head_start;
} Tier;

static const Tier tiers[] = {
    {30, 1, TICKS_PER_SECOND},
    {55, 2, TICKS_PER_SECOND / 3},
    {VIEW_LEAVE_RADIUS, SLOWEST_INTERVAL, 0},
};

static const Tier *const removal_tier = &tiers[0];

static uint64_t aged(uint64_t ticks_mask, Tick elapsed)
{
    return elapsed < REMEMBERED_TICKS ? ticks_mask << elapsed : 0;
}

static Tick newest_in(uint64_t ticks_mask, Tick now)
{
    return now - (Tick)__builtin_ctzll(ticks_mask);
}

void viewer_acknowledge(Viewer *viewer, Tick tick, uint32_t applied)
{
    if (tick <= viewer->tick)
        viewer->acknowledged |= aged(applied, viewer->tick - tick);
}

/* NULL for an entity that is too far away to stay in view. */
static const Tier *tier_of(const EntitySpot *spot, Vec3 centre)
{
    float across = spot->x - centre.x;
    float along = spot->z - centre.z;
    float squared = across * across + along * along;
    for (size_t index = 0; index < COUNT_OF(tiers); index++) {
        if (squared <= tiers[index].radius * tiers[index].radius)
            return &tiers[index];
    }
    return NULL;
}

static void place_take_acknowledgements(ViewPlace *place, const Viewer *viewer)
{
    uint64_t arrived = place->sent & viewer->acknowledged;
    if (!arrived)
        return;
    Tick newest = newest_in(arrived, viewer->tick);
    if (place->use == PLACE_LEAVING)
        *place = (ViewPlace){.use = PLACE_FREE};
    else if (newest > place->baseline)
        place->baseline = newest;
}

static void place_schedule_update(ViewPlace *place, const Tier *tier, EntityTable *table,
                                  Tick changed_at, Tick now)
{
    if (changed_at <= place->baseline) {
        place->baseline = now;
        place->waited = SLOWEST_INTERVAL;
        return;
    }
    bool under_way = place->sent && changed_at <= newest_in(place->sent, now);
    if (place->waited < (under_way ? SLOWEST_INTERVAL : tier->interval))
        return;
    place->priority = place->waited + (under_way ? 0 : tier->head_start);
    place->bit_count = entity_table_update(table, place->slot, place->baseline).bit_count;
}

static void place_schedule(ViewPlace *place, const EntitySpot *spot, const Surroundings *around,
                           Tick now)
{
    bool present = place->use == PLACE_IN_VIEW && spot->id == place->id;
    const Tier *tier = present ? tier_of(spot, around->centre) : NULL;
    place->priority = 0;
    if (tier) {
        place->precedence = (uint8_t)spot->precedence;
        place_schedule_update(place, tier, around->table, spot->changed_at, now);
        return;
    }
    if (place->use == PLACE_IN_VIEW) {
        place->use = PLACE_LEAVING;
        place->sent = 0;
    }
    place->priority = place->waited + removal_tier->head_start;
    place->bit_count = UPDATE_OTHER_WIDTH;
}

/* The first free place from `*cursor` on, or NULL in a full view. */
static ViewPlace *find_free_place(Viewer *viewer, size_t *cursor)
{
    while (*cursor < viewer->places.count && viewer->places.items[*cursor].use != PLACE_FREE)
        ++*cursor;
    if (*cursor < viewer->places.count)
        return &viewer->places.items[*cursor];
    return *cursor < VIEW_ENTITY_LIMIT ? ARRAY_PUSH(&viewer->places) : NULL;
}

/* An entity that is leaving keeps its mark, so a client never holds one in two places. */
static void review_places(Viewer *viewer, const Surroundings *around, Tick elapsed, uint64_t *marks,
                          uint64_t mark)
{
    const EntitySpot *spots = entity_table_spots(around->table);
    for (size_t index = 0; index < viewer->places.count; index++) {
        ViewPlace *place = &viewer->places.items[index];
        place->sent = aged(place->sent, elapsed);
        place_take_acknowledgements(place, viewer);
        if (place->use == PLACE_FREE)
            continue;
        place->waited += elapsed;
        place_schedule(place, &spots[place->slot], around, viewer->tick);
        if (spots[place->slot].id == place->id)
            marks[place->slot] = mark;
    }
}

static void admit_newcomers(Viewer *viewer, const Surroundings *around, uint64_t *marks,
                            uint64_t mark)
{
    const EntitySpot *spots = entity_table_spots(around->table);
    size_t cursor = 0;
    for (size_t index = 0; index < around->slot_count; index++) {
        uint32_t slot = around->slots[index];
        if (marks[slot] == mark || spots[slot].id == 0)
            continue;
        ViewPlace *place = find_free_place(viewer, &cursor);
        if (!place)
            return;
        *place = (ViewPlace){
            .use = PLACE_IN_VIEW, .id = spots[slot].id, .slot = slot, .waited = SLOWEST_INTERVAL};
        place_schedule(place, &spots[slot], around, viewer->tick);
        marks[slot] = mark;
    }
}

void viewer_write(Viewer *viewer, const Surroundings *around, size_t size_limit, Buffer *updates)
{
    Tick now = entity_table_tick(around->table);
    ASSERT(now > viewer->tick);
    Tick elapsed = now - viewer->tick;
    viewer->tick = now;
    viewer->acknowledged = aged(viewer->acknowledged, elapsed);

    uint64_t mark = 0;
    uint64_t *marks = entity_table_marks(around->table, &mark);
    review_places(viewer, around, elapsed, marks, mark);
    admit_newcomers(viewer, around, marks, mark);
    viewer_fill(viewer, around->table, size_limit, updates);
}

void viewer_free(Viewer *viewer)
{
    free(viewer->places.items);
    *viewer = (Viewer){0};
}
