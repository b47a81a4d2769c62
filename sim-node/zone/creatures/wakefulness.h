/* A creature that is at peace and out of every player's sight is dormant: it neither thinks nor
 * moves, and costs one look-up a tick. */
#pragma once

#include "sim-node/zone/core/entity.h"

/* For the systems that run after this one. */
EntityList wakefulness_awake(const Zone *zone);
void wakefulness_each(Zone *zone, EntityVisitor *visit);
