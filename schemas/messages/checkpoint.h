/* What a zone keeps across restarts, which the world service stores unread. A release may add
 * fields. One that changes what a field means raises the format, so older releases refuse it. */
#pragma once

#include "messages/data.h"
#include "messages/dents.h"

enum { CHECKPOINT_FORMAT = 1 };

/* A node that is not as its map has it. Only one that an admin spawned has a type and a place. */
RECORD(SavedNode,
       (1, TEXT, placement, .min = 1, .max = KEY_LIMIT),
       (2, REAL, hp),
       (3, LONG, generation),
       (4, LONG, returns_at_ms),
       (5, TEXT, type, .max = KEY_LIMIT),
       (6, VEC3, position));

RECORD(SavedDent,
       (1, VEC3, point),
       (2, VEC3, push));

/* The same for a prop. `turn` and `turn_w` are the parts of its rotation. */
RECORD(SavedProp,
       (1, TEXT, placement, .min = 1, .max = KEY_LIMIT),
       (2, LONG, generation),
       (3, LONG, returns_at_ms),
       (4, BOOL, is_destroyed),
       (5, VEC3, position),
       (6, VEC3, turn),
       (7, FLOAT, turn_w, .min = -2, .max = 2),
       (8, UINT, durability),
       (9, LIST(SavedDent), dents, .max = DENT_LIMIT),
       (10, TEXT, type, .max = KEY_LIMIT),
       (11, VEC3, home));

/* A spawn point whose creature has been killed or captured. */
RECORD(SavedVacancy,
       (1, TEXT, placement, .min = 1, .max = KEY_LIMIT),
       (2, LONG, refills_at_ms));

/* An object that has data, or was spawned. Only a spawned one has a type and a place. A built one
 * has its piece's id, and no placement. */
RECORD(SavedObject,
       (1, TEXT, placement, .max = KEY_LIMIT),
       (2, LIST(DataEntry), data, DATA_MAP),
       (3, TEXT, type, .max = KEY_LIMIT),
       (4, VEC3, position),
       (5, UINT, piece));

RECORD(ZoneCheckpoint,
       (1, UINT, format),
       (2, LIST(SavedNode), nodes, .max = ZONE_ENTITY_LIMIT),
       (3, LIST(SavedProp), props, .max = ZONE_ENTITY_LIMIT),
       (4, LIST(SavedVacancy), vacancies, .max = ZONE_ENTITY_LIMIT),
       (5, LIST(SavedObject), objects, .max = ZONE_ENTITY_LIMIT));
