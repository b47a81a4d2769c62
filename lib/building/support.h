/* What building.c asks of support.c. Each costs only what it changes, but for the last. */
#pragma once

#include "building/building.h"

/* For a piece that has just been put in its slot. */
void support_add(Building *building, Piece *piece);

/* For pieces that are about to be taken out of theirs. */
void support_remove(Building *building, PieceList going);

void support_recompute(Building *building);
