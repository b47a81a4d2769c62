/* The real sandbox zone, its replication and some client links, with no network between them. The
 * theatre plays the gateways, and tells the zone each player's views as the services would. */
#pragma once

#include "../link/lossy_path.h"
#include "sim-node/replication/replication.h"
#include "wire/link/client_link.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { THEATRE_SEATS = 8, THEATRE_RUN_SPEED = 5 };

/* Seat N is player N + 1 on connection N + 1. Seats take turns between two gateways. */
typedef struct {
    ClientLink *link;
    int64_t presence;    /* of the last join */
    int presences;       /* that the link has begun */
    int inputs_per_tick; /* toward +X */
    bool stands;         /* its inputs go nowhere */
    bool is_steered;     /* they are `input` instead */
    PlayerInput input;   /* with the sequence that it was last sent under */
    bool silent;
    bool has_weather;
    LossyPath down;
    LossyPath up;
    size_t payloads_sent; /* to it, lost or not */
    size_t bytes_sent;
    int departures;
    Refusal fault;
} Seat;

typedef struct {
    Content *content;
    Metrics *metrics;
    Zone *zone;
    ConnectionTable *connections;
    Replication *replication;
    Seat seats[THEATRE_SEATS];
    ZoneInputQueue inputs;
    Arena arena;
    Buffer payload;
    Buffer traffic;
    int batches; /* in the last tick */
} Theatre;

/* cmocka's set-up and tear-down. */
int theatre_create(void **state);
int theatre_destroy(void **state);

/* Runs one tick, after which the client has a snapshot in this presence. */
void theatre_join(Theatre *theatre, size_t seat, int64_t presence, Vec3 position);

/* Puts a bad network between the seat and the zone, from now on. */
void theatre_set_weather(Theatre *theatre, size_t seat, Weather weather);

/* In the next tick. */
void theatre_request(Theatre *theatre, const Method *method, const void *body);
void theatre_spawn(Theatre *theatre, EntityKind kind, const char *type, Vec3 position);

/* `extra`, unless NULL, is published as if the zone had put it out in place of all else. */
void theatre_tick(Theatre *theatre, const ZoneOutput *extra);
void theatre_run(Theatre *theatre, int ticks);

/* Reads all the seat's events, and counts those of one kind. */
int theatre_count_events(Theatre *theatre, size_t seat, EventKind kind);
