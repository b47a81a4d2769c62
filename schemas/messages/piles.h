/* What players drop (INV-6). A pile is one stack that lies in a zone. Inventory keeps it, so it
 * outlives the sim-node. These come from a sim-node, and concern the zone of its fence. */
#pragma once

#include "messages/inventory.h"

enum { ZONE_PILE_LIMIT = 8192 };

RECORD(PileId,
       (1, ID, dropper),
       (2, ID, number));

/* `expires_at_ms` is Unix time, or 0 for never. */
RECORD(PileView,
       (1, NESTED(PileId), id),
       (2, TEXT, item, .max = KEY_LIMIT),
       (3, INT, count),
       (4, VEC3, position),
       (5, LONG, expires_at_ms));

RECORD(PileViews,
       (1, LIST(PileView), piles, .max = ZONE_PILE_LIMIT));

RECORD(DropOrder,
       (1, NESTED(PartOfStack), part),
       (2, VEC3, position));

RECORD(PileTaking,
       (1, INT, taken),
       (2, INT, left));

/* The subject is the player who drops or takes. A pile that has gone is REFUSE_NO_SUCH_TARGET. A
 * repeated drop gives its pile as it now is: with a count of 0 unless it lies in this zone. */
METHOD(inventory, drop, METHOD_OP, DropOrder, PileView);
METHOD(inventory, take_pile, METHOD_OP, PileId, PileTaking);

/* No subject. */
METHOD(inventory, expire_pile, METHOD_OP, PileId, Nothing);
METHOD(inventory, list_piles, METHOD_QUERY, Nothing, PileViews);
