/* Elements and skills. A skill is a timeline; its times count from the start of the cast. */
#pragma once

#include "content/row.h"

typedef CONTENT_LIST(const Element *) ElementRefs;

/* DMG-6: in place of the usual factor for a stronger or weaker element. */
typedef struct {
    const Element *against;
    double factor;
} ElementFactor;

struct Element {
    CONTENT_ROW;
    ElementRefs strong_against; /* DMG-2; the factors are in DamageRules */
    CONTENT_LIST(ElementFactor) factors;
};

typedef enum {
    ATTACK_NORMAL,
    ATTACK_CHOP,
    ATTACK_MINE,
    ATTACK_TYPE_COUNT,
} AttackType;

typedef struct {
    const Effect *effect;
    double chance_percent;
} EffectChance;

/* What one hit does (DMG-1, DMG-4). */
typedef struct {
    double min_damage;
    double max_damage;
    const Element *element; /* or NULL */
    double stamina_damage;
    float knock_m;
    CONTENT_LIST(EffectChance) effects;
} AttackData;

typedef enum {
    HIT_SHAPE_BOX,     /* `length_m` ahead, `width_m` across, `height_m` up from the feet */
    HIT_SHAPE_SPHERE,  /* `radius_m` around the point `height_m` above the feet */
    HIT_SHAPE_CAPSULE, /* that sphere, drawn out `length_m` ahead */
    HIT_SHAPE_LINE,    /* that capsule's axis */
} HitShapeKind;

/* It starts `forward_m` ahead of the caster's position. */
typedef struct {
    HitShapeKind kind;
    float forward_m;
    float length_m;
    float width_m;
    float height_m;
    float radius_m;
} HitShape;

/* SKL-3: open over [from_s, to_s), and hits each target once. */
typedef struct {
    double from_s;
    double to_s;
    HitShape shape;
    AttackData attack;
} HitWindow;

typedef struct {
    float speed;
    float radius_m;
    float range_m;
    float gravity; /* 0 flies straight */
    bool captures; /* a capture sphere, whose `attack` is unused */
    AttackData attack;
} SkillProjectile;

/* DMG-5: a spread of rays, each a hit of its own. */
typedef struct {
    int count;
    float half_angle;  /* at rest */
    float half_pitch;  /* above 0, the spread is a rectangle this high either way, not a cone */
    double interval_s; /* above 0, it fires again this often until the skill's C */
    float range_m;
    float falloff_start_m;
    double falloff_per_m;
    AttackData attack;
} SkillRays;

/* The caster runs straight ahead over [from_s, to_s). */
typedef struct {
    double from_s;
    double to_s;
    float speed;
} SkillDash;

/* FX-6: for each character of the caster's side within the radius, the caster included. */
typedef struct {
    EffectRefs effects;
    float radius_m;
} SkillSupport;

/* SKL-2: when a cost is due. One that cannot be paid cancels the cast. */
typedef enum {
    COST_AT_START,
    COST_AT_FIRE,
    COST_AT_COMPLETION,
    COST_PHASE_COUNT,
} CostPhase;

typedef struct {
    double stamina;
    const Item *item; /* or NULL */
    int count;
} SkillCost;

struct Skill {
    CONTENT_ROW;
    AttackType attack_type;
    double fire_s;    /* when the projectile or rays leave, and COST_AT_FIRE falls due */
    double can_act_s; /* SKL-3's C */
    double end_s;
    double cooldown_s;
    float range_m; /* for creatures; infinite for a skill of any range */
    SkillCost costs[COST_PHASE_COUNT];
    CONTENT_LIST(HitWindow) hits;
    const SkillProjectile *projectile; /* each of these three may be NULL */
    const SkillRays *rays;
    const SkillDash *dash;
    const Skill *combo; /* SKL-4; each may be NULL */
    const Skill *next;
    EffectRefs caster_effects;   /* at `fire_s`, like the next */
    const SkillSupport *friends; /* or NULL */
};
