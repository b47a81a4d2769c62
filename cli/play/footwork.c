/* The verbs that roll, glide and hold an aim. Buttons get no answer from the server, so each verb
 * reads its outcome from the prediction, which runs the same rules. */

#include "cli/play/targets.h"
#include "cli/play/verbs.h"
#include "core/text.h"

typedef enum { PHASE_BEFORE, PHASE_PRESSED, PHASE_UNDER_WAY } Phase;

static bool is_doing(const Actor *actor, const char *action)
{
    return text_equal(actor->character.action, action);
}

/* Toward the order's `to`, or else straight ahead. */
static float yaw_of_order(const Actor *actor)
{
    const Order *order = &actor->task.order;
    if (!order_has(order, "to"))
        return actor->character.yaw;
    return vec3_yaw(vec3_subtract(order->fields.to, actor_position(actor)));
}

static void finish_once_confirmed(Actor *actor)
{
    if (!actor_is_confirmed(actor))
        return;
    actor_report(actor, "position", position_to_json(actor->character.confirmed_position));
    actor_finish(actor, NULL, NULL);
}

/* It waits out a landing and the last roll. `count` is a Phase. */
void step_roll(Actor *actor)
{
    Task *task = &actor->task;
    const paddock_character *character = &actor->character;
    if (task->count == PHASE_BEFORE) {
        bool will_be_ready = character->roll_wait_s > 0 || is_doing(actor, "fall");
        if (will_be_ready && character->grounded)
            return;
        Vec3 way = vec3_from_angles(yaw_of_order(actor), 0);
        actor->input.move_x = way.x;
        actor->input.move_z = way.z;
        actor->input.buttons = PADDOCK_BUTTON_ROLL;
        task->count = PHASE_PRESSED;
    } else if (is_doing(actor, "roll")) {
        task->count = PHASE_UNDER_WAY;
    } else if (task->count == PHASE_UNDER_WAY) {
        finish_once_confirmed(actor);
    } else {
        bool is_free = is_doing(actor, "normal");
        actor_refuse(actor, is_free ? REFUSE_NOT_ENOUGH_STAMINA : REFUSE_WRONG_STATE);
    }
}

/* From the ground it jumps first, and opens the glider at the top. */
static void take_off(Actor *actor)
{
    const paddock_character *character = &actor->character;
    if (character->rooted) {
        actor_refuse(actor, REFUSE_WRONG_STATE);
    } else if (character->grounded) {
        actor->input.buttons = PADDOCK_BUTTON_JUMP;
    } else if (character->velocity.y <= 0) {
        actor->input.buttons = PADDOCK_BUTTON_GLIDE;
        actor->input.aim.yaw = yaw_of_order(actor);
        actor->task.since = actor->clock;
        actor->task.count = PHASE_PRESSED;
    }
}

/* Done on landing. `count` is a Phase. */
void step_glide(Actor *actor)
{
    Task *task = &actor->task;
    if (task->count == PHASE_BEFORE) {
        take_off(actor);
    } else if (is_doing(actor, "glide")) {
        task->count = PHASE_UNDER_WAY;
        if (order_has(&task->order, "seconds") &&
            actor->clock - task->since >= task->order.fields.seconds)
            actor->input.buttons = PADDOCK_BUTTON_JUMP;
    } else if (task->count == PHASE_PRESSED) {
        actor_refuse(actor, REFUSE_WRONG_STATE);
    } else if (actor->character.grounded) {
        finish_once_confirmed(actor);
    }
}

static void hold_aim(Actor *actor, uint32_t button)
{
    paddock_aim aim = {.yaw = yaw_of_order(actor)};
    if (order_has(&actor->task.order, "target")) {
        paddock_entity target;
        if (!target_find(actor, &target))
            return;
        paddock_aim_at(actor->client, target.id, &aim);
    }
    if (is_doing(actor, "dead")) {
        actor_refuse(actor, REFUSE_WRONG_STATE);
        return;
    }
    actor->held_buttons = button;
    actor->held_aim = aim;
    actor_finish(actor, NULL, NULL);
}

void step_lock_on(Actor *actor)
{
    hold_aim(actor, PADDOCK_BUTTON_LOCK_ON);
}

void step_aim_throw(Actor *actor)
{
    hold_aim(actor, PADDOCK_BUTTON_AIM_THROW);
}

void step_end_aim(Actor *actor)
{
    actor->held_buttons = 0;
    actor_finish(actor, NULL, NULL);
}
