/* What a player's character view means for the avatar: stats, level, weapon and bag. */
#pragma once

#include "sim-node/zone/core/types.h"

/* Brings the avatar into line with its latest view. */
void character_apply(Zone *zone, Player *player);

/* Sets attack and defence, without the weapon's share while a prop is carried (HOLD-2). */
void character_arm(Zone *zone, Player *player);

const StatsView *character_stats(const Player *player);
int64_t character_count_in_bag(const Player *player, const Item *item);

/* Whether one more would go into the bag, or be worn at once (INV-9). Inventory has the last word.
 */
bool character_has_room(const Zone *zone, const Player *player, const Item *item);
