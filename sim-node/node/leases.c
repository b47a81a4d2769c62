#include "sim-node/node/leases.h"

#include "core/clock.h"
#include "core/log.h"
#include "core/map.h"

#include <stdlib.h>

static const double RENEWAL_INTERVAL_S = 1;
static const double RENEWAL_TIMEOUT_S = 2;

struct Leaseholder {
    Process *process;
    LoadOptions options;
    Map zones; /* LeasedZone by name */
    ARRAY(HeldLease) held;
    const TickTimes *tick_times;
    int64_t renewals;
    double asked_at_s;
    size_t reported_running;
    size_t reported_occupied;
    bool is_called; /* the world service has asked for a renewal */
    bool asking;
    bool failing;
};

static void on_leases_changed(void *context, UNUSED const BusRequest *request)
{
    Leaseholder *holder = context;
    holder->is_called = true;
    ticker_resume(holder->options.host.ticker);
}

static void on_world_changed(void *context, const BusRequest *request)
{
    const Leaseholder *holder = context;
    const WorldChange *change = request->body;
    size_t cursor = 0;
    for (LeasedZone *leased; (leased = map_next(&holder->zones, &cursor));) {
        if (text_equal(leased->world, change->world))
            leased_zone_set_world_state(leased, &change->state);
    }
}

Leaseholder *leaseholder_create(LoadOptions options, const TickTimes *tick_times)
{
    Leaseholder *holder = NEW(Leaseholder);
    holder->process = options.process;
    holder->options = options;
    holder->tick_times = tick_times;
    holder->is_called = true;
    bus_handle(options.host.bus, &sim_leases_changed_method, on_leases_changed, holder);
    bus_handle(options.host.bus, &sim_world_changed_method, on_world_changed, holder);
    return holder;
}

void leaseholder_destroy(Leaseholder *holder)
{
    bus_handle(holder->options.host.bus, &sim_leases_changed_method, NULL, NULL);
    bus_handle(holder->options.host.bus, &sim_world_changed_method, NULL, NULL);
    bus_cancel_all(holder->options.host.bus, holder);
    size_t cursor = 0;
    for (LeasedZone *leased; (leased = map_next(&holder->zones, &cursor));)
        leased_zone_destroy(leased);
    map_free(&holder->zones);
    free(holder->held.items);
    free(holder);
}

ZoneHost *leaseholder_find(const Leaseholder *holder, Fence fence)
{
    const LeasedZone *leased = map_get_text(&holder->zones, fence.zone);
    return leased && (fence.epoch == 0 || fence.epoch == leased->fence.epoch) ? leased->host : NULL;
}

ZoneHost *leaseholder_next(const Leaseholder *holder, size_t *cursor)
{
    for (const LeasedZone *leased; (leased = map_next(&holder->zones, cursor));) {
        if (leased->host)
            return leased->host;
    }
    return NULL;
}

static size_t count_running(const Leaseholder *holder)
{
    size_t count = 0;
    size_t cursor = 0;
    for (const LeasedZone *leased; (leased = map_next(&holder->zones, &cursor));)
        count += leased_zone_is_running(leased);
    return count;
}

/* The world service moves an empty zone readily, so it must soon hear of one that is not. */
static size_t count_occupied(const Leaseholder *holder)
{
    size_t count = 0;
    size_t cursor = 0;
    for (const ZoneHost *host; (host = leaseholder_next(holder, &cursor));)
        count += zone_host_player_count(host) > 0;
    return count;
}

static void drop(Leaseholder *holder, LeasedZone *leased)
{
    bool in_play = leased->host && !zone_host_is_closed(leased->host);
    LOG(in_play && !leased->is_instance ? LOG_WARNING : LOG_INFO, "dropping a zone",
        LOG_TEXT("zone", leased->fence.zone), LOG_INTEGER("epoch", leased->fence.epoch));
    map_remove_text(&holder->zones, leased->fence.zone);
    leased_zone_destroy(leased);
    /* That takes milliseconds, and a node that is in use will find a use for the memory. */
    if (count_occupied(holder) == 0 && !process_is_stopping(holder->process))
        memory_give_back();
}

static void drop_ungranted(Leaseholder *holder, const Leases *leases)
{
    for (size_t index = 0; index < leases->zones.count; index++) {
        const ZoneEntry *lease = &leases->zones.items[index];
        LeasedZone *leased = map_get_text(&holder->zones, lease->zone);
        if (leased && leased->fence.epoch == lease->epoch)
            leased->granted_by = holder->renewals;
    }
    size_t cursor = 0;
    for (LeasedZone *leased; (leased = map_next(&holder->zones, &cursor));) {
        if (leased->granted_by != holder->renewals)
            drop(holder, leased);
    }
}

