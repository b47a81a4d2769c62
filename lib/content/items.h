/* Items, and the stats that gear changes. */
#pragma once

#include "content/row.h"

typedef enum {
    STAT_HP,
    STAT_ATTACK,
    STAT_DEFENCE,
    STAT_STAMINA,
    STAT_RUN_SPEED,
    STAT_JUMP_SPEED,
    STAT_WORK_SPEED,
    STAT_MAX_WEIGHT,
    STAT_COUNT,
} StatKind;

extern const char *const StatKind_names[STAT_COUNT + 1];

/* STAT-2: additions come first and then multipliers, but an override beats both. */
typedef enum {
    MODIFIER_ADD,
    MODIFIER_MULTIPLY, /* 0.2 is a fifth more */
    MODIFIER_OVERRIDE,
} ModifierKind;

typedef struct {
    int stat; /* a StatKind, or STAT_COUNT plus an attribute's index */
    ModifierKind kind;
    double value;
} StatModifier;

typedef enum {
    GEAR_NONE,
    GEAR_HEAD,
    GEAR_BODY,
    GEAR_SHIELD,
    GEAR_GLIDER,
    GEAR_SPHERE_MODULE,
    GEAR_ACCESSORY,
    GEAR_WEAPON,
} GearKind;

/* ITEM-1: how an item in the world is picked up. It is its entity's `mode`, so add to the end. */
typedef enum {
    PICKUP_AUTO,
    PICKUP_INSTANT,
    PICKUP_HOLD,
    PICKUP_PILE, /* what a player dropped, which has a hold of its own (INV-6) */
} Pickup;

typedef CONTENT_LIST(StatModifier) StatModifiers;

typedef enum {
    USE_ON_SELF,
    USE_ON_PARTNER,
} UseTarget;

/* USE-1: one is spent once its time is up, and its effects begin when that is stored. */
typedef struct {
    EffectRefs effects;
    double time_s;
    UseTarget target;
} ItemUse;

struct Item {
    CONTENT_ROW;
    double weight;
    bool stackable; /* never gear */
    int stack_cap;  /* or 0 for that of the rules (INV-11) */
    GearKind gear;
    StatModifiers modifiers;
    const Skill *skill;     /* what a weapon grants, or NULL */
    EffectRefs effects;     /* that gear holds on its wearer */
    const ItemUse *use;     /* or NULL */
    bool counted_by_quests; /* derived: some possess objective names it */
};

typedef struct {
    const Item *item;
    int count;
} ItemAmount;

typedef CONTENT_LIST(ItemAmount) ItemAmounts;

/* NODE-3, LOOT-1: a roll tries each drop of a node or a species on its own. */
typedef struct {
    const Item *item;
    int chance_percent;
    Pickup pickup;
    int min_count;
    int max_count;
} Drop;

typedef CONTENT_LIST(Drop) Drops;
