#include "gateway/udp/udp_socket.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

/* After the two that it needs. */
#include <cmocka.h>

enum { BURST = 150 }; /* more than two batches */

typedef struct {
    uv_loop_t loop;
    Metrics *metrics;
    UdpSocket *udp;
    int port;
    int received;
} Echo;

static void send_back(void *context, const NetworkPath *path, Bytes datagram, UNUSED double now)
{
    Echo *echo = context;
    echo->received++;
    udp_socket_send(echo->udp, path, datagram);
}

static UdpSocket *open_port(Echo *echo, const char *host, int port, Failure *failure)
{
    UdpSocketOptions options = {&echo->loop, echo->metrics, host, port, send_back, echo};
    return udp_socket_open(&options, failure);
}

/* The socket is the only thing that the loop polls. */
static void note_port(uv_handle_t *handle, void *context)
{
    uv_os_fd_t descriptor;
    if (uv_fileno(handle, &descriptor) != 0)
        return;
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
    } address = {0};
    socklen_t size = sizeof address;
    assert_int_equal(getsockname(descriptor, &address.any, &size), 0);
    ((Echo *)context)->port =
        ntohs(address.any.sa_family == AF_INET ? address.ipv4.sin_port : address.ipv6.sin6_port);
}

static void start_echo(Echo *echo, const char *host)
{
    *echo = (Echo){.metrics = metrics_create()};
    uv_loop_init(&echo->loop);
    echo->udp = open_port(echo, host, 0, NULL);
    assert_non_null(echo->udp);
    uv_walk(&echo->loop, note_port, echo);
    assert_int_not_equal(echo->port, 0);
}

static void stop_echo(Echo *echo)
{
    udp_socket_close(echo->udp);
    uv_run(&echo->loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&echo->loop), 0);
    metrics_destroy(echo->metrics);
}

/* A connected socket hears only the address that it asked. -1 if the machine lacks the address. */
static int connect_to(const char *host, int port)
{
    struct sockaddr_storage address;
    if (uv_ip4_addr(host, port, (struct sockaddr_in *)&address) != 0)
        uv_ip6_addr(host, port, (struct sockaddr_in6 *)&address);
    int client = socket(address.ss_family, SOCK_DGRAM, 0);
    if (client < 0)
        return -1;
    struct timeval timeout = {.tv_sec = 10};
    setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    if (connect(client, (struct sockaddr *)&address, sizeof address) == 0)
        return client;
    close(client);
    return -1;
}

static void assert_echoes(const char *bound, const char *asked)
{
    Echo echo;
    start_echo(&echo, bound);
    int client = connect_to(asked, echo.port);
    for (int number = 0; number < BURST; number++)
        assert_int_equal(write(client, &number, sizeof number), sizeof number);
    while (echo.received < BURST)
        uv_run(&echo.loop, UV_RUN_ONCE);
    uv_run(&echo.loop, UV_RUN_NOWAIT);

    bool returned[BURST] = {0};
    for (int count = 0; count < BURST; count++) {
        int number;
        assert_int_equal(read(client, &number, sizeof number), sizeof number);
        assert_false(returned[number]);
        returned[number] = true;
    }
    close(client);
    stop_echo(&echo);
}

static void skip_without_ipv6(void)
{
    int probe = connect_to("::1", 1);
    if (probe < 0)
        skip();
    close(probe);
}

static void a_wildcard_replies_from_the_address_that_was_asked(UNUSED void **state)
{
    assert_echoes("0.0.0.0", "127.0.0.2");
}

static void an_ipv6_wildcard_serves_both_families(UNUSED void **state)
{
    skip_without_ipv6();
    assert_echoes("::", "::1");
    assert_echoes("::", "127.0.0.2");
}

static void a_busy_port_is_named(UNUSED void **state)
{
    Echo echo;
    start_echo(&echo, "127.0.0.1");
    Failure failure;
    assert_null(open_port(&echo, "127.0.0.1", echo.port, &failure));
    assert_non_null(strstr(failure.text, "of 127.0.0.1: Address already in use"));
    stop_echo(&echo);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wildcard_replies_from_the_address_that_was_asked),
        cmocka_unit_test(an_ipv6_wildcard_serves_both_families),
        cmocka_unit_test(a_busy_port_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
