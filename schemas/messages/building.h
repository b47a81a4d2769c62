/* What a player asks of building. A piece is named by its id, and a structure by its number. */
#pragma once

#include "messages/structures.h"

/* Set in a piece's id, which is otherwise its number, and in no entity's. */
#define PIECE_ID_BIT (UINT32_C(1) << 31)

enum { ORDER_CELL_LIMIT = 4000 }; /* from the first foundation: more than any map is wide */

/* In a structure's frame north is +Z and east is +X. */
typedef enum { SIDE_NORTH, SIDE_EAST, SIDE_SOUTH, SIDE_WEST, SIDE_COUNT } Side;

static const char *const Side_names[] = {"north", "east", "south", "west", NULL};

/* Without a `structure`, a foundation or furniture goes at `position`. With one, the piece goes in
 * `cell`, which is three whole numbers: x, level and z. Stairs climb toward their `side`. */
RECORD(BuildOrder,
       (1, TEXT, piece, .min = 1, .max = KEY_LIMIT),
       (2, VEC3, position, .optional = true),
       (3, FLOAT, yaw_degrees, .optional = true, .min = -360, .max = 360),
       (4, ENTITY, structure, .optional = true),
       (5, VEC3, cell, .optional = true),
       (6, ENUM(Side), side, .optional = true));

/* With `force`, whatever it alone carries comes down too. */
RECORD(DemolishOrder,
       (1, ENTITY, target),
       (2, BOOL, force, .optional = true));

RECORD(RepairOrder,
       (1, ENTITY, target));

typedef enum { OPEN_TO_OWNER, OPEN_TO_GROUP, OPEN_TO_EVERYONE } OpenTo;

static const char *const OpenTo_names[] = {"owner", "group", "everyone", NULL};

/* `everyone` opens the target, which is a door, a chest or a station, to all. Either of the others
 * ends that, and sets who has access to the target's whole structure. */
RECORD(AccessOrder,
       (1, ENTITY, target),
       (2, ENUM(OpenTo), access));
