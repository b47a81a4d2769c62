/* What is stored of building. Inventory keeps the pieces beside the items, so that paying and
 * placing, or removing, refunding and spilling, are each one transaction. It decides on items and
 * limits, and the zone on geometry, support and access. The ops concern the zone of their fence.
 *
 * A zone numbers its structures and pieces from one counter. No piece has a lower number than its
 * structure. */
#pragma once

#include "messages/common.h"
#include "messages/method.h"

enum {
    PIECE_NUMBER_LIMIT = (1 << 28) - 1, /* which leaves room in the ids of its solids */
    PIECE_COST_LIMIT = 16,              /* kinds of item */
    STRUCTURE_PIECE_LIMIT = 10000,      /* so that any removal is one op */
    STRUCTURE_CELL_LIMIT = 32767,       /* from the first foundation, along each axis */
    PIECE_PAGE_LIMIT = 4096,
    OWNER_PAGE_LIMIT = 1024,
    STRUCTURE_PAGE_LIMIT = 1000,
};

/* Set in the durable id of built furniture, and in no fixture's. */
#define FURNITURE_ID_BIT (UINT64_C(1) << 62)

#define STORED_NUMBER .min = 1, .max = PIECE_NUMBER_LIMIT
#define STORED_CELL .min = -STRUCTURE_CELL_LIMIT, .max = STRUCTURE_CELL_LIMIT

/* Where in its cell a piece is. A cell's south and west sides are its neighbours' north and east.
 */
typedef enum {
    PIECE_SLOT_SLAB,
    PIECE_SLOT_STAIRS,
    PIECE_SLOT_NORTH_WALL,
    PIECE_SLOT_EAST_WALL,
    PIECE_SLOT_NORTH_DOOR,
    PIECE_SLOT_EAST_DOOR,
    PIECE_SLOT_FREE, /* furniture */
} PieceSlot;

static const char *const PieceSlot_names[] = {
    "slab", "stairs", "north_wall", "east_wall", "north_door", "east_door", "free", NULL,
};

/* `is_shared` lets in the owner's group. */
RECORD(StoredStructure,
       (1, UINT, number, STORED_NUMBER),
       (2, VEC3, position),
       (3, FLOAT, yaw, .min = -7, .max = 7),
       (4, ID, owner),
       (5, BOOL, is_shared));

/* `position` is in the zone's frame, and needed for furniture: its contents spill there.
 * `durable_id` names a container or station, and is otherwise 0. */
RECORD(StoredPiece,
       (1, UINT, number, STORED_NUMBER),
       (2, UINT, structure, STORED_NUMBER),
       (3, TEXT, type, .min = 1, .max = KEY_LIMIT),
       (4, ENUM(PieceSlot), slot),
       (5, INT, x, STORED_CELL),
       (6, INT, level, STORED_CELL),
       (7, INT, z, STORED_CELL),
       (8, VEC3, position),
       (9, FLOAT, yaw, .min = -7, .max = 7),
       (10, ID, builder),
       (11, REAL, hp_lost),
       (12, BOOL, is_open),
       (13, BOOL, is_public),
       (14, ID, durable_id));

/* The first page is `after` 0. */
RECORD(PieceQuery,
       (1, TEXT, zone, .min = 1),
       (2, UINT, after));

/* Both lists rise by number, so a structure comes with its pieces or before them. `next` is the
 * next page's `after`, or 0 on the last. `last_number` is the highest that was ever stored. */
RECORD(PiecePage,
       (1, LIST(StoredStructure), structures, .max = PIECE_PAGE_LIMIT),
       (2, LIST(StoredPiece), pieces, .max = PIECE_PAGE_LIMIT),
       (3, UINT, next),
       (4, UINT, last_number));

METHOD(inventory, load_pieces, METHOD_QUERY, PieceQuery, PiecePage);

/* `new_structure` has one element for a structure's first piece. Inventory sets the piece's
 * `builder`, and its `durable_id` if it `holds_items`. */
RECORD(PieceOrder,
       (1, NESTED(StoredPiece), piece),
       (2, LIST(StoredStructure), new_structure, .max = 1),
       (3, LIST(ItemCount), cost, .max = PIECE_COST_LIMIT),
       (4, BOOL, holds_items));

/* The subject is the builder, who pays, and whose limit the piece counts toward. */
METHOD(inventory, place_piece, METHOD_OP, PieceOrder, StoredPiece);

/* A piece's share of HP is `hp` over `max_hp`, or none with a `max_hp` of 0. A repair has a
 * `nonce`, so that a client which uses an op id again is not given the first one's answer. */
