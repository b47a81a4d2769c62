/* nng is given no queue of its own: it takes a batch only when the connection is up and idle. All
 * that waits is therefore here, where it can be bounded, expired, and known not to have left. */
#include "bus/address.h"
#include "bus/bus_state.h"
#include "bus/dialer.h"
#include "core/clock.h"
#include "core/log.h"
#include "core/memory.h"

#include <stdlib.h>

enum {
    PEER_LIMIT = 2048,
    PEER_IDLE_S = 60,
    LOOKUP_LIMIT_S = 8, /* a resolver turns to its second server after 5 */
};

static const double QUEUE_PATIENCE_S = 1.0;
static const double PROBE_INTERVAL_S = 0.1;
static const double SUSPECT_SILENCE_S = 0.3;
static const double LONGEST_SILENCE_S = 3.0;

/* One frame in the queue. `call` is 0 unless it is a copy of one of our own calls. */
typedef struct {
    size_t size;
    BusCallId call;
} Queued;

typedef struct {
    Bus *bus;
    char address[BUS_ADDRESS_SIZE];
    Dialer *dialer;
    uv_poll_t *ready;
    bool is_redialled;
    double lookup_ends_at; /* at the latest, for the first connection; 0 without a name */

    Buffer frames;
    ARRAY(Queued) queue;
    bool is_holding; /* all of the queue may wait, and does until the next sweep */
    double queued_at;
    double used_at;
    double sent_at;
    double asked_at; /* for the first time since it was last heard; or 0 */

    uint64_t stream;
    uint64_t sequence;
    bool awaits_welcome;
    Welcome welcome; /* to be sent */
} Peer;

static void flush_peer(Peer *peer);

static Dialer *dial(Bus *bus, const char *address, Failure *failure)
{
    if (bus->peers.count < PEER_LIMIT)
        return bus_check_address(bus, address, failure) ? dialer_open(address, failure) : NULL;
    failure_set(failure, "there are %d peers already", PEER_LIMIT);
    return NULL;
}

