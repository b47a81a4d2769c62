/* A creature's row, and the forms that messages and the rules want it in. */
#pragma once

#include "rules/individual.h"
#include "service/work.h"
#include "services/pals/rows.h"

/* With a new id, and not yet in any place. Traits that the pack lacks are left out. */
CreatureRow creature_new(Work *work, const char *species, int level, GivenIndividual given);

PalView creature_view(Work *work, const CreatureRow *creature);
Individual creature_individual(Work *work, const CreatureRow *creature);

void creature_set_talents(CreatureRow *creature, Talents talents);
void creature_set_traits(Work *work, CreatureRow *creature, PalTraitList traits);

/* The keys in a text that has commas between them. There may be more than a creature can have. */
PalTraitList traits_split(Arena *arena, const char *text);

/* Whether `traits` has every one of `wanted`. */
bool traits_include(PalTraitList traits, PalTraitList wanted);
