#include "core/arena.h"

#include "core/memory.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* AddressSanitizer cannot see inside a block unless it is told which bytes are in use. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)(address), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)(address), (void)(size))
#endif

enum {
    FIRST_BLOCK_SIZE = 1024,
    LARGEST_DOUBLED_SIZE = 1024 * 1024,
    DRAFT_SIZE = 512, /* a shorter text is formatted only once */
};

struct ArenaBlock {
    ArenaBlock *next;
    size_t capacity;
    size_t used;
    alignas(max_align_t) uint8_t data[];
};

static ArenaBlock *append_block(Arena *arena, size_t needed)
{
    ArenaBlock *last = arena->current;
    size_t capacity = last ? last->capacity * 2 : FIRST_BLOCK_SIZE;
    if (capacity > LARGEST_DOUBLED_SIZE)
        capacity = LARGEST_DOUBLED_SIZE;
    if (capacity < needed)
        capacity = needed;
    ArenaBlock *block = memory_allocate(1, sizeof *block + capacity);
    block->capacity = capacity;
    ASAN_POISON_MEMORY_REGION(block->data, capacity);
    if (last)
        last->next = block;
    else
        arena->first = block;
    return block;
}

static ArenaBlock *block_with_room(Arena *arena, size_t needed)
{
    for (ArenaBlock *block = arena->current; block; block = block->next) {
        arena->current = block;
        if (block->capacity - block->used >= needed)
            return block;
    }
    arena->current = append_block(arena, needed);
    return arena->current;
}

void *arena_allocate(Arena *arena, size_t count, size_t size)
{
    ASSERT(size == 0 || count <= SIZE_MAX / 2 / size);
    size_t wanted = count * size;
    size_t padded = (wanted + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    ArenaBlock *block = block_with_room(arena, padded);
    uint8_t *memory = block->data + block->used;
    block->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, wanted);
    return memset(memory, 0, wanted);
}

Bytes arena_copy_bytes(Arena *arena, Bytes bytes)
{
    uint8_t *copy = arena_allocate(arena, bytes.size, 1);
    if (bytes.size > 0)
        memcpy(copy, bytes.data, bytes.size);
    return (Bytes){copy, bytes.size};
}

char *arena_copy_text(Arena *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(arena_allocate(arena, size, 1), text, size);
}

char *arena_format(Arena *arena, const char *format, ...)
{
    char draft[DRAFT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(draft, sizeof draft, format, arguments);
    va_end(arguments);
    ASSERT(length >= 0);

    char *text = arena_allocate(arena, (size_t)length + 1, 1);
    if (length < DRAFT_SIZE)
        return memcpy(text, draft, (size_t)length);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

size_t arena_capacity(const Arena *arena)
{
    size_t capacity = 0;
    for (const ArenaBlock *block = arena->first; block; block = block->next)
        capacity += block->capacity;
    return capacity;
}

void arena_reset(Arena *arena)
{
    for (ArenaBlock *block = arena->first; block; block = block->next) {
        ASAN_POISON_MEMORY_REGION(block->data, block->used);
        block->used = 0;
        if (block == arena->current) /* those after it are unused */
            break;
    }
    arena->current = arena->first;
}

void arena_free(Arena *arena)
{
    ArenaBlock *block = arena->first;
    *arena = (Arena){0};
    while (block) {
        ArenaBlock *next = block->next;
        free(block);
        block = next;
    }
}
