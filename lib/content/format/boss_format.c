#include "content/format/notation.h"

enum {
    STRIKE_LIMIT = 16,
    PHASE_LIMIT = 2,
    SPOT_LIMIT = STRIKE_SPOT_LIMIT / 2, /* a strike's own, and again those that phase 2 adds */
};

/* BOSS-3: the least warning that a mark gives, less a tolerance. */
static const double WARNING_MIN_S = 0.4;
static const double TOLERANCE = 1e-6;

static const char *const StrikeAnchor_names[] = {"boss", "target", NULL};

static const ShapeField strike_fields[] = {
    FIELD(Strike, mark_s, "When its marks appear (BOSS-3).", SECONDS, OPTIONAL),
    FIELD(Strike, hit_s, "When they strike.", SECONDS, DEFAULT(1)),
    FIELD(Strike, shape, "Of each mark.", CHOICE(StrikeShape_names)),
    FIELD(Strike, anchor, "What the mark is fixed to: the boss, or the ground.",
          CHOICE(StrikeAnchor_names), DEFAULT("boss")),
    FIELD(Strike, size_m, "The radius, or a line's length.", METRES, POSITIVE, DEFAULT(4)),
    FIELD(Strike, inner_m, "The radius of a ring's safe middle.", METRES, OPTIONAL),
    NAMED_FIELD(Strike, half_angle, "half_angle_degrees", "Of a cone.", DEGREES(0, 180),
                DEFAULT(45)),
    FIELD(Strike, half_width_m, "Of a line.", METRES, POSITIVE, DEFAULT(1)),
    FIELD(Strike, height_m, "Feet this far above or below are hit.", METRES, DEFAULT(3)),
    FIELD(Strike, spots, "How many marks.", INTEGER(1, SPOT_LIMIT), DEFAULT(1)),
    NAMED_FIELD(Strike, fan_angle, "fan_degrees", "Between marks that follow the boss.",
                DEGREES(0, 180), DEFAULT(15)),
    FIELD(Strike, scatter_m, "Further marks fall this near the target.", METRES, DEFAULT(6)),
    FIELD(Strike, re_aims, "The boss tracks its target from the hit before until this mark.", FLAG,
          OPTIONAL),
    FIELD(Strike, leaps, "The boss lands on the mark as it hits.", FLAG, OPTIONAL),
    FIELD(Strike, attack, "Dealt once to each foe in any mark.", OBJECT(attack_shape), OPTIONAL),
    FIELD(Strike, fires, "Or: this skill's projectile flies along each mark.", REFERENCE(Skill),
          OPTIONAL),
};

static void strike_check(Loader *loader, void *object)
{
    const Strike *strike = object;
    if (strike->hit_s - strike->mark_s + TOLERANCE < WARNING_MIN_S)
        loader_error_at(loader, "hit_s", "must be at least %g after mark_s", WARNING_MIN_S);
    if (strike->shape == STRIKE_RING && (strike->inner_m == 0 || strike->inner_m >= strike->size_m))
        loader_error_at(loader, "inner_m", "must be above 0 and below size_m for a ring");
    if (strike->leaps && strike->anchor != ANCHOR_TARGET)
        loader_error_at(loader, "leaps", "needs the anchor \"target\"");
    if (strike->fires && strike->anchor != ANCHOR_BOSS)
        loader_error_at(loader, "fires", "needs the anchor \"boss\"");
    if ((strike->fires != NULL) == (strike->attack.max_damage > 0))
        loader_error(loader, "needs either attack or fires");
}

static const Shape strike_shape = {SHAPE(Strike, strike_fields), .check = strike_check};

static const ShapeField pattern_fields[] = {
    FIELD(Pattern, min_range_m, "Picked for a target from here (BOSS-2).", METRES, OPTIONAL),
    FIELD(Pattern, max_range_m, "To here.", METRES, DEFAULT(15)),
    FIELD(Pattern, weight, "Its share of the roulette.", AMOUNT, DEFAULT(1)),
    FIELD(Pattern, cooldown_s, "From its end.", SECONDS, OPTIONAL),
    FIELD(Pattern, min_phase, "2 keeps it for after the roar.", INTEGER(1, PHASE_LIMIT),
          DEFAULT(1)),
    FIELD(Pattern, length_s, "When it ends.", SECONDS, POSITIVE, DEFAULT(3)),
    FIELD(Pattern, track_s, "The boss turns toward its target until then.", SECONDS, DEFAULT(0.5)),
    NAMED_FIELD(Pattern, turn_rate, "turn_degrees_per_s", "How fast it turns.", DEGREES(0, 36000),
                DEFAULT(300)),
    FIELD(Pattern, strikes, "In the order of their marks.", OBJECT(strike_shape),
          LIST_OF_SOME(STRIKE_LIMIT)),
};

static void pattern_check(Loader *loader, void *object)
{
    const Pattern *pattern = object;
    CHECK_NOT_BELOW(loader, pattern, max_range_m, min_range_m);
    for (size_t i = 0; i < pattern->strikes.count; i++) {
        const Strike *strike = &pattern->strikes.items[i];
        size_t outer = loader_enter(loader, "strikes[%zu]", i);
        if (strike->hit_s > pattern->length_s)
            loader_error_at(loader, "hit_s", "must not be after the pattern's length_s");
        if (strike->re_aims && (i == 0 || strike[-1].hit_s >= strike->mark_s))
            loader_error_at(loader, "re_aims", "needs time between the hit before and this mark");
        loader_leave(loader, outer);
    }
}

