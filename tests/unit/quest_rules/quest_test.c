#include "rules/quest.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define LIST(Type, ...)                                                      \
    {                                                                        \
        (const Type[]){__VA_ARGS__}, COUNT_OF(((const Type[]){__VA_ARGS__})) \
    }
#define STEP(...)                                  \
    {                                              \
        .objectives = LIST(Objective, __VA_ARGS__) \
    }

static const Item wood = {.key = "wood"};
static const Item stone = {.key = "stone"};
static const Species sprout = {.key = "sprout"};
static const Giver warden = {.key = "warden"};
static const Giver miner = {.key = "miner"};

static const Quest hunt = {
    .steps = LIST(QuestStep, STEP({OBJECTIVE_KILL, .count = 2}),
                  STEP({OBJECTIVE_POSSESS, .item = &wood, .count = 5})),
};

static const Quest cull = {
    .steps = LIST(
        QuestStep,
        STEP({OBJECTIVE_KILL, .species = &sprout, .count = 1}, {OBJECTIVE_CAPTURE, .count = 1}),
        STEP({OBJECTIVE_CAPTURE, .count = 1})),
};

static const Quest gather = {
    .giver = &warden,
    .receiver = &miner,
    .steps = LIST(QuestStep, STEP({OBJECTIVE_POSSESS, .item = &wood, .count = 2},
                                  {OBJECTIVE_POSSESS, .item = &stone, .count = 1})),
};

static const Quest *const before_build[] = {&gather, &hunt};

static const Quest build = {
    .prerequisites = {before_build, COUNT_OF(before_build)},
    .giver = &warden,
    .steps = LIST(QuestStep, STEP({OBJECTIVE_CRAFT, .item = &wood, .count = 3}),
                  STEP({OBJECTIVE_TALK, .giver = &miner, .count = 1})),
};

static QuestRecord records[4];
static Holding holdings[2];
static QuestBook book;

static int start_afresh(void **state UNUSED)
{
    book = (QuestBook){.records = records, .holdings = {holdings, 0}};
    return 0;
}

static void hold(int64_t wood_count, int64_t stone_count)
{
    holdings[0] = (Holding){"wood", wood_count};
    holdings[1] = (Holding){"stone", stone_count};
    book.holdings.count = COUNT_OF(holdings);
    quest_feed(&book, (QuestEvent){.kind = OBJECTIVE_POSSESS});
}

static void happen(ObjectiveKind kind, const char *key, int count)
{
    quest_feed(&book, (QuestEvent){kind, key, count});
}

static QuestRecord *take(const Quest *quest)
{
    assert_int_equal(quest_accept(&book, quest), ACCEPTED);
    return quest_find(&book, quest);
}

static void complete_gather(void)
{
    take(&gather);
    hold(5, 1);
    assert_int_equal(quest_turn_in(&book, &gather), ACCEPTED);
}

static void complete_hunt(void)
{
    take(&hunt);
    happen(OBJECTIVE_KILL, "ember", 2);
    hold(5, 1);
}

/* QST-1 */
static void qst_1_accepting_needs_every_prerequisite_and_no_record(void **state UNUSED)
{
    assert_int_equal(quest_accept(&book, &build), REFUSE_QUEST_LOCKED);
    complete_hunt();
    take(&gather);
    assert_int_equal(quest_accept(&book, &build), REFUSE_QUEST_LOCKED); /* ready is not enough */
    assert_int_equal(book.count, 2);
    assert_int_equal(quest_turn_in(&book, &gather), ACCEPTED);
    take(&build);
    assert_int_equal(quest_accept(&book, &build), REFUSE_QUEST_TAKEN);
}

/* QST-2 */
static void qst_2_holdings_meet_a_step_as_it_opens(void **state UNUSED)
{
    hold(5, 0);
    const QuestRecord *record = take(&hunt);
    happen(OBJECTIVE_KILL, "sprout", 1);
    assert_int_equal(record->state, QUEST_ACTIVE);
    assert_false(record->wants_holdings);
    happen(OBJECTIVE_KILL, "ember", 1);
    assert_int_equal(record->state, QUEST_COMPLETED);
    assert_true(record->wants_holdings);
}

/* QST-2 */
static void qst_2_progress_is_capped_and_does_not_carry_over(void **state UNUSED)
{
    const QuestRecord *record = take(&cull);
    happen(OBJECTIVE_KILL, "sprout", 1);
    happen(OBJECTIVE_KILL, "sprout", INT32_MAX);
    assert_int_equal(record->progress[0], 1);
    happen(OBJECTIVE_CAPTURE, "ember", 1);
    assert_int_equal(record->state, QUEST_ACTIVE);
    assert_int_equal(record->step, 1);
    assert_int_equal(record->progress[0], 0);
}

/* QST-2, QST-3 */
static void qst_2_and_3_one_event_feeds_each_quest_that_it_matches(void **state UNUSED)
{
    const QuestRecord *any = take(&hunt);
    QuestRecord *sprouts = take(&cull);
    sprouts->changed = false;
    happen(OBJECTIVE_KILL, "ember", 1);
    assert_int_equal(any->progress[0], 1);
    assert_false(sprouts->changed);
    happen(OBJECTIVE_KILL, "sprout", 1);
    assert_int_equal(any->step, 1);
    assert_true(sprouts->progress[0] == 1 && sprouts->progress[1] == 0);
}

/* QST-3 */
static void qst_3_possessions_must_be_held_together(void **state UNUSED)
{
    const QuestRecord *record = take(&gather);
    hold(INT64_MAX, 0);
    assert_int_equal(record->progress[0], 2);
    hold(1, 1);
    assert_true(record->state == QUEST_ACTIVE && record->progress[0] == 1);
    hold(2, 1);
    assert_int_equal(record->state, QUEST_READY);
}

