#include "services/world/registry.h"

#include "services/world/instances.h"
#include "services/world/zones.h"

enum {
    LEASE_MS = 4000,
    /* Every process announces itself each second, this service too. A longer silence from all of
     * them means that nobody could be heard. */
    OUTAGE_MS = 1500,
};

/* Silence during an outage, of the database or of this service, is not held against anyone. */
static void expire_the_silent(Work *work)
{
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    bool follows_outage = true;
    for (size_t index = 0; index < registry.count; index++)
        follows_outage &= work->now_ms - registry.items[index].seen_at_ms > OUTAGE_MS;

    for (size_t index = 0; index < registry.count; index++) {
        ProcessRow *process = &registry.items[index];
        if (follows_outage) {
            process->expires_at_ms = work->now_ms + LEASE_MS;
            processes_put(work, process);
        } else if (process->expires_at_ms < work->now_ms) {
            processes_delete(work, process);
        }
    }
}

static const ProcessRow *find_process(ProcessRowList registry, const char *name)
{
    for (size_t index = 0; index < registry.count; index++) {
        if (text_equal(registry.items[index].name, name))
            return &registry.items[index];
    }
    return NULL;
}

static Refusal hear_from(Work *work, const ProcessEntry *entry)
{
    expire_the_silent(work);
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    const ProcessRow *known = find_process(registry, entry->name);
    if (!known && registry.count >= PROCESS_LIMIT)
        return REFUSE_REGISTRY_FULL;

    ProcessRow process = {
        .name = entry->name,
        .role = entry->role,
        .instance = entry->instance,
        .address = entry->address,
        .health_address = entry->health_address,
        .ready = entry->ready,
        .seen_at_ms = work->now_ms,
        .expires_at_ms = work->now_ms + LEASE_MS,
    };
    if (known && known->instance == entry->instance)
        process.previous_instance = known->previous_instance;
    else if (known && known->previous_instance == entry->instance)
        return REFUSE_PROCESS_REPLACED;
    else if (known)
        process.previous_instance = known->instance;
    processes_put(work, &process);
    return ACCEPTED;
}

static void assign_and_store(Work *work, ZoneRowList zones, ProcessRowList registry)
{
    zones_assign(zones, registry, work->arena);
    for (size_t index = 0; index < zones.count; index++)
        zones_put(work, &zones.items[index]);
}

static ProcessEntryList list_processes(ProcessRowList registry, Arena *arena)
{
    ProcessEntryList entries = {ARENA_ARRAY(arena, ProcessEntry, registry.count), registry.count};
    for (size_t index = 0; index < registry.count; index++) {
        const ProcessRow *row = &registry.items[index];
        entries.items[index] = (ProcessEntry){row->role,    row->name,           row->instance,
                                              row->address, row->health_address, row->ready};
    }
    return entries;
}

/* Those that `node` holds, or all for NULL. */
static ZoneEntryList list_zones(ZoneRowList zones, ProcessRowList registry, const ProcessRow *node,
                                Arena *arena)
{
    ZoneEntryList entries = {ARENA_ARRAY(arena, ZoneEntry, zones.count), 0};
    for (size_t index = 0; index < zones.count; index++) {
        if (!node || zone_owner(&zones.items[index], registry) == node)
            entries.items[entries.count++] = zone_entry(&zones.items[index], registry);
    }
    return entries;
}

/* A gateway sees by an instance's new epoch that its players there must enter again. */
static ZoneRowList with_closed_instances(Work *work, ZoneRowList in_play)
{
    ZoneRowList stored = zones_peek(work, WHOLE_TABLE);
    ZoneRowList zones = {ARENA_ARRAY(work->arena, ZoneRow, in_play.count + stored.count), 0};
    for (size_t index = 0; index < in_play.count; index++)
        zones.items[zones.count++] = in_play.items[index];
    for (size_t index = 0; index < stored.count; index++) {
        if (stored.items[index].is_instance && stored.items[index].run == 0)
            zones.items[zones.count++] = stored.items[index];
    }
    return zones;
}

Refusal world_announce(Work *work)
{
    Refusal refusal = hear_from(work, work->request);
    if (refusal)
        return refusal;
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    instances_close_lost(work, registry);
    ZoneRowList zones = zones_in_play(work);
    assign_and_store(work, zones, registry);

    Directory *directory = work->reply;
    directory->processes = list_processes(registry, work->arena);
    directory->zones = list_zones(with_closed_instances(work, zones), registry, NULL, work->arena);
    return ACCEPTED;
}

Refusal world_withdraw(Work *work)
{
    const ProcessEntry *entry = work->request;
    const ProcessRow *known = find_process(processes_rows(work, WHOLE_TABLE), entry->name);
    if (known && known->instance == entry->instance)
        processes_delete(work, known);
    return ACCEPTED;
}

static void note_held(ZoneRow *zone, const HeldLease *held, const ProcessRow *node)
{
    if (held->epoch == zone->epoch) {
        zone->running = held->running;
    } else if (held->epoch > zone->epoch) {
        /* The database has gone back in time, but an epoch never may. */
        zone->epoch = held->epoch;
        zone_grant(zone, node);
    }
}

static bool is_held(const LeaseRenewal *renewal, const ZoneRow *zone)
{
    for (size_t index = 0; index < renewal->held.count; index++) {
        if (text_equal(renewal->held.items[index].zone, zone->zone))
            return true;
    }
    return false;
}

/* A zone that ran twice under one epoch would repeat its op ids and claims. A run lived only in the
 * zone that was dropped, so it is void (GEN-2). */
static void end_dropped_leases(Work *work, ProcessRowList registry, const ProcessRow *node)
{
    ZoneRowList zones = zones_in_play(work);
    for (size_t index = 0; node && index < zones.count; index++) {
        ZoneRow *zone = &zones.items[index];
        if (!zone->running || zone_owner(zone, registry) != node || is_held(work->request, zone))
            continue;
        if (zone->is_instance) {
            instance_close(work, zone);
        } else {
            zone_grant(zone, node);
            zones_put(work, zone);
        }
    }
}

Refusal world_renew_leases(Work *work)
{
    const LeaseRenewal *renewal = work->request;
    if (renewal->node.role != ROLE_SIM_NODE)
        return REFUSE_FORBIDDEN;
    Refusal refusal = hear_from(work, &renewal->node);
    if (refusal)
        return refusal;
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    instances_close_lost(work, registry);
    const ProcessRow *node = find_process(registry, renewal->node.name);
    end_dropped_leases(work, registry, node);
    ZoneRowList zones = zones_in_play(work);
    for (size_t index = 0; index < renewal->held.count; index++) {
        const HeldLease *held = &renewal->held.items[index];
        ZoneRow *zone = zone_find(zones, held->zone);
        if (zone && node && zone_owner(zone, registry) == node)
            note_held(zone, held, node);
    }
    assign_and_store(work, zones, registry);

    Leases *leases = work->reply;
    leases->zones = list_zones(zones, registry, node, work->arena);
    return ACCEPTED;
}
