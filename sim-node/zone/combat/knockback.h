/* DMG-4: a hit slides its target away from the attacker. */
#pragma once

#include "sim-node/zone/core/types.h"

typedef struct {
    double factor;
    Vec3 velocity;
    Tick ticks_left;
} Knockback;

/* This tick's share of the slide, or zero. */
Vec3 knockback_take_velocity(Actor *actor);
