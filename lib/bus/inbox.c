#include "bus/address.h"
#include "bus/bus_state.h"
#include "bus/listener.h"
#include "bus/socket_close.h"
#include "core/clock.h"
#include "core/log.h"
#include "core/memory.h"

#include <nng/protocol/pipeline0/pull.h>
#include <stdlib.h>

enum {
    BATCHES_PER_TURN = 64, /* so that a flood cannot starve the loop's timers */
    METHOD_NAME_SIZE = 128,
};

typedef struct {
    const Method *method;
    BusHandler *handle;
    void *context;
} Handler;

void bus_set_gate(Bus *bus, BusGate *gate, void *context)
{
    bus->gate = gate;
    bus->gate_context = context;
}

void bus_handle(Bus *bus, const Method *method, BusHandler *handler, void *context)
{
    free(map_remove_text(&bus->handlers, method->name));
    if (!handler)
        return;
    Handler *entry = NEW(Handler);
    *entry = (Handler){method, handler, context};
    map_put_text(&bus->handlers, method->name, entry);
}

static Refusal decode_request(Bus *bus, const Frame *frame, BusRequest *request, Failure *failure)
{
    const RecordType *type = request->method->request;
    void *body = arena_allocate(&bus->decoded, 1, type->size);
    request->body = body;
    Refusal refusal =
        record_decode(&Envelope_type, frame->preface, &bus->decoded, &request->envelope, failure);
    return refusal ? refusal : record_decode(type, frame->body, &bus->decoded, body, failure);
}

static void take_request(Bus *bus, const char *sender, const Frame *frame)
{
    BusRequest request = {.encoded = frame->body, .token.call = frame->call};
    text_copy(request.token.address, sizeof request.token.address, sender);
    char name[METHOD_NAME_SIZE];
    batch_copy_text(name, sizeof name, frame->name);
    const Handler *handler = map_get_text(&bus->handlers, name);
    if (!handler) {
        bus_refuse(bus, &request.token, REFUSE_UNKNOWN_METHOD, name);
        return;
    }
    request.method = handler->method;
    Failure failure;
    Refusal refusal = decode_request(bus, frame, &request, &failure);
    if (refusal) {
        LOG(LOG_WARNING, "a request is not valid", LOG_TEXT("method", name),
            LOG_TEXT("sender", sender), LOG_TEXT("reason", failure.text));
        bus_refuse(bus, &request.token, refusal, failure.text);
        return;
    }
    if (frame->call != 0 && bus->gate && !bus->gate(bus->gate_context, &request))
        bus_refuse(bus, &request.token, REFUSE_UNAVAILABLE, "");
    else
        handler->handle(handler->context, &request);
}

/* Always false. A wrong key or release shows in the log once, and after that in the metrics. */
static bool drop(Bus *bus, DropReason reason)
{
    static const char *const warnings[DROP_REASON_COUNT] = {
        [DROP_VERSION] = "dropping bus batches of a version that this release does not know",
        [DROP_FORGED] = "dropping bus batches that were not sealed with this cluster key",
    };
    if (warnings[reason] && metric_value(bus->metrics.drops[reason]) == 0)
        LOG(LOG_WARNING, warnings[reason]);
    metric_add(bus->metrics.drops[reason], 1);
    return false;
}

static bool admit_stream(Bus *bus, const BatchHeader *header, bool is_empty)
{
    double now = clock_seconds();
    StreamVerdict verdict = streams_admit(&bus->streams, header, now);
    if (verdict == STREAM_ACCEPTED)
        return true;
    if (verdict == STREAM_REPLAYED)
        return drop(bus, DROP_REPLAYED);
    peers_send_welcome(bus, header->sender, streams_welcome(&bus->streams, header->stream, now));
    if (!is_empty)
        drop(bus, DROP_UNKNOWN_STREAM);
    return false;
}

/* Leaves `frames` at the first frame of a batch that is genuine and new. */
static bool open_batch(Bus *bus, nng_msg *message, BatchHeader *header, Reader *frames)
{
    uint8_t *data = nng_msg_body(message);
    size_t size = nng_msg_len(message);
    if (size == 0)
        return drop(bus, DROP_MALFORMED);
    if (data[0] != BATCH_VERSION)
        return drop(bus, DROP_VERSION);
    if (bus->inbox_is_sealed && !seal_open(&bus->key, data, &size))
        return drop(bus, DROP_FORGED);
    *frames = reader_of((Bytes){data + 1, size - 1});
    if (!batch_read_header(frames, header))
        return drop(bus, DROP_MALFORMED);
    if (header->welcome.new_stream)
        peers_take_welcome(bus, header->welcome);
    return !bus->inbox_is_sealed || admit_stream(bus, header, !reader_has_more(frames));
}

static void take_batch(Bus *bus, nng_msg *message)
{
    BatchHeader header;
    Reader frames;
    if (!open_batch(bus, message, &header, &frames))
        return;
    metric_add(bus->metrics.batches_received, 1);
    peers_note_heard(bus, header.sender);
    for (Frame frame; batch_read_frame(&frames, &frame); arena_reset(&bus->decoded)) {
        if (frame.kind == FRAME_REQUEST)
            take_request(bus, header.sender, &frame);
        else if (frame.kind == FRAME_REPLY)
            calls_take_reply(bus, &frame);
    }
    if (frames.failed)
        drop(bus, DROP_MALFORMED);
}

static void on_readable(uv_poll_t *poll, UNUSED int status, UNUSED int events)
{
    Bus *bus = poll->data;
    for (int count = 0; count < BATCHES_PER_TURN; count++) {
        nng_msg *message = NULL;
        if (nng_recvmsg(bus->inbox, &message, NNG_FLAG_NONBLOCK) != 0)
            return;
        take_batch(bus, message);
        nng_msg_free(message);
    }
}

static int inbox_descriptor(const Bus *bus)
{
    int descriptor = -1;
    nng_socket_get_int(bus->inbox, NNG_OPT_RECVFD, &descriptor);
    return descriptor;
}

bool inbox_open(Bus *bus, const BusOptions *options, Failure *failure)
{
    const char *advertised =
        text_is_empty(options->advertise) ? options->listen : options->advertise;
    if (!bus_check_address(bus, options->listen, failure) ||
        !bus_check_address(bus, advertised, failure))
        return false;
    if (address_is_wildcard(advertised))
        return FAIL(failure, "peers cannot dial %s: advertise an address that they can",
                    advertised);
    if (nng_pull0_open(&bus->inbox) != 0 || inbox_descriptor(bus) < 0)
        return FAIL(failure, "cannot open a socket for the bus");
    nng_socket_set_size(bus->inbox, NNG_OPT_RECVMAXSZ, BATCH_SIZE_LIMIT);
    int port = 0;
    if (!listener_start(bus->inbox, options->listen, &port, failure)) {
        socket_close(bus->inbox, NULL);
        socket_close_await();
        return false;
    }
    bus->inbox_is_sealed = address_is_tcp(options->listen);
    address_fill_port(bus->address, advertised, port);
    return true;
}

void inbox_start(Bus *bus)
{
    ASSERT(uv_poll_init(bus->loop, &bus->readable, inbox_descriptor(bus)) == 0);
    bus->readable.data = bus;
    uv_poll_start(&bus->readable, UV_READABLE, on_readable);
}

void inbox_close(Bus *bus)
{
    socket_close(bus->inbox, NULL);
    streams_free(&bus->streams);
    map_free_with_values(&bus->handlers);
}
