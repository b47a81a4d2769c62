#include "fixture.h"

#include "rules/equipment.h"

static Refusal equip(Fixture *fixture, size_t index, const char *slot)
{
    return equipment_equip(&fixture->player, fixture->ledger, index, slot);
}

static Refusal unequip(Fixture *fixture, const char *slot)
{
    return equipment_unequip(&fixture->player, fixture->ledger, slot);
}

static const Stack *worn(Fixture *fixture, const char *slot)
{
    return holder_in_slot(fixture->player.equipment, slot, NULL);
}

/* INV-8: Scenario 2. */
static void inv_8_a_fifth_weapon_replaces_the_first_which_takes_its_index(void **state)
{
    Fixture *fixture = *state;
    const char *const items[] = {"axe",  "pickaxe",    "club", "shotgun",
                                 "wood", "test_sword", "stone"};
    for (size_t i = 0; i < COUNT_OF(items); i++)
        fixture_give(fixture, items[i], 1);
    assert_holds(fixture, fixture->player.bag, "wood 1, test_sword 1, stone 1");
    uint64_t axe = worn(fixture, "weapon_1")->instance;
    uint64_t sword = holder_at(fixture->player.bag, 1)->instance;
    assert_true(axe != 0 && sword != 0 && axe != sword);

    assert_int_equal(equip(fixture, 1, ""), ACCEPTED);
    assert_string_equal(worn(fixture, "weapon_1")->item, "test_sword");
    assert_holds(fixture, fixture->player.bag, "wood 1, axe 1, stone 1");
    assert_int_equal(worn(fixture, "weapon_1")->instance, sword);
    assert_int_equal(holder_at(fixture->player.bag, 1)->instance, axe);
}

/* INV-8 */
static void inv_8_kinds_must_match(void **state)
{
    Fixture *fixture = *state;
    SET_BAG(fixture, STACK("wood", 1), STACK("axe", 1), STACK("relic", 1));
    assert_int_equal(equip(fixture, 0, ""), REFUSE_NOT_GEAR);
    assert_int_equal(equip(fixture, 2, ""), REFUSE_NOT_GEAR);
    assert_int_equal(equip(fixture, 3, ""), REFUSE_NO_SUCH_SLOT);
    assert_int_equal(equip(fixture, 1, "head"), REFUSE_WRONG_SLOT);
    assert_int_equal(equip(fixture, 1, "tail"), REFUSE_UNKNOWN_SLOT);
    assert_int_equal(equip(fixture, 1, "weapon_3"), ACCEPTED);
    assert_holds(fixture, fixture->player.equipment, "weapon_3 axe");
}

/* INV-8 */
static void inv_8_with_no_empty_slot_an_accessory_is_refused_and_others_replace(void **state)
{
    Fixture *fixture = *state;
    fixture_give(fixture, "test_ring", 1);
    fixture_give(fixture, "test_ring", 1);
    fixture_give(fixture, "test_anchor", 1);
    fixture_give(fixture, "test_cap", 2);
    uint64_t spare_cap = holder_at(fixture->player.bag, 1)->instance;

    assert_int_equal(equip(fixture, 0, ""), REFUSE_NO_FREE_SLOT);
    assert_int_equal(equip(fixture, 0, "accessory_2"), ACCEPTED);
    assert_int_equal(equip(fixture, 1, ""), ACCEPTED);
    assert_holds(fixture, fixture->player.bag, "test_ring 1, test_cap 1");
    assert_int_equal(worn(fixture, "head")->instance, spare_cap);
}

/* INV-8 */
static void inv_8_unequip_needs_a_free_slot(void **state)
{
    Fixture *fixture = *state;
    fixture_give(fixture, "axe", 1);
    fixture_fill_bag(fixture);
    assert_int_equal(unequip(fixture, "weapon_2"), REFUSE_NO_SUCH_SLOT);
    assert_int_equal(unequip(fixture, "tail"), REFUSE_UNKNOWN_SLOT);
    assert_int_equal(unequip(fixture, "weapon_1"), REFUSE_BAG_FULL);

    bag_discard(&fixture->player, fixture->ledger, 0, 9999);
    assert_int_equal(unequip(fixture, "weapon_1"), ACCEPTED);
    assert_holds(fixture, fixture->player.equipment, "");
    assert_null(holder_at(fixture->player.bag, 49)->slot);
}

