#include "core/rng.h"
#include "rig.h"
#include "wire/transport/replay_window.h"

#include <string.h>

enum { STEP_COUNT = 240 };

static void the_window_agrees_with_a_list_of_all_that_arrived(UNUSED void **state)
{
    enum { SPAN = 100000 };
    static bool arrived[SPAN];
    Rng rng = rng_seeded(1);
    ReplayWindow window = {0};
    int highest = 0;
    while (highest < SPAN - 1000) {
        int ahead = rng_unit(&rng) < 0.002 ? 900 : 20;
        int sequence = rng_integer(&rng, highest > 300 ? highest - 300 : 0, highest + ahead);
        DropReason expected = arrived[sequence] ? DROP_REPLAYED : DROP_NONE;
        if (sequence <= highest - REPLAY_WINDOW_SIZE)
            expected = DROP_TOO_OLD;
        assert_int_equal(replay_window_admit(&window, (uint32_t)sequence), expected);
        arrived[sequence] = true;
        highest = sequence > highest ? sequence : highest;
    }
    assert_int_equal(replay_window_admit(&window, UINT32_MAX), DROP_NONE);
    assert_int_equal(replay_window_admit(&window, UINT32_MAX), DROP_REPLAYED);
    assert_int_equal(replay_window_admit(&window, 0), DROP_TOO_OLD);
}

/* Notes each payload, which is a step's number, and fails on one that has come before. */
static void give_once(Rig *rig, Datagram datagram, bool to_server, bool *arrived)
{
    rig->last_payload.size = 0;
    if (to_server)
        rig_give_server(rig, datagram);
    else if (datagram.path.remote_port == rig->client_path.remote_port)
        rig_give_client(rig, datagram);
    if (rig->last_payload.size == 0)
        return;
    uint64_t step;
    memcpy(&step, rig->last_payload.data, sizeof step);
    assert_in_range(step, 0, STEP_COUNT - 1);
    assert_false(arrived[step]);
    arrived[step] = true;
}

/* Each datagram may wait, be lost, or be delivered and wait to be delivered again. */
static void carry_badly(Rig *rig, Rng *rng, bool to_server, bool *arrived)
{
    Datagrams *queue = to_server ? &rig->to_server : &rig->to_client;
    for (size_t count = queue->count; count > 0; count--) {
        Datagram datagram = datagrams_take(queue);
        bool waits = rng_unit(rng) < 0.5;
        if (waits || rng_unit(rng) < 0.2)
            *ARRAY_PUSH(queue) = datagram;
        if (!waits && rng_unit(rng) >= 0.25)
            give_once(rig, datagram, to_server, arrived);
    }
}

static void play_badly_connected(uint64_t seed)
{
    Rng rng = rng_seeded(seed);
    Rig *rig = rig_create(transport_server_defaults());
    bool at_server[STEP_COUNT] = {0};
    bool at_client[STEP_COUNT] = {0};
    uint64_t moves_at = seed % 40;
    for (uint64_t step = 0; step < STEP_COUNT; step++) {
        rig->now += 1.0 / 30;
        rig->client_path.remote_port += step == moves_at;
        Bytes payload = {(const uint8_t *)&step, sizeof step};
        transport_client_update(rig->client, rig->now);
        transport_client_send(rig->client, payload, rig->now);
        transport_server_update(rig->server, rig->now);
        transport_server_send(rig->server, rig->connection, payload, rig->now);
        carry_badly(rig, &rng, true, at_server);
        carry_badly(rig, &rng, false, at_client);
    }
    assert_int_equal(rig->opened, 1);
    assert_int_equal(rig_session_port(rig), 2);
    assert_in_range(rig->server_payloads, STEP_COUNT / 4, STEP_COUNT);
    assert_in_range(rig->client_payloads, STEP_COUNT / 4, STEP_COUNT);
    rig_destroy(rig);
}

static void a_session_survives_loss_duplicates_reordering_and_a_move(UNUSED void **state)
{
    for (uint64_t seed = 0; seed < 80; seed++)
        play_badly_connected(seed);
}

static Datagram spoil(Datagram datagram, Rng *rng)
{
    datagram.path.remote_port = 99;
    if (rng_unit(rng) < 0.5)
        datagram.data[0] = (uint8_t)rng_integer(rng, 0, PACKET_TYPE_END);
    if (rng_unit(rng) < 0.5)
        datagram.size = (size_t)rng_integer(rng, 0, rng_unit(rng) < 0.9 ? 120 : 1201);
    datagram.data[rng_integer(rng, 1, 120)] = (uint8_t)rng_next(rng);
    return datagram;
}

static void spoilt_packets_change_nothing_and_are_never_amplified(void **state)
{
    Rig *rig = *state;
    Rng rng = rng_seeded(2);
    Datagram samples[2] = {rig_proven_hello(rig)};
    rig_give_server(rig, samples[0]);
    rig_settle(rig);
    samples[1] = rig_client_payload(rig, "seen on the way");
    rig_give_server(rig, samples[1]);

    for (int round = 0; round < 20000; round++) {
        Datagram spoilt = spoil(samples[round % 2], &rng);
        rig_give_server(rig, spoilt);
        if (rig->to_client.count > 0)
            assert_true(datagrams_take(&rig->to_client).size <= spoilt.size);
        assert_int_equal(rig->to_client.count, 0);
        assert_int_not_equal(rig_give_client(rig, spoilt), DROP_NONE);
    }
    assert_int_equal(rig->opened, 1);
    assert_int_equal(rig->server_payloads, 1);
    assert_int_equal(rig_session_port(rig), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_agrees_with_a_list_of_all_that_arrived),
        cmocka_unit_test(a_session_survives_loss_duplicates_reordering_and_a_move),
        RIG_TEST(spoilt_packets_change_nothing_and_are_never_amplified),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
