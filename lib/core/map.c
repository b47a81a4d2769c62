#include "core/map.h"

#include "core/memory.h"
#include "core/rng.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The entries lie packed in the first `count` places, and each place also heads one bucket's chain.
 * Links are an index plus one, so that zero ends a chain. */

enum { SMALLEST_CAPACITY = 16 };

typedef struct {
    uint64_t hash; /* the mix is one-to-one, so this alone identifies an id */
    const char *text;
} Key;

struct MapEntry {
    Key key;
    void *value;
    uint32_t next;
    uint32_t bucket_head;
};

static Key id_key(uint64_t id)
{
    return (Key){.hash = rng_mix(id)};
}

/* Eight bytes at a time, as some keys are whole SQL statements. */
static Key text_key(const char *text)
{
    size_t size = strlen(text);
    uint64_t hash = size;
    size_t done = 0;
    for (uint64_t word; done + sizeof word <= size; done += sizeof word) {
        memcpy(&word, text + done, sizeof word);
        hash = rng_mix(hash ^ word);
    }
    uint64_t rest = 0;
    for (; done < size; done++)
        rest = rest << CHAR_BIT | (uint8_t)text[done];
    return (Key){rng_mix(hash ^ rest), text};
}

static bool key_equal(Key left, Key right)
{
    if (left.hash != right.hash)
        return false;
    return !left.text || !right.text || strcmp(left.text, right.text) == 0;
}

/* The link that leads to the key's entry, or the zero that ends its chain. */
static uint32_t *find_link(const Map *map, Key key)
{
    uint32_t *link = &map->entries[key.hash & (map->capacity - 1)].bucket_head;
    while (*link && !key_equal(map->entries[*link - 1].key, key))
        link = &map->entries[*link - 1].next;
    return link;
}

static void store(Map *map, Key key, void *value)
{
    uint32_t *link = find_link(map, key);
    if (!*link) {
        map->entries[map->count].next = 0;
        *link = (uint32_t)++map->count;
    }
    map->entries[*link - 1].key = key;
    map->entries[*link - 1].value = value;
}

static void grow(Map *map)
{
    Map grown = {.capacity = map->capacity > 0 ? map->capacity * 2 : SMALLEST_CAPACITY};
    ASSERT(grown.capacity < UINT32_MAX);
    grown.entries = NEW_ARRAY(MapEntry, grown.capacity);
    for (size_t index = 0; index < map->count; index++)
        store(&grown, map->entries[index].key, map->entries[index].value);
    free(map->entries);
    *map = grown;
}

static void put(Map *map, Key key, void *value)
{
    ASSERT(value);
    if (map->count == map->capacity)
        grow(map);
    store(map, key, value);
}

static void *get(const Map *map, Key key)
{
    uint32_t link = map->count > 0 ? *find_link(map, key) : 0;
    return link ? map->entries[link - 1].value : NULL;
}

static void fill_gap_with_last(Map *map, uint32_t gap_link)
{
    MapEntry *gap = &map->entries[gap_link - 1];
    const MapEntry *last = &map->entries[--map->count];
    if (gap == last)
        return;
    *find_link(map, last->key) = gap_link;
    gap->key = last->key;
    gap->value = last->value;
    gap->next = last->next;
}

static void *take_out(Map *map, Key key)
{
    if (map->count == 0)
        return NULL;
    uint32_t *link = find_link(map, key);
    uint32_t found = *link;
    if (!found)
        return NULL;
    void *value = map->entries[found - 1].value;
    *link = map->entries[found - 1].next;
    fill_gap_with_last(map, found);
    return value;
}

void map_put_id(Map *map, uint64_t id, void *value)
{
    put(map, id_key(id), value);
}

void *map_get_id(const Map *map, uint64_t id)
{
    return get(map, id_key(id));
}

void *map_remove_id(Map *map, uint64_t id)
{
    return take_out(map, id_key(id));
}

void map_put_text(Map *map, const char *text, void *value)
{
    put(map, text_key(text), value);
}

void *map_get_text(const Map *map, const char *text)
{
    return get(map, text_key(text));
}

void *map_remove_text(Map *map, const char *text)
{
    return take_out(map, text_key(text));
}

/* Walks backward, so a removal fills its gap with an entry that was already visited. */
void *map_next(const Map *map, size_t *cursor)
{
    size_t unvisited = *cursor == 0 ? map->count : *cursor - 1;
    if (unvisited == 0)
        return NULL;
    *cursor = unvisited;
    return map->entries[unvisited - 1].value;
}

void map_clear(Map *map)
{
    if (map->count > 0)
        memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}

void map_free(Map *map)
{
    free(map->entries);
    *map = (Map){0};
}

void map_free_with_values(Map *map)
{
    for (size_t index = 0; index < map->count; index++)
        free(map->entries[index].value);
    map_free(map);
}
