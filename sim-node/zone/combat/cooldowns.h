/* When each of an actor's skills is ready again (SKL-2). */
#pragma once

#include "sim-node/zone/core/types.h"

/* Should more than this cool at once, the one that is nearest to ready becomes so early. */
enum { COOLDOWN_LIMIT = 16 };

typedef struct {
    SkillCooldown items[COOLDOWN_LIMIT];
} Cooldowns;

void cooldown_start(const Zone *zone, Cooldowns *cooldowns, const Skill *skill);
bool cooldown_is_over(const Zone *zone, const Cooldowns *cooldowns, const Skill *skill);

/* NET-2: lists as many as fit of those that are running, the last to end first. */
void cooldowns_show(const Zone *zone, const Cooldowns *cooldowns, EntityState *state);
