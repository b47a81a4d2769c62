/* Into another zone: through an entrance or a portal, or as another player of the account. */

#include "cli/play/targets.h"
#include "cli/play/verbs.h"
#include "core/text.h"

static const double ARRIVAL_WAIT_S = 20;
static const float USE_FROM_M = 1.5F;

static void await_arrival(Actor *actor)
{
    paddock_map map = {.size = sizeof map};
    if (actor->joined_at >= actor->task.since) {
        paddock_get_map(actor->client, &map);
        actor_report(actor, "map", json_string(map.key));
        actor_finish(actor, NULL, NULL);
    } else if (actor->clock - actor->task.since > ARRIVAL_WAIT_S) {
        actor_finish(actor, CODE_GAVE_UP, "The zone beyond did not take the character.");
    }
}

void step_play(Actor *actor)
{
    Task *task = &actor->task;
    if (task->count++ > 0) {
        await_arrival(actor);
        return;
    }
    task->since = actor->clock;
    task->request = paddock_play(actor->client, task->order.fields.player_id);
}

void step_travel(Actor *actor)
{
    Task *task = &actor->task;
    paddock_entity way;
    if (task->count > 0) {
        await_arrival(actor);
    } else if (target_find(actor, &way) &&
               actor_approach(actor, vec3_of(way.latest_position), USE_FROM_M) &&
               actor_is_confirmed(actor)) {
        task->count++;
        task->since = actor->clock;
        task->request = paddock_interact(actor->client, way.id);
    }
}

/* The new presence may overtake the answer. */
void settle_travel(Actor *actor, const paddock_event *done)
{
    if (!text_is_empty(done->code) && !text_equal(done->code, refusal_code(REFUSE_INTERRUPTED)))
        actor_finish(actor, done->code, done->detail);
}
