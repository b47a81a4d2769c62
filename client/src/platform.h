/* All that the library needs of the operating system: a clock and UDP sockets. A port replaces
 * platform_posix.c. */
#pragma once

#include "core/failure.h"

typedef struct UdpSocket UdpSocket;

/* Sockets that are asked together what has come. */
typedef struct SocketSet SocketSet;

/* Seconds from an arbitrary start. Never steps back. */
double platform_seconds(void);

SocketSet *socket_set_create(void);
void socket_set_destroy(SocketSet *set);

/* Learns which sockets have datagrams, in one system call. Does not wait. */
void socket_set_poll(SocketSet *set);

/* A socket to one peer. The preference matters for a name that has both kinds of address. */
UdpSocket *udp_open(SocketSet *set, const char *host, int port, bool prefer_ipv6, Failure *failure);
void udp_close(UdpSocket *udp);

/* A datagram that cannot be sent at once is lost. */
void udp_send(UdpSocket *udp, Bytes datagram);

/* The next datagram, if the last poll found any; false when there are no more. One that is not from
 * the peer has size 0. */
bool udp_receive(UdpSocket *udp, uint8_t *buffer, size_t capacity, size_t *size);
