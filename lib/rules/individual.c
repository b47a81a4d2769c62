#include "rules/individual.h"

#include "core/text.h"
#include "rules/roulette.h"

#include <stdlib.h>

static bool has_trait(const Individual *individual, uint32_t id)
{
    for (size_t index = 0; index < individual->trait_count; index++) {
        if (individual->traits[index] == id)
            return true;
    }
    return false;
}

static void add_trait(Individual *individual, uint32_t id)
{
    if (individual->trait_count < PAL_TRAIT_LIMIT && !has_trait(individual, id))
        individual->traits[individual->trait_count++] = (uint16_t)id;
}

static size_t pick(Weights weights, Rng *rng)
{
    return roulette_pick(weights.items, weights.count, rng_unit(rng));
}

/* Adds a trait by the pack's weights, unless `taken` has every one that can be rolled. */
static void roll_trait(const Content *content, Individual *individual, const Individual *taken[2],
                       Rng *rng)
{
    double weights[TRAIT_ROW_LIMIT];
    for (size_t index = 0; index < content->traits.count; index++) {
        const TraitType *trait = &content->traits.items[index];
        bool is_taken = has_trait(taken[0], trait->id) || has_trait(taken[1], trait->id);
        weights[index] = is_taken ? 0 : trait->weight;
    }
    size_t picked = pick((Weights){weights, content->traits.count}, rng);
    if (picked < content->traits.count)
        add_trait(individual, content->traits.items[picked].id);
}

static Individual roll_sex_and_talents(Rng *rng)
{
    Individual rolled = {.sex = (Sex)rng_integer(rng, SEX_FEMALE, SEX_MALE)};
    rolled.talents.hp = rng_integer(rng, 0, TALENT_LIMIT);
    rolled.talents.attack = rng_integer(rng, 0, TALENT_LIMIT);
    rolled.talents.defence = rng_integer(rng, 0, TALENT_LIMIT);
    return rolled;
}

Individual individual_plain(uint64_t id)
{
    return (Individual){.sex = id % 2 ? SEX_FEMALE : SEX_MALE};
}

Individual individual_roll(const Content *content, uint64_t id, Rng *rng)
{
    const IndividualRules *rules = &content->rules.individuals;
    if (!rules->rolled)
        return individual_plain(id);
    Individual rolled = roll_sex_and_talents(rng);
    for (size_t left = pick(rules->trait_count_weights, rng); left > 0; left--)
        roll_trait(content, &rolled, (const Individual *[]){&rolled, &rolled}, rng);
    return rolled;
}

/* Takes one of `*count` values at random, and leaves the rest at the front. */
static uint16_t draw(uint16_t *values, size_t *count, Rng *rng)
{
    size_t index = (size_t)rng_integer(rng, 0, (int)--*count);
    uint16_t drawn = values[index];
    values[index] = values[*count];
    return drawn;
}

static int32_t *talent_at(Talents *talents, size_t index)
{
    return (int32_t *[]){&talents->hp, &talents->attack, &talents->defence}[index];
}

static void inherit_talents(const BreedingRules *rules, Individual *child,
                            const Individual *parents[2], Rng *rng)
{
    uint16_t indices[] = {0, 1, 2};
    size_t count = COUNT_OF(indices);
    for (size_t left = 1 + pick(rules->talent_count_weights, rng); left > 0; left--) {
        size_t index = draw(indices, &count, rng);
        Talents from = parents[rng_integer(rng, 0, 1)]->talents;
        *talent_at(&child->talents, index) = *talent_at(&from, index);
    }
}

static void inherit_traits(const BreedingRules *rules, Individual *child,
                           const Individual *parents[2], Rng *rng)
{
    uint16_t distinct[2 * PAL_TRAIT_LIMIT];
    size_t count = 0;
    for (size_t index = 0; index < parents[0]->trait_count; index++)
        distinct[count++] = parents[0]->traits[index];
    for (size_t index = 0; index < parents[1]->trait_count; index++) {
        if (!has_trait(parents[0], parents[1]->traits[index]))
            distinct[count++] = parents[1]->traits[index];
    }
    for (size_t left = 1 + pick(rules->trait_count_weights, rng); left > 0 && count > 0; left--)
        add_trait(child, draw(distinct, &count, rng));
}

