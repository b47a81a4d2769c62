/* A player's tally of one species (DEX-1). */
#pragma once

#include "content/quests.h"

typedef struct {
    int64_t kills;
    int64_t captures;
} DexTally;

/* The tally after one event of this kind. A capture is not a kill. */
DexTally dex_count(DexTally tally, ObjectiveKind event);
