/* WORLD-3: the bounds of a world's settings, and the arithmetic of its rates. */
#include "rules/world_settings.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const Content PACK = {
    .rules.world = {.day_s = 30,
                    .max_players = 32,
                    .bounds = {100, {0.5, 10}, {0, 2}, {0, 3}, {0, 4}, {0, 5}, {60, 600}}},
};

static void world_3_the_defaults_are_within_the_bounds(UNUSED void **state)
{
    for (int is_open = 0; is_open <= 1; is_open++) {
        WorldSettings settings = world_settings_default(&PACK, is_open);
        assert_null(world_settings_clamp(&PACK, is_open, &settings, NULL));
        assert_int_equal(settings.max_players, is_open ? 0 : 32);
        assert_true(settings.day_s == 30 && settings.xp_rate == 1 && !settings.pvp);
    }
}

static void world_3_all_are_clamped_and_the_first_is_named(UNUSED void **state)
{
    Arena arena = {0};
    WorldSettings high = {100, 11, 9, 9, 9, NAN, 601, true};
    assert_string_equal(world_settings_clamp(&PACK, false, &high, &arena),
                        "xp_rate must be from 0.5 to 10");
    assert_true(high.xp_rate == 10 && high.drop_rate == 2 && high.capture_rate == 3);
    assert_true(high.damage_dealt_rate == 4 && high.damage_taken_rate == 0 && high.day_s == 600);

    WorldSettings low = {0};
    assert_string_equal(world_settings_clamp(&PACK, false, &low, &arena),
                        "max_players must be from 1 to 100");
    assert_true(low.max_players == 1 && low.xp_rate == 0.5 && low.day_s == 30);
    arena_free(&arena);
}

static void world_3_xp_is_rounded_down_as_decimals_would_be(UNUSED void **state)
{
    for (int hundredths = 0; hundredths <= 2000; hundredths++) {
        for (int64_t xp = 0; xp <= 200; xp++)
            assert_int_equal(world_scale_xp(xp, hundredths / 100.0), xp * hundredths / 100);
    }
    assert_int_equal(world_scale_xp(INT32_MAX, 100), INT32_MAX * INT64_C(100));
}

static void world_3_a_drops_fraction_is_a_chance_and_a_whole_rate_draws_no_dice(UNUSED void **state)
{
    Rng rng = rng_seeded(1);
    assert_int_equal(world_scale_drop(7, 1, &rng), 7);
    assert_int_equal(world_scale_drop(7, 0, &rng), 0);
    assert_int_equal(world_scale_drop(ITEM_COUNT_LIMIT, 100, &rng), ITEM_COUNT_LIMIT);
    assert_int_equal(rng.state, rng_seeded(1).state);

    int total = 0;
    for (int round = 0; round < 10000; round++) {
        int count = world_scale_drop(3, 0.75, &rng);
        assert_in_range(count, 2, 3);
        total += count;
    }
    assert_in_range(total, 22300, 22700);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(world_3_the_defaults_are_within_the_bounds),
        cmocka_unit_test(world_3_all_are_clamped_and_the_first_is_named),
        cmocka_unit_test(world_3_xp_is_rounded_down_as_decimals_would_be),
        cmocka_unit_test(world_3_a_drops_fraction_is_a_chance_and_a_whole_rate_draws_no_dice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
