/* Exact damage, for tests of what follows from it. */
#pragma once

#include "rig.h"

/* A hit of exactly this much on a creature, or at least this much on a player, and then a step. */
void rig_wound(Rig *rig, uint32_t target, double amount);
