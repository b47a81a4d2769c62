#include "sim-node/node/subscriber.h"

#include "core/clock.h"
#include "core/log.h"
#include "core/map.h"
#include "core/memory.h"
#include "core/record_delta.h"
#include "core/record_field.h"
#include "core/rng.h"
#include "messages/crafting.h"
#include "messages/inventory.h"
#include "messages/pals.h"
#include "messages/quests.h"
#include "messages/social.h"
#include "messages/views.h"

#include <stdlib.h>

static const double REFRESH_TIMEOUT_S = 3;

/* Too short for the bus to resend: a late copy could undo a later change. */
static const double SUBSCRIBE_TIMEOUT_S = 0.5;

static const struct {
    const Method *refresh;
    const Method *notice;
} view_methods[SERVICE_ROLE_COUNT] = {
    [ROLE_INVENTORY] = {&inventory_refresh_method, &sim_characters_changed_method},
    [ROLE_PALS] = {&pals_refresh_method, &sim_parties_changed_method},
    [ROLE_QUESTS] = {&quests_refresh_method, &sim_journals_changed_method},
    [ROLE_CRAFTING] = {&crafting_refresh_method, &sim_stations_changed_method},
    [ROLE_SOCIAL] = {&social_refresh_method, &sim_topics_changed_method},
};

typedef struct {
    uint64_t subject;
    int64_t version; /* 0 until a view has come */
    Buffer encoded;
    ARRAY(void *) listeners; /* a player who moves may be in two zones for a moment */
    bool needs_fetch;        /* whatever its version */
    bool is_being_fetched;
} HeldView;

/* The views of one service. */
typedef struct {
    NodeSubscriber *subscriber;
    const Method *refresh;
    const Method *notice;
    Map views; /* by subject */
    ARRAY(SubscriptionChange) changes;
    uint64_t replicas; /* a hash of those that were sent every subscription */
    double renew_at_s;
    double recheck_at_s;
    size_t refreshes_under_way;
    bool has_new_fetches;
    bool has_gap;
    bool is_filling_gap;
} Source;

struct NodeSubscriber {
    Bus *bus;
    ViewSink *sink;
    Source sources[SERVICE_ROLE_COUNT];
    Arena scratch;
    Buffer patched;
};

static const RecordField *list_field(const Source *source)
{
    return &source->notice->request->fields[0];
}

/* The view's binary form must be in `held` already. */
static void deliver(Source *source, HeldView *held, const void *view)
{
    NodeSubscriber *subscriber = source->subscriber;
    held->version = view_head(view).version;
    void *body = arena_allocate(&subscriber->scratch, 1, source->notice->request->size);
    field_set_list(list_field(source), body, (RecordList){(void *)view, 1});
    for (size_t index = 0; index < held->listeners.count; index++)
        subscriber->sink(held->listeners.items[index], source->notice, body);
    arena_reset(&subscriber->scratch);
}

/* A fetched view may differ with no new version, as after a reload, or be for a new listener. */
static void take_views(Source *source, const void *body, bool is_reply)
{
    const RecordField *field = list_field(source);
    RecordList list = field_list(field, body);
    for (size_t index = 0; index < list.count; index++) {
        const void *view = field_list_item(field, list, index);
        HeldVersion head = view_head(view);
        HeldView *held = map_get_id(&source->views, head.subject);
        if (!held)
            continue;
        bool was_fetched = is_reply && held->is_being_fetched;
        if (head.version < held->version + (was_fetched ? 0 : 1))
            continue;
        if (was_fetched)
            held->is_being_fetched = false;
        buffer_clear(&held->encoded);
        record_encode(field->nested, view, &held->encoded);
        deliver(source, held, view);
    }
}

static void on_views(void *context, const BusRequest *request)
{
    take_views(context, request->body, false);
}

static void fetch(Source *source, HeldView *held)
{
    held->needs_fetch = true;
    source->has_new_fetches = true;
}

static bool apply_delta(Source *source, HeldView *held, const ViewDelta *delta)
{
    NodeSubscriber *subscriber = source->subscriber;
    const RecordType *type = list_field(source)->nested;
    Buffer *patched = &subscriber->patched;
    void *view = arena_allocate(&subscriber->scratch, 1, type->size);
    if (delta->base_version != held->version ||
        !record_delta_apply(buffer_bytes(&held->encoded), delta->delta, VIEW_SIZE_LIMIT, patched) ||
        record_decode(type, buffer_bytes(patched), &subscriber->scratch, view, NULL))
        return false;
    buffer_clear(&held->encoded);
    buffer_append(&held->encoded, buffer_bytes(patched));
    deliver(source, held, view);
    return true;
}

