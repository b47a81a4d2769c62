#include "sim-node/physics/hull.h"

Hull hull_at(const PhysicsShape *shape, Vec3 position, Quat rotation)
{
    Vec3 centre = vec3_add(position, quat_rotate(rotation, shape->centre));
    return (Hull){shape, centre, .rotation = rotation};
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

Bounds hull_bounds(const Hull *hull)
{
    Bounds bounds = {hull->centre, hull->centre};
    for (size_t index = 0; index < hull->shape->vertex_count; index++)
        include(&bounds,
                vec3_add(hull->centre, quat_rotate(hull->rotation, hull->shape->vertices[index])));
    return bounds;
}

Bounds hull_swept_bounds(const Hull *hull)
{
    Bounds now = hull_bounds(hull);
    Bounds swept = now;
    include(&swept, vec3_add(now.low, hull->travel));
    include(&swept, vec3_add(now.high, hull->travel));
    Vec3 margin = {TOUCH_M, TOUCH_M, TOUCH_M};
    return (Bounds){vec3_subtract(swept.low, margin), vec3_add(swept.high, margin)};
}
