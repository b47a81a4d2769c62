#include "wire/snapshot/viewer.h"

#include "core/prefetch.h"
#include "wire/snapshot/update_format.h"
#include "wire/snapshot/viewer_blocks.h"

#include <stdlib.h>

enum {
    SCAN_STRIDE_M = 3,   /* a viewer who has come this far scans at once */
    SHORTLIST_SPARE = 8, /* places, and as a divisor of the last snapshot's */
};

/* When the budget runs short, the longest wait goes first. A head start counts as waiting, so it
 * gives way in the end and nothing starves. */
typedef struct {
    float radius;
    uint8_t interval;
    uint8_t head_start;
} Tier;

/* The first has a metre to spare, so that what comes within 30 m is sent on every tick already. */
static const Tier tiers[] = {
    {31, 1, TICKS_PER_SECOND},
    {55, 2, TICKS_PER_SECOND / 3},
    {VIEW_LEAVE_RADIUS, SLOWEST_INTERVAL, 0},
};

static const Tier *const removal_tier = &tiers[0];

/* One viewer's work in one tick. */
typedef struct {
    Viewer *viewer;
    const Surroundings *around;
    const EntitySpot *spots;
    Tick now;
    bool is_crowded;
    bool is_scan;
} Review;

static uint64_t aged(uint64_t ticks_mask, Tick elapsed)
{
    return elapsed < REMEMBERED_TICKS ? ticks_mask << elapsed : 0;
}

void viewer_acknowledge(Viewer *viewer, Tick tick, uint32_t applied)
{
    if (tick > viewer->tick)
        return;
    viewer->acknowledged |= aged(applied, viewer->tick - tick);
    if (tick > viewer->newest_acknowledged)
        viewer->newest_acknowledged = tick;
}

bool viewer_needs_scan(const Viewer *viewer, Tick tick, Vec3 centre)
{
    return tick >= viewer->scan_at ||
           vec3_horizontal_distance(centre, viewer->scanned_from) > SCAN_STRIDE_M;
}

void viewer_prefetch(const Viewer *viewer)
{
    for (size_t number = 0; number < viewer->blocks.count; number++) {
        const ViewBlock *block = &viewer->blocks.items[number];
        prefetch(block, offsetof(ViewBlock, in_flight));
        prefetch_line(&block->in_flight[(viewer->resolved + 1) % REMEMBERED_TICKS]);
        prefetch_line(&block->in_flight[(viewer->tick + 1) % REMEMBERED_TICKS]);
        if (viewer->shortlist_size > 0)
            prefetch(block->waiting_from, sizeof *block - offsetof(ViewBlock, waiting_from));
    }
}

static float squared_distance(const EntitySpot *spot, Vec3 centre)
{
    float across = spot->x - centre.x;
    float along = spot->z - centre.z;
    return across * across + along * along;
}

/* NULL for an entity that is too far away to stay in view. */
static const Tier *tier_of(const EntitySpot *spot, Vec3 centre)
{
    float squared = squared_distance(spot, centre);
    size_t passed = 0;
    for (size_t index = 0; index < COUNT_OF(tiers); index++)
        passed += squared > tiers[index].radius * tiers[index].radius;
    return passed < COUNT_OF(tiers) ? &tiers[passed] : NULL;
}

/* The interval counts as waiting too. */
static uint8_t head_start_of(const Tier *tier)
{
    return tier->head_start + tier->interval;
}

static void free_places(ViewBlock *block, PlaceSet places)
{
    block->used &= ~places;
    block->leaving &= ~places;
    block->shown &= ~places;
    block->dirty &= ~places;
    block->due &= ~places;
    block->waiting &= ~places;
    block->ranked &= ~places;
    block->shards &= ~places;
    for (size_t turn = 0; turn < SLOWEST_INTERVAL; turn++)
        block->paused[turn] &= ~places;
}

/* Takes in what became of the snapshots up to `last`, and gives the places that later ones carry. A
 * client never applies a snapshot that was overtaken, so one that an acknowledgement skips is lost.
 */
