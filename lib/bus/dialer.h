/* One connection to a peer. nng dials on its own threads until it is made, and looks the host's
 * name up afresh for each try.
 *
 * A dialer whose connection has ended must be replaced. If a peer hangs up just as a send
 * completes, nng leaves the freed pipe in the socket's ready list, and the next send or connection
 * would write to it. */
#pragma once

#include "core/failure.h"

#include <nng/nng.h>
#include <pthread.h>
#include <stdatomic.h>

typedef enum { DIALER_DIALLING, DIALER_CONNECTED, DIALER_ENDED } DialerState;

typedef struct {
    nng_socket socket;
    int ready_descriptor; /* readable while it would take a message */
    _Atomic DialerState state;
    pthread_mutex_t sending; /* nng frees a pipe only after its end has been noted under this */
} Dialer;

Dialer *dialer_open(const char *address, Failure *failure);

/* Does not wait. */
void dialer_close(Dialer *dialer);

/* False unless the connection is up and idle. */
bool dialer_send(Dialer *dialer, Bytes batch);

bool dialer_is_ready(const Dialer *dialer);
