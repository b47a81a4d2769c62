/* PAL-3: what a partner attends to. Its states are run for the owner's entity. */
#pragma once

#include "sim-node/zone/core/machine.h"

typedef struct {
    Machine machine;
    Handle target;
    Tick next_stroll;
    Ticket call; /* of a partner skill, until the partner has come */
} PartnerMind;

/* For a player whose partner has just come out, or is about to be stored. */
void partner_mind_start(Zone *zone, Player *owner);
void partner_mind_stop(Zone *zone, Player *owner);
