/* SOLID-1: an entity that its class calls solid blocks characters for as long as it is present. */
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/solids/solids.h"

DECLARE_SYSTEM(solid_bodies);

#define STANDING_KINDS                                                               \
    (KIND_BIT(ENTITY_NODE) | KIND_BIT(ENTITY_STATION) | KIND_BIT(ENTITY_CONTAINER) | \
     KIND_BIT(ENTITY_GIVER) | KIND_BIT(ENTITY_OBJECT))

static bool follow_entity(Zone *zone, Entity *entity)
{
    uint32_t *solid = COMPONENT(entity, solid_bodies);
    bool blocks =
        entity->present && !entity_is_piece(entity) && entity->class->is_solid(zone, entity);
    if (blocks && *solid == 0) {
        *solid = solid_add_body(zone, entity->state.position, entity->body);
    } else if (!blocks) {
        solid_remove(zone, *solid);
        *solid = 0;
    }
    return true;
}

static void on_presence_changed(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    follow_entity(zone, entity);
}

const System solid_bodies_system = {
    .component = {STANDING_KINDS, sizeof(uint32_t), .rebind = follow_entity},
    .listens_to = STANDING_KINDS,
    .listener.on = {[ENTITY_PRESENCE_CHANGED] = on_presence_changed},
};
