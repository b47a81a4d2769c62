/* WORLD-3: what a world's owner can tune. WORLD-6: how a deleted world's things go. */
#pragma once

#include "messages/common.h"
#include "messages/method.h"

RECORD(WorldSettings,
       (1, INT, max_players, .doc = "Who may play at once; 0 for no limit, in an open world."),
       (2, REAL, xp_rate),
       (3, REAL, drop_rate),
       (4, REAL, capture_rate),
       (5, REAL, damage_dealt_rate),
       (6, REAL, damage_taken_rate),
       (7, REAL, day_s, .doc = "The real seconds that 24 hours take."),
       (8, BOOL, pvp));

/* To a zone, from its node: before its first step, and whenever they change. They are whole, and
 * within the pack's bounds. */
METHOD(sim, settings_set, METHOD_NOTICE, WorldSettings, Nothing);

/* Subject: the world's number, or 0 for `main`. The envelope names the world. It is sent only once
 * the world has an xp_rate of its own. */
METHOD(inventory, set_world_settings, METHOD_EFFECT, WorldSettings, Nothing);

enum { PURGE_FIXTURE_LIMIT = 256 };

RECORD(PurgedFixture,
       (1, ID, id),
       (2, ENUM(EntityKind), kind));

RECORD(WorldPurge,
       (1, LIST(PurgedFixture), fixtures, .max = PURGE_FIXTURE_LIMIT));

/* Subject: the world's number. The envelope names the world, which is never `main`. One with many
 * fixtures comes in parts. What lies in them and in the world's piles goes to a sink, and its data,
 * once keys, claims and xp_rate are deleted. */
METHOD(inventory, purge_world, METHOD_EFFECT, WorldPurge, Nothing);
