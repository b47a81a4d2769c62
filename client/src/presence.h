/* One stay of the player in one zone: its inputs, snapshots and events. A session has a new
 * presence whenever the zone changes hands. */
#pragma once

#include "client/src/interpolation.h"
#include "client/src/known_pieces.h"
#include "client/src/outcome.h"
#include "client/src/prediction.h"
#include "client/src/scripts.h"
#include "client/src/status.h"
#include "client/src/targeting.h"
#include "messages/clock.h"
#include "messages/commands.h"
#include "paddock.h"

/* Zeroed until the zone says that the player has joined. */
typedef struct {
    Buffer waiting_joined; /* that event's body, while its map loads */
    Buffer backlog;        /* the events that came meanwhile: each one's kind and prefixed body */
    size_t backlog_read;
    uint32_t entity;
    uint64_t player_id;
    const GameMap *map;
    SolidSet *solids;          /* those of the zone's that are near; NULL until first needed */
    CollisionWorld *own_world; /* the map's, with those */
    KnownPieces pieces;        /* whose solids are among them */
    Prediction prediction;
    ViewClock view_clock;
    Targeting targeting;
    KnownAttributes attributes;
    KnownData data;
    HourReading clock;
} ClientPresence;

/* These three are for an open session. Reading fails if the client cannot play in the zone. */
void presence_receive(paddock_client *client, Bytes payload);
Outcome presence_read_events(paddock_client *client);
void presence_tick(paddock_client *client);

/* For a client that has a new pack, while the old one still stands. */
void presence_follow_pack(paddock_client *client);

void presence_end(paddock_client *client);

/* The newest state of an entity. NULL unless the player has joined and it is in view. */
const EntityState *presence_find_state(const paddock_client *client, uint32_t id);

/* The server tick that the client is showing. */
double presence_view_tick(const paddock_client *client);

/* A game's aim as it goes on the wire, with that tick. */
Aim presence_aim(const paddock_client *client, paddock_aim aim);
