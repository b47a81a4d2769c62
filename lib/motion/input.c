#include "motion/input.h"

enum { STEPS_PER_TURN = 65536, PITCH_LIMIT = STEPS_PER_TURN / 4 };

static Vec3 cut_to_unit(Vec3 vector)
{
    return vec3_length(vector) > 1 ? vec3_normalise(vector) : vector;
}

static long quantise_angle(float angle)
{
    return isfinite(angle) ? lroundf(remainderf(angle, FULL_TURN) / FULL_TURN * STEPS_PER_TURN) : 0;
}

static long cut_pitch(long pitch)
{
    if (pitch > PITCH_LIMIT)
        return PITCH_LIMIT;
    return pitch < -PITCH_LIMIT ? -PITCH_LIMIT : pitch;
}

PlayerInput input_quantise(Vec3 move, float aim_yaw, float aim_pitch, uint16_t buttons)
{
    Vec3 unit = vec3_is_finite(move) ? cut_to_unit(vec3_horizontal(move)) : (Vec3){0};
    return (PlayerInput){
        .move_x = (int8_t)lroundf(unit.x * MOVE_AXIS_FULL),
        .move_z = (int8_t)lroundf(unit.z * MOVE_AXIS_FULL),
        .aim_yaw = (uint16_t)quantise_angle(aim_yaw),
        .aim_pitch = (int16_t)cut_pitch(quantise_angle(aim_pitch)),
        .buttons = buttons,
    };
}

Vec3 input_move(const PlayerInput *input)
{
    return cut_to_unit((Vec3){
        .x = (float)input->move_x / MOVE_AXIS_FULL,
        .z = (float)input->move_z / MOVE_AXIS_FULL,
    });
}

float input_aim_yaw(const PlayerInput *input)
{
    return angle_between(0, (float)input->aim_yaw * (FULL_TURN / STEPS_PER_TURN));
}

float input_aim_pitch(const PlayerInput *input)
{
    return (float)cut_pitch(input->aim_pitch) * (FULL_TURN / STEPS_PER_TURN);
}
