/* A UDP port on a libuv loop, read and written in batches. Nothing queues without bound: what the
 * kernel has no room for is lost, as it might be anywhere on the way. */
#pragma once

#include "core/failure.h"
#include "core/metrics.h"
#include "wire/transport/server.h"

#include <uv.h>

typedef struct UdpSocket UdpSocket;

typedef struct {
    uv_loop_t *loop;
    Metrics *metrics;
    const char *host;
    int port; /* 0 for any */

    /* A datagram over TRANSPORT_DATAGRAM_LIMIT is cut to one byte over. Must not close the socket.
     */
    void (*receive)(void *context, const NetworkPath *path, Bytes datagram, double now);
    void *context;
} UdpSocketOptions;

UdpSocket *udp_socket_open(const UdpSocketOptions *options, Failure *failure);

/* Sends what is waiting. The loop must run once more to release the rest. */
void udp_socket_close(UdpSocket *udp);

/* Copies the datagram, which leaves before the loop next waits. */
void udp_socket_send(UdpSocket *udp, const NetworkPath *path, Bytes datagram);
