/* What the tests of partners share. */
#pragma once

#include "rig.h"

/* Ann joins at the origin, facing +Z, with one creature of that species, and summons it. */
uint32_t rig_join_with_partner(Rig *rig, const char *species);

const char *rig_summon(Rig *rig, uint64_t player);

/* NULL while nobody is out. */
const EntityState *rig_partner(const Rig *rig, uint64_t player);
float rig_partner_distance(const Rig *rig, uint64_t player);

/* How many hits that entity has dealt. */
size_t rig_count_hits_by(const Rig *rig, uint32_t attacker);
