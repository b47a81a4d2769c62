/* Carries out one order at a time for one client, as a player at the controls would: it uses only
 * what paddock.h gives a game. `paddock play` feeds it lines, and `paddock bots` a scenario. */
#pragma once

#include "cli/play/order.h"
#include "cli/play/steering.h"
#include "paddock.h"

/* Codes that come from an actor, not from the server. */
#define CODE_STUCK "stuck"
#define CODE_DEAD "dead"
#define CODE_GAVE_UP "gave_up"

enum { PASSED_OVER_LIMIT = 16 };

/* One order under way. Times are on the actor's clock. */
typedef struct {
    Order order;
    json_t *report; /* the `done` line */
    bool finished;
    double began;
    double since;            /* the last progress; its meaning is the verb's */
    paddock_request request; /* the one awaited, or 0 */
    uint32_t target;
    uint32_t struck;         /* the last target that the character hurt */
    uint32_t contested;      /* the last that someone else did, other than its partner */
    uint32_t drop;           /* being walked to */
    double hp_before_attack; /* the target's, as the last attack on it began */
    double most_hp_taken;    /* from it, by one attack */
    double next_search;
    uint32_t input; /* that the server must confirm */
    int count;
    bool resting;
    bool released;
    Vec3 origin;
    Steering steering;
    uint32_t passed_over[PASSED_OVER_LIMIT]; /* entities that a search skips */
    size_t passed_over_count;
} Task;

/* Begin with `client` set and the rest zero. */
typedef struct {
    paddock_client *client;
    float spared_radius; /* a search skips what could be used up within this of the spawn */
    Task task;           /* under way while it has a report */
    bool in_world;       /* and so `character` is current */
    paddock_character character;
    paddock_input input;
    uint32_t held_buttons; /* a lock-on or a throw's aim, which outlasts its order */
    paddock_aim held_aim;
    uint32_t last_target;
    uint32_t last_structure; /* that it built on */
    double clock;            /* seconds in the world */
    double updated_at;
    double joined_at;
} Actor;

/* For an actor that is not busy. A line that is not a valid order finishes at once, with a code. */
void actor_begin(Actor *actor, Bytes line);
bool actor_is_busy(const Actor *actor);

/* Give it every event of its client. */
void actor_note_event(Actor *actor, const paddock_event *event);

/* Call after each paddock_update. Gives a finished order's report, which the caller releases. */
json_t *actor_update(Actor *actor, double now);

/* Ends the order under way, if any, and gives its report or NULL. */
json_t *actor_abandon(Actor *actor, const char *code);

/* For verbs. `code` is empty for success, and `detail` may be NULL. */
void actor_finish(Actor *actor, const char *code, const char *detail);
void actor_refuse(Actor *actor, Refusal refusal);
void actor_report(Actor *actor, const char *field, json_t *value);
Vec3 actor_position(const Actor *actor);
paddock_entity actor_self(const Actor *actor);
int64_t actor_count_in_bag(const Actor *actor, const char *item);

/* Whether the server has used every input made before the task first asked. */
bool actor_is_confirmed(Actor *actor);

/* Sets this tick's input toward `goal`. */
Progress actor_steer(Actor *actor, Vec3 goal, float within);

/* The same, but true on arrival, and getting stuck finishes the task. */
bool actor_approach(Actor *actor, Vec3 goal, float within);

static inline Vec3 vec3_of(paddock_vec3 vector)
{
    return (Vec3){vector.x, vector.y, vector.z};
}
