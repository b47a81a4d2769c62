#include "gateway/udp/udp_socket.h"

#include "core/clock.h"
#include "core/log.h"
#include "core/memory.h"
#include "gateway/udp/socket_address.h"

#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BATCH_SIZE = 64,
    BATCHES_PER_TURN = 32, /* so that a flood cannot starve the rest of the loop */
    KERNEL_BUFFER_SIZE = 4 * 1024 * 1024,

    /* Waking for each datagram costs more than handling it, so after a read more may gather. */
    GATHER_MS = 3,
};

typedef struct {
    SocketAddress address;
    struct iovec span;
    uint8_t data[TRANSPORT_DATAGRAM_LIMIT + 1];
} Slot;

typedef struct {
    struct mmsghdr messages[BATCH_SIZE];
    Slot slots[BATCH_SIZE];
    Metric *packets;
    Metric *bytes;
} Batch;

struct UdpSocket {
    UdpSocketOptions options;
    int descriptor;
    int family;
    uv_poll_t readable;
    uv_timer_t gathering;
    uv_prepare_t before_wait;
    int open_handles;
    Batch incoming;
    Batch outgoing;
    unsigned outgoing_count;
    Metric *unsent;
};

static void count_message(Batch *batch, size_t size)
{
    metric_add(batch->packets, 1);
    metric_add(batch->bytes, (double)size);
}

static void flush(UdpSocket *udp)
{
    unsigned done = 0;
    while (done < udp->outgoing_count) {
        struct mmsghdr *rest = &udp->outgoing.messages[done];
        int sent = sendmmsg(udp->descriptor, rest, udp->outgoing_count - done, 0);
        for (int index = 0; index < sent; index++)
            count_message(&udp->outgoing, rest[index].msg_len);
        if (sent <= 0)
            metric_add(udp->unsent, 1);
        done += sent > 0 ? (unsigned)sent : 1;
    }
    udp->outgoing_count = 0;
}

void udp_socket_send(UdpSocket *udp, const NetworkPath *path, Bytes datagram)
{
    ASSERT(datagram.size <= TRANSPORT_DATAGRAM_LIMIT);
    Slot *slot = &udp->outgoing.slots[udp->outgoing_count];
    struct msghdr *message = &udp->outgoing.messages[udp->outgoing_count].msg_hdr;
    memcpy(slot->data, datagram.data, datagram.size);
    slot->span.iov_len = datagram.size;
    socket_address_prepare_send(&slot->address, udp->family, path, message);
    if (++udp->outgoing_count == BATCH_SIZE)
        flush(udp);
}

static int receive_batch(UdpSocket *udp)
{
    Batch *batch = &udp->incoming;
    int count = recvmmsg(udp->descriptor, batch->messages, BATCH_SIZE, 0, NULL);
    double now = clock_seconds();
    for (int index = 0; index < count; index++) {
        struct mmsghdr *message = &batch->messages[index];
        Slot *slot = &batch->slots[index];
        NetworkPath path = socket_address_path(&message->msg_hdr);
        count_message(batch, message->msg_len);
        Bytes datagram = {slot->data, message->msg_len};
        udp->options.receive(udp->options.context, &path, datagram, now);
        socket_address_prepare_receive(&slot->address, &message->msg_hdr);
    }
    return count > 0 ? count : 0;
}

/* Returns whether there was anything. */
static bool receive_waiting(UdpSocket *udp)
{
    int count = receive_batch(udp);
    bool found_any = count > 0;
    for (int batches = 1; count == BATCH_SIZE && batches < BATCHES_PER_TURN; batches++)
        count = receive_batch(udp);
    return found_any;
}

static void on_readable(uv_poll_t *readable, int status, int events);

static void on_gathered(uv_timer_t *gathering)
{
    UdpSocket *udp = gathering->data;
    if (receive_waiting(udp))
        return;
    uv_timer_stop(gathering);
    uv_poll_start(&udp->readable, UV_READABLE, on_readable);
}

static void on_readable(uv_poll_t *readable, UNUSED int status, UNUSED int events)
{
    UdpSocket *udp = readable->data;
    receive_waiting(udp);
    uv_poll_stop(readable);
    uv_timer_start(&udp->gathering, on_gathered, GATHER_MS, GATHER_MS);
}

static void on_before_wait(uv_prepare_t *before_wait)
{
    flush(before_wait->data);
}

/* Only a privileged process may force a size beyond net.core.rmem_max and wmem_max. */
static void enlarge_buffer(int descriptor, int forced_option, int option)
{
    int size = KERNEL_BUFFER_SIZE;
    if (setsockopt(descriptor, SOL_SOCKET, forced_option, &size, sizeof size) != 0)
        setsockopt(descriptor, SOL_SOCKET, option, &size, sizeof size);
}

