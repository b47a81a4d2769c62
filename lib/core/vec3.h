/* Points and directions, in metres. Y is up and the axes are right-handed. Angles are radians:
 * yaw 0 faces +Z, a positive yaw turns toward +X, and a positive pitch looks up. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846F
#define FULL_TURN (2 * PI)

typedef struct {
    float x;
    float y;
    float z;
} Vec3;

/* NaN gives `low`, as fminf(fmaxf()) would, but those two are calls. */
static inline float clamp_float(float value, float low, float high)
{
    float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

static inline Vec3 vec3_add(Vec3 left, Vec3 right)
{
    return (Vec3){left.x + right.x, left.y + right.y, left.z + right.z};
}

static inline Vec3 vec3_subtract(Vec3 left, Vec3 right)
{
    return (Vec3){left.x - right.x, left.y - right.y, left.z - right.z};
}

static inline Vec3 vec3_scale(Vec3 vector, float factor)
{
    return (Vec3){vector.x * factor, vector.y * factor, vector.z * factor};
}

/* The point `amount` times `direction` away from `origin`. */
static inline Vec3 vec3_advance(Vec3 origin, Vec3 direction, float amount)
{
    return vec3_add(origin, vec3_scale(direction, amount));
}

static inline Vec3 vec3_lerp(Vec3 from, Vec3 to, float fraction)
{
    return vec3_advance(from, vec3_subtract(to, from), fraction);
}

static inline float vec3_dot(Vec3 left, Vec3 right)
{
    return left.x * right.x + left.y * right.y + left.z * right.z;
}

static inline Vec3 vec3_cross(Vec3 left, Vec3 right)
{
    return (Vec3){
        left.y * right.z - left.z * right.y,
        left.z * right.x - left.x * right.z,
        left.x * right.y - left.y * right.x,
    };
}

static inline float vec3_length(Vec3 vector)
{
    return sqrtf(vec3_dot(vector, vector));
}

static inline float vec3_distance(Vec3 from, Vec3 to)
{
    return vec3_length(vec3_subtract(to, from));
}

static inline Vec3 vec3_horizontal(Vec3 vector)
{
    return (Vec3){vector.x, 0, vector.z};
}

static inline float vec3_horizontal_distance(Vec3 from, Vec3 to)
{
    return vec3_length(vec3_horizontal(vec3_subtract(to, from)));
}

/* Zero for a vector too short to have a direction. */
static inline Vec3 vec3_normalise(Vec3 vector)
{
    float length = vec3_length(vector);
    return length > 1e-6F ? vec3_scale(vector, 1 / length) : (Vec3){0, 0, 0};
}

static inline bool vec3_is_finite(Vec3 vector)
{
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static inline Vec3 vec3_from_angles(float yaw, float pitch)
{
    return (Vec3){sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)};
}

static inline float vec3_yaw(Vec3 direction)
{
    return atan2f(direction.x, direction.z);
}

static inline float vec3_pitch(Vec3 direction)
{
    return atan2f(direction.y, vec3_length(vec3_horizontal(direction)));
}

/* The shortest turn from one angle to another, in [-PI, PI]. */
static inline float angle_between(float from, float to)
{
    return remainderf(to - from, FULL_TURN);
}
