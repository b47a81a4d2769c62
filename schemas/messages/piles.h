/* Items that lie in a zone: one stack that a player dropped (INV-6), or all that furniture held
 * when it went (BUILD-12). Inventory keeps a pile, so it outlives the sim-node. These come from a
 * sim-node, and concern the zone of its fence. */
#pragma once

#include "messages/inventory.h"

enum {
    ZONE_PILE_LIMIT = 8192,  /* of dropped ones */
    SPILT_PILE_LIMIT = 2048, /* that a zone shows at once, as in find_spilt_piles.sql */
    SPILT_STACK_LIMIT = 2 * BAG_SLOT_LIMIT,
};

/* A spilt pile has no `dropper`. */
RECORD(PileId,
       (1, ID, dropper),
       (2, ID, number));

/* Who could use the furniture that a pile came from. */
RECORD(PileAccess,
       (1, ID, owner),
       (2, BOOL, is_shared),
       (3, BOOL, is_public));

/* `expires_at_ms` is Unix time, or 0 for never. A spilt pile shows one of its stacks. */
RECORD(PileView,
       (1, NESTED(PileId), id),
       (2, TEXT, item, .max = KEY_LIMIT),
       (3, INT, count),
       (4, VEC3, position),
       (5, LONG, expires_at_ms),
       (6, NESTED(PileAccess), access, .optional = true));

/* `has_unlisted` says that the zone has spilt piles besides these. */
RECORD(PileViews,
       (1, LIST(PileView), piles, .max = ZONE_PILE_LIMIT),
       (2, BOOL, has_unlisted));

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

/* No subject. A spilt pile expires only when an admin removes it, and is not in this list. */
METHOD(inventory, expire_pile, METHOD_OP, PileId, Nothing);
METHOD(inventory, list_piles, METHOD_QUERY, Nothing, PileViews);

RECORD(SpiltPileQuery,
       (1, TEXT, zone, .min = 1));

/* If there are too many, each owner gets an equal share of the list. */
METHOD(inventory, list_spilt_piles, METHOD_QUERY, SpiltPileQuery, PileViews);

RECORD(SpiltPileId,
       (1, ID, number));

/* `left` has a count of 0 if the pile has gone. */
RECORD(SpiltPileTaking,
       (1, LIST(ItemCount), taken, .max = SPILT_STACK_LIMIT),
       (2, NESTED(PileView), left));

/* The subject, whose access the zone has checked, takes all that fits. */
METHOD(inventory, take_spilt_pile, METHOD_OP, SpiltPileId, SpiltPileTaking);
