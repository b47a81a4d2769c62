#include "content/format/notation.h"
#include "core/text.h"

enum { CHANGE_LIMIT = 16, CURE_LIMIT = 64 };

#define OVERWEIGHT_KEY "overweight"

static const char *const AttributeKind_names[] = {"stat", "meter", NULL};
const char *const Audience_names[] = {"owner", "everyone", "nobody", NULL};
static const char *const builtin_meter_names[] = {"hp", "stamina", NULL};
const char *const CharacterKind_names[] = {"player", "creature", NULL};

static const ShapeField attribute_fields[] = {
    FIELD(Attribute, kind, "A stat takes modifiers (ATTR-2); a meter drifts (ATTR-3).",
          CHOICE(AttributeKind_names)),
    NAMED_FIELD(Attribute, characters, "for", "Who has it.", CHOICE(CharacterKind_names),
                LIST_OF_SOME(CHARACTER_KIND_COUNT), DEFAULT(["player"])),
    FIELD(Attribute, shown_to, "Whose client gets its value (ATTR-1).", CHOICE(Audience_names),
          DEFAULT("owner")),
    FIELD(Attribute, base, "Of a stat, before modifiers.", AMOUNT, OPTIONAL),
    FIELD(Attribute, max, "Of a meter, which starts there.", AMOUNT, POSITIVE, OPTIONAL),
    FIELD(Attribute, rate_per_s, "A meter's drift; below 0 it falls.", SIGNED_AMOUNT, OPTIONAL),
    FIELD(Attribute, when_empty, "Holds while a meter is 0.", REFERENCE(Effect), OPTIONAL),
};

static void refuse_if(Loader *loader, bool is_given, const char *field, const char *cause)
{
    if (is_given)
        loader_error_at(loader, field, "%s", cause);
}

static void attribute_check(Loader *loader, void *object)
{
    const Attribute *attribute = object;
    for (size_t i = 0; i < STAT_COUNT; i++)
        refuse_if(loader, text_equal(attribute->key, StatKind_names[i]), "key",
                  "is the name of a built-in stat");
    if (attribute->kind == ATTRIBUTE_METER) {
        refuse_if(loader, attribute->max == 0, "max", "is missing: a meter needs one");
        refuse_if(loader, attribute->base != 0, "base", "only a stat has one");
        return;
    }
    refuse_if(loader, attribute->max != 0, "max", "only a meter has one");
    refuse_if(loader, attribute->rate_per_s != 0, "rate_per_s", "only a meter has one");
    refuse_if(loader, attribute->when_empty != NULL, "when_empty", "only a meter has one");
}

const Shape attribute_shape = {ROW_SHAPE(Attribute, attribute_fields), .check = attribute_check};

static const ShapeField change_fields[] = {
    FIELD(MeterChange, meter, "What it changes.", CHOICE_OR_ROW(builtin_meter_names, Attribute)),
    FIELD(MeterChange, amount, "Added; below 0 it takes away.", SIGNED_AMOUNT, OPTIONAL),
    FIELD(MeterChange, fraction, "The same, as a share of the maximum.", NUMBER(-1, 1), OPTIONAL),
};

static void change_check(Loader *loader, void *object)
{
    const MeterChange *change = object;
    if ((change->amount != 0) == (change->fraction != 0))
        loader_error(loader, "needs either an amount or a fraction, other than 0");
}

static const Shape change_shape = {SHAPE(MeterChange, change_fields), .check = change_check};

static const ShapeField effect_fields[] = {
    FIELD(Effect, duration_s, "How long it holds (FX-2). Left out, it is over at once (FX-1).",
          SECONDS, OPTIONAL),
    FIELD(Effect, lasting, "It holds until it is cured, in place of a duration.", FLAG, OPTIONAL),
    FIELD(Effect, period_s, "Its changes apply at the end of each. Left out: as it is applied.",
          SECONDS, .min = 0.1, OPTIONAL),
    FIELD(Effect, max_stacks, "Applying it again adds one, up to this (FX-3).",
          INTEGER(1, EFFECT_STACK_LIMIT), DEFAULT(1)),
    FIELD(Effect, changes, "To HP, stamina or meters.", OBJECT(change_shape),
          LIST_OF_ANY(CHANGE_LIMIT)),
    FIELD(Effect, element, "Scales the HP that it takes (FX-5).", REFERENCE(Element), OPTIONAL),
    FIELD(Effect, modifiers, "Applied while it holds.", OBJECT(modifier_shape),
          LIST_OF_ANY(MODIFIER_LIMIT)),
    FIELD(Effect, stun, "The character can do nothing.", FLAG, OPTIONAL),
    FIELD(Effect, root, "The character cannot move, but can act.", FLAG, OPTIONAL),
    FIELD(Effect, invincible, "Nothing hurts the character.", FLAG, OPTIONAL),
    FIELD(Effect, capture_factor, "Multiplies the chance of a capture (FX-8).", FACTOR, DEFAULT(1)),
    FIELD(Effect, cures, "Removed as it is applied (FX-4).", REFERENCE(Effect),
          LIST_OF_ANY(CURE_LIMIT)),
    FIELD(Effect, kept_on_death, "Death does not end it (FX-7).", FLAG, OPTIONAL),
};

