#include "messages/session.h"
#include "rig.h"
#include "wire/transport/cipher.h"

#include <string.h>

static Rig *connected(void **state)
{
    rig_settle(*state);
    return *state;
}

static void the_largest_payload_fills_a_datagram_unreadably(void **state)
{
    Rig *rig = connected(state);
    uint8_t text[TRANSPORT_PAYLOAD_LIMIT];
    memset(text, 'x', sizeof text);
    transport_server_send(rig->server, rig->connection, (Bytes){text, sizeof text}, rig->now);
    Datagram datagram = datagrams_take(&rig->to_client);
    assert_int_equal(datagram.size, TRANSPORT_DATAGRAM_LIMIT);
    assert_null(memmem(datagram.data, datagram.size, text, 8));
    assert_int_equal(rig_give_client(rig, datagram), DROP_NONE);
    assert_int_equal(rig->last_payload.size, sizeof text);
    assert_memory_equal(rig->last_payload.data, text, sizeof text);
}

static void every_change_to_a_packet_is_noticed(void **state)
{
    Rig *rig = connected(state);
    Datagram packet = rig_client_payload(rig, "8 bytes.");
    for (size_t bit = 0; bit < packet.size * 8; bit++) {
        Datagram changed = packet;
        changed.data[bit / 8] ^= 1U << bit % 8;
        assert_int_not_equal(rig_give_server(rig, changed), DROP_NONE);
    }
    for (Datagram cut = packet; cut.size-- > 0;)
        assert_int_equal(rig_give_server(rig, cut),
                         cut.size > TRANSPORT_OVERHEAD ? DROP_FORGED : DROP_TRUNCATED);
    assert_int_equal(rig_give_client(rig, packet), DROP_FORGED);
    assert_int_equal(rig->server_payloads, 0);

    assert_int_equal(rig_give_server(rig, packet), DROP_NONE);
    assert_int_equal(rig_give_server(rig, packet), DROP_REPLAYED);
    assert_int_equal(rig->server_payloads, 1);
}

static void a_nonce_is_never_used_twice(UNUSED void **state)
{
    Cipher cipher = {.sent_count = UINT32_MAX};
    Buffer datagram = {0};
    assert_true(cipher_seal(&cipher, PACKET_PAYLOAD, bytes_of_text("last"), &datagram));
    assert_false(cipher_seal(&cipher, PACKET_PAYLOAD, bytes_of_text("more"), &datagram));
    buffer_free(&datagram);
}

static void keep_alives_hold_a_session_and_silence_ends_it(void **state)
{
    Rig *rig = connected(state);
    rig_run(rig, 6 * TRANSPORT_TIMEOUT_S);
    assert_int_equal(transport_client_state(rig->client), TRANSPORT_CONNECTED);
    assert_int_equal(rig->closed, 0);

    Datagram last = rig_client_payload(rig, "last");
    rig_give_server(rig, last);
    rig->now += TRANSPORT_TIMEOUT_S - 1;
    rig_give_server(rig, last);
    transport_server_update(rig->server, rig->now);
    assert_int_equal(rig->closed, 0);
    transport_server_update(rig->server, rig->now + 1.5);
    transport_client_update(rig->client, rig->now + 1.5);
    assert_int_equal(rig->close_reason, REFUSE_TIMED_OUT);
    assert_client_closed(rig, REFUSE_TIMED_OUT);
}

static void a_client_that_leaves_is_reported_once(void **state)
{
    Rig *rig = connected(state);
    transport_client_close(rig->client);
    rig_run(rig, 2 * TRANSPORT_TIMEOUT_S);
    assert_int_equal(rig->closed, 1);
    assert_int_equal(rig->close_reason, ACCEPTED);
}

static void a_close_that_was_lost_is_repeated(void **state)
{
    Rig *rig = connected(state);
    transport_server_close(rig->server, rig->connection, REFUSE_REPLACED, "", rig->now);
    rig->to_client.count = 0;
    assert_int_equal(rig_give_server(rig, rig_client_payload(rig, "late")), DROP_CLOSED);
    rig_settle(rig);
    assert_client_closed(rig, REFUSE_REPLACED);
    assert_int_equal(rig->server_payloads + rig->closed, 0);
}

