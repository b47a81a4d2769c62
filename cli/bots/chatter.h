/* Chat at a steady rate, and what comes of it. Each message's text starts with its number, and all
 * the bots are in one process, so every delivery can be timed, counted and checked for order. */
#pragma once

#include "cli/bots/latency.h"
#include "core/map.h"
#include "core/memory.h"
#include "messages/chat.h"

#include <jansson.h>

/* One bot's part. Begin with it zeroed, and set `client` and `player_id` once it has joined. */
typedef struct {
    paddock_client *client;
    uint64_t player_id;
    uint64_t group_id;
    paddock_request request; /* its latest message's */
    size_t message;
    Map last_heard; /* by sender: a message's number plus one */
} Voice;

typedef struct {
    double sent_at;
    int unheard; /* of those who should hear it. Only the server knows who is near. */
} SentMessage;

/* Set the first two, and zero the rest. */
typedef struct {
    double rate; /* messages a second, from all together */
    int world_percent;

    ARRAY(Voice *) voices;
    ARRAY(SentMessage) sent;
    double began;
    Latencies delays;
    int refused;
    int repeated;
    int out_of_order;
} Chatter;

void chatter_add(Chatter *chatter, Voice *voice);
void chatter_remove(Chatter *chatter, Voice *voice);

/* Sends what is due. The voices take turns, and so do `near`, `group` and `direct`. */
void chatter_update(Chatter *chatter, double now);

/* Give it every event of each voice's client. */
void chatter_note_event(Chatter *chatter, Voice *voice, const paddock_event *event, double now);

json_t *chatter_summarise(const Chatter *chatter);
void chatter_free(Chatter *chatter);
