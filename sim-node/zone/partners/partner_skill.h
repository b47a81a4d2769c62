/* PAL-4: while its owner holds the call, a partner stays at hand and attacks on their word. */
#pragma once

#include "sim-node/zone/combat/cast.h"

/* One tick of the partner's answering the call. */
void partner_skill_serve(Zone *zone, Entity *owner);

/* What an attack does while the owner's `partner_skill` is set. The order's skill is ignored. */
Refusal partner_skill_fire(Zone *zone, const Player *owner, CastOrder order);

/* Does nothing unless it is in use. */
void partner_skill_end(Zone *zone, Player *owner);