static void the_longest_text_of_a_close_arrives_whole(void **state)
{
    Rig *rig = connected(state);
    Buffer text = {0};
    for (int count = 0; count < CLOSE_DETAIL_LIMIT; count++)
        buffer_append_text(&text, "\U0001F411");
    assert_true(CLOSE_CODE_LIMIT + 1 + text.size <= CLOSE_BODY_LIMIT);
    buffer_append_u8(&text, 0);
    transport_server_close(rig->server, rig->connection, REFUSE_KICKED, (char *)text.data,
                           rig->now);
    rig_settle(rig);
    assert_client_closed(rig, REFUSE_KICKED);
    assert_string_equal(transport_client_close_detail(rig->client), (char *)text.data);
    buffer_free(&text);
}

static void every_refusal_code_fits_a_close(UNUSED void **state)
{
    for (Refusal reason = ACCEPTED + 1; reason < REFUSAL_COUNT; reason++)
        assert_in_range(strlen(refusal_code(reason)), 1, CLOSE_CODE_LIMIT);
}

static void the_rate_limit_allows_a_burst_and_then_the_rate(void **state)
{
    Rig *rig = connected(state);
    TransportServerOptions limits = transport_server_defaults();
    rig->now += 5;
    for (int count = 0; count < 1000; count++)
        assert_int_equal(rig_give_server(rig, rig_client_payload(rig, "fast")),
                         count < limits.packet_burst ? DROP_NONE : DROP_RATE_LIMITED);
    rig->now += 1;
    for (int count = 0; count < 1000; count++)
        rig_give_server(rig, rig_client_payload(rig, "fast"));
    assert_int_equal(rig->server_payloads, limits.packet_burst + limits.packets_per_second);
}

static void a_session_moves_once_the_new_address_has_answered(void **state)
{
    Rig *rig = connected(state);
    rig->client_path.remote_port = 2;
    Datagram moved = rig_client_payload(rig, "8 bytes.");
    rig_give_server(rig, moved);
    assert_int_equal(rig->server_payloads, 1);
    Datagram challenge = datagrams_take(&rig->to_client);
    assert_int_equal(challenge.path.remote_port, 2);
    assert_true(challenge.size <= moved.size);
    assert_int_equal(rig_session_port(rig), 1);

    rig_give_client(rig, challenge);
    Datagram answer = datagrams_take(&rig->to_server);
    answer.path.remote_port = 3;
    assert_int_equal(rig_give_server(rig, answer), DROP_BAD_ANSWER);
    assert_int_equal(rig_session_port(rig), 1);

    rig_give_server(rig, rig_client_payload(rig, "8 bytes."));
    rig_settle(rig);
    assert_int_equal(rig_session_port(rig), 2);
}

static void only_a_newest_packet_that_pays_for_it_is_challenged(void **state)
{
    Rig *rig = connected(state);
    Datagram older = rig_client_payload(rig, "sent first");
    Datagram newer = rig_client_payload(rig, "sent second");
    Datagram small = rig_client_payload(rig, "7 bytes");
    rig_give_server(rig, newer);
    older.path.remote_port = newer.path.remote_port = small.path.remote_port = 2;
    assert_int_equal(rig_give_server(rig, older), DROP_NONE);
    assert_int_equal(rig_give_server(rig, newer), DROP_REPLAYED);
    assert_int_equal(rig_give_server(rig, small), DROP_NONE);
    assert_int_equal(rig->to_client.count, 0);
}

static void a_client_that_sends_only_small_payloads_still_moves(void **state)
{
    Rig *rig = connected(state);
    rig->client_path.remote_port = 2;
    for (int step = 0; step < 15; step++) {
        transport_client_send(rig->client, bytes_of_text("x"), rig->now);
        rig_run(rig, 0.1);
    }
    assert_int_equal(rig_session_port(rig), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_largest_payload_fills_a_datagram_unreadably),
        RIG_TEST(every_change_to_a_packet_is_noticed),
        cmocka_unit_test(a_nonce_is_never_used_twice),
        RIG_TEST(keep_alives_hold_a_session_and_silence_ends_it),
        RIG_TEST(a_client_that_leaves_is_reported_once),
        RIG_TEST(a_close_that_was_lost_is_repeated),
        RIG_TEST(the_longest_text_of_a_close_arrives_whole),
        cmocka_unit_test(every_refusal_code_fits_a_close),
        RIG_TEST(the_rate_limit_allows_a_burst_and_then_the_rate),
        RIG_TEST(a_session_moves_once_the_new_address_has_answered),
        RIG_TEST(only_a_newest_packet_that_pays_for_it_is_challenged),
        RIG_TEST(a_client_that_sends_only_small_payloads_still_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
