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
    float sway;    /* the furthest that its spin carries any vertex */
    bool is_rough; /* debris, whose contacts are found the quick way */
} Collider;

/* At rest, with the shape's origin at `position`. */
Collider collider_at(const PhysicsShape *shape, Vec3 position, Quat rotation);

Bounds collider_bounds(const Collider *collider);

/* Of all that it may touch on its way. */
Bounds collider_swept_bounds(const Collider *collider);

/* How far it reaches from its centre along a unit vector. */
float collider_reach(const Collider *collider, Vec3 direction);

/* A rotation in the form that is quickest for many vectors. */
typedef struct {
    Vec3 x;
    Vec3 y;
    Vec3 z;
} Axes;

Axes axes_of(Quat rotation);

static inline Vec3 axes_turn(const Axes *axes, Vec3 vector)
{
    Vec3 part = vec3_advance(vec3_scale(axes->x, vector.x), axes->y, vector.y);
    return vec3_advance(part, axes->z, vector.z);
}
