/* What the bots have seen happen, all told, and the summary of it. */
#pragma once

#include "cli/bots/latency.h"
#include "cli/bots/view_census.h"
#include "core/failure.h"

#include <jansson.h>

/* Summed over each stay of each bot. */
typedef struct {
    double bot_seconds;
    double snapshots;
    double lowest_snapshot_rate;
    double corrections;
    double bytes_received;
    double bytes_sent;
} Traffic;

typedef struct {
    int hits; /* landed by a bot */
    int kills;
    int captured;
    int picked_up;
    int breaks; /* credited to a bot */
    int trades; /* for each side that is a bot */
    int orders_done;
    int orders_failed;
    json_t *succeeded; /* counts by deed */
    json_t *failed;    /* and by deed and code */
} Work;

typedef struct {
    int arrivals; /* the first join of each stay */
    int departures;
    int rejoins;
    int disconnections;
    int stalled; /* requests that were never answered */
    Failure last_problem;

    /* Since tally_begin_measuring. */
    Work work;
    Traffic traffic;
    Latencies latencies;
    ViewCensus views;
} Tally;

/* For a zeroed tally too. */
void tally_begin_measuring(Tally *tally);
void tally_free(Tally *tally);

/* `code` is empty for a success. */
void tally_deed(Tally *tally, const char *deed, const char *code);

/* Adds what one client did in the `seconds` between two readings. */
void tally_traffic(Tally *tally, const paddock_statistics *first, const paddock_statistics *last,
                   double seconds);

/* Rates are for the mean bot. */
json_t *tally_summarise(const Tally *tally, int connected, int count, double seconds);
