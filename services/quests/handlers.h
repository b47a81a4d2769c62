/* The handlers of the quests service. messages/quests.h and dex.h have their contracts. */
#pragma once

#include "service/work.h"

/* views.c */
Handler quests_get_log;
void journal_build_view(Work *work, uint64_t player_id, void *view);

/* choices.c */
#define QUESTS_PLAYER_OPS(OP) \
    OP(quests_accept)         \
    OP(quests_turn_in)        \
    OP(quests_track)          \
    OP(quests_abandon)        \
    OP(quests_accept_anywhere)
QUESTS_PLAYER_OPS(DECLARE_HANDLER)

Handler quests_set_state;

/* visits.c */
Handler quests_visit_giver;
Handler quests_visit_site;
Handler quests_parcels_taken;

/* sites.c */
Handler quests_list_built_sites;

/* dex.c */
Handler quests_get_dex;
Handler quests_saw;
Handler quests_note_owned;
Handler quests_claim_tier;

/* reports.c */
Handler quests_killed;
Handler quests_captured;
Handler quests_crafted;
Handler quests_holdings_changed;
Handler quests_reached;
Handler quests_signal;
Handler quests_dungeon_cleared;
