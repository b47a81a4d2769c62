#include "rig.h"
#include "wire/link/message_limits.h"

#include <stdlib.h>

enum {
    LARGEST_EVENT = 256 * 1024,
    LARGEST_COMMAND = 2048,
};

/* The same number always gives the same body. */
static Bytes body_for(Arena *arena, uint32_t number, int size_limit)
{
    Rng rng = rng_seeded(number);
    size_t size = rng_integer(&rng, 0, number % 8 == 0 ? size_limit : 40);
    uint8_t *data = ARENA_ARRAY(arena, uint8_t, size);
    for (size_t index = 0; index < size; index++)
        data[index] = (uint8_t)rng_next(&rng);
    return (Bytes){data, size};
}

static void exchange_messages(uint64_t seed, Weather weather)
{
    enum { MESSAGE_COUNT = 200, EVENT_SIZE = 3000, TICK_LIMIT = 2000 };
    Rig *rig = rig_create(seed, weather);
    Arena *arena = &rig->arena;
    uint32_t events = 0;
    uint32_t commands = 0;
    for (uint32_t number = 1; events < MESSAGE_COUNT || commands < MESSAGE_COUNT; number++) {
        assert_true(number < TICK_LIMIT);
        if (number <= MESSAGE_COUNT) {
            CommandFrame sent = {.op = number, .body = body_for(arena, number, LARGEST_COMMAND)};
            assert_true(client_link_queue_command(rig->client, &sent));
            rig_queue_event(rig, number, body_for(arena, number, EVENT_SIZE));
        }
        rig_tick(rig);
        for (EventFrame event; client_link_next_event(rig->client, arena, &event);) {
            assert_int_equal(event.kind, ++events);
            assert_true(bytes_equal(event.body, body_for(arena, events, EVENT_SIZE)));
        }
        for (CommandFrame command; server_link_next_command(rig->server, arena, &command);) {
            assert_int_equal(command.op, ++commands);
            assert_true(bytes_equal(command.body, body_for(arena, commands, LARGEST_COMMAND)));
        }
        assert_int_equal(server_link_fault(rig->server, rig_now_s(rig)), ACCEPTED);
    }
    rig_destroy(rig);
}

static void messages_arrive_once_and_in_order_in_any_weather(UNUSED void **state)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        exchange_messages(seed, POOR_WEATHER);
        exchange_messages(seed, STORMY_WEATHER);
    }
}

static int ticks_until_event(Rig *rig, EventFrame *event)
{
    int ticks = 0;
    do {
        rig_tick(rig);
        assert_true(++ticks < 20 * TICKS_PER_SECOND);
    } while (!client_link_next_event(rig->client, &rig->arena, event));
    return ticks;
}

static void a_lost_small_event_seldom_costs_a_round_trip(UNUSED void **state)
{
    enum { EVENT_COUNT = 1000, PROMPT_TICKS = 6 };
    Rig *rig = rig_create(1, POOR_WEATHER);
    int prompt = 0;
    for (int count = 0; count < EVENT_COUNT; count++) {
        EventFrame event;
        rig_queue_event(rig, EVENT_DONE, bytes_of_text("done"));
        prompt += ticks_until_event(rig, &event) <= PROMPT_TICKS;
    }
    assert_in_range(prompt, EVENT_COUNT * 97 / 100, EVENT_COUNT);
    rig_destroy(rig);
}

static void the_largest_event_crosses_a_poor_link(UNUSED void **state)
{
    Rig *rig = rig_create(1, POOR_WEATHER);
    uint8_t *data = ARENA_ARRAY(&rig->arena, uint8_t, LARGEST_EVENT);
    for (size_t index = 0; index < LARGEST_EVENT; index++)
        data[index] = (uint8_t)rng_next(&rig->rng);
    rig_queue_event(rig, EVENT_DEX, (Bytes){data, LARGEST_EVENT});

    EventFrame event;
    assert_in_range(ticks_until_event(rig, &event), 1, 10 * TICKS_PER_SECOND);
    assert_true(bytes_equal(event.body, (Bytes){data, LARGEST_EVENT}));
    rig_destroy(rig);
}

