#include "motion/grid.h"

static int index_along(const Grid *grid, float coordinate)
{
    float cells = (coordinate + grid->size / 2) / grid->cell_size;
    return (int)clamp_float(cells, 0, (float)(grid->cells_across - 1));
}

Cell grid_cell_at(const Grid *grid, float x, float z)
{
    return (Cell){index_along(grid, x), index_along(grid, z)};
}

Vec3 grid_corner(const Grid *grid, Cell cell)
{
    return (Vec3){
        .x = (float)cell.column * grid->cell_size - grid->size / 2,
        .z = (float)cell.row * grid->cell_size - grid->size / 2,
    };
}

Stretch stretch_clip(Stretch stretch, float origin, float direction, float low, float high)
{
    if (direction == 0)
        return origin < low || origin > high ? (Stretch){INFINITY, -INFINITY} : stretch;
    float at_low = (low - origin) / direction;
    float at_high = (high - origin) / direction;
    return (Stretch){
        fmaxf(stretch.enter, fminf(at_low, at_high)),
        fminf(stretch.leave, fmaxf(at_low, at_high)),
    };
}

GridWalk grid_walk(const Grid *grid, Ray ray, float range)
{
    float edge = grid->size / 2;
    Stretch inside = {0, range};
    inside = stretch_clip(inside, ray.origin.x, ray.direction.x, -edge, edge);
    inside = stretch_clip(inside, ray.origin.z, ray.direction.z, -edge, edge);
    Vec3 start = vec3_advance(ray.origin, ray.direction, inside.enter);
    return (GridWalk){grid, ray, inside, grid_cell_at(grid, start.x, start.z)};
}

static float distance_to_far_side(float origin, float direction, float low, float size)
{
    if (direction == 0)
        return INFINITY;
    return ((direction > 0 ? low + size : low) - origin) / direction;
}

bool grid_walk_next(GridWalk *walk, Cell *cell, Stretch *stretch)
{
    const Grid *grid = walk->grid;
    *cell = walk->next;
    bool on_grid = cell->column >= 0 && cell->column < grid->cells_across && cell->row >= 0 &&
                   cell->row < grid->cells_across;
    if (!on_grid || walk->rest.enter > walk->rest.leave)
        return false;

    Ray ray = walk->ray;
    Vec3 corner = grid_corner(grid, *cell);
    float across_x = distance_to_far_side(ray.origin.x, ray.direction.x, corner.x, grid->cell_size);
    float across_z = distance_to_far_side(ray.origin.z, ray.direction.z, corner.z, grid->cell_size);
    float leave = fmaxf(walk->rest.enter, fminf(across_x, across_z));
    *stretch = (Stretch){walk->rest.enter, fminf(leave, walk->rest.leave)};

    walk->rest.enter = leave;
    if (across_x < across_z)
        walk->next.column += ray.direction.x > 0 ? 1 : -1;
    else
        walk->next.row += ray.direction.z > 0 ? 1 : -1;
    return true;
}
