/* Building, and asking beforehand what it would come to. */

#include "messages/building.h"
#include "cli/play/verbs.h"
#include "core/text.h"

#include <inttypes.h>

static void report_id(Actor *actor, const char *field, int64_t id)
{
    if (id != 0)
        actor_report(actor, field, json_sprintf("%" PRId64, id));
}

/* `"structure": "last"` is the one that this actor last built on. */
static void name_last_structure(Actor *actor)
{
    json_t *order = actor->task.order.json;
    if (text_equal(json_string_value(json_object_get(order, "structure")), "last"))
        json_object_set_new(order, "structure", json_sprintf("%" PRIu32, actor->last_structure));
}

void step_build(Actor *actor)
{
    name_last_structure(actor);
    step_send(actor);
}

void settle_build(Actor *actor, const paddock_event *done)
{
    if (text_is_empty(done->code)) {
        actor->last_target = (uint32_t)paddock_record_integer(done->data, "id");
        actor->last_structure = (uint32_t)paddock_record_integer(done->data, "structure");
        report_id(actor, "id", actor->last_target);
        report_id(actor, "structure", actor->last_structure);
        actor_report(actor, "support", json_integer(paddock_record_integer(done->data, "support")));
    }
    settle_when_able(actor, done);
}

static int32_t whole(float cubes)
{
    return (int32_t)lroundf(cubes);
}

/* Like a look, it waits for a round trip. */
void step_preview(Actor *actor)
{
    Order *order = &actor->task.order;
    BuildOrder wanted;
    Failure failure;
    if (!actor_is_confirmed(actor))
        return;
    name_last_structure(actor);
    Refusal refusal = record_from_json(&BuildOrder_type, order->json, UNKNOWN_FIELDS_REFUSED,
                                       &order->arena, &wanted, &failure);
    if (refusal) {
        actor_finish(actor, refusal_code(refusal), failure.text);
        return;
    }
    paddock_placement placement = {
        .size = sizeof placement,
        .piece = wanted.piece,
        .position = {wanted.position.x, wanted.position.y, wanted.position.z},
        .yaw = wanted.yaw_degrees * PI / 180,
        .structure = wanted.structure,
        .cell = {whole(wanted.cell.x), whole(wanted.cell.y), whole(wanted.cell.z)},
        .side = (paddock_side)wanted.side,
    };
    paddock_piece ghost = {.size = sizeof ghost};
    actor_report(actor, "verdict", json_string(paddock_preview(actor->client, &placement, &ghost)));
    if (ghost.box_count > 0) {
        actor_report(actor, "position", position_to_json(ghost.position));
        actor_report(actor, "support", json_integer(ghost.support));
    }
    actor_finish(actor, NULL, NULL);
}