static PlaceSet resolve_snapshots(const Viewer *viewer, ViewBlock *block, Tick last)
{
    PlaceSet lost = 0;
    Tick tick = viewer->resolved + 1;
    for (; tick <= last && tick <= viewer->tick; tick++) {
        PlaceSet carried = block->in_flight[tick % REMEMBERED_TICKS];
        block->in_flight[tick % REMEMBERED_TICKS] = 0;
        if (!(viewer->acknowledged >> (viewer->tick - tick) & 1)) {
            lost |= carried;
            continue;
        }
        lost &= ~carried;
        FOR_EACH_PLACE (index, carried)
            block->baselines[index] = tick;
        if (carried & block->leaving)
            free_places(block, carried & block->leaving);
    }
    PlaceSet in_flight = 0;
    for (; tick <= viewer->tick; tick++)
        in_flight |= block->in_flight[tick % REMEMBERED_TICKS];
    block->dirty |= lost & ~in_flight;
    return in_flight;
}

/* The places whose entities have changed since the last snapshot. */
static PlaceSet find_changed(const Review *review, const ViewBlock *block)
{
    const uint8_t *flags = entity_table_changed_since(review->around->table, review->viewer->tick);
    PlaceSet changed = 0;
#pragma GCC unroll 64
    for (size_t index = BLOCK_SIZE; index > 0; index--)
        changed = 2 * changed + flags[block->slots[index - 1]];
    return changed & block->used & ~block->leaving;
}

static void catch_up(const Review *review, ViewBlock *block, Tick last_resolved)
{
    const Viewer *viewer = review->viewer;
    PlaceSet in_flight = resolve_snapshots(viewer, block, last_resolved);
    PlaceSet changed = find_changed(review, block);
    /* The client held these up to date until the last snapshot, however long ago they were sent. */
    FOR_EACH_PLACE (index, changed & ~block->dirty & ~in_flight)
        block->baselines[index] = viewer->tick;
    block->dirty |= changed;
    for (Tick back = 0; back < SLOWEST_INTERVAL && review->now - back > viewer->tick; back++)
        block->paused[(review->now - back) % SLOWEST_INTERVAL] = 0;
}

/* The first block from `*cursor` on that has a free place, or NULL in a full view. */
static ViewBlock *find_free_block(Viewer *viewer, size_t *cursor)
{
    while (*cursor < viewer->blocks.count && viewer->blocks.items[*cursor].used == ~(PlaceSet)0)
        ++*cursor;
    if (*cursor == VIEW_ENTITY_LIMIT / BLOCK_SIZE)
        return NULL;
    if (*cursor == viewer->blocks.count)
        *ARRAY_PUSH(&viewer->blocks) = (ViewBlock){0};
    return &viewer->blocks.items[*cursor];
}

/* NULL if the entity has gone, or is to leave the view. A baseline within its life proves that it
 * is the same one, and spares a read of `ids`. */
static const Tier *tier_in_view(const Review *review, const ViewBlock *block, size_t index)
{
    uint32_t slot = block->slots[index];
    const EntitySpot *spot = &review->spots[slot];
    bool is_same = block->baselines[index] >= spot->started_at || spot->id == block->ids[index];
    bool stays = is_same && !(block->leaving & place_bit(index));
    return stays ? tier_of(spot, review->around->centre) : NULL;
}

/* An entity that is leaving is marked too, so a client never holds one in two places. One that
 * stands still while the viewer walks away is made dirty, as nothing else would have it reviewed.
 */
static void mark_held(const Review *review, ViewBlock *block, uint32_t *marks, uint32_t mark)
{
    PlaceSet out_of_range = 0;
    FOR_EACH_PLACE (index, block->used) {
        const EntitySpot *spot = &review->spots[block->slots[index]];
        if (spot->id == block->ids[index])
            marks[block->slots[index]] = mark;
        bool is_far =
            squared_distance(spot, review->around->centre) > VIEW_LEAVE_RADIUS * VIEW_LEAVE_RADIUS;
        out_of_range |= (PlaceSet)is_far << index;
    }
    block->dirty |= out_of_range & ~block->leaving;
    FOR_EACH_PLACE (index, block->ranked) {
        const Tier *tier = tier_in_view(review, block, index);
        if (!tier || head_start_of(tier) != block->head_starts[index])
            block->ranked &= ~place_bit(index);
    }
}

