/* The tables of the quests schema. */
#pragma once

#include "messages/quests.h"
#include "service/table.h"

RECORD(JournalRow,
       (1, ID, player_id),
       (2, LONG, version));

RECORD(SavedObjective,
       (1, INT, progress));

RECORD(QuestRow,
       (1, ID, player_id),
       (2, TEXT, quest),
       (3, ENUM(QuestState), state),
       (4, TEXT, step),
       (5, LIST(SavedObjective), objectives, .max = OBJECTIVE_LIMIT),
       (6, BOOL, tracked));

/* With no kill, and never owned, the species has only been seen. */
RECORD(DexRow,
       (1, ID, player_id),
       (2, TEXT, species),
       (3, LONG, kills),
       (4, LONG, captures),
       (5, UINT, claimed_tiers),
       (6, BOOL, is_owned));

RECORD(HoldingRow,
       (1, ID, player_id),
       (2, TEXT, item),
       (3, LONG, count));

RECORD(CompletionRow,
       (1, ID, player_id),
       (2, TEXT, quest),
       (3, INT, xp),
       (4, TEXT, op),
       (5, LONG, completed_at_ms));

RECORD(CompletionItemRow,
       (1, ID, player_id),
       (2, TEXT, quest),
       (3, TEXT, item),
       (4, INT, count));

RECORD(TierClaimRow,
       (1, ID, player_id),
       (2, TEXT, species),
       (3, INT, tier),
       (4, INT, xp),
       (5, TEXT, op),
       (6, LONG, claimed_at_ms));

RECORD(TierClaimItemRow,
       (1, ID, player_id),
       (2, TEXT, species),
       (3, INT, tier),
       (4, TEXT, item),
       (5, INT, count));

RECORD(VisitRow,
       (1, ID, player_id),
       (2, TEXT, giver),
       (3, TEXT, site),
       (4, TEXT, zone));

RECORD(DeliveryRow,
       (1, ID, player_id),
       (2, TEXT, quest),
       (3, TEXT, item),
       (4, INT, count),
       (5, TEXT, op));

RECORD(BuilderRow,
       (1, ID, player_id),
       (2, TEXT, site),
       (3, TEXT, zone));

RECORD(BuiltSiteRow,
       (1, TEXT, zone),
       (2, TEXT, site),
       (3, ID, player_id),
       (4, LONG, built_at_ms));

TABLE(journals, JournalRow, .key_columns = 1);
TABLE(records, QuestRow, .key_columns = 2);
TABLE(dex, DexRow, .key_columns = 2);
TABLE(holdings, HoldingRow, .key_columns = 2);
TABLE(completions, CompletionRow, .append_only = true);
TABLE(completion_items, CompletionItemRow, .append_only = true);
TABLE(tier_claims, TierClaimRow, .append_only = true);
TABLE(tier_claim_items, TierClaimItemRow, .append_only = true);
TABLE(visits, VisitRow, .key_columns = 1);
TABLE(deliveries, DeliveryRow, .append_only = true);
TABLE(builders, BuilderRow, .key_columns = 2);
TABLE(built_sites, BuiltSiteRow, .key_columns = 2);
