#include "services/world/cluster.h"

#include "services/world/placement.h"
#include "services/world/registry.h"
#include "services/world/zones.h"

#include <stdlib.h>
#include <string.h>

static int64_t ms_since(const Work *work, int64_t at_ms)
{
    return work->now_ms > at_ms ? work->now_ms - at_ms : 0;
}

static NodeStatus describe_node(const Work *work, const ProcessRow *node, LeaseRowList leases,
                                ProcessRowList registry)
{
    NodeStatus status = {
        .name = node->name,
        .role = node->role,
        .ready = node->ready,
        .health_address = node->health_address,
        .silent_ms = ms_since(work, node->seen_at_ms),
        .tick_mean_ms = node->tick_mean_ms,
        .tick_worst_ms = node->tick_worst_ms,
        .content = node->content,
    };
    for (size_t index = 0; index < leases.count; index++) {
        if (lease_owner(&leases.items[index], registry) != node)
            continue;
        status.zones++;
        status.players += leases.items[index].players;
    }
    if (node->draining)
        status.state = status.zones > 0 ? NODE_DRAINING : NODE_DRAINED;
    status.no_other_node =
        status.state == NODE_DRAINING && !node_with_room(leases, registry, node, work->arena);
    return status;
}

static int compare_nodes(const void *left, const void *right)
{
    return strcmp(((const NodeStatus *)left)->name, ((const NodeStatus *)right)->name);
}

static DownProcessList list_down(Work *work)
{
    DownProcessRowList rows = down_processes_rows(work, WHOLE_TABLE);
    DownProcessList down = {ARENA_ARRAY(work->arena, DownProcess, rows.count), 0};
    for (; down.count < rows.count && down.count < PROCESS_LIMIT; down.count++) {
        const DownProcessRow *row = &rows.items[down.count];
        down.items[down.count] =
            (DownProcess){row->name, row->role, ms_since(work, row->seen_at_ms)};
    }
    return down;
}

Refusal world_list_nodes(Work *work)
{
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    LeaseRowList leases = leases_rows(work, WHOLE_TABLE);
    NodeStatus *nodes = ARENA_ARRAY(work->arena, NodeStatus, registry.count);
    for (size_t index = 0; index < registry.count; index++)
        nodes[index] = describe_node(work, &registry.items[index], leases, registry);
    qsort(nodes, registry.count, sizeof *nodes, compare_nodes);
    *(NodeListing *)work->reply = (NodeListing){{nodes, registry.count}, list_down(work)};
    return ACCEPTED;
}

Refusal world_set_draining(Work *work)
{
    const NodeChoice *choice = work->request;
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    LeaseRowList leases = leases_rows(work, WHOLE_TABLE);
    ProcessRow *node = node_find(registry, choice->name);
    if (!node)
        return REFUSE_NO_SUCH_NODE;

    bool comes_back = node->draining && !choice->draining;
    node->draining = choice->draining;
    node->settles_at_ms = 0;
    processes_put(work, node);
    if (comes_back)
        leases_share_with(leases, registry, node, ZONE_PLAYER_LIMIT, work->arena);
    leases_assign(leases, registry, work->arena);
    leases_store(work, leases, registry);
    *(NodeStatus *)work->reply = describe_node(work, node, leases, registry);
    return ACCEPTED;
}

static ZoneState state_of(const LeaseRow *lease)
{
    if (lease_is_moving(lease))
        return ZONE_STATE_MOVING;
    if (!lease->running)
        return ZONE_STATE_LOADING;
    return lease->asleep ? ZONE_STATE_ASLEEP : ZONE_STATE_RUNNING;
}

static ZoneStatus describe_lease(const LeaseRow *lease, ProcessRowList registry)
{
    ZoneStatus status = {
        .zone = lease->zone,
        .world = lease->world,
        .map = lease->map,
        .node = "",
        .epoch = lease->epoch,
        .is_instance = lease->run != 0,
    };
    if (!lease_owner(lease, registry))
        return status;
    status.state = state_of(lease);
    status.node = lease->node;
    status.moving_to = lease->heir;
    status.players = lease->players;
    status.capacity = lease->capacity;
    return status;
}

static ZoneStatus describe_unloaded(const ZoneRow *zone)
{
    return (ZoneStatus){zone->zone,          zone->world, zone->map,
                        ZONE_STATE_UNLOADED, .node = "",  .epoch = zone->epoch};
}

static int compare_zones(const void *left, const void *right)
{
    return strcmp(((const ZoneStatus *)left)->zone, ((const ZoneStatus *)right)->zone);
}

Refusal world_list_zones(Work *work)
{
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    LeaseRowList leases = leases_rows(work, WHOLE_TABLE);
    size_t map_count = work->content->maps.count;
    ZoneStatusList listed = {ARENA_ARRAY(work->arena, ZoneStatus, leases.count + map_count), 0};
    bool has_all_worlds = text_equal(work->world, DEFAULT_WORLD_NAME);
    for (size_t index = 0; index < leases.count; index++) {
        if (has_all_worlds || text_equal(leases.items[index].world, work->world))
            listed.items[listed.count++] = describe_lease(&leases.items[index], registry);
    }
    for (size_t index = 0; index < map_count; index++) {
        const ZoneRow *zone = zone_of_map(work, work->world, &work->content->maps.items[index]);
        if (zone && !lease_find(leases, zone->zone))
            listed.items[listed.count++] = describe_unloaded(zone);
    }
    qsort(listed.items, listed.count, sizeof *listed.items, compare_zones);
    ((ZoneListing *)work->reply)->zones = listed;
    return ACCEPTED;
}

Refusal world_open_zone(Work *work)
{
    const ZoneRow *zone = zone_find(work, ((const ZoneName *)work->request)->zone);
    return zone ? zone_open(work, zone, work->reply) : REFUSE_NO_SUCH_ZONE;
}

/* A zone that is not loaded is loaded where it was to go. */
Refusal world_move_zone(Work *work)
{
    const ZoneMove *move = work->request;
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    LeaseRowList leases = leases_rows(work, WHOLE_TABLE);
    const ZoneRow *zone = zone_find(work, move->zone);
    if (!zone)
        return REFUSE_NO_SUCH_ZONE;
    if (zone->is_instance)
        return REFUSE_RUN_CANNOT_MOVE;
    LeaseRow *lease = lease_find(leases, zone->zone);
    const ProcessRow *owner = lease ? lease_owner(lease, registry) : NULL;
    bool is_named = !text_is_empty(move->to);
    const ProcessRow *heir = is_named ? node_find(registry, move->to)
                                      : node_with_room(leases, registry, owner, work->arena);
    if (!heir)
        return is_named ? REFUSE_NO_SUCH_NODE : REFUSE_NO_OTHER_NODE;
    if (heir->draining)
        return REFUSE_NODE_DRAINING;

    if (lease && (heir != owner || lease_is_moving(lease)))
        lease_move(lease, heir);
    leases_store(work, leases, registry);
    Refusal refusal = lease ? ACCEPTED : lease_begin(work, zone, 0, heir);
    if (!refusal)
        *(ZoneStatus *)work->reply = describe_lease(lease_of(work, zone->zone), registry);
    return refusal;
}
