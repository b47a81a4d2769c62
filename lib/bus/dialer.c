#include "bus/dialer.h"

#include "bus/address.h"
#include "bus/socket_close.h"
#include "core/clock.h"
#include "core/memory.h"

#include <nng/protocol/pipeline0/push.h>
#include <poll.h>

enum {
    RECONNECT_MIN_MS = 50,
    RECONNECT_MAX_MS = 250,
    LOOKUP_LIMIT_S = 8, /* a resolver turns to its second server after 5 */
};

/* On one of nng's threads. */
static void on_connection(UNUSED nng_pipe pipe, nng_pipe_ev event, void *context)
{
    Dialer *dialer = context;
    dialer->is_connected = event == NNG_PIPE_EV_ADD_POST;
    dialer->has_connected = true;
}

static int start_dialling(Dialer *dialer, const char *address)
{
    nng_socket socket = dialer->socket;
    nng_socket_set_int(socket, NNG_OPT_SENDBUF, 0);
    nng_socket_set_ms(socket, NNG_OPT_RECONNMINT, RECONNECT_MIN_MS);
    nng_socket_set_ms(socket, NNG_OPT_RECONNMAXT, RECONNECT_MAX_MS);
    nng_socket_set_bool(socket, NNG_OPT_TCP_KEEPALIVE, true);
    nng_pipe_notify(socket, NNG_PIPE_EV_ADD_POST, on_connection, dialer);
    nng_pipe_notify(socket, NNG_PIPE_EV_REM_POST, on_connection, dialer);
    int error = nng_socket_get_int(socket, NNG_OPT_SENDFD, &dialer->ready_descriptor);
    return error ? error : nng_dial(socket, address, NULL, NNG_FLAG_NONBLOCK);
}

Dialer *dialer_open(const char *address, Failure *failure)
{
    Dialer *dialer = NEW(Dialer);
    if (address_has_name(address))
        dialer->lookup_ends_at = clock_seconds() + LOOKUP_LIMIT_S;
    int error = nng_push0_open(&dialer->socket);
    if (!error)
        error = start_dialling(dialer, address);
    if (!error)
        return dialer;
    failure_set(failure, "%s", nng_strerror(error));
    dialer_close(dialer);
    return NULL;
}

void dialer_close(Dialer *dialer)
{
    nng_pipe_notify(dialer->socket, NNG_PIPE_EV_ADD_POST, NULL, NULL);
    nng_pipe_notify(dialer->socket, NNG_PIPE_EV_REM_POST, NULL, NULL);
    socket_close(dialer->socket, dialer);
}

bool dialer_may_await_lookup(const Dialer *dialer, double now)
{
    return !dialer->has_connected && now < dialer->lookup_ends_at;
}

bool dialer_is_ready(const Dialer *dialer)
{
    return poll(&(struct pollfd){.fd = dialer->ready_descriptor, .events = POLLIN}, 1, 0) > 0;
}
