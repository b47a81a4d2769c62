#include "sim-node/physics/hull_contact.h"

/* Against the plane of the ground that the point is heading for. */
static ContactPoint approach_of(const Terrain *terrain, Vec3 point, Vec3 travel)
{
    Vec3 ground = vec3_add(point, travel);
    ground.y = terrain_height(terrain, ground.x, ground.z);
    Vec3 normal = terrain_normal(terrain, ground.x, ground.z);
    float gap = vec3_dot(vec3_subtract(point, ground), normal);
    /* A point can be behind the plane of a facet further on, and yet be above the ground. */
    if (gap < 0)
        gap = fmaxf(gap, fminf(point.y - terrain_height(terrain, point.x, point.z), 0));
    return (ContactPoint){point, normal, gap};
}

static float gap_after(const ContactPoint *point, const Hull *hull)
{
    return point->gap + fminf(vec3_dot(point->normal, hull->travel), 0);
}

Manifold terrain_contact(const Terrain *terrain, const Hull *hull)
{
    ContactPoint middle = approach_of(terrain, hull->centre, hull->travel);
    if (gap_after(&middle, hull) > 2 * hull->shape->radius)
        return (Manifold){0};

    float depth = manifold_depth(hull, -vec3_dot(middle.normal, hull->travel));
    ContactPoint candidates[SHAPE_VERTEX_LIMIT];
    bool touches = false;
    for (size_t index = 0; index < hull->shape->vertex_count; index++) {
        Vec3 offset = quat_rotate(hull->rotation, hull->shape->vertices[index]);
        candidates[index] = approach_of(terrain, vec3_add(hull->centre, offset), hull->travel);
        touches |= gap_after(&candidates[index], hull) <= TOUCH_M + hull->sway;
    }
    return manifold_choose(candidates, touches ? hull->shape->vertex_count : 0, depth);
}
