/* A creature's sex, talents and traits: how they are rolled and inherited, and what they do. Also
 * what it evolves into, and what a pair gives. Pure: the caller supplies the dice. */
#pragma once

#include "content/content.h"
#include "core/rng.h"
#include "messages/individual.h"

/* Traits go by id, so it is a plain value, and outlasts a reload. Zeroed, it is a plain female. */
typedef struct {
    Sex sex;
    Talents talents;
    uint16_t traits[PAL_TRAIT_LIMIT];
    uint8_t trait_count;
} Individual;

/* No talents or traits, and a sex that follows from the id. */
Individual individual_plain(uint64_t id);

/* IND-1. Where the pack's creatures do not roll it is plain, and no dice are used. */
Individual individual_roll(const Content *content, uint64_t id, Rng *rng);

/* BREED-4: takes some talents and traits from the parents, and rolls the rest. */
Individual individual_inherit(const Content *content, const Individual *mother,
                              const Individual *father, Rng *rng);

/* IND-2: what max HP, damage dealt and damage taken are multiplied by. */
double talent_hp_factor(const Content *content, Talents talents);
double talent_dealt_factor(const Content *content, Talents talents);
double talent_taken_factor(const Content *content, Talents talents);

/* From a message. Traits that the pack lacks are left out. */
Individual individual_of(const Content *content, Sex sex, Talents talents, PalTraitList traits);
Individual individual_as_given(const Content *content, uint64_t id, GivenIndividual given);

/* For a message. The keys are the pack's. */
PalTraitList individual_traits(const Content *content, const Individual *individual, Arena *arena);
GivenIndividual individual_to_give(const Content *content, const Individual *individual,
                                   Arena *arena);

/* REFUSE_UNKNOWN_TRAIT, or REFUSE_DUPLICATE_TRAIT for one that is listed twice. */
Refusal traits_check(const Content *content, PalTraitList traits);

/* EVO-1: the evolution into that species, or with an empty `into` the first that the level allows.
 * REFUSE_NO_EVOLUTION or REFUSE_LEVEL_TOO_LOW. `species` may be NULL. */
Refusal evolution_choose(const Species *species, int level, const char *into,
                         const Evolution **chosen);

/* BREED-3. NULL if the two give no child, or either is NULL. */
const Species *breeding_child(const Content *content, const Species *one, const Species *other);
