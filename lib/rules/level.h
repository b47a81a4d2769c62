/* Levels and experience, for players and creatures (LVL-1 to LVL-3). Levels count from 1. */
#pragma once

#include "content/levels.h"

/* `xp` is what has been earned toward the next level. */
typedef struct {
    int level;
    int64_t xp;
} Progress;

#define PROGRESS_START ((Progress){.level = 1})

/* LVL-2: what it takes to leave a level, and 0 at the highest. */
int64_t level_player_need(const Levels *levels, int level);

/* LVL-1: the progress after gaining `xp`. Whoever rose a level is healed by the caller. */
Progress level_player_gain(const Levels *levels, Progress progress, int64_t xp);
Progress level_creature_gain(const Levels *levels, Progress progress, int64_t xp);

/* Undoes the gain of `xp`, levels included. False if the player has not come that far. */
bool level_player_lose(const Levels *levels, Progress *progress, int64_t xp);

/* LVL-1: the stat points banked on the way to a level. */
int level_stat_points(const Levels *levels, int level);

/* LVL-3: the XP for killing a wild creature. */
int level_kill_xp(const Levels *levels, int victim_level);

/* LVL-3: what a creature's max HP and damage are multiplied by. */
double level_creature_scale(const Levels *levels, int level);
