/* A hash map from an id or a text to a pointer. A zeroed Map is empty and ready. One map takes one
 * kind of key. It owns nothing: a text key must live as long as its entry, as one inside the value
 * does. The hash is not keyed, so keep keys that outsiders choose to maps of bounded size. */
#pragma once

#include "core/basics.h"

typedef struct MapEntry MapEntry;

typedef struct {
    MapEntry *entries;
    size_t capacity;
    size_t count;
} Map;

/* A value is never NULL. Putting replaces; getting and removing give NULL for an absent key. */
void map_put_id(Map *map, uint64_t id, void *value);
void *map_get_id(const Map *map, uint64_t id);
void *map_remove_id(Map *map, uint64_t id);

void map_put_text(Map *map, const char *text, void *value);
void *map_get_text(const Map *map, const char *text);
void *map_remove_text(Map *map, const char *text);

/* Each value in turn from a cursor of 0, then NULL. During a walk the value last returned may be
 * removed, and nothing may be added. */
void *map_next(const Map *map, size_t *cursor);

/* Empties the map and keeps its memory. */
void map_clear(Map *map);
void map_free(Map *map);
/* Also calls free() on each value. */
void map_free_with_values(Map *map);
