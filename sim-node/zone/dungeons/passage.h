/* What entrances and portals share: their reach, and the op that takes a player through. */
#pragma once

#include "sim-node/zone/core/calls.h"
#include "sim-node/zone/interaction/interactable.h"

float passage_reach_m(const Zone *zone);

/* Fills in the player's part of `passage`. Without `on_reply`, the reply settles the use. */
void passage_ask(Zone *zone, const Use *use, const Method *method, Passage passage,
                 CallReplyHandler *on_reply);
