#include "bus/listener.h"

#include "bus/address.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { OWNER_ONLY = 0600 };

/* Takes the place of libc's in the whole process, to report EPIPE as ECONNRESET. nng before 1.6.0
 * gets EPIPE when it greets a peer that has just hung up, takes it to mean that its own listener or
 * dialer was closed, and silently stops that for good (github.com/nanomsg/nng/issues/1518). Every
 * other caller treats the two errors alike. Listening afresh is no cure: that ends each connection,
 * and the peers that dial again can stop the new listener in the same way. */
__attribute__((visibility("default"))) ssize_t sendmsg(int fd, const struct msghdr *message,
                                                       int flags)
{
    ssize_t sent = syscall(SYS_sendmsg, fd, message, flags);
    if (sent < 0 && errno == EPIPE)
        errno = ECONNRESET;
    return sent;
}

bool listener_start(nng_socket socket, const char *address, int *port, Failure *failure)
{
    bool is_tcp = address_is_tcp(address);
    nng_listener listener;
    int error = nng_listener_create(&listener, socket, address);
    if (!error) {
        if (is_tcp)
            nng_listener_set_bool(listener, NNG_OPT_TCP_KEEPALIVE, true);
        else
            nng_listener_set_int(listener, NNG_OPT_IPC_PERMISSIONS, OWNER_ONLY);
        error = nng_listener_start(listener, 0);
    }
    *port = 0;
    if (!error && is_tcp)
        error = nng_listener_get_int(listener, NNG_OPT_TCP_BOUND_PORT, port);
    return !error || FAIL(failure, "the bus cannot listen on %s: %s", address, nng_strerror(error));
}
