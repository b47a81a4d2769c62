/* Moves each avatar by its client's inputs: one step for one input, as the client predicts, and
 * never more than one in a tick. */
#pragma once

#include "sim-node/zone/core/types.h"

typedef struct {
    PlayerInput input; /* the latest */
    bool has_input;    /* in this tick */
    Tick ticks_hung;   /* without an input since the feet left the ground */
} Walking;

OwnState walking_own_state(const Player *player);