/* INV-9 */
static void inv_9_one_new_piece_is_put_on_even_with_a_full_bag(void **state)
{
    Fixture *fixture = *state;
    fixture_fill_bag(fixture);
    fixture_give(fixture, "axe", 3);
    assert_holds(fixture, fixture->player.equipment, "weapon_1 axe");
    assert_holds(fixture, fixture->player.owed, "axe 2");
}

/* INV-9 */
static void inv_9_gear_that_comes_back_is_not_put_on_and_keeps_its_instance(void **state)
{
    Fixture *fixture = *state;
    Belongings *player = &fixture->player;
    HolderSpec spec = {.name = "escrow", .kind = HOLDER_UNLIMITED};
    Holder *escrow = fixture_holder(fixture, spec, (Stacks){0});
    fixture_give(fixture, "axe", 1);
    uint64_t instance = worn(fixture, "weapon_1")->instance;
    unequip(fixture, "weapon_1");
    assert_int_equal(bag_remove(player, fixture->ledger, "axe", 1, escrow), ACCEPTED);

    fixture_fill_bag(fixture);
    bag_take_back(player, fixture->ledger, escrow);
    assert_holds(fixture, player->owed, "axe 1");
    bag_discard(player, fixture->ledger, 0, 9999);
    bag_settle_owed(player, fixture->ledger);
    assert_holds(fixture, player->equipment, "");
    assert_int_equal(holder_at(player->bag, 49)->instance, instance);
}

/* INV-10 */
static void inv_10_switching_wraps_over_all_weapon_slots(void **state)
{
    const Content *content = ((Fixture *)*state)->content;
    assert_string_equal(equipment_switch_weapon(content, "", 0), "weapon_1");
    assert_string_equal(equipment_switch_weapon(content, "weapon_3", 0), "weapon_3");
    assert_string_equal(equipment_switch_weapon(content, "weapon_1", 1), "weapon_2");
    assert_string_equal(equipment_switch_weapon(content, "weapon_4", 1), "weapon_1");
    assert_string_equal(equipment_switch_weapon(content, "weapon_1", -1), "weapon_4");
}

static void gear_that_the_pack_lacks_gives_nothing_and_can_be_taken_off(void **state)
{
    Fixture *fixture = *state;
    Stack relic = {"relic", 1, 77, "tail"};
    HolderSpec spec = {.name = "equipment", .kind = HOLDER_EQUIPMENT};
    fixture->player.equipment = fixture_holder(fixture, spec, (Stacks){&relic, 1});
    assert_null(equipment_in_effect(fixture->content, &relic, "weapon_1"));
    assert_int_equal(unequip(fixture, "tail"), ACCEPTED);
    assert_int_equal(holder_at(fixture->player.bag, 0)->instance, 77);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(inv_8_a_fifth_weapon_replaces_the_first_which_takes_its_index),
        FIXTURE_TEST(inv_8_kinds_must_match),
        FIXTURE_TEST(inv_8_with_no_empty_slot_an_accessory_is_refused_and_others_replace),
        FIXTURE_TEST(inv_8_unequip_needs_a_free_slot),
        FIXTURE_TEST(inv_9_one_new_piece_is_put_on_even_with_a_full_bag),
        FIXTURE_TEST(inv_9_gear_that_comes_back_is_not_put_on_and_keeps_its_instance),
        FIXTURE_TEST(inv_10_switching_wraps_over_all_weapon_slots),
        FIXTURE_TEST(gear_that_the_pack_lacks_gives_nothing_and_can_be_taken_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
