#include "content/format/notation.h"

enum {
    STRENGTH_LIMIT = 64,
    HIT_WINDOW_LIMIT = 8,
    RAY_LIMIT = 64,
};

static const ShapeField factor_fields[] = {
    FIELD(ElementFactor, against, "The target's element.", REFERENCE(Element)),
    FIELD(ElementFactor, factor, "0 is immunity.", FACTOR),
};

static const Shape factor_shape = {SHAPE(ElementFactor, factor_fields)};

static const ShapeField element_fields[] = {
    FIELD(Element, strong_against, "It deals more to these, and they less to it (DMG-2).",
          REFERENCE(Element), LIST_OF_ANY(STRENGTH_LIMIT)),
    FIELD(Element, factors, "What its damage is multiplied by, in place of that (DMG-6).",
          OBJECT(factor_shape), LIST_OF_ANY(STRENGTH_LIMIT), UNIQUE_BY(against)),
};

const Shape element_shape = {ROW_SHAPE(Element, element_fields)};

static const ShapeField chance_fields[] = {
    FIELD(EffectChance, effect, "Which effect.", REFERENCE(Effect)),
    FIELD(EffectChance, chance_percent, "For each hit.", NUMBER(0, 100), DEFAULT(100)),
};

static const Shape chance_shape = {SHAPE(EffectChance, chance_fields)};

static const ShapeField attack_fields[] = {
    FIELD(AttackData, min_damage, "The lowest roll (DMG-1).", AMOUNT),
    FIELD(AttackData, max_damage, "The highest roll.", AMOUNT),
    FIELD(AttackData, element, "Left out, the attack has none.", REFERENCE(Element), OPTIONAL),
    FIELD(AttackData, stamina_damage, "Taken from the target (STA-2).", AMOUNT, OPTIONAL),
    FIELD(AttackData, knock_m, "How far the target slides (DMG-4).", METRES, OPTIONAL),
    FIELD(AttackData, effects, "Put on a character that it hits (FX-6).", OBJECT(chance_shape),
          LIST_OF_ANY(EFFECT_LIST_LIMIT), UNIQUE_BY(effect)),
};

static void attack_check(Loader *loader, void *object)
{
    const AttackData *attack = object;
    CHECK_NOT_BELOW(loader, attack, max_damage, min_damage);
}

const Shape attack_shape = {SHAPE(AttackData, attack_fields), .check = attack_check};

static const char *const HitShapeKind_names[] = {"box", "sphere", "capsule", "line", NULL};

static const ShapeField volume_fields[] = {
    FIELD(HitShape, kind, "Which sizes count.", CHOICE(HitShapeKind_names)),
    FIELD(HitShape, forward_m, "How far ahead of the caster it starts.", METRES, OPTIONAL),
    FIELD(HitShape, length_m, "Of a box, capsule or line, ahead.", METRES, OPTIONAL),
    FIELD(HitShape, width_m, "Of a box.", METRES, OPTIONAL),
    FIELD(HitShape, height_m, "Above the feet: a box's top, or the others' middle.", METRES),
    FIELD(HitShape, radius_m, "Of a sphere or capsule.", METRES, OPTIONAL),
};

static void need_size(Loader *loader, const char *name, bool needed, float size)
{
    if (needed && size == 0)
        loader_error_at(loader, name, "must be above 0 for this kind of shape");
}

static void volume_check(Loader *loader, void *object)
{
    const HitShape *shape = object;
    bool round = shape->kind == HIT_SHAPE_SPHERE || shape->kind == HIT_SHAPE_CAPSULE;
    need_size(loader, "length_m", shape->kind != HIT_SHAPE_SPHERE, shape->length_m);
    need_size(loader, "width_m", shape->kind == HIT_SHAPE_BOX, shape->width_m);
    need_size(loader, "height_m", shape->kind == HIT_SHAPE_BOX, shape->height_m);
    need_size(loader, "radius_m", round, shape->radius_m);
}

static const Shape volume_shape = {SHAPE(HitShape, volume_fields), .check = volume_check};

static const ShapeField window_fields[] = {
    FIELD(HitWindow, from_s, "When it opens (SKL-3).", SECONDS),
    FIELD(HitWindow, to_s, "When it closes.", SECONDS),
    FIELD(HitWindow, shape, "What it sweeps.", OBJECT(volume_shape)),
    FIELD(HitWindow, attack, "Dealt once to each target.", OBJECT(attack_shape)),
};

static const Shape window_shape = {SHAPE(HitWindow, window_fields)};

static const ShapeField projectile_fields[] = {
    FIELD(SkillProjectile, speed, "Metres a second, as it leaves.", SPEED, POSITIVE),
    FIELD(SkillProjectile, radius_m, "Of the projectile.", METRES),
    FIELD(SkillProjectile, range_m, "How far it flies at most.", METRES, POSITIVE),
    FIELD(SkillProjectile, gravity, "Left out, it flies straight.", SPEED, OPTIONAL),
    FIELD(SkillProjectile, captures, "It is a capture sphere (CAP-1).", FLAG, OPTIONAL),
    FIELD(SkillProjectile, attack, "Dealt to what it hits.", OBJECT(attack_shape), OPTIONAL),
};

static const Shape projectile_shape = {SHAPE(SkillProjectile, projectile_fields)};

