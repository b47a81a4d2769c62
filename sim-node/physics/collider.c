#include "sim-node/physics/collider.h"

Collider collider_at(const PhysicsShape *shape, Vec3 position, Quat rotation)
{
    Vec3 centre = vec3_add(position, quat_rotate(rotation, shape->centre));
    return (Collider){shape, centre, .rotation = rotation};
}

static void stretch(float *low, float *high, float value)
{
    *low = value < *low ? value : *low;
    *high = value > *high ? value : *high;
}

static void include(Bounds *bounds, Vec3 point)
{
    stretch(&bounds->low.x, &bounds->high.x, point.x);
    stretch(&bounds->low.y, &bounds->high.y, point.y);
    stretch(&bounds->low.z, &bounds->high.z, point.z);
}

Bounds collider_bounds(const Collider *collider)
{
    Bounds bounds = {collider->centre, collider->centre};
    Axes axes = axes_of(collider->rotation);
    for (size_t index = 0; index < collider->shape->vertex_count; index++)
        include(&bounds,
                vec3_add(collider->centre, axes_turn(&axes, collider->shape->vertices[index])));
    return bounds;
}

Bounds collider_swept_bounds(const Collider *collider)
{
    Bounds now = collider_bounds(collider);
    Bounds swept = now;
    include(&swept, vec3_add(now.low, collider->travel));
    include(&swept, vec3_add(now.high, collider->travel));
    Vec3 margin = {TOUCH_M, TOUCH_M, TOUCH_M};
    return (Bounds){vec3_subtract(swept.low, margin), vec3_add(swept.high, margin)};
}

float collider_reach(const Collider *collider, Vec3 direction)
{
    return shape_reach(collider->shape, quat_rotate(quat_inverse(collider->rotation), direction));
}

Axes axes_of(Quat rotation)
{
    return (Axes){quat_rotate(rotation, (Vec3){1, 0, 0}), quat_rotate(rotation, (Vec3){0, 1, 0}),
                  quat_rotate(rotation, (Vec3){0, 0, 1})};
}
