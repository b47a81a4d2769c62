/* Square cells over the ground, and the walk of a ray through them. */
#pragma once

#include "core/basics.h"
#include "core/vec3.h"

/* Square, and centred on the origin. */
typedef struct {
    float size;
    float cell_size;
    int cells_across;
} Grid;

typedef struct {
    int column;
    int row;
} Cell;

typedef struct {
    Vec3 origin;
    Vec3 direction;
} Ray;

/* A stretch of a ray, in metres from its origin. Empty when `enter` is past `leave`. */
typedef struct {
    float enter;
    float leave;
} Stretch;

typedef struct {
    const Grid *grid;
    Ray ray;
    Stretch rest;
    Cell next;
} GridWalk;

/* The cell under a point, or the nearest one. */
Cell grid_cell_at(const Grid *grid, float x, float z);
Vec3 grid_corner(const Grid *grid, Cell cell);

/* The part of `stretch` in which one coordinate of a ray is from `low` to `high`. */
Stretch stretch_clip(Stretch stretch, float origin, float direction, float low, float high);

/* Gives each cell that the ray crosses within `range`, nearest first. */
GridWalk grid_walk(const Grid *grid, Ray ray, float range);
bool grid_walk_next(GridWalk *walk, Cell *cell, Stretch *stretch);