/* QST-3 */
static void qst_3_craft_counts_items_and_talk_needs_its_giver(void **state UNUSED)
{
    complete_gather();
    complete_hunt();
    const QuestRecord *record = take(&build);
    happen(OBJECTIVE_TALK, "miner", 1);
    happen(OBJECTIVE_CRAFT, "stone", 9);
    happen(OBJECTIVE_CRAFT, "wood", 2);
    assert_true(record->step == 0 && record->progress[0] == 2);
    happen(OBJECTIVE_CRAFT, "wood", 2);
    happen(OBJECTIVE_TALK, "warden", 1);
    assert_true(record->state == QUEST_ACTIVE && record->step == 1);
    happen(OBJECTIVE_TALK, "miner", 1);
    assert_int_equal(record->state, QUEST_COMPLETED);
}

/* QST-4 */
static void qst_4_ready_waits_for_the_receiver_and_never_reverts(void **state UNUSED)
{
    assert_int_equal(quest_turn_in(&book, &gather), REFUSE_QUEST_NOT_TAKEN);
    const QuestRecord *record = take(&gather);
    assert_int_equal(quest_turn_in(&book, &gather), REFUSE_QUEST_NOT_READY);
    hold(2, 1);
    hold(0, 0);
    assert_int_equal(record->state, QUEST_READY);
    assert_int_equal(quest_turn_in(&book, &gather), ACCEPTED);
}

/* QST-5 */
static void qst_5_a_completed_record_never_changes_again(void **state UNUSED)
{
    complete_gather();
    records[0].changed = false;
    assert_int_equal(quest_accept(&book, &gather), REFUSE_QUEST_COMPLETED);
    assert_int_equal(quest_turn_in(&book, &gather), REFUSE_QUEST_COMPLETED);
    assert_int_equal(quest_track(&book, &gather), REFUSE_QUEST_COMPLETED);
    hold(0, 0);
    hold(9, 9);
    assert_false(records[0].changed);
}

/* QST-6 */
static void qst_6_a_stranded_record_is_left_alone(void **state UNUSED)
{
    records[book.count++] =
        (QuestRecord){.quest = &hunt, .step = hunt.steps.count, .stranded = true};
    happen(OBJECTIVE_KILL, "sprout", 1);
    assert_int_equal(quest_accept(&book, &hunt), REFUSE_QUEST_TAKEN);
    assert_int_equal(quest_track(&book, &hunt), REFUSE_QUEST_NOT_TAKEN);
    assert_false(records[0].changed);
}

/* QST-8 */
static void qst_3_a_build_objective_counts_one_type_of_piece_or_all(void **state UNUSED)
{
    static const PieceType wall = {.key = "wall"};
    const Quest hut = {.steps = LIST(QuestStep, STEP({OBJECTIVE_BUILD, .piece = &wall, .count = 9},
                                                     {OBJECTIVE_BUILD, .count = 9}))};
    Holding held[] = {{"piece:roof", 1}, {"piece:wall", 2}, {"wall", 4}};
    book.holdings = (HoldingList){held, COUNT_OF(held)};
    const QuestRecord *record = take(&hut);
    assert_int_equal(record->progress[0], 2);
    assert_int_equal(record->progress[1], 3);
}

static void qst_8_givers_list_their_own_offers_and_turn_ins(void **state UNUSED)
{
    assert_true(quest_is_offered_by(&book, &gather, &warden));
    assert_false(quest_is_offered_by(&book, &gather, &miner));
    assert_false(quest_is_offered_by(&book, &build, &warden));
    take(&gather);
    assert_false(quest_is_offered_by(&book, &gather, &warden));
    assert_false(quest_is_awaited_by(&book, &gather, &miner));
    hold(2, 1);
    assert_true(quest_is_awaited_by(&book, &gather, &miner));
    assert_false(quest_is_awaited_by(&book, &gather, &warden));
}

/* QST-8 */
static void qst_8_tracking_starts_on_and_clears_on_completion(void **state UNUSED)
{
    const QuestRecord *record = take(&gather);
    assert_true(record->tracked);
    assert_int_equal(quest_untrack(&book, &gather), ACCEPTED);
    assert_false(record->tracked);
    assert_int_equal(quest_track(&book, &gather), ACCEPTED);
    hold(2, 1);
    assert_true(record->tracked);
    assert_int_equal(quest_turn_in(&book, &gather), ACCEPTED);
    assert_false(record->tracked);
}

#define TEST(test) cmocka_unit_test_setup(test, start_afresh)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(qst_1_accepting_needs_every_prerequisite_and_no_record),
        TEST(qst_2_holdings_meet_a_step_as_it_opens),
        TEST(qst_2_progress_is_capped_and_does_not_carry_over),
        TEST(qst_2_and_3_one_event_feeds_each_quest_that_it_matches),
        TEST(qst_3_possessions_must_be_held_together),
        TEST(qst_3_craft_counts_items_and_talk_needs_its_giver),
        TEST(qst_4_ready_waits_for_the_receiver_and_never_reverts),
        TEST(qst_5_a_completed_record_never_changes_again),
        TEST(qst_6_a_stranded_record_is_left_alone),
        TEST(qst_3_a_build_objective_counts_one_type_of_piece_or_all),
        TEST(qst_8_givers_list_their_own_offers_and_turn_ins),
        TEST(qst_8_tracking_starts_on_and_clears_on_completion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