static void enlarge_buffers(int descriptor)
{
    enlarge_buffer(descriptor, SO_RCVBUFFORCE, SO_RCVBUF);
    enlarge_buffer(descriptor, SO_SNDBUFFORCE, SO_SNDBUF);
    int size = 0;
    socklen_t length = sizeof size;
    getsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &size, &length);
    if (size < KERNEL_BUFFER_SIZE)
        LOG(LOG_INFO, "for many players, raise net.core.rmem_max and net.core.wmem_max",
            LOG_INTEGER("wanted", KERNEL_BUFFER_SIZE), LOG_INTEGER("granted", size));
}

/* The descriptor, or -1 with errno set. */
static int bind_to(const struct addrinfo *address)
{
    int family = address->ai_family;
    int descriptor = socket(family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0)
        return -1;
    int off = 0;
    if (family == AF_INET6)
        setsockopt(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, &off, sizeof off);
    if (socket_address_enable(descriptor, address->ai_addr) &&
        bind(descriptor, address->ai_addr, address->ai_addrlen) == 0)
        return descriptor;
    int error = errno;
    close(descriptor);
    errno = error;
    return -1;
}

static bool bind_port(UdpSocket *udp, Failure *failure)
{
    const char *host = udp->options.host;
    char port[sizeof "65535"];
    snprintf(port, sizeof port, "%u", (uint16_t)udp->options.port);
    struct addrinfo hints = {.ai_flags = AI_PASSIVE | AI_NUMERICSERV, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *address;
    int status = getaddrinfo(host, port, &hints, &address);
    if (status != 0)
        return FAIL(failure, "cannot find the address %s: %s", host, gai_strerror(status));
    udp->family = address->ai_family;
    udp->descriptor = bind_to(address);
    if (udp->descriptor < 0)
        failure_set(failure, "cannot listen on UDP port %s of %s: %s", port, host, strerror(errno));
    freeaddrinfo(address);
    return udp->descriptor >= 0;
}

static void prepare_batch(Batch *batch, Metrics *metrics, const char *direction)
{
    batch->packets = metrics_counter(
        metrics, (MetricName){"paddock_udp_packets_total", "Datagrams.", "direction", direction});
    batch->bytes =
        metrics_counter(metrics, (MetricName){"paddock_udp_bytes_total", "Bytes in datagrams.",
                                              "direction", direction});
    for (size_t index = 0; index < BATCH_SIZE; index++) {
        Slot *slot = &batch->slots[index];
        struct msghdr *message = &batch->messages[index].msg_hdr;
        slot->span = (struct iovec){slot->data, sizeof slot->data};
        *message = (struct msghdr){.msg_iov = &slot->span, .msg_iovlen = 1};
        socket_address_prepare_receive(&slot->address, message);
    }
}

UdpSocket *udp_socket_open(const UdpSocketOptions *options, Failure *failure)
{
    UdpSocket *udp = NEW(UdpSocket);
    udp->options = *options;
    if (!bind_port(udp, failure)) {
        free(udp);
        return NULL;
    }
    enlarge_buffers(udp->descriptor);
    prepare_batch(&udp->incoming, options->metrics, "in");
    prepare_batch(&udp->outgoing, options->metrics, "out");
    udp->unsent = metrics_counter(options->metrics,
                                  (MetricName){.name = "paddock_udp_unsent_total",
                                               .help = "Datagrams that the kernel did not take."});

    ASSERT(uv_poll_init(options->loop, &udp->readable, udp->descriptor) == 0);
    uv_timer_init(options->loop, &udp->gathering);
    uv_prepare_init(options->loop, &udp->before_wait);
    udp->readable.data = udp;
    udp->gathering.data = udp;
    udp->before_wait.data = udp;
    uv_poll_start(&udp->readable, UV_READABLE, on_readable);
    uv_prepare_start(&udp->before_wait, on_before_wait);
    return udp;
}

static void on_closed(uv_handle_t *handle)
{
    UdpSocket *udp = handle->data;
    if (--udp->open_handles == 0)
        free(udp);
}

void udp_socket_close(UdpSocket *udp)
{
    flush(udp);
    void *handles[] = {&udp->readable, &udp->gathering, &udp->before_wait};
    udp->open_handles = COUNT_OF(handles);
    for (size_t index = 0; index < COUNT_OF(handles); index++)
        uv_close(handles[index], on_closed);
    close(udp->descriptor);
}
