#include "bus/bus_state.h"
#include "bus/resend_schedule.h"
#include "core/clock.h"
#include "core/log.h"
#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

enum { CODE_SIZE = 128, STATUS_UNAVAILABLE = 503 };

static const double LOG_INTERVAL_S = 1;

struct Call {
    TAILQ_ENTRY(Call) link;
    BusCallId id;
    const Method *method;
    char *address; /* or NULL for any process in `role` */
    Role role;
    Buffer envelope;
    Buffer body;
    BusCallback *on_reply;
    void *context;
    uint64_t tag;

    ResendSchedule schedule;
    uint64_t subject;
    bool may_wait;
    bool is_queued;
    int copies_turned_away;
    Refusal if_unchanged; /* what to report if time runs out and no copy can have applied */
};

static const char *choose_address(Bus *bus, const Call *call)
{
    if (call->address)
        return call->address;
    uint64_t subject = call->schedule.copies_sent == 0 ? call->subject : 0;
    return bus->resolve ? bus->resolve(bus->resolve_context, call->role, subject) : NULL;
}

/* With no address to go to, the next sweep tries again. */
static void queue_copy(Bus *bus, Call *call, double now)
{
    const char *address = choose_address(bus, call);
    if (!address)
        return;
    Frame frame = {
        .kind = FRAME_REQUEST,
        .call = call->id,
        .name = bytes_of_text(call->method->name),
        .preface = buffer_bytes(&call->envelope),
        .body = buffer_bytes(&call->body),
        .may_wait = call->may_wait,
    };
    call->is_queued = peers_write(bus, address, &frame);
    resend_postpone(&call->schedule, now);
}

void calls_note_unqueued(Bus *bus, BusCallId id, bool was_sent)
{
    Call *call = map_get_id(&bus->calls.by_id, id);
    if (!call)
        return;
    call->is_queued = false;
    if (!was_sent)
        return;
    metric_add(bus->metrics.resends, call->schedule.copies_sent > 0);
    resend_note_sent(&call->schedule, clock_seconds());
}

static Refusal check_room(const Calls *calls, Bytes body)
{
    if (body.size > BUS_BODY_LIMIT)
        return REFUSE_BODY_TOO_LARGE;
    if (calls->by_id.count >= BUS_CALL_LIMIT || calls->bytes + body.size > BUS_CALL_BYTES_LIMIT)
        return REFUSE_OVERLOADED;
    return ACCEPTED;
}

static Call *add_call(Calls *calls, const BusCall *request, double now)
{
    Call *call = NEW(Call);
    *call = (Call){
        .id = ++calls->last_id,
        .method = request->method,
        .address = request->address ? memory_copy_text(request->address) : NULL,
        .role = request->to_role ? request->role : request->method->receiver,
        .subject = request->envelope.subject,
        .may_wait = request->may_wait,
        .on_reply = request->on_reply,
        .context = request->context,
        .tag = request->tag,
        .schedule = resend_schedule(request->timeout_s > 0 ? now + request->timeout_s : INFINITY),
        .if_unchanged = REFUSE_UNAVAILABLE,
    };
    ASSERT(call->address || call->role < ROLE_COUNT);
    TAILQ_INSERT_TAIL(&calls->oldest_first, call, link);
    map_put_id(&calls->by_id, call->id, call);
    return call;
}

BusCallId bus_call(Bus *bus, const BusCall *request)
{
    Frame frame = bus_request_frame(bus, request->method, &request->envelope, request->body);
    Bytes body = request->body ? frame.body : request->encoded;
    Refusal refusal = check_room(&bus->calls, body);
    double now = clock_seconds();
    Call *call = add_call(&bus->calls, request, now);
    bus_sweep_soon(bus);
    if (refusal) {
        /* The next sweep reports it, because nothing may call back before this returns. */
        call->if_unchanged = refusal;
        call->schedule.deadline = now;
        return call->id;
    }
    buffer_append(&call->envelope, frame.preface);
    buffer_append(&call->body, body);
    bus->calls.bytes += body.size;
    queue_copy(bus, call, now);
    return call->id;
}

static void remove_call(Calls *calls, Call *call)
{
    TAILQ_REMOVE(&calls->oldest_first, call, link);
    map_remove_id(&calls->by_id, call->id);
    calls->bytes -= call->body.size;
    buffer_free(&call->envelope);
    buffer_free(&call->body);
    free(call->address);
    free(call);
}

static void settle(Bus *bus, Call *call, BusReply reply)
{
    BusCallback *on_reply = call->on_reply;
    void *context = call->context;
    reply.tag = call->tag;
    remove_call(&bus->calls, call);
    if (on_reply)
        on_reply(context, &reply);
}

