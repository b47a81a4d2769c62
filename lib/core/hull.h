/* Convex polyhedra, and their measures. lib/fracture makes them. */
#pragma once

#include "core/arena.h"
#include "core/vec3.h"

enum { HULL_VERTEX_LIMIT = 256 };

/* `corners` lists each face's vertices in turn, counter-clockwise from outside. */
typedef struct {
    const Vec3 *vertices;
    size_t vertex_count;
    const uint16_t *corners;
    const uint16_t *face_sizes;
    size_t face_count;
} Hull;

/* Indices of vertices, counter-clockwise from outside. */
typedef struct {
    uint32_t corners[3];
} Triangle;

typedef struct {
    Vec3 *vertices;
    size_t vertex_count;
    const Triangle *triangles;
    size_t triangle_count;
} Mesh;

/* The points p with normal . p <= offset. The normal is a unit vector. */
typedef struct {
    Vec3 normal;
    float offset;
} HalfSpace;

typedef struct {
    double volume;
    Vec3 centre; /* of mass */
    Vec3 low;    /* the corners of its bounding box */
    Vec3 high;
} HullMeasures;

HullMeasures hull_measure(const Hull *hull);

/* One for each face. */
HalfSpace *hull_half_spaces(const Hull *hull, Arena *arena);

/* How far inside all of them a point is; negative outside. */
float half_spaces_depth(const HalfSpace *spaces, size_t count, Vec3 point);

/* It shares the original's faces. */
Hull hull_moved(const Hull *hull, Vec3 offset, Arena *arena);

/* Each face as a fan of triangles. */
Mesh hull_mesh(const Hull *hull, Arena *arena);
