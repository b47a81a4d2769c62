#pragma once

#include "core/rng.h"
#include "core/vec3.h"

/* One axis after another, since C leaves the order of an initialiser open. */
static inline Vec3 random_within(Rng *rng, Vec3 low, Vec3 high)
{
    Vec3 point;
    point.x = (float)rng_between(rng, low.x, high.x);
    point.y = (float)rng_between(rng, low.y, high.y);
    point.z = (float)rng_between(rng, low.z, high.z);
    return point;
}
