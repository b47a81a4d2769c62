/* FRAC-4, FRAC-5: the pieces of broken props. */
#pragma once

#include "sim-node/zone/props/strain.h"

/* Sets a loose prop's shards in their places, and leaves the prop to the caller. */
void shards_scatter(Zone *zone, const Prop *prop, const Blow *blow);

void shard_remove(Zone *zone, Rigid *shard);
