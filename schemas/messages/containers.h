/* What containers hold (BOX-1 to BOX-4). Inventory keeps the contents. The lock is the zone's, so
 * these come only from a sim-node. */
#pragma once

#include "messages/inventory.h"

/* A container's `mode`. */
enum { CONTAINER_SHARED, CONTAINER_PERSONAL };

/* The fixture's durable id, and the content key that says how many slots it has. `owner` says whose
 * contents, of a personal container (BOX-4), and is otherwise 0. */
RECORD(ContainerId,
       (1, ID, id),
       (2, TEXT, type, .min = 1, .max = KEY_LIMIT),
       (3, ID, owner, .optional = true));

/* A container that was never used has version 1. */
RECORD(ContainerView,
       (1, ID, id),
       (2, LONG, version),
       (3, LIST(BagStack), stacks, .max = BAG_SLOT_LIMIT),
       (4, ID, owner, .optional = true));

/* The index and version are those of the side that gives: the bag, or the container. */
RECORD(Transfer,
       (1, NESTED(ContainerId), container),
       (2, NESTED(PartOfStack), part));

typedef enum {
    ARRANGE_SWAP,
    ARRANGE_MOVE,
    ARRANGE_MERGE,
    ARRANGE_SPLIT,
} ArrangeKind;

static const char *const ArrangeKind_names[] = {"swap", "move", "merge", "split", NULL};

/* INV-4. A split takes `count` from the stack at `from`, and the others use `to`. */
RECORD(Arrangement,
       (1, ENUM(ArrangeKind), how),
       (2, INT, from),
       (3, INT, to, .optional = true),
       (4, INT, count, .optional = true, .max = ITEM_COUNT_LIMIT),
       (5, LONG, version, .optional = true, .min = 1));

RECORD(ContainerArrangement,
       (1, NESTED(ContainerId), container),
       (2, NESTED(Arrangement), arrangement));

RECORD(LootDelivery,
       (1, NESTED(ContainerId), container),
       (2, NESTED(LootClaim), loot));

/* The subject is the player. */
METHOD(inventory, deposit, METHOD_OP, Transfer, ContainerView);
METHOD(inventory, withdraw, METHOD_OP, Transfer, ContainerView);

/* No subject. Loot that is refused keeps its claim open. */
METHOD(inventory, get_container, METHOD_QUERY, ContainerId, ContainerView);
METHOD(inventory, arrange_container, METHOD_OP, ContainerArrangement, ContainerView);
METHOD(inventory, stow_loot, METHOD_OP, LootDelivery, ContainerView);
