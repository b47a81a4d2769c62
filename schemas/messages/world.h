/* The world service: where each player is, and what each zone keeps. See also registry.h. */
#pragma once

#include "messages/registry.h"
#include "messages/runs.h"

enum { CHECKPOINT_SIZE_LIMIT = 4 * 1024 * 1024, CARRYOVER_SIZE_LIMIT = 48 * 1024 };

/* Where a character stands. With `has_position` unset it starts at its map's spawn, and with
 * `has_hp` unset at full health. `placed` marks a position from world.place that the zone has not
 * yet taken up, which wins over where a live avatar stands. `checkpoint` is the last that it
 * reached (DIE-1), by its id and its map's. `carryover` is what else one zone hands to the next,
 * such as cooldowns, and the world service reads only its CarriedStatus. */
RECORD(Whereabouts,
       (1, BOOL, has_position),
       (2, VEC3, position),
       (3, FLOAT, yaw, .min = -7, .max = 7),
       (4, BOOL, has_hp),
       (5, REAL, hp),
       (6, BOOL, placed),
       (7, REAL, stamina_missing),
       (8, UINT, checkpoint_map),
       (9, UINT, checkpoint),
       (10, BYTES, carryover, .optional = true, .max = CARRYOVER_SIZE_LIMIT));

/* `gateway` is the caller's bus address. A gateway that brings a session back after its zone moved
 * gives the presence that it had, and gets REFUSE_STALE_PRESENCE if the player has since joined
 * elsewhere. A new session gives 0, and is refused likewise if one opened after it has entered.
 * `session` is the gateway's random id for the session, and `instance` the gateway's own.
 * `sign_in` is the accounts service's id for the session whose token got the ticket. */
RECORD(EnterRequest,
       (1, TEXT, world, .min = 1, .max = KEY_LIMIT),
       (2, TEXT, gateway, .min = 1, .max = ADDRESS_LIMIT),
       (3, LONG, previous_presence),
       (4, LONG, opened_at_ms, .optional = true),
       (5, ID, session, .optional = true),
       (6, ID, instance, .optional = true),
       (7, ID, account_id, .optional = true),
       (8, ID, sign_in, .optional = true),
       (9, LONG, signed_in_at_ms, .optional = true));

/* `previous_gateway` and `previous_zone` are whom to tell that the older presence has ended. */
RECORD(Presence,
       (1, LONG, presence),
       (2, NESTED(ZoneEntry), zone),
       (3, NESTED(Whereabouts), whereabouts),
       (4, TEXT, previous_gateway, .max = ADDRESS_LIMIT),
       (5, TEXT, previous_zone));

/* Subject: the player. Raises the presence number. REFUSE_ZONE_UNAVAILABLE changes nothing of
 * the player's, and the zone begins to load if it has to. */
METHOD(world, enter, METHOD_OP, EnterRequest, Presence);

RECORD(SessionChoice,
       (1, ID, session));

/* Subject: the player. From a gateway, for the feed. */
BACKGROUND_METHOD(world, end_session, METHOD_WRITE, SessionChoice, Nothing);

/* Ends every session whose gateway has gone or whose world has closed. The world service sends it
 * to itself. */
BACKGROUND_METHOD(world, end_lost_sessions, METHOD_EFFECT, Nothing, Nothing);

RECORD(Destination,
       (1, TEXT, zone, .min = 1),
       (2, VEC3, position));

/* Subject: the player. Sets where the next world.enter leads, refuses the current presence's saves
 * from now on but for its last, and sends its gateway a gateway.reenter. If that leads to another
 * zone, the old one is sent a sim.leave, and world.enter waits a few seconds for that last save. */
METHOD(world, place, METHOD_OP, Destination, Destination);

/* A station or container. `placement` is its key in the map, or one that its zone made up. */
RECORD(Fixture,
       (1, ID, id),
       (2, TEXT, placement, .min = 1),
       (3, ENUM(EntityKind), kind),
       (4, TEXT, type, .min = 1, .max = KEY_LIMIT),
       (5, VEC3, position),
       (6, FLOAT, yaw, .min = -7, .max = 7),
       (7, ID, owner));

/* What a zone starts from. `checkpoint` is the zone's own, and empty at first. `run` is
 * what an instance is for. */
RECORD(SavedZone,
       (1, LIST(Fixture), fixtures, .max = ZONE_FIXTURE_LIMIT),
       (2, BYTES, checkpoint, .max = CHECKPOINT_SIZE_LIMIT),
       (3, NESTED(LiveRun), run));

/* The rest name their zone by the envelope's fence. */

/* Stores the map's stations and containers that are not stored yet, and returns all the zone's. */
METHOD(world, load_zone, METHOD_WRITE, Nothing, SavedZone);

/* Gives the fixture its id. One that an admin spawned before under this placement is given back
 * instead, unless it has been removed. */
METHOD(world, add_fixture, METHOD_OP, Fixture, Fixture);

/* The save that `has_left` is a presence's last. */
RECORD(PlayerSave,
       (1, ID, player_id),
       (2, LONG, presence),
       (3, NESTED(Whereabouts), whereabouts),
       (4, BOOL, has_left, .optional = true));

/* `tick` orders the saves of one epoch. An empty `checkpoint` leaves the stored one. */
RECORD(ZoneSave,
       (1, UINT, tick),
       (2, BYTES, checkpoint, .max = CHECKPOINT_SIZE_LIMIT),
       (3, LIST(PlayerSave), players, .max = ZONE_PLAYER_LIMIT));

RECORD(PresenceId,
       (1, ID, player_id),
       (2, LONG, presence));

/* The presences whose saves were refused, for the zone to evict. */
RECORD(StalePresences,
       (1, LIST(PresenceId), stale, .max = ZONE_PLAYER_LIMIT));

/* A player who waits for one is entering, and that call takes it along at once. */
BACKGROUND_METHOD(world, save_zone, METHOD_WRITE, ZoneSave, StalePresences);

RECORD(AuditProblem,
       (1, TEXT, check),
       (2, TEXT, detail, .max = 512));

RECORD(AuditReport,
       (1, BOOL, ok),
       (2, LIST(AuditProblem), problems, .max = 1000),
       (3, LONG, pending, .doc = "Outbox rows not yet delivered."));

METHOD(world, audit, METHOD_QUERY, Nothing, AuditReport);