static const ShapeField ray_fields[] = {
    FIELD(SkillRays, count, "Rays in one shot (DMG-5).", INTEGER(1, RAY_LIMIT)),
    NAMED_FIELD(SkillRays, half_angle, "half_angle_degrees", "Of the cone, at rest.",
                DEGREES(0, 45)),
    NAMED_FIELD(SkillRays, half_pitch, "half_pitch_degrees",
                "Makes the spread a rectangle, this high either way.", DEGREES(0, 45), OPTIONAL),
    FIELD(SkillRays, interval_s, "It fires again this often, until can_act_s.", SECONDS, OPTIONAL),
    FIELD(SkillRays, range_m, "Where each ray ends.", METRES, POSITIVE),
    FIELD(SkillRays, falloff_start_m, "Past this the roll weakens.", METRES, OPTIONAL),
    FIELD(SkillRays, falloff_per_m, "The share lost with each metre.", FRACTION, OPTIONAL),
    FIELD(SkillRays, attack, "Dealt by each ray alone.", OBJECT(attack_shape)),
};

static const Shape rays_shape = {SHAPE(SkillRays, ray_fields)};

static const ShapeField dash_fields[] = {
    FIELD(SkillDash, from_s, "When the caster starts to run (AI-6).", SECONDS),
    FIELD(SkillDash, to_s, "When it stops.", SECONDS),
    FIELD(SkillDash, speed, "Metres a second, straight ahead.", SPEED, POSITIVE),
};

static const Shape dash_shape = {SHAPE(SkillDash, dash_fields)};

static const ShapeField support_fields[] = {
    FIELD(SkillSupport, effects, "Put on each.", EFFECT_LIST, .min_count = 1),
    FIELD(SkillSupport, radius_m, "Around the caster, who is one of them.", METRES, POSITIVE),
};

static const Shape support_shape = {SHAPE(SkillSupport, support_fields)};

static const ShapeField cost_fields[] = {
    FIELD(SkillCost, stamina, "Spent (STA-1).", AMOUNT, OPTIONAL),
    FIELD(SkillCost, item, "Spent from the bag.", REFERENCE(Item), OPTIONAL),
    FIELD(SkillCost, count, "Of the item.", INTEGER(1, ITEM_COUNT_LIMIT), OPTIONAL),
};

static void cost_check(Loader *loader, void *object)
{
    const SkillCost *cost = object;
    if ((cost->item != NULL) != (cost->count > 0))
        loader_error(loader, "needs both item and count, or neither");
}

static const Shape cost_shape = {SHAPE(SkillCost, cost_fields), .check = cost_check};

static const char *const AttackType_names[] = {"normal", "chop", "mine", NULL};

#define COST_FIELD(phase, name, help) \
    NAMED_FIELD(Skill, costs[phase], name, help, OBJECT(cost_shape), OPTIONAL)

static const ShapeField skill_fields[] = {
    FIELD(Skill, attack_type, "For nodes (NODE-1).", CHOICE(AttackType_names), DEFAULT("normal")),
    FIELD(Skill, fire_s, "When the projectile or rays leave.", SECONDS, OPTIONAL),
    FIELD(Skill, can_act_s, "From here a new action may cancel the cast (SKL-3).", SECONDS),
    FIELD(Skill, end_s, "When the cast completes.", SECONDS, POSITIVE),
    FIELD(Skill, cooldown_s, "From completion or cancel (SKL-2).", SECONDS, OPTIONAL),
    FIELD(Skill, range_m, "Creatures cast from within it. Left out: any.", METRES, POSITIVE,
          OPTIONAL),
    COST_FIELD(COST_AT_START, "start_cost", "Due as the cast starts (SKL-2)."),
    COST_FIELD(COST_AT_FIRE, "fire_cost", "Due at fire_s."),
    COST_FIELD(COST_AT_COMPLETION, "completion_cost", "Due at end_s."),
    FIELD(Skill, hits, "Melee windows.", OBJECT(window_shape), LIST_OF_ANY(HIT_WINDOW_LIMIT)),
    FIELD(Skill, projectile, "Launched at fire_s.", PART(projectile_shape)),
    FIELD(Skill, rays, "Shot at fire_s.", PART(rays_shape)),
    FIELD(Skill, dash, "A run during the cast.", PART(dash_shape)),
    FIELD(Skill, caster_effects, "Put on the caster at fire_s (FX-6).", EFFECT_LIST, OPTIONAL),
    FIELD(Skill, friends, "Effects for those on the caster's side, at fire_s.",
          PART(support_shape)),
    FIELD(Skill, combo, "What an attack starts between can_act_s and end_s (SKL-4).",
          REFERENCE(Skill), OPTIONAL),
    FIELD(Skill, next, "Cast on completion, if it is ready and can be paid for.", REFERENCE(Skill),
          OPTIONAL),
};

static void span_check(Loader *loader, const Skill *skill, double from_s, double to_s)
{
    if (to_s <= from_s || to_s > skill->end_s)
        loader_error_at(loader, "to_s", "must be after from_s, and not after the skill's end_s");
}

static void skill_check(Loader *loader, void *object)
{
    Skill *skill = object;
    if (skill->range_m == 0)
        skill->range_m = INFINITY;
    if (skill->fire_s > skill->end_s)
        loader_error_at(loader, "fire_s", "must not be after end_s");
    if (skill->can_act_s > skill->end_s)
        loader_error_at(loader, "can_act_s", "must not be after end_s");
    for (size_t i = 0; i < skill->hits.count; i++) {
        size_t outer = loader_enter(loader, "hits[%zu]", i);
        span_check(loader, skill, skill->hits.items[i].from_s, skill->hits.items[i].to_s);
        loader_leave(loader, outer);
    }
    if (skill->dash) {
        size_t outer = loader_enter(loader, "dash");
        span_check(loader, skill, skill->dash->from_s, skill->dash->to_s);
        loader_leave(loader, outer);
    }
}

const Shape skill_shape = {ROW_SHAPE(Skill, skill_fields), .check = skill_check};
