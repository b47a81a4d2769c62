#include "rig.h"

/* A client that queues `rate` inputs a tick, and a server that takes what it is given. */
typedef struct {
    double owed;
    uint32_t queued;
    uint32_t taken_count;
    uint32_t jumps;
} Tally;

static PlayerInput input_for(uint32_t sequence)
{
    return (PlayerInput){.move_x = (int8_t)(sequence % 200 - 100),
                         .move_z = -1,
                         .aim_yaw = (uint16_t)(sequence * 257),
                         .aim_pitch = (int16_t) - (sequence % 9000)};
}

static void play(Rig *rig, Tally *tally, double rate, int ticks)
{
    for (int count = 0; count < ticks; count++) {
        for (tally->owed += rate; tally->owed >= 1; tally->owed--)
            tally->queued = client_link_queue_input(rig->client, input_for(tally->queued + 1));
        rig_tick(rig);
        PlayerInput input;
        if (!server_link_take_input(rig->server, &input))
            continue;
        PlayerInput expected = input_for(input.sequence);
        assert_in_range(input.sequence, rig->own.last_input + 1, tally->queued);
        assert_true(input.move_x == expected.move_x && input.move_z == expected.move_z);
        assert_true(input.aim_yaw == expected.aim_yaw && input.aim_pitch == expected.aim_pitch);
        rig->own.last_input = input.sequence;
        tally->taken_count++;
        tally->jumps += input.buttons == BUTTON_JUMP;
    }
}

static void ten_times_the_inputs_give_no_extra_ticks_and_little_delay(UNUSED void **state)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    Tally tally = {0};
    play(rig, &tally, 10, 300);
    assert_in_range(tally.queued - rig->own.last_input, 0, 7);

    play(rig, &tally, 0, 300);
    assert_in_range(tally.taken_count, 300, 307);
    rig_destroy(rig);
}

static void a_poor_link_loses_hardly_any_input(UNUSED void **state)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        Rig *rig = rig_create(seed, POOR_WEATHER);
        Tally tally = {0};
        play(rig, &tally, 1, 1000);
        assert_in_range(tally.taken_count, 980, 1000);
        assert_in_range(tally.queued - rig->own.last_input, 0, 7);
        rig_destroy(rig);
    }
}

static void delay_drains_after_a_stall(UNUSED void **state)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    Tally tally = {0};
    rig->up.weather.loss = 1;
    play(rig, &tally, 1, 20);
    rig->up.weather.loss = 0;
    play(rig, &tally, 1, 1);
    assert_int_equal(tally.queued - rig->own.last_input, 7);
    play(rig, &tally, 1, TICKS_PER_SECOND);
    assert_int_equal(tally.queued - rig->own.last_input, 1);
    play(rig, &tally, 1, 2 * TICKS_PER_SECOND);
    assert_int_equal(tally.queued - rig->own.last_input, 0);
    rig_destroy(rig);
}

static void a_drifting_clock_builds_no_delay(UNUSED void **state)
{
    static const double rates[] = {0.98, 1.02};
    for (size_t index = 0; index < COUNT_OF(rates); index++) {
        Rig *rig = rig_create(1, CLEAR_WEATHER);
        Tally tally = {0};
        for (int tick = 0; tick < 3000; tick++) {
            play(rig, &tally, rates[index], 1);
            assert_in_range(tally.queued - rig->own.last_input, 0, 2);
        }
        rig_destroy(rig);
    }
}

static void a_dropped_input_passes_its_jump_on(UNUSED void **state)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    Tally tally = {0};
    tally.queued = client_link_queue_input(rig->client, (PlayerInput){.buttons = BUTTON_JUMP});
    rig_tick(rig);
    play(rig, &tally, 8, 1);
    assert_int_equal(rig->own.last_input, 2);
    play(rig, &tally, 1, 20);
    assert_int_equal(tally.jumps, 1);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_times_the_inputs_give_no_extra_ticks_and_little_delay),
        cmocka_unit_test(a_poor_link_loses_hardly_any_input),
        cmocka_unit_test(delay_drains_after_a_stall),
        cmocka_unit_test(a_drifting_clock_builds_no_delay),
        cmocka_unit_test(a_dropped_input_passes_its_jump_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
