#include "rules/dex.h"

DexTally dex_count(DexTally tally, ObjectiveKind event)
{
    tally.kills += event == OBJECTIVE_KILL;
    tally.captures += event == OBJECTIVE_CAPTURE;
    tally.owned |= event == OBJECTIVE_CAPTURE;
    return tally;
}

TierState dex_tier_state(DexTally tally, const Species *species, size_t tier)
{
    const DexTier *minimums = &species->dex_tiers.items[tier];
    if (tally.claimed_tiers >> tier & 1)
        return TIER_CLAIMED;
    bool is_met = tally.kills >= minimums->kills && tally.captures >= minimums->captures;
    return is_met ? TIER_READY : TIER_IN_PROGRESS;
}

Refusal dex_claim(DexTally *tally, const Species *species, size_t tier)
{
    if (tier >= species->dex_tiers.count)
        return REFUSE_UNKNOWN_TIER;
    TierState state = dex_tier_state(*tally, species, tier);
    if (state != TIER_READY)
        return state == TIER_CLAIMED ? REFUSE_TIER_CLAIMED : REFUSE_TIER_NOT_READY;
    tally->claimed_tiers |= 1U << tier;
    return ACCEPTED;
}
