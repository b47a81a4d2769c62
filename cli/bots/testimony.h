/* What bots were told that they had or had done, as lines of JSON: a record that owes nothing to
 * what is stored. docs/running/bots.md has the format. With a NULL `file`, nothing is written. */
#pragma once

#include "paddock.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    FILE *file;
    int bot;
    uint64_t player_id; /* 0 before its first join */
} Witness;

/* Writes an event if it tells of something stored, or of the connection. */
void witness_event(const Witness *witness, paddock_client *client, const paddock_event *event);

/* How a request ended. `stakes` are its details. */
void witness_outcome(const Witness *witness, const char *deed, const json_t *stakes,
                     const char *code);

/* `settled` is whether the bot had waited for all that was under way. */
void witness_leaving(const Witness *witness, bool settled);

/* The codes for a request whose answer the bot did not wait for. */
#define CODE_LEFT "left"
#define CODE_STALLED "stalled"
