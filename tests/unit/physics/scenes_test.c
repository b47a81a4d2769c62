/* The benchmark's scenes, for what becomes of the bodies and not for the time that it takes. */
#include "bench/destruction/scenes.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static int load(void **state)
{
    *state = content_load(PADDOCK_SOURCE_DIR "/content", NULL);
    return *state ? 0 : -1;
}

static int unload(void **state)
{
    content_free(*state);
    return 0;
}

static void assert_at_rest(SceneResult result)
{
    assert_int_equal(result.census.asleep, result.census.bodies);
    assert_int_equal(result.census.buried, 0);
}

/* FRAC-5 */
static void the_shards_of_44_mugs_soon_sleep_above_the_ground(void **state)
{
    SceneResult result = scene_mugs(*state);
    assert_int_equal(result.census.bodies, 1012);
    assert_true(result.settled_s <= 5);
    assert_at_rest(result);
}

/* FRAC-5 */
static void a_pile_of_500_shards_comes_to_rest(void **state)
{
    SceneResult result = scene_pile(*state);
    assert_true(result.census.bodies >= 500);
    assert_true(result.census.highest_m > 1);
    assert_at_rest(result);
}

/* PROP-2 */
static void five_crates_rest_one_on_another(void **state)
{
    SceneResult result = scene_stack(*state);
    HullMeasures crate = hull_measure(&content_prop(*state, "crate")->hull);
    assert_float_equal(result.census.highest_m, 4.5F * (crate.high.y - crate.low.y), 0.02F);
    assert_at_rest(result);
}

/* PROP-4, POOL-1 */
static void after_a_soak_the_pools_are_at_rest(void **state)
{
    SceneResult result = scene_soak(*state, 7, 600);
    assert_true(result.pools_at_rest);
    assert_at_rest(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shards_of_44_mugs_soon_sleep_above_the_ground),
        cmocka_unit_test(a_pile_of_500_shards_comes_to_rest),
        cmocka_unit_test(five_crates_rest_one_on_another),
        cmocka_unit_test(after_a_soak_the_pools_are_at_rest),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
