/* Where there is room to set a prop down. */
#pragma once

#include "sim-node/zone/props/bodies.h"

typedef struct {
    const PhysicsShape *shape;
    Quat rotation;       /* upright */
    Vec3 base;           /* where its underside should be */
    const Vec3 *seen_by; /* if not NULL, no wall may be between the spot and this */
} SpotSearch;

/* The position of an upright shape whose underside is at `base`. */
Vec3 spot_on(const PhysicsShape *shape, Vec3 base);

/* The nearest position that is clear of obstacles, props and actors. Where a few metres hold none,
 * it is `seen_by`, or else the place that was asked for. */
Vec3 spot_find(Zone *zone, const SpotSearch *search);