static void on_deltas(void *context, const BusRequest *request)
{
    NodeSubscriber *subscriber = context;
    const ViewDeltas *notice = request->body;
    if ((int)notice->service >= SERVICE_ROLE_COUNT)
        return;
    Source *source = &subscriber->sources[notice->service];
    for (size_t index = 0; index < notice->deltas.count; index++) {
        const ViewDelta *delta = &notice->deltas.items[index];
        HeldView *held = map_get_id(&source->views, delta->subject);
        if (held && delta->version > held->version && !apply_delta(source, held, delta)) {
            fetch(source, held);
            source->has_gap = true;
        }
    }
    arena_reset(&subscriber->scratch);
}

/* A view that did not come stays `is_being_fetched`, so the next recheck asks for it again. */
static void on_refreshed(void *context, const BusReply *reply)
{
    Source *source = context;
    if (reply->refusal == ACCEPTED)
        take_views(source, reply->body, true);
    if (--source->refreshes_under_way == 0)
        source->is_filling_gap = false;
}

static void send_refresh(Source *source, HeldVersionList held)
{
    BusCall call = {
        .method = source->refresh,
        .body = &(HeldVersions){held},
        .timeout_s = REFRESH_TIMEOUT_S,
        .on_reply = on_refreshed,
        .context = source,
    };
    bus_call(source->subscriber->bus, &call);
    source->refreshes_under_way++;
}

static void refresh(Source *source, double now_s)
{
    bool rechecks = now_s >= source->recheck_at_s;
    if (source->refreshes_under_way > 0 || !(rechecks || source->has_new_fetches))
        return;
    if (rechecks)
        source->recheck_at_s = now_s + (double)SUBSCRIPTION_RENEWAL_MS / MS_PER_SECOND;
    HeldVersion items[VIEW_MESSAGE_LIMIT];
    HeldVersionList list = {items, 0};
    size_t cursor = 0;
    for (HeldView *held; (held = map_next(&source->views, &cursor));) {
        if (!rechecks && !held->needs_fetch)
            continue;
        held->is_being_fetched |= held->needs_fetch;
        held->needs_fetch = false;
        items[list.count++] =
            (HeldVersion){held->subject, held->is_being_fetched ? 0 : held->version};
        if (list.count == VIEW_MESSAGE_LIMIT) {
            send_refresh(source, list);
            list.count = 0;
        }
    }
    if (list.count > 0)
        send_refresh(source, list);
    source->is_filling_gap = source->has_gap && source->refreshes_under_way > 0;
    source->has_gap = false;
    source->has_new_fetches = false;
}

static void on_subscribed(UNUSED void *context, const BusReply *reply)
{
    if (reply->refusal == REFUSE_OVERLOADED)
        LOG(LOG_WARNING, "a service has no room for subscriptions, so some views will be late");
}

static void send_changes(Source *source, const char *address)
{
    for (size_t first = 0; first < source->changes.count; first += VIEW_MESSAGE_LIMIT) {
        size_t left = source->changes.count - first;
        SubscriptionChanges part = {
            {source->changes.items + first, left < VIEW_MESSAGE_LIMIT ? left : VIEW_MESSAGE_LIMIT}};
        BusCall call = {
            .method = &service_subscribe_method,
            .address = address,
            .body = &part,
            .timeout_s = SUBSCRIBE_TIMEOUT_S,
            .on_reply = on_subscribed,
        };
        bus_call(source->subscriber->bus, &call);
    }
}

/* A replica that is new, or has restarted, gets every subscription at once. */
static void subscribe(Source *source, ProcessEntryList processes, double now_s)
{
    uint64_t replicas = 0;
    for (size_t index = 0; index < processes.count; index++) {
        if (processes.items[index].role == source->refresh->receiver)
            replicas += rng_mix(processes.items[index].instance);
    }
    if (now_s >= source->renew_at_s || replicas != source->replicas) {
        source->renew_at_s = now_s + (double)SUBSCRIPTION_RENEWAL_MS / MS_PER_SECOND;
        source->replicas = replicas;
        size_t cursor = 0;
        for (const HeldView *held; (held = map_next(&source->views, &cursor));)
            *ARRAY_PUSH(&source->changes) = (SubscriptionChange){.subject = held->subject};
    }
    for (size_t index = 0; index < processes.count; index++) {
        if (processes.items[index].role == source->refresh->receiver)
            send_changes(source, processes.items[index].address);
    }
    source->changes.count = 0;
}

