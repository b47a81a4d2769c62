/* For a program that has allocations.c, and is linked with --wrap for malloc, calloc and realloc.
 */
#pragma once

#include <stddef.h>

/* How many times this program's own code has asked the heap for memory. */
size_t allocation_count(void);
