/* sim.list_entities */
#include "sim-node/zone/core/zone_state.h"
#include "sim-node/zone/tables/request_handlers.h"

void list_entities_request(Zone *zone, const ZoneInput *request)
{
    const Pool *slots = zone->entities.slots;
    EntitySummaryList list = {ARENA_ARRAY(&zone->scratch, EntitySummary, pool_used(slots)), 0};
    for (uint32_t slot = 0; slot < pool_extent(slots); slot++) {
        const EntityState *state = zone_entity_state(zone, slot);
        if (!state)
            continue;
        const Entity *entity = CONTAINER_OF(state, Entity, state);
        list.items[list.count++] = (EntitySummary){
            .id = state->id,
            .kind = state->kind,
            .type = entity->type_key,
            .position = state->position,
            .hp = entity->health.hp,
            .player_id = state->player_id,
            .name = state->name,
        };
    }
    output_answer(zone, request->request_id, request->method, &(EntityListing){list});
}
