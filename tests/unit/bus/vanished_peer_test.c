/* A machine that vanishes closes none of its connections, and another then takes its address. A
 * process that ends closes them all. */
#include "bus/dialer.h"
#include "bus/socket_close.h"
#include "tests/unit/bus/bus_pair.h"

#include <netinet/in.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

static const uint8_t pull_greeting[] = {0, 'S', 'P', 0, 0, 0x51, 0, 0};

static int listen_at(const char *address)
{
    int64_t port = 0;
    assert_true(text_to_integer(strrchr(address, ':') + 1, &port));
    struct sockaddr_in place = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    assert_int_equal(bind(listener, (struct sockaddr *)&place, sizeof place), 0);
    assert_int_equal(listen(listener, 1), 0);
    return listener;
}

static int greet_next(Pair *pair, int listener)
{
    int connection = -1;
    RUN_UNTIL(pair, (connection = accept(listener, NULL, NULL)) >= 0);
    uint8_t greeting[sizeof pull_greeting];
    assert_int_equal(recv(connection, greeting, sizeof greeting, MSG_WAITALL), sizeof greeting);
    assert_int_equal(write(connection, pull_greeting, sizeof pull_greeting), sizeof pull_greeting);
    return connection;
}

static void a_silent_connection_is_given_up_for_a_new_one(void **state)
{
    Pair *pair = *state;
    pair_stop_server(pair);
    int listener = listen_at(pair->server_address);
    BusCall call = pair_call(pair, &world_test_query_method, &(Note){.number = 1}, 0);
    bus_call(pair->client, &call);
    int connection = greet_next(pair, listener);
    RUN_UNTIL(pair, !bus_peer_is_away(pair->client, pair->server_address));
    close(listener);

    pair_start_server(pair);
    RUN_UNTIL(pair, bus_peer_is_away(pair->client, pair->server_address));
    RUN_UNTIL(pair, pair->requests > 0);
    close(connection);
}

static void a_socket_whose_connection_has_ended_takes_no_other(void **state)
{
    Pair *pair = *state;
    pair_stop_server(pair);
    int listener = listen_at(pair->server_address);
    Failure failure;
    Dialer *dialer = dialer_open(pair->server_address, &failure);
    int first = greet_next(pair, listener);
    RUN_UNTIL(pair, dialer_send(dialer, bytes_of_text("first")));
    close(first);
    RUN_UNTIL(pair, dialer->state == DIALER_ENDED);

    struct pollfd second = {.fd = greet_next(pair, listener), .events = POLLIN};
    assert_int_equal(poll(&second, 1, PATIENCE_S * MS_PER_SECOND), 1);
    assert_true(read(second.fd, &(char){0}, 1) <= 0);
    assert_false(dialer_send(dialer, bytes_of_text("second")));
    close(second.fd);
    close(listener);
    dialer_close(dialer);
    assert_true(socket_close_await());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_silent_connection_is_given_up_for_a_new_one,
                                        pair_open_tcp, pair_close),
        cmocka_unit_test_setup_teardown(a_socket_whose_connection_has_ended_takes_no_other,
                                        pair_open_tcp, pair_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
