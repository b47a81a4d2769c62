#include "client/src/prediction.h"

#include "client/src/interpolation.h"
#include "tests/unit/motion/yard.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { LAG_TICKS = 5 };

/* These tests only walk and jump, and no flight of theirs lasts long enough to be a fall. */
static const GameRules RULES = {.movement.fall_after_s = 60};

static PlayerInput input_number(uint32_t sequence)
{
    Vec3 move = vec3_from_angles((float)sequence / 40, 0);
    PlayerInput input = input_quantise(move, 0, 0, sequence % 50 == 0 ? BUTTON_JUMP : 0);
    input.sequence = sequence;
    return input;
}

/* One tick of the client, and of a server whose snapshots come LAG_TICKS late. */
static bool play_tick(Yard *server, Prediction *prediction)
{
    PlayerInput input = input_number(prediction->last_input + 1);
    prediction_step(prediction, &input, ticks_to_seconds(input.sequence));
    uint32_t used = input.sequence > LAG_TICKS ? input.sequence - LAG_TICKS : 0;
    PlayerInput late = input_number(used);
    if (used > 0)
        motion_step(server->world, &yard_body, &yard_limits, &late, &server->state);
    OwnState own = {used, server->state, .limits = yard_limits};
    return prediction_reconcile(prediction, &own, ticks_to_seconds(input.sequence)) > 0;
}

static void is_exact_while_the_server_agrees(void **state)
{
    Yard *server = *state;
    yard_scatter(server, 5);
    yard_enter(server, (Vec3){0, 8, 0});
    Prediction prediction = {.world = server->world, .rules = &RULES, .body = yard_body};
    for (int i = 0; i < 3 * PREDICTION_HISTORY; i++)
        assert_false(play_tick(server, &prediction));
    assert_float_equal(prediction.input_delay_s, ticks_to_seconds(LAG_TICKS), 1e-6);
}

static void a_shove_is_one_correction_and_is_eased_in(void **state)
{
    Yard *server = *state;
    yard_enter(server, (Vec3){0});
    Prediction prediction = {.world = server->world, .rules = &RULES, .body = yard_body};
    for (int i = 0; i < 10; i++)
        play_tick(server, &prediction);
    Vec3 shown = prediction_display_position(&prediction, 1);
    server->state.position.x += 1;
    assert_true(play_tick(server, &prediction));
    assert_true(vec3_distance(shown, prediction_display_position(&prediction, 0)) < 1e-4F);
    for (int i = 0; i < 20; i++)
        assert_false(play_tick(server, &prediction));
    shown = prediction_display_position(&prediction, 1);
    assert_true(vec3_distance(shown, prediction.state.position) < 0.01F);
}

/* The server is a second prediction, which runs LAG_TICKS behind and is never corrected. */
typedef struct {
    Prediction server;
    Prediction client;
} Pair;

static void pair_start(Pair *pair, Yard *yard)
{
    yard_enter(yard, (Vec3){0});
    pair->server = (Prediction){.world = yard->world, .rules = &RULES, .body = yard_body};
    prediction_reconcile(&pair->server, &(OwnState){0, yard->state, .limits = yard_limits}, 0);
    pair->client = pair->server;
    for (uint32_t sequence = 1; sequence <= LAG_TICKS; sequence++) {
        PlayerInput input = input_number(sequence);
        prediction_step(&pair->client, &input, 0);
    }
}

static OwnState pair_step(Pair *pair)
{
    PlayerInput input = input_number(pair->client.last_input + 1);
    prediction_step(&pair->client, &input, 0);
    Prediction *server = &pair->server;
    input = input_number(server->last_input + 1);
    prediction_step(server, &input, 0);
    return (OwnState){input.sequence, server->state, server->confirmed.limits, server->gait,
                      .stamina = server->stamina};
}

static void a_snapshot_that_agrees_runs_no_input_again(void **state)
{
    Pair pair;
    pair_start(&pair, *state);
    for (int i = 0; i < 2 * PREDICTION_HISTORY; i++) {
        OwnState own = pair_step(&pair);
        pair.client.world = NULL; /* which any step would read */
        assert_float_equal(prediction_reconcile(&pair.client, &own, 0), 0, 0);
        pair.client.world = pair.server.world;
    }
}

static void new_limits_apply_to_inputs_that_were_already_predicted(void **state)
{
    Pair pair;
    pair_start(&pair, *state);
    OwnState own = pair_step(&pair);
    own.next_limits_from = pair.client.last_input;
    assert_float_equal(prediction_reconcile(&pair.client, &own, 0),
                       yard_limits.run_speed * TICK_SECONDS, 0.01);
}