static bool leaves_call_open(const Call *call, Refusal refusal)
{
    if (refusal == REFUSE_UNAVAILABLE || refusal == REFUSE_OVERLOADED ||
        refusal == REFUSE_SHUTTING_DOWN)
        return true;
    bool another_may_apply = call->method->kind == METHOD_OP &&
                             call->schedule.copies_sent > call->copies_turned_away + 1;
    return another_may_apply && refusal_http_status(refusal) == STATUS_UNAVAILABLE;
}

static BusReply decode_reply(Bus *bus, const Method *method, Bytes encoded)
{
    void *body = arena_allocate(&bus->decoded, 1, method->reply->size);
    Failure failure;
    if (!record_decode(method->reply, encoded, &bus->decoded, body, &failure))
        return (BusReply){.detail = "", .body = body, .encoded = encoded};
    LOG(LOG_ERROR, "a reply is not valid", LOG_TEXT("method", method->name),
        LOG_TEXT("reason", failure.text));
    Refusal refusal = method->kind == METHOD_QUERY ? REFUSE_INTERNAL : REFUSE_OUTCOME_UNKNOWN;
    return (BusReply){.refusal = refusal, .detail = ""};
}

void calls_take_reply(Bus *bus, const Frame *frame)
{
    Call *call = map_get_id(&bus->calls.by_id, frame->call);
    if (!call)
        return;
    if (frame->name.size == 0) {
        settle(bus, call, decode_reply(bus, call->method, frame->body));
        return;
    }
    char code[CODE_SIZE];
    char detail[FAILURE_TEXT_SIZE];
    bool is_readable = batch_copy_text(code, sizeof code, frame->name);
    batch_copy_text(detail, sizeof detail, frame->preface);
    Refusal refusal = is_readable ? refusal_from_code(code) : REFUSE_OTHER;
    if (leaves_call_open(call, refusal)) {
        call->copies_turned_away++;
        call->if_unchanged = refusal;
    } else if (refusal != REFUSE_OUTCOME_UNKNOWN) {
        settle(bus, call, (BusReply){.refusal = refusal, .detail = detail, .encoded = frame->body});
    }
}

/* The metric counts them all. The log has a sample, which tells a silent peer from an absent or a
 * busy one. */
static void note_given_up(Bus *bus, const Call *call, Refusal refusal, double now)
{
    metric_add(bus->metrics.given_up, 1);
    if (now < bus->calls.next_log_at)
        return;
    bus->calls.next_log_at = now + LOG_INTERVAL_S;
    LOG(LOG_WARNING, "a call was given up", LOG_TEXT("method", call->method->name),
        LOG_INTEGER("copies_sent", call->schedule.copies_sent),
        LOG_INTEGER("copies_turned_away", call->copies_turned_away),
        LOG_TEXT("code", refusal_code(refusal)));
}

static void expire(Bus *bus, Call *call, double now)
{
    bool may_have_applied =
        call->method->kind != METHOD_QUERY && call->schedule.copies_sent > call->copies_turned_away;
    Refusal refusal = may_have_applied ? REFUSE_OUTCOME_UNKNOWN : call->if_unchanged;
    note_given_up(bus, call, refusal, now);
    settle(bus, call, (BusReply){.refusal = refusal, .detail = ""});
}

/* A callback may cancel any call, so none is called back during the walk. */
void calls_sweep(Bus *bus, double now)
{
    ARRAY(BusCallId) overdue = {0};
    for (Call *call = TAILQ_FIRST(&bus->calls.oldest_first); call; call = TAILQ_NEXT(call, link)) {
        if (now >= call->schedule.deadline)
            *ARRAY_PUSH(&overdue) = call->id;
        else if (!call->is_queued && resend_is_due(&call->schedule, now))
            queue_copy(bus, call, now);
    }
    for (size_t index = 0; index < overdue.count; index++) {
        Call *call = map_get_id(&bus->calls.by_id, overdue.items[index]);
        if (call)
            expire(bus, call, now);
    }
    free(overdue.items);
}

bool calls_is_waiting(const Bus *bus, BusCallId id)
{
    return map_get_id(&bus->calls.by_id, id) != NULL;
}

void bus_cancel(Bus *bus, BusCallId id)
{
    Call *call = map_get_id(&bus->calls.by_id, id);
    if (call)
        remove_call(&bus->calls, call);
}

void bus_cancel_all(Bus *bus, const void *context)
{
    size_t cursor = 0;
    for (Call *call; (call = map_next(&bus->calls.by_id, &cursor));) {
        if (call->context == context)
            remove_call(&bus->calls, call);
    }
}

size_t bus_pending_calls(const Bus *bus)
{
    return bus->calls.by_id.count;
}

void calls_close(Bus *bus)
{
    size_t cursor = 0;
    for (Call *call; (call = map_next(&bus->calls.by_id, &cursor));)
        remove_call(&bus->calls, call);
    map_free(&bus->calls.by_id);
}
