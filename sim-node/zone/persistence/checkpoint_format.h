/* What a zone keeps across restarts, which the world service stores unread. A release may add
 * fields. One that changes what a field means raises the format, so older releases refuse it. */
#pragma once

#include "messages/common.h"

enum { CHECKPOINT_FORMAT = 1 };

/* A node that is not as its map has it. Only one that an admin spawned has a type and a place. */
RECORD(SavedNode,
       (1, TEXT, placement, .min = 1, .max = KEY_LIMIT),
       (2, REAL, hp),
       (3, LONG, generation),
       (4, LONG, returns_at_ms),
       (5, TEXT, type, .max = KEY_LIMIT),
       (6, VEC3, position));

RECORD(ZoneCheckpoint,
       (1, UINT, format),
       (2, LIST(SavedNode), nodes, .max = ZONE_ENTITY_LIMIT));
