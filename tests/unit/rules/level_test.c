#include "fixture.h"

#include "rules/level.h"

static const Levels *levels_of(void **state)
{
    return &((Fixture *)*state)->content->levels;
}

static void expect_progress(Progress progress, int level, int64_t xp)
{
    assert_int_equal(progress.level, level);
    assert_int_equal(progress.xp, xp);
}

/* LVL-1: Worked example 3. */
static void lvl_1_one_gain_may_raise_several_levels(void **state)
{
    const Levels *levels = levels_of(state);
    expect_progress(level_player_gain(levels, PROGRESS_START, 7), 1, 7);
    expect_progress(level_player_gain(levels, (Progress){1, 7}, 1), 2, 0);
    expect_progress(level_player_gain(levels, PROGRESS_START, 200), 4, 18);
    expect_progress(level_creature_gain(levels, PROGRESS_START, 200), 4, 24);
    assert_int_equal(level_stat_points(levels, 4), 9);
}

/* LVL-1 */
static void lvl_1_there_is_no_xp_at_the_highest_level(void **state)
{
    const Levels *levels = levels_of(state);
    expect_progress(level_player_gain(levels, PROGRESS_START, INT32_MAX), 50, 0);
    expect_progress(level_player_gain(levels, (Progress){50, 0}, 5), 50, 0);
    assert_int_equal(level_player_need(levels, 50), 0);
}

/* LVL-2, LVL-3 */
static void lvl_2_and_3_the_first_ten_levels_are_listed(void **state)
{
    const int player[] = {8, 38, 136, 316, 594, 988, 1524, 2229, 3137, 4290};
    const int creature[] = {25, 58, 93, 138, 207, 306, 440, 616, 843, 1131};
    const int kill[] = {7, 9, 11, 13, 15, 17, 20, 23, 26, 38};
    for (int i = 0; i < (int)COUNT_OF(player); i++) {
        assert_int_equal(level_player_need(levels_of(state), i + 1), player[i]);
        assert_int_equal(xp_curve_at(&levels_of(state)->creature_need, i + 1), creature[i]);
        assert_int_equal(level_kill_xp(levels_of(state), i + 1), kill[i]);
    }
}

/* LVL-2, LVL-3: Worked example 4. */
static void lvl_2_and_3_later_levels_grow_by_a_ratio_rounded_down(void **state)
{
    assert_int_equal(level_player_need(levels_of(state), 12), 6384);
    assert_int_equal(level_kill_xp(levels_of(state), 12), 47);
}

/* LVL-3 */
static void lvl_3_each_level_adds_a_twentieth_to_a_creature(void **state)
{
    assert_near(level_creature_scale(levels_of(state), 1), 1);
    assert_near(level_creature_scale(levels_of(state), 11), 1.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(lvl_1_one_gain_may_raise_several_levels),
        FIXTURE_TEST(lvl_1_there_is_no_xp_at_the_highest_level),
        FIXTURE_TEST(lvl_2_and_3_the_first_ten_levels_are_listed),
        FIXTURE_TEST(lvl_2_and_3_later_levels_grow_by_a_ratio_rounded_down),
        FIXTURE_TEST(lvl_3_each_level_adds_a_twentieth_to_a_creature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
