/* Through an entrance or a portal, and into the zone beyond. */

#include "cli/play/targets.h"
#include "cli/play/verbs.h"
#include "core/text.h"

static const double ARRIVAL_WAIT_S = 20;
static const float USE_FROM_M = 1.5F;

void step_travel(Actor *actor)
{
    Task *task = &actor->task;
    paddock_entity way;
    paddock_map map = {.size = sizeof map};
    if (task->count > 0 && actor->joined_at >= task->since) {
        paddock_get_map(actor->client, &map);
        actor_report(actor, "map", json_string(map.key));
        actor_finish(actor, NULL, NULL);
    } else if (task->count > 0) {
        if (actor->clock - task->since > ARRIVAL_WAIT_S)
            actor_finish(actor, CODE_GAVE_UP, "The zone beyond did not take the character.");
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
