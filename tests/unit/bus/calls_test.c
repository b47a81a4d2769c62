#include "core/memory.h"
#include "tests/unit/bus/bus_pair.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

static BusCallId call(Pair *pair, const Method *method, int number, double timeout_s)
{
    Note note = {.number = number};
    BusCall request = pair_call(pair, method, &note, timeout_s);
    return bus_call(pair->client, &request);
}

static void answer(Pair *pair, int number)
{
    bus_reply(pair->server, &pair->token, &world_test_op_method, &(Note){.number = number});
}

/* Leaves both directions connected, and the counts at zero. */
static void warm_up(Pair *pair)
{
    call(pair, &world_test_op_method, 0, 0);
    RUN_UNTIL(pair, pair->requests > 0);
    answer(pair, 0);
    RUN_UNTIL(pair, pair->replies == 1);
    pair_notify(pair, pair->server_address, 1);
    RUN_UNTIL(pair, pair->numbers[pair->requests - 1] == 1);
    pair->requests = 0;
    pair->replies = 0;
}

static void a_reply_follows_the_notices_written_before_it(void **state)
{
    Pair *pair = *state;
    Note note = {.number = 7};
    BusCall request = pair_call(pair, &world_test_op_method, &note, 0);
    request.envelope.subject = 12;
    bus_call(pair->client, &request);
    RUN_UNTIL(pair, pair->requests > 0);
    assert_int_equal(pair->numbers[0], 7);
    assert_int_equal(pair->subject, 12);

    bus_notify(pair->server, pair->token.address, &world_test_notice_method, NULL, &note);
    answer(pair, 8);
    answer(pair, 9);
    RUN_UNTIL(pair, pair->replies > 0);
    assert_int_equal(pair->replies, 1);
    assert_int_equal(pair->answer, 8);
    assert_int_equal(pair->notices_before_reply, 1);
}

static void one_turn_is_one_batch_in_order(void **state)
{
    Pair *pair = *state;
    warm_up(pair);
    double before = counted(pair->server_metrics, "paddock_bus_batches_received_total", NULL);
    for (int number = 0; number < NOTE_LIMIT; number++)
        pair_notify(pair, pair->server_address, number);
    RUN_UNTIL(pair, pair->requests == NOTE_LIMIT);
    for (int number = 0; number < NOTE_LIMIT; number++)
        assert_int_equal(pair->numbers[number], number);
    assert_true(counted(pair->server_metrics, "paddock_bus_batches_received_total", NULL) ==
                before + 1);
}

static void a_call_that_may_wait_leaves_with_the_next_message_or_else_alone(void **state)
{
    Pair *pair = *state;
    warm_up(pair);
    double before = counted(pair->server_metrics, "paddock_bus_batches_received_total", NULL);
    BusCall request = pair_call(pair, &world_test_op_method, &(Note){.number = 1}, 0);
    request.may_wait = true;
    bus_call(pair->client, &request);
    bus_flush(pair->client);
    pair_notify(pair, pair->server_address, 2);
    RUN_UNTIL(pair, pair->requests == 2);
    assert_int_equal(pair->numbers[0], 1);
    assert_true(counted(pair->server_metrics, "paddock_bus_batches_received_total", NULL) ==
                before + 1);

    request.body = &(Note){.number = 3};
    bus_call(pair->client, &request);
    RUN_UNTIL(pair, pair->numbers[pair->requests - 1] == 3);
}

static void a_call_reaches_a_peer_that_restarts(void **state)
{
    Pair *pair = *state;
    warm_up(pair);
    call(pair, &world_test_op_method, 5, 0);
    RUN_UNTIL(pair, pair->requests > 0);
    pair_stop_server(pair);
    pair->requests = 0;
    pair_start_server(pair);
    RUN_UNTIL(pair, pair->requests > 0);
    assert_int_equal(pair->numbers[0], 5);
    answer(pair, 6);
    RUN_UNTIL(pair, pair->replies == 1);
    assert_int_equal(pair->answer, 6);
}

static void another_process_may_answer_a_stored_token(void **state)
{
    Pair *pair = *state;
    call(pair, &world_test_op_method, 1, 0);
    RUN_UNTIL(pair, pair->requests > 0);
    pair_stop_server(pair);
    bus_refuse(pair->client, &pair->token, REFUSE_BAG_FULL, "no room for wood");
    RUN_UNTIL(pair, pair->replies == 1);
    assert_int_equal(pair->refusal, REFUSE_BAG_FULL);
    assert_string_equal(pair->detail, "no room for wood");
}

static void a_call_reported_as_never_sent_never_arrives(void **state)
{
    Pair *pair = *state;
    pair_stop_server(pair);
    call(pair, &world_test_op_method, 1, 0.05);
    bus_cancel(pair->client, call(pair, &world_test_op_method, 2, 0));
    RUN_UNTIL(pair, pair->replies == 1);
    assert_int_equal(pair->refusal, REFUSE_UNAVAILABLE);

    pair_start_server(pair);
    call(pair, &world_test_op_method, 3, 0);
    RUN_UNTIL(pair, pair->requests > 0);
    assert_int_equal(pair->numbers[0], 3);
}

