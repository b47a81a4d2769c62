/* Tells each player about the bench that they last used, whenever it changes. */
#pragma once

#include "sim-node/zone/core/types.h"

typedef struct {
    Handle station;
    BenchView told; /* its recipe is not kept */
} BenchWatch;

void bench_watch_begin(Zone *zone, Player *player, Entity *station, uint64_t owner);
