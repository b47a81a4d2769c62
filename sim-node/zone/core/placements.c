#include "sim-node/zone/core/placements.h"

#include "sim-node/zone/core/zone_state.h"

#include <inttypes.h>
#include <string.h>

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

static void set_out(Zone *zone, const PlacedKind *kind, Orphans *orphans, Placements places,
                    RecordList saved)
{
    Map placed = {0};
    for (size_t index = 0; index < places.count; index++) {
        void *entity = kind->place(zone, &places.items[index]);
        if (entity)
            map_put_text(&placed, places.items[index].key, entity);
    }
    const RecordType *type = kind->saved_type;
    for (size_t index = 0; index < saved.count; index++) {
        const void *record = (const char *)saved.items + index * type->size;
        if (kind->restore(zone, &placed, record))
            continue;
        buffer_append(&orphans->records,
                      (Bytes){record_clone(type, record, &orphans->arena), type->size});
        orphans->count++;
    }
    map_free(&placed);
}

void placed_start(Zone *zone, const PlacedKind *kind, Orphans *orphans, RecordList saved)
{
    set_out(zone, kind, orphans, placements_at(zone->map, kind->list), saved);
}

void placed_reload(Zone *zone, const PlacedKind *kind, Orphans *orphans, const Content *previous)
{
    Orphans old = *orphans;
    *orphans = (Orphans){0};
    set_out(zone, kind, orphans, placements_added(zone, previous, kind->list),
            (RecordList){old.records.data, old.count});
    orphans_free(&old);
}

size_t orphans_copy(const Orphans *orphans, void *room)
{
    if (orphans->count > 0)
        memcpy(room, orphans->records.data, orphans->records.size);
    return orphans->count;
}

void orphans_free(Orphans *orphans)
{
    buffer_free(&orphans->records);
    arena_free(&orphans->arena);
}

void return_timer_add(ReturnTimer *timer, int64_t unix_ms)
{
    if (unix_ms < timer->due_ms)
        timer->due_ms = unix_ms;
}

bool return_timer_take(const Zone *zone, ReturnTimer *timer)
{
    if (zone->is_loading || zone->unix_ms < timer->due_ms)
        return false;
    timer->due_ms = INT64_MAX;
    return true;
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

bool landmarks_are_kept(const Zone *zone, const Landmark *rows, size_t count, const Content *next,
                        const Landmark *(*find)(const Content *content, const char *key))
{
    for (size_t index = 0; index < count; index++) {
        if (!landmark_is_kept(zone, &rows[index], find(next, rows[index].key)))
            return false;
    }
    return true;
}
