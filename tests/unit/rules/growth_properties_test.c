/* Stats and levels over seeded cases, each against a second statement of its rule. */
#include "fixture.h"

#include "core/rng.h"
#include "rules/level.h"
#include "rules/stats.h"

enum { CASES = 5000, MODIFIER_LIMIT = 8, MAX_LEVEL = 50 };

/* STAT-2 */
static void stat_2_holds_for_any_modifiers(UNUSED void **state)
{
    Rng rng = rng_seeded(1);
    for (int round = 0; round < CASES; round++) {
        StatKind stat = rng_next(&rng) % STAT_COUNT;
        double base = 100 * rng_unit(&rng);
        double added = base;
        double factor = 1;
        double override = NAN;
        StatSum sum = {0};
        for (uint64_t left = rng_next(&rng) % MODIFIER_LIMIT; left > 0; left--) {
            double draw = rng_unit(&rng);
            double value = rng_unit(&rng) * 4 - 2;
            if (draw < 0.45) {
                stat_sum_include(&sum, MODIFIER_ADD, 30 * value);
                added += 30 * value;
            } else if (draw < 0.9) {
                stat_sum_include(&sum, MODIFIER_MULTIPLY, value);
                factor += value;
            } else {
                stat_sum_include(&sum, MODIFIER_OVERRIDE, value);
                override = value;
            }
        }
        double expected = isnan(override) ? added * factor : override;
        assert_near(stat_final(stat, base, &sum), fmax(expected, stat == STAT_HP ? 1 : 0));
    }
}

/* LVL-2 */
static void lvl_2_each_need_past_the_tenth_is_22_percent_more(void **state)
{
    const Levels *levels = &((Fixture *)*state)->content->levels;
    for (int level = 11; level < MAX_LEVEL; level++) {
        assert_int_equal(level_player_need(levels, level),
                         level_player_need(levels, level - 1) * 122 / 100);
        assert_int_equal(xp_curve_at(&levels->creature_need, level),
                         xp_curve_at(&levels->creature_need, level - 1) * 122 / 100);
    }
}

/* LVL-1 */
static void lvl_1_xp_is_conserved_however_it_is_split(void **state)
{
    const Levels *levels = &((Fixture *)*state)->content->levels;
    Rng rng = rng_seeded(2);
    int at_the_top = 0;
    for (int round = 0; round < CASES; round++) {
        int64_t total = (int64_t)pow(10, 9 * rng_unit(&rng));
        int64_t part = (int64_t)((double)total * rng_unit(&rng));
        Progress progress = level_player_gain(levels, PROGRESS_START, part);
        progress = level_player_gain(levels, progress, total - part);

        int64_t left = total;
        for (int level = 1; level < progress.level; level++)
            left -= level_player_need(levels, level);
        assert_in_range(progress.level, 1, MAX_LEVEL);
        assert_true(left >= 0);
        assert_int_equal(progress.xp, progress.level < MAX_LEVEL ? left : 0);
        assert_true(progress.level == MAX_LEVEL ||
                    left < level_player_need(levels, progress.level));
        assert_int_equal(level_stat_points(levels, progress.level), 3 * (progress.level - 1));
        at_the_top += progress.level == MAX_LEVEL;
    }
    assert_true(at_the_top > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stat_2_holds_for_any_modifiers),
        FIXTURE_TEST(lvl_2_each_need_past_the_tenth_is_22_percent_more),
        FIXTURE_TEST(lvl_1_xp_is_conserved_however_it_is_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
