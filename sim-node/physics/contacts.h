/* Finds what each awake body touches, or will touch in this step. */
#pragma once

#include "sim-node/physics/world_state.h"

/* Fills the world's `contacts`, and its `awake` with those that were awake and those struck. */
void contacts_find(PhysicsWorld *world);
