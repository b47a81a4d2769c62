#include "sim-node/zone/core/placements.h"

#include "sim-node/zone/core/zone_state.h"

#include <inttypes.h>

/* Instances take turns with their names, and each run starts afresh. */
const char *claim_of_placement(Zone *zone, const char *kind, const char *placement,
                               int64_t generation)
{
    const char *claim =
        arena_format(&zone->scratch, "%s/%s/%s/%" PRId64, kind, zone->name, placement, generation);
    if (!zone->map->is_dungeon)
        return claim;
    return arena_format(&zone->scratch, "%s/%" PRId64, claim, zone->epoch);
}

static uint32_t type_of(const Placement *place)
{
    const void *types[] = {place->node, place->station, place->container,
                           place->prop, place->giver,   place->object};
    for (size_t index = 0; index < COUNT_OF(types); index++) {
        if (types[index])
            return ((const ContentRow *)types[index])->id;
    }
    return 0;
}

bool placements_are_kept(const Zone *zone, const Content *content, size_t list)
{
    Placements old = placements_at(zone->map, list);
    Placements next = placements_at(content_map(content, zone->map->key), list);
    Map by_key = {0};
    for (size_t index = 0; index < next.count; index++)
        map_put_text(&by_key, next.items[index].key, (void *)&next.items[index]);
    bool keeps = true;
    for (size_t index = 0; keeps && index < old.count; index++) {
        const Placement *was = &old.items[index];
        const Placement *is = map_get_text(&by_key, was->key);
        keeps = is && type_of(is) == type_of(was) && point_equal(is->position, was->position) &&
                is->yaw == was->yaw && is->is_public == was->is_public &&
                is->is_personal == was->is_personal;
    }
    map_free(&by_key);
    return keeps;
}

Placements placements_added(Zone *zone, const Content *previous, size_t list)
{
    Placements now = placements_at(zone->map, list);
    Placements before = placements_at(content_map(previous, zone->map->key), list);
    Map known = {0};
    for (size_t index = 0; index < before.count; index++)
        map_put_text(&known, before.items[index].key, (void *)&before.items[index]);
    Placement *added = ARENA_ARRAY(&zone->scratch, Placement, now.count);
    size_t count = 0;
    for (size_t index = 0; index < now.count; index++) {
        if (!map_get_text(&known, now.items[index].key))
            added[count++] = now.items[index];
    }
    map_free(&known);
    return (Placements){added, count};
}

bool landmark_is_kept(const Zone *zone, const Landmark *was, const Landmark *is)
{
    if (was->map != zone->map && is->map->id != zone->map->id)
        return true;
    return was->map->id == is->map->id && point_equal(was->position, is->position) &&
           was->yaw == is->yaw && body_size_equal(was->body, is->body);
}
