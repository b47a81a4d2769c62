/* A convex polyhedron, with all that collision and dynamics need worked out once. */
#pragma once

#include "core/hull.h"

enum {
    SHAPE_FACE_LIMIT = 2 * HULL_VERTEX_LIMIT,
    SHAPE_EDGE_LIMIT = 3 * HULL_VERTEX_LIMIT,
};

typedef struct {
    uint16_t first_corner;
    uint16_t corner_count;
} ShapeFace;

typedef struct {
    uint16_t from;
    uint16_t to;
    uint16_t left_face; /* in which it runs this way */
    uint16_t right_face;
} ShapeEdge;

typedef struct {
    Vec3 centre;    /* of mass, in the hull's frame */
    Vec3 *vertices; /* about the centre */
    size_t vertex_count;
    ShapeFace *faces;
    Vec3 *normals;
    size_t face_count;
    uint16_t *corners;
    ShapeEdge *edges;
    size_t edge_count;
    float radius;          /* from the centre to the furthest vertex */
    Vec3 inertia_diagonal; /* for a mass of 1 */
    Vec3 inertia_products; /* the tensor's xy, xz and yz */
} PhysicsShape;

/* Copies the hull. NULL if it is past the limits, is not finite or has no volume. */
PhysicsShape *shape_create(const Hull *hull);

/* Both are centred on the origin. A column is an upright prism that stands for a cylinder. */
PhysicsShape *shape_create_box(Vec3 size);
PhysicsShape *shape_create_column(float radius, float height);

void shape_destroy(PhysicsShape *shape);

/* How far the shape reaches from its centre along a unit vector of its own frame. */
float shape_reach(const PhysicsShape *shape, Vec3 direction);
