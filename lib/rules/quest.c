#include "rules/quest.h"

#include <string.h>

QuestRecord *quest_find(const QuestBook *book, const Quest *quest)
{
    for (size_t i = 0; i < book->count; i++) {
        if (book->records[i].quest == quest)
            return &book->records[i];
    }
    return NULL;
}

const QuestStep *quest_open_step(const QuestRecord *record)
{
    bool open = record->state == QUEST_ACTIVE && !record->stranded;
    return open ? &record->quest->steps.items[record->step] : NULL;
}

static bool is_in_state(const QuestBook *book, const Quest *quest, QuestState state)
{
    const QuestRecord *record = quest_find(book, quest);
    return record && record->state == state;
}

static int64_t count_held(const QuestBook *book, const Item *item)
{
    for (size_t i = 0; i < book->holdings.count; i++) {
        if (text_equal(book->holdings.items[i].item, item->key))
            return book->holdings.items[i].count;
    }
    return 0;
}

/* `piece` is NULL for any. Only those that stand count, so building one again adds nothing. */
static int64_t count_built(const QuestBook *book, const PieceType *piece)
{
    int64_t count = 0;
    for (size_t i = 0; i < book->holdings.count; i++) {
        const char *key = book->holdings.items[i].item;
        if (text_starts_with(key, PIECE_HOLDING_PREFIX) &&
            (!piece || text_equal(key + strlen(PIECE_HOLDING_PREFIX), piece->key)))
            count += book->holdings.items[i].count;
    }
    return count;
}

/* NULL where any will do. */
static const char *target_key(const Objective *objective)
{
    if (objective->kind == OBJECTIVE_SCRIPT)
        return objective->signal;
    if (objective->species)
        return objective->species->key;
    if (objective->item)
        return objective->item->key;
    if (objective->dungeon)
        return objective->dungeon->key;
    if (objective->region)
        return objective->region->key;
    return objective->giver ? objective->giver->key : NULL;
}

static int64_t progress_after(const QuestBook *book, const Objective *objective, int progress,
                              QuestEvent event)
{
    if (objective->kind == OBJECTIVE_POSSESS)
        return count_held(book, objective->item);
    if (objective->kind == OBJECTIVE_BUILD)
        return count_built(book, objective->piece);
    const char *target = target_key(objective);
    bool matches = objective->kind == event.kind && (!target || text_equal(target, event.key));
    return (int64_t)progress + (matches ? event.count : 0);
}

/* QST-2: returns whether all of the step's objectives are now met. */
static bool feed_step(const QuestBook *book, QuestRecord *record, const QuestStep *step,
                      QuestEvent event)
{
    bool met = true;
    for (size_t i = 0; i < step->objectives.count; i++) {
        const Objective *objective = &step->objectives.items[i];
        int64_t progress = progress_after(book, objective, record->progress[i], event);
        int capped = progress < objective->count ? (int)progress : objective->count;
        record->changed |= capped != record->progress[i];
        record->progress[i] = capped;
        met &= capped == objective->count;
    }
    return met;
}

static void complete(QuestRecord *record)
{
    record->state = QUEST_COMPLETED;
    record->tracked = false;
    record->changed = true;
}

static bool step_needs_holdings(const QuestStep *step)
{
    for (size_t i = 0; i < step->objectives.count; i++) {
        if (step->objectives.items[i].kind == OBJECTIVE_POSSESS)
            return true;
    }
    return false;
}

/* QST-2, QST-4: a step starts from zero. After the last, the quest is ready or completes. */
static void move_to_step(QuestRecord *record, size_t step)
{
    record->step = step;
    record->changed = true;
    memset(record->progress, 0, sizeof record->progress);
    if (step < record->quest->steps.count)
        record->wants_holdings |= step_needs_holdings(quest_open_step(record));
    else if (record->quest->receiver)
        record->state = QUEST_READY;
    else
        complete(record);
}

static const QuestEvent HOLDINGS_ONLY = {.kind = OBJECTIVE_POSSESS};

/* The event counts for one step only, but what the player holds may meet several in a row. */
static void feed_record(const QuestBook *book, QuestRecord *record, QuestEvent event)
{
    const QuestStep *step = quest_open_step(record);
    while (step && feed_step(book, record, step, event)) {
        record->steps_passed++;
        move_to_step(record, record->step + 1);
        step = quest_open_step(record);
        event = HOLDINGS_ONLY;
    }
}

void quest_feed(QuestBook *book, QuestEvent event)
{
    for (size_t i = 0; i < book->count; i++)
        feed_record(book, &book->records[i], event);
}

static void add_needs(ParcelList *needs, const QuestRecord *record, Recipient recipient)
{
    const QuestStep *step = quest_open_step(record);
    for (size_t i = 0; step && i < step->objectives.count && needs->count < PARCEL_LIMIT; i++) {
        const Objective *objective = &step->objectives.items[i];
        int missing = objective->count - record->progress[i];
        if (objective->kind == OBJECTIVE_DELIVER && objective->giver == recipient.giver &&
            objective->site == recipient.site && missing > 0)
            needs->items[needs->count++] =
                (Parcel){record->quest->key, (int32_t)i, objective->item->key, missing};
    }
}

Parcels quest_needs(const QuestBook *book, Recipient recipient, Arena *arena)
{
    ParcelList needs = {.items = ARENA_ARRAY(arena, Parcel, PARCEL_LIMIT)};
    for (size_t i = 0; i < book->count; i++)
        add_needs(&needs, &book->records[i], recipient);
    return (Parcels){needs};
}

