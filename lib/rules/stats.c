#include "rules/stats.h"

#include "rules/equipment.h"

#include <math.h>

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

double stat_final(StatKind stat, double base, const StatSum *sum)
{
    double value = sum->overridden ? sum->override : (base + sum->added) * (1 + sum->multiplied);
    return fmax(value, stat == STAT_HP ? 1 : 0);
}

Stats stats_of_player(const Content *content, int level, Stacks worn, const char *active_weapon)
{
    StatSum sums[STAT_COUNT] = {0};
    for (size_t piece = 0; piece < worn.count; piece++) {
        const Item *item = equipment_in_effect(content, &worn.items[piece], active_weapon);
        for (size_t i = 0; item && i < item->modifiers.count; i++) {
            const StatModifier *modifier = &item->modifiers.items[i];
            stat_sum_include(&sums[modifier->stat], modifier->kind, modifier->value);
        }
    }
    Stats stats;
    for (StatKind stat = 0; stat < STAT_COUNT; stat++) {
        double gained = (level - 1) * content->levels.player_gains[stat];
        stat_sum_include(&sums[stat], MODIFIER_ADD, gained);
        stats.values[stat] = stat_final(stat, content->rules.player.base_stats[stat], &sums[stat]);
    }
    return stats;
}
