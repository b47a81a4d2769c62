/* Bodies sleep one by one, and a sleeper is as fixed as the map, so a pile settles from the bottom
 * up. One wakes when it is struck, or when what it lay on moves or goes. */
#pragma once

#include "sim-node/physics/world_state.h"

void sleep_wake(PhysicsWorld *world, Body *body);

void sleep_wake_unsupported(PhysicsWorld *world);

/* Wakes the sleeper in a contact, if it has one and the other body hits it hard enough. */
void sleep_wake_struck(PhysicsWorld *world, const Contact *contact);

/* For each contact of a step. */
void sleep_note_supports(const Contact *contact);

/* For a body that the step has just moved. */
void sleep_if_still(PhysicsWorld *world, Body *body);
