/* The dents of a ductile prop, as they are replicated and saved. Server and clients work out the
 * same mesh from the same list: see lib/rules/dent.h. */
#pragma once

#include <stdint.h>

enum {
    DENT_LIMIT = 16,
    DENT_POINT_STEPS_PER_METRE = 8192,
    DENT_PUSH_STEPS_PER_METRE = 32768,
};

/* X, Y and Z in the prop's frame. `push` is the direction times the depth. */
typedef struct {
    int16_t point[3];
    int16_t push[3];
} Dent;

/* Oldest first. The first with no push ends the list, so a zeroed one is empty. */
typedef struct {
    Dent items[DENT_LIMIT];
} Dents;
