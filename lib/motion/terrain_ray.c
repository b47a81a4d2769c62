#include "motion/terrain_ray.h"

static float clearance_at(const Terrain *terrain, Ray ray, float distance)
{
    Vec3 point = vec3_advance(ray.origin, ray.direction, distance);
    return point.y - terrain_height(terrain, point.x, point.z);
}

/* Over one triangle the ray's clearance is linear, so its two ends say where it reaches zero. */
static bool meets_triangle(const Terrain *terrain, Ray ray, Stretch stretch, RayHit *hit)
{
    float before = clearance_at(terrain, ray, stretch.enter);
    float after = clearance_at(terrain, ray, stretch.leave);
    if (before >= 0 && after >= 0)
        return false;
    float fraction = before < 0 ? 0 : before / (before - after);
    hit->distance = stretch.enter + (stretch.leave - stretch.enter) * fraction;
    hit->position = vec3_advance(ray.origin, ray.direction, hit->distance);
    hit->normal = terrain_normal(terrain, hit->position.x, hit->position.z);
    return true;
}

static float diagonal_crossing(const Grid *grid, Cell cell, Ray ray, Stretch stretch)
{
    float closing = ray.direction.x + ray.direction.z;
    if (closing == 0)
        return stretch.leave;
    Vec3 offset = vec3_subtract(ray.origin, grid_corner(grid, cell));
    float distance = (grid->cell_size - offset.x - offset.z) / closing;
    return fminf(fmaxf(distance, stretch.enter), stretch.leave);
}

bool terrain_cast_ray(const Terrain *terrain, Ray ray, float range, RayHit *hit)
{
    Grid grid = {terrain->size_m, terrain->cell_m, terrain->samples - 1};
    GridWalk walk = grid_walk(&grid, ray, range);
    Cell cell;
    Stretch stretch;
    while (grid_walk_next(&walk, &cell, &stretch)) {
        float crossing = diagonal_crossing(&grid, cell, ray, stretch);
        if (meets_triangle(terrain, ray, (Stretch){stretch.enter, crossing}, hit) ||
            meets_triangle(terrain, ray, (Stretch){crossing, stretch.leave}, hit))
            return true;
    }
    return false;
}
