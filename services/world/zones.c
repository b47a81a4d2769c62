#include "services/world/zones.h"

#include "services/world/leases.h"
#include "services/world/worlds.h"

const GameMap *zone_map(const Work *work, const ZoneRow *zone)
{
    return content_map(work->content, zone->map);
}

/* One that has no row yet. */
static ZoneRow *find_unused(Work *work, const char *name)
{
    const char *dash = strchr(name, '-');
    ZoneRow *zone = ARENA_NEW(work->arena, ZoneRow);
    *zone = (ZoneRow){name, world_of_zone(name, work->arena), .map = dash ? dash + 1 : name,
                      .epoch = work_epoch_floor(work)};
    if (!dash)
        return zone;
    const WorldRow *world = worlds_row(work, BY_TEXT(zone->world));
    return world && !world_is_main(world) && !world->is_purging ? zone : NULL;
}

const ZoneRow *zone_find(Work *work, const char *name)
{
    if (text_is_empty(name))
        return NULL;
    const ZoneRow *zone = zones_row(work, BY_TEXT(name));
    if (!zone)
        zone = find_unused(work, name);
    const GameMap *map = zone ? zone_map(work, zone) : NULL;
    if (!map || map->is_dungeon != zone->is_instance)
        return NULL;
    return !zone->is_instance || lease_of(work, name) ? zone : NULL;
}

const ZoneRow *zone_of_map(Work *work, const char *world, const GameMap *map)
{
    bool is_main = text_equal(world, DEFAULT_WORLD_NAME);
    return zone_find(work,
                     is_main ? map->key : arena_format(work->arena, "%s-%s", world, map->key));
}
