/* AI-7: each of the map's spawn points keeps one creature alive. */
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/creature.h"

#include <stdlib.h>

struct SpawnPoint {
    bool occupied;
    Tick vacant_until;
};

/* In the order of the map's placements. */
typedef struct {
    SpawnPoint *points;
} SpawnPoints;

static SpawnPoints *spawn_points_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, spawn_points);
}

static void fill_vacancies(Zone *zone)
{
    for (size_t index = 0; index < zone->map->creatures.count; index++) {
        SpawnPoint *point = &spawn_points_of(zone)->points[index];
        if (point->occupied || zone->tick < point->vacant_until)
            continue;
        const Placement *place = &zone->map->creatures.items[index];
        Creature *creature =
            creature_spawn(zone, place->species, place->level, place->position, place->yaw);
        if (!creature)
            return;
        creature->spawn_point = point;
        point->occupied = true;
    }
}

/* In a dungeon, a point stays taken. */
static void on_creature_gone(Zone *zone, const ZoneEvent *event)
{
    const Creature *creature = creature_of(event->entity);
    if (!creature->spawn_point || zone->map->is_dungeon)
        return;
    const BossTraits *boss = creature->species->boss;
    double respawn_s = boss ? boss->respawn_s : zone->rules->creatures.respawn_s;
    *creature->spawn_point = (SpawnPoint){false, zone_tick_after(zone, respawn_s)};
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    spawn_points_of(zone)->points = NEW_ARRAY(SpawnPoint, zone->map->creatures.count);
    fill_vacancies(zone);
    return true;
}

static void stop(Zone *zone)
{
    free(spawn_points_of(zone)->points);
}

const System spawn_points_system = {
    .state_size = sizeof(SpawnPoints),
    .start = start,
    .tick = fill_vacancies,
    .stop = stop,
    .on = {[ZONE_KILL] = on_creature_gone, [ZONE_CAPTURE] = on_creature_gone},
};
