/* Between a gateway, which holds a player's UDP session, and the sim-node that holds the avatar.
 * The gateway opens and seals packets; what is inside them is the sim-node's business. */
#pragma once

#include "core/ticks.h"
#include "messages/world.h"

enum {
    LONGEST_TICK_MS = MS_PER_SECOND / TICKS_PER_SECOND,
    TICKET_SIZE = 16,
    TICKET_SECRET_SIZE = 32,
    TRAFFIC_SIZE_LIMIT = 8 * 1024 * 1024,
};

/* The answer to POST /v1/join. */
RECORD(JoinTicket,
       (1, TEXT, host, .max = ADDRESS_LIMIT),
       (2, INT, port, .max = 65535),
       (3, BYTES, ticket, .min = TICKET_SIZE, .max = TICKET_SIZE),
       (4, BYTES, secret, .min = TICKET_SECRET_SIZE, .max = TICKET_SECRET_SIZE, .secret = true),
       (5, INT, expires_in_s));

/* `connection` is the gateway's random id for the session. One that `has_played` is travelling or
 * following its zone, and is let in even if the zone is full. */
RECORD(JoinZone,
       (1, NESTED(Fence), zone),
       (2, ID, connection),
       (3, ID, player_id),
       (4, TEXT, name, .max = PLAYER_NAME_LIMIT),
       (5, LONG, presence),
       (6, NESTED(Whereabouts), whereabouts),
       (7, BOOL, has_played, .optional = true),
       (8, ID, account_id, .optional = true));

/* A higher presence takes over the player's avatar, an equal one is a repeat, and a lower one gets
 * REFUSE_STALE_PRESENCE. REFUSE_ZONE_UNAVAILABLE unless the node runs the zone at that epoch. */
METHOD(sim, join, METHOD_WRITE, JoinZone, Nothing);

/* Removes the player from the zone, if there with this presence or a lower one. The character of
 * one who is in combat stays for a while, unless it is to go `at_once`. */
RECORD(LeaveZone,
       (1, TEXT, zone),
       (2, ID, player_id),
       (3, LONG, presence),
       (4, BOOL, at_once, .optional = true));

METHOD(sim, leave, METHOD_NOTICE, LeaveZone, Nothing);

/* The payloads of one loop turn or tick, end to end: for each, the connection id (8 bytes), a
 * varint length, and the payload. A sim-node answers a connection that it does not hold with a
 * payload of no bytes, which makes good a lost gateway.close or gateway.reenter. */
RECORD(Traffic,
       (1, BYTES, payloads, .max = TRAFFIC_SIZE_LIMIT),
       (2, UINT, next_tick_ms, .max = LONGEST_TICK_MS)); /* from a sim-node */

METHOD(sim, traffic, METHOD_NOTICE, Traffic, Nothing);
METHOD(gateway, traffic, METHOD_NOTICE, Traffic, Nothing);

enum { CLOSE_DETAIL_LIMIT = 256 }; /* characters: a reason, and until when a ban lasts */

/* Ends the player's session, if it has this presence or a lower one. `code` is a refusal's, and
 * `detail` is for the player to read. */
RECORD(CloseSession,
       (1, ID, player_id),
       (2, LONG, presence),
       (3, TEXT, code, .max = CODE_LIMIT),
       (4, TEXT, detail, .optional = true, .max = CLOSE_DETAIL_LIMIT));

METHOD(gateway, close, METHOD_NOTICE, CloseSession, Nothing);

/* Subject: the player. REFUSE_NO_SUCH_PLAYER unless they have a session at this gateway. */
METHOD(gateway, find_session, METHOD_QUERY, Nothing, Nothing);

/* The zone no longer holds this presence, or the player is to move: the gateway enters again and
 * keeps the session. */
METHOD(gateway, reenter, METHOD_NOTICE, PresenceId, Nothing);
