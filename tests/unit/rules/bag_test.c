#include "fixture.h"

#include "rules/arrange.h"

/* INV-1 */
static void inv_1_stacks_are_capped_and_gear_does_not_stack(void **state)
{
    Fixture *fixture = *state;
    fixture_give(fixture, "wood", 10001);
    fixture_give(fixture, "test_cap", 3);
    assert_holds(fixture, fixture->player.bag, "wood 9999, wood 2, test_cap 1, test_cap 1");
}

/* INV-2 */
static void inv_2_adding_tops_up_in_order_and_then_appends(void **state)
{
    Fixture *fixture = *state;
    SET_BAG(fixture, STACK("wood", 9995), STACK("stone", 1), STACK("wood", 9990));
    fixture_give(fixture, "wood", 5);
    assert_holds(fixture, fixture->player.bag, "wood 9999, stone 1, wood 9991");
    fixture_give(fixture, "wood", 10);
    assert_holds(fixture, fixture->player.bag, "wood 9999, stone 1, wood 9999, wood 2");
}

/* INV-2, INV-6: Scenario 1. */
static void inv_2_and_6_overflow_is_owed_until_room_appears(void **state)
{
    Fixture *fixture = *state;
    Belongings *player = &fixture->player;
    fixture_give(fixture, "wood", 9990);
    fixture_fill_bag(fixture);
    assert_int_equal(holder_stacks(player->bag).count, 50);

    fixture_give(fixture, "wood", 20);
    bag_settle_owed(player, fixture->ledger);
    assert_int_equal(holder_at(player->bag, 0)->count, 9999);
    assert_holds(fixture, player->owed, "wood 11");

    assert_int_equal(bag_discard(player, fixture->ledger, 1, 9999), ACCEPTED);
    bag_settle_owed(player, fixture->ledger);
    assert_holds(fixture, player->owed, "");
    assert_string_equal(holder_at(player->bag, 49)->item, "wood");
    assert_int_equal(holder_at(player->bag, 49)->count, 11);
}

/* INV-6 */
static void inv_6_there_is_one_owed_record_an_item_and_any_that_fits_enters(void **state)
{
    Fixture *fixture = *state;
    Belongings *player = &fixture->player;
    fixture_fill_bag(fixture);
    fixture_give(fixture, "wood", 3);
    fixture_give(fixture, "stone", 20000);
    fixture_give(fixture, "wood", 4);
    assert_holds(fixture, player->owed, "wood 7, stone 20000");

    bag_discard(player, fixture->ledger, 0, 5);
    bag_settle_owed(player, fixture->ledger);
    assert_holds(fixture, player->owed, "wood 7, stone 19995");
}

/* INV-3 */
static void inv_3_removing_drains_in_order_all_or_nothing(void **state)
{
    Fixture *fixture = *state;
    Belongings *player = &fixture->player;
    Holder *sink = ledger_sink(fixture->ledger, SINK_SKILL);
    SET_BAG(fixture, STACK("wood", 2), STACK("wood", 1), STACK("stone", 1), STACK("wood", 5));

    assert_int_equal(bag_remove(player, fixture->ledger, "wood", 9, sink), REFUSE_NOT_ENOUGH_ITEMS);
    assert_null(ledger_entries(fixture->ledger));
    assert_int_equal(bag_remove(player, fixture->ledger, "wood", 4, sink), ACCEPTED);
    assert_holds(fixture, player->bag, "stone 1, wood 4");
}

/* INV-3 */
static void inv_3_what_is_worn_is_never_spent(void **state)
{
    Fixture *fixture = *state;
    Holder *sink = ledger_sink(fixture->ledger, SINK_SKILL);
    fixture_give(fixture, "axe", 1);
    assert_int_equal(bag_possessed(&fixture->player, "axe"), 1);
    assert_int_equal(bag_remove(&fixture->player, fixture->ledger, "axe", 1, sink),
                     REFUSE_NOT_ENOUGH_ITEMS);
}

/* INV-4 */
static void inv_4_swap_and_move_take_two_distinct_stacks(void **state)
{
    Fixture *fixture = *state;
    SET_BAG(fixture, STACK("wood", 1), STACK("wood", 2), STACK("wood", 3), STACK("wood", 4));
    Holder *bag = fixture->player.bag;

    assert_int_equal(arrange_swap(bag, 1, 1), REFUSE_SAME_SLOT);
    assert_int_equal(arrange_swap(bag, 0, 4), REFUSE_NO_SUCH_SLOT);
    assert_int_equal(arrange_move(bag, 4, 0), REFUSE_NO_SUCH_SLOT);
    assert_int_equal(arrange_swap(bag, 0, 3), ACCEPTED);
    assert_holds(fixture, bag, "wood 4, wood 2, wood 3, wood 1");
    assert_int_equal(arrange_move(bag, 0, 2), ACCEPTED);
    assert_holds(fixture, bag, "wood 2, wood 3, wood 4, wood 1");
    assert_int_equal(arrange_move(bag, 3, 0), ACCEPTED);
    assert_holds(fixture, bag, "wood 1, wood 2, wood 3, wood 4");
}

/* INV-4 */
static void inv_4_merge_fills_a_stack_of_the_same_item(void **state)
{
    Fixture *fixture = *state;
    SET_BAG(fixture, STACK("wood", 20), STACK("stone", 1), STACK("wood", 9990), STACK("wood", 1));
    Holder *bag = fixture->player.bag;

    assert_int_equal(arrange_merge(bag, 0, 1), REFUSE_DIFFERENT_ITEMS);
    assert_int_equal(arrange_merge(bag, 0, 2), ACCEPTED);
    assert_holds(fixture, bag, "wood 11, stone 1, wood 9999, wood 1");
    assert_int_equal(arrange_merge(bag, 0, 2), REFUSE_STACK_FULL);
    assert_int_equal(arrange_merge(bag, 0, 3), ACCEPTED);
    assert_holds(fixture, bag, "stone 1, wood 9999, wood 12");
}

