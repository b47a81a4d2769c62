/* Holds, crafting, and the requests that need nothing of an actor but patience. */

#include "cli/play/targets.h"
#include "cli/play/verbs.h"
#include "core/text.h"

#include <inttypes.h>

/* Looks from the character's head at the target, for long enough that the library picks afresh. */
void step_prompt(Actor *actor)
{
    static const double LOOK_S = 0.3;
    paddock_entity target;
    paddock_entity own = {.size = sizeof own};
    if (!target_find(actor, &target) ||
        !paddock_find_entity(actor->client, actor->character.entity, &own))
        return;
    paddock_camera camera = {.position = actor->character.position};
    camera.position.y += own.height;
    Vec3 line = vec3_subtract(vec3_of(target.latest_position), vec3_of(camera.position));
    line.y += target.height / 2;
    camera.aim = (paddock_aim){vec3_yaw(line), vec3_pitch(line)};

    paddock_prompt prompt = {.size = sizeof prompt};
    bool found = paddock_get_prompt(actor->client, &camera, &prompt);
    if (actor->clock - actor->task.began < LOOK_S)
        return;
    if (found) {
        actor_report(actor, "target", json_sprintf("%" PRIu32, prompt.target));
        actor_report(actor, "action", json_string(prompt.action));
        actor_report(actor, "hold_s", json_real(prompt.hold_s));
        actor_report(actor, "has_cancel", json_boolean(prompt.has_cancel));
    }
    actor_finish(actor, NULL, NULL);
}

void step_interact(Actor *actor)
{
    Task *task = &actor->task;
    paddock_entity target;
    if (!target_find(actor, &target))
        return;
    uint64_t starter = task->order.fields.starter;
    task->since = actor->clock;
    task->request = starter ? paddock_help_craft(actor->client, target.id, starter)
                            : paddock_interact(actor->client, target.id);
}

void step_cancel_job(Actor *actor)
{
    paddock_entity station;
    if (!order_target(&actor->task.order)[0]) {
        actor_finish(actor, refusal_code(REFUSE_MISSING_FIELD), "cancel_job needs \"station\"");
    } else if (target_find(actor, &station)) {
        actor->task.since = actor->clock;
        actor->task.request = paddock_cancel_job(actor->client, station.id);
    }
}

void release_in_time(Actor *actor)
{
    Task *task = &actor->task;
    if (task->released || !order_has(&task->order, "seconds") ||
        actor->clock - task->since < task->order.fields.seconds)
        return;
    task->released = true;
    paddock_hold hold = {.size = sizeof hold};
    if (paddock_get_hold(actor->client, &hold))
        actor_report(actor, "progress", json_real(hold.progress));
    paddock_release(actor->client);
}

void step_craft(Actor *actor)
{
    const Order *order = &actor->task.order;
    int units = order_has(order, "units") ? order->fields.units : 1;
    paddock_entity station;
    if (target_find(actor, &station))
        actor->task.request = paddock_craft(actor->client, station.id, order->fields.recipe, units);
}

void step_fetch(Actor *actor)
{
    json_t *parameters = json_copy(actor->task.order.json);
    const char *name = json_string_value(json_object_get(actor->task.order.json, "name"));
    json_object_del(parameters, "name");
    Buffer text = {0};
    json_append(parameters, &text);
    if (name)
        actor->task.request = paddock_fetch_json(actor->client, name, buffer_text(&text));
    else
        actor_finish(actor, refusal_code(REFUSE_MISSING_FIELD), "fetch needs \"name\"");
    buffer_free(&text);
    json_decref(parameters);
}

void settle_with_reply(Actor *actor, const paddock_event *done)
{
    json_t *reply = json_loads(paddock_event_json(actor->client, done), 0, NULL);
    json_object_update_missing(actor->task.report, reply);
    json_decref(reply);
    actor_finish(actor, done->code, done->detail);
}

void step_send(Actor *actor)
{
    const Order *order = &actor->task.order;
    Buffer fields = {0};
    json_append(order->json, &fields);
    actor->task.request = paddock_send_json(actor->client, order->name, buffer_text(&fields));
    buffer_free(&fields);
}

/* An id is sent as it is, for the server to judge. */
void step_send_with_target(Actor *actor)
{
    Order *order = &actor->task.order;
    const char *field = order_has(order, "station") ? "station" : "target";
    const char *name = json_string_value(json_object_get(order->json, field));
    uint64_t id = 0;
    if (name && !text_to_id(name, &id)) {
        paddock_entity target;
        order->fields.target = order->fields.station = name;
        if (!target_find(actor, &target))
            return;
        order->fields.target = order->fields.station = NULL;
        json_object_set_new(order->json, field, json_sprintf("%" PRIu32, target.id));
    }
    step_send(actor);
}
