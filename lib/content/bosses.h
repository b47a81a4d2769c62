/* What makes a species a boss, and the patterns that it fights with. A pattern is a timeline; its
 * times count from its start, and are divided by the boss's tempo. */
#pragma once

#include "content/skills.h"

enum {
    BOSS_PATTERN_LIMIT = 16,
    BOSS_REST_LIMIT = 8,
    STRIKE_SPOT_LIMIT = 16,
};

typedef enum {
    STRIKE_CIRCLE, /* within `size_m` */
    STRIKE_RING,   /* from `inner_m` to `size_m` */
    STRIKE_CONE,   /* within `size_m`, and `half_angle` of straight ahead */
    STRIKE_LINE,   /* `size_m` ahead, and `half_width_m` to each side */
} StrikeShape;

static const char *const StrikeShape_names[] = {"circle", "ring", "cone", "line", NULL};

typedef enum {
    ANCHOR_BOSS,   /* it follows the boss; more spots fan out, `fan_angle` apart */
    ANCHOR_TARGET, /* where the target stood at the mark; more spots fall within `scatter_m` */
} StrikeAnchor;

/* BOSS-3: it marks the areas that it will hit, and then hits them. */
typedef struct {
    double mark_s;
    double hit_s;
    StrikeShape shape;
    StrikeAnchor anchor;
    float size_m;
    float inner_m;
    float half_angle;
    float half_width_m;
    float height_m; /* feet this far above or below are still hit */
    int spots;
    float fan_angle;
    float scatter_m;
    bool re_aims; /* the boss tracks its target from the hit before until this mark */
    bool leaps;   /* the boss lands on the mark as it hits */
    AttackData attack;
    const Skill *fires; /* or NULL. Its projectile flies along each mark, in place of `attack` */
} Strike;

/* BOSS-2: drawn by weight, among those whose phase, range and cooldown allow. */
struct Pattern {
    CONTENT_ROW;
    float min_range_m;
    float max_range_m;
    double weight;
    double cooldown_s; /* from its end */
    int min_phase;
    double length_s;
    double track_s;
    float turn_rate; /* a second */
    CONTENT_LIST(Strike) strikes;
};

/* BOSS-4: the wait between patterns, in which it hops back or aside, or approaches. */
typedef struct {
    double min_s;
    double max_s;
    float hop_back_within_m;
    float hop_aside_within_m;
    double hop_aside_chance;
    float hop_m;
    double hop_s;
} BossInterlude;

/* BOSS-5: at this share of its HP it roars, and from then on fights faster. */
typedef struct {
    double hp_share;
    double tempo;
    int extra_spots;
} BossRage;

typedef struct {
    CONTENT_LIST(const Pattern *) patterns;
    float wake_within_m;
    float arena_m;
    double waking_s;
    double roaring_s;
    double down_s;
    double resting_s;
    double reset_s;
    double respawn_s;
    BossInterlude interlude;
    BossRage rage;
    CONTENT_LIST(double) rest_hp_shares; /* BOSS-6: it rests at each; falling */
    double break_hp_share;               /* BOSS-7: the damage that brings it down */
} BossTraits;
