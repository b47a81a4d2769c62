/* The codes and bit widths of entity updates, which docs/reference/replication.md specifies. */
#pragma once

#include "wire/snapshot/entity_fields.h"

/* An entity has a place in each view that it is in. Updates come in the order of their places, and
 * each starts by saying how to reach its own. */
typedef enum {
    STEP_END,
    STEP_NEXT,
    STEP_SKIP, /* then how many places are passed over, less one */
    STEP_JUMP, /* then the place */
} PlaceStep;

enum {
    STEP_WIDTH = 2,
    SKIP_WIDTH = 4,
    PLACE_WIDTH = 13,
    VIEW_ENTITY_LIMIT = 1 << PLACE_WIDTH,
};

/* Lowest bit first: 0 for a change, 1 then 0 for a whole entity, 1 then 1 for a removal. */
enum {
    UPDATE_CHANGE = 0,
    UPDATE_CHANGE_WIDTH = 1,
    UPDATE_WHOLE = 1,
    UPDATE_REMOVAL = 3,
    UPDATE_OTHER_WIDTH = 2,
};

/* Each value follows a size code: an index into value_widths, or SIZE_BYTES. */
enum {
    SIZE_CODE_WIDTH = 3,
    SIZE_BYTES = 7,
    FIELD_NUMBER_WIDTH = 7,
};

static const uint8_t value_widths[SIZE_BYTES] = {0, 6, 8, 10, 13, 20, 32};

_Static_assert(ENTITY_FIELD_TOTAL <= 1 << FIELD_NUMBER_WIDTH, "too many fields to number");
