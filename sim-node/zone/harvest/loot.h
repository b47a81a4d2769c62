/* ITEM-1, ITEM-2: single items that lie on the ground until a player walks over them. Loot exists
 * only here, and becomes an item when inventory accepts its claim. */
#pragma once

#include "sim-node/zone/core/types.h"

/* NODE-3. A zone that holds all the loot that it can gets no more. */
void loot_scatter(Zone *zone, const Item *item, Vec3 centre, const char *claim);
