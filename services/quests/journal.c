#include "services/quests/journal.h"

#include "messages/inventory.h"
#include "service/feed.h"
#include "services/quests/rewards.h"
#include "services/quests/rows.h"
#include "services/quests/sites.h"

int64_t journal_version(Work *work, uint64_t player_id)
{
    const JournalRow *stored = journals_row(work, BY_ID(player_id));
    return stored ? stored->version : 1;
}

static QuestRecord record_from_row(const Quest *quest, const QuestRow *row)
{
    QuestRecord record = {.quest = quest, .state = row->state, .tracked = row->tracked};
    while (record.step < quest->steps.count &&
           !text_equal(quest->steps.items[record.step].key, row->step))
        record.step++;
    record.stranded = row->state == QUEST_ACTIVE && record.step == quest->steps.count;
    for (size_t i = 0; i < row->objectives.count; i++)
        record.progress[i] = row->objectives.items[i].progress;
    return record;
}

QuestBook journal_read_records(Work *work, uint64_t player_id)
{
    QuestRowList rows = records_rows(work, BY_ID(player_id));
    QuestBook book = {.records = ARENA_ARRAY(work->arena, QuestRecord, rows.count + 1)};
    for (size_t i = 0; i < rows.count; i++) {
        const Quest *quest = content_quest(work->content, rows.items[i].quest);
        if (quest)
            book.records[book.count++] = record_from_row(quest, &rows.items[i]);
    }
    return book;
}

static HoldingList read_holdings(Work *work, uint64_t player_id)
{
    HoldingRowList rows = holdings_rows(work, BY_ID(player_id));
    HoldingList holdings = {ARENA_ARRAY(work->arena, Holding, rows.count), rows.count};
    for (size_t i = 0; i < rows.count; i++)
        holdings.items[i] = (Holding){rows.items[i].item, rows.items[i].count};
    return holdings;
}

Journal journal_open(Work *work)
{
    Journal journal = {.player_id = work->subject, .version = journal_version(work, work->subject)};
    journal.book = journal_read_records(work, work->subject);
    journal.book.holdings = read_holdings(work, work->subject);
    return journal;
}

static void store_record(Work *work, uint64_t player_id, const QuestRecord *record)
{
    const QuestStep *step = quest_open_step(record);
    SavedObjective objectives[OBJECTIVE_LIMIT];
    QuestRow row = {
        .player_id = player_id,
        .quest = record->quest->key,
        .state = record->state,
        .step = step ? step->key : "",
        .objectives = {objectives, step ? step->objectives.count : 0},
        .tracked = record->tracked,
    };
    for (size_t i = 0; i < row.objectives.count; i++)
        objectives[i].progress = record->progress[i];
    records_put(work, &row);
}

/* QST-5: a quest pays its items and XP once. */
static void pay(Work *work, uint64_t player_id, const Quest *quest)
{
    const QuestReward *reward = &quest->reward;
    completions_put(
        work, &(CompletionRow){player_id, quest->key, reward->xp, work->op_name, work->now_ms});
    for (size_t i = 0; i < reward->items.count; i++) {
        const ItemAmount *paid = &reward->items.items[i];
        completion_items_put(
            work, &(CompletionItemRow){player_id, quest->key, paid->item->key, paid->count});
    }
    reward_send(work, arena_format(work->arena, "quest:%s", quest->key), reward);
    feed_send(work, FEED_QUEST_COMPLETE, (EventDetails){player_id, .quest = quest->key});
}

void journal_save(Work *work, const Journal *journal)
{
    bool changed = journal->changed;
    bool wants_holdings = false;
    for (size_t i = 0; i < journal->book.count; i++) {
        const QuestRecord *record = &journal->book.records[i];
        if (!record->changed)
            continue;
        changed = true;
        wants_holdings |= record->wants_holdings;
        store_record(work, journal->player_id, record);
        for (size_t step = record->step - record->steps_passed; step < record->step; step++)
            sites_build(work, &record->quest->steps.items[step]);
        if (record->state == QUEST_COMPLETED)
            pay(work, journal->player_id, record->quest);
    }
    /* The stored holdings lack items that were gained before the pack had a quest for them. */
    if (wants_holdings)
        work_send(work, &inventory_report_holdings_method, journal->player_id, NULL);
    if (changed) {
        journals_put(work, &(JournalRow){journal->player_id, journal->version + 1});
        work_changed(work, journal->player_id);
    }
}
