#include "sim-node/physics/manifold.h"

/* As shares of a collider's radius, and of the square of the distance between the first two points.
 */
static const float DEEPEST_SHARE = 0.25F;
static const float LEAST_AREA_SHARE = 0.02F;
static const float LEAST_SPAN_M = 0.002F;

float manifold_depth(const Collider *collider, float approach)
{
    return TOUCH_M +
           fminf(fmaxf(approach, 0) + collider->sway, DEEPEST_SHARE * collider->shape->radius);
}

/* Puts the nearest first, and returns how many are left. */
static size_t keep_within(ContactPoint *candidates, size_t count, float depth)
{
    for (size_t index = 1; index < count; index++) {
        if (candidates[index].gap < candidates[0].gap) {
            ContactPoint nearer = candidates[index];
            candidates[index] = candidates[0];
            candidates[0] = nearer;
        }
    }
    size_t kept = 1;
    for (size_t index = 1; index < count; index++) {
        if (candidates[index].gap <= candidates[0].gap + depth)
            candidates[kept++] = candidates[index];
    }
    return kept;
}

static const ContactPoint *furthest_from_first(const ContactPoint *candidates, size_t count)
{
    const ContactPoint *furthest = NULL;
    float most = LEAST_SPAN_M * LEAST_SPAN_M;
    for (size_t index = 1; index < count; index++) {
        Vec3 way = vec3_subtract(candidates[index].position, candidates[0].position);
        if (vec3_dot(way, way) > most) {
            most = vec3_dot(way, way);
            furthest = &candidates[index];
        }
    }
    return furthest;
}

static void add_furthest_along(Manifold *manifold, const ContactPoint *candidates, size_t count,
                               Vec3 direction)
{
    const ContactPoint *furthest = NULL;
    float most = LEAST_AREA_SHARE * vec3_dot(direction, direction);
    for (size_t index = 1; index < count; index++) {
        Vec3 way = vec3_subtract(candidates[index].position, candidates[0].position);
        if (vec3_dot(way, direction) > most) {
            most = vec3_dot(way, direction);
            furthest = &candidates[index];
        }
    }
    if (furthest)
        manifold->points[manifold->count++] = *furthest;
}

Manifold manifold_choose(ContactPoint *candidates, size_t count, float depth)
{
    if (count == 0)
        return (Manifold){0};
    count = keep_within(candidates, count, depth);
    Manifold manifold = {{candidates[0]}, 1};
    const ContactPoint *second = furthest_from_first(candidates, count);
    if (!second)
        return manifold;
    manifold.points[manifold.count++] = *second;
    Vec3 span = vec3_subtract(second->position, candidates[0].position);
    Vec3 across = vec3_cross(span, candidates[0].normal);
    add_furthest_along(&manifold, candidates, count, across);
    add_furthest_along(&manifold, candidates, count, vec3_scale(across, -1));
    return manifold;
}
