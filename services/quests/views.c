/* What a player sees of their journal. */
#include "services/quests/dex.h"
#include "services/quests/handlers.h"
#include "services/quests/journal.h"
#include "services/quests/rows.h"

static QuestView quest_view(Arena *arena, const QuestRecord *record)
{
    const QuestStep *step = quest_open_step(record);
    size_t count = step ? step->objectives.count : 0;
    QuestView view = {
        .quest = record->quest->key,
        .state = record->state,
        .step = (int32_t)record->step,
        .objectives = {ARENA_ARRAY(arena, ObjectiveView, count), count},
        .tracked = record->tracked,
    };
    for (size_t i = 0; i < count; i++) {
        int required = step->objectives.items[i].count;
        int progress = record->progress[i] < required ? record->progress[i] : required;
        view.objectives.items[i] = (ObjectiveView){progress, required};
    }
    return view;
}

/* QST-6: records that the pack no longer has a quest or a step for are kept, and listed. */
static StrandedQuestList list_stranded(Work *work, uint64_t player_id, const QuestBook *book)
{
    QuestRowList rows = records_rows(work, BY_ID(player_id));
    StrandedQuestList list = {.items = ARENA_ARRAY(work->arena, StrandedQuest, rows.count)};
    for (size_t i = 0; i < rows.count && list.count < QUEST_LIMIT; i++) {
        const QuestRow *row = &rows.items[i];
        const Quest *quest = content_quest(work->content, row->quest);
        if (!quest || quest_find(book, quest)->stranded)
            list.items[list.count++] = (StrandedQuest){row->quest, row->state, row->step};
    }
    return list;
}

static QuestLog log_view(Work *work, uint64_t player_id)
{
    QuestBook book = journal_read_records(work, player_id);
    QuestViewList quests = {.items = ARENA_ARRAY(work->arena, QuestView, book.count)};
    for (size_t i = 0; i < book.count; i++) {
        if (!book.records[i].stranded)
            quests.items[quests.count++] = quest_view(work->arena, &book.records[i]);
    }
    return (QuestLog){quests, list_stranded(work, player_id, &book)};
}

Refusal quests_get_log(Work *work)
{
    *(QuestLog *)work->reply = log_view(work, work->subject);
    return ACCEPTED;
}

void journal_build_view(Work *work, uint64_t player_id, void *view)
{
    *(JournalView *)view = (JournalView){
        .player_id = player_id,
        .version = journal_version(work, player_id),
        .log = log_view(work, player_id),
        .dex = dex_view(work, player_id),
    };
}
