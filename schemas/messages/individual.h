/* IND-1: what tells one creature from another of its species. */
#pragma once

#include "messages/common.h"

enum { TALENT_LIMIT = 100, PAL_TRAIT_LIMIT = 4 };

typedef enum { SEX_FEMALE, SEX_MALE } Sex;

static const char *const Sex_names[] = {"female", "male", NULL};

RECORD(Talents,
       (1, INT, hp, .max = TALENT_LIMIT),
       (2, INT, attack, .max = TALENT_LIMIT),
       (3, INT, defence, .max = TALENT_LIMIT));

RECORD(PalTrait,
       (1, TEXT, trait, .min = 1, PACK_KEY));

/* The same in a request that makes a creature, which may leave any of it out. */

typedef enum { GIVEN_ANY_SEX, GIVEN_FEMALE, GIVEN_MALE } GivenSex;

static const char *const GivenSex_names[] = {"any", "female", "male", NULL};

RECORD(GivenTalents,
       (1, INT, hp, .optional = true, .max = TALENT_LIMIT),
       (2, INT, attack, .optional = true, .max = TALENT_LIMIT),
       (3, INT, defence, .optional = true, .max = TALENT_LIMIT));

#define GIVEN_SEX .optional = true, .doc = "Left out, it follows from the creature's id."
#define GIVEN_TALENTS .optional = true, .doc = "Each is 0 if left out."
#define GIVEN_TRAITS .optional = true, .max = PAL_TRAIT_LIMIT

RECORD(GivenIndividual,
       (1, ENUM(GivenSex), sex, GIVEN_SEX),
       (2, NESTED(GivenTalents), talents, GIVEN_TALENTS),
       (3, LIST(PalTrait), traits, GIVEN_TRAITS));
