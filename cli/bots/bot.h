/* One guest, from when it sets out to join until it leaves. */
#pragma once

#include "cli/bots/chatter.h"
#include "cli/bots/crowd.h"
#include "cli/bots/tally.h"
#include "cli/bots/testimony.h"
#include "cli/bots/world/mind.h"

enum { GUEST_SECRET_LIMIT = 64, GATEWAY_LIMIT = 8 };

/* In the order of scenario_names. */
enum { SCENARIO_WORLD, SCENARIO_CROWD };

/* Then NULL. */
extern const char *const scenario_names[];

/* What all the bots of a run share. */
typedef struct {
    paddock_context *contexts[GATEWAY_LIMIT]; /* which the bots take in turn */
    int context_count;
    int scenario;
    bool is_thorough;
    ActivitySet excluded;
    int seed;
    char secret[GUEST_SECRET_LIMIT + 1]; /* ends each device id */
    ARRAY(uint64_t) players;             /* as whom the first bots play */
    FILE *record;                        /* or NULL */
    bool winding_down;                   /* nobody begins anything */
    Lore lore;
    Chatter chatter;
    Tally tally;
} Troupe;

/* It must not move while it runs. */
typedef struct {
    Troupe *troupe;
    Actor actor; /* whose `client` is NULL while the bot is stopped */
    Rng rng;
    Mind mind;
    Wander wander;
    Voice voice;
    Witness witness;
    InputTimer timer;
    paddock_statistics baseline;
    double baseline_at;
    int64_t kills;   /* by the dex; -1 until that has come */
    double asked_at; /* on the actor's clock: the last time that it awaited no request */
} Bot;

/* The same seed and number give the same guest, who throws the same dice. */
void bot_start(Bot *bot, Troupe *troupe, int number, double now);

/* Call after each paddock_update. */
void bot_update(Bot *bot, double now);

/* Forgets its traffic so far. */
void bot_begin_measuring(Bot *bot, double now);

/* Leaves the world, and adds its traffic to the tally. `settled` goes in the record. */
void bot_stop(Bot *bot, bool settled, double now);

bool bot_is_running(const Bot *bot);
bool bot_is_playing(const Bot *bot);
