/* A shape in the world, and how it would move in this step if nothing were in its way. */
#pragma once

#include "sim-node/physics/physics.h"

/* Things this near each other are touching. */
#define TOUCH_M 0.005F

typedef struct {
    const PhysicsShape *shape;
    Vec3 centre;
    Quat rotation;
    Vec3 travel;
    float sway; /* the furthest that its spin carries any vertex */
} Collider;

/* At rest, with the shape's origin at `position`. */
Collider collider_at(const PhysicsShape *shape, Vec3 position, Quat rotation);

Bounds collider_bounds(const Collider *collider);

/* Of all that it may touch on its way. */
Bounds collider_swept_bounds(const Collider *collider);
