/* STA-1, STA-2 */
#pragma once

#include "sim-node/zone/core/types.h"

typedef struct {
    double value;
    double max;
    Tick dropped_at;
} Stamina;

void stamina_set_max(Actor *actor, double max);
void stamina_fill(Actor *actor);
void stamina_tick(const Zone *zone, Actor *actor);

bool stamina_covers(const Actor *actor, double cost);
void stamina_spend(const Zone *zone, Actor *actor, double cost);

/* Unlike spending, damage that empties it stuns. */
void stamina_damage(Zone *zone, Actor *actor, double amount);
