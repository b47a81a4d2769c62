#include "yard.h"

#include "core/rng.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void meets_the_face_of_a_turned_box(void **state)
{
    Yard *yard = *state;
    yard_add_box(yard, (Vec3){10, 0, 0}, (Vec3){8, 2, 2}, PI / 4);
    yard_enter(yard, (Vec3){0});
    RayHit hit;
    assert_true(collision_cast_ray(yard->world, (Vec3){0, 1, 0}, (Vec3){1, 0, 0}, 20, &hit));
    assert_float_equal(hit.distance, 10 - sqrtf(2), 1e-4);
    assert_float_equal(hit.normal.x, -sqrtf(0.5F), 1e-4);
    assert_float_equal(hit.normal.z, -sqrtf(0.5F), 1e-4);
    assert_false(collision_cast_ray(yard->world, (Vec3){0, 1, 0}, (Vec3){1, 0, 0}, 8, NULL));
    assert_true(collision_line_is_clear(yard->world, (Vec3){0, 2.1F, 0}, (Vec3){19, 2.1F, 0}));
}

static void meets_a_hill_from_outside_the_map_and_from_above(void **state)
{
    Yard *yard = *state;
    yard_add_hill(yard, 0.5F);
    yard_enter(yard, (Vec3){0});
    RayHit hit;
    assert_true(collision_cast_ray(yard->world, (Vec3){-50, 2, 0}, (Vec3){1, 0, 0}, 99, &hit));
    assert_float_equal(hit.position.x, 4, 1e-4);
    assert_true(collision_cast_ray(yard->world, (Vec3){6, 9, 3}, (Vec3){0, -1, 0}, 99, &hit));
    assert_float_equal(hit.distance, 6, 1e-4);
    assert_false(collision_cast_ray(yard->world, (Vec3){6, 9, 3}, (Vec3){NAN, 0, 0}, 99, &hit));
}

static bool is_solid(const Yard *yard, Vec3 point)
{
    Cylinder speck = {point, 0, 0};
    return point.y < terrain_height(&yard->map.terrain, point.x, point.z) ||
           !collision_separate(yard->world, &speck) || vec3_distance(speck.feet, point) > 0;
}

static void agrees_with_marching_in_small_steps(void **state)
{
    Yard *yard = *state;
    yard_scatter(yard, 3);
    yard_enter(yard, (Vec3){0});
    Rng rng = rng_seeded(4);
    int hits = 0;
    for (int i = 0; i < 1000; i++) {
        Vec3 origin = {.y = (float)rng_between(&rng, 1, 5)};
        origin.x = (float)rng_between(&rng, -10, 10);
        origin.z = (float)rng_between(&rng, -10, 10);
        float yaw = (float)rng_between(&rng, -PI, PI);
        Vec3 direction = vec3_from_angles(yaw, (float)rng_between(&rng, -0.5, 0.1));
        RayHit hit = {.distance = 9};
        if (collision_cast_ray(yard->world, origin, direction, hit.distance, &hit)) {
            assert_true(is_solid(yard, vec3_advance(origin, direction, hit.distance + 0.001F)));
            hits++;
        }
        for (int step = 0; step < (int)(hit.distance / 0.05F); step++)
            assert_false(is_solid(yard, vec3_advance(origin, direction, (float)step * 0.05F)));
    }
    assert_in_range(hits, 300, 950);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        YARD_TEST(meets_the_face_of_a_turned_box),
        YARD_TEST(meets_a_hill_from_outside_the_map_and_from_above),
        YARD_TEST(agrees_with_marching_in_small_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
