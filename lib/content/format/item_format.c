#include "content/format/notation.h"

/* Each row: the stat, its name, and what it is. */
#define STATS(STAT)                                                   \
    STAT(STAT_HP, "hp", "Max HP.")                                    \
    STAT(STAT_ATTACK, "attack", "Added to each hit dealt.")           \
    STAT(STAT_DEFENCE, "defence", "Taken off each hit received.")     \
    STAT(STAT_STAMINA, "stamina", "Max stamina.")                     \
    STAT(STAT_RUN_SPEED, "run_speed", "Metres a second.")             \
    STAT(STAT_JUMP_SPEED, "jump_speed", "Metres a second, upward.")   \
    STAT(STAT_WORK_SPEED, "work_speed", "Crafting work each second.") \
    STAT(STAT_MAX_WEIGHT, "max_weight", "More is overweight (ATTR-5).")

#define STAT_NAME(stat, name, help) [stat] = (name),
#define BASE_STAT(stat, name, help) \
    INDEXED_FIELD(stat, name, help, AMOUNT, .min = (stat) == STAT_HP ? POSITIVE_MIN : 0),
#define STAT_GAIN(stat, name, help) INDEXED_FIELD(stat, name, help, AMOUNT, OPTIONAL),

typedef double BaseStats[STAT_COUNT];
typedef double StatGains[STAT_COUNT];

const char *const StatKind_names[STAT_COUNT + 1] = {STATS(STAT_NAME)};
static const ShapeField base_stat_fields[] = {STATS(BASE_STAT)};
static const ShapeField stat_gain_fields[] = {STATS(STAT_GAIN)};

const Shape base_stats_shape = {SHAPE(BaseStats, base_stat_fields)};
const Shape stat_gains_shape = {SHAPE(StatGains, stat_gain_fields)};

static const char *const ModifierKind_names[] = {"add", "multiply", "override", NULL};

const char *const GearKind_names[] = {
    "none", "head", "body", "shield", "glider", "sphere_module", "accessory", "weapon", NULL,
};

static const ShapeField modifier_fields[] = {
    FIELD(StatModifier, stat, "What it changes.", ANY_STAT),
    FIELD(StatModifier, kind, "How it combines (STAT-2).", CHOICE(ModifierKind_names)),
    FIELD(StatModifier, value, "To multiply, 0.2 is a fifth more.", SIGNED_AMOUNT),
};

const Shape modifier_shape = {SHAPE(StatModifier, modifier_fields)};

static const char *const UseTarget_names[] = {"self", "partner", NULL};

static const ShapeField use_fields[] = {
    FIELD(ItemUse, effects, "Applied once the item is spent.", EFFECT_LIST, .min_count = 1),
    FIELD(ItemUse, time_s, "How long it takes.", SECONDS, OPTIONAL),
    FIELD(ItemUse, target, "Who gets them.", CHOICE(UseTarget_names), DEFAULT("self")),
};

static const Shape use_shape = {SHAPE(ItemUse, use_fields)};

static const ShapeField item_fields[] = {
    FIELD(Item, weight, "Of one (INV-7).", AMOUNT, OPTIONAL),
    FIELD(Item, stackable, "Gear must say false.", FLAG, DEFAULT(true)),
    FIELD(Item, stack_cap, "In place of the rules' (INV-11).", INTEGER(1, ITEM_COUNT_LIMIT),
          OPTIONAL),
    FIELD(Item, gear, "The kind of slot that takes it.", CHOICE(GearKind_names), DEFAULT("none")),
    FIELD(Item, modifiers, "Applied while it is worn.", OBJECT(modifier_shape),
          LIST_OF_ANY(MODIFIER_LIMIT)),
    FIELD(Item, skill, "Granted while it is worn; by a weapon, while active (SKL-5).",
          REFERENCE(Skill), OPTIONAL),
    FIELD(Item, effects, "Held while it is worn; by a weapon, while active (FX-6).", EFFECT_LIST,
          OPTIONAL),
    FIELD(Item, use, "Left out, it cannot be used (USE-1).", PART(use_shape)),
};

static void item_check(Loader *loader, void *object)
{
    const Item *item = object;
    if (item->gear != GEAR_NONE && item->stackable)
        loader_error_at(loader, "stackable", "must be false for gear");
    if (item->stack_cap > 0 && !item->stackable)
        loader_error_at(loader, "stack_cap", "only a stackable item can have one");
    if (item->gear == GEAR_NONE && item->modifiers.count > 0)
        loader_error_at(loader, "modifiers", "only gear can have them");
    if (item->gear == GEAR_NONE && item->skill)
        loader_error_at(loader, "skill", "only gear can grant one");
    if (item->gear == GEAR_NONE && item->effects.count > 0)
        loader_error_at(loader, "effects", "only gear can have them; did you mean \"use\"?");
}

static const char *const item_check_needs[] = {"gear", "stackable", NULL};

const Shape item_shape = {ROW_SHAPE(Item, item_fields), .check = item_check,
                          .check_needs = item_check_needs};

static const ShapeField item_amount_fields[] = {
    FIELD(ItemAmount, item, "Which item.", REFERENCE(Item)),
    FIELD(ItemAmount, count, "How many.", INTEGER(1, ITEM_COUNT_LIMIT)),
};

const Shape item_amount_shape = {SHAPE(ItemAmount, item_amount_fields)};

static const char *const Pickup_names[] = {"auto", "instant", "hold", NULL};

static const ShapeField drop_fields[] = {
    FIELD(Drop, item, "What drops.", REFERENCE(Item)),
    FIELD(Drop, chance_percent, "On each roll (NODE-3, LOOT-1).", INTEGER(0, 100)),
    FIELD(Drop, pickup, "How it is taken (ITEM-1).", CHOICE(Pickup_names), DEFAULT("auto")),
    FIELD(Drop, min_count, "The fewest that drop together.", INTEGER(1, ITEM_COUNT_LIMIT),
          DEFAULT(1)),
    FIELD(Drop, max_count, "The most. Left out, it is min_count.", INTEGER(1, ITEM_COUNT_LIMIT),
          OPTIONAL),
};

static void drop_check(Loader *loader, void *object)
{
    const Drop *drop = object;
    if (drop->max_count > 0)
        CHECK_NOT_BELOW(loader, drop, max_count, min_count);
}

const Shape drop_shape = {SHAPE(Drop, drop_fields), .check = drop_check};
