/* Final stats (STAT-1 to STAT-4, ATTR-2, ATTR-4). They are worked out afresh from their sources
 * each time, so taking one source away can only take away its own modifiers (STAT-3). A stat is
 * numbered as in a StatModifier. */
#pragma once

#include "messages/inventory.h"
#include "rules/holder.h"

/* The modifiers of one stat so far. Zeroed, it has none. */
typedef struct {
    double added;
    double multiplied;
    bool overridden;
    double override;
} StatSum;

typedef struct {
    StatSum of[STAT_LIMIT];
} StatSums;

typedef struct {
    double values[STAT_LIMIT];
} Stats;

/* What a player's stats follow from, besides effects. */
typedef struct {
    int level;
    Stacks worn;
    const char *active_weapon; /* a slot */
    SpentPointsList spent;
} Loadout;

/* Include the oldest first, since the newest override wins. */
void stat_sum_include(StatSum *sum, ModifierKind kind, double value);

/* FX-3: all but an override count once for each stack. */
void stat_sums_include(StatSums *sums, StatModifiers modifiers, int stacks);

StatSums stat_sums_of_player(const Content *content, const Loadout *loadout);

/* STAT-2: (base + additions) * (1 + multipliers), unless there is an override. */
double stat_final(int stat, double base, const StatSum *sum);

/* The built-in stats from `base`, and the pack's from their own. */
Stats stats_final(const Content *content, const double base[STAT_COUNT], const StatSums *sums);

Stats stats_of_player(const Content *content, const Loadout *loadout);
StatsView stats_view(const Stats *stats);

/* Points on a stat that the pack no longer lists are free to spend again. */
int stat_points_left(const Content *content, int level, SpentPointsList spent);

/* Adds `order` to `spent`, which must have room for one more, and drops those that are free. */
Refusal stat_points_spend(const Content *content, int level, SpentPointsList *spent,
                          SpentPoints order);
