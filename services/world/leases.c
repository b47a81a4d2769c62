#include "services/world/leases.h"

#include <stdlib.h>
#include <string.h>

static int compare_names(const void *zone, const void *lease)
{
    return strcmp(zone, ((const LeaseRow *)lease)->zone);
}

LeaseRow *lease_find(LeaseRowList leases, const char *zone)
{
    return leases.count > 0
               ? bsearch(zone, leases.items, leases.count, sizeof(LeaseRow), compare_names)
               : NULL;
}

LeaseRow *lease_of(Work *work, const char *zone)
{
    return leases_find(work, &(LeaseRow){.zone = zone});
}

ProcessRow *node_find(ProcessRowList registry, const char *name)
{
    for (size_t index = 0; index < registry.count; index++) {
        ProcessRow *process = &registry.items[index];
        if (process->role == ROLE_SIM_NODE && text_equal(process->name, name))
            return process;
    }
    return NULL;
}

const ProcessRow *lease_owner(const LeaseRow *lease, ProcessRowList registry)
{
    const ProcessRow *node = node_find(registry, lease->node);
    return node && node->instance == lease->instance ? node : NULL;
}

ZoneEntry lease_entry(const LeaseRow *lease, ProcessRowList registry)
{
    const ProcessRow *owner = lease_owner(lease, registry);
    return (ZoneEntry){
        .zone = lease->zone,
        .world = lease->world,
        .map = lease->map,
        .epoch = lease->epoch,
        .node = owner ? owner->address : "",
        .running = owner && lease->running && !lease_is_moving(lease),
        .is_instance = lease->run != 0,
        .leaving = owner && lease_is_moving(lease),
    };
}

bool lease_is_moving(const LeaseRow *lease)
{
    return !text_is_empty(lease->heir);
}

void lease_grant(LeaseRow *lease, const ProcessRow *node)
{
    lease->epoch++;
    lease->node = node->name;
    lease->instance = node->instance;
    lease->heir = "";
    lease->running = false;
    lease->asleep = false;
    lease->players = 0;
}

/* Has the owner renew now, and so learn of the change. */
static void notify_owner(Work *work, const ProcessRow *owner)
{
    if (owner)
        work_notify(work, owner->address, &sim_leases_changed_method, 0, &(Nothing){0});
}

/* The zone's own row keeps the epoch for its next lease. */
static void store_grant(Work *work, const LeaseRow *lease, const ProcessRow *owner)
{
    zones_put(work,
              &(ZoneRow){lease->zone, lease->world, lease->map, lease->epoch, lease->run != 0});
    notify_owner(work, owner);
}

Refusal lease_begin(Work *work, const ZoneRow *zone, uint64_t run, const ProcessRow *node)
{
    if (leases_rows(work, WHOLE_TABLE).count >= ZONE_LIMIT)
        return work_refuse(work, REFUSE_ZONE_UNAVAILABLE, "%d zones are loaded already",
                           ZONE_LIMIT);
    LeaseRow lease = {zone->zone, zone->world, zone->map, zone->epoch, .run = run};
    lease_grant(&lease, node);
    store_grant(work, &lease, node);
    leases_put(work, &lease);
    return ACCEPTED;
}

void lease_end(Work *work, const LeaseRow *lease)
{
    if (lease->run != 0)
        runs_delete(work, &(RunRow){.id = lease->run});
    leases_delete(work, lease);
}

static bool is_unchanged(const LeaseRow *left, const LeaseRow *right)
{
    return left->epoch == right->epoch && text_equal(left->heir, right->heir) &&
           left->running == right->running && left->asleep == right->asleep &&
           left->players == right->players && left->capacity == right->capacity;
}

void leases_store(Work *work, LeaseRowList leases, ProcessRowList registry)
{
    LeaseRowList stored = leases_rows(work, WHOLE_TABLE);
    ASSERT(stored.count == leases.count);
    for (size_t index = 0; index < leases.count; index++) {
        const LeaseRow *lease = &leases.items[index];
        const LeaseRow *before = &stored.items[index];
        if (is_unchanged(lease, before))
            continue;
        if (lease->epoch != before->epoch)
            store_grant(work, lease, lease_owner(lease, registry));
        else if (lease_is_moving(lease) != lease_is_moving(before))
            notify_owner(work, lease_owner(lease, registry));
        leases_put(work, lease);
    }
}
