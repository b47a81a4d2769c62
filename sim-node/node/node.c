#include "sim-node/node/node.h"

#include "core/clock.h"
#include "sim-node/node/leases.h"
#include "sim-node/node/node_metrics.h"
#include "sim-node/node/ticker.h"

#include <stdlib.h>

/* Ticks run back to back after a delay. Time beyond that is given up. */
enum { CATCH_UP_LIMIT = 5 };

enum { MB = 1 << 20 };

struct Node {
    Process *process;
    Bus *bus;
    Ticker *ticker;
    ConnectionTable *connections;
    Spool *recordings; /* or NULL */
    NodeSubscriber *subscriber;
    CollisionCache collision_cache;
    Leaseholder *leases;
    NodeMetrics metrics;
    TickTimes tick_times;
};

static void send_traffic(void *context, const char *gateway_address, const Traffic *traffic)
{
    Node *node = context;
    Traffic timed = *traffic;
    timed.next_tick_ms = (uint32_t)(ticker_seconds_to_next(node->ticker) * MS_PER_SECOND);
    bus_notify(node->bus, gateway_address, &gateway_traffic_method, NULL, &timed);
}

static void on_traffic(void *context, const BusRequest *request)
{
    Node *node = context;
    Traffic answer = connection_table_receive(node->connections, request->body, clock_seconds());
    if (answer.payloads.size > 0)
        send_traffic(node, request->token.address, &answer);
}

/* False for a notice that is for every zone. */
static bool find_addressee(const BusRequest *request, Fence *fence)
{
    if (method_equal(request->method, &sim_leave_method)) {
        *fence = (Fence){.zone = ((const LeaveZone *)request->body)->zone};
        return true;
    }
    bool is_join = method_equal(request->method, &sim_join_method);
    *fence = is_join ? ((const JoinZone *)request->body)->zone : request->envelope.fence;
    return request->method->kind != METHOD_NOTICE;
}

static void on_zone_request(void *context, const BusRequest *request)
{
    Node *node = context;
    Fence fence;
    if (!find_addressee(request, &fence)) {
        size_t cursor = 0;
        for (ZoneHost *host; (host = leaseholder_next(node->leases, &cursor));)
            zone_host_take(host, request);
        return;
    }
    ZoneHost *host = leaseholder_find(node->leases, fence);
    if (host)
        zone_host_take(host, request);
    else if (request->method->kind != METHOD_NOTICE)
        bus_refuse(node->bus, &request->token, REFUSE_ZONE_UNAVAILABLE, "");
}

/* Gives how many zones need a step. */
static size_t prepare_zones(Node *node)
{
    size_t awake = 0;
    size_t cursor = 0;
    for (ZoneHost *host; (host = leaseholder_next(node->leases, &cursor));) {
        if (process_is_stopping(node->process))
            zone_host_close(host);
        zone_host_offer_pack(host, process_content(node->process));
        awake += !zone_host_is_asleep(host);
    }
    return awake;
}

/* Only the last of several ticks in a row is sent: that is most of the cost, and the next snapshot
 * would overtake it at once. */
static void run_tick(Node *node, bool is_last)
{
    double now_s = clock_seconds();
    int64_t unix_ms = clock_unix_ms();
    size_t cursor = 0;
    for (ZoneHost *host; (host = leaseholder_next(node->leases, &cursor));) {
        if (zone_host_is_asleep(host))
            continue;
        zone_host_step(host, now_s, unix_ms);
        if (is_last)
            zone_host_write(host, now_s);
    }
    subscriber_flush(node->subscriber, process_directory(node->process), now_s);
    if (is_last) {
        connection_table_flush(node->connections);
        bus_flush(node->bus);
    }
    metric_add(node->metrics.ticks, 1);
    double took_s = clock_seconds() - now_s;
    metric_observe(node->metrics.tick_seconds, took_s);
    tick_times_add(&node->tick_times, took_s);
}

static void run_ticks(Node *node, uint64_t due)
{
    uint64_t count = due < CATCH_UP_LIMIT ? due : CATCH_UP_LIMIT;
    for (uint64_t index = 1; index <= count; index++)
        run_tick(node, index == count);
    metric_add(node->metrics.late_ticks, (double)(count - 1));
    metric_add(node->metrics.skipped_ticks, (double)(due - count));
}

/* With no zone awake there are no ticks, and the node wakes only to renew its leases. */
static void on_ticks_due(void *context, uint64_t due)
{
    Node *node = context;
    leaseholder_update(node->leases, clock_seconds());
    if (prepare_zones(node) > 0)
        run_ticks(node, due);
    else
        node->tick_times.count = 0;
    double idle_s = leaseholder_idle_s(node->leases, clock_seconds());
    if (idle_s > TICK_SECONDS)
        ticker_pause(node->ticker, idle_s);
}

static void survey(void *context)
{
    Node *node = context;
    node_metrics_survey(&node->metrics, node->leases);
}

static void begin_stopping(void *context)
{
    ticker_resume(((Node *)context)->ticker);
}

/* Each zone is dropped once it has closed. */
static bool has_saved(void *context)
{
    const Node *node = context;
    size_t cursor = 0;
    return !leaseholder_next(node->leases, &cursor);
}

static bool open_recordings(Node *node, const NodeOptions *options, Failure *failure)
{
    if (text_is_empty(options->recording_folder))
        return true;
    node->recordings =
        spool_create(options->recording_folder, (uint64_t)options->recording_mb * MB, failure);
    return node->recordings != NULL;
}

Node *node_create(Process *process, NodeOptions options, Failure *failure)
{
    Node *node = NEW(Node);
    if (open_recordings(node, &options, failure))
        node->ticker = ticker_create(process_loop(process), on_ticks_due, node, failure);
    if (!node->ticker) {
        spool_destroy(node->recordings);
        free(node);
        return NULL;
    }
    node->process = process;
    node->bus = process_bus(process);
    node->metrics = node_metrics_create(process_metrics(process));
    node->connections = connection_table_create(process_metrics(process), send_traffic, node);
    node->subscriber = subscriber_create(node->bus, zone_host_take_notice);
    LoadOptions loading = {
        .host = {node->bus, node->connections, (size_t)options.snapshot_budget,
                 options.zone_capacity, node->recordings, node->subscriber, &node->collision_cache,
                 node->ticker},
        .process = process,
        .unload_after_s = options.zone_unload_s,
        .load_failures = node->metrics.load_failures,
    };
    node->leases = leaseholder_create(loading, &node->tick_times);

    metrics_on_render(process_metrics(process), survey, node);
    bus_handle(node->bus, &sim_traffic_method, on_traffic, node);
    for (const Method *const *method = zone_methods; *method; method++) {
        if (!subscriber_handles(*method))
            bus_handle(node->bus, *method, on_zone_request, node);
    }
    process_on_stop(process, (StopHook){begin_stopping, has_saved, node});
    return node;
}

void node_destroy(Node *node)
{
    bus_handle(node->bus, &sim_traffic_method, NULL, NULL);
    for (const Method *const *method = zone_methods; *method; method++)
        bus_handle(node->bus, *method, NULL, NULL);
    metrics_on_render(process_metrics(node->process), NULL, NULL);
    ticker_destroy(node->ticker);
    leaseholder_destroy(node->leases);
    subscriber_destroy(node->subscriber);
    spool_destroy(node->recordings);
    connection_table_destroy(node->connections);
    node_metrics_free(&node->metrics);
    free(node);
}
