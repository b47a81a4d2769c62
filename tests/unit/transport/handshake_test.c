#include "rig.h"
#include "wire/transport/handshake.h"

static void connect_again(Rig *rig, VersionRange versions)
{
    rig_new_client(rig, versions);
    rig_settle(rig);
}

static void a_ticket_opens_one_session(void **state)
{
    Rig *rig = *state;
    rig_settle(rig);
    assert_int_equal(transport_client_state(rig->client), TRANSPORT_CONNECTED);
    connect_again(rig, TRANSPORT_VERSIONS);
    assert_client_closed(rig, REFUSE_BAD_TICKET);
    assert_int_equal(rig->opened, 1);
}

static void a_ticket_expires(void **state)
{
    Rig *rig = *state;
    rig->now += TICKET_LIFETIME_S;
    connect_again(rig, TRANSPORT_VERSIONS);
    assert_client_closed(rig, REFUSE_BAD_TICKET);
}

static void one_ticket_too_many_voids_the_owners_oldest(void **state)
{
    Rig *rig = *state;
    Ticket oldest = rig->ticket;
    rig_issue(rig, RIG_OWNER);
    Ticket second = rig->ticket;
    for (int count = 2; count <= TICKETS_PER_OWNER; count++)
        rig_issue(rig, RIG_OWNER);

    rig->ticket = oldest;
    connect_again(rig, TRANSPORT_VERSIONS);
    assert_client_closed(rig, REFUSE_BAD_TICKET);
    rig->ticket = second;
    connect_again(rig, TRANSPORT_VERSIONS);
    assert_int_equal(rig->opened, 1);
}

static void tickets_and_sessions_are_bounded(UNUSED void **state)
{
    TransportServerOptions options = transport_server_defaults();
    options.ticket_limit = 2;
    options.session_limit = 1;
    Rig *rig = rig_create(options);
    rig_settle(rig);
    assert_int_equal(rig_issue(rig, RIG_OWNER), ACCEPTED);
    assert_int_equal(rig_issue(rig, RIG_OWNER + 1), REFUSE_SERVER_FULL);
    connect_again(rig, TRANSPORT_VERSIONS);
    assert_client_closed(rig, REFUSE_SERVER_FULL);

    rig_run(rig, TRANSPORT_TIMEOUT_S + 1);
    connect_again(rig, TRANSPORT_VERSIONS);
    assert_int_equal(rig->opened, 2);
    assert_int_equal(rig_issue(rig, RIG_OWNER + 1), ACCEPTED);
    rig_destroy(rig);
}

static void the_newest_shared_version_is_agreed(void **state)
{
    assert_int_equal(handshake_agree_version((VersionRange){2, 5}, (VersionRange){1, 3}), 3);
    assert_int_equal(handshake_agree_version((VersionRange){2, 5}, (VersionRange){5, 9}), 5);
    assert_int_equal(handshake_agree_version((VersionRange){2, 5}, (VersionRange){1, 1}), 0);
    assert_int_equal(handshake_agree_version((VersionRange){2, 5}, (VersionRange){4, 3}), 0);

    Rig *rig = *state;
    connect_again(rig, (VersionRange){900, 901});
    assert_client_closed(rig, REFUSE_UPDATE_REQUIRED);
    connect_again(rig, (VersionRange){1, 901});
    assert_int_equal(transport_client_state(rig->client), TRANSPORT_CONNECTED);
}

static void a_changed_hello_opens_nothing_and_spares_the_ticket(void **state)
{
    Rig *rig = *state;
    Datagram hello = rig_proven_hello(rig);
    for (size_t index = 0; index < hello.size; index++) {
        Datagram changed = hello;
        changed.data[index] ^= 0x40;
        rig_give_server(rig, changed);
    }
    assert_int_equal(rig->opened, 0);
    for (size_t index = 0; index < rig->to_client.count; index++)
        assert_true(rig->to_client.items[index].size <= hello.size);
    assert_int_equal(rig_give_server(rig, hello), DROP_NONE);
    assert_int_equal(rig->opened, 1);
}

