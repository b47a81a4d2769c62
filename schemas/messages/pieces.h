/* Built pieces, as clients hear of them. lib/building/packing.h reads and writes the bytes. */
#pragma once

#include "messages/structures.h"

enum {
    PIECE_CHANGE_LIMIT = 1024, /* pieces that one event adds or changes */
    PIECE_REMOVAL_LIMIT = 8192,
    PACKED_PIECE_LIMIT = 40, /* bytes */
};

/* Some of one structure's pieces, each of which is new or replaces the one with its number. */
RECORD(StructurePieces,
       (1, NESTED(StoredStructure), structure),
       (2, BYTES, pieces, .max = PIECE_CHANGE_LIMIT * PACKED_PIECE_LIMIT));

RECORD(PieceChanges,
       (1, LIST(StructurePieces), structures, .max = PIECE_CHANGE_LIMIT),
       (2, BYTES, removed, .max = PIECE_REMOVAL_LIMIT * 5));

/* The members of the player's group, whose shared structures are open to them. */
RECORD(GroupMates,
       (1, LIST(GroupMate), mates, .max = ZONE_PLAYER_LIMIT));
