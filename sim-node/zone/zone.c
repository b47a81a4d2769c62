#include "sim-node/zone/zone.h"

#include "content/held_maps.h"
#include "content/versions.h"
#include "motion/solid_set.h"
#include "sim-node/zone/checkpoints.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"
#include "sim-node/zone/reloading.h"
#include "sim-node/zone/tables.h"

#include <stdlib.h>

/* Each user keeps the pack that it started with, and so the map. */
struct SharedWorld {
    CollisionCache *cache;
    const GameMap *map;
    CollisionWorld *world;
    size_t users;
};

bool collision_cache_has(const CollisionCache *cache, const GameMap *map)
{
    return map_get_id(&cache->by_map, (uintptr_t)map) != NULL;
}

SharedWorld *collision_cache_hold(CollisionCache *cache, const GameMap *map, CollisionWorld *built)
{
    SharedWorld *shared = cache ? map_get_id(&cache->by_map, (uintptr_t)map) : NULL;
    if (shared) {
        collision_destroy(built);
    } else {
        shared = NEW(SharedWorld);
        *shared = (SharedWorld){cache, map, .world = built ? built : collision_create(map)};
        if (cache)
            map_put_id(&cache->by_map, (uintptr_t)map, shared);
    }
    shared->users++;
    return shared;
}

void collision_cache_release(SharedWorld *shared)
{
    if (--shared->users > 0)
        return;
    if (shared->cache) {
        map_remove_id(&shared->cache->by_map, (uintptr_t)shared->map);
        if (shared->cache->by_map.count == 0)
            map_free(&shared->cache->by_map);
    }
    collision_destroy(shared->world);
    free(shared);
}

static bool start_systems(Zone *zone, const SavedZone *saved, Failure *failure)
{
    ZoneOrigin origin = {.run = saved->run, .fixtures = saved->fixtures};
    if (!checkpoint_read(saved->checkpoint, &zone->scratch, &origin.checkpoint, failure))
        return false;
    for (size_t index = 0; index < zone_system_count; index++) {
        const System *system = zone_systems[index];
        if (system->start && !system->start(zone, &origin, failure))
            return false;
    }
    return true;
}

Zone *zone_create(const ZoneOptions *options, Failure *failure)
{
    const GameMap *map = content_map(options->content, options->map);
    if (!map) {
        failure_set(failure, "the content pack has no map \"%s\"", options->map);
        return NULL;
    }
    Zone *zone = NEW(Zone);
    zone->content = content_retain(options->content);
    zone->rules = &options->content->rules;
    zone->map = map;
    content_hold_map(zone->content, map, NULL);
    zone->map_world = collision_cache_hold(options->collision_cache, map, NULL);
    zone->solids = solid_set_create_for(map);
    zone->collision = collision_with_solids(zone->map_world->world, zone->solids);
    zone->bodiless = collision_without_bodies(zone->collision);
    zone->name = memory_copy_text(options->name);
    zone->epoch = options->epoch;
    zone->capacity = options->capacity > 0 ? (size_t)options->capacity : ZONE_PLAYER_LIMIT;
    zone->rng = rng_seeded(options->seed);
    entities_init(&zone->entities, zone->epoch);
    calls_init(&zone->calls);
    zone->system_states = NEW_ARRAY(void *, zone_system_count);
    for (size_t index = 0; index < zone_system_count; index++) {
        size_t size = zone_systems[index]->state_size;
        zone->system_states[index] = size > 0 ? memory_allocate(1, size) : NULL;
    }
    if (start_systems(zone, options->saved ? options->saved : &(SavedZone){0}, failure))
        return zone;
    zone_destroy(zone);
    return NULL;
}

void zone_destroy(Zone *zone)
{
    if (!zone)
        return;
    for (size_t index = 0; index < zone_system_count; index++) {
        if (zone_systems[index]->stop)
            zone_systems[index]->stop(zone);
        free(zone->system_states[index]);
    }
    free((void *)zone->system_states);
    entities_free(&zone->entities);
    grid_free(&zone->grid);
    calls_free(&zone->calls);
    collision_destroy(zone->bodiless);
    collision_destroy(zone->collision);
    solid_set_destroy(zone->solids);
    collision_cache_release(zone->map_world);
    arena_free(&zone->scratch);
    free(zone->outputs.items);
    content_release_map(zone->content, zone->map);
    content_release(zone->content);
    free(zone->name);
    free(zone);
}

static void take_move(Zone *zone, const ZoneInput *input)
{
    Player *player = player_find(zone, input->player_id);
    if (player && player_has_arrived(player))
        zone_publish(zone,
                     (ZoneEvent){ZONE_PLAYER_INPUT, &player->actor.entity, .input = &input->move});
}

static void take_close(Zone *zone, UNUSED const ZoneInput *input)
{
    if (zone->closing)
        return;
    zone->closing = true;
    zone_publish(zone, (ZoneEvent){.kind = ZONE_CLOSING});
}

ZoneOutputs zone_step(Zone *zone, ZoneInputs inputs)
{
    static void (*const takers[])(Zone *, const ZoneInput *) = {
        [ZONE_INPUT_MOVE] = take_move,           [ZONE_INPUT_COMMAND] = command_enqueue,
        [ZONE_INPUT_REQUEST] = request_dispatch, [ZONE_INPUT_REPLY] = call_take_reply,
        [ZONE_INPUT_CLOSE] = take_close,         [ZONE_INPUT_RELOAD] = reloading_take,
    };
    arena_reset(&zone->scratch);
    zone->outputs.count = 0;
    zone->tick += 1 + inputs.slept_ticks;
    zone->unix_ms = inputs.unix_ms;
    reloading_tidy(zone);

    for (size_t index = 0; index < inputs.count; index++)
        takers[inputs.items[index].kind](zone, &inputs.items[index]);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        for (size_t index = 0; index < zone_system_count; index++) {
            if (zone_systems[index]->tick[phase])
                zone_systems[index]->tick[phase](zone);
        }
    }
    entities_sweep(&zone->entities);
    return (ZoneOutputs){zone->outputs.items, zone->outputs.count};
}
