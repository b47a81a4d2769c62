/* AI-1 to AI-5: what a wild creature decides to do. */
#pragma once

#include "sim-node/zone/core/machine.h"

typedef struct {
    Machine machine;
    Handle target;
    const Skill *skill; /* the one picked */
    SkillTag last_tag;
    Tick next_stroll;
} WildMind;

void wild_mind_start(Zone *zone, Entity *creature);

/* It does nothing more until it is provoked. */
void wild_mind_suspend(Zone *zone, Entity *creature);

/* `target` becomes its target, and it starts to fight if it was not doing so. */
void wild_mind_provoke(Zone *zone, Entity *creature, Handle target);

bool wild_mind_is_at_peace(const WildMind *mind);
