/* Moves each avatar by its client's inputs: one step for one input, as the client predicts, and
 * never more than one in a tick. */
#pragma once

#include "sim-node/zone/core/types.h"

typedef struct {
    PlayerInput input; /* the latest */
    bool has_input;    /* in this tick */
    float ticks_hung;  /* lately spent waiting for one, in mid-air or mid-roll */
    Gait gait;
    uint32_t imposed_stance; /* STANCE_LOCKED_ON and STANCE_WEAPON_HIDDEN, whatever the input */
} Walking;

OwnState walking_own_state(const Zone *zone, const Player *player);
