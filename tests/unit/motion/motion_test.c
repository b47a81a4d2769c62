#include "yard.h"

#include "core/rng.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const Vec3 EAST = {1, 0, 0};
static const Vec3 WEST = {-1, 0, 0};
static const Vec3 STILL = {0};

static void assert_at(const Yard *yard, Vec3 expected)
{
    assert_float_equal(yard->state.position.x, expected.x, 0.01);
    assert_float_equal(yard->state.position.y, expected.y, 0.01);
    assert_float_equal(yard->state.position.z, expected.z, 0.01);
}

static float peak_of_jump(Yard *yard)
{
    float peak = 0;
    yard_run(yard, STILL, BUTTON_JUMP, 1);
    for (int i = 0; i < 100 && yard->state.mode == MOTION_AIRBORNE; i++) {
        peak = fmaxf(peak, yard->state.position.y);
        yard_run(yard, STILL, 0, 1);
    }
    assert_int_equal(yard->state.mode, MOTION_GROUNDED);
    return peak;
}

static void runs_at_its_speed_and_faces_its_way(void **state)
{
    Yard *yard = *state;
    yard_enter(yard, STILL);
    yard_run(yard, EAST, 0, 30);
    assert_at(yard, (Vec3){6, 0, 0});
    assert_float_equal(yard->state.yaw, PI / 2, 1e-5);
}

static void no_input_is_faster_than_full_speed(void **state)
{
    Yard *yard = *state;
    yard_enter(yard, STILL);
    PlayerInput corner = {.move_x = INT8_MIN, .move_z = INT8_MIN};
    motion_step(yard->world, &yard_body, &yard_limits, &corner, &yard->state);
    assert_float_equal(vec3_length(yard->state.position), 0.2, 1e-5);
}

/* STAT-1, MOVE-6: 7 m/s against 9.8 m/s² rises 2.5 m. */
static void a_jump_follows_its_parabola(void **state)
{
    Yard *yard = *state;
    yard_enter(yard, STILL);
    assert_float_equal(peak_of_jump(yard), 2.5, 0.01);
}

static void slides_along_a_wall(void **state)
{
    Yard *yard = *state;
    yard_add_box(yard, (Vec3){2, 0, 0}, (Vec3){1, 3, 30}, 0);
    yard_enter(yard, STILL);
    yard_run(yard, (Vec3){1, 0, 1}, 0, 30);
    assert_at(yard, (Vec3){1.1F, 0, 6 / sqrtf(2)});
}

static void a_thin_wall_stops_a_fast_body(void **state)
{
    Yard *yard = *state;
    yard_add_box(yard, (Vec3){2, 0, 0}, (Vec3){0.02F, 3, 30}, 0);
    yard_enter(yard, STILL);
    for (int i = 0; i < 5; i++)
        motion_step_velocity(yard->world, &yard_body, (Vec3){500, 0, 0}, &yard->state);
    assert_at(yard, (Vec3){1.59F, 0, 0});
}

static void climbs_a_step_but_not_a_ledge(void **state)
{
    Yard *yard = *state;
    yard_add_box(yard, (Vec3){3, 0, 0}, (Vec3){4, 0.3F, 4}, 0);
    yard_add_box(yard, (Vec3){5, 0, 0}, (Vec3){2, 0.9F, 4}, 0);
    yard_enter(yard, STILL);
    yard_run(yard, EAST, 0, 30);
    assert_at(yard, (Vec3){3.6F, 0.3F, 0});
}

static void keeps_its_feet_up_and_down_a_slope(void **state)
{
    Yard *yard = *state;
    yard_add_hill(yard, 0.9F);
    yard_enter(yard, STILL);
    yard_run(yard, EAST, 0, 30);
    assert_at(yard, (Vec3){6, 5.4F, 0});
    for (int i = 0; i < 30; i++) {
        yard_run(yard, WEST, 0, 1);
        assert_int_equal(yard->state.mode, MOTION_GROUNDED);
    }
}

static void a_cliff_turns_it_aside_however_it_jumps(void **state)
{
    Yard *yard = *state;
    yard_add_hill(yard, 1.5F);
    yard_enter(yard, (Vec3){-1, 0, -19});
    yard_run(yard, (Vec3){1, 0, 0.3F}, BUTTON_JUMP, 300);
    assert_true(yard->state.position.y < 2.6F);
    assert_true(yard->state.position.z > -5);
}

static void a_floor_above_is_a_ceiling_below(void **state)
{
    Yard *yard = *state;
    yard_add_box(yard, (Vec3){0, 2.5F, 0}, (Vec3){6, 0.2F, 6}, 0);
    yard_enter(yard, STILL);
    assert_float_equal(peak_of_jump(yard), 0.7, 0.01);
    yard_enter(yard, (Vec3){0, 30, 0});
    yard_run(yard, STILL, 0, 90);
    assert_at(yard, (Vec3){0, 2.7F, 0});
    yard_run(yard, EAST, 0, 50);
    assert_at(yard, (Vec3){10, 0, 0});
}

