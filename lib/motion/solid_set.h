/* Solids by id and by place. A query costs what lies near it, and a change what it covers. The
 * order of a search depends only on the solids and their ids, so a client that holds the nearby
 * part of a server's set moves exactly as the server does. No query allocates. */
#pragma once

#include "motion/solid.h"

typedef struct SolidList SolidList;

/* The set must not change while it is in use. All members but the first are private. */
struct SolidSearch {
    bool skips_bodies; /* may be set once it has begun */
    const SolidSet *set;
    const SolidSet *next_set;
    Bounds bounds;
    Cell first;
    Cell last;
    Cell cell;
    const SolidList *list;
    size_t left; /* of that list */
    bool is_among_large;
};

/* Empty, with cells that suit buildings, and for any map. */
SolidSet *solid_set_create(void);
SolidSet *solid_set_create_for(const GameMap *map); /* the same, but smaller */
/* A map's obstacles. */
SolidSet *solid_set_of_map(const GameMap *map);
/* Takes NULL. */
void solid_set_destroy(SolidSet *set);

/* Replaces any with the same id. False, with nothing changed, past SOLID_LIMIT or for a box that
 * breaks its record's limits or has no volume. */
bool solid_set_put(SolidSet *set, const SolidBox *box);
/* An id that it lacks is ignored. */
void solid_set_remove(SolidSet *set, uint32_t id);
void solid_set_clear(SolidSet *set);
/* What a client does with a `solids` event. */
void solid_set_apply(SolidSet *set, const SolidChanges *changes);

size_t solid_set_count(const SolidSet *set);
/* NULL for an id that it lacks. */
const Solid *solid_set_find(const SolidSet *set, uint32_t id);
/* Each in turn from a cursor of 0, then NULL. */
const Solid *solid_set_next(const SolidSet *set, size_t *cursor);

/* Gives each solid whose bounds touch `bounds` once, then NULL. `next_set` may be NULL. */
void solid_search_begin(SolidSearch *search, const SolidSet *set, const SolidSet *next_set,
                        Bounds bounds);
const Solid *solid_search_next(SolidSearch *search);

/* From now on it leaves out those that lie wholly below this height. */
static inline void solid_search_skip_below(SolidSearch *search, float height)
{
    search->bounds.low.y = height;
}

bool solid_set_touches(const SolidSet *set, Bounds bounds);

/* Takes the place of `hit` if a solid is no further off than that. */
bool solid_set_cast_ray(const SolidSet *set, Ray ray, RayHit *hit);
