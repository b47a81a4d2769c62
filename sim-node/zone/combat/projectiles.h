/* AI-6: projectiles that hurt the first foe in their way. A skill's own leaves as it fires. */
#pragma once

#include "sim-node/zone/combat/flight.h"

/* One with no cast behind it. */
void projectile_launch(Zone *zone, const Actor *caster, Shot shot);
