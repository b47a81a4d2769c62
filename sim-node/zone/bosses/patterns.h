/* BOSS-2, BOSS-3: picks and plays out the patterns of a creature whose species is a boss, be it
 * wild or a partner (PAL-3). A mind only begins one and waits; the patterns system does the rest. A
 * stun, death or any other change of action state cancels it. */
#pragma once

#include "rules/boss.h"
#include "sim-node/zone/core/types.h"

/* Zeroed, it is idle and in phase 1. */
typedef struct {
    const Pattern *current; /* or NULL */
    const Pattern *last;
    Handle target;
    Tick started_at;
    Tick ready_at[BOSS_PATTERN_LIMIT]; /* by place in the species' list */
    BossGauges gauges;
} Repertoire;

/* Picks a pattern for this target and begins it. False if none will do, or the creature is busy. */
bool pattern_try(Zone *zone, Entity *creature, const Entity *target);

bool pattern_is_running(Entity *creature);

/* Ends the pattern under way, if any, with its marks and its leap. */
void pattern_cancel(Zone *zone, Entity *creature);
