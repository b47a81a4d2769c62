/* Convex hulls, on qhull. Results are in the arena. Each function is false where the result would
 * have no volume, or more than HULL_VERTEX_LIMIT vertices. */
#pragma once

#include "core/hull.h"

/* Faces that lie in one plane become one polygon. */
bool convex_hull(const Vec3 *points, size_t count, Arena *arena, Hull *hull);

/* The hull of at most `vertex_limit` of the points: those that stand out furthest. */
bool convex_hull_simplified(const Vec3 *points, size_t count, size_t vertex_limit, Arena *arena,
                            Hull *hull);

/* What the half-spaces have in common, which must be bounded. `inside` is well within it. */
bool convex_intersection(const HalfSpace *spaces, size_t count, Vec3 inside, Arena *arena,
                         Hull *hull);
