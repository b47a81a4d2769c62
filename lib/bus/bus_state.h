/* What the files of the bus share. Nothing outside lib/bus includes this. */
#pragma once

#include "bus/bus.h"
#include "bus/seal.h"
#include "bus/streams.h"

#include <nng/nng.h>
#include <sys/queue.h>

typedef enum {
    DROP_MALFORMED,
    DROP_VERSION,
    DROP_FORGED,
    DROP_REPLAYED,
    DROP_UNKNOWN_STREAM,
    DROP_QUEUE_FULL,
    DROP_PEER_AWAY,
    DROP_REASON_COUNT,
} DropReason;

typedef struct {
    Metric *batches_sent;
    Metric *batches_received;
    Metric *bytes_sent;
    Metric *resends;
    Metric *given_up;
    Metric *pending_calls;
    Metric *drops[DROP_REASON_COUNT];
} BusMetrics;

typedef struct Call Call;

typedef struct {
    TAILQ_HEAD(, Call) oldest_first;
    Map by_id;
    size_t bytes;
    BusCallId last_id;
    double next_log_at; /* of one that is given up */
} Calls;

struct Bus {
    uv_loop_t *loop;
    char address[BUS_ADDRESS_SIZE];
    bool has_key;
    SealKey key;
    BusResolver *resolve;
    void *resolve_context;
    BusGate *gate;
    void *gate_context;
    int64_t pack_generation;
    uint64_t pack_hash;
    BusMetrics metrics;

    nng_socket inbox;
    bool inbox_is_sealed;
    Streams streams;
    Map handlers; /* by method name */
    Map peers;    /* by address */
    Calls calls;

    uv_poll_t readable;
    uv_idle_t turn_end;
    uv_timer_t sweep;
    bool sweeps_soon;
    int open_handles;

    Arena decoded;   /* for the frame being handled */
    Buffer envelope; /* these three are scratch space for writing */
    Buffer body;
    Buffer batch;
};

/* inbox.c: the listening socket, and what arrives on it. */
bool inbox_open(Bus *bus, const BusOptions *options, Failure *failure);
void inbox_start(Bus *bus);
void inbox_close(Bus *bus);

/* peers.c: a socket and a queue for each address written to. */
bool peers_write(Bus *bus, const char *address, const Frame *frame);
void peers_send_welcome(Bus *bus, const char *address, Welcome welcome);
void peers_take_welcome(Bus *bus, Welcome welcome);
void peers_note_heard(Bus *bus, const char *address);
void peers_sweep(Bus *bus, double now);
void peers_close(Bus *bus);

/* calls.c: requests that wait for an answer. */
void calls_take_reply(Bus *bus, const Frame *frame);
bool calls_is_waiting(const Bus *bus, BusCallId id);
void calls_note_unqueued(Bus *bus, BusCallId id, bool was_sent);
void calls_sweep(Bus *bus, double now);
void calls_close(Bus *bus);

/* Call when something begins to wait: an idle bus sweeps only every few seconds. */
void bus_sweep_soon(Bus *bus);

/* The frame points into the bus's scratch space. `body` may be NULL. */
Frame bus_request_frame(Bus *bus, const Method *method, const Envelope *envelope, const void *body);
