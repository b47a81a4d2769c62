#include "prop_rig.h"

static void break_a_mug(Rig *rig, uint64_t player, int number)
{
    Prop *mug = rig_prop(rig, "mug", (Vec3){10 * (float)number, 0, 50});
    rig_strike(rig, player, mug, 20, 1);
}

/* SCORE-3. A mug is left for a second before it is struck. */
static void the_fifth_quick_break_cues_its_breaker_alone(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, (Vec3){0, 0, 0});
    rig_join(rig, BEN, (Vec3){2, 0, 0});
    break_a_mug(rig, BEN, -2);
    break_a_mug(rig, ANN, -1);
    rig_run(rig, 1.1);
    for (int number = 0; number < 5; number++) {
        assert_int_equal(rig_count_events(rig, ANN, EVENT_STREAK), 0);
        break_a_mug(rig, ANN, number);
    }
    assert_int_equal(rig_count_events(rig, ANN, EVENT_STREAK), 1);
    assert_int_equal(rig_count_events(rig, BEN, EVENT_STREAK), 0);

    const Break *last = rig_last_event(rig, 0, EVENT_BREAK)->output.body;
    assert_string_equal(last->type, "mug");
    assert_int_equal(last->player_id, ANN);
    assert_int_equal(rig_count_events(rig, 0, EVENT_BREAK), 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {ZONE_TEST(the_fifth_quick_break_cues_its_breaker_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
