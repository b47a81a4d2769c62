/* FRAC-3: a convex shape cut into Voronoi cells. */
#pragma once

#include "core/hull.h"

/* `count` convex, disjoint cells in the shape's frame, whose volumes sum to its own within 1%. The
 * same seed gives the same cells. NULL if the shape is too slight to be cut so. */
Hull *voronoi_cells(const Hull *shape, size_t count, uint64_t seed, Arena *arena);
