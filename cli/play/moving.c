/* The verbs that only work the stick and the buttons. */

#include "cli/play/targets.h"
#include "cli/play/verbs.h"
#include "core/text.h"

static const float ARM_LENGTH_M = 0.6F; /* how far from a target's surface a walk ends */
static const float SPRINT_END_M = 2;    /* the last of a way is walked, so as not to overshoot */
static const float GATHER_RADIUS_M = 6;
static const double PICK_UP_WAIT_S = 5;
static const double LAST_DROP_WAIT_S = 0.4;

static void finish_walk(Actor *actor, const char *code, const char *detail)
{
    actor_report(actor, "position", position_to_json(actor->character.confirmed_position));
    actor_finish(actor, code, detail);
}

void step_walk(Actor *actor)
{
    const Order *order = &actor->task.order;
    Vec3 goal = order->fields.to;
    float within = order->fields.within;
    if (order_has(order, "to") == order_has(order, "target")) {
        actor_finish(actor, refusal_code(REFUSE_MISSING_FIELD),
                     "walk needs either \"to\" or \"target\"");
        return;
    }
    if (order_has(order, "target")) {
        paddock_entity target;
        if (!target_find(actor, &target))
            return;
        goal = vec3_of(target.latest_position);
        if (!order_has(order, "within"))
            within = target.radius > 0 ? target.radius + ARM_LENGTH_M : 0;
    }

    Progress progress = actor_steer(actor, goal, within);
    float distance = vec3_horizontal_distance(goal, actor_position(actor));
    if (order->fields.sprint && distance > within + SPRINT_END_M)
        actor->input.buttons = PADDOCK_BUTTON_SPRINT;
    if (progress == PROGRESS_ARRIVED && actor_is_confirmed(actor))
        finish_walk(actor, NULL, NULL);
    else if (progress == PROGRESS_STUCK)
        finish_walk(actor, CODE_STUCK, "There seems to be no way there.");
    else if (actor->character.rooted && actor_self(actor).dead)
        finish_walk(actor, CODE_DEAD, "The character must respawn first.");
    /* A target that keeps moving would never be within reach for a whole round trip. */
    else if (progress == PROGRESS_MOVING && !order_has(order, "target"))
        actor->task.input = 0;
}

/* Done on landing. `count` is 1 once the button has been pressed. */
void step_jump(Actor *actor)
{
    Task *task = &actor->task;
    const paddock_character *character = &actor->character;
    if (task->count == 0) {
        if (character->grounded && text_equal(character->action, "fall"))
            return;
        task->count = 1;
        actor->input.buttons = PADDOCK_BUTTON_JUMP;
        if (!text_equal(character->action, "normal") || !character->grounded)
            actor_refuse(actor, REFUSE_WRONG_STATE);
        task->origin = vec3_of(character->confirmed_position);
        return;
    }
    task->origin.y = fmaxf(task->origin.y, character->confirmed_position.y);
    if (character->grounded && actor_is_confirmed(actor)) {
        paddock_vec3 peak = {task->origin.x, task->origin.y, task->origin.z};
        actor_report(actor, "peak", position_to_json(peak));
        actor_finish(actor, NULL, NULL);
    }
}

void step_wait(Actor *actor)
{
    if (actor->clock - actor->task.began >= actor->task.order.fields.seconds)
        actor_finish(actor, NULL, NULL);
}

/* Stands on each drop until it is gone (ITEM-1), and passes over one that will not be taken. */
static void collect_target(Actor *actor)
{
    Task *task = &actor->task;
    paddock_entity drop = {.size = sizeof drop};
    if (!paddock_find_entity(actor->client, task->target, &drop)) {
        task->target = 0;
        task->since = actor->clock;
        return;
    }
    Progress progress = actor_steer(actor, vec3_of(drop.latest_position), 0);
    if (progress == PROGRESS_MOVING)
        task->since = actor->clock;
    else if (progress == PROGRESS_STUCK || actor->clock - task->since > PICK_UP_WAIT_S)
        target_pass_over(actor);
}

/* `count` is 1 once the centre of the search is fixed. */
void step_gather(Actor *actor)
{
    Task *task = &actor->task;
    if (task->count == 0) {
        task->count = 1;
        task->origin = actor_position(actor);
    }
    float radius = order_has(&task->order, "within") ? task->order.fields.within : GATHER_RADIUS_M;
    paddock_entity drop;
    if (task->passed_over_count >= PASSED_OVER_LIMIT) {
        actor_finish(actor, CODE_GAVE_UP, "Too many drops could not be picked up.");
    } else if (task->target) {
        collect_target(actor);
    } else if (target_nearest(actor, "item", task->origin, radius, &drop)) {
        task->target = drop.id;
        task->since = actor->clock;
    } else if (actor->clock - task->since > LAST_DROP_WAIT_S && actor_is_confirmed(actor)) {
        actor_report(actor, "left", json_integer((json_int_t)task->passed_over_count));
        actor_finish(actor, NULL, NULL);
    }
}
