/* Where a body can stand and walk. The answers come from the collision world that moves it, so
 * the mesh agrees with lib/motion on every kind of solid. */
#pragma once

#include "motion/motion.h"
#include "sim-node/navigation/mesh.h"

typedef struct {
    const CollisionWorld *world;
    MotionBody body;
} Footing;

/* A FloorFinder, whose context is a Footing. The highest comes first. */
void footing_find_floors(const void *context, const Strip *strip, Floors floors[MESH_STRIP_POINTS]);

/* Whether walking straight from `from` gets to `to`, and to its floor. */
bool footing_way_is_straight(const Footing *footing, Vec3 from, Vec3 to);
