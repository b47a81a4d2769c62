/* DMG-4: a hit slides its target away from the attacker. */
#pragma once

#include "sim-node/zone/core/types.h"

typedef struct {
    double factor;
    Vec3 velocity;
    Tick ticks_left;
} Knockback;

/* Carries the actor over the horizontal part of `way` in this many ticks, or in one. */
void knockback_slide(Actor *actor, Vec3 way, Tick ticks);

/* This tick's share of the slide, or zero. */
Vec3 knockback_take_velocity(Actor *actor);
