#include "core/pool.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

#define NO_SLOT UINT32_MAX

enum { FIRST_BLOCK_COUNT = 4 };

typedef struct {
    void *object;
    uint32_t generation;
    uint32_t next_free;
    bool taken;
    bool begins_block;
} Slot;

struct Pool {
    PoolOptions options;
    ARRAY(Slot) slots;
    uint32_t first_free;
    uint32_t extent; /* slots from here on have never been taken */
    uint32_t used;
};

static void grow(Pool *pool)
{
    size_t room = pool->options.cap - pool->slots.count;
    size_t count = pool->slots.count > 0 ? pool->slots.count : FIRST_BLOCK_COUNT;
    count = count < pool->options.block_count ? count : pool->options.block_count;
    count = count < room ? count : room;
    ASSERT(count > 0);
    char *block = memory_allocate(count, pool->options.object_size);
    for (size_t index = 0; index < count; index++)
        *ARRAY_PUSH(&pool->slots) =
            (Slot){.object = block + index * pool->options.object_size, .begins_block = index == 0};
}

Pool *pool_create(PoolOptions options)
{
    Pool *pool = NEW(Pool);
    pool->options = options;
    pool->first_free = NO_SLOT;
    grow(pool);
    return pool;
}

void pool_destroy(Pool *pool)
{
    if (!pool)
        return;
    for (size_t index = 0; index < pool->slots.count; index++) {
        if (pool->slots.items[index].begins_block)
            free(pool->slots.items[index].object);
    }
    free(pool->slots.items);
    free(pool);
}

static uint32_t take_slot(Pool *pool)
{
    uint32_t index = pool->first_free;
    if (index != NO_SLOT) {
        pool->first_free = pool->slots.items[index].next_free;
        return index;
    }
    if (pool->extent == pool->options.cap)
        return NO_SLOT;
    if (pool->extent == pool->slots.count)
        grow(pool);
    return pool->extent++;
}

void *pool_take(Pool *pool, Handle *handle)
{
    *handle = (Handle){0};
    uint32_t index = take_slot(pool);
    if (index == NO_SLOT)
        return NULL;
    Slot *slot = &pool->slots.items[index];
    slot->taken = true;
    slot->generation++;
    pool->used++;
    *handle = (Handle){index, slot->generation};
    return memset(slot->object, 0, pool->options.object_size);
}

void pool_return(Pool *pool, Handle handle)
{
    ASSERT(pool_get(pool, handle));
    Slot *slot = &pool->slots.items[handle.index];
    slot->taken = false;
    pool->used--;
    /* A slot that has spent its generations retires, or an old handle would find it again. */
    if (slot->generation == UINT32_MAX)
        return;
    slot->next_free = pool->first_free;
    pool->first_free = handle.index;
}

void *pool_get(const Pool *pool, Handle handle)
{
    void *object = pool_at(pool, handle.index);
    if (!object || pool->slots.items[handle.index].generation != handle.generation)
        return NULL;
    return object;
}

void *pool_at(const Pool *pool, uint32_t index)
{
    if (index >= pool->extent || !pool->slots.items[index].taken)
        return NULL;
    return pool->slots.items[index].object;
}

uint32_t pool_extent(const Pool *pool)
{
    return pool->extent;
}

uint32_t pool_size(const Pool *pool)
{
    return (uint32_t)pool->slots.count;
}

uint32_t pool_used(const Pool *pool)
{
    return pool->used;
}
