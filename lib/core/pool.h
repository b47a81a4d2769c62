/* Objects of one size, taken and returned in constant time. A pool starts small and doubles, a
 * block at a time, up to its cap. An object never moves. */
#pragma once

#include "core/basics.h"

/* Names an object for one lifetime: once that is returned, the handle finds nothing for good.
 * A zeroed handle is null. */
typedef struct {
    uint32_t index;
    uint32_t generation;
} Handle;

typedef struct {
    size_t object_size;
    uint32_t block_count; /* the most objects that one growth adds */
    uint32_t cap;
} PoolOptions;

typedef struct Pool Pool;

Pool *pool_create(PoolOptions options);
void pool_destroy(Pool *pool);

/* A zeroed object, or NULL at the cap. */
void *pool_take(Pool *pool, Handle *handle);
void pool_return(Pool *pool, Handle handle);

/* NULL for a null or stale handle. */
void *pool_get(const Pool *pool, Handle handle);

/* For a walk over indices below pool_extent: the object there, or NULL where there is none. */
void *pool_at(const Pool *pool, uint32_t index);
uint32_t pool_extent(const Pool *pool);

uint32_t pool_size(const Pool *pool);
uint32_t pool_used(const Pool *pool);

static inline bool handle_is_null(Handle handle)
{
    return handle.generation == 0;
}

static inline bool handle_equal(Handle left, Handle right)
{
    return left.index == right.index && left.generation == right.generation;
}
