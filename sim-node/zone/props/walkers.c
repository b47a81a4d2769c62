#include "sim-node/zone/props/walkers.h"

#include "sim-node/zone/core/system.h"
#include "sim-node/zone/props/prop.h"

#include <stdlib.h>

/* A thrown prop meets a tree or a rock as a walker that stands still and weighs this much. */
static const float NODE_MASS = 1e5F;
static const float MARGIN_M = 0.2F;

typedef struct {
    ARRAY(Entity *) enlisted; /* in this tick */
} Walkers;

static Walkers *walkers_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, walkers);
}

static bool is_actor(const Entity *entity)
{
    return ACTOR_KINDS & KIND_BIT(entity->state.kind);
}

static Cylinder cylinder_at(const Entity *entity, Vec3 feet)
{
    return (Cylinder){feet, entity->body.radius_m, entity->body.height_m};
}

static void enlist(Zone *zone, Entity *entity)
{
    if (entity->met_props_at == zone->tick ||
        (entity->state.conditions & (CONDITION_DEAD | CONDITION_HIDDEN)))
        return;
    entity->met_props_at = zone->tick;
    Walker walker = {cylinder_at(entity, entity->state.position), .mass = NODE_MASS,
                     .group = entity->state.id, .owner = entity};
    if (is_actor(entity)) {
        walker.cylinder.feet = actor_of(entity)->previous_position;
        walker.velocity = walker_velocity(actor_of(entity));
        walker.mass = zone->rules->physics.actor_mass;
        *ARRAY_PUSH(&walkers_of(zone)->enlisted) = entity;
    }
    physics_add_walker(bodies_world(zone), &walker);
}

static EntityList props_near(Zone *zone, const Entity *entity, float stride)
{
    return grid_near(zone, KIND_BIT(ENTITY_PROP), entity->state.position,
                     entity->body.radius_m + stride + MARGIN_M);
}

static void enlist_if_among_props(Zone *zone, Actor *actor)
{
    float stride = vec3_distance(actor->previous_position, actor->entity.state.position);
    if (stride == 0)
        return;
    EntityList near = props_near(zone, &actor->entity, stride);
    for (size_t index = 0; index < near.count; index++) {
        if (rigid_is_loose(rigid_of(near.items[index]))) {
            enlist(zone, &actor->entity);
            return;
        }
    }
}

static void enlist_around(Zone *zone, Entity *entity)
{
    const Prop *prop = prop_of(entity);
    if (entity->state.asleep || !rigid_is_loose(&prop->rigid))
        return;
    float speed = vec3_length(physics_motion(bodies_world(zone), prop->rigid.body).velocity);
    float reach = entity->body.radius_m + speed / TICKS_PER_SECOND + MARGIN_M;
    KindSet kinds = ACTOR_KINDS | (prop->flight.under_way ? KIND_BIT(ENTITY_NODE) : 0);
    EntityList near = grid_near(zone, kinds, entity->state.position, reach);
    for (size_t index = 0; index < near.count; index++)
        enlist(zone, near.items[index]);
}

void walkers_enlist(Zone *zone)
{
    walkers_of(zone)->enlisted.count = 0;
    if (entity_count(zone, &prop_class) == 0)
        return;
    if (physics_is_awake(bodies_world(zone)))
        entity_each(zone, &prop_class, enlist_around);
    actor_each_active(zone, enlist_if_among_props);
}

static void block(Zone *zone, Actor *actor, const Prop *prop)
{
    Entity *entity = &actor->entity;
    Cylinder cylinder = cylinder_at(entity, entity->state.position);
    Vec3 way_out = physics_way_out(bodies_world(zone), prop->rigid.body, cylinder);
    if (vec3_length(way_out) == 0)
        return;
    /* Only its place on the ground changes, and never into a wall. */
    MotionState moved = actor->motion;
    motion_step_velocity(zone->collision, &actor->body, vec3_scale(way_out, TICKS_PER_SECOND),
                         &moved);
    actor->motion.position.x = moved.position.x;
    actor->motion.position.z = moved.position.z;
    if (actor->motion.mode == MOTION_GROUNDED && moved.mode == MOTION_GROUNDED)
        actor->motion.position.y = moved.position.y;
    entity_move(zone, entity, actor->motion.position);
}

void walkers_block(Zone *zone)
{
    const Walkers *walkers = walkers_of(zone);
    for (size_t index = 0; index < walkers->enlisted.count; index++) {
        Entity *entity = walkers->enlisted.items[index];
        EntityList near = props_near(zone, entity, 0);
        for (size_t place = 0; place < near.count; place++) {
            const Prop *prop = prop_of(near.items[place]);
            bool is_own_throw = prop->flight.under_way &&
                                prop->flight.thrower.entity_id == entity->state.id &&
                                zone->tick - prop->flight.began_at <= RELEASE_TICKS;
            if (rigid_is_loose(&prop->rigid) && prop_blocks_actors(zone, prop) && !is_own_throw)
                block(zone, actor_of(entity), prop);
        }
    }
}

static void stop(Zone *zone)
{
    free(walkers_of(zone)->enlisted.items);
}

const System walkers_system = {.state_size = sizeof(Walkers), .stop = stop};
