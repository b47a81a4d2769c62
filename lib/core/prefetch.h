/* A loop over a thousand players waits on memory more than it computes. Asking for the next
 * player's memory while working on this one's lets those waits overlap. */
#pragma once

#include <stddef.h>

enum { CACHE_LINE_SIZE = 64 };

/* Only hints: any address is safe, and nothing changes. */
static inline void prefetch_line(const void *address)
{
#if defined(__GNUC__)
    __builtin_prefetch(address);
    /* GCC drops a loop, or a call, that does nothing but prefetch. */
    __asm__ volatile("");
#else
    (void)address;
#endif
}

static inline void prefetch(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += CACHE_LINE_SIZE)
        prefetch_line((const char *)start + offset);
    if (size > 0)
        prefetch_line((const char *)start + size - 1);
}
