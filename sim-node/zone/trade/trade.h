/* Trade between two players of a zone. Invitations and the window are the zone's alone, and end
 * with it. Once both sides accept, one op has the pals service exchange everything, or nothing. */
#pragma once

#include "sim-node/zone/players/player.h"

/* Whether the player has a window, or has left one that is still being stored. */
bool trade_is_under_way(const Zone *zone, const Player *player);

bool trade_is_in_reach(const Zone *zone, const Player *one, const Player *other);

/* For two who have none under way. `one` invited first. */
void trade_open(Zone *zone, const Player *one, const Player *other);

/* Whether the player had any that still stood. */
bool trade_withdraw_invitations(const Zone *zone, const Player *player);
