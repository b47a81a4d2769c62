/* Where a body can stand and walk. The answers come from the collision world that moves it, so
 * the mesh agrees with lib/motion on every kind of solid. */
#pragma once

#include "motion/motion.h"

typedef struct {
    const CollisionWorld *world;
    MotionBody body;
} Footing;

/* A FloorFinder, whose context is a Footing. The highest comes first. */
size_t footing_find_floors(const void *context, float x, float z, float *heights);

/* Whether walking straight from `from` gets to `to`, and to its floor. */
bool footing_way_is_straight(const Footing *footing, Vec3 from, Vec3 to);
