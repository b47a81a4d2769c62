/* The client reaches the server through a relay, which keeps the last batch that it passed on. */
#include "bus/batch.h"
#include "tests/unit/bus/bus_pair.h"

#include <nng/nng.h>
#include <nng/protocol/pipeline0/pull.h>
#include <nng/protocol/pipeline0/push.h>
#include <string.h>

static const char secret[] = "correct horse battery staple";

static void send_raw(const Pair *pair, Bytes batch, nng_socket *socket)
{
    if (nng_socket_id(*socket) < 0) {
        assert_int_equal(nng_push0_open(socket), 0);
        assert_int_equal(nng_dial(*socket, pair->server_address, NULL, 0), 0);
    }
    assert_int_equal(nng_send(*socket, (void *)batch.data, batch.size, 0), 0);
}

/* True once the server has had a request. */
static bool relay(const Pair *pair, nng_socket from, nng_socket *to, Buffer *last)
{
    nng_msg *message = NULL;
    if (nng_recvmsg(from, &message, NNG_FLAG_NONBLOCK) == 0) {
        buffer_clear(last);
        buffer_append(last, (Bytes){nng_msg_body(message), nng_msg_len(message)});
        nng_msg_free(message);
        send_raw(pair, buffer_bytes(last), to);
    }
    return pair->requests > 0;
}

/* The batch that carried one notice to the server. */
static Buffer record_batch(Pair *pair)
{
    nng_socket from;
    nng_socket to = NNG_SOCKET_INITIALIZER;
    nng_listener listener;
    int port = 0;
    assert_int_equal(nng_pull0_open(&from), 0);
    assert_int_equal(nng_listen(from, "tcp://127.0.0.1:0", &listener, 0), 0);
    assert_int_equal(nng_listener_get_int(listener, NNG_OPT_TCP_BOUND_PORT, &port), 0);
    char address[BUS_ADDRESS_SIZE];
    snprintf(address, sizeof address, "tcp://127.0.0.1:%d", port);

    Note note = {.number = 1, .padding = bytes_of_text(secret)};
    bus_notify(pair->client, address, &world_test_notice_method, NULL, &note);
    Buffer batch = {0};
    RUN_UNTIL(pair, relay(pair, from, &to, &batch));
    nng_close(from);
    nng_close(to);
    return batch;
}

static void assert_dropped(Pair *pair, Bytes batch, const char *reason)
{
    int requests = pair->requests;
    double before = dropped(pair->server_metrics, reason);
    nng_socket socket = NNG_SOCKET_INITIALIZER;
    send_raw(pair, batch, &socket);
    RUN_UNTIL(pair, dropped(pair->server_metrics, reason) > before);
    nng_close(socket);
    assert_int_equal(pair->requests, requests);
}

static void a_batch_is_unreadable_and_cannot_be_altered(void **state)
{
    Pair *pair = *state;
    Buffer batch = record_batch(pair);
    assert_true(batch.size > strlen(secret));
    assert_null(memmem(batch.data, batch.size, secret, strlen(secret)));
    for (size_t index = 0; index < batch.size; index += 13) {
        batch.data[index] ^= 2;
        assert_dropped(pair, buffer_bytes(&batch), index == 0 ? "version" : "forged");
        batch.data[index] ^= 2;
        assert_dropped(pair, (Bytes){batch.data, index}, index == 0 ? "malformed" : "forged");
    }
    buffer_free(&batch);
}

static void a_replay_is_dropped_also_after_a_restart(void **state)
{
    Pair *pair = *state;
    Buffer batch = record_batch(pair);
    assert_dropped(pair, buffer_bytes(&batch), "replayed");
    pair_stop_server(pair);
    pair_start_server(pair);
    assert_dropped(pair, buffer_bytes(&batch), "unknown_stream");
    assert_dropped(pair, buffer_bytes(&batch), "unknown_stream");
    buffer_free(&batch);
}

static void a_process_with_another_key_is_not_heard(void **state)
{
    Pair *pair = *state;
    const uint8_t other_key[BUS_KEY_SIZE] = {9};
    BusOptions options = {.loop = &pair->loop,
                          .listen = "tcp://127.0.0.1:0",
                          .key = other_key,
                          .metrics = pair->client_metrics};
    Bus *stranger = bus_create(options, NULL);
    bus_notify(stranger, pair->server_address, &world_test_notice_method, NULL, &(Note){0});
    RUN_UNTIL(pair, dropped(pair->server_metrics, "forged") > 0);
    bus_destroy(stranger);
    assert_int_equal(pair->requests, 0);
}

static Buffer unsealed_batch(void)
{
    Buffer batch = {0};
    batch_begin(&batch, &(BatchHeader){.sender = "ipc://"});
    batch_append_frame(&batch, &(Frame){.kind = FRAME_REQUEST,
                                        .name = bytes_of_text(world_test_notice_method.name)});
    return batch;
}

static void an_unsealed_batch_is_not_taken_over_tcp(void **state)
{
    Buffer batch = unsealed_batch();
    assert_dropped(*state, buffer_bytes(&batch), "forged");
    buffer_free(&batch);
}

static void a_truncated_batch_is_dropped_over_ipc(void **state)
{
    Buffer batch = unsealed_batch();
    assert_dropped(*state, (Bytes){batch.data, 3}, "malformed");
    assert_dropped(*state, (Bytes){batch.data, batch.size - 1}, "malformed");
    buffer_free(&batch);
}

#define TEST(test, open) cmocka_unit_test_setup_teardown(test, open, pair_close)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_batch_is_unreadable_and_cannot_be_altered, pair_open_tcp),
        TEST(a_replay_is_dropped_also_after_a_restart, pair_open_tcp),
        TEST(a_process_with_another_key_is_not_heard, pair_open_tcp),
        TEST(an_unsealed_batch_is_not_taken_over_tcp, pair_open_tcp),
        TEST(a_truncated_batch_is_dropped_over_ipc, pair_open_ipc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
