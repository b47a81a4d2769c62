#include "services/world/registry.h"

#include "services/world/clock.h"
#include "services/world/instances.h"
#include "services/world/packs.h"
#include "services/world/placement.h"
#include "services/world/purge.h"
#include "services/world/sessions.h"
#include "services/world/shutdown.h"
#include "services/world/zones.h"

enum {
    LEASE_MS = 4000,
    MISSED_RENEWAL_MS = 1250,
    /* Every process announces itself each second, this service too. A longer silence from all of
     * them means that nobody could be heard. */
    OUTAGE_MS = 1500,
    /* A node that keeps crashing should not keep being handed players. */
    SETTLING_MS = 60 * 1000,
    LAPSED_DRAIN_MS = 7 * 24 * 60 * 60 * 1000,
    LISTED_AS_DOWN_MS = 24 * 60 * 60 * 1000,
};

static void remove_process(Work *work, const ProcessRow *process)
{
    processes_delete(work, process);
    if (process->role == ROLE_GATEWAY)
        sessions_review(work);
}

static void strike_off(Work *work, const ProcessRow *process)
{
    if (process->draining)
        lapsed_drains_put(work, &(LapsedDrainRow){process->name, process->instance,
                                                  work->now_ms + LAPSED_DRAIN_MS});
    down_processes_put(work, &(DownProcessRow){process->name, process->role, process->seen_at_ms,
                                               work->now_ms + LISTED_AS_DOWN_MS});
    remove_process(work, process);
}

/* Whether this very instance was draining when it was struck off. */
static bool take_lapsed_drain(Work *work, const ProcessEntry *entry)
{
    const LapsedDrainRow *drain = lapsed_drains_row(work, BY_TEXT(entry->name));
    bool is_own = drain && drain->instance == entry->instance;
    if (is_own)
        lapsed_drains_delete(work, drain);
    return is_own;
}

/* Players are waiting for a sim-node that has died, so its lease is not left to run out. Should it
 * be alive after all, the fences refuse its writes. */
static bool has_died(const Work *work, const ProcessRow *process)
{
    if (process->role != ROLE_SIM_NODE || work->now_ms - process->seen_at_ms <= MISSED_RENEWAL_MS)
        return false;
    const ProcessEntryList *hung_up = work->prepared;
    for (size_t index = 0; index < hung_up->count; index++) {
        if (hung_up->items[index].instance == process->instance)
            return true;
    }
    return false;
}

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
        } else if (process->expires_at_ms < work->now_ms || has_died(work, process)) {
            strike_off(work, process);
        }
    }
}

static ProcessRow *find_process(ProcessRowList registry, const char *name)
{
    for (size_t index = 0; index < registry.count; index++) {
        if (text_equal(registry.items[index].name, name))
            return &registry.items[index];
    }
    return NULL;
}

static void share_zones(Work *work, const char *name, int most_players)
{
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    const ProcessRow *node = node_find(registry, name);
    if (!node || node->draining)
        return;
    LeaseRowList leases = leases_rows(work, WHOLE_TABLE);
    leases_assign(leases, registry, work->arena);
    leases_share_with(leases, registry, node, most_players, work->arena);
    leases_store(work, leases, registry);
}

/* Whether a zone that its owner no longer runs is to be loaded again unasked. A run lived only in
 * that zone, so it is void (GEN-2). */
static bool is_awaited(const LeaseRow *lease)
{
    return lease->run == 0 && (lease->players > 0 || lease_is_moving(lease));
}

static bool is_void(Work *work, const LeaseRow *lease)
{
    const GameMap *map = content_map(work->content, lease->map);
    return lease->run != 0 ? instance_is_void(work, lease) : !map || map->is_dungeon;
}

static void end_lost_leases(Work *work)
{
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    LeaseRowList leases = leases_rows(work, WHOLE_TABLE);
    for (size_t index = 0; index < leases.count; index++) {
        const LeaseRow *lease = &leases.items[index];
        if (is_void(work, lease) || !(lease_owner(lease, registry) || is_awaited(lease)))
            lease_end(work, lease);
    }
}

/* A new sim-node takes its share of the empty zones at once, and of the rest once it has settled.
 */
