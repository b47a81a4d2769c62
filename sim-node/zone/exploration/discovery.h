/* MAP-2: storing that a player has found a region or activated a stone. */
#pragma once

#include "messages/atlas.h"
#include "sim-node/zone/core/calls.h"

/* The call that stores it. Its reply tells the player if it was new, and settles any ticket. */
ZoneCall discovery_call(Player *player, const Discovery *discovery);
