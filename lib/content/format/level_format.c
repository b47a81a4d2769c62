#include "content/format/notation.h"

static const ShapeField curve_fields[] = {
    FIELD(XpCurve, first, "From level 1 on.", INTEGER(1, 1e9), LIST_OF_SOME(LEVEL_LIMIT)),
    FIELD(XpCurve, growth_numerator, "Each later level is the last times this,", INTEGER(1, 1e6)),
    FIELD(XpCurve, growth_denominator, "over this, rounded down.", INTEGER(1, 1e6)),
};

static void curve_check(Loader *loader, void *object)
{
    const XpCurve *curve = object;
    CHECK_NOT_BELOW(loader, curve, growth_numerator, growth_denominator);
}

static const Shape curve_shape = {SHAPE(XpCurve, curve_fields), .check = curve_check};

static const ShapeField choice_fields[] = {
    FIELD(StatChoice, stat, "What a point raises.", ANY_STAT),
    FIELD(StatChoice, gain, "Added for each point.", AMOUNT, POSITIVE),
};

static const Shape choice_shape = {SHAPE(StatChoice, choice_fields)};

static const ShapeField level_fields[] = {
    FIELD(Levels, max_level, "For players and creatures (LVL-1).", INTEGER(1, LEVEL_LIMIT)),
    FIELD(Levels, player_need, "XP for a player to leave each level (LVL-2).", OBJECT(curve_shape)),
    FIELD(Levels, creature_need, "The same for a creature.", OBJECT(curve_shape)),
    FIELD(Levels, kill_xp, "XP for a kill, by the victim's level (LVL-3).", OBJECT(curve_shape)),
    FIELD(Levels, player_gains, "Added for each level past 1.", OBJECT(stat_gains_shape)),
    FIELD(Levels, stat_points, "Banked for each level past 1.", INTEGER(0, 1000)),
    FIELD(Levels, stat_choices, "What they can be spent on (ATTR-4).", OBJECT(choice_shape),
          LIST_OF_ANY(STAT_LIMIT), UNIQUE_BY(stat)),
    FIELD(Levels, creature_gain, "The share of HP and damage that each level adds.", FACTOR),
};

static void growth_check(Loader *loader, const char *name, const XpCurve *curve, int max_level)
{
    if (xp_curve_at(curve, max_level) == INT32_MAX)
        loader_error_at(loader, name, "grows past %d XP by level %d", INT32_MAX, max_level);
}

static void levels_check(Loader *loader, void *object)
{
    const Levels *levels = object;
    growth_check(loader, "player_need", &levels->player_need, levels->max_level);
    growth_check(loader, "creature_need", &levels->creature_need, levels->max_level);
    growth_check(loader, "kill_xp", &levels->kill_xp, levels->max_level);
}

const Shape levels_shape = {SHAPE(Levels, level_fields), .check = levels_check};
