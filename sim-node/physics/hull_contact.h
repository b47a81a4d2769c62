/* Contacts of a convex hull. Each is swept over the whole step, so speed lets nothing through. */
#pragma once

#include "content/terrain.h"
#include "sim-node/physics/manifold.h"

/* The points lie by the second hull as it is now, so give the smaller one second. */
Manifold hull_contact(const Hull *first, const Hull *second);

/* The terrain is the first thing, and the hull the second. */
Manifold terrain_contact(const Terrain *terrain, const Hull *hull);
