/* The real sandbox zone, its replication and some client links, with no network between them. The
 * stage plays the gateways, and tells the zone each player's views as the services would. */
#pragma once

#include "../link/lossy_path.h"
#include "sim-node/replication/replication.h"
#include "wire/link/client_link.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { STAGE_SEATS = 8, STAGE_RUN_SPEED = 5 };

/* Seat N is player N + 1 on connection N + 1. Seats take turns between two gateways. */
typedef struct {
    ClientLink *link;
    int inputs_per_tick; /* toward +X */
    bool stands;         /* its inputs go nowhere */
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
    Switchboard *switchboard;
    Replication *replication;
    Seat seats[STAGE_SEATS];
    ZoneInputQueue inputs;
    Arena arena;
    Buffer payload;
    Buffer traffic;
    int batches; /* in the last tick */
} Stage;

/* cmocka's set-up and tear-down. */
int stage_create(void **state);
int stage_destroy(void **state);

/* Runs one tick, after which the client has a snapshot in this presence. */
void stage_join(Stage *stage, size_t seat, int64_t presence, Vec3 position);

/* Puts a bad network between the seat and the zone, from now on. */
void stage_set_weather(Stage *stage, size_t seat, Weather weather);

/* In the next tick. */
void stage_spawn(Stage *stage, EntityKind kind, const char *type, Vec3 position);

/* `extra`, unless NULL, is published as if the zone had put it out in place of all else. */
void stage_tick(Stage *stage, const ZoneOutput *extra);
void stage_run(Stage *stage, int ticks);

/* Reads all the seat's events, and counts those of one kind. */
int stage_count_events(Stage *stage, size_t seat, EventKind kind);
