/* One entity's quantised state, and enough of its past to encode it against any recent tick.
 *
 * A client needs no past at all. It holds the entity as of some tick since the one it acknowledged,
 * so it is sent every field that has changed since then. Of a motion field it is sent only the
 * lowest bits: enough that, however far the value has travelled since, just one match is near. */
#pragma once

#include "wire/snapshot/bits.h"
#include "wire/snapshot/entity_fields.h"

enum {
    HISTORY_TICKS = 32,
    UPDATE_SIZE_LIMIT = 2 * sizeof(EntityState), /* bytes; no field's coding doubles its size */
};

typedef struct {
    uint32_t by_field[MOTION_FIELD_COUNT];
} Travel;

typedef struct {
    uint32_t word; /* unused for a field of bytes */
    Tick changed_at;
} FieldHistory;

typedef struct {
    EntityState state;
    Tick started_at;
    Tick moved_at;
    Tick details_changed_at; /* any field but those of motion */
    FieldHistory fields[ENTITY_FIELD_TOTAL];
    Travel travel[HISTORY_TICKS]; /* odometers, by tick in a ring, up to `moved_at` */
} EntityHistory;

void entity_history_start(EntityHistory *history, const EntityState *state, Tick tick);

/* Returns whether anything changed that a client would see. */
bool entity_history_record(EntityHistory *history, const EntityState *state, Tick tick);

/* Hints: that `state` is about to be recorded, and that the motion of the `ticks` before `now` is
 * about to be needed. */
void entity_history_prefetch_record(const EntityHistory *history, const EntityState *state);
void entity_history_prefetch_motion(const EntityHistory *history, Tick now, Tick ticks);

/* `baseline` is 0 for the whole entity, or else a tick since the start. Against one that is
 * HISTORY_TICKS old or more, a motion field that has changed takes its full width. */
void entity_history_encode(const EntityHistory *history, Tick baseline, BitWriter *writer);
