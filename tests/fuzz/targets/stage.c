#include "tests/fuzz/targets/stage.h"

#include "messages/events.h"
#include "tests/support/state_layout.h"
#include "wire/transport/transport.h"

#include <stdlib.h>

LinkStage *stage_create(void)
{
    LinkStage *stage = NEW(LinkStage);
    stage->link = server_link_create(STAGE_PRESENCE);
    stage->table = entity_table_create();
    stage->layout = entity_layout_of_state();
    stage->own.limits = (MotionLimits){.run_speed = 5, .jump_speed = 5};
    for (uint32_t kind = 0; kind < STAGE_SLOTS && EntityKind_names[kind]; kind++) {
        stage->entities[kind] = (EntityState){
            .id = kind + 1,
            .kind = kind,
            .type = 1,
            .position = {(float)kind / 4, 0, 1},
            .hp = 5,
            .max_hp = 9,
            .name = "Ann",
        };
    }
    return stage;
}

void stage_destroy(LinkStage *stage)
{
    server_link_destroy(stage->link);
    entity_table_destroy(stage->table);
    buffer_free(&stage->payload);
    free(stage);
}

Bytes stage_write(LinkStage *stage)
{
    uint32_t near[STAGE_SLOTS];
    SnapshotSource source = {
        &stage->own, {stage->table, .slots = near}, .update_budget = TRANSPORT_PAYLOAD_LIMIT};
    entity_table_begin(stage->table, ++stage->tick);
    for (uint32_t slot = 0; slot < STAGE_SLOTS; slot++) {
        const EntityState *entity = &stage->entities[slot];
        entity_table_put(stage->table, slot, (ShownEntity){entity, &stage->layout});
        if (entity->id && vec3_horizontal_distance(entity->position, (Vec3){0}) <= VIEW_RADIUS)
            near[source.around.slot_count++] = slot;
    }
    server_link_write(stage->link, &source, ticks_to_seconds(stage->tick), TRANSPORT_PAYLOAD_LIMIT,
                      &stage->payload);
    ASSERT(stage->payload.size <= TRANSPORT_PAYLOAD_LIMIT);
    return buffer_bytes(&stage->payload);
}

void stage_queue_event(LinkStage *stage, uint32_t kind, Bytes body)
{
    Buffer frame = {0};
    record_encode(&EventFrame_type, &(EventFrame){kind, body}, &frame);
    server_link_queue_event(stage->link, buffer_bytes(&frame));
    buffer_free(&frame);
}