/* The pack may have changed since the parcel was asked for. */
static void count_parcel(QuestRecord *record, const Parcel *parcel)
{
    const QuestStep *step = quest_open_step(record);
    if (!step || !text_equal(record->quest->key, parcel->quest) ||
        (size_t)parcel->objective >= step->objectives.count)
        return;
    const Objective *objective = &step->objectives.items[parcel->objective];
    if (objective->kind == OBJECTIVE_DELIVER && text_equal(objective->item->key, parcel->item)) {
        record->progress[parcel->objective] += parcel->count;
        record->changed |= parcel->count > 0;
    }
}

void quest_deliver(QuestBook *book, ParcelList taken)
{
    for (size_t i = 0; i < book->count; i++) {
        for (size_t parcel = 0; parcel < taken.count; parcel++)
            count_parcel(&book->records[i], &taken.items[parcel]);
    }
    quest_feed(book, HOLDINGS_ONLY);
}

/* QST-1, QST-5: a quest is taken once, after its prerequisites. */
static Refusal check_acceptable(const QuestBook *book, const Quest *quest)
{
    const QuestRecord *record = quest_find(book, quest);
    if (record)
        return record->state == QUEST_COMPLETED ? REFUSE_QUEST_COMPLETED : REFUSE_QUEST_TAKEN;
    for (size_t i = 0; i < quest->prerequisites.count; i++) {
        if (!is_in_state(book, quest->prerequisites.items[i], QUEST_COMPLETED))
            return REFUSE_QUEST_LOCKED;
    }
    return ACCEPTED;
}

Refusal quest_accept(QuestBook *book, const Quest *quest)
{
    Refusal refusal = check_acceptable(book, quest);
    if (refusal)
        return refusal;
    QuestRecord *record = &book->records[book->count++];
    *record = (QuestRecord){.quest = quest, .state = QUEST_ACTIVE, .tracked = true};
    move_to_step(record, 0);
    feed_record(book, record, HOLDINGS_ONLY);
    return ACCEPTED;
}

Refusal quest_turn_in(QuestBook *book, const Quest *quest)
{
    QuestRecord *record = quest_find(book, quest);
    if (!record)
        return REFUSE_QUEST_NOT_TAKEN;
    if (record->state != QUEST_READY)
        return record->state == QUEST_COMPLETED ? REFUSE_QUEST_COMPLETED : REFUSE_QUEST_NOT_READY;
    complete(record);
    return ACCEPTED;
}

Refusal quest_abandon(QuestBook *book, const Quest *quest)
{
    QuestRecord *record = quest_find(book, quest);
    if (!record)
        return REFUSE_QUEST_NOT_TAKEN;
    if (record->state == QUEST_COMPLETED)
        return REFUSE_QUEST_COMPLETED;
    *record = book->records[--book->count];
    return ACCEPTED;
}

Refusal quest_force(QuestBook *book, const Quest *quest, QuestState state, size_t step)
{
    if (is_in_state(book, quest, QUEST_COMPLETED))
        return REFUSE_QUEST_COMPLETED;
    bool has_step = state == QUEST_ACTIVE ? step < quest->steps.count : step == 0;
    if (!has_step || (state == QUEST_READY && !quest->receiver))
        return REFUSE_OUT_OF_RANGE;
    QuestRecord *record = quest_find(book, quest);
    if (!record)
        record = &book->records[book->count++];
    *record = (QuestRecord){.quest = quest, .state = QUEST_ACTIVE, .tracked = true};
    move_to_step(record, state == QUEST_ACTIVE ? step : quest->steps.count);
    if (state == QUEST_COMPLETED)
        complete(record);
    feed_record(book, record, HOLDINGS_ONLY);
    return ACCEPTED;
}

static Refusal set_tracked(QuestBook *book, const Quest *quest, bool tracked)
{
    QuestRecord *record = quest_find(book, quest);
    if (!record || record->stranded)
        return REFUSE_QUEST_NOT_TAKEN;
    if (record->state == QUEST_COMPLETED)
        return REFUSE_QUEST_COMPLETED;
    record->changed |= record->tracked != tracked;
    record->tracked = tracked;
    return ACCEPTED;
}

Refusal quest_track(QuestBook *book, const Quest *quest)
{
    return set_tracked(book, quest, true);
}

Refusal quest_untrack(QuestBook *book, const Quest *quest)
{
    return set_tracked(book, quest, false);
}

bool quest_is_offered_by(const QuestBook *book, const Quest *quest, const Giver *giver)
{
    return quest->giver == giver && check_acceptable(book, quest) == ACCEPTED;
}

bool quest_is_awaited_by(const QuestBook *book, const Quest *quest, const Giver *giver)
{
    return quest->receiver == giver && is_in_state(book, quest, QUEST_READY);
}

const char *quest_giver_line(const Content *content, const QuestBook *book, const Giver *giver)
{
    const char *offer = NULL;
    const char *reminder = NULL;
    for (size_t i = 0; i < content->quests.count; i++) {
        const Quest *quest = &content->quests.items[i];
        const QuestDialogue *lines = &quest->dialogue;
        if (!text_is_empty(lines->turn_in) && quest_is_awaited_by(book, quest, giver))
            return lines->turn_in;
        if (text_is_empty(offer) && quest_is_offered_by(book, quest, giver))
            offer = lines->offer;
        if (text_is_empty(reminder) && quest->giver == giver &&
            is_in_state(book, quest, QUEST_ACTIVE))
            reminder = lines->reminder;
    }
    if (!text_is_empty(offer))
        return offer;
    return text_is_empty(reminder) ? giver->greeting : reminder;
}
