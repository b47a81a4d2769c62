/* Closing nng's sockets off the loop. Before nng 1.9.0 a close can wait for ever,
 * so each has a thread of its own, and one that hangs holds up neither the loop nor the others. */
#pragma once

#include "core/basics.h"

#include <nng/nng.h>

/* `owned`, which may be NULL, is freed once nng can no longer call back with it. */
void socket_close(nng_socket socket, void *owned);

/* Waits for every close so far. False if they were not done within a second. */
bool socket_close_await(void);