/* A new trait is one that neither parent has. */
Individual individual_inherit(const Content *content, const Individual *mother,
                              const Individual *father, Rng *rng)
{
    const BreedingRules *rules = &content->rules.breeding;
    const Individual *parents[] = {mother, father};
    Individual child = roll_sex_and_talents(rng);
    inherit_talents(rules, &child, parents, rng);
    inherit_traits(rules, &child, parents, rng);
    if (rng_unit(rng) < rules->new_trait_chance)
        roll_trait(content, &child, parents, rng);
    return child;
}

double talent_hp_factor(const Content *content, Talents talents)
{
    return 1 + talents.hp * content->rules.individuals.hp_per_talent;
}

double talent_dealt_factor(const Content *content, Talents talents)
{
    return 1 + talents.attack * content->rules.individuals.dealt_per_talent;
}

double talent_taken_factor(const Content *content, Talents talents)
{
    return 1 - talents.defence * content->rules.individuals.taken_per_talent;
}

Individual individual_of(const Content *content, Sex sex, Talents talents, PalTraitList traits)
{
    Individual individual = {.sex = sex, .talents = talents};
    for (size_t index = 0; index < traits.count; index++) {
        const TraitType *trait = content_trait(content, traits.items[index].trait);
        if (trait)
            add_trait(&individual, trait->id);
    }
    return individual;
}

Individual individual_as_given(const Content *content, uint64_t id, GivenIndividual given)
{
    Sex sex = individual_plain(id).sex;
    if (given.sex != GIVEN_ANY_SEX)
        sex = given.sex == GIVEN_FEMALE ? SEX_FEMALE : SEX_MALE;
    Talents talents = {given.talents.hp, given.talents.attack, given.talents.defence};
    return individual_of(content, sex, talents, given.traits);
}

PalTraitList individual_traits(const Content *content, const Individual *individual, Arena *arena)
{
    PalTraitList traits = {ARENA_ARRAY(arena, PalTrait, individual->trait_count), 0};
    for (size_t index = 0; index < individual->trait_count; index++) {
        const TraitType *trait = content_trait_by_id(content, individual->traits[index]);
        if (trait)
            traits.items[traits.count++].trait = trait->key;
    }
    return traits;
}

GivenIndividual individual_to_give(const Content *content, const Individual *individual,
                                   Arena *arena)
{
    Talents talents = individual->talents;
    return (GivenIndividual){
        .sex = individual->sex == SEX_FEMALE ? GIVEN_FEMALE : GIVEN_MALE,
        .talents = {talents.hp, talents.attack, talents.defence},
        .traits = individual_traits(content, individual, arena),
    };
}

Refusal traits_check(const Content *content, PalTraitList traits)
{
    Individual seen = {0};
    for (size_t index = 0; index < traits.count; index++) {
        const TraitType *trait = content_trait(content, traits.items[index].trait);
        if (!trait)
            return REFUSE_UNKNOWN_TRAIT;
        if (has_trait(&seen, trait->id))
            return REFUSE_DUPLICATE_TRAIT;
        add_trait(&seen, trait->id);
    }
    return ACCEPTED;
}

Refusal evolution_choose(const Species *species, int level, const char *into,
                         const Evolution **chosen)
{
    Refusal refusal = REFUSE_NO_EVOLUTION;
    for (size_t index = 0; species && index < species->evolutions.count; index++) {
        const Evolution *evolution = &species->evolutions.items[index];
        if (!text_is_empty(into) && !text_equal(into, evolution->into->key))
            continue;
        if (level >= evolution->level) {
            *chosen = evolution;
            return ACCEPTED;
        }
        refusal = REFUSE_LEVEL_TOO_LOW;
    }
    return refusal;
}

static bool is_nearer(const Species *species, const Species *other, int rank)
{
    int nearer_by = abs(other->breeding_rank - rank) - abs(species->breeding_rank - rank);
    return nearer_by != 0 ? nearer_by > 0 : species->id < other->id;
}

const Species *breeding_child(const Content *content, const Species *one, const Species *other)
{
    if (!one || !other)
        return NULL;
    const ListedPair *listed = breeding_listed_pair(&content->rules.breeding, one, other);
    if (listed)
        return listed->child;
    if (one == other)
        return one;
    if (one->breeding_rank == 0 || other->breeding_rank == 0)
        return NULL;
    int mean = (one->breeding_rank + other->breeding_rank + 1) / 2;
    const Species *nearest = one;
    for (size_t index = 0; index < content->species.count; index++) {
        const Species *species = &content->species.items[index];
        if (species->breeding_rank > 0 && is_nearer(species, nearest, mean))
            nearest = species;
    }
    return nearest;
}
