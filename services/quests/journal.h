/* Between a player's rows and the rules' QuestBook. Records of quests and steps that the pack no
 * longer has are never written, so they are as they were if the pack gets them back. */
#pragma once

#include "rules/quest.h"
#include "service/work.h"

typedef struct {
    uint64_t player_id;
    int64_t version;
    QuestBook book;
    bool changed; /* in something other than the book, whose records say so themselves */
} Journal;

int64_t journal_version(Work *work, uint64_t player_id);

/* The records alone, which is enough for a view. */
QuestBook journal_read_records(Work *work, uint64_t player_id);

/* The subject's. */
Journal journal_open(Work *work);

/* Stores what changed, pays for the quests that were completed, and has the view pushed. */
void journal_save(Work *work, const Journal *journal);
