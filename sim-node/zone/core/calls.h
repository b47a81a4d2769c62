/* What a zone asks of the services. A tick never waits: a call leaves as an output, and its one
 * reply reaches the call's handler in some later step, when whatever it concerned may be gone.
 *
 * An op, and any call without a handler, is sent until its service answers. A refusal that no
 * handler gets, or that is a fault of the server's, is logged. */
#pragma once

#include "core/memory.h"
#include "sim-node/zone/core/events.h"

enum {
    PLAYER_CALL_LIMIT = 32,    /* under way for one player */
    UNPAID_CALL_LIMIT = 4096,  /* past this many in all, only a player can ask for more */
    PLAYERS_CALL_LIMIT = 8192, /* past this many in all, players can start nothing durable */
    REPEATED_CALL_LIMIT = 16384,
    EARNED_CALL_ROOM = 16384, /* more than a zone has of spheres, wounded creatures and props */
    UPKEEP_CALL_ROOM = 64,
};

typedef enum {
    CALL_REQUESTED, /* something new, which can be refused and asked for again */
    CALL_UNPAID,    /* the same, with no payer whose own limit would hold it back */
    CALL_REPEATED,  /* the rest of something that has happened; if refused, it is made again */
    CALL_EARNED,    /* never refused: nothing new is earned while calls_are_backed_up */
    CALL_UPKEEP,    /* never refused: the caller has only one under way */
} CallPriority;

/* Comes back with the reply. */
typedef struct {
    CommandTicket ticket;
    Handle entity;
    uint64_t number;
    void *state; /* a system's, or part of the payer */
} CallContext;

typedef struct {
    CallContext context;
    Entity *payer; /* NULL if there was none, or it is gone */
    Refusal refusal;
    const void *body;
} CallReply;

typedef void CallReplyHandler(Zone *zone, const CallReply *reply);

typedef struct {
    const Method *method;
    uint64_t subject;
    const void *body;
    OpId op; /* left empty, an op gets a fresh id of the zone's own */
    bool recall;
    bool is_repeated; /* a query too is sent until its service answers */
    const Deed *deed; /* or NULL: published if the call is accepted */
    CallPriority priority;
    Entity *payer;              /* the player whose limit it counts against, or NULL */
    const Entity *fixture;      /* the station or container that it may fill, or NULL */
    CallReplyHandler *on_reply; /* or NULL */
    CallContext context;
} ZoneCall;

typedef struct {
    Pool *under_way;
    uint32_t changes_under_way; /* those that are not queries */
    uint64_t last_op;
    ARRAY(Arena) spare_arenas; /* for deeds */
} ZoneCalls;

void calls_init(ZoneCalls *calls);
void calls_free(ZoneCalls *calls);

/* While they are, players can neither hurt nor break anything, as the reward could not be sent. */
bool calls_are_backed_up(const ZoneCalls *calls);

/* Whether a call that may fill this fixture is under way. */
bool calls_may_fill(const ZoneCalls *calls, const Entity *fixture);

/* REFUSE_OVERLOADED, with nothing sent, when too many are under way. */
Refusal call_send(Zone *zone, ZoneCall call);
void call_take_reply(Zone *zone, const ZoneInput *reply);

/* One that no other call has had. In an op that goes under a client's id, it has the service refuse
 * a repeat of that id, which would otherwise look like a second success. Lasts through the step. */
const char *call_unique_text(Zone *zone);
