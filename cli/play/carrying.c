/* Taking, dropping and throwing props. */

#include "cli/play/targets.h"
#include "cli/play/verbs.h"

void step_take(Actor *actor)
{
    paddock_entity prop = {0};
    if (!order_has(&actor->task.order, "target") || target_find(actor, &prop))
        actor->task.request = paddock_take(actor->client, prop.id);
}

void step_put_down(Actor *actor)
{
    actor->task.request = paddock_put_down(actor->client);
}

void step_throw(Actor *actor)
{
    Vec3 at = actor->task.order.fields.at;
    paddock_aim_throw(actor->client, (paddock_vec3){at.x, at.y, at.z}, &actor->input.aim);
    actor->task.request = paddock_throw(actor->client, actor->input.aim);
}
