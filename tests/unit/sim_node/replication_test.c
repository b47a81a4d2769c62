#include "tests/support/allocations.h"
#include "theatre.h"

static float east_of(const Theatre *theatre, size_t seat)
{
    return client_link_own_state(theatre->seats[seat].link)->motion.position.x;
}

static void inputs_ten_times_too_fast_give_no_extra_ticks_of_movement(void **state)
{
    enum { SECONDS = 5 };
    Theatre *theatre = *state;
    theatre->seats[1].inputs_per_tick = 10;
    theatre_join(theatre, 0, 1, (Vec3){0, 0, 0});
    theatre_join(theatre, 1, 1, (Vec3){0, 0, 10});
    theatre_run(theatre, TICKS_PER_SECOND);

    float starts[] = {east_of(theatre, 0), east_of(theatre, 1)};
    theatre_run(theatre, SECONDS * TICKS_PER_SECOND);
    for (size_t seat = 0; seat < COUNT_OF(starts); seat++)
        assert_float_equal(east_of(theatre, seat) - starts[seat], SECONDS * THEATRE_RUN_SPEED,
                           0.01F);
}

static void a_steady_tick_allocates_nothing_and_sends_one_batch_for_each_gateway(void **state)
{
    Theatre *theatre = *state;
    for (size_t seat = 0; seat < THEATRE_SEATS; seat++)
        theatre_join(theatre, seat, 1, (Vec3){-90, 0, (float)seat * 10});
    theatre_run(theatre, 6 * TICKS_PER_SECOND);
    size_t allocations = allocation_count();
    assert_true(allocations > 0);

    theatre_run(theatre, 6 * TICKS_PER_SECOND);
    assert_int_equal(allocation_count(), allocations);
    assert_int_equal(theatre->batches, 2);
}

/* NET-3 */
static void net_3_an_area_event_reaches_only_those_in_range_at_the_time(void **state)
{
    Theatre *theatre = *state;
    theatre_join(theatre, 0, 1, (Vec3){0, 0, 0});
    theatre_join(theatre, 1, 1, (Vec3){0, 0, 79});
    theatre_join(theatre, 2, 1, (Vec3){0, 0, 81});
    theatre_tick(theatre, &(ZoneOutput){.kind = ZONE_OUTPUT_AREA_EVENT,
                                        .event = EVENT_DAMAGE,
                                        .body = &(Damage){.amount = 1}});
    theatre_join(theatre, 3, 1, (Vec3){0, 0, 0});
    theatre_run(theatre, 10);
    for (size_t seat = 0; seat < 4; seat++)
        assert_int_equal(theatre_count_events(theatre, seat, EVENT_DAMAGE), seat < 2);
}

static bool sees_a_node(const Theatre *theatre, size_t seat)
{
    const Replica *replica = client_link_entities(theatre->seats[seat].link);
    size_t cursor = 0;
    const EntityState *entity = replica_next(replica, &cursor);
    while (entity && entity->kind != ENTITY_NODE)
        entity = replica_next(replica, &cursor);
    return entity != NULL;
}

static void what_appears_in_range_is_seen_at_once_between_surveys(void **state)
{
    Theatre *theatre = *state;
    for (size_t seat = 0; seat < THEATRE_SEATS; seat++) {
        theatre->seats[seat].stands = true;
        theatre_join(theatre, seat, 1, (Vec3){0, 0, (float)seat});
    }
    theatre_spawn(theatre, ENTITY_NODE, "tree", (Vec3){70, 0, 0});
    theatre_run(theatre, 1);
    for (size_t seat = 0; seat < THEATRE_SEATS; seat++)
        assert_true(sees_a_node(theatre, seat));
}

