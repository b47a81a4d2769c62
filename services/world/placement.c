#include "services/world/placement.h"

enum { AWAKE_ZONE_LOAD = 4 };

/* A zone that is on its way counts for its heir. */
static const ProcessRow *destined_node(const LeaseRow *lease, ProcessRowList registry)
{
    const ProcessRow *heir = node_find(registry, lease->heir);
    return heir ? heir : lease_owner(lease, registry);
}

/* In players: a zone's own ticks cost about as much as four. */
static size_t load_of(const LeaseRow *lease)
{
    return lease->asleep ? 1 : AWAKE_ZONE_LOAD + (size_t)lease->players;
}

/* Of each process in the registry. */
static size_t *count_loads(LeaseRowList leases, ProcessRowList registry, Arena *arena)
{
    size_t *loads = ARENA_ARRAY(arena, size_t, registry.count);
    for (size_t index = 0; index < leases.count; index++) {
        const ProcessRow *node = destined_node(&leases.items[index], registry);
        if (node)
            loads[node - registry.items] += load_of(&leases.items[index]);
    }
    return loads;
}

static const ProcessRow *least_loaded(const size_t *loads, ProcessRowList registry,
                                      const ProcessRow *other_than)
{
    const ProcessRow *best = NULL;
    for (size_t index = 0; index < registry.count; index++) {
        const ProcessRow *node = &registry.items[index];
        if (node->role != ROLE_SIM_NODE || node->draining || node == other_than)
            continue;
        bool has_less = best && loads[index] < loads[best - registry.items];
        if (!best || (node->ready != best->ready ? node->ready : has_less))
            best = node;
    }
    return best;
}

const ProcessRow *node_with_room(LeaseRowList leases, ProcessRowList registry,
                                 const ProcessRow *other_than, Arena *arena)
{
    return least_loaded(count_loads(leases, registry, arena), registry, other_than);
}

/* A draining node will do if there is no other. NULL if there is none at all. */
static const ProcessRow *choose_node(const size_t *loads, ProcessRowList registry)
{
    const ProcessRow *node = least_loaded(loads, registry, NULL);
    for (size_t index = 0; !node && index < registry.count; index++) {
        if (registry.items[index].role == ROLE_SIM_NODE)
            node = &registry.items[index];
    }
    return node;
}

Refusal zone_load(Work *work, const ZoneRow *zone, uint64_t run)
{
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    const ProcessRow *node =
        choose_node(count_loads(leases_rows(work, WHOLE_TABLE), registry, work->arena), registry);
    return node ? lease_begin(work, zone, run, node) : REFUSE_ZONE_UNAVAILABLE;
}

Refusal zone_open(Work *work, const ZoneRow *zone, ZoneEntry *entry)
{
    Refusal refusal = lease_of(work, zone->zone) ? ACCEPTED : zone_load(work, zone, 0);
    if (!refusal)
        *entry = lease_entry(lease_of(work, zone->zone), processes_rows(work, WHOLE_TABLE));
    return refusal;
}

/* Nobody can have entered a zone that is not running yet, so it has nothing to save. */
void lease_move(LeaseRow *lease, const ProcessRow *heir)
{
    if (lease->running)
        lease->heir = heir->name;
    else
        lease_grant(lease, heir);
}

void lease_hand_over(LeaseRow *lease, ProcessRowList registry, const ProcessRow *owner)
{
    const ProcessRow *heir = node_find(registry, lease->heir);
    lease_grant(lease, heir ? heir : owner);
}

/* NULL for a zone that is where it should be, or has nowhere to go. */
static const ProcessRow *find_new_node(const LeaseRow *lease, const size_t *loads,
                                       ProcessRowList registry)
{
    const ProcessRow *owner = lease_owner(lease, registry);
    if (owner) {
        bool must_go = owner->draining && lease->run == 0 && !lease_is_moving(lease);
        return must_go ? least_loaded(loads, registry, owner) : NULL;
    }
    const ProcessRow *restarted = node_find(registry, lease->node);
    return restarted ? restarted : choose_node(loads, registry);
}

void leases_assign(LeaseRowList leases, ProcessRowList registry, Arena *arena)
{
    size_t *loads = count_loads(leases, registry, arena);
    for (size_t index = 0; index < leases.count; index++) {
        LeaseRow *lease = &leases.items[index];
        const ProcessRow *node = find_new_node(lease, loads, registry);
        if (!node)
            continue;
        loads[node - registry.items] += load_of(lease);
        if (lease_owner(lease, registry))
            lease_move(lease, node);
        else
            lease_grant(lease, node);
    }
}

/* The emptiest zone whose move to a node of this load would even the two out, or NULL. */
static LeaseRow *find_spare_zone(LeaseRowList leases, ProcessRowList registry, const size_t *loads,
                                 size_t load)
{
    LeaseRow *best = NULL;
    for (size_t index = 0; index < leases.count; index++) {
        LeaseRow *lease = &leases.items[index];
        if (lease->run != 0 || lease_is_moving(lease) || (best && lease->players > best->players))
            continue;
        const ProcessRow *owner = lease_owner(lease, registry);
        if (owner && loads[owner - registry.items] > load + load_of(lease))
            best = lease;
    }
    return best;
}

void leases_share_with(LeaseRowList leases, ProcessRowList registry, const ProcessRow *node,
                       int most_players, Arena *arena)
{
    size_t *loads = count_loads(leases, registry, arena);
    size_t *load = &loads[node - registry.items];
    for (LeaseRow *lease; (lease = find_spare_zone(leases, registry, loads, *load));) {
        if (lease->players > most_players)
            return;
        loads[lease_owner(lease, registry) - registry.items] -= load_of(lease);
        *load += load_of(lease);
        lease_move(lease, node);
    }
}
