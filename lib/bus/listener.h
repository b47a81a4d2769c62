/* Has a socket take connections, whatever a peer does while it connects. */
#pragma once

#include "bus/bus.h"

#include <nng/nng.h>

/* Until the socket is closed. `port` is the one that was bound, or 0 for ipc://. */
bool listener_start(nng_socket socket, const char *address, int *port, Failure *failure);
