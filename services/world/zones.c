#include "services/world/zones.h"

ZoneRow *zone_find(ZoneRowList zones, const char *zone)
{
    for (size_t index = 0; index < zones.count; index++) {
        if (text_equal(zones.items[index].zone, zone))
            return &zones.items[index];
    }
    return NULL;
}

const GameMap *zone_map(const Work *work, const ZoneRow *zone)
{
    return content_map(work->content, zone->map);
}

ZoneRowList zones_in_play(Work *work)
{
    ZoneRowList stored = zones_peek(work, WHOLE_TABLE);
    size_t map_count = work->content->maps.count;
    ZoneRowList zones = {ARENA_ARRAY(work->arena, ZoneRow, stored.count + map_count), 0};
    for (size_t index = 0; index < map_count; index++) {
        const char *map = work->content->maps.items[index].key;
        if (!work->content->maps.items[index].is_dungeon && !zone_find(stored, map))
            zones.items[zones.count++] = (ZoneRow){map, DEFAULT_WORLD_NAME, map, .node = ""};
    }
    for (size_t index = 0; index < stored.count; index++) {
        const ZoneRow *zone = &stored.items[index];
        const GameMap *map = zone_map(work, zone);
        if (map && (map->is_dungeon ? zone->run != 0 : !zone->is_instance))
            zones.items[zones.count++] = *zone;
    }
    return zones;
}

static const ProcessRow *find_node(ProcessRowList registry, const char *name)
{
    for (size_t index = 0; index < registry.count; index++) {
        const ProcessRow *process = &registry.items[index];
        if (process->role == ROLE_SIM_NODE && text_equal(process->name, name))
            return process;
    }
    return NULL;
}

const ProcessRow *zone_owner(const ZoneRow *zone, ProcessRowList registry)
{
    const ProcessRow *node = find_node(registry, zone->node);
    return node && node->instance == zone->instance ? node : NULL;
}

ZoneEntry zone_entry(const ZoneRow *zone, ProcessRowList registry)
{
    const ProcessRow *owner = zone_owner(zone, registry);
    return (ZoneEntry){
        .zone = zone->zone,
        .world = zone->world,
        .map = zone->map,
        .epoch = zone->epoch,
        .node = owner ? owner->address : "",
        .running = owner && zone->running,
        .is_instance = zone->is_instance,
    };
}

void zone_grant(ZoneRow *zone, const ProcessRow *node)
{
    zone->epoch++;
    zone->node = node->name;
    zone->instance = node->instance;
    zone->running = false;
}

/* `loads` has a count of zones for each process. Gives the registry's count if it has no node. */
static size_t least_loaded(ProcessRowList registry, const size_t *loads)
{
    size_t best = registry.count;
    for (size_t index = 0; index < registry.count; index++) {
        bool is_better = best == registry.count || loads[index] < loads[best];
        if (registry.items[index].role == ROLE_SIM_NODE && is_better)
            best = index;
    }
    return best;
}

void zones_assign(ZoneRowList zones, ProcessRowList registry, Arena *arena)
{
    size_t *loads = ARENA_ARRAY(arena, size_t, registry.count);
    for (size_t index = 0; index < zones.count; index++) {
        ZoneRow *zone = &zones.items[index];
        const ProcessRow *node = find_node(registry, zone->node);
        if (!node)
            continue;
        if (node->instance != zone->instance)
            zone_grant(zone, node);
        loads[node - registry.items]++;
    }
    for (size_t index = 0; index < zones.count; index++) {
        ZoneRow *zone = &zones.items[index];
        const ProcessRow *owner = zone_owner(zone, registry);
        size_t best = least_loaded(registry, loads);
        if (best == registry.count)
            return;
        if (owner && (zone->running || loads[owner - registry.items] <= loads[best] + 1))
            continue;
        if (owner)
            loads[owner - registry.items]--;
        zone_grant(zone, &registry.items[best]);
        loads[best]++;
    }
}
