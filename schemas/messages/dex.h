/* The dex, which the quests service keeps. The subject is the player. A species has an entry once
 * they have killed or owned one (DEX-2). Before that it may be listed as seen (DEX-4). */
#pragma once

#include "messages/common.h"
#include "messages/method.h"

enum {
    SPECIES_LIMIT = 4096,
    DEX_TIER_LIMIT = 32,
    DEX_TEXT_LIMIT = 512,
    DEX_ELEMENT_LIMIT = 4,
};

#define EVER_OWNED .doc = "They have had one: captured, granted, evolved, hatched or traded."

/* Bit N of `claimed_tiers` stands for tier N. */
RECORD(DexEntry,
       (1, TEXT, species, .max = KEY_LIMIT),
       (2, LONG, kills),
       (3, LONG, captures),
       (4, UINT, claimed_tiers, .optional = true),
       (5, BOOL, owned, .optional = true, EVER_OWNED));

RECORD(SeenSpecies,
       (1, TEXT, species, PACK_KEY),
       (2, TEXT, name));

#define SEEN_SPECIES \
    .optional = true, .max = SPECIES_LIMIT, .doc = "Those with no entry yet. Left out if empty."

/* The counts alone, which a zone passes on as they change. */
RECORD(DexView,
       (1, LIST(DexEntry), entries, .max = SPECIES_LIMIT),
       (2, LIST(SeenSpecies), seen, SEEN_SPECIES));

typedef enum {
    TIER_IN_PROGRESS,
    TIER_READY,
    TIER_CLAIMED,
} TierState;

static const char *const TierState_names[] = {"in_progress", "ready", "claimed", NULL};

RECORD(TierView,
       (1, ENUM(TierState), state),
       (2, INT, kills, .doc = "The tier's minimum."),
       (3, INT, captures, .doc = "The tier's minimum."));

RECORD(ElementView,
       (1, TEXT, element, PACK_KEY));

RECORD(DexPage,
       (1, TEXT, species, PACK_KEY),
       (2, LONG, kills),
       (3, LONG, captures),
       (4, TEXT, name),
       (5, TEXT, description, .max = DEX_TEXT_LIMIT),
       (6, LIST(ElementView), elements, .max = DEX_ELEMENT_LIMIT),
       (7, LIST(TierView), tiers, .max = DEX_TIER_LIMIT),
       (8, BOOL, owned, .optional = true, EVER_OWNED));

RECORD(DexTotals,
       (1, INT, species),
       (2, INT, discovered),
       (3, INT, killed),
       (4, INT, captured));

RECORD(DexBook,
       (1, LIST(DexPage), entries, .max = SPECIES_LIMIT),
       (2, NESTED(DexTotals), totals, .doc = "Each counts species, not creatures."),
       (3, LIST(SeenSpecies), seen, SEEN_SPECIES));

RECORD(TierChoice,
       (1, TEXT, species, .min = 1, PACK_KEY),
       (2, INT, tier));

METHOD(quests, get_dex, METHOD_QUERY, Nothing, DexBook);
METHOD(quests, claim_tier, METHOD_OP, TierChoice, DexPage);

/* From pals, for a creature that came by evolution, birth or trade. No tally counts it. */
RECORD(OwnedSpecies,
       (1, TEXT, species, .min = 1, .max = KEY_LIMIT));

BACKGROUND_METHOD(quests, note_owned, METHOD_EFFECT, OwnedSpecies, Nothing);
