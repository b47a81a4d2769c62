/* A player's tally of one species, and its reward tiers (DEX-1, DEX-3). */
#pragma once

#include "content/species.h"
#include "messages/dex.h"

typedef struct {
    int64_t kills;
    int64_t captures;
    uint32_t claimed_tiers; /* bit N stands for tier N */
    bool owned;             /* by capture, or in a way that counts for nothing */
} DexTally;

/* The tally after one event of this kind. A capture is not a kill. */
DexTally dex_count(DexTally tally, ObjectiveKind event);

/* For a tier that the species has. */
TierState dex_tier_state(DexTally tally, const Species *species, size_t tier);

/* Marks a ready tier as claimed, for the caller to pay. */
Refusal dex_claim(DexTally *tally, const Species *species, size_t tier);
