#include "sim-node/zone/state_hash.h"

#include "sim-node/zone/core/hash.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/core/zone_state.h"

static void fold_record(uint64_t *hash, const RecordType *type, const void *record, Buffer *scratch)
{
    buffer_clear(scratch);
    record_encode(type, record, scratch);
    fold_bytes(hash, buffer_bytes(scratch));
}

static void fold_shown(uint64_t *hash, const Entity *entity)
{
    ShownFields shown = entity->store->shown;
    for (const ShownField *field = shown.items; field < shown.items + shown.count; field++)
        fold_bytes(hash, (Bytes){(const uint8_t *)entity + field->offset, field->size});
}

static void fold_entity(uint64_t *hash, const Zone *zone, Entity *entity)
{
    fold_shown(hash, entity);
    fold(hash, entity->handle.index);
    fold(hash, entity->present);
    fold(hash, entity->durable_id);
    FOLD_VALUE(hash, entity->health.hp);
    FOLD_VALUE(hash, entity->condition_ends);
    if (entity->class->hash)
        entity->class->hash(zone, entity, hash);
}

/* NULL if it has no body, or is the report on scripts, which has times that the clock gave. */
static const RecordType *body_type(const ZoneOutput *output)
{
    if (output->kind == ZONE_OUTPUT_EVENT || output->kind == ZONE_OUTPUT_AREA_EVENT)
        return event_type(output->event)->record;
    if (!output->method || !output->body || method_equal(output->method, &sim_get_scripts_method))
        return NULL;
    return output->kind == ZONE_OUTPUT_CALL ? output->method->request : output->method->reply;
}

static void fold_output(uint64_t *hash, const ZoneOutput *output, Buffer *scratch)
{
    fold(hash, output->kind);
    fold(hash, output->player_id);
    fold(hash, (uint64_t)output->presence);
    FOLD_VALUE(hash, output->position);
    fold(hash, output->event);
    fold(hash, output->request_id);
    fold_bytes(hash, bytes_of_text(refusal_code(output->refusal)));
    if (output->method && output->kind != ZONE_OUTPUT_ANSWER) {
        fold_bytes(hash, bytes_of_text(output->method->name));
        fold_record(hash, &Envelope_type, &output->envelope, scratch);
    }
    if (body_type(output))
        fold_record(hash, body_type(output), output->body, scratch);
}

uint64_t zone_state_hash(const Zone *zone, ZoneOutputs outputs, Buffer *scratch)
{
    uint64_t hash = zone->rng.state;
    fold(&hash, zone->tick);
    fold(&hash, pool_used(zone->calls.under_way));
    for (uint32_t slot = 0; slot < zone_slot_count(zone); slot++) {
        Entity **entity = pool_at(zone->entities.slots, slot);
        if (entity)
            fold_entity(&hash, zone, *entity);
    }
    for (size_t index = 0; index < zone_system_count; index++) {
        if (zone_systems[index]->hash)
            zone_systems[index]->hash(zone, &hash);
    }
    for (size_t index = 0; index < outputs.count; index++)
        fold_output(&hash, &outputs.items[index], scratch);
    return rng_mix(hash);
}
