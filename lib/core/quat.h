/* Rotations, as unit quaternions. */
#pragma once

#include "core/vec3.h"

typedef struct {
    float x;
    float y;
    float z;
    float w;
} Quat;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})

static inline Quat quat_from_axis(Vec3 unit_axis, float angle)
{
    Vec3 part = vec3_scale(unit_axis, sinf(angle / 2));
    return (Quat){part.x, part.y, part.z, cosf(angle / 2)};
}

static inline Quat quat_from_yaw(float yaw)
{
    return quat_from_axis((Vec3){0, 1, 0}, yaw);
}

static inline Quat quat_inverse(Quat rotation)
{
    return (Quat){-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

/* `first`, and then `second`. */
static inline Quat quat_multiply(Quat second, Quat first)
{
    return (Quat){
        second.w * first.x + second.x * first.w + second.y * first.z - second.z * first.y,
        second.w * first.y - second.x * first.z + second.y * first.w + second.z * first.x,
        second.w * first.z + second.x * first.y - second.y * first.x + second.z * first.w,
        second.w * first.w - second.x * first.x - second.y * first.y - second.z * first.z,
    };
}

static inline float quat_dot(Quat left, Quat right)
{
    return left.x * right.x + left.y * right.y + left.z * right.z + left.w * right.w;
}

/* The identity for one that is too short to be a rotation. */
static inline Quat quat_normalise(Quat rotation)
{
    float length = sqrtf(quat_dot(rotation, rotation));
    if (length < 1e-6F)
        return QUAT_IDENTITY;
    return (Quat){rotation.x / length, rotation.y / length, rotation.z / length,
                  rotation.w / length};
}

/* Part of the way round the shortest turn, at a nearly even rate. */
static inline Quat quat_blend(Quat from, Quat to, float fraction)
{
    float kept = 1 - fraction;
    float taken = copysignf(fraction, quat_dot(from, to));
    return quat_normalise((Quat){from.x * kept + to.x * taken, from.y * kept + to.y * taken,
                                 from.z * kept + to.z * taken, from.w * kept + to.w * taken});
}

static inline Vec3 quat_rotate(Quat rotation, Vec3 vector)
{
    Vec3 axis = {rotation.x, rotation.y, rotation.z};
    Vec3 twice = vec3_scale(vec3_cross(axis, vector), 2);
    return vec3_add(vec3_advance(vector, twice, rotation.w), vec3_cross(axis, twice));
}

/* The shortest turn from one to the other, in [0, PI]. */
static inline float quat_angle_between(Quat from, Quat to)
{
    Quat turn = quat_multiply(to, quat_inverse(from));
    return 2 * atan2f(vec3_length((Vec3){turn.x, turn.y, turn.z}), fabsf(turn.w));
}

static inline bool quat_is_finite(Quat rotation)
{
    return isfinite(quat_dot(rotation, rotation));
}
