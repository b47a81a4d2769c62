/* Holds, crafting, and the requests that need nothing of an actor but patience. */

#include "cli/play/targets.h"
#include "cli/play/verbs.h"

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
    actor->task.request = paddock_fetch(actor->client, actor->task.order.fields.name);
}

void settle_fetch(Actor *actor, const paddock_event *done)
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
