/* The arithmetic of a crafting job (CRAFT-1, 3, 5 and 7). It takes plain numbers, not a Recipe,
 * because a job keeps the ones that it started with. */
#pragma once

#include "rules/holder.h"

/* CRAFT-1: what a station shows of its job. */
typedef enum {
    CRAFT_MODE_RUNNING = 1,
    CRAFT_MODE_OUTPUT = 2,
    CRAFT_MODE_IDLE = 3,
} CraftMode;

CraftMode craft_mode(bool job_running, int64_t output);

/* CRAFT-3: how many of `requested` units the bag pays for. `materials` are for one unit. */
int craft_units_affordable(const Holder *bag, Stacks materials, int requested);

/* CRAFT-5: the units that `work`, counted from the job's start, has finished. */
int craft_units_done(double work, double work_per_unit, int units);

/* CRAFT-7: at first only its starter may. */
bool craft_may_cancel(const CraftingRules *rules, bool is_starter, double job_age_s);