static void the_edge_of_the_map_is_a_wall(void **state)
{
    Yard *yard = *state;
    yard_enter(yard, (Vec3){-500, -7, 0});
    assert_at(yard, (Vec3){-19.6F, 0, 0});
    yard_run(yard, EAST, 0, 300);
    assert_at(yard, (Vec3){19.6F, 0, 0});
}

static void is_placed_beside_a_solid_not_in_it(void **state)
{
    Yard *yard = *state;
    yard_add_box(yard, STILL, (Vec3){2, 3, 8}, 0);
    yard_enter(yard, (Vec3){0.5F, 0, 0});
    assert_at(yard, (Vec3){1.4F, 0, 0});
}

static void never_ends_a_tick_in_a_solid_or_under_ground(void **state)
{
    Yard *yard = *state;
    yard_scatter(yard, 7);
    yard_enter(yard, (Vec3){0, 10, 0});
    Rng rng = rng_seeded(8);
    float travelled = 0;
    Vec3 move = EAST;
    for (int tick = 0; tick < 30000; tick++) {
        if (tick % 20 == 0)
            move = vec3_from_angles((float)rng_between(&rng, -PI, PI), 0);
        Vec3 before = yard->state.position;
        yard_run(yard, move, rng_integer(&rng, 0, 30) == 0 ? BUTTON_JUMP : 0, 1);
        Vec3 feet = yard->state.position;
        travelled += vec3_horizontal_distance(before, feet);
        assert_true(feet.y >= terrain_height(&yard->map.terrain, feet.x, feet.z));
        Vec3 knee = {feet.x, feet.y + yard_body.step_height + 0.01F, feet.z};
        Vec3 head = {feet.x, feet.y + yard_body.height - 0.01F, feet.z};
        assert_true(collision_line_is_clear(yard->world, knee, head));
    }
    assert_true(travelled > 2000);
}

static void inputs_survive_quantising(UNUSED void **state)
{
    PlayerInput input = input_quantise((Vec3){30, 5, -40}, -2, 3, BUTTON_JUMP);
    assert_float_equal(input_move(&input).x, 0.6, 0.01);
    assert_float_equal(input_move(&input).z, -0.8, 0.01);
    assert_float_equal(input_aim_yaw(&input), -2, 1e-3);
    assert_float_equal(input_aim_pitch(&input), PI / 2, 1e-3);

    input = input_quantise((Vec3){NAN, 0, 1}, INFINITY, NAN, 0);
    assert_int_equal(input.move_x | input.move_z | input.aim_yaw | input.aim_pitch, 0);
}

/* MOVE-6: whatever holds the feet up counts as ground, so nobody is ever stuck in the air. */
static void a_character_in_the_air_never_stays_at_one_height(void **state)
{
    enum { STUCK_TICKS = 6 };
    Yard *yard = *state;
    yard_scatter(yard, 3);
    yard_enter(yard, (Vec3){0, 8, 0});
    int ticks_held_up = 0;
    for (int tick = 0; tick < 20000; tick++) {
        float height = yard->state.position.y;
        int leg = tick / 50;
        yard_run(yard, vec3_from_angles((float)(leg * leg), 0), BUTTON_JUMP, 1);
        bool is_held_up = yard->state.mode == MOTION_AIRBORNE && yard->state.position.y == height;
        ticks_held_up = is_held_up ? ticks_held_up + 1 : 0;
        assert_true(ticks_held_up < STUCK_TICKS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        YARD_TEST(runs_at_its_speed_and_faces_its_way),
        YARD_TEST(no_input_is_faster_than_full_speed),
        YARD_TEST(a_jump_follows_its_parabola),
        YARD_TEST(slides_along_a_wall),
        YARD_TEST(a_thin_wall_stops_a_fast_body),
        YARD_TEST(climbs_a_step_but_not_a_ledge),
        YARD_TEST(keeps_its_feet_up_and_down_a_slope),
        YARD_TEST(a_cliff_turns_it_aside_however_it_jumps),
        YARD_TEST(a_floor_above_is_a_ceiling_below),
        YARD_TEST(the_edge_of_the_map_is_a_wall),
        YARD_TEST(is_placed_beside_a_solid_not_in_it),
        YARD_TEST(never_ends_a_tick_in_a_solid_or_under_ground),
        YARD_TEST(inputs_survive_quantising),
        YARD_TEST(a_character_in_the_air_never_stays_at_one_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
