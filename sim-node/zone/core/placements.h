/* What a pack places in a map: its claim keys, how it is set out from a checkpoint, when it
 * comes back, and what a reload does to it. */
#pragma once

#include "core/map.h"
#include "sim-node/zone/core/types.h"

/* Names one life of a "node" or "prop", through the step. It is the same after a restart, but in a
 * dungeon it differs from run to run. Pruning reads this form: see schemas/pruning/inventory. */
const char *claim_of_placement(Zone *zone, const char *kind, const char *placement,
                               int64_t generation);

/* A kind of entity that maps place and checkpoints save. */
typedef struct {
    size_t list; /* the offset of its Placements in a GameMap */
    const RecordType *saved_type;
    void *(*place)(Zone *zone, const Placement *place); /* NULL when the zone is full */
    /* `placed` has what `place` gave, by key. False if the pack has no place or type for it. */
    bool (*restore)(Zone *zone, const Map *placed, const void *saved);
} PlacedKind;

/* The records that could not be restored. They are saved again untouched, so that a pack that
 * brings one back finds it as it was. */
typedef struct {
    Buffer records;
    size_t count;
    Arena arena;
} Orphans;

/* For a System's `start`: sets out all that the map places, and applies `saved`. */
void placed_start(Zone *zone, const PlacedKind *kind, Orphans *orphans, RecordList saved);
/* For its `reload`: the same for what the previous pack lacked, and for the orphans. */
void placed_reload(Zone *zone, const PlacedKind *kind, Orphans *orphans, const Content *previous);
/* For its `save`: copies the records to `room`, and gives their count. */
size_t orphans_copy(const Orphans *orphans, void *room);
void orphans_free(Orphans *orphans);

/* Spares a system from looking in every tick for what is due to come back. Zeroed, it is due. */
typedef struct {
    int64_t due_ms;
} ReturnTimer;

/* Makes it due at that time, unless it is due sooner. */
void return_timer_add(ReturnTimer *timer, int64_t unix_ms);
/* Clears one that is due, so the caller must then add each time that is still to come. */
bool return_timer_take(const Zone *zone, ReturnTimer *timer);

/* In these two, `list` is the offset of some Placements in a GameMap. */

/* For a System's `can_reload`: whether `next` has each of them as it was. */
bool placements_are_kept(const Zone *zone, const Content *next, size_t list);
/* For its `reload`: those that the previous pack lacked. They last through the step. */
Placements placements_added(Zone *zone, const Content *previous, size_t list);

/* Whether a landmark is as it was, or is on another map in both packs. */
bool landmark_is_kept(const Zone *zone, const Landmark *was, const Landmark *is);
/* The same for each row of a table, which `find` looks up in `next`. */
bool landmarks_are_kept(const Zone *zone, const Landmark *rows, size_t count, const Content *next,
                        const Landmark *(*find)(const Content *content, const char *key));

static inline Placements placements_at(const GameMap *map, size_t list)
{
    return *(const Placements *)((const char *)map + list);
}

static inline bool point_equal(Vec3 old, Vec3 next)
{
    return old.x == next.x && old.y == next.y && old.z == next.z;
}
