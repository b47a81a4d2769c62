/* Between a player's intent and the quantised PlayerInput that both ends step from. */
#pragma once

#include "messages/movement.h"

/* `move` is horizontal, and 1 long for full speed; more is cut to that. A number that is not finite
 * counts as 0. The sequence is left at 0. */
PlayerInput input_quantise(Vec3 move, float aim_yaw, float aim_pitch, uint16_t buttons);

/* Horizontal, and at most 1 long. */
Vec3 input_move(const PlayerInput *input);

/* In radians: the yaw within half a turn of 0, and the pitch within a quarter. */
float input_aim_yaw(const PlayerInput *input);
float input_aim_pitch(const PlayerInput *input);
