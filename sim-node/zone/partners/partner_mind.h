/* PAL-3: what a partner attends to. Its states are run for the owner's entity. */
#pragma once

#include "sim-node/zone/partners/worker.h"

typedef struct {
    Machine machine;
    Handle target;
    Tick next_stroll;
    Ticket call; /* of a partner skill, until the partner has come */
    Worker worker;
} PartnerMind;

/* For a player whose partner has just come out, or is about to be stored. */
void partner_mind_start(Zone *zone, Player *owner);
void partner_mind_stop(Zone *zone, Player *owner);

/* It breaks off what it is doing, and chooses afresh. */
void partner_mind_interrupt(Zone *zone, Player *owner);