static void what_stands_still_comes_and_goes_as_a_runner_passes(void **state)
{
    const float late_m = (SCAN_INTERVAL + 1.0F) * THEATRE_RUN_SPEED / TICKS_PER_SECOND;
    Theatre *theatre = *state;
    theatre_join(theatre, 0, 1, (Vec3){-90, 0, 0});
    theatre_spawn(theatre, ENTITY_NODE, "tree", (Vec3){0, 0, 5});
    while (!sees_a_node(theatre, 0) && east_of(theatre, 0) < 0)
        theatre_run(theatre, 1);
    assert_float_equal(east_of(theatre, 0), -VIEW_RADIUS + late_m / 2, late_m / 2);
    while (sees_a_node(theatre, 0) && east_of(theatre, 0) < 95)
        theatre_run(theatre, 1);
    assert_float_equal(east_of(theatre, 0), VIEW_LEAVE_RADIUS + late_m / 2, late_m / 2 + 0.2F);
}

static void only_a_higher_presence_starts_a_new_link(void **state)
{
    Theatre *theatre = *state;
    theatre_join(theatre, 0, 1, (Vec3){0, 0, 0});
    theatre_run(theatre, 10);
    assert_int_equal(theatre_count_events(theatre, 0, EVENT_JOINED), 1);
    theatre_join(theatre, 0, 1, (Vec3){0, 0, 0});
    assert_int_equal(theatre_count_events(theatre, 0, EVENT_JOINED), 0);

    theatre_join(theatre, 0, 2, (Vec3){50, 0, 0});
    replication_leave(theatre->replication, (PresenceId){1, 1});
    theatre_run(theatre, 3);
    assert_int_equal(theatre_count_events(theatre, 0, EVENT_JOINED), 1);
    assert_int_equal(client_link_own_state(theatre->seats[0].link)->last_input, 3);
    assert_int_equal(replication_player_count(theatre->replication), 1);

    replication_leave(theatre->replication, (PresenceId){1, 2});
    assert_int_equal(replication_player_count(theatre->replication), 0);
    assert_int_equal(theatre->seats[0].departures, 0);
}

static void a_late_join_to_another_zone_does_not_take_the_connection(void **state)
{
    Theatre *theatre = *state;
    theatre_join(theatre, 0, 2, (Vec3){0, 0, 0});
    Connection late;
    connection_table_open(theatre->connections, &late, &(JoinZone){.connection = 1, .presence = 1},
                          "", 0);
    theatre_run(theatre, 3);
    connection_table_close(theatre->connections, &late);
    theatre_run(theatre, 3);
    assert_int_equal(client_link_own_state(theatre->seats[0].link)->last_input, 6);
}

static void a_silent_or_evicted_player_departs_free_to_enter_again(void **state)
{
    Theatre *theatre = *state;
    theatre->seats[0].silent = true;
    theatre_join(theatre, 0, 1, (Vec3){0, 0, 0});
    theatre_join(theatre, 1, 2, (Vec3){0, 0, 0});
    theatre_run(theatre, (SILENCE_LIMIT_S - 1) * TICKS_PER_SECOND);
    assert_int_equal(theatre->seats[0].departures, 0);
    theatre_run(theatre, 2 * TICKS_PER_SECOND);
    assert_true(theatre->seats[0].departures == 1 && theatre->seats[0].fault == ACCEPTED);

    for (int presence = 1; presence <= 2; presence++) {
        replication_evict(theatre->replication, (PresenceId){2, presence});
        assert_int_equal(theatre->seats[1].departures, presence == 2);
    }
    assert_int_equal(theatre->seats[1].fault, ACCEPTED);
}

#define ON_STAGE(test) cmocka_unit_test_setup_teardown(test, theatre_create, theatre_destroy)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_STAGE(inputs_ten_times_too_fast_give_no_extra_ticks_of_movement),
        ON_STAGE(a_steady_tick_allocates_nothing_and_sends_one_batch_for_each_gateway),
        ON_STAGE(net_3_an_area_event_reaches_only_those_in_range_at_the_time),
        ON_STAGE(what_appears_in_range_is_seen_at_once_between_surveys),
        ON_STAGE(what_stands_still_comes_and_goes_as_a_runner_passes),
        ON_STAGE(only_a_higher_presence_starts_a_new_link),
        ON_STAGE(a_late_join_to_another_zone_does_not_take_the_connection),
        ON_STAGE(a_silent_or_evicted_player_departs_free_to_enter_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
