/* The handlers of the quests service. messages/quests.h has their contracts. */
#pragma once

#include "service/work.h"

/* views.c */
Handler quests_get_log;
Handler quests_get_dex;
void journal_build_view(Work *work, uint64_t player_id, void *view);

/* choices.c */
Handler quests_visit_giver;
Handler quests_accept;
Handler quests_turn_in;
Handler quests_track;

/* reports.c */
Handler quests_killed;
Handler quests_captured;
Handler quests_crafted;
Handler quests_holdings_changed;
