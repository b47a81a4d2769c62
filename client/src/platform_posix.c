#include "client/src/platform.h"

#include "core/clock.h"
#include "core/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* A closed socket leaves an entry with a negative descriptor, which poll() skips. */
struct SocketSet {
    ARRAY(struct pollfd) entries;
};

/* Not connected, so that it follows the machine from one network to another. */
struct UdpSocket {
    SocketSet *set;
    size_t index;
    struct sockaddr_storage peer;
    socklen_t peer_size;
};

double platform_seconds(void)
{
    return clock_seconds();
}

SocketSet *socket_set_create(void)
{
    return NEW(SocketSet);
}

void socket_set_destroy(SocketSet *set)
{
    free(set->entries.items);
    free(set);
}

void socket_set_poll(SocketSet *set)
{
    if (set->entries.count > 0)
        poll(set->entries.items, set->entries.count, 0);
}

static size_t socket_set_add(SocketSet *set, int descriptor)
{
    size_t index = 0;
    while (index < set->entries.count && set->entries.items[index].fd >= 0)
        index++;
    struct pollfd *entry =
        index < set->entries.count ? &set->entries.items[index] : ARRAY_PUSH(&set->entries);
    *entry = (struct pollfd){.fd = descriptor, .events = POLLIN};
    return index;
}

static struct pollfd *entry_of(const UdpSocket *udp)
{
    return &udp->set->entries.items[udp->index];
}

static bool find_peer(UdpSocket *udp, const char *host, int port, int family, Failure *failure)
{
    char service[sizeof "65535"];
    snprintf(service, sizeof service, "%u", (uint16_t)port);
    struct addrinfo hints = {.ai_socktype = SOCK_DGRAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses = NULL;
    int error = getaddrinfo(host, service, &hints, &addresses);
    if (error)
        return FAIL(failure, "cannot find %s: %s", host, gai_strerror(error));

    const struct addrinfo *chosen = addresses;
    while (chosen->ai_family != family && chosen->ai_next)
        chosen = chosen->ai_next;
    memcpy(&udp->peer, chosen->ai_addr, chosen->ai_addrlen);
    udp->peer_size = chosen->ai_addrlen;
    freeaddrinfo(addresses);
    return true;
}

UdpSocket *udp_open(SocketSet *set, const char *host, int port, bool prefer_ipv6, Failure *failure)
{
    UdpSocket found = {.set = set};
    if (!find_peer(&found, host, port, prefer_ipv6 ? AF_INET6 : AF_INET, failure))
        return NULL;
    int descriptor = socket(found.peer.ss_family, SOCK_DGRAM, 0);
    if (descriptor < 0) {
        failure_set(failure, "cannot open a UDP socket: %s", strerror(errno));
        return NULL;
    }
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    found.index = socket_set_add(set, descriptor);
    UdpSocket *udp = NEW(UdpSocket);
    *udp = found;
    return udp;
}

void udp_close(UdpSocket *udp)
{
    close(entry_of(udp)->fd);
    *entry_of(udp) = (struct pollfd){.fd = -1};
    free(udp);
}

void udp_send(UdpSocket *udp, Bytes datagram)
{
    sendto(entry_of(udp)->fd, datagram.data, datagram.size, 0, (struct sockaddr *)&udp->peer,
           udp->peer_size);
}

bool udp_receive(UdpSocket *udp, uint8_t *buffer, size_t capacity, size_t *size)
{
    struct pollfd *entry = entry_of(udp);
    if (!entry->revents)
        return false;
    struct sockaddr_storage sender = {0};
    socklen_t sender_size = sizeof sender;
    ssize_t received =
        recvfrom(entry->fd, buffer, capacity, 0, (struct sockaddr *)&sender, &sender_size);
    if (received < 0) {
        entry->revents = 0;
        return false;
    }
    *size = memcmp(&sender, &udp->peer, udp->peer_size) == 0 ? (size_t)received : 0;
    return true;
}
