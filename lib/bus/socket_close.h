/* Closing an nng socket in bounded time. nng_close in 1.5.2 can wait for ever, which would keep a
 * process from exiting, or freeze its loop. */
#pragma once

#include "core/basics.h"

#include <nng/nng.h>

/* False if nng was not done within a second: the socket is then left to it. */
bool socket_close(nng_socket socket);
