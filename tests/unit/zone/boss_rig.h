/* The default pack's boss on the sandbox, with Ann to fight. */
#pragma once

#include "wounding.h"

/* Steps to the end of the stage, which the boss must be in. */
void assert_stage_lasts(Rig *rig, uint32_t boss, BossStage stage, double seconds);

/* Ann stands at `place` and the boss at the origin, at its first tick of Fighting. */
uint32_t rig_rouse_boss(Rig *rig, Vec3 place, double hp);

/* Leaves the boss only this pattern, for any range and phase, and gives it to be changed. */
Pattern *rig_keep_pattern(Rig *rig, const char *key);

BossTraits *rig_boss_traits(Rig *rig);
BossState rig_boss_state(const Rig *rig, uint32_t boss);