static Refusal hear_from(Work *work, const ProcessEntry *entry)
{
    expire_the_silent(work);
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    const ProcessRow *known = find_process(registry, entry->name);
    if (!known && registry.count >= PROCESS_LIMIT)
        return REFUSE_REGISTRY_FULL;
    bool is_new = !known || known->instance != entry->instance;
    if (known && is_new && known->previous_instance == entry->instance)
        return REFUSE_PROCESS_REPLACED;

    if (!known)
        down_processes_delete(work, &(DownProcessRow){.name = entry->name});
    ProcessRow newcomer = {
        .name = entry->name,
        .instance = entry->instance,
        .previous_instance = known ? known->instance : 0,
        .draining = is_new && entry->role == ROLE_SIM_NODE && take_lapsed_drain(work, entry),
        .settles_at_ms = work->now_ms + SETTLING_MS,
    };
    ProcessRow process = is_new ? newcomer : *known;
    bool settles = process.settles_at_ms != 0 && process.settles_at_ms <= work->now_ms;
    if (settles)
        process.settles_at_ms = 0;
    process.role = entry->role;
    process.address = entry->address;
    process.health_address = entry->health_address;
    process.content = entry->content;
    process.ready = entry->ready;
    process.seen_at_ms = work->now_ms;
    process.expires_at_ms = work->now_ms + LEASE_MS;
    processes_put(work, &process);

    /* It may have replaced another, by its name or through a restore, which empties the registry.
     */
    if (is_new && entry->role == ROLE_GATEWAY && (known || work_epoch_floor(work) > 0))
        sessions_review(work);
    if (is_new && entry->role == ROLE_WORLD)
        shutdown_forget_if_past(work);
    end_lost_leases(work);
    if (is_new || settles)
        share_zones(work, entry->name, settles ? ZONE_PLAYER_LIMIT : 0);
    return ACCEPTED;
}

static void assign_and_store(Work *work, LeaseRowList leases, ProcessRowList registry)
{
    leases_assign(leases, registry, work->arena);
    leases_store(work, leases, registry);
}

static ProcessEntryList list_processes(ProcessRowList registry, Arena *arena)
{
    ProcessEntryList entries = {ARENA_ARRAY(arena, ProcessEntry, registry.count), registry.count};
    for (size_t index = 0; index < registry.count; index++) {
        const ProcessRow *row = &registry.items[index];
        entries.items[index] =
            (ProcessEntry){row->role,           row->name,  row->instance, row->address,
                           row->health_address, row->ready, row->content};
    }
    return entries;
}

/* Those that `node` holds, or all for NULL. */
static ZoneEntryList list_zones(LeaseRowList leases, ProcessRowList registry,
                                const ProcessRow *node, Arena *arena)
{
    ZoneEntryList entries = {ARENA_ARRAY(arena, ZoneEntry, leases.count), 0};
    for (size_t index = 0; index < leases.count; index++) {
        if (!node || lease_owner(&leases.items[index], registry) == node)
            entries.items[entries.count++] = lease_entry(&leases.items[index], registry);
    }
    return entries;
}

Refusal world_announce(Work *work)
{
    Refusal refusal = hear_from(work, work->request);
    if (refusal)
        return refusal;
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    LeaseRowList leases = leases_rows(work, WHOLE_TABLE);
    assign_and_store(work, leases, registry);

    Directory *directory = work->reply;
    directory->processes = list_processes(registry, work->arena);
    if (((const ProcessEntry *)work->request)->role == ROLE_GATEWAY)
        directory->zones = list_zones(leases, registry, NULL, work->arena);
    directory->pack_generation = packs_generation(work);
    directory->refuses_joins = shutdown_refuses_joins(work);
    directory->is_shut_down = shutdown_is_over(work);
    shutdown_tend(work);
    purge_tend(work);
    return ACCEPTED;
}

Refusal world_withdraw(Work *work)
{
    const ProcessEntry *entry = work->request;
    const ProcessRow *known = find_process(processes_rows(work, WHOLE_TABLE), entry->name);
    if (!known)
        down_processes_delete(work, &(DownProcessRow){.name = entry->name});
    if (!known || known->instance != entry->instance)
        return ACCEPTED;
    remove_process(work, known);
    end_lost_leases(work);
    assign_and_store(work, leases_rows(work, WHOLE_TABLE), processes_rows(work, WHOLE_TABLE));
    return ACCEPTED;
}

