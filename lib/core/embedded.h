/* Files that the build compiles into a program: see paddock_embed in cmake/targets.cmake. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *name; /* without its folder */
    const char *text; /* followed by a NUL */
    size_t size;
} EmbeddedFile;

typedef struct {
    const EmbeddedFile *items; /* sorted by name */
    size_t count;
} EmbeddedFiles;
