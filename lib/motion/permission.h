/* ACT-1: what each action state leaves a character free to do. The server refuses by this table,
 * and a client predicts by it. */
#pragma once

#include "messages/entity_state.h"

/* Bits. */
typedef enum {
    MAY_MOVE = 1 << 0,
    MAY_TURN = 1 << 1,
    MAY_JUMP = 1 << 2,
    MAY_SPRINT = 1 << 3,
    MAY_ROLL = 1 << 4,
    MAY_GLIDE = 1 << 5,
    MAY_ATTACK = 1 << 6, /* with what is in hand */
    MAY_CAST = 1 << 7,   /* any skill */
    MAY_SWITCH_WEAPON = 1 << 8,
    MAY_USE = 1 << 9, /* things in the world */
    MAY_RESPAWN = 1 << 10,
} Permission;

bool state_permits(ActionState state, Permission permission);