static void note_held(LeaseRow *lease, const HeldLease *held, const ProcessRow *node)
{
    if (held->epoch == lease->epoch) {
        lease->running = held->running;
        lease->asleep = held->asleep;
        lease->players = held->players;
        lease->capacity = held->capacity;
    } else if (held->epoch > lease->epoch) {
        /* The database has gone back in time, but an epoch never may. */
        lease->epoch = held->epoch;
        lease_grant(lease, node);
    }
}

/* The same where the database has gone back to before the zone was loaded. */
static void note_unleased(Work *work, const HeldLease *held)
{
    const ZoneRow *stored = zones_row(work, BY_TEXT(held->zone));
    const ZoneRow *zone = stored ? stored : zone_find(work, held->zone);
    if (!zone || zone->epoch >= held->epoch)
        return;
    ZoneRow raised = *zone;
    raised.epoch = held->epoch;
    zones_put(work, &raised);
}

/* For each of the leases, whether the renewal names it. */
static const bool *find_held(const LeaseRenewal *renewal, LeaseRowList leases, Arena *arena)
{
    bool *is_held = ARENA_ARRAY(arena, bool, leases.count);
    for (size_t index = 0; index < renewal->held.count; index++) {
        const LeaseRow *lease = lease_find(leases, renewal->held.items[index].zone);
        if (lease)
            is_held[lease - leases.items] = true;
    }
    return is_held;
}

/* A zone that ran twice under one epoch would repeat its op ids and claims. */
static void end_dropped_leases(Work *work, ProcessRowList registry, const ProcessRow *node)
{
    LeaseRowList leases = leases_rows(work, WHOLE_TABLE);
    const bool *is_held = find_held(work->request, leases, work->arena);
    size_t kept = 0;
    for (size_t index = 0; index < leases.count; index++) {
        LeaseRow lease = leases.items[index];
        bool is_dropped =
            node && lease.running && lease_owner(&lease, registry) == node && !is_held[index];
        if (is_dropped && !is_awaited(&lease)) {
            lease_end(work, &lease);
            continue;
        }
        if (is_dropped)
            lease_hand_over(&lease, registry, node);
        leases.items[kept++] = lease;
    }
    leases_store(work, (LeaseRowList){leases.items, kept}, registry);
}

/* A renewal that was held up in another replica would pass for one that has dropped zones. */
static Refusal note_renewal(Work *work, ProcessRow *node, const LeaseRenewal *renewal)
{
    if (renewal->number < node->renewal)
        return REFUSE_OUT_OF_ORDER;
    node->renewal = renewal->number;
    node->tick_mean_ms = renewal->ticks.mean_ms;
    node->tick_worst_ms = renewal->ticks.worst_ms;
    processes_put(work, node);
    return ACCEPTED;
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
    ProcessRow *node = find_process(registry, renewal->node.name);
    refusal = node ? note_renewal(work, node, renewal) : ACCEPTED;
    if (refusal)
        return refusal;
    end_dropped_leases(work, registry, node);
    LeaseRowList leases = leases_rows(work, WHOLE_TABLE);
    for (size_t index = 0; index < renewal->held.count; index++) {
        const HeldLease *held = &renewal->held.items[index];
        LeaseRow *lease = lease_find(leases, held->zone);
        if (!lease)
            note_unleased(work, held);
        else if (node && lease_owner(lease, registry) == node)
            note_held(lease, held, node);
    }
    assign_and_store(work, leases, registry);
    ZoneEntryList zones = list_zones(leases, registry, node, work->arena);
    for (ZoneEntry *zone = zones.items; zone != zones.items + zones.count; zone++) {
        clocks_row(work, BY_TEXT(zone->world));
        const WorldRow *world = worlds_row(work, BY_TEXT(zone->world));
        if (world)
            zone->state = world_state(work, world);
    }
    ((Leases *)work->reply)->zones = zones;
    return ACCEPTED;
}

void sim_nodes_notify(Work *work, const Method *notice, const void *body)
{
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    for (size_t index = 0; index < registry.count; index++) {
        if (registry.items[index].role == ROLE_SIM_NODE)
            work_notify(work, registry.items[index].address, notice, 0, body);
    }
}
