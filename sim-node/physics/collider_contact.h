/* Contacts of a convex collider. Each is swept over the whole step, so speed lets nothing through.
 */
#pragma once

#include "content/terrain.h"
#include "sim-node/physics/manifold.h"

/* The points lie by the second collider as it is now, so give the smaller one second. */
Manifold collider_contact(const Collider *first, const Collider *second);

/* The terrain is the first thing, and the collider the second. */
Manifold terrain_contact(const Terrain *terrain, const Collider *collider);
