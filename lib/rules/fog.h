/* MAP-1: which parts of a square map a player has seen. Cell `row * FOG_SIDE + column` is bit
 * `cell % 8` of byte `cell / 8`. Row 0 lies at the greatest X, and column 0 at the least Z. */
#pragma once

#include "core/vec3.h"
#include "messages/atlas.h"

typedef struct {
    uint8_t bits[FOG_SIZE];
} Fog;

/* Reveals the cells whose centres are within `radius_m`. Returns whether any was new. */
bool fog_reveal(Fog *fog, float map_size_m, Vec3 position, float radius_m);

/* Adds the cells of `bits`, which may be short or empty. */
void fog_merge(Fog *fog, Bytes bits);

bool fog_is_revealed(const Fog *fog, int row, int column);
int fog_count(const Fog *fog);