static void silence_is_unknown_for_an_op_and_unavailable_for_a_query(void **state)
{
    Pair *pair = *state;
    warm_up(pair);
    call(pair, &world_test_op_method, 1, 0.3);
    bus_flush(pair->client);
    RUN_UNTIL(pair, pair->replies == 1);
    assert_int_equal(pair->refusal, REFUSE_OUTCOME_UNKNOWN);
    call(pair, &world_test_query_method, 1, 0.1);
    RUN_UNTIL(pair, pair->replies == 2);
    assert_int_equal(pair->refusal, REFUSE_UNAVAILABLE);
    assert_true(counted(pair->client_metrics, "paddock_bus_given_up_total", NULL) == 2);
}

typedef struct {
    Bus *bus;
    int copies_to_ignore;
    Refusal refusal;
} Doorman;

static void turn_away(void *context, const BusRequest *request)
{
    Doorman *doorman = context;
    if (doorman->copies_to_ignore-- <= 0)
        bus_refuse(doorman->bus, &request->token, doorman->refusal, NULL);
}

static void expect_only_if_every_copy_was_turned_away(Pair *pair, Refusal refusal)
{
    warm_up(pair);
    Doorman doorman = {pair->server, 0, refusal};
    bus_handle(pair->server, &world_test_op_method, turn_away, &doorman);
    call(pair, &world_test_op_method, 1, 1.1);
    RUN_UNTIL(pair, pair->replies == 1);
    assert_int_equal(pair->refusal, refusal);

    doorman.copies_to_ignore = 1;
    call(pair, &world_test_op_method, 1, 1.1);
    RUN_UNTIL(pair, pair->replies == 2);
    assert_int_equal(pair->refusal, REFUSE_OUTCOME_UNKNOWN);
}

static void overloaded_is_reported_only_if_every_copy_was_turned_away(void **state)
{
    expect_only_if_every_copy_was_turned_away(*state, REFUSE_OVERLOADED);
}

static void a_lost_zone_is_reported_only_if_every_copy_was_turned_away(void **state)
{
    expect_only_if_every_copy_was_turned_away(*state, REFUSE_ZONE_UNAVAILABLE);
}

static void a_call_to_a_role_waits_for_a_replica(void **state)
{
    Pair *pair = *state;
    Note note = {.number = 4};
    BusCall request = pair_call(pair, &world_test_op_method, &note, 0);
    request.address = NULL;
    bus_call(pair->client, &request);
    pair_notify(pair, pair->server_address, 1);
    RUN_UNTIL(pair, pair->requests == 1);
    pair->is_server_listed = true;
    RUN_UNTIL(pair, pair->requests >= 2);
    assert_int_equal(pair->numbers[0], 1);
    assert_int_equal(pair->numbers[1], 4);
}

static void the_bus_refuses_bad_bodies_and_unknown_methods(void **state)
{
    Pair *pair = *state;
    call(pair, &world_test_op_method, -1, 0);
    RUN_UNTIL(pair, pair->replies == 1);
    assert_int_equal(pair->refusal, REFUSE_OUT_OF_RANGE);
    assert_non_null(strstr(pair->detail, "number"));

    bus_handle(pair->server, &world_test_op_method, NULL, NULL);
    call(pair, &world_test_op_method, 1, 0);
    RUN_UNTIL(pair, pair->replies == 2);
    assert_int_equal(pair->refusal, REFUSE_UNKNOWN_METHOD);
    assert_int_equal(pair->requests, 0);
}

static void sizes_and_queues_are_bounded(void **state)
{
    Pair *pair = *state;
    warm_up(pair);
    uint8_t *padding = NEW_ARRAY(uint8_t, BUS_BODY_LIMIT);
    Note note = {.number = 1, .padding = {padding, BUS_BODY_LIMIT}};
    BusCall request = pair_call(pair, &world_test_op_method, &note, 0);
    bus_call(pair->client, &request);
    RUN_UNTIL(pair, pair->replies == 1);
    assert_int_equal(pair->refusal, REFUSE_BODY_TOO_LARGE);

    note.padding.size -= 16;
    bus_notify(pair->client, pair->server_address, &world_test_notice_method, NULL, &note);
    bus_notify(pair->client, pair->server_address, &world_test_notice_method, NULL, &note);
    free(padding);
    assert_true(dropped(pair->client_metrics, "queue_full") == 1);
    RUN_UNTIL(pair, pair->requests == 1);
}

static void calls_beyond_the_limit_are_refused(void **state)
{
    Pair *pair = *state;
    pair_stop_server(pair);
    for (int count = 0; count <= BUS_CALL_LIMIT; count++)
        call(pair, &world_test_op_method, 1, 0);
    assert_int_equal(pair->replies, 0);
    RUN_UNTIL(pair, pair->replies > 0);
    assert_int_equal(pair->refusal, REFUSE_OVERLOADED);
    assert_int_equal(bus_pending_calls(pair->client), BUS_CALL_LIMIT);
    bus_cancel_all(pair->client, pair);
    assert_int_equal(bus_pending_calls(pair->client), 0);
}

