/* PROP-2: actors among the props. Only an actor that moves, or that an awake prop is near, costs
 * the physics anything. */
#pragma once

#include "sim-node/zone/actors/actor.h"

/* Before the physics step: gives it the actors that may meet a prop. */
void walkers_enlist(Zone *zone);

/* After it: moves actors back out of the props that are too heavy to push. */
void walkers_block(Zone *zone);

/* Over this tick's movement. */
static inline Vec3 walker_velocity(const Actor *actor)
{
    Vec3 stride = vec3_subtract(actor->entity.state.position, actor->previous_position);
    return vec3_scale(stride, TICKS_PER_SECOND);
}
