/* BOSS-3: the warnings that a strike lays on the ground. Each is an entity, so that whoever comes
 * into range sees it. Its `type` is the pattern and its `mode` the strike's place in that. */
#pragma once

#include "sim-node/zone/core/entity.h"

typedef struct {
    const Pattern *pattern;
    size_t strike;
    int spots;
    Tick strikes_at;
    const Entity *target; /* or NULL, which puts every mark at the caster */
} MarkOrder;

/* Gives the place of the first mark. */
Vec3 marks_lay(Zone *zone, const Actor *caster, const MarkOrder *order);

/* Hits each foe in any of the strike's marks once, or fires along each, and takes them away.
 * `target`, which may be NULL, sets the pitch of projectiles. */
void marks_strike(Zone *zone, const Actor *caster, const Strike *strike, const Entity *target);

void marks_clear(Zone *zone, const Actor *caster);