RECORD(PieceHealth,
       (1, UINT, number, STORED_NUMBER),
       (2, REAL, hp),
       (3, REAL, max_hp),
       (4, ID, nonce, .optional = true));

/* The subject pays for the share that is missing, rounded up, of what the piece was built for. */
METHOD(inventory, repair_piece, METHOD_OP, PieceHealth, Nothing);

/* Each builder gets back their piece's share, rounded down: give only the number of one that is
 * destroyed or falls with such a one. Unless it `may_spill`, the removal is refused with
 * REFUSE_ENTITY_IN_USE if any furniture holds items. A structure goes with its last piece. */
RECORD(PieceRemoval,
       (1, UINT, structure, STORED_NUMBER),
       (2, LIST(PieceHealth), pieces, .min = 1, .max = STRUCTURE_PIECE_LIMIT),
       (3, BOOL, may_spill));

RECORD(PiecesRemoved,
       (1, BOOL, has_spilt));

/* Needs no subject. REFUSE_NO_SUCH_TARGET, and nothing goes, unless the structure has them all. */
METHOD(inventory, remove_pieces, METHOD_OP, PieceRemoval, PiecesRemoved);

RECORD(StructureState,
       (1, UINT, number, STORED_NUMBER),
       (2, ID, owner),
       (3, BOOL, is_shared));

RECORD(PieceState,
       (1, UINT, number, STORED_NUMBER),
       (2, REAL, hp_lost),
       (3, BOOL, is_open),
       (4, BOOL, is_public));

/* Of any of the zone's structures. Those that have gone are skipped. */
RECORD(PieceStates,
       (1, LIST(StructureState), structures, .max = STRUCTURE_PIECE_LIMIT),
       (2, LIST(PieceState), pieces, .max = STRUCTURE_PIECE_LIMIT));

/* No subject. It is an op so that a late copy cannot undo a repair. */
METHOD(inventory, save_pieces, METHOD_OP, PieceStates, Nothing);

RECORD(StructureOwner,
       (1, ID, player_id),
       (2, BOOL, is_erased));

RECORD(StructureOwners,
       (1, LIST(StructureOwner), owners, .max = OWNER_PAGE_LIMIT));

/* Gives those who are erased, or have been away for longer than the operator allows. */
METHOD(world, find_absent_owners, METHOD_QUERY, StructureOwners, StructureOwners);

/* What admins see. */

RECORD(StructureCell,
       (1, INT, x, STORED_CELL),
       (2, INT, level, STORED_CELL),
       (3, INT, z, STORED_CELL));

RECORD(StructureSummary,
       (1, ENTITY, id),
       (2, TEXT, zone),
       (3, ID, owner),
       (4, TEXT, owner_name, .max = PLAYER_NAME_LIMIT, .doc = "Empty for an erased player."),
       (5, BOOL, is_shared, .doc = "Whether the owner's group has access."),
       (6, VEC3, position, .doc = "Of the cell 0, 0, 0."),
       (7, FLOAT, yaw, .min = -7, .max = 7),
       (8, INT, pieces),
       (9, INT, furniture, .doc = "How many of its pieces are."),
       (10, NESTED(StructureCell), least_cell, .doc = "Along each axis, of any of its pieces."),
       (11, NESTED(StructureCell), greatest_cell));

#define STRUCTURE_PAGE_SIZE PAGE_SIZE_UP_TO(STRUCTURE_PAGE_LIMIT, 100)

RECORD(StructurePageChoice,
       (1, TEXT, cursor, .max = 256, PAGE_CURSOR),
       (2, INT, limit, STRUCTURE_PAGE_SIZE));

RECORD(StructureQuery,
       (1, TEXT, cursor, .max = 256, PAGE_CURSOR),
       (2, INT, limit, STRUCTURE_PAGE_SIZE),
       (3, TEXT, zone, .optional = true));

RECORD(StructurePage,
       (1, LIST(StructureSummary), structures, .max = STRUCTURE_PAGE_LIMIT),
       (2, TEXT, next_cursor, .max = 256, NEXT_CURSOR));

/* Those that the subject owns, or with no subject the zone's. The gateway adds the names. */
METHOD(inventory, list_structures, METHOD_QUERY, StructureQuery, StructurePage);

RECORD(StructureChoice,
       (1, ENTITY, id));

/* From an admin: every piece is refunded, and furniture spills. Answered once that is stored. */
METHOD(sim, remove_structure, METHOD_OP, StructureChoice, StructureChoice);
