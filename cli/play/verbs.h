/* What an order can ask. To add a verb, write its step and give it a row in verbs.c. */
#pragma once

#include "cli/play/actor.h"

enum { VERB_FIELD_LIMIT = 4 };

struct Verb {
    const char *name;

    /* Each tick while no request is awaited, until it finishes the task. The character stands still
     * unless it steers. */
    void (*step)(Actor *actor);

    const char *needs[VERB_FIELD_LIMIT];
    const char *takes[VERB_FIELD_LIMIT];

    /* When the awaited request is done. Without it, that finishes the task. */
    void (*settle)(Actor *actor, const paddock_event *done);

    /* Each tick until then. Optional. */
    void (*while_waiting)(Actor *actor);

    bool has_own_fields; /* the library checks them, so `needs` and `takes` do not apply */
};

/* NULL for an unknown one. */
const Verb *verb_named(const char *name);

/* To end a message with: `; did you mean "look"?`, or nothing. */
const char *verb_suggestion(const char *name, Arena *arena);

/* look.c */
void step_look(Actor *actor);
void step_mesh(Actor *actor);
void step_statistics(Actor *actor);
json_t *position_to_json(paddock_vec3 position);

/* moving.c */
void step_walk(Actor *actor);
void step_jump(Actor *actor);
void step_wait(Actor *actor);
void step_gather(Actor *actor);

/* footwork.c */
void step_roll(Actor *actor);
void step_glide(Actor *actor);
void step_lock_on(Actor *actor);
void step_aim_throw(Actor *actor);
void step_end_aim(Actor *actor);

/* fighting.c */
void step_attack(Actor *actor);
void step_use_skill(Actor *actor);
void settle_attack(Actor *actor, const paddock_event *done);

/* Tries again for a moment, if the character was only busy or cooling down. */
void settle_when_free(Actor *actor, const paddock_event *done);

/* The same for a passing state alone, such as a fall or a stun. Any other refusal is final. */
void settle_when_able(Actor *actor, const paddock_event *done);

void step_hunt(Actor *actor);
void step_harvest(Actor *actor);
void settle_strike(Actor *actor, const paddock_event *done);
void step_throw_sphere(Actor *actor);
void keep_aiming_throw(Actor *actor);
void settle_throw_sphere(Actor *actor, const paddock_event *done);
void step_capture(Actor *actor);
void settle_capture(Actor *actor, const paddock_event *done);

/* building.c */
void step_build(Actor *actor);
void settle_build(Actor *actor, const paddock_event *done);
void step_preview(Actor *actor);

/* carrying.c */
void step_take(Actor *actor);
void step_put_down(Actor *actor);
void step_throw(Actor *actor);

/* For verbs that keep at a target. The first finishes the task on death, or after too long. */
bool fight_may_go_on(Actor *actor);
void fight_close_and_strike(Actor *actor, const paddock_entity *target);

/* boss_fighting.c */
void step_fight(Actor *actor);
void step_subdue(Actor *actor);
void dodge_marks(Actor *actor);

/* travelling.c */
void step_travel(Actor *actor);
void step_play(Actor *actor);
void settle_travel(Actor *actor, const paddock_event *done);

/* using.c */
void step_prompt(Actor *actor);
void step_interact(Actor *actor);
void step_cancel_job(Actor *actor);
void release_in_time(Actor *actor);
void step_craft(Actor *actor);
void step_fetch(Actor *actor);
void settle_with_reply(Actor *actor, const paddock_event *done);

/* Hands the order to the library as it is, to check and send. */
void step_send(Actor *actor);

/* The same, once its `target` or `station` has been made an id. */
void step_send_with_target(Actor *actor);
