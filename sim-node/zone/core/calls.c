#include "sim-node/zone/core/calls.h"

#include "core/log.h"
#include "sim-node/zone/core/zone_state.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    CALL_BLOCK = 256,
    GENERATION_SHIFT = 32,
};

typedef struct {
    CallReplyHandler *on_reply;
    CallContext context;
    Handle payer;
    Handle fixture;
    const Method *method;
    uint64_t subject;
    const Deed *deed;
    Arena deed_arena;
} PendingCall;

void calls_init(ZoneCalls *calls)
{
    uint32_t cap = REPEATED_CALL_LIMIT + EARNED_CALL_ROOM + UPKEEP_CALL_ROOM;
    calls->under_way = pool_create((PoolOptions){sizeof(PendingCall), CALL_BLOCK, cap});
}

void calls_free(ZoneCalls *calls)
{
    for (uint32_t index = 0; index < pool_extent(calls->under_way); index++) {
        PendingCall *call = pool_at(calls->under_way, index);
        if (call)
            arena_free(&call->deed_arena);
    }
    for (size_t index = 0; index < calls->spare_arenas.count; index++)
        arena_free(&calls->spare_arenas.items[index]);
    free(calls->spare_arenas.items);
    pool_destroy(calls->under_way);
}

/* The caller that the zone's own ops name. Lasts through the step. */
static const char *call_zone_caller(Zone *zone)
{
    return arena_format(&zone->scratch, "zone:%s", zone->name);
}

const char *call_unique_text(Zone *zone)
{
    return arena_format(&zone->scratch, "%s/%" PRId64 "/%" PRIu64, zone->name, zone->epoch,
                        ++zone->calls.last_op);
}

bool calls_are_backed_up(const ZoneCalls *calls)
{
    return pool_used(calls->under_way) >= PLAYERS_CALL_LIMIT;
}

bool calls_may_fill(const ZoneCalls *calls, const Entity *fixture)
{
    for (uint32_t index = 0; index < pool_extent(calls->under_way); index++) {
        const PendingCall *call = pool_at(calls->under_way, index);
        if (call && handle_equal(call->fixture, fixture->handle))
            return true;
    }
    return false;
}

static bool has_room(const ZoneCalls *calls, const ZoneCall *call)
{
    static const uint32_t limits[] = {
        [CALL_REQUESTED] = PLAYERS_CALL_LIMIT,
        [CALL_UNPAID] = UNPAID_CALL_LIMIT,
        [CALL_REPEATED] = REPEATED_CALL_LIMIT,
        [CALL_EARNED] = UINT32_MAX,
        [CALL_UPKEEP] = UINT32_MAX,
    };
    if (call->payer && call->payer->calls_under_way >= PLAYER_CALL_LIMIT)
        return false;
    return pool_used(calls->under_way) < limits[call->priority];
}

static Envelope envelope_for(Zone *zone, const ZoneCall *call)
{
    Envelope envelope = {
        call->subject, call->op, {zone->name, zone->epoch}, .recall = call->recall};
    if (call->method->kind == METHOD_OP && !call->op.key) {
        uint64_t number = ++zone->calls.last_op;
        envelope.op.caller = call_zone_caller(zone);
        envelope.op.key = arena_format(&zone->scratch, "%" PRId64 ".%" PRIu64, zone->epoch, number);
    }
    envelope.op.caller = text_or_empty(envelope.op.caller);
    envelope.op.key = text_or_empty(envelope.op.key);
    return envelope;
}

static void keep_deed(ZoneCalls *calls, PendingCall *pending, const Deed *deed)
{
    if (calls->spare_arenas.count > 0)
        pending->deed_arena = calls->spare_arenas.items[--calls->spare_arenas.count];
    pending->deed = record_clone(&Deed_type, deed, &pending->deed_arena);
}

Refusal call_send(Zone *zone, ZoneCall call)
{
    if (!has_room(&zone->calls, &call))
        return REFUSE_OVERLOADED;
    Handle handle;
    PendingCall *pending = pool_take(zone->calls.under_way, &handle);
    ASSERT(pending);
    pending->on_reply = call.on_reply;
    pending->context = call.context;
    pending->method = call.method;
    pending->subject = call.subject;
    zone->calls.changes_under_way += call.method->kind != METHOD_QUERY;
    if (call.deed)
        keep_deed(&zone->calls, pending, call.deed);
    if (call.fixture)
        pending->fixture = call.fixture->handle;
    if (call.payer) {
        pending->payer = call.payer->handle;
        call.payer->calls_under_way++;
    }

    ZoneOutput output = {
        .kind = ZONE_OUTPUT_CALL,
        .request_id = (uint64_t)handle.generation << GENERATION_SHIFT | handle.index,
        .method = call.method,
        .envelope = envelope_for(zone, &call),
        .until_answered = call.method->kind == METHOD_OP || call.is_repeated || !call.on_reply,
        .body = call.body,
    };
    output_add(zone, output, call.method->request);
    return ACCEPTED;
}

/* A zone that is restored from an older checkpoint makes some claims again, and loses nothing by
 * their refusal. */
static bool needs_logging(const PendingCall *call, Refusal refusal)
{
    if (refusal == ACCEPTED || refusal == REFUSE_ALREADY_CLAIMED)
        return false;
    return !call->on_reply || refusal == REFUSE_INTERNAL || refusal == REFUSE_OTHER ||
           refusal == REFUSE_UNKNOWN_METHOD;
}

void call_take_reply(Zone *zone, const ZoneInput *reply)
{
    Handle handle = {(uint32_t)reply->request_id,
                     (uint32_t)(reply->request_id >> GENERATION_SHIFT)};
    const PendingCall *found = pool_get(zone->calls.under_way, handle);
    if (!found)
        return;
    PendingCall pending = *found;
    pool_return(zone->calls.under_way, handle);
    zone->calls.changes_under_way -= pending.method->kind != METHOD_QUERY;
    if (needs_logging(&pending, reply->refusal))
        LOG(LOG_WARNING, "a service refused a zone's call", LOG_TEXT("zone", zone->name),
            LOG_TEXT("method", pending.method->name), LOG_INTEGER("subject", pending.subject),
            LOG_TEXT("code", refusal_code(reply->refusal)));

    Entity *payer = entity_get(zone, pending.payer);
    if (payer)
        payer->calls_under_way--;
    if (pending.on_reply)
        pending.on_reply(zone, &(CallReply){pending.context, payer, reply->refusal, reply->body});
    if (!pending.deed)
        return;
    if (reply->refusal == ACCEPTED)
        zone_publish(zone, (ZoneEvent){ZONE_DEED_STORED, .deed = pending.deed});
    arena_reset(&pending.deed_arena);
    *ARRAY_PUSH(&zone->calls.spare_arenas) = pending.deed_arena;
}
