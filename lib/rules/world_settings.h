/* WORLD-3: a world's settings, their defaults and bounds, and what a rate does to a count. Pure. */
#pragma once

#include "content/content.h"
#include "core/rng.h"
#include "messages/world_settings.h"

/* An open world has `max_players` 0, for no limit. `pvp` is false, which leaves each map's own. */
WorldSettings world_settings_default(const Content *content, bool is_open);

/* Brings each setting within the pack's bounds. NULL if all were, or else a sentence on the first
 * that was not. */
const char *world_settings_clamp(const Content *content, bool is_open, WorldSettings *settings,
                                 Arena *arena);

bool world_settings_equal(const WorldSettings *one, const WorldSettings *other);

/* Rounded down. */
int64_t world_scale_xp(int64_t xp, double rate);

/* A fraction is the chance of one more. A whole product draws no dice. */
int world_scale_drop(int count, double rate, Rng *rng);
