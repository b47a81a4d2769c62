#include "rules/run.h"
#include "wounding.h"

static const Vec3 PORCH = {0, 0, -28};
static const Vec3 WINCH = {4, 0, -16};
static const Vec3 HALL = {0, 0, 10};

static void begin_run(Rig *rig)
{
    rig->script.run = (LiveRun){7, "old_barrow", ANN, "Ann", 1000};
    rig_open(rig, "old_barrow", 1);
    rig_join(rig, ANN, PORCH);
}

static const RunView *view(const Rig *rig)
{
    return rig_last_event(rig, ANN, EVENT_RUN)->output.body;
}

static const char *use(Rig *rig, uint64_t player, EntityKind kind)
{
    Target target = {.target = rig_nearest(rig, kind, rig_avatar(rig, player)->position)->id};
    return rig_do(rig, player, COMMAND_INTERACT, &target);
}

static void kill_wave(Rig *rig)
{
    for (size_t left = rig_count_entities(rig, ENTITY_CREATURE); left > 0; left--) {
        rig_wound(rig, rig_nearest(rig, ENTITY_CREATURE, PORCH)->id, 1000);
        rig_run(rig, 3.1);
        if (rig_count_entities(rig, ENTITY_CREATURE) >= left)
            return;
    }
}

static int rewards_of(const Rig *rig, uint64_t player)
{
    int count = 0;
    for (size_t i = 0; i < rig->said.count; i++) {
        const ZoneOutput *call = &rig->said.items[i].output;
        if (call->kind != ZONE_OUTPUT_CALL || !method_equal(call->method, &world_reward_run_method))
            continue;
        const RunReward *reward = call->body;
        for (size_t member = 0; member < reward->members.count; member++)
            count += reward->members.items[member].player_id == player ? reward->items.count : 0;
    }
    return count;
}

/* DUN-3, DUN-5, DUN-6, DUN-8, DUN-9 and INT-6 on the way. */
static void dun_10_scenario_11_the_shortcut_and_a_captured_boss(void **state)
{
    Rig *rig = *state;
    script_give(rig, ANN, "sphere", 1);
    begin_run(rig);
    rig_join(rig, BEN, PORCH);
    rig_join(rig, ANN, WINCH);
    rig_join(rig, CAL, WINCH);
    assert_string_equal(use(rig, CAL, ENTITY_LEVER), "not_run_owner");
    assert_string_equal(use(rig, ANN, ENTITY_LEVER), "");
    assert_string_equal(use(rig, ANN, ENTITY_LEVER), "not_usable");
    kill_wave(rig);
    rig_walk(rig, ANN, (Vec3){0, 0, -5});
    rig_walk(rig, ANN, HALL);
    uint32_t boss = rig_nearest(rig, ENTITY_CREATURE, HALL)->id;
    rig_wound(rig, boss, 750);
    rig_run(rig, 6);
    Aim aim = rig_aim_throw(rig, ANN, boss);
    rig_do(rig, ANN, COMMAND_THROW_SPHERE, &aim);
    rig_run(rig, 0.1);

    assert_int_equal(view(rig)->status, RUN_SUCCEEDED);
    assert_string_equal(view(rig)->branch, "shortcut");
    assert_string_equal(view(rig)->grade, "silver");
    assert_int_equal(rewards_of(rig, ANN), 5);
    assert_int_equal(rewards_of(rig, BEN), 5);
    assert_int_equal(rewards_of(rig, CAL), 0);
    const RunResult *result = rig_last_call(rig, &world_finish_run_method)->output.body;
    assert_int_equal(result->members.count, 3);
    assert_int_equal(result->kills, 2);
}

static void dun_2_and_dun_4_without_the_lever_a_barrier_holds_for_another_wave(void **state)
{
    Rig *rig = *state;
    begin_run(rig);
    rig_join(rig, ANN, (Vec3){0, 0, -4});
    kill_wave(rig);
    assert_string_equal(view(rig)->branch, "roots");
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
        rig_move(rig, ANN, (Vec3){0, 0, 1}, 0);
        rig_step(rig);
    }
    assert_true(rig_avatar(rig, ANN)->position.z < -2);
    kill_wave(rig);
    assert_int_equal(rewards_of(rig, ANN), 5);
    rig_walk(rig, ANN, HALL);
}

