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

RECORD(DexRow,
       (1, ID, player_id),
       (2, TEXT, species),
       (3, LONG, kills),
       (4, LONG, captures));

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

TABLE(journals, JournalRow, .key_columns = 1);
TABLE(records, QuestRow, .key_columns = 2);
TABLE(dex, DexRow, .key_columns = 2);
TABLE(holdings, HoldingRow, .key_columns = 2);
TABLE(completions, CompletionRow, .append_only = true);
TABLE(completion_items, CompletionItemRow, .append_only = true);
