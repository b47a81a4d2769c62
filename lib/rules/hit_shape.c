#include "rules/hit_shape.h"

/* A sweep is tested at poses no further apart than this. */
static const float SWEEP_STEP_M = 0.2F;
static const float TOLERANCE_M = 1e-4F;

Vec3 hit_body_centre(HitBody body)
{
    return vec3_add(body.feet, (Vec3){0, body.size.height_m / 2, 0});
}

static float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

Vec3 hit_body_nearest(HitBody body, Vec3 point)
{
    Vec3 outward = vec3_horizontal(vec3_subtract(point, body.feet));
    float distance = fminf(vec3_length(outward), body.size.radius_m);
    Vec3 nearest = vec3_advance(body.feet, vec3_normalise(outward), distance);
    nearest.y = clamp(point.y, body.feet.y, body.feet.y + body.size.height_m);
    return nearest;
}

/* The ball advances to the plane that touches the body's nearest point. The body is convex, so that
 * never passes the first contact, and a few rounds converge on it. */
float hit_ball_contact(Vec3 from, Vec3 to, float radius, HitBody body)
{
    enum { ROUND_LIMIT = 32 };
    Vec3 way = vec3_subtract(to, from);
    float fraction = 0;
    for (int round = 0; round < ROUND_LIMIT && fraction <= 1; round++) {
        Vec3 centre = vec3_advance(from, way, fraction);
        Vec3 toward = vec3_subtract(hit_body_nearest(body, centre), centre);
        float gap = vec3_length(toward) - radius;
        if (gap <= TOLERANCE_M)
            return fraction;
        float closing = vec3_dot(way, vec3_normalise(toward));
        if (closing <= 0)
            break;
        fraction += (gap - TOLERANCE_M / 2) / closing;
    }
    return INFINITY;
}

static bool box_touches(const HitShape *box, Vec3 start, Vec3 ahead, HitBody body)
{
    Vec3 offset = vec3_subtract(body.feet, start);
    if (offset.y > box->height_m || offset.y + body.size.height_m < 0)
        return false;
    float along = vec3_dot(offset, ahead);
    float across = fabsf(vec3_cross(offset, ahead).y);
    float gap = hypotf(along - clamp(along, 0, box->length_m), fmaxf(across - box->width_m / 2, 0));
    return gap <= body.size.radius_m + TOLERANCE_M;
}

static bool shape_touches(const HitShape *shape, Vec3 feet, Vec3 ahead, HitBody body)
{
    Vec3 start = vec3_advance(feet, ahead, shape->forward_m);
    if (shape->kind == HIT_SHAPE_BOX)
        return box_touches(shape, start, ahead, body);
    start.y += shape->height_m;
    float length = shape->kind == HIT_SHAPE_SPHERE ? 0 : shape->length_m;
    float radius = shape->kind == HIT_SHAPE_LINE ? 0 : shape->radius_m;
    return hit_ball_contact(start, vec3_advance(start, ahead, length), radius, body) <= 1;
}

bool hit_sweep_touches(const HitSweep *sweep, HitBody body)
{
    Vec3 ahead = vec3_from_angles(sweep->yaw, 0);
    int steps = 1 + (int)(vec3_distance(sweep->from, sweep->to) / SWEEP_STEP_M);
    for (int step = 0; step <= steps; step++) {
        Vec3 feet = vec3_lerp(sweep->from, sweep->to, (float)step / (float)steps);
        if (shape_touches(sweep->shape, feet, ahead, body))
            return true;
    }
    return false;
}

float hit_sweep_reach(const HitSweep *sweep)
{
    const HitShape *shape = sweep->shape;
    return vec3_distance(sweep->from, sweep->to) + fabsf(shape->forward_m) + shape->length_m +
           shape->width_m / 2 + shape->radius_m;
}
