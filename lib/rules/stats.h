/* Final stats (STAT-1 to STAT-4). They are worked out afresh from their sources each time, so
 * taking one source away can only take away its own modifiers (STAT-3). */
#pragma once

#include "rules/holder.h"

/* The modifiers of one stat so far. Zeroed, it has none. */
typedef struct {
    double added;
    double multiplied;
    bool overridden;
    double override;
} StatSum;

typedef struct {
    double values[STAT_COUNT];
} Stats;

/* Include the oldest first, since the newest override wins. */
void stat_sum_include(StatSum *sum, ModifierKind kind, double value);

/* STAT-2 */
double stat_final(StatKind stat, double base, const StatSum *sum);

/* From the base, the level, and what is worn. `active_weapon` is a slot. */
Stats stats_of_player(const Content *content, int level, Stacks worn, const char *active_weapon);
