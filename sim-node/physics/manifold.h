/* Where two things touch, or will before the step is over. */
#pragma once

#include "sim-node/physics/collider.h"

enum { MANIFOLD_POINT_LIMIT = 4 };

typedef struct {
    Vec3 position;
    Vec3 normal; /* from the first thing into the second */
    float gap;   /* along the normal; negative where they overlap */
} ContactPoint;

/* The first point has the least gap. */
typedef struct {
    ContactPoint points[MANIFOLD_POINT_LIMIT];
    size_t count;
} Manifold;

/* How much further off than the nearest point another may be, and still matter in this step. */
float manifold_depth(const Collider *collider, float approach);

/* Of the candidates within `depth` of the nearest, keeps that one and those that span the most. */
Manifold manifold_choose(ContactPoint *candidates, size_t count, float depth);
