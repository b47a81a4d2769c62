#include "fixture.h"

#include "rules/craft.h"

/* CRAFT-1 */
static void craft_1_a_running_job_outranks_waiting_output(UNUSED void **state)
{
    assert_int_equal(craft_mode(true, 2), 1);
    assert_int_equal(craft_mode(false, 2), 2);
    assert_int_equal(craft_mode(false, 0), 3);
}

/* CRAFT-3: Scenario 5. */
static void craft_3_the_scarcest_material_decides_the_units(void **state)
{
    Fixture *fixture = *state;
    SET_BAG(fixture, STACK("wood", 4), STACK("stone", 2), STACK("wood", 3));
    const Holder *bag = fixture->player.bag;
    Stack materials[] = {STACK("wood", 2), STACK("stone", 1), STACK("shell", 1)};

    assert_int_equal(craft_units_affordable(bag, (Stacks){materials, 1}, 5), 3);
    assert_int_equal(craft_units_affordable(bag, (Stacks){materials, 1}, 1), 1);
    assert_int_equal(craft_units_affordable(bag, (Stacks){materials, 2}, 5), 2);
    assert_int_equal(craft_units_affordable(bag, (Stacks){materials, 3}, 5), 0);
}

/* CRAFT-5 */
static void craft_5_surplus_carries_over_until_the_last_unit(UNUSED void **state)
{
    assert_int_equal(craft_units_done(299, 300, 2), 0);
    assert_int_equal(craft_units_done(300, 300, 2), 1);
    assert_int_equal(craft_units_done(599, 300, 2), 1);
    assert_int_equal(craft_units_done(1e300, 300, 2), 2);
}

/* CRAFT-5 */
static void craft_5_fractions_of_work_add_up_to_a_unit(UNUSED void **state)
{
    double work = 0;
    for (int i = 0; i < 10; i++)
        work += 0.1;
    assert_true(work < 1);
    assert_int_equal(craft_units_done(work, 1, 5), 1);
}

/* CRAFT-7 */
static void craft_7_others_may_cancel_only_an_old_job(void **state)
{
    const CraftingRules *rules = &((Fixture *)*state)->content->rules.crafting;
    assert_true(craft_may_cancel(rules, true, 0));
    assert_false(craft_may_cancel(rules, false, 599.9));
    assert_true(craft_may_cancel(rules, false, 600));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(craft_1_a_running_job_outranks_waiting_output),
        FIXTURE_TEST(craft_3_the_scarcest_material_decides_the_units),
        cmocka_unit_test(craft_5_surplus_carries_over_until_the_last_unit),
        cmocka_unit_test(craft_5_fractions_of_work_add_up_to_a_unit),
        FIXTURE_TEST(craft_7_others_may_cancel_only_an_old_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