/* Ids rise, so what has just been spawned needs no search of the view. */
static bool may_hold_any(const Review *review)
{
    const Surroundings *around = review->around;
    for (size_t index = 0; index < around->slot_count; index++) {
        if (review->spots[around->slots[index]].id <= review->viewer->highest_id)
            return true;
    }
    return false;
}

static void admit(Viewer *viewer, ViewBlock *block, uint32_t slot, uint32_t id)
{
    size_t index = (size_t)__builtin_ctzll(~block->used);
    block->used |= place_bit(index);
    block->dirty |= place_bit(index);
    block->slots[index] = (uint16_t)slot;
    block->baselines[index] = 0;
    block->ids[index] = id;
    viewer->highest_id = id > viewer->highest_id ? id : viewer->highest_id;
}

static void admit_newcomers(const Review *review)
{
    const Surroundings *around = review->around;
    Viewer *viewer = review->viewer;
    uint32_t mark = 0;
    uint32_t *marks = entity_table_marks(around->table, &mark);
    if (review->is_scan || may_hold_any(review)) {
        for (size_t number = 0; number < viewer->blocks.count; number++)
            prefetch(viewer->blocks.items[number].ids, sizeof viewer->blocks.items->ids);
        for (size_t number = 0; number < viewer->blocks.count; number++)
            mark_held(review, &viewer->blocks.items[number], marks, mark);
    }
    size_t cursor = 0;
    for (size_t index = 0; index < around->slot_count; index++) {
        uint32_t slot = around->slots[index];
        if (marks[slot] == mark || review->spots[slot].id == 0)
            continue;
        ViewBlock *block = find_free_block(viewer, &cursor);
        if (!block)
            return;
        admit(viewer, block, slot, review->spots[slot].id);
        marks[slot] = mark;
    }
}

/* Keep the original phase after a stall, so that viewers do not all rescan in one tick. */
static void note_scan(const Review *review)
{
    Viewer *viewer = review->viewer;
    bool was_due = viewer->scan_at != 0 && viewer->scan_at <= review->now;
    Tick late = was_due ? (review->now - viewer->scan_at) % SCAN_INTERVAL : 0;
    viewer->scan_at = review->now + SCAN_INTERVAL - late;
    viewer->scanned_from = review->around->centre;
}

static void find_due(ViewBlock *block)
{
    PlaceSet paused = 0;
    for (size_t turn = 0; turn < SLOWEST_INTERVAL; turn++)
        paused |= block->paused[turn];
    block->due = block->dirty & ~paused;
    block->waiting &= block->dirty | paused;
    block->ranked &= block->waiting;
}

/* False if the client never had it, and so need not be told. The updates that are in flight are
 * forgotten, or an acknowledgement of one would pass for that of the removal. */
static bool begin_removal(const Viewer *viewer, ViewBlock *block, PlaceSet place)
{
    if (!(block->shown & place)) {
        free_places(block, place);
        return false;
    }
    block->leaving |= place;
    for (Tick tick = viewer->resolved + 1; tick <= viewer->tick; tick++)
        block->in_flight[tick % REMEMBERED_TICKS] &= ~place;
    return true;
}

/* Even debris is removed at full precedence, or a crowd would keep it on the screen for good. */
static void list_due(const Review *review, size_t number, DueUpdates *all)
{
    ViewBlock *block = &review->viewer->blocks.items[number];
    EntityTable *table = review->around->table;
    PlaceSet full = 0;
    FOR_EACH_PLACE (index, block->due) {
        const Tier *tier = tier_in_view(review, block, index);
        if (!tier && !begin_removal(review->viewer, block, place_bit(index)))
            continue;
        EncodedUpdate update =
            tier ? entity_table_update(table, block->slots[index], block->baselines[index])
                 : encoded_removal;
        tier = tier ? tier : removal_tier;
        uint8_t head_start = head_start_of(tier);
        Tick wait =
            block->waiting & place_bit(index) ? review->now - block->waiting_from[index] : 0;
        due_updates_add(all, (DueUpdate){update, .priority = head_start + wait,
                                         .place = (uint16_t)(number * BLOCK_SIZE + index),
                                         .interval = tier->interval});
        if (review->is_crowded) {
            block->head_starts[index] = head_start;
            full |= (PlaceSet)(update.precedence == PRECEDENCE_FULL) << index;
            block->shards |= (PlaceSet)(update.precedence == PRECEDENCE_SHARD) << index;
        }
    }
    block->ranked = (block->ranked & ~block->due) | full;
}