static void a_cookie_is_for_one_address_and_a_short_time(void **state)
{
    Rig *rig = *state;
    Datagram hello = rig_proven_hello(rig);
    Datagram elsewhere[] = {hello, hello};
    elsewhere[0].path.remote_port++;
    elsewhere[1].path.remote_ip[IP_ADDRESS_SIZE - 1]++;
    rig_give_server(rig, elsewhere[0]);
    rig_give_server(rig, elsewhere[1]);
    rig->now += 20;
    rig_give_server(rig, hello);
    assert_int_equal(rig->opened, 0);
    for (int reply = 0; reply < 3; reply++)
        assert_int_equal(datagrams_take(&rig->to_client).data[0], PACKET_COOKIE);
}

static void a_welcome_is_repeated_until_it_has_arrived(void **state)
{
    Rig *rig = *state;
    Datagram hello = rig_proven_hello(rig);
    rig_give_server(rig, hello);
    Datagram lost = datagrams_take(&rig->to_client);
    rig_give_server(rig, hello);
    assert_memory_equal(rig->to_client.items[0].data, lost.data, lost.size);
    rig_settle(rig);
    assert_int_equal(rig_give_server(rig, hello), DROP_REPLAYED);
    assert_int_equal(rig->opened, 1);
}

static void a_changed_welcome_is_dropped(void **state)
{
    Rig *rig = *state;
    rig_give_server(rig, rig_proven_hello(rig));
    Datagram welcome = datagrams_take(&rig->to_client);
    for (size_t index = 1; index < welcome.size; index++) {
        Datagram changed = welcome;
        changed.data[index] ^= 1;
        assert_int_equal(rig_give_client(rig, changed), DROP_FORGED);
    }
    assert_int_equal(rig_give_client(rig, welcome), DROP_NONE);
}

static void a_refusal_for_another_attempt_is_dropped(void **state)
{
    Rig *rig = *state;
    rig_new_client(rig, (VersionRange){900, 900});
    rig_give_server(rig, rig_proven_hello(rig));
    Datagram refusal = datagrams_take(&rig->to_client);
    rig_new_client(rig, TRANSPORT_VERSIONS);
    assert_int_equal(rig_give_client(rig, refusal), DROP_FORGED);
    assert_int_equal(transport_client_state(rig->client), TRANSPORT_CONNECTING);
}

static void keys_depend_on_the_direction_and_on_both_ends(UNUSED void **state)
{
    uint8_t secret[TRANSPORT_SECRET_SIZE] = {1};
    Cipher ciphers[] = {
        handshake_cipher(&(Offer){0}, &(Welcome){0}, secret, FROM_CLIENT),
        handshake_cipher(&(Offer){0}, &(Welcome){0}, secret, FROM_SERVER),
        handshake_cipher(&(Offer){.random = {1}}, &(Welcome){0}, secret, FROM_CLIENT),
        handshake_cipher(&(Offer){0}, &(Welcome){.random = {1}}, secret, FROM_CLIENT),
    };
    assert_memory_equal(ciphers[0].send_key, ciphers[1].receive_key, AEAD_KEY_SIZE);
    for (size_t index = 1; index < COUNT_OF(ciphers); index++)
        assert_memory_not_equal(ciphers[0].send_key, ciphers[index].send_key, AEAD_KEY_SIZE);
}

static void an_unanswered_hello_times_out(void **state)
{
    Rig *rig = *state;
    transport_client_update(rig->client, rig->now + TRANSPORT_TIMEOUT_S);
    assert_client_closed(rig, REFUSE_TIMED_OUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_ticket_opens_one_session),
        RIG_TEST(a_ticket_expires),
        RIG_TEST(one_ticket_too_many_voids_the_owners_oldest),
        cmocka_unit_test(tickets_and_sessions_are_bounded),
        RIG_TEST(the_newest_shared_version_is_agreed),
        RIG_TEST(a_changed_hello_opens_nothing_and_spares_the_ticket),
        RIG_TEST(a_cookie_is_for_one_address_and_a_short_time),
        RIG_TEST(a_welcome_is_repeated_until_it_has_arrived),
        RIG_TEST(a_changed_welcome_is_dropped),
        RIG_TEST(a_refusal_for_another_attempt_is_dropped),
        cmocka_unit_test(keys_depend_on_the_direction_and_on_both_ends),
        RIG_TEST(an_unanswered_hello_times_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
