#include "service/rows/cache.h"

#include "core/memory.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

/* About what malloc and the map add to each entry. */
enum { ENTRY_OVERHEAD = 64 };

/* Outsiders choose some keys, and could make two hashes equal, so an entry has its whole key. */
struct CacheEntry {
    TAILQ_ENTRY(CacheEntry) link;
    uint64_t hash;
    uint64_t generation;
    uint64_t key_id;
    uint32_t table;
    uint32_t row_count;
    size_t size;
    char data[]; /* the key's text and a NUL, then the packed rows */
};

void cache_init(RowCache *cache, Layouts layouts, size_t byte_limit)
{
    *cache = (RowCache){layouts, byte_limit, .generations = NEW_ARRAY(uint64_t, layouts.count)};
    TAILQ_INIT(&cache->by_use);
}

static size_t bytes_of(const CacheEntry *entry)
{
    return sizeof *entry + entry->size + ENTRY_OVERHEAD;
}

static void evict(RowCache *cache, uint64_t hash)
{
    CacheEntry *entry = map_remove_id(&cache->entries, hash);
    if (!entry)
        return;
    TAILQ_REMOVE(&cache->by_use, entry, link);
    cache->bytes -= bytes_of(entry);
    free(entry);
}

void cache_free(RowCache *cache)
{
    map_free_with_values(&cache->entries);
    free(cache->generations);
    buffer_free(&cache->scratch);
}

static CacheEntry *find(const RowCache *cache, uint64_t hash)
{
    CacheEntry *entry = map_get_id(&cache->entries, hash);
    return entry && entry->generation == cache->generations[entry->table] ? entry : NULL;
}

bool cache_has(const RowCache *cache, uint64_t hash)
{
    return find(cache, hash) != NULL;
}

bool cache_get(RowCache *cache, const Layout *layout, RowKey key, uint64_t hash, Arena *arena,
               RecordList *rows)
{
    CacheEntry *entry = find(cache, hash);
    if (!entry || &cache->layouts.items[entry->table] != layout || entry->key_id != key.id ||
        !text_equal(entry->data, text_or_empty(key.text)))
        return false;
    TAILQ_REMOVE(&cache->by_use, entry, link);
    TAILQ_INSERT_TAIL(&cache->by_use, entry, link);

    size_t start = strlen(entry->data) + 1;
    Reader packed = reader_of((Bytes){(const uint8_t *)entry->data + start, entry->size - start});
    size_t row_size = layout->table->row->size;
    char *items = entry->row_count > 0 ? arena_allocate(arena, entry->row_count, row_size) : NULL;
    for (size_t index = 0; index < entry->row_count; index++) {
        if (!layout_unpack(layout, &packed, items + index * row_size, arena))
            return false;
    }
    *rows = (RecordList){items, entry->row_count};
    return true;
}

void cache_put(RowCache *cache, const Layout *layout, RowKey key, uint64_t hash, RecordList rows)
{
    evict(cache, hash);
    Buffer *data = &cache->scratch;
    buffer_clear(data);
    buffer_append_text(data, text_or_empty(key.text));
    buffer_append_u8(data, '\0');
    for (size_t index = 0; index < rows.count; index++)
        layout_pack(layout, (const char *)rows.items + index * layout->table->row->size, data);

    uint32_t table = (uint32_t)(layout - cache->layouts.items);
    CacheEntry *entry = memory_allocate(1, sizeof *entry + data->size);
    *entry = (CacheEntry){
        .hash = hash,
        .generation = cache->generations[table],
        .key_id = key.id,
        .table = table,
        .row_count = (uint32_t)rows.count,
        .size = data->size,
    };
    memcpy(entry->data, data->data, data->size);
    map_put_id(&cache->entries, hash, entry);
    TAILQ_INSERT_TAIL(&cache->by_use, entry, link);
    cache->bytes += bytes_of(entry);
    while (cache->bytes > cache->byte_limit)
        evict(cache, TAILQ_FIRST(&cache->by_use)->hash);
}

void cache_invalidate(RowCache *cache, uint64_t hash)
{
    evict(cache, hash);
    for (size_t index = 0; index < cache->layouts.count; index++)
        cache->generations[index] +=
            hash == CACHE_KEY_OF_ALL || hash == cache->layouts.items[index].hash;
}
