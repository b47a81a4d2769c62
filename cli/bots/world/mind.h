/* The `world` scenario: a bot that plays the whole game. It draws one activity after another, and
 * goes through its steps by giving its actor the orders of `paddock play`. A step that fails ends
 * the activity, so whatever happens to the server, the bot only ever has to draw again. */
#pragma once

#include "cli/bots/world/lore.h"
#include "cli/play/actor.h"
#include "core/failure.h"
#include "core/rng.h"

enum { STEP_LIMIT = 8 };

typedef struct Mind Mind;

/* Gives one order, or none to go straight on. False ends the activity. */
typedef bool Step(Mind *mind);

typedef struct {
    int weight; /* in the draw */
    Step *steps[STEP_LIMIT];
} Activity;

/* As the bot was last told. Each id is 0 for none. */
typedef struct {
    uint64_t id;
    bool may_invite;
    uint64_t invited_to;
    bool is_new;
} BotGroup;

/* Of its latest trade window. */
typedef struct {
    double opened_at; /* on the actor's clock */
    bool has_offered;
} BotTrade;

/* A bit for each activity that is drawn, by its place in mind.c. */
typedef uint64_t ActivitySet;

typedef enum { BUILDING_UNDECIDED, BUILDING_KEEN, BUILDING_NEVER } BuildingWish;

/* Begin with the first six set and the rest zero. */
struct Mind {
    Actor *actor;
    Rng *rng;
    Lore *lore;
    bool is_thorough; /* it takes the activities in turn, and not by their weights */
    size_t turn;      /* the next of those */
    ActivitySet excluded;
    const Activity *activity; /* or NULL between two */
    size_t next_step;
    double deadline; /* of the activity, or of the pause before the next; on the actor's clock */
    const Activity *response; /* to an attack or an invitation: it cuts the activity short */
    uint32_t responds_to;     /* that entity */
    uint32_t target;
    char zone[2 * KEY_LIMIT];    /* that it last joined */
    char subject[KEY_LIMIT + 1]; /* the item, recipe or quest that the activity is about */
    const char *deed;            /* names the order under way */
    json_t *stakes;              /* what each of its requests may change for good, or NULL */
    json_t *stock;               /* of the shop that it last opened, or NULL */
    BotGroup group;
    BotTrade trade;
    BuildingWish building;
    bool awaits_bench; /* which tells whether a hold at a station collects */
};

/* Gives the activities that a list such as "trade,breed" leaves out. */
bool mind_read_activities(const char *names, ActivitySet *excluded, Failure *failure);
bool mind_is_allowed(const Mind *mind, const Activity *activity);

/* For an actor that is in the world and not busy. */
void mind_continue(Mind *mind);

/* Give it every event of its client, and the report of every order. */
void mind_note_event(Mind *mind, const paddock_event *event);
void mind_note_report(Mind *mind, const json_t *report);

/* Whether the order under way has outlasted its activity, or a response is due. */
bool mind_is_out_of_patience(const Mind *mind);
void mind_free(Mind *mind);

/* For steps. `fields` is the order's JSON after its verb, without the braces. Each returns true. */
bool mind_order(Mind *mind, const char *deed, const char *verb, const char *fields, ...)
    PRINTF_LIKE(4, 5);
bool mind_command(Mind *mind, const char *verb);
bool mind_approach(Mind *mind);
bool mind_interact(Mind *mind, const char *deed);

/* Marks the order just given as one that changes something stored. It takes `stakes`. */
bool mind_stake(Mind *mind, json_t *stakes);

/* The same for one that adds `count` of an item to what the bot owns. */
bool mind_stake_item(Mind *mind, const char *item, int64_t count);

bool mind_chances(Mind *mind, int percent);

/* One of `count`, which is at least 1. */
size_t mind_pick(Mind *mind, size_t count);
