/* PROP-2, PROP-4: the zone's rigid bodies, and the entities that show them. */
#pragma once

#include "sim-node/physics/physics.h"
#include "sim-node/zone/props/credit.h"

/* Begins the struct of a prop or a shard. Its position is the middle of its shape. */
typedef struct {
    Entity entity;
    Handle body; /* null while it is out of the physics world */
    float mass;
    Credit credit;
} Rigid;

/* NULL for no entity, or one of another kind. */
static inline Rigid *rigid_of(Entity *entity)
{
    bool is_rigid =
        entity && (entity->state.kind == ENTITY_PROP || entity->state.kind == ENTITY_SHARD);
    return is_rigid ? (Rigid *)entity : NULL;
}

static inline bool rigid_is_loose(const Rigid *rigid)
{
    return !handle_is_null(rigid->body);
}

PhysicsWorld *bodies_world(const Zone *zone);

/* Fills in the options' mass and owner. False if the physics world will not take it. */
bool rigid_let_loose(Zone *zone, Rigid *rigid, BodyOptions options);

/* Takes it out of the physics world, if it is there. */
void rigid_hold(Zone *zone, Rigid *rigid);

void rigid_show(Zone *zone, Rigid *rigid, Vec3 position, Quat rotation);