static void attach_dialer(Peer *peer, Dialer *dialer)
{
    peer->dialer = dialer;
    peer->ready = NEW(uv_poll_t);
    ASSERT(uv_poll_init(peer->bus->loop, peer->ready, dialer->ready_descriptor) == 0);
    peer->ready->data = peer;
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void detach_dialer(Peer *peer)
{
    uv_close((uv_handle_t *)peer->ready, free_handle);
    dialer_close(peer->dialer);
}

static void replace_ended_dialer(Peer *peer)
{
    if (peer->dialer->state != DIALER_ENDED)
        return;
    Failure failure;
    Dialer *next = dialer_open(peer->address, &failure);
    if (!next)
        return;
    detach_dialer(peer);
    attach_dialer(peer, next);
    peer->is_redialled = true;
    peer->lookup_ends_at = 0;
}

static Peer *open_peer(Bus *bus, const char *address)
{
    Failure failure;
    Dialer *dialer = dial(bus, address, &failure);
    if (!dialer) {
        LOG(LOG_WARNING, "cannot dial a peer", LOG_TEXT("address", address),
            LOG_TEXT("reason", failure.text));
        return NULL;
    }
    Peer *peer = NEW(Peer);
    peer->bus = bus;
    text_copy(peer->address, sizeof peer->address, address);
    peer->stream = seal_random_id();
    peer->awaits_welcome = address_is_tcp(address);
    if (address_has_name(address))
        peer->lookup_ends_at = clock_seconds() + LOOKUP_LIMIT_S;
    attach_dialer(peer, dialer);
    map_put_text(&bus->peers, peer->address, peer);
    return peer;
}

static void close_peer(Peer *peer)
{
    map_remove_text(&peer->bus->peers, peer->address);
    detach_dialer(peer);
    buffer_free(&peer->frames);
    free(peer->queue.items);
    free(peer);
}

static void on_turn_end(uv_idle_t *idle)
{
    bus_flush(idle->data);
}

/* The peer, which will be flushed at the end of this loop turn. NULL if it cannot be dialled. */
static Peer *use_peer(Bus *bus, const char *address)
{
    if (text_is_empty(address))
        return NULL;
    Peer *peer = map_get_text(&bus->peers, address);
    if (!peer)
        peer = open_peer(bus, address);
    if (peer) {
        peer->used_at = clock_seconds();
        uv_idle_start(&bus->turn_end, on_turn_end);
    }
    return peer;
}

bool peers_write(Bus *bus, const char *address, const Frame *frame)
{
    Peer *peer = use_peer(bus, address);
    if (!peer)
        return false;
    size_t start = peer->frames.size;
    batch_append_frame(&peer->frames, frame);
    if (peer->frames.size > BATCH_FRAMES_LIMIT) {
        peer->frames.size = start;
        metric_add(bus->metrics.drops[DROP_QUEUE_FULL], 1);
        return false;
    }
    peer->is_holding = frame->may_wait && (peer->is_holding || peer->queue.count == 0);
    if (peer->queue.count == 0)
        peer->queued_at = peer->used_at;
    BusCallId call = frame->kind == FRAME_REQUEST ? frame->call : 0;
    *ARRAY_PUSH(&peer->queue) = (Queued){peer->frames.size - start, call};
    return true;
}

void peers_send_welcome(Bus *bus, const char *address, Welcome welcome)
{
    Peer *peer = use_peer(bus, address);
    if (peer)
        peer->welcome = welcome;
}

/* A process may be dialled by several addresses, so the stream says which peer is meant. */
void peers_take_welcome(Bus *bus, Welcome welcome)
{
    size_t cursor = 0;
    for (Peer *peer; (peer = map_next(&bus->peers, &cursor));) {
        if (peer->stream != welcome.old_stream)
            continue;
        peer->stream = welcome.new_stream;
        peer->awaits_welcome = false;
        peer->asked_at = 0;
        uv_idle_start(&bus->turn_end, on_turn_end);
    }
}

static void empty_queue(Peer *peer, bool was_sent)
{
    for (size_t index = 0; index < peer->queue.count; index++)
        calls_note_unqueued(peer->bus, peer->queue.items[index].call, was_sent);
    peer->queue.count = 0;
    buffer_clear(&peer->frames);
}

static void drop_queue(Peer *peer)
{
    metric_add(peer->bus->metrics.drops[DROP_PEER_AWAY], (double)peer->queue.count);
    empty_queue(peer, false);
}

/* A call that ended while it was queued may have been reported as never sent, so it stays so. */
static void append_queue(const Peer *peer, Buffer *batch)
{
    const uint8_t *next = peer->frames.data;
    for (size_t index = 0; index < peer->queue.count; index++) {
        Queued queued = peer->queue.items[index];
        if (queued.call == 0 || calls_is_waiting(peer->bus, queued.call))
            buffer_append(batch, (Bytes){next, queued.size});
        next += queued.size;
    }
}

static Bytes build_batch(Peer *peer)
{
    Bus *bus = peer->bus;
    BatchHeader header = {
        .stream = peer->stream, .sequence = ++peer->sequence, .welcome = peer->welcome};
    text_copy(header.sender, sizeof header.sender, bus->address);
    buffer_clear(&bus->batch);
    batch_begin(&bus->batch, &header);
    if (!peer->awaits_welcome)
        append_queue(peer, &bus->batch);
    if (address_is_tcp(peer->address))
        seal_batch(&bus->key, &bus->batch);
    return buffer_bytes(&bus->batch);
}

static bool expects_answer(const Peer *peer)
{
    for (size_t index = 0; index < peer->queue.count; index++) {
        if (peer->queue.items[index].call)
            return true;
    }
    return peer->awaits_welcome || peer->welcome.new_stream;
}

static bool send_batch(Peer *peer)
{
    Bytes batch = build_batch(peer);
    if (!dialer_send(peer->dialer, batch))
        return false;
    metric_add(peer->bus->metrics.batches_sent, 1);
    metric_add(peer->bus->metrics.bytes_sent, (double)batch.size);
    peer->sent_at = clock_seconds();
    if (peer->asked_at == 0 && expects_answer(peer))
        peer->asked_at = peer->sent_at;
    peer->welcome = (Welcome){0};
    if (!peer->awaits_welcome)
        empty_queue(peer, true);
    return true;
}

static bool has_batch_due(const Peer *peer)
{
    if (peer->welcome.new_stream)
        return true;
    if (peer->queue.count == 0 || peer->is_holding)
        return false;
    return !peer->awaits_welcome || clock_seconds() - peer->sent_at >= PROBE_INTERVAL_S;
}

static void on_ready(uv_poll_t *poll, UNUSED int status, UNUSED int events)
{
    uv_poll_stop(poll);
    flush_peer(poll->data);
}

static void flush_peer(Peer *peer)
{
    replace_ended_dialer(peer);
    bool is_blocked = uv_is_active((uv_handle_t *)peer->ready);
    if (!is_blocked && has_batch_due(peer) && !send_batch(peer))
        uv_poll_start(peer->ready, UV_READABLE, on_ready);
    if (peer->queue.count > 0)
        bus_sweep_soon(peer->bus);
}

void bus_flush(Bus *bus)
{
    uv_idle_stop(&bus->turn_end);
    size_t cursor = 0;
    for (Peer *peer; (peer = map_next(&bus->peers, &cursor));)
        flush_peer(peer);
}

void peers_note_heard(Bus *bus, const char *address)
{
    Peer *peer = map_get_text(&bus->peers, address);
    if (peer)
        peer->asked_at = 0;
}

static double silence_s(const Peer *peer, double now)
{
    return peer->asked_at > 0 ? now - peer->asked_at : 0;
}

bool bus_peer_is_away(const Bus *bus, const char *address)
{
    const Peer *peer = map_get_text(&bus->peers, address);
    return peer && (peer->dialer->state != DIALER_CONNECTED ||
                    silence_s(peer, clock_seconds()) > SUSPECT_SILENCE_S);
}

bool bus_peer_has_hung_up(const Bus *bus, const char *address)
{
    const Peer *peer = map_get_text(&bus->peers, address);
    DialerState state = peer ? peer->dialer->state : DIALER_CONNECTED;
    return state == DIALER_ENDED || (state == DIALER_DIALLING && peer->is_redialled);
}

bool bus_is_drained(const Bus *bus)
{
    double now = clock_seconds();
    size_t cursor = 0;
    for (const Peer *peer; (peer = map_next(&bus->peers, &cursor));) {
        bool may_be_writing =
            now - peer->sent_at < QUEUE_PATIENCE_S && !dialer_is_ready(peer->dialer);
        if (peer->queue.count > 0 || may_be_writing)
            return false;
    }
    return true;
}

/* A machine that vanishes leaves its connections looking sound for many minutes, while its name
 * may already lead to another. The next write dials afresh. */
static bool give_up_if_silent(Peer *peer, double now)
{
    if (silence_s(peer, now) < LONGEST_SILENCE_S)
        return false;
    peer->asked_at = 0;
    if (!address_is_tcp(peer->address))
        return false;
    drop_queue(peer);
    close_peer(peer);
    return true;
}

void peers_sweep(Bus *bus, double now)
{
    size_t cursor = 0;
    for (Peer *peer; (peer = map_next(&bus->peers, &cursor));) {
        if (give_up_if_silent(peer, now))
            continue;
        peer->is_holding = false;
        flush_peer(peer);
        /* A ready peer is not at fault: this process was slow, and the queue is about to leave. */
        bool is_overdue = peer->queue.count > 0 && now - peer->queued_at > QUEUE_PATIENCE_S;
        if (is_overdue && (peer->awaits_welcome || !dialer_is_ready(peer->dialer)))
            drop_queue(peer);
        /* A dial to a machine that has vanished can hang for minutes. The next write dials afresh,
         * unless that would only begin the wait for a name again. */
        bool is_lost =
            is_overdue && peer->dialer->state != DIALER_CONNECTED && now >= peer->lookup_ends_at;
        if (peer->queue.count == 0 && (is_lost || now - peer->used_at > PEER_IDLE_S))
            close_peer(peer);
    }
}

void peers_close(Bus *bus)
{
    size_t cursor = 0;
    for (Peer *peer; (peer = map_next(&bus->peers, &cursor));)
        close_peer(peer);
    map_free(&bus->peers);
}
