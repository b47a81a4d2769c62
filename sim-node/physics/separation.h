/* The separating-axis test between two convex shapes that are given in one frame. */
#pragma once

#include "sim-node/physics/shape.h"

typedef struct {
    const PhysicsShape *shape;
    const Vec3 *vertices;
    const Vec3 *normals;
    bool is_rough; /* between two such, edges give no axis, so a gap may be underrated */
} Polyhedron;

typedef enum {
    AXIS_OF_FIRST_FACE,
    AXIS_OF_SECOND_FACE,
    AXIS_OF_EDGES,
} AxisKind;

typedef struct {
    AxisKind kind;
    size_t features[2]; /* the face or edge of each that gives the axis */
    Vec3 normal;        /* from the first toward the second */
    float gap;          /* negative where they overlap */
} Separation;

/* The axis with the widest gap, or the first one found whose gap is still over `margin` once the
 * second shape has made `travel`. The first shape's centre is at the origin. */
Separation separation_find(const Polyhedron *first, const Polyhedron *second, Vec3 travel,
                           float margin);

static inline bool separation_lasts(const Separation *separation, Vec3 travel, float margin)
{
    return separation->gap > margin &&
           separation->gap + vec3_dot(separation->normal, travel) > margin;
}

static inline Vec3 polyhedron_corner(const Polyhedron *polyhedron, size_t face, size_t corner)
{
    const PhysicsShape *shape = polyhedron->shape;
    return polyhedron->vertices[shape->corners[shape->faces[face].first_corner + corner]];
}
