#include "cli/play/steering.h"

#include "tests/unit/motion/yard.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Progress walk_to(Yard *yard, Vec3 goal)
{
    Steering steering = {0};
    for (int tick = 0; tick < 3000; tick++) {
        Walker walker = {yard->state.position, yard->state.velocity, yard_limits.run_speed};
        Progress progress = steering_step(&steering, &walker, goal, 0);
        if (progress != PROGRESS_MOVING)
            return progress;
        yard_run(yard, steering.move, 0, 1);
    }
    return PROGRESS_MOVING;
}

static void stops_on_the_spot(void **state)
{
    Yard *yard = *state;
    yard_enter(yard, (Vec3){0});
    Vec3 goal = {3.33F, 0, -7.77F};
    assert_int_equal(walk_to(yard, goal), PROGRESS_ARRIVED);
    assert_true(vec3_distance(yard->state.position, goal) < 0.03F);
}

static void gets_round_a_wall_from_every_side(void **state)
{
    Yard *yard = *state;
    yard_add_box(yard, (Vec3){0}, (Vec3){16, 2, 3}, 0);
    for (int degrees = 0; degrees < 360; degrees += 5) {
        Vec3 start = vec3_scale(vec3_from_angles((float)degrees * PI / 180, 0), 10);
        yard_enter(yard, start);
        assert_int_equal(walk_to(yard, vec3_scale(start, -1)), PROGRESS_ARRIVED);
    }
}

static void turns_back_from_a_corner(void **state)
{
    Yard *yard = *state;
    yard_add_box(yard, (Vec3){0}, (Vec3){10, 2, 1}, 0);
    yard_add_box(yard, (Vec3){-5, 0, -3}, (Vec3){1, 2, 7}, 0);
    yard_enter(yard, (Vec3){0, 0, -4});
    assert_int_equal(walk_to(yard, (Vec3){0, 0, 4}), PROGRESS_ARRIVED);
}

static void gives_up_on_a_place_inside_a_rock(void **state)
{
    Yard *yard = *state;
    yard_add_box(yard, (Vec3){0}, (Vec3){4, 3, 4}, 0);
    yard_enter(yard, (Vec3){9, 0, 0});
    assert_int_equal(walk_to(yard, (Vec3){0}), PROGRESS_STUCK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        YARD_TEST(stops_on_the_spot),
        YARD_TEST(gets_round_a_wall_from_every_side),
        YARD_TEST(turns_back_from_a_corner),
        YARD_TEST(gives_up_on_a_place_inside_a_rock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