const Shape pattern_shape = {ROW_SHAPE(Pattern, pattern_fields), .check = pattern_check};

static const ShapeField interlude_fields[] = {
    FIELD(BossInterlude, min_s, "The shortest wait between patterns (BOSS-4).", SECONDS,
          DEFAULT(1)),
    FIELD(BossInterlude, max_s, "The longest.", SECONDS, DEFAULT(2)),
    FIELD(BossInterlude, hop_back_within_m, "It hops back from a nearer target.", METRES,
          DEFAULT(5)),
    FIELD(BossInterlude, hop_aside_within_m, "It may hop aside from a nearer target.", METRES,
          DEFAULT(15)),
    FIELD(BossInterlude, hop_aside_chance, "How often it does.", FRACTION, DEFAULT(0.4)),
    FIELD(BossInterlude, hop_m, "How far a hop goes.", METRES, DEFAULT(6)),
    FIELD(BossInterlude, hop_s, "How long it takes.", SECONDS, POSITIVE, DEFAULT(0.5)),
};

static void interlude_check(Loader *loader, void *object)
{
    const BossInterlude *interlude = object;
    CHECK_NOT_BELOW(loader, interlude, max_s, min_s);
}

static const Shape interlude_shape = {SHAPE(BossInterlude, interlude_fields),
                                      .check = interlude_check};

static const ShapeField rage_fields[] = {
    FIELD(BossRage, hp_share, "Phase 2 begins at this share of HP (BOSS-5).", FRACTION,
          DEFAULT(0.6)),
    FIELD(BossRage, tempo, "Divides the times of patterns and waits.", NUMBER(0.1, 10),
          DEFAULT(1.2)),
    FIELD(BossRage, extra_spots, "For strikes that fire, or have several spots.",
          INTEGER(0, SPOT_LIMIT), DEFAULT(2)),
};

static const Shape rage_shape = {SHAPE(BossRage, rage_fields)};

static const ShapeField boss_fields[] = {
    FIELD(BossTraits, patterns, "What it fights with (BOSS-2).", REFERENCE(Pattern),
          LIST_OF_SOME(BOSS_PATTERN_LIMIT)),
    FIELD(BossTraits, wake_within_m, "A living player this near wakes it (BOSS-1).", METRES,
          DEFAULT(12)),
    FIELD(BossTraits, arena_m, "It fights players this near its spawn.", METRES, DEFAULT(25)),
    FIELD(BossTraits, waking_s, "The length of that stage.", SECONDS, DEFAULT(3.8)),
    FIELD(BossTraits, roaring_s, "The length of that stage.", SECONDS, DEFAULT(1.8)),
    FIELD(BossTraits, down_s, "The length of that stage.", SECONDS, DEFAULT(6)),
    FIELD(BossTraits, resting_s, "The length of that stage.", SECONDS, DEFAULT(8)),
    FIELD(BossTraits, reset_s, "With no target for this long, it is whole and asleep again.",
          SECONDS, DEFAULT(60)),
    FIELD(BossTraits, respawn_s, "After its death or capture (AI-7).", SECONDS, DEFAULT(300)),
    FIELD(BossTraits, interlude, "Between patterns.", OBJECT(interlude_shape), DEFAULT({})),
    FIELD(BossTraits, rage, "Its second phase.", OBJECT(rage_shape), DEFAULT({})),
    FIELD(BossTraits, rest_hp_shares, "It rests at these shares of HP, highest first (BOSS-6).",
          FRACTION, .max_count = BOSS_REST_LIMIT, .fallback = "[0.3, 0.1]"),
    FIELD(BossTraits, break_hp_share, "This share of HP in damage brings it down (BOSS-7).",
          FRACTION, POSITIVE, DEFAULT(0.2)),
};

static void boss_check(Loader *loader, void *object)
{
    const BossTraits *boss = object;
    for (size_t i = 1; i < boss->rest_hp_shares.count; i++) {
        if (boss->rest_hp_shares.items[i] >= boss->rest_hp_shares.items[i - 1])
            loader_error_at(loader, "rest_hp_shares", "must each be below the one before");
    }
}

const Shape boss_shape = {SHAPE(BossTraits, boss_fields), .check = boss_check};

void patterns_finish(Loader *loader, Content *content)
{
    for (size_t row = 0; row < content->patterns.count; row++) {
        const Pattern *pattern = &content->patterns.items[row];
        for (size_t i = 0; i < pattern->strikes.count; i++) {
            const Skill *skill = pattern->strikes.items[i].fires;
            if (!skill || (skill->projectile && !skill->projectile->captures))
                continue;
            loader_enter_row(loader, TABLE_OF_Pattern, &pattern->row);
            loader_enter(loader, "strikes[%zu]", i);
            loader_error_at(loader, "fires", "\"%s\" has no projectile that hurts", skill->key);
        }
    }
}
