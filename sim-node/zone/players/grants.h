/* SKL-5: the skills that a player may use. They are read from their sources each time, so one
 * source's change cannot disturb another's grant, or a cooldown. */
#pragma once

#include "sim-node/zone/core/types.h"

/* The sources are the player themself, what they attack with, and each other piece of worn gear. */
bool grants_include(const Zone *zone, const Player *player, const Skill *skill);
