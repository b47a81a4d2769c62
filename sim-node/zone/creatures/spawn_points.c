/* AI-7, AI-9: each of the map's spawn points keeps one creature alive, within its hours. */
#include "rules/day.h"
#include "rules/roulette.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/players/clock.h"

#include <stdlib.h>

DECLARE_SYSTEM(spawn_points);

struct SpawnPoint {
    Handle creature; /* null while it is vacant */
    int64_t refills_at_ms;
};

typedef struct {
    SpawnPoint *points; /* in the order of the map's placements */
    Tick next_hours_check;
} SpawnPoints;

static SpawnPoints *state_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, spawn_points);
}

/* A zone that is starting does not know the time yet. */
static bool is_in_hours(const Zone *zone, const Placement *place)
{
    return place->hours.count == 0 ||
           (zone->tick > 0 && hours_include(place->hours, zone_hour(zone)));
}

static const Species *pick_species(Zone *zone, const Placement *place)
{
    if (place->species)
        return place->species;
    double weights[SPAWN_CHOICE_LIMIT];
    for (size_t index = 0; index < place->choices.count; index++)
        weights[index] = place->choices.items[index].weight;
    size_t picked = roulette_pick(weights, place->choices.count, rng_unit(&zone->rng));
    return place->choices.items[picked].species;
}

static int pick_level(Zone *zone, const Placement *place)
{
    bool has_range = place->max_level > place->level;
    return has_range ? (int)rng_integer(&zone->rng, place->level, place->max_level) : place->level;
}

static void fill_vacancies(Zone *zone)
{
    for (size_t index = 0; index < zone->map->creatures.count; index++) {
        SpawnPoint *point = &state_of(zone)->points[index];
        const Placement *place = &zone->map->creatures.items[index];
        if (!handle_is_null(point->creature) || zone->unix_ms < point->refills_at_ms ||
            !is_in_hours(zone, place))
            continue;
        const Species *species = pick_species(zone, place);
        Creature *creature =
            creature_spawn_wild(zone, species, pick_level(zone, place),
                                zone_place_for(zone, NULL, place->position), place->yaw);
        if (!creature)
            return;
        creature->spawn_point = point;
        point->creature = creature->actor.entity.handle;
    }
}

static void dismiss_outside_hours(Zone *zone)
{
    for (size_t index = 0; index < zone->map->creatures.count; index++) {
        SpawnPoint *point = &state_of(zone)->points[index];
        if (is_in_hours(zone, &zone->map->creatures.items[index]))
            continue;
        Entity *entity = entity_get(zone, point->creature);
        if (entity && creature_is_at_peace(creature_of(entity))) {
            entity_remove(zone, entity);
            *point = (SpawnPoint){0};
        }
    }
}

static void tick(Zone *zone)
{
    if (zone->tick >= state_of(zone)->next_hours_check) {
        state_of(zone)->next_hours_check = zone->tick + TICKS_PER_SECOND;
        dismiss_outside_hours(zone);
    }
    fill_vacancies(zone);
}

/* In a dungeon, a point stays taken. */
static void on_creature_gone(Zone *zone, const ZoneEvent *event)
{
    const Creature *creature = creature_of(event->entity);
    if (!creature->spawn_point || zone->map->is_dungeon)
        return;
    const BossTraits *boss = creature->species->boss;
    double respawn_s = boss ? boss->respawn_s : zone->rules->creatures.respawn_s;
    *creature->spawn_point =
        (SpawnPoint){.refills_at_ms = zone->unix_ms + llround(respawn_s * MS_PER_SECOND)};
}

static Map index_by_key(Placements places, SpawnPoint *points)
{
    Map by_key = {0};
    for (size_t index = 0; index < places.count; index++)
        map_put_text(&by_key, places.items[index].key, &points[index]);
    return by_key;
}

static bool start(Zone *zone, const ZoneOrigin *origin, UNUSED Failure *failure)
{
    state_of(zone)->points = NEW_ARRAY(SpawnPoint, zone->map->creatures.count);
    Map by_key = index_by_key(zone->map->creatures, state_of(zone)->points);
    SavedVacancyList saved = origin->checkpoint.vacancies;
    for (size_t index = 0; index < saved.count; index++) {
        SpawnPoint *point = map_get_text(&by_key, saved.items[index].placement);
        if (point)
            point->refills_at_ms = saved.items[index].refills_at_ms;
    }
    map_free(&by_key);
    fill_vacancies(zone);
    return true;
}

static void save(Zone *zone, ZoneCheckpoint *checkpoint)
{
    Placements places = zone->map->creatures;
    SavedVacancyList list = {ARENA_ARRAY(&zone->scratch, SavedVacancy, places.count), 0};
    for (size_t index = 0; index < places.count; index++) {
        const SpawnPoint *point = &state_of(zone)->points[index];
        if (handle_is_null(point->creature) && zone->unix_ms < point->refills_at_ms)
            list.items[list.count++] =
                (SavedVacancy){places.items[index].key, point->refills_at_ms};
    }
    checkpoint->vacancies = list;
}

static void stop(Zone *zone)
{
    free(state_of(zone)->points);
}

/* A creature whose point has gone lives on, and does not come back. */
static void reload(Zone *zone, const Content *previous)
{
    Placements before = content_map(previous, zone->map->key)->creatures;
    Placements now = zone->map->creatures;
    SpawnPoint *old_points = state_of(zone)->points;
    SpawnPoint *points = NEW_ARRAY(SpawnPoint, now.count);
    Map by_key = index_by_key(now, points);
    for (size_t index = 0; index < before.count; index++) {
        SpawnPoint *point = map_get_text(&by_key, before.items[index].key);
        if (point)
            *point = old_points[index];
    }
    uint32_t cursor = 0;
    for (Creature *creature; (creature = entity_next(zone, &creature_class, &cursor));) {
        if (creature->spawn_point)
            creature->spawn_point =
                map_get_text(&by_key, before.items[creature->spawn_point - old_points].key);
    }
    map_free(&by_key);
    free(old_points);
    state_of(zone)->points = points;
}

const System spawn_points_system = {
    .state_size = sizeof(SpawnPoints),
    .start = start,
    .tick = {[PHASE_SPAWNING] = tick},
    .reload = reload,
    .save = save,
    .stop = stop,
    .on = {[ZONE_KILL] = on_creature_gone, [ZONE_CAPTURE] = on_creature_gone},
};
