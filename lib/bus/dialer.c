#include "bus/dialer.h"

#include "bus/socket_close.h"
#include "core/memory.h"

#include <nng/protocol/pipeline0/push.h>
#include <poll.h>
#include <string.h>

enum {
    RECONNECT_MIN_MS = 50,
    RECONNECT_MAX_MS = 250,
};

/* These two run on nng's threads. */
static void refuse_connection(nng_pipe pipe, UNUSED nng_pipe_ev event, UNUSED void *context)
{
    nng_pipe_close(pipe);
}

static void on_connection(nng_pipe pipe, nng_pipe_ev event, void *context)
{
    Dialer *dialer = context;
    pthread_mutex_lock(&dialer->sending);
    bool had_begun = dialer->state != DIALER_DIALLING;
    if (event == NNG_PIPE_EV_REM_POST)
        dialer->state = DIALER_ENDED;
    else if (!had_begun)
        dialer->state = DIALER_CONNECTED;
    pthread_mutex_unlock(&dialer->sending);
    if (event == NNG_PIPE_EV_ADD_PRE && had_begun)
        refuse_connection(pipe, event, NULL);
}

static int start_dialling(Dialer *dialer, const char *address)
{
    nng_socket socket = dialer->socket;
    nng_socket_set_int(socket, NNG_OPT_SENDBUF, 0);
    nng_socket_set_ms(socket, NNG_OPT_RECONNMINT, RECONNECT_MIN_MS);
    nng_socket_set_ms(socket, NNG_OPT_RECONNMAXT, RECONNECT_MAX_MS);
    nng_socket_set_bool(socket, NNG_OPT_TCP_KEEPALIVE, true);
    nng_pipe_notify(socket, NNG_PIPE_EV_ADD_PRE, on_connection, dialer);
    nng_pipe_notify(socket, NNG_PIPE_EV_REM_POST, on_connection, dialer);
    int error = nng_socket_get_int(socket, NNG_OPT_SENDFD, &dialer->ready_descriptor);
    return error ? error : nng_dial(socket, address, NULL, NNG_FLAG_NONBLOCK);
}

Dialer *dialer_open(const char *address, Failure *failure)
{
    Dialer *dialer = NEW(Dialer);
    pthread_mutex_init(&dialer->sending, NULL);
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
    nng_pipe_notify(dialer->socket, NNG_PIPE_EV_ADD_PRE, refuse_connection, NULL);
    nng_pipe_notify(dialer->socket, NNG_PIPE_EV_REM_POST, NULL, NULL);
    socket_close(dialer->socket, dialer);
}

bool dialer_send(Dialer *dialer, Bytes batch)
{
    nng_msg *message = NULL;
    ASSERT(nng_msg_alloc(&message, batch.size) == 0);
    memcpy(nng_msg_body(message), batch.data, batch.size);
    pthread_mutex_lock(&dialer->sending);
    bool is_sent = dialer->state == DIALER_CONNECTED &&
                   nng_sendmsg(dialer->socket, message, NNG_FLAG_NONBLOCK) == 0;
    pthread_mutex_unlock(&dialer->sending);
    if (!is_sent)
        nng_msg_free(message);
    return is_sent;
}

bool dialer_is_ready(const Dialer *dialer)
{
    return poll(&(struct pollfd){.fd = dialer->ready_descriptor, .events = POLLIN}, 1, 0) > 0;
}
