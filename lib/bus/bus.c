#include "bus/bus_state.h"
#include "bus/socket_close.h"
#include "core/clock.h"
#include "core/log.h"
#include "core/memory.h"

#include <sodium.h>
#include <stdlib.h>

enum { SWEEP_INTERVAL_MS = 25, IDLE_SWEEP_INTERVAL_MS = 2000 };

static const char *const drop_reason_names[DROP_REASON_COUNT] = {
    [DROP_MALFORMED] = "malformed",
    [DROP_VERSION] = "version",
    [DROP_FORGED] = "forged",
    [DROP_REPLAYED] = "replayed",
    [DROP_UNKNOWN_STREAM] = "unknown_stream",
    [DROP_QUEUE_FULL] = "queue_full",
    [DROP_PEER_AWAY] = "peer_away",
};

static Metric *add_counter(Metrics *metrics, const char *name, const char *help)
{
    return metrics_counter(metrics, (MetricName){.name = name, .help = help});
}

static BusMetrics add_metrics(Metrics *metrics)
{
    MetricName pending = {.name = "paddock_bus_pending_calls", .help = "Calls not yet answered."};
    BusMetrics added = {
        .batches_sent = add_counter(metrics, "paddock_bus_batches_sent_total", "Batches sent."),
        .batches_received =
            add_counter(metrics, "paddock_bus_batches_received_total", "Batches accepted."),
        .bytes_sent =
            add_counter(metrics, "paddock_bus_sent_bytes_total", "Bytes in batches sent."),
        .resends = add_counter(metrics, "paddock_bus_resends_total", "Calls sent again."),
        .given_up = add_counter(metrics, "paddock_bus_given_up_total",
                                "Calls that ran out of time or could not be sent."),
        .pending_calls = metrics_gauge(metrics, pending),
    };
    for (int reason = 0; reason < DROP_REASON_COUNT; reason++) {
        MetricName name = {"paddock_bus_dropped_total",
                           "Batches not accepted and messages not sent.", "reason",
                           drop_reason_names[reason]};
        added.drops[reason] = metrics_counter(metrics, name);
    }
    return added;
}

static void on_sweep(uv_timer_t *timer)
{
    Bus *bus = timer->data;
    double now = clock_seconds();
    bus->sweeps_soon = false;
    peers_sweep(bus, now);
    calls_sweep(bus, now);
    streams_forget_idle(&bus->streams, now);
    metric_set(bus->metrics.pending_calls, (double)bus_pending_calls(bus));
    if (bus_pending_calls(bus) > 0)
        bus_sweep_soon(bus);
    else if (!bus->sweeps_soon)
        uv_timer_start(timer, on_sweep, IDLE_SWEEP_INTERVAL_MS, 0);
}

void bus_sweep_soon(Bus *bus)
{
    if (!bus->sweeps_soon)
        uv_timer_start(&bus->sweep, on_sweep, SWEEP_INTERVAL_MS, 0);
    bus->sweeps_soon = true;
}

Bus *bus_create(BusOptions options, Failure *failure)
{
    ASSERT(sodium_init() >= 0);
    Bus *bus = NEW(Bus);
    bus->loop = options.loop;
    bus->resolve = options.resolve;
    bus->resolve_context = options.resolve_context;
    bus->metrics = add_metrics(options.metrics);
    bus->has_key = options.key != NULL;
    if (bus->has_key)
        bus->key = seal_derive_key(options.key);
    if (!inbox_open(bus, &options, failure)) {
        free(bus);
        return NULL;
    }

    /* A random start keeps a late answer to an earlier process from settling one of these calls. */
    bus->calls.last_id = seal_random_id() / 4;
    TAILQ_INIT(&bus->calls.oldest_first);

    inbox_start(bus);
    uv_idle_init(bus->loop, &bus->turn_end);
    uv_timer_init(bus->loop, &bus->sweep);
    bus->turn_end.data = bus;
    bus->sweep.data = bus;
    bus_sweep_soon(bus);
    return bus;
}

static void on_handle_closed(uv_handle_t *handle)
{
    Bus *bus = handle->data;
    if (--bus->open_handles == 0)
        free(bus);
}

void bus_destroy(Bus *bus)
{
    if (!bus)
        return;
    void *handles[] = {&bus->readable, &bus->turn_end, &bus->sweep};
    bus->open_handles = COUNT_OF(handles);
    for (size_t index = 0; index < COUNT_OF(handles); index++)
        uv_close(handles[index], on_handle_closed);
    inbox_close(bus);
    peers_close(bus);
    socket_close_await();
    calls_close(bus);
    arena_free(&bus->decoded);
    buffer_free(&bus->envelope);
    buffer_free(&bus->body);
    buffer_free(&bus->batch);
    sodium_memzero(&bus->key, sizeof bus->key);
}

const char *bus_address(const Bus *bus)
{
    return bus->address;
}

static Bytes encode(Buffer *scratch, const RecordType *type, const void *record)
{
    buffer_clear(scratch);
    if (record)
        record_encode(type, record, scratch);
    return buffer_bytes(scratch);
}

void bus_stamp(Bus *bus, int64_t pack_generation, uint64_t pack_hash)
{
    bus->pack_generation = pack_generation;
    bus->pack_hash = pack_hash;
}

Frame bus_request_frame(Bus *bus, const Method *method, const Envelope *envelope, const void *body)
{
    Envelope stamped = envelope ? *envelope : (Envelope){0};
    if (method->kind != METHOD_NOTICE) {
        stamped.pack_generation = bus->pack_generation;
        stamped.pack_hash = bus->pack_hash;
    }
    return (Frame){
        .kind = FRAME_REQUEST,
        .name = bytes_of_text(method->name),
        .preface = encode(&bus->envelope, &Envelope_type, &stamped),
        .body = encode(&bus->body, method->request, body),
    };
}

void bus_notify(Bus *bus, const char *address, const Method *method, const Envelope *envelope,
                const void *body)
{
    Frame frame = bus_request_frame(bus, method, envelope, body);
    if (frame.body.size > BUS_BODY_LIMIT)
        LOG(LOG_ERROR, "a notice is too large to send", LOG_TEXT("method", method->name));
    else
        peers_write(bus, address, &frame);
}

void bus_reply_encoded(Bus *bus, const BusToken *token, Refusal refusal, const char *detail,
                       Bytes reply)
{
    if (token->call == 0)
        return;
    if (reply.size > BUS_BODY_LIMIT) {
        LOG(LOG_ERROR, "a reply is too large to send", LOG_INTEGER("bytes", reply.size));
        return;
    }
    Frame frame = {
        .kind = FRAME_REPLY,
        .call = token->call,
        .name = bytes_of_text(refusal_code(refusal)),
        .preface = bytes_of_text(text_or_empty(detail)),
        .body = reply,
    };
    peers_write(bus, token->address, &frame);
}

void bus_reply(Bus *bus, const BusToken *token, const Method *method, const void *reply)
{
    bus_reply_encoded(bus, token, ACCEPTED, NULL, encode(&bus->body, method->reply, reply));
}

void bus_refuse(Bus *bus, const BusToken *token, Refusal refusal, const char *detail)
{
    bus_reply_encoded(bus, token, refusal, detail, (Bytes){0});
}