/* In a crowd, a place that has been sent joins the end of the queue at once. */
static void note_sent(const Review *review, const DueUpdates *sent)
{
    ViewBlock *blocks = review->viewer->blocks.items;
    Tick now = review->now;
    for (const DueUpdate *due = sent->items; due < sent->items + sent->count; due++) {
        ViewBlock *block = &blocks[due->place / BLOCK_SIZE];
        PlaceSet place = place_bit(due->place % BLOCK_SIZE);
        block->in_flight[now % REMEMBERED_TICKS] |= place;
        block->paused[(now + due->interval) % SLOWEST_INTERVAL] |= place;
        if (review->is_crowded)
            block->waiting_from[due->place % BLOCK_SIZE] = now + due->interval;
    }
    for (size_t number = 0; number < review->viewer->blocks.count; number++) {
        ViewBlock *block = &blocks[number];
        PlaceSet carried = block->in_flight[now % REMEMBERED_TICKS];
        block->shown |= carried;
        block->dirty &= ~carried;
        FOR_EACH_PLACE (index, block->due & ~carried & ~block->waiting)
            block->waiting_from[index] = now;
        block->waiting =
            (block->waiting | block->due) & (review->is_crowded ? block->used : ~carried);
    }
}

static void write_updates(const Review *review, size_t size_limit, Buffer *updates)
{
    Viewer *viewer = review->viewer;
    ViewBlock *blocks = viewer->blocks.items;
    for (size_t number = 0; number < viewer->blocks.count; number++)
        find_due(&blocks[number]);
    bool held_back =
        review->is_crowded && viewer_shortlist(viewer, review->now, viewer->shortlist_size);
    for (size_t number = 0; number < viewer->blocks.count; number++) {
        /* No shard would find room, and one that the client never had needs no removal. Its place
         * is freed at a scan. */
        if (held_back && !review->is_scan)
            blocks[number].due &= ~(blocks[number].shards & ~blocks[number].shown);
        FOR_EACH_PLACE (index, blocks[number].due)
            entity_table_prefetch_update(review->around->table, blocks[number].slots[index]);
    }

    DueUpdate room[VIEW_ENTITY_LIMIT];
    DueUpdates due = {.items = room};
    for (size_t number = 0; number < viewer->blocks.count; number++)
        list_due(review, number, &due);
    size_t listed = due.count;
    due_updates_write(&due, size_limit, updates);
    note_sent(review, &due);

    /* It shrinks slowly, so that one snapshot of large updates does not leave the next ones empty.
     */
    size_t enough = due.count + due.count / SHORTLIST_SPARE + SHORTLIST_SPARE;
    size_t least = viewer->shortlist_size - viewer->shortlist_size / SHORTLIST_SPARE;
    if (due.count < listed)
        viewer->shortlist_size = enough > least ? enough : least;
    else
        viewer->shortlist_size = held_back ? 2 * listed : 0;
}

void viewer_write(Viewer *viewer, const Surroundings *around, size_t size_limit, Buffer *updates)
{
    Tick now = entity_table_tick(around->table);
    ASSERT(now > viewer->tick);
    Review review = {viewer,
                     around,
                     entity_table_spots(around->table),
                     now,
                     .is_crowded = viewer->shortlist_size > 0,
                     .is_scan = viewer_needs_scan(viewer, now, around->centre)};

    Tick last_resolved = now - viewer->newest_acknowledged > REMEMBERED_TICKS
                             ? now - REMEMBERED_TICKS
                             : viewer->newest_acknowledged;
    for (size_t number = 0; number < viewer->blocks.count; number++)
        catch_up(&review, &viewer->blocks.items[number], last_resolved);
    viewer->resolved = last_resolved;

    if (review.is_scan)
        note_scan(&review);
    if (review.is_scan || around->slot_count > 0)
        admit_newcomers(&review);
    write_updates(&review, size_limit, updates);

    viewer->acknowledged = aged(viewer->acknowledged, now - viewer->tick);
    viewer->tick = now;
}

void viewer_free(Viewer *viewer)
{
    free(viewer->blocks.items);
    *viewer = (Viewer){0};
}
