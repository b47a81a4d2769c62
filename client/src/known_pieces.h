/* The client's copy of the structures near its player. Pure. */
#pragma once

#include "building/building.h"
#include "messages/pieces.h"

/* Zeroed, it is empty, and waits for options. */
typedef struct {
    Building building;
    Map waiting;  /* by number: pieces of a type that the client's pack lacks as yet */
    size_t added; /* since the copy was last made afresh */
    ARRAY(GroupMate) mates;
} KnownPieces;

/* For a new pack or map. The old ones must still stand, and the solids stay the same. */
void known_pieces_rebind(KnownPieces *known, BuildingOptions options);

/* It keeps no more pieces than a zone can have, and skips what makes no sense. */
void known_pieces_take(KnownPieces *known, const PieceChanges *changes);
void known_pieces_take_mates(KnownPieces *known, const GroupMates *mates);

static inline GroupMateList known_pieces_mates(const KnownPieces *known)
{
    return (GroupMateList){known->mates.items, known->mates.count};
}

void known_pieces_free(KnownPieces *known);