static void notices_for_an_absent_peer_expire(void **state)
{
    Pair *pair = *state;
    pair_stop_server(pair);
    pair_notify(pair, pair->server_address, 1);
    assert_false(bus_is_drained(pair->client));
    RUN_UNTIL(pair, bus_is_drained(pair->client));
    assert_true(dropped(pair->client_metrics, "peer_away") == 1);
}

static void a_bad_or_busy_address_is_explained(void **state)
{
    Pair *pair = *state;
    const struct {
        const char *address;
        const uint8_t *key;
        const char *reason;
    } cases[] = {
        {pair->server_address, test_key, "in use"},
        {"127.0.0.1:7000", test_key, "ipc://PATH or tcp://HOST:PORT"},
        {"tcp://127.0.0.1:0", NULL, "cluster key"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        BusOptions options = {.loop = &pair->loop,
                              .listen = cases[index].address,
                              .key = cases[index].key,
                              .metrics = pair->client_metrics};
        Failure failure;
        assert_null(bus_create(options, &failure));
        assert_non_null(strstr(failure.text, cases[index].reason));
    }
}

static struct sockaddr_un server_path(const Pair *pair)
{
    struct sockaddr_un path = {.sun_family = AF_UNIX};
    text_copy(path.sun_path, sizeof path.sun_path, pair->server_address + strlen("ipc://"));
    return path;
}

static void a_listener_survives_a_peer_that_hangs_up_in_the_greeting(void **state)
{
    Pair *pair = *state;
    struct sockaddr_un path = server_path(pair);
    int deaf = socket(AF_UNIX, SOCK_STREAM, 0);
    shutdown(deaf, SHUT_RD); /* so that the greeting fails, however quick it is */
    assert_int_equal(connect(deaf, (struct sockaddr *)&path, sizeof path), 0);
    struct pollfd hung_up = {.fd = deaf};
    RUN_UNTIL(pair, poll(&hung_up, 1, 0) > 0);
    close(deaf);
    call(pair, &world_test_op_method, 1, 0);
    RUN_UNTIL(pair, pair->requests > 0);
}

static bool hang_up_on_callers(const Pair *pair, int listener)
{
    int caller = accept(listener, NULL, NULL);
    if (caller >= 0)
        close(caller);
    return dropped(pair->client_metrics, "peer_away") > 0;
}

static void a_caller_survives_a_listener_that_hangs_up_in_the_greeting(void **state)
{
    Pair *pair = *state;
    pair_stop_server(pair);
    struct sockaddr_un path = server_path(pair);
    int dying = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    assert_int_equal(bind(dying, (struct sockaddr *)&path, sizeof path), 0);
    assert_int_equal(listen(dying, 1), 0);
    call(pair, &world_test_op_method, 1, 0);
    for (double deadline = clock_seconds() + PATIENCE_S; !hang_up_on_callers(pair, dying);) {
        assert_true(clock_seconds() < deadline);
        uv_run(&pair->loop, UV_RUN_NOWAIT);
    }
    close(dying);
    pair_start_server(pair);
    RUN_UNTIL(pair, pair->requests > 0);
}

#define OVER_IPC(test)                                        \
    {                                                         \
#test " (ipc)", test, pair_open_ipc, pair_close, NULL \
    }
#define OVER_BOTH(test)                                       \
    OVER_IPC(test),                                           \
    {                                                         \
#test " (tcp)", test, pair_open_tcp, pair_close, NULL \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        OVER_BOTH(a_reply_follows_the_notices_written_before_it),
        OVER_BOTH(one_turn_is_one_batch_in_order),
        OVER_BOTH(a_call_that_may_wait_leaves_with_the_next_message_or_else_alone),
        OVER_BOTH(a_call_reaches_a_peer_that_restarts),
        OVER_BOTH(another_process_may_answer_a_stored_token),
        OVER_BOTH(a_call_reported_as_never_sent_never_arrives),
        OVER_BOTH(sizes_and_queues_are_bounded),
        OVER_BOTH(a_bad_or_busy_address_is_explained),
        OVER_IPC(silence_is_unknown_for_an_op_and_unavailable_for_a_query),
        OVER_IPC(overloaded_is_reported_only_if_every_copy_was_turned_away),
        OVER_IPC(a_lost_zone_is_reported_only_if_every_copy_was_turned_away),
        OVER_IPC(a_call_to_a_role_waits_for_a_replica),
        OVER_IPC(the_bus_refuses_bad_bodies_and_unknown_methods),
        OVER_IPC(calls_beyond_the_limit_are_refused),
        OVER_IPC(notices_for_an_absent_peer_expire),
        OVER_IPC(a_listener_survives_a_peer_that_hangs_up_in_the_greeting),
        OVER_IPC(a_caller_survives_a_listener_that_hangs_up_in_the_greeting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