/* INV-4 */
static void inv_4_split_leaves_some_on_each_side_and_needs_a_slot(void **state)
{
    Fixture *fixture = *state;
    SET_BAG(fixture, STACK("wood", 5), STACK("stone", 9999));
    Holder *bag = fixture->player.bag;

    assert_int_equal(arrange_split(bag, 0, 0), REFUSE_BAD_SPLIT);
    assert_int_equal(arrange_split(bag, 0, 5), REFUSE_BAD_SPLIT);
    assert_int_equal(arrange_split(bag, 2, 1), REFUSE_NO_SUCH_SLOT);
    assert_int_equal(arrange_split(bag, 0, 4), ACCEPTED);
    assert_holds(fixture, bag, "wood 1, stone 9999, wood 4");
    fixture_fill_bag(fixture);
    assert_int_equal(arrange_split(bag, 2, 1), REFUSE_BAG_FULL);
}

/* INV-5 */
static void inv_5_discard_takes_at_most_one_stack(void **state)
{
    Fixture *fixture = *state;
    Belongings *player = &fixture->player;
    SET_BAG(fixture, STACK("wood", 5), STACK("wood", 7));

    assert_int_equal(bag_discard(player, fixture->ledger, 0, 0), REFUSE_OUT_OF_RANGE);
    assert_int_equal(bag_discard(player, fixture->ledger, 2, 1), REFUSE_NO_SUCH_SLOT);
    assert_int_equal(bag_discard(player, fixture->ledger, 0, 6), ACCEPTED);
    assert_holds(fixture, player->bag, "wood 7");

    const LedgerEntry *entry = ledger_entries(fixture->ledger);
    assert_string_equal(entry->from, "bag");
    assert_string_equal(entry->to, "sink:discard");
    assert_int_equal(entry->count, 5);
    assert_null(entry->next);
}

/* INV-7 */
static void inv_7_weight_counts_bag_and_gear_and_blocks_nothing(void **state)
{
    Fixture *fixture = *state;
    fixture_give(fixture, "stone", 9000);
    fixture_give(fixture, "test_cap", 1);
    double expected = 9000 * content_item(fixture->content, "stone")->weight +
                      content_item(fixture->content, "test_cap")->weight;
    assert_true(expected > fixture->content->rules.player.base_stats[STAT_MAX_WEIGHT]);
    assert_near(bag_weight(&fixture->player), expected);
}

/* ITEM-2 */
static void item_2_taking_leaves_what_does_not_fit(void **state)
{
    Fixture *fixture = *state;
    fixture_give(fixture, "wood", 9997);
    fixture_fill_bag(fixture);
    Holder *pile = ledger_source(fixture->ledger, SOURCE_LOOT, "wood", 5);

    assert_int_equal(bag_take(&fixture->player, fixture->ledger, pile, "wood"), 2);
    assert_holds(fixture, pile, "wood 3");
}

/* QST-6 */
static void qst_6_items_that_the_pack_lacks_are_kept(void **state)
{
    Fixture *fixture = *state;
    SET_BAG(fixture, STACK("relic", 7));
    fixture_give(fixture, "relic", 2);
    fixture_give(fixture, "wood", 1);
    bag_settle_owed(&fixture->player, fixture->ledger);
    assert_holds(fixture, fixture->player.bag, "relic 7, wood 1");
    assert_holds(fixture, fixture->player.owed, "relic 2");
}

static void a_bag_over_limits_that_were_lowered_loses_nothing(void **state)
{
    Fixture *fixture = *state;
    Stack stacks[] = {STACK("wood", 20000), STACK("stone", 1)};
    HolderSpec one_slot = {"bag", HOLDER_SLOTTED, 1};
    fixture->player.bag = fixture_holder(fixture, one_slot, (Stacks){stacks, COUNT_OF(stacks)});
    fixture_give(fixture, "wood", 1);
    fixture_give(fixture, "stone", 1);
    assert_holds(fixture, fixture->player.bag, "wood 20000, stone 2");
    assert_holds(fixture, fixture->player.owed, "wood 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(inv_1_stacks_are_capped_and_gear_does_not_stack),
        FIXTURE_TEST(inv_2_adding_tops_up_in_order_and_then_appends),
        FIXTURE_TEST(inv_2_and_6_overflow_is_owed_until_room_appears),
        FIXTURE_TEST(inv_6_there_is_one_owed_record_an_item_and_any_that_fits_enters),
        FIXTURE_TEST(inv_3_removing_drains_in_order_all_or_nothing),
        FIXTURE_TEST(inv_3_what_is_worn_is_never_spent),
        FIXTURE_TEST(inv_4_swap_and_move_take_two_distinct_stacks),
        FIXTURE_TEST(inv_4_merge_fills_a_stack_of_the_same_item),
        FIXTURE_TEST(inv_4_split_leaves_some_on_each_side_and_needs_a_slot),
        FIXTURE_TEST(inv_5_discard_takes_at_most_one_stack),
        FIXTURE_TEST(inv_7_weight_counts_bag_and_gear_and_blocks_nothing),
        FIXTURE_TEST(item_2_taking_leaves_what_does_not_fit),
        FIXTURE_TEST(qst_6_items_that_the_pack_lacks_are_kept),
        FIXTURE_TEST(a_bag_over_limits_that_were_lowered_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