static void clear_the_barrow(Rig *rig)
{
    begin_run(rig);
    rig_join(rig, ANN, WINCH);
    assert_string_equal(use(rig, ANN, ENTITY_LEVER), "");
    kill_wave(rig);
    rig_walk(rig, ANN, (Vec3){0, 0, -5});
    rig_walk(rig, ANN, HALL);
    kill_wave(rig);
    assert_int_equal(rig_count_calls(rig, &world_finish_run_method), 1);
}

static void a_clear_is_told_only_once_its_result_and_rewards_are_stored(void **state)
{
    Rig *rig = *state;
    const Method *awaited[] = {&world_finish_run_method, &world_reward_run_method};
    for (size_t index = 0; index < COUNT_OF(awaited); index++) {
        rig->script.withheld = awaited[index]->name;
        clear_the_barrow(rig);
        assert_int_equal(view(rig)->status, RUN_RUNNING);
        rig->script.withheld = NULL;
        rig_run(rig, 0.1);
        assert_int_equal(view(rig)->status, RUN_SUCCEEDED);
    }

    rig->script.refused = &world_finish_run_method;
    rig->script.refusal = REFUSE_RUN_OVER;
    clear_the_barrow(rig);
    assert_int_equal(view(rig)->status, RUN_RUNNING);
}

static void assert_failed(Rig *rig, RunFailure failure)
{
    rig_run(rig, 0.1);
    assert_int_equal(view(rig)->failure, failure);
    assert_int_equal(view(rig)->sealed, 0);
    assert_int_equal(rig_count_entities(rig, ENTITY_CREATURE), 0);
    assert_int_equal(rig_count_calls(rig, &world_finish_run_method), 1);
}

static void dun_7_a_failure_clears_monsters_and_opens_barriers(void **state)
{
    Rig *rig = *state;
    begin_run(rig);
    rig_run(rig, 120);
    assert_failed(rig, RUN_TIMEOUT);

    begin_run(rig);
    rig_join(rig, ANN, WINCH);
    assert_int_equal(rig_count_entities(rig, ENTITY_CREATURE), 2);
    rig_wound(rig, rig_avatar(rig, ANN)->id, 1000);
    assert_failed(rig, RUN_OWNER_DOWN);
    rig_leave(rig, ANN);
    rig_run(rig, 3);
    assert_int_equal(rig_count_calls(rig, &world_close_run_method), 1);
}

static void dun_7_a_129th_event_in_one_drain_is_an_error(void **state)
{
    Run run;
    run_start(&run, content_dungeon(((Rig *)*state)->content, "old_barrow"), (RunHost){0}, 0, 0);
    run_advance(&run, 1);
    for (int events = 128; events <= 129; events++) {
        for (int event = 0; event < events; event++)
            run_note_lever(&run, 0);
        run_advance(&run, 2);
        assert_int_equal(run.failure, events == 128 ? RUN_NO_FAILURE : RUN_ERROR);
    }
}

static void dun_1_a_start_needs_the_level_and_a_run_has_900_s(void **state)
{
    Rig *rig = *state;
    const Dungeon *dungeon = content_dungeon(rig->content, "old_barrow");
    rig_open(rig, "meadow", 1);
    rig_join(rig, ANN, dungeon->entrance.position);
    assert_string_equal(use(rig, ANN, ENTITY_ENTRANCE), "level_too_low");

    Run run;
    run_start(&run, dungeon, (RunHost){0}, 0, 899);
    run_advance(&run, TICKS_PER_SECOND - 1);
    assert_int_equal(run.status, RUN_RUNNING);
    run_advance(&run, TICKS_PER_SECOND);
    assert_int_equal(run.failure, RUN_TIMEOUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(dun_10_scenario_11_the_shortcut_and_a_captured_boss),
        ZONE_TEST(dun_2_and_dun_4_without_the_lever_a_barrier_holds_for_another_wave),
        ZONE_TEST(a_clear_is_told_only_once_its_result_and_rewards_are_stored),
        ZONE_TEST(dun_7_a_failure_clears_monsters_and_opens_barriers),
        ZONE_TEST(dun_7_a_129th_event_in_one_drain_is_an_error),
        ZONE_TEST(dun_1_a_start_needs_the_level_and_a_run_has_900_s),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
