#include "content/format/notation.h"
#include "messages/pals.h"

enum { LISTED_PAIR_LIMIT = 4096, TRAIT_EFFECT_LIMIT = 2, TALENT_COUNT = 3 };

static const ShapeField trait_fields[] = {
    FIELD(TraitType, weight, "Its share of a roll (IND-1). With 0 it is only given or inherited.",
          AMOUNT, DEFAULT(1)),
    FIELD(TraitType, effects, "They hold on a creature that has it (IND-2).", REFERENCE(Effect),
          LIST_OF_ANY(TRAIT_EFFECT_LIMIT)),
};

const Shape trait_shape = {ROW_SHAPE(TraitType, trait_fields)};

static void check_weights(Loader *loader, const char *field, Weights weights)
{
    for (size_t i = 0; i < weights.count; i++) {
        if (weights.items[i] > 0)
            return;
    }
    loader_error_at(loader, field, "needs a weight above 0");
}

static const ShapeField individual_fields[] = {
    FIELD(IndividualRules, rolled, "Wild creatures roll talents even if the pack has no traits.",
          FLAG, OPTIONAL),
    FIELD(IndividualRules, trait_count_weights, "Of rolling 0, 1, 2 and more traits (IND-1).",
          AMOUNT, LIST_OF_SOME(PAL_TRAIT_LIMIT + 1), .fallback = "[40, 30, 20, 10]"),
    FIELD(IndividualRules, hp_per_talent, "The share of HP that a point adds (IND-2).", FRACTION,
          DEFAULT(0.003)),
    FIELD(IndividualRules, dealt_per_talent, "The share of damage dealt that a point adds.",
          FRACTION, DEFAULT(0.003)),
    FIELD(IndividualRules, taken_per_talent, "The share of damage taken that a point takes off.",
          NUMBER(0, 0.01), DEFAULT(0.002)),
};

static void individuals_check(Loader *loader, void *object)
{
    const IndividualRules *rules = object;
    check_weights(loader, "trait_count_weights", rules->trait_count_weights);
}

const Shape individual_rules_shape = {SHAPE(IndividualRules, individual_fields),
                                      .check = individuals_check};

static const ShapeField pair_fields[] = {
    FIELD(ListedPair, one, "The species of either parent.", REFERENCE(Species)),
    FIELD(ListedPair, other, "That of the other.", REFERENCE(Species)),
    FIELD(ListedPair, child, "What they give.", REFERENCE(Species)),
};

static const Shape pair_shape = {SHAPE(ListedPair, pair_fields)};

static const ShapeField breeding_fields[] = {
    FIELD(BreedingRules, cost, "Of one egg (BREED-1).", COST_LIST),
    FIELD(BreedingRules, rest_s, "Before a parent can breed again.", SECONDS, DEFAULT(300)),
    FIELD(BreedingRules, max_eggs, "That a player may have.", INTEGER(1, EGG_LIMIT), DEFAULT(10)),
    FIELD(BreedingRules, hatch_s, "By the wall clock (BREED-2).", SECONDS, DEFAULT(300)),
    FIELD(BreedingRules, pairs, "These come before the ranks (BREED-3).", OBJECT(pair_shape),
          LIST_OF_ANY(LISTED_PAIR_LIMIT)),
    FIELD(BreedingRules, talent_count_weights, "Of inheriting 1, 2 and 3 talents (BREED-4).",
          AMOUNT, LIST_OF_SOME(TALENT_COUNT), .fallback = "[3, 2, 1]"),
    FIELD(BreedingRules, trait_count_weights, "Of inheriting 1, 2, 3 and 4 traits.", AMOUNT,
          LIST_OF_SOME(PAL_TRAIT_LIMIT), .fallback = "[40, 30, 20, 10]"),
    FIELD(BreedingRules, new_trait_chance, "That a child with room gains a trait of its own.",
          FRACTION, DEFAULT(0.1)),
};

static void breeding_check(Loader *loader, void *object)
{
    const BreedingRules *rules = object;
    check_weights(loader, "talent_count_weights", rules->talent_count_weights);
    check_weights(loader, "trait_count_weights", rules->trait_count_weights);
    for (size_t i = 0; i < rules->pairs.count; i++) {
        const ListedPair *pair = &rules->pairs.items[i];
        const ListedPair *first = breeding_listed_pair(rules, pair->one, pair->other);
        if (first != pair)
            loader_error_at(loader, arena_format(&loader->scratch, "pairs[%zu]", i),
                            "has the same parents as pairs[%td]", first - rules->pairs.items);
    }
}

const Shape breeding_rules_shape = {SHAPE(BreedingRules, breeding_fields), .check = breeding_check};

static const ShapeField trade_fields[] = {
    FIELD(TradeRules, reach_m, "How far apart two traders may be (TRADE-1).", METRES, POSITIVE,
          DEFAULT(10)),
    FIELD(TradeRules, invitation_s, "How long an invitation stands.", SECONDS, POSITIVE,
          DEFAULT(30)),
    FIELD(TradeRules, item_kinds, "In one offer (TRADE-2).", INTEGER(0, TRADE_ITEM_LIMIT),
          DEFAULT(12)),
    FIELD(TradeRules, creatures, "In one offer.", INTEGER(0, TRADE_PAL_LIMIT), DEFAULT(5)),
    FIELD(TradeRules, idle_s, "A window that nobody uses closes (TRADE-4).", SECONDS, POSITIVE,
          DEFAULT(60)),
};

const Shape trade_rules_shape = {SHAPE(TradeRules, trade_fields)};
