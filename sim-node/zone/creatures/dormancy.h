/* A creature that is at peace is dormant while it is out of every player's sight, or waits for its
 * next stroll. It neither thinks nor moves, and costs one look-up a tick. */
#pragma once

#include "sim-node/zone/creatures/creature.h"

/* Those that are awake, from PHASE_AI on. */
EntityList creatures_awake(const Zone *zone);
void creatures_each_awake(Zone *zone, EntityVisitor *visit);