void subscriber_flush(NodeSubscriber *subscriber, const Directory *directory, double now_s)
{
    for (int role = 0; role < SERVICE_ROLE_COUNT; role++) {
        Source *source = &subscriber->sources[role];
        if (!source->refresh)
            continue;
        subscribe(source, directory->processes, now_s);
        refresh(source, now_s);
    }
}

static size_t find_listener(const HeldView *held, const void *listener)
{
    size_t index = 0;
    while (index < held->listeners.count && held->listeners.items[index] != listener)
        index++;
    return index;
}

void subscriber_add(NodeSubscriber *subscriber, void *listener, Role service, uint64_t subject)
{
    Source *source = &subscriber->sources[service];
    ASSERT(source->refresh);
    HeldView *held = map_get_id(&source->views, subject);
    if (!held) {
        held = NEW(HeldView);
        held->subject = subject;
        map_put_id(&source->views, subject, held);
        *ARRAY_PUSH(&source->changes) = (SubscriptionChange){.subject = subject};
    }
    if (find_listener(held, listener) == held->listeners.count)
        *ARRAY_PUSH(&held->listeners) = listener;
    fetch(source, held);
}

static void remove_listener(Source *source, HeldView *held, const void *listener)
{
    size_t index = find_listener(held, listener);
    if (index < held->listeners.count)
        held->listeners.items[index] = held->listeners.items[--held->listeners.count];
    if (held->listeners.count > 0)
        return;
    *ARRAY_PUSH(&source->changes) = (SubscriptionChange){held->subject, .cancel = true};
    map_remove_id(&source->views, held->subject);
    buffer_free(&held->encoded);
    free(held->listeners.items);
    free(held);
}

void subscriber_remove(NodeSubscriber *subscriber, void *listener, Role service, uint64_t subject)
{
    HeldView *held = map_get_id(&subscriber->sources[service].views, subject);
    if (held)
        remove_listener(&subscriber->sources[service], held, listener);
}

void subscriber_remove_all(NodeSubscriber *subscriber, void *listener)
{
    for (int role = 0; role < SERVICE_ROLE_COUNT; role++) {
        Source *source = &subscriber->sources[role];
        size_t cursor = 0;
        for (HeldView *held; (held = map_next(&source->views, &cursor));)
            remove_listener(source, held, listener);
    }
}

bool subscriber_is_behind(const NodeSubscriber *subscriber, Role service)
{
    return (int)service < SERVICE_ROLE_COUNT &&
           (subscriber->sources[service].has_gap || subscriber->sources[service].is_filling_gap);
}

bool subscriber_handles(const Method *method)
{
    for (int role = 0; role < SERVICE_ROLE_COUNT; role++) {
        if (view_methods[role].notice && method_equal(view_methods[role].notice, method))
            return true;
    }
    return false;
}

NodeSubscriber *subscriber_create(Bus *bus, ViewSink *sink)
{
    NodeSubscriber *subscriber = NEW(NodeSubscriber);
    subscriber->bus = bus;
    subscriber->sink = sink;
    for (int role = 0; role < SERVICE_ROLE_COUNT; role++) {
        Source *source = &subscriber->sources[role];
        *source =
            (Source){subscriber, view_methods[role].refresh, .notice = view_methods[role].notice};
        if (source->notice)
            bus_handle(bus, source->notice, on_views, source);
    }
    bus_handle(bus, &sim_view_deltas_method, on_deltas, subscriber);
    return subscriber;
}

void subscriber_destroy(NodeSubscriber *subscriber)
{
    bus_handle(subscriber->bus, &sim_view_deltas_method, NULL, NULL);
    for (int role = 0; role < SERVICE_ROLE_COUNT; role++) {
        Source *source = &subscriber->sources[role];
        ASSERT(source->views.count == 0);
        if (source->notice)
            bus_handle(subscriber->bus, source->notice, NULL, NULL);
        bus_cancel_all(subscriber->bus, source);
        map_free(&source->views);
        free(source->changes.items);
    }
    arena_free(&subscriber->scratch);
    buffer_free(&subscriber->patched);
    free(subscriber);
}
