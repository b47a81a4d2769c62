/* A client shows creatures as they were a moment ago, so a player's attacks are tested against
 * where they stood then. A lag is that moment's age in ticks, with its fraction. */
#pragma once

#include "sim-node/zone/core/entity.h"

/* The longest lag that a pack may allow, and a tick on either side. */
enum { TRAIL_TICKS = TICKS_PER_SECOND / 5 + 2 };

typedef struct {
    Tick tick;
    Vec3 position;
    float yaw;
} Footprint;

/* By tick, in a ring. */
typedef struct {
    Footprint footprints[TRAIL_TICKS];
} Trail;

/* Whatever the client claims, this is from 0 to the pack's limit. A `view_tick` of 0 is none. */
float rewind_lag(const Zone *zone, double view_tick);

/* The hittable entities that may have been within `radius` of `centre`. */
EntityList rewind_near(Zone *zone, float lag, Vec3 centre, float radius);

HitBody rewind_body(const Zone *zone, float lag, const Entity *entity);

/* Where a point on that earlier body is now, having moved and turned with it. */
Vec3 rewind_carry(const Zone *zone, float lag, const Entity *entity, Vec3 point);
