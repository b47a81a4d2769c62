/* The connection to one peer, which nng keeps up on its own threads. It looks the host's name up
 * afresh each time that it connects. */
#pragma once

#include "core/failure.h"

#include <nng/nng.h>
#include <stdatomic.h>

typedef struct {
    nng_socket socket;    /* takes a message only when the connection is up and idle */
    int ready_descriptor; /* readable while it would */
    atomic_bool is_connected;
    atomic_bool has_connected;
    double lookup_ends_at; /* at the latest, for the first; 0 without a name */
} Dialer;

Dialer *dialer_open(const char *address, Failure *failure);

/* Does not wait. */
void dialer_close(Dialer *dialer);

bool dialer_is_ready(const Dialer *dialer);

/* If so, a new dialer would only begin the wait again. */
bool dialer_may_await_lookup(const Dialer *dialer, double now);
