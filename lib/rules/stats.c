#include "rules/stats.h"

#include "rules/equipment.h"
#include "rules/level.h"

#include <math.h>

_Static_assert((int)STAT_LIMIT <= SPENT_STAT_LIMIT, "points can be spent on every stat");

/* Whatever a pack stacks up, a stat fits a message. */
static const double LARGEST_STAT = 1e15;

void stat_sum_include(StatSum *sum, ModifierKind kind, double value)
{
    switch (kind) {
    case MODIFIER_ADD:
        sum->added += value;
        break;
    case MODIFIER_MULTIPLY:
        sum->multiplied += value;
        break;
    case MODIFIER_OVERRIDE:
        sum->overridden = true;
        sum->override = value;
        break;
    }
}

void stat_sums_include(StatSums *sums, StatModifiers modifiers, int stacks)
{
    for (size_t i = 0; i < modifiers.count; i++) {
        const StatModifier *modifier = &modifiers.items[i];
        int times = modifier->kind == MODIFIER_OVERRIDE ? 1 : stacks;
        stat_sum_include(&sums->of[modifier->stat], modifier->kind, modifier->value * times);
    }
}

/* ATTR-4: NULL unless points can be spent on the stat with this key. */
static const StatChoice *stat_choice(const Content *content, const char *stat)
{
    for (size_t i = 0; i < content->levels.stat_choices.count; i++) {
        const StatChoice *choice = &content->levels.stat_choices.items[i];
        if (text_equal(content_stat_key(content, choice->stat), stat))
            return choice;
    }
    return NULL;
}

StatSums stat_sums_of_player(const Content *content, const Loadout *loadout)
{
    StatSums sums = {0};
    for (size_t piece = 0; piece < loadout->worn.count; piece++) {
        const Item *item =
            equipment_in_effect(content, &loadout->worn.items[piece], loadout->active_weapon);
        if (item)
            stat_sums_include(&sums, item->modifiers, 1);
    }
    for (StatKind stat = 0; stat < STAT_COUNT; stat++)
        sums.of[stat].added += (loadout->level - 1) * content->levels.player_gains[stat];
    for (size_t i = 0; i < loadout->spent.count; i++) {
        const StatChoice *choice = stat_choice(content, loadout->spent.items[i].stat);
        if (choice)
            sums.of[choice->stat].added += loadout->spent.items[i].points * choice->gain;
    }
    return sums;
}

double stat_final(int stat, double base, const StatSum *sum)
{
    double value = sum->overridden ? sum->override : (base + sum->added) * (1 + sum->multiplied);
    return fmin(fmax(value, stat == STAT_HP ? 1 : 0), LARGEST_STAT);
}

Stats stats_final(const Content *content, const double base[STAT_COUNT], const StatSums *sums)
{
    Stats stats = {0};
    for (int stat = 0; stat < STAT_COUNT + (int)content->attributes.count; stat++) {
        double own =
            stat < STAT_COUNT ? base[stat] : content->attributes.items[stat - STAT_COUNT].base;
        stats.values[stat] = stat_final(stat, own, &sums->of[stat]);
    }
    return stats;
}

Stats stats_of_player(const Content *content, const Loadout *loadout)
{
    StatSums sums = stat_sums_of_player(content, loadout);
    return stats_final(content, content->rules.player.base_stats, &sums);
}

StatsView stats_view(const Stats *stats)
{
    return (StatsView){
        .hp = stats->values[STAT_HP],
        .attack = stats->values[STAT_ATTACK],
        .defence = stats->values[STAT_DEFENCE],
        .stamina = stats->values[STAT_STAMINA],
        .run_speed = stats->values[STAT_RUN_SPEED],
        .jump_speed = stats->values[STAT_JUMP_SPEED],
        .work_speed = stats->values[STAT_WORK_SPEED],
        .max_weight = stats->values[STAT_MAX_WEIGHT],
    };
}

int stat_points_left(const Content *content, int level, SpentPointsList spent)
{
    int left = level_stat_points(&content->levels, level);
    for (size_t i = 0; i < spent.count; i++) {
        if (stat_choice(content, spent.items[i].stat))
            left -= spent.items[i].points;
    }
    return left > 0 ? left : 0;
}

Refusal stat_points_spend(const Content *content, int level, SpentPointsList *spent,
                          SpentPoints order)
{
    if (!stat_choice(content, order.stat))
        return REFUSE_UNKNOWN_STAT;
    if (order.points > stat_points_left(content, level, *spent))
        return REFUSE_NOT_ENOUGH_POINTS;
    size_t kept = 0;
    for (size_t i = 0; i < spent->count; i++) {
        SpentPoints earlier = spent->items[i];
        if (text_equal(earlier.stat, order.stat))
            order.points += earlier.points;
        else if (stat_choice(content, earlier.stat))
            spent->items[kept++] = earlier;
    }
    spent->items[kept++] = order;
    spent->count = kept;
    return ACCEPTED;
}