static void a_client_that_never_acknowledges_is_too_slow(UNUSED void **state)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    rig->up.weather.loss = 1;
    rig_queue_event(rig, EVENT_DONE, bytes_of_text("done"));
    rig_run(rig, (EVENT_DELAY_LIMIT_S - 1) * TICKS_PER_SECOND);
    assert_int_equal(server_link_fault(rig->server, rig_now_s(rig)), ACCEPTED);
    rig_run(rig, 2 * TICKS_PER_SECOND);
    assert_int_equal(server_link_fault(rig->server, rig_now_s(rig)), REFUSE_TOO_SLOW);
    rig_destroy(rig);
}

static void both_queues_are_bounded(UNUSED void **state)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    static const uint8_t filler[LARGEST_COMMAND + 1];
    CommandFrame command = {.body = {filler, LARGEST_COMMAND + 1}};
    assert_false(client_link_queue_command(rig->client, &command));

    command.body.size = LARGEST_COMMAND;
    size_t queued = 0;
    for (; client_link_queue_command(rig->client, &command); queued += LARGEST_COMMAND)
        assert_true(queued < COMMAND_QUEUE_LIMIT);
    assert_true(queued > COMMAND_QUEUE_LIMIT * 9 / 10);

    for (queued = 0; !server_link_fault(rig->server, 0); queued += LARGEST_COMMAND) {
        assert_true(queued <= EVENT_QUEUE_LIMIT);
        rig_queue_event(rig, EVENT_DONE, command.body);
    }
    assert_true(queued > EVENT_QUEUE_LIMIT * 9 / 10);
    assert_int_equal(server_link_fault(rig->server, 0), REFUSE_TOO_SLOW);
    rig_destroy(rig);
}

static void a_higher_presence_resets_the_client_and_others_are_ignored(UNUSED void **state)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    Buffer *payload = &rig->payload;
    uint32_t id = rig_spawn(rig, 0, (Vec3){1, 2, 3})->id;
    rig_queue_event(rig, EVENT_DONE, bytes_of_text("old"));
    client_link_queue_input(rig->client, (PlayerInput){0});
    rig_tick(rig);
    assert_non_null(replica_find(client_link_entities(rig->client), id));

    ServerLink *newer = server_link_create(RIG_PRESENCE + 1);
    server_link_write(newer, NULL, 0, TRANSPORT_PAYLOAD_LIMIT, payload);
    assert_true(client_link_receive(rig->client, buffer_bytes(payload), 0).new_presence);
    assert_null(replica_find(client_link_entities(rig->client), id));
    assert_null(client_link_own_state(rig->client));
    assert_int_equal(client_link_queue_input(rig->client, (PlayerInput){0}), 1);

    EventFrame event;
    rig_queue_event(rig, EVENT_DONE, bytes_of_text("late"));
    server_link_write(rig->server, NULL, 0, TRANSPORT_PAYLOAD_LIMIT, payload);
    assert_false(client_link_receive(rig->client, buffer_bytes(payload), 0).new_presence);
    assert_false(client_link_next_event(rig->client, &rig->arena, &event));

    assert_true(client_link_write(rig->client, 0, TRANSPORT_PAYLOAD_LIMIT, payload));
    assert_int_equal(server_link_receive(rig->server, buffer_bytes(payload), 0),
                     PAYLOAD_OTHER_PRESENCE);
    assert_int_equal(server_link_receive(newer, buffer_bytes(payload), 0), PAYLOAD_TAKEN);
    server_link_destroy(newer);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_arrive_once_and_in_order_in_any_weather),
        cmocka_unit_test(a_lost_small_event_seldom_costs_a_round_trip),
        cmocka_unit_test(the_largest_event_crosses_a_poor_link),
        cmocka_unit_test(a_client_that_never_acknowledges_is_too_slow),
        cmocka_unit_test(both_queues_are_bounded),
        cmocka_unit_test(a_higher_presence_resets_the_client_and_others_are_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
