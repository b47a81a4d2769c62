/* A view's bookkeeping is sets of places, 64 to a word. Most of it is then a few instructions for
 * each block, and only a place that is sent costs more. */
#pragma once

#include "wire/snapshot/viewer.h"

enum {
    BLOCK_SIZE = 64,
    REMEMBERED_TICKS = 64, /* a snapshot that goes unanswered for longer counts as lost */
    SLOWEST_INTERVAL = 4,
};

/* Bit N stands for a block's place N. */
typedef uint64_t PlaceSet;

static inline PlaceSet place_bit(size_t index)
{
    return (PlaceSet)1 << index;
}

/* Runs the statement that follows with `index` at each member. */
#define FOR_EACH_PLACE(index, set)                                              \
    for (PlaceSet rest = (set), index; /* NOLINT(bugprone-macro-parentheses) */ \
         rest && ((index) = (PlaceSet)__builtin_ctzll(rest), true); rest &= rest - 1)

/* What every snapshot reads comes first, and ends with a few of `in_flight`. */
struct ViewBlock {
    PlaceSet used;
    PlaceSet leaving; /* used until the client acknowledges the removal */
    PlaceSet shown;   /* has been sent at least once */
    PlaceSet dirty;   /* the client is owed an update */
    PlaceSet due;     /* dirty, and may go in the snapshot under way */
    PlaceSet waiting; /* for room, since its `waiting_from` */
    PlaceSet ranked;  /* waiting at full precedence; the shortlist may hold it back */
    PlaceSet shards;  /* known to hold one; noted only in a crowd */
    PlaceSet paused[SLOWEST_INTERVAL]; /* by the tick at which it may be sent again, in a ring */
    uint16_t slots[BLOCK_SIZE];
    Tick baselines[BLOCK_SIZE]; /* the client holds it as of this tick or later; 0 if it may not */
    PlaceSet in_flight[REMEMBERED_TICKS]; /* what each unresolved snapshot carried, in a ring */
    uint32_t ids[BLOCK_SIZE];
    Tick waiting_from[BLOCK_SIZE];
    uint8_t head_starts[BLOCK_SIZE];
};

_Static_assert(ZONE_ENTITY_LIMIT <= UINT16_MAX + 1, "a slot fits in 16 bits");

/* In a crowd most updates find no room, so looking them all up would be wasted. Of the `ranked`
 * places that are due, this leaves about the `count` most urgent so. Returns whether it held any
 * back. */
bool viewer_shortlist(Viewer *viewer, Tick now, size_t count);