static void follow_leases(Leaseholder *holder, const Leases *leases)
{
    drop_ungranted(holder, leases);
    for (size_t index = 0; index < leases->zones.count; index++) {
        const ZoneEntry *lease = &leases->zones.items[index];
        LeasedZone *leased = map_get_text(&holder->zones, lease->zone);
        if (!leased && !lease->leaving) {
            leased = leased_zone_create(holder->options, lease);
            map_put_text(&holder->zones, leased->fence.zone, leased);
        } else if (leased && leased->host) {
            leased->is_acknowledged = leased->is_reported;
            if (lease->leaving)
                zone_host_close(leased->host);
        }
        if (leased)
            leased_zone_set_world_state(leased, &lease->state);
    }
}

static void on_renewed(void *context, const BusReply *reply)
{
    Leaseholder *holder = context;
    bool failed = reply->refusal != ACCEPTED;
    if (failed && !holder->failing)
        LOG(LOG_WARNING, "cannot renew leases", LOG_TEXT("code", refusal_code(reply->refusal)));
    if (!failed && holder->failing)
        LOG(LOG_INFO, "renewing leases again");
    holder->asking = false;
    holder->failing = failed;
    if (failed || process_is_stopping(holder->process))
        return;

    follow_leases(holder, reply->body);
    process_set_ready(holder->process);
}

static void renew(Leaseholder *holder, double now_s)
{
    holder->held.count = 0;
    size_t cursor = 0;
    for (LeasedZone *leased; (leased = map_next(&holder->zones, &cursor));) {
        leased->is_reported = leased_zone_is_running(leased);
        *ARRAY_PUSH(&holder->held) = (HeldLease){
            .zone = leased->fence.zone,
            .epoch = leased->fence.epoch,
            .running = leased->is_reported,
            .asleep = leased->host && zone_host_is_asleep(leased->host),
            .players = leased->host ? (int)zone_host_player_count(leased->host) : 0,
            .capacity = holder->options.host.capacity,
        };
    }
    LeaseRenewal renewal = {
        .node = *process_entry(holder->process),
        .held = {holder->held.items, holder->held.count},
        .number = ++holder->renewals,
        .ticks = tick_times_summary(holder->tick_times),
    };
    BusCall call = {
        .method = &world_renew_leases_method,
        .body = &renewal,
        .timeout_s = RENEWAL_TIMEOUT_S,
        .on_reply = on_renewed,
        .context = holder,
    };
    bus_call(holder->options.host.bus, &call);
    holder->is_called = false;
    holder->asking = true;
    holder->asked_at_s = now_s;
    holder->reported_running = count_running(holder);
    holder->reported_occupied = count_occupied(holder);
}

static bool renewal_is_due(const Leaseholder *holder, double now_s)
{
    return now_s - holder->asked_at_s >= RENEWAL_INTERVAL_S ||
           count_running(holder) != holder->reported_running ||
           count_occupied(holder) > holder->reported_occupied || holder->is_called;
}

/* The answer to a renewal from before a drop would start the zone again under the same epoch. */
static void renew_afresh(Leaseholder *holder)
{
    bus_cancel_all(holder->options.host.bus, holder);
    holder->asking = false;
    holder->is_called = true;
}

/* A renewal after the process has withdrawn would take its zones again, so a stop ends them. */
void leaseholder_update(Leaseholder *holder, double now_s)
{
    size_t cursor = 0;
    for (LeasedZone *leased; (leased = map_next(&holder->zones, &cursor));) {
        leased_zone_unload_if_due(leased, now_s);
        if (!leased_zone_is_spent(leased, now_s))
            continue;
        drop(holder, leased);
        renew_afresh(holder);
    }
    if (process_is_stopping(holder->process))
        bus_cancel_all(holder->options.host.bus, holder);
    else if (!holder->asking && process_content_is_confirmed(holder->process) &&
             renewal_is_due(holder, now_s))
        renew(holder, now_s);
}

double leaseholder_idle_s(const Leaseholder *holder, double now_s)
{
    size_t cursor = 0;
    for (const LeasedZone *leased; (leased = map_next(&holder->zones, &cursor));) {
        if (!leased_zone_is_idle(leased))
            return 0;
    }
    if (holder->asking || process_is_stopping(holder->process) || renewal_is_due(holder, now_s))
        return 0;
    return holder->asked_at_s + RENEWAL_INTERVAL_S - now_s;
}