static void the_same_snapshot_again_runs_the_inputs_again(void **state)
{
    Pair pair;
    pair_start(&pair, *state);
    OwnState own = pair_step(&pair);
    prediction_reconcile(&pair.client, &own, 0);
    pair.client.state.position.x += 1;
    assert_float_equal(prediction_reconcile(&pair.client, &own, 0), 1, 1e-4);
}

static void a_snapshot_from_the_future_is_taken_as_it_is(void **state)
{
    Yard *server = *state;
    yard_enter(server, (Vec3){3, 0, 4});
    Prediction prediction = {.world = server->world, .rules = &RULES, .body = yard_body};
    prediction_reconcile(&prediction, &(OwnState){UINT32_MAX, server->state, .limits = yard_limits},
                         0);
    assert_float_equal(prediction.state.position.x, 3, 0);
}

static void poses_blend_the_short_way_and_hold_at_the_ends(UNUSED void **state)
{
    PoseHistory entity = {
        .poses = {{102, {4, 0, 0}, -3}, {100, {2, 0, 0}, 3}, {10, {1, 0, 0}, 3}},
        .count = 3,
    };
    assert_float_equal(pose_at(&entity, 101).position.x, 3, 1e-5);
    assert_float_equal(fabsf(pose_at(&entity, 101).yaw), PI, 1e-5);
    assert_float_equal(pose_at(&entity, 500).position.x, 4, 0);
    assert_float_equal(pose_at(&entity, 60).position.x, 1, 0);
    assert_float_equal(pose_at(&entity, 0).position.x, 1, 0);
}

static void the_view_clock_ignores_jitter_and_follows_a_new_epoch(UNUSED void **state)
{
    ViewClock clock = {0};
    for (Tick tick = 1000; tick <= 1300; tick++)
        view_clock_note_snapshot(&clock, tick, ticks_to_seconds(tick) + (tick % 2 ? 0.03 : -0.03));
    assert_float_equal(view_clock_tick(&clock, ticks_to_seconds(1300)), 1297, 0.1);
    view_clock_note_snapshot(&clock, 20, 50);
    assert_float_equal(view_clock_tick(&clock, 50), 17, 1e-4);
}

static void the_delay_gives_way_so_that_a_shot_is_within_the_rewind(UNUSED void **state)
{
    static const double delay_by_loop[][2] = {{1.5, 3}, {4, 2}, {5.5, 0.5}, {12, 0.5}, {2, 3}};
    ViewClock clock = {0};
    view_clock_note_snapshot(&clock, 1000, 0);
    for (size_t i = 0; i < COUNT_OF(delay_by_loop); i++) {
        for (int snapshot = 0; snapshot < 200; snapshot++)
            view_clock_note_loop(&clock, delay_by_loop[i][0], 6);
        assert_float_equal(1000 - view_clock_tick(&clock, 0), delay_by_loop[i][1], 0.01);
    }
}

static void a_late_pose_is_made_up_only_for_what_still_moves(UNUSED void **state)
{
    PoseHistory entity = {
        .poses = {{.tick = 101, .position.x = 4}, {.tick = 100, .position.x = 3}},
        .count = 2,
    };
    assert_float_equal(pose_to_draw(&entity, 100.5, 101).position.x, 3.5, 1e-5);
    assert_float_equal(pose_to_draw(&entity, 102.5, 101).position.x, 5.5, 1e-5);
    assert_float_equal(pose_to_draw(&entity, 500, 101).position.x, 7, 1e-5);
    assert_float_equal(pose_to_draw(&entity, 102.5, 102).position.x, 4, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        YARD_TEST(is_exact_while_the_server_agrees),
        YARD_TEST(a_shove_is_one_correction_and_is_eased_in),
        YARD_TEST(a_snapshot_that_agrees_runs_no_input_again),
        YARD_TEST(new_limits_apply_to_inputs_that_were_already_predicted),
        YARD_TEST(the_same_snapshot_again_runs_the_inputs_again),
        YARD_TEST(a_snapshot_from_the_future_is_taken_as_it_is),
        cmocka_unit_test(poses_blend_the_short_way_and_hold_at_the_ends),
        cmocka_unit_test(the_view_clock_ignores_jitter_and_follows_a_new_epoch),
        cmocka_unit_test(the_delay_gives_way_so_that_a_shot_is_within_the_rewind),
        cmocka_unit_test(a_late_pose_is_made_up_only_for_what_still_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