static void effect_check(Loader *loader, void *object)
{
    const Effect *effect = object;
    refuse_if(loader, effect->lasting && effect->duration_s > 0, "lasting",
              "cannot go with duration_s");
    refuse_if(loader, effect->duration_s > 0 && effect->period_s > effect->duration_s, "period_s",
              "must not be above duration_s");
    for (size_t i = 0; i < effect->cures.count; i++)
        refuse_if(loader, effect->cures.items[i] == effect, "cures", "cannot name itself");
    if (!effect_is_instant(effect))
        return;
    const char *cause = "needs duration_s or lasting";
    refuse_if(loader, effect->period_s > 0, "period_s", cause);
    refuse_if(loader, effect->max_stacks > 1, "max_stacks", cause);
    refuse_if(loader, effect->modifiers.count > 0, "modifiers", cause);
    refuse_if(loader, effect->stun, "stun", cause);
    refuse_if(loader, effect->root, "root", cause);
    refuse_if(loader, effect->invincible, "invincible", cause);
    refuse_if(loader, effect->capture_factor != 1, "capture_factor", cause);
    refuse_if(loader, effect->kept_on_death, "kept_on_death", cause);
}

const Shape effect_shape = {ROW_SHAPE(Effect, effect_fields), .check = effect_check};

/* The rest look into the rows that others name. */

/* NULL for one that is built in. */
static const Attribute *attribute_of(const Content *content, int choice, int builtin_count)
{
    return choice < builtin_count ? NULL : &content->attributes.items[choice - builtin_count];
}

/* Each of these reports at the loader's place. */

static void require_kind(Loader *loader, const Attribute *attribute, AttributeKind kind)
{
    if (attribute && attribute->kind != kind)
        loader_error(loader, "\"%s\" is a %s, and this needs a %s", attribute->key,
                     AttributeKind_names[attribute->kind], AttributeKind_names[kind]);
}

static void require_holdable(Loader *loader, const Effect *effect)
{
    if (effect && effect_is_instant(effect))
        loader_error(loader, "\"%s\" needs duration_s or lasting, to hold here", effect->key);
    else if (effect && effect->changes.count > 0 && effect->period_s == 0)
        loader_error(loader, "\"%s\" needs period_s for its changes, to hold here", effect->key);
}

static void check_held(Loader *loader, EffectRefs effects)
{
    for (size_t i = 0; i < effects.count; i++) {
        size_t outer = loader_enter(loader, "effects[%zu]", i);
        require_holdable(loader, effects.items[i]);
        loader_leave(loader, outer);
    }
}

static void check_modifiers(Loader *loader, const Content *content, StatModifiers modifiers)
{
    for (size_t i = 0; i < modifiers.count; i++) {
        size_t outer = loader_enter(loader, "modifiers[%zu].stat", i);
        require_kind(loader, attribute_of(content, modifiers.items[i].stat, STAT_COUNT),
                     ATTRIBUTE_STAT);
        loader_leave(loader, outer);
    }
}

static void finish_effect(Loader *loader, const Content *content, const Effect *effect)
{
    loader_enter_row(loader, TABLE_OF_Effect, &effect->row);
    check_modifiers(loader, content, effect->modifiers);
    for (size_t i = 0; i < effect->changes.count; i++) {
        size_t outer = loader_enter(loader, "changes[%zu].meter", i);
        require_kind(loader, attribute_of(content, effect->changes.items[i].meter, METER_COUNT),
                     ATTRIBUTE_METER);
        loader_leave(loader, outer);
    }
    if (effect == content->overweight)
        require_holdable(loader, effect);
}

static void finish_stat_choices(Loader *loader, const Content *content)
{
    for (size_t i = 0; i < content->levels.stat_choices.count; i++) {
        int stat = content->levels.stat_choices.items[i].stat;
        const Attribute *attribute = attribute_of(content, stat, STAT_COUNT);
        loader_enter_section(loader, SECTION_LEVELS);
        loader_enter(loader, "stat_choices[%zu].stat", i);
        require_kind(loader, attribute, ATTRIBUTE_STAT);
        if (attribute && !character_kinds_include(attribute->characters, CHARACTER_PLAYER))
            loader_error(loader, "\"%s\" is not for players", attribute->key);
    }
}

void effects_finish(Loader *loader, Content *content)
{
    content->overweight = content_effect(content, OVERWEIGHT_KEY);
    for (size_t i = 0; i < content->effects.count; i++)
        finish_effect(loader, content, &content->effects.items[i]);
    for (size_t i = 0; i < content->attributes.count; i++) {
        loader_enter_row(loader, TABLE_OF_Attribute, &content->attributes.items[i].row);
        loader_enter(loader, "when_empty");
        require_holdable(loader, content->attributes.items[i].when_empty);
    }
    for (size_t i = 0; i < content->items.count; i++) {
        const Item *item = &content->items.items[i];
        loader_enter_row(loader, TABLE_OF_Item, &item->row);
        check_modifiers(loader, content, item->modifiers);
        check_held(loader, item->effects);
    }
    for (size_t i = 0; i < content->traits.count; i++) {
        loader_enter_row(loader, TABLE_OF_TraitType, &content->traits.items[i].row);
        check_held(loader, content->traits.items[i].effects);
    }
    for (size_t i = 0; i < content->maps.count; i++) {
        const GameMap *map = &content->maps.items[i];
        for (size_t volume = 0; volume < map->volumes.count; volume++) {
            loader_enter_row(loader, TABLE_OF_GameMap, &map->row);
            loader_enter(loader, "volumes[%zu]", volume);
            check_held(loader, map->volumes.items[volume].effects);
        }
    }
    finish_stat_choices(loader, content);
}
