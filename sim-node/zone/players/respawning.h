/* DIE-1: the last checkpoint that a player reached, and coming back to life there. */
#pragma once

#include "sim-node/zone/core/types.h"

/* Both 0 before the first. On any other map the player respawns at its spawn. */
typedef struct {
    uint32_t map;
    uint32_t point;
} LastCheckpoint;
