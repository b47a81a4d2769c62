/* Keeps one session's player in the world: world.enter, then sim.join, and both again whenever the
 * zone moves or lets the player go. The client stays connected through all of it. */
#pragma once

#include "gateway/udp/uplink.h"
#include "messages/session.h"
#include "process/process.h"

enum { UTF8_CHARACTER_LIMIT = 4 };

/* Who a ticket was issued to. */
typedef struct {
    uint64_t id;
    uint64_t account_id;
    uint64_t sign_in;
    int64_t signed_in_at_ms;
    char name[PLAYER_NAME_LIMIT * UTF8_CHARACTER_LIMIT + 1];
    char world[KEY_LIMIT * UTF8_CHARACTER_LIMIT + 1];
} TicketHolder;

typedef enum {
    PRESENCE_WAITING, /* to enter */
    PRESENCE_ENTERING,
    PRESENCE_JOINING,
    PRESENCE_PLAYING,
} PresenceStage;

typedef struct SessionPresence SessionPresence;

/* The caller fills in the first group and zeroes the rest. */
struct SessionPresence {
    Process *process;
    Uplinks *uplinks;
    TicketHolder player;
    uint64_t connection;
    int64_t opened_at_ms;
    void (*refused)(SessionPresence *presence, Refusal reason); /* for good: the caller ends it */

    PresenceStage stage;
    bool has_played;
    BusCallId call;
    double retry_at;
    double retry_pause_s; /* 0 while the last attempt succeeded */
    double entered_at;
    int64_t number;        /* 0 until the world service has given one */
    int64_t lapsed_number; /* the highest that presence_renew was told of */
    char *zone;
    int64_t epoch;
    Uplink *uplink; /* to the zone's node; NULL while there is none to trust */
};

/* Begins, or begins again. Does nothing while the world service is being asked. */
void presence_enter(SessionPresence *presence);

/* Enters again if the presence is `lapsed_number` or lower, or turns out to be. */
void presence_renew(SessionPresence *presence, int64_t lapsed_number);

/* The node says that it does not hold the connection, as is right until it has admitted it. */
void presence_on_unknown_connection(SessionPresence *presence);

/* Retries when it is time. */
void presence_update(SessionPresence *presence, double now);

/* Enters again if the directory shows that the zone has a newer owner, or is no longer loaded. */
void presence_follow_directory(SessionPresence *presence);

/* Whether a notice about the presence `number` concerns this one. */
bool presence_is_at_most(const SessionPresence *presence, int64_t number);

/* Leaves the zone, unless a newer session is to take the avatar over, and releases everything. */
void presence_end(SessionPresence *presence, Refusal reason);
