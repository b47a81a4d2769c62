/* BOSS-1, BOSS-4 to BOSS-7: what a wild boss does, in place of a wild mind. */
#pragma once

#include "sim-node/zone/core/machine.h"

typedef struct {
    Machine machine; /* of BossStage */
    Tick had_target_at;
    Tick next_pattern_at;
    bool owes_interlude; /* a pattern has begun since the last one */
} BossMind;

/* Puts a wild creature whose species is a boss to sleep. */
void boss_mind_start(Zone *zone, Entity *creature);

/* It is no wild boss any more, and keeps only its patterns. Harmless for any other creature. */
void boss_mind_stop(Zone *zone, Entity *creature);

/* CAP-1: false for a boss that is not Resting. */
bool boss_mind_allows_capture(const Entity *creature);
