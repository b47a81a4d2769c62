#include "bench/bare_loop/load.h"
#include "core/clock.h"
#include "core/memory.h"
#include "core/ticks.h"

#include <stdlib.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

enum {
    BATCH_SIZE = 64,
    KERNEL_BUFFER_SIZE = 4 * 1024 * 1024,
    TICK_NANOSECONDS = NS_PER_SECOND / TICKS_PER_SECOND,
};

typedef struct {
    const Load *load;
    int descriptor;
    struct sockaddr_in *addresses; /* by player */
    double received;
    double sent;
    struct mmsghdr messages[BATCH_SIZE];
    struct iovec spans[BATCH_SIZE];
    struct sockaddr_in senders[BATCH_SIZE];
    uint8_t datagrams[BATCH_SIZE][LARGEST_DATAGRAM];
} Server;

int server_open(Load *load)
{
    int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    int size = KERNEL_BUFFER_SIZE;
    if (setsockopt(descriptor, SOL_SOCKET, SO_RCVBUFFORCE, &size, sizeof size) != 0)
        setsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &size, sizeof size);
    load->server = (struct sockaddr_in){AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof load->server;
    ASSERT(bind(descriptor, (struct sockaddr *)&load->server, length) == 0);
    ASSERT(getsockname(descriptor, (struct sockaddr *)&load->server, &length) == 0);
    return descriptor;
}

static void aim(Server *server, size_t index, struct sockaddr_in *address, size_t size)
{
    server->spans[index] = (struct iovec){server->datagrams[index], size};
    server->messages[index].msg_hdr = (struct msghdr){
        .msg_name = address,
        .msg_namelen = sizeof *address,
        .msg_iov = &server->spans[index],
        .msg_iovlen = 1,
    };
}

/* Returns whether there may be more. */
static bool receive_batch(Server *server)
{
    for (size_t index = 0; index < BATCH_SIZE; index++)
        aim(server, index, &server->senders[index], LARGEST_DATAGRAM);
    int count = recvmmsg(server->descriptor, server->messages, BATCH_SIZE, 0, NULL);
    for (int index = 0; index < count; index++) {
        uint32_t player =
            datagram_open(server->load, server->datagrams[index], server->messages[index].msg_len);
        server->addresses[player] = server->senders[index];
        server->received++;
    }
    return count == BATCH_SIZE;
}

static void send_batch(Server *server, uint32_t first, uint32_t tick)
{
    const Load *load = server->load;
    unsigned count = 0;
    for (; count < BATCH_SIZE && first + count < (uint32_t)load->count; count++) {
        datagram_seal(load, first + count, tick, server->datagrams[count], (size_t)load->bytes_out);
        aim(server, count, &server->addresses[first + count], (size_t)load->bytes_out);
    }
    int sent = sendmmsg(server->descriptor, server->messages, count, 0);
    server->sent += sent > 0 ? sent : 0;
}

static void run_ticks(Server *server, int timer, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        uint64_t due;
        ASSERT(read(timer, &due, sizeof due) == sizeof due);
        while (receive_batch(server))
            continue;
        for (uint32_t first = 0; first < (uint32_t)server->load->count; first += BATCH_SIZE)
            send_batch(server, first, tick);
    }
}

ServerFigures server_run(const Load *load, int descriptor)
{
    Server *server = NEW(Server);
    server->load = load;
    server->descriptor = descriptor;
    server->addresses = NEW_ARRAY(struct sockaddr_in, (size_t)load->count);
    int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    struct timespec period = {.tv_nsec = TICK_NANOSECONDS};
    ASSERT(timerfd_settime(timer, 0, &(struct itimerspec){period, period}, NULL) == 0);

    run_ticks(server, timer, TICKS_PER_SECOND); /* to learn everyone's address */
    server->received = 0;
    server->sent = 0;
    double began = clock_seconds();
    clock_t cpu_before = clock();
    run_ticks(server, timer, (uint32_t)(load->seconds * TICKS_PER_SECOND));
    double seconds = clock_seconds() - began;
    ServerFigures figures = {
        .cores = (double)(clock() - cpu_before) / CLOCKS_PER_SEC / seconds,
        .received_per_s = server->received / seconds / load->count,
        .sent_per_s = server->sent / seconds / load->count,
    };
    close(timer);
    free(server->addresses);
    free(server);
    return figures;
}
