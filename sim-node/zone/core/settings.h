/* WORLD-3: the settings of the zone's world. They are the pack's defaults until the node sends any.
 */
#pragma once

#include "messages/world_settings.h"
#include "sim-node/zone/core/types.h"

const WorldSettings *zone_settings(const Zone *zone);

/* PVP-1: by its map, or on every map by its world. */
bool zone_allows_pvp(const Zone *zone);

/* What the rates multiply damage to `target` by. `player_id` is whose it is, or 0 for nobody's. */
double zone_damage_rate(const Zone *zone, uint64_t player_id, const Entity *target);

RequestHandler settings_set_notice;
