/* The zone's physics world: its step, the actors among its bodies, and where there is room. */
#include "rules/destruction.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/core/hash.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/props/props.h"

#include <stdlib.h>

DECLARE_SYSTEM(bodies);

typedef struct {
    PhysicsWorld *world;
    ARRAY(Entity *) enlisted; /* the actors that are walkers in this tick */
} Bodies;

/* A thrown prop meets a tree or a rock as a walker that stands still and weighs this much. */
static const float POST_MASS = 1e5F;
static const float MARGIN_M = 0.2F;

enum { RING_LIMIT = 12, SPOTS_PER_RING = 6 };

static const float LEAST_SPACING_M = 0.25F;

static Bodies *bodies_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, bodies);
}

PhysicsWorld *bodies_world(const Zone *zone)
{
    return bodies_of(zone)->world;
}

void rigid_show(Zone *zone, Rigid *rigid, Vec3 position, Quat rotation)
{
    rigid->rotation = rotation;
    entity_move(zone, &rigid->entity, position);
}

bool rigid_let_loose(Zone *zone, Rigid *rigid, BodyOptions options)
{
    options.mass = rigid->mass;
    options.owner = &rigid->entity;
    rigid->body = physics_add_body(bodies_world(zone), &options);
    if (rigid_is_loose(rigid))
        rigid_show(zone, rigid, options.motion.position, options.motion.rotation);
    return rigid_is_loose(rigid);
}

void rigid_hold(Zone *zone, Rigid *rigid)
{
    if (rigid_is_loose(rigid))
        physics_remove_body(bodies_world(zone), rigid->body);
    rigid->body = (Handle){0};
    rigid->asleep = false;
    entity_touch(zone, &rigid->entity);
}

static void follow(Zone *zone, const BodyReport *report)
{
    Rigid *rigid = rigid_of(report->owner);
    Prop *prop = prop_of(report->owner);
    if (report->lost) {
        if (prop)
            prop_destroy(zone, prop);
        else
            shard_remove(zone, rigid);
        return;
    }
    rigid->asleep = report->asleep;
    rigid_show(zone, rigid, report->motion.position, report->motion.rotation);
    if (prop)
        prop_note_motion(zone, prop);
}

/* What one side of an impact offers the other. Walking into a body takes it from no player. */
static Credit credit_from(const Zone *zone, const Impact *impact, size_t side)
{
    Entity *entity = impact->owners[side];
    if (rigid_of(entity))
        return rigid_of(entity)->credit;
    const Rigid *met = rigid_of(impact->owners[!side]);
    if (met && credit_pays(zone, &met->credit))
        return (Credit){0};
    bool walks = entity && (ACTOR_KINDS & KIND_BIT(entity->state.kind));
    bool moved = walks && vec3_length(walker_velocity(actor_of(entity))) > 0;
    return moved ? credit_to(zone, attacker_of(actor_of(entity))) : (Credit){0};
}

/* What an impact does to one of its two sides. */
static void take_impact(Zone *zone, const Impact *impact, size_t side, const Credit *others)
{
    Rigid *rigid = rigid_of(impact->owners[side]);
    if (!rigid || !rigid_is_loose(rigid))
        return;
    credit_pass(zone, others, &rigid->credit);
    Prop *prop = prop_of(&rigid->entity);
    if (!prop)
        return;
    throw_meet(zone, prop, impact->owners[!side], impact->points[!side], impact->speed);
    Blow blow = {
        .strain = strain_of_collision(&zone->rules->physics, rigid->mass, impact->masses[!side],
                                      impact->speed),
        .point = impact->points[side],
        .direction = vec3_scale(impact->normal, side == 0 ? -1 : 1),
        .scatter = prop->flight.under_way ? prop->flight.scatter : 1,
        .recoil = impact->unspent_speed / (1 + rigid->mass / impact->masses[!side]),
    };
    strain_apply(zone, prop, &blow);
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
    Walker walker = {cylinder_at(entity, entity->state.position), .mass = POST_MASS,
                     .group = entity->state.id, .owner = entity};
    if (is_actor(entity)) {
        walker.cylinder.feet = actor_of(entity)->previous_position;
        walker.velocity = walker_velocity(actor_of(entity));
        walker.mass = zone->rules->physics.actor_mass;
        *ARRAY_PUSH(&bodies_of(zone)->enlisted) = entity;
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
    if (prop->rigid.asleep || !rigid_is_loose(&prop->rigid))
        return;
    float speed = vec3_length(physics_motion(bodies_world(zone), prop->rigid.body).velocity);
    float reach = entity->body.radius_m + speed / TICKS_PER_SECOND + MARGIN_M;
    KindSet kinds =
        ACTOR_KINDS | (prop->flight.under_way ? entity_kinds_with(TRAIT_STOPS_THROWS) : 0);
    EntityList near = grid_near(zone, kinds, entity->state.position, reach);
    for (size_t index = 0; index < near.count; index++)
        enlist(zone, near.items[index]);
}

/* Before the physics step: gives it the actors that may meet a prop. */
static void walkers_enlist(Zone *zone)
{
    bodies_of(zone)->enlisted.count = 0;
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

/* After it: moves actors back out of the props that are too heavy to push. */
static void walkers_block(Zone *zone)
{
    const Bodies *bodies = bodies_of(zone);
    for (size_t index = 0; index < bodies->enlisted.count; index++) {
        Entity *entity = bodies->enlisted.items[index];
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

static void tick(Zone *zone)
{
    if (zone->is_loading)
        return;
    walkers_enlist(zone);
    PhysicsReport report = physics_step(bodies_world(zone));
    for (size_t index = 0; index < report.moved_count; index++)
        follow(zone, &report.moved[index]);
    for (size_t index = 0; index < report.impact_count; index++) {
        const Impact *impact = &report.impacts[index];
        Credit credits[] = {credit_from(zone, impact, 0), credit_from(zone, impact, 1)};
        take_impact(zone, impact, 0, &credits[1]);
        take_impact(zone, impact, 1, &credits[0]);
    }
    walkers_block(zone);
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    bodies_of(zone)->world = physics_create((PhysicsOptions){
        .map = zone->map,
        .collision = zone->bodiless,
        .gravity = zone->rules->movement.gravity,
        .body_cap = prop_class.cap + shard_class.cap,
        .seed = rng_mix(zone->rng.state),
    });
    return true;
}

static void stop(Zone *zone)
{
    physics_destroy(bodies_world(zone));
    free(bodies_of(zone)->enlisted.items);
}

static void reload(Zone *zone, UNUSED const Content *previous)
{
    physics_set_gravity(bodies_world(zone), zone->rules->movement.gravity);
}

void rigid_hash(const Zone *zone, Entity *entity, uint64_t *hash)
{
    const Rigid *rigid = rigid_of(entity);
    if (!rigid_is_loose(rigid))
        return;
    BodyMotion motion = physics_motion(bodies_world(zone), rigid->body);
    FOLD_VALUE(hash, motion);
}

Vec3 spot_on(const PhysicsShape *shape, Vec3 base)
{
    base.y += shape_reach(shape, (Vec3){0, -1, 0}) - shape->centre.y;
    return base;
}

static bool holds_an_actor(Zone *zone, Vec3 position, float radius)
{
    EntityList near = grid_near(zone, ACTOR_KINDS, position, radius);
    for (size_t index = 0; index < near.count; index++) {
        Vec3 nearest = hit_body_nearest(entity_hit_body(near.items[index]), position);
        if (vec3_distance(nearest, position) < radius)
            return true;
    }
    return false;
}

static bool is_free(Zone *zone, const SpotSearch *search, Vec3 position)
{
    return game_map_contains(zone->map, position) &&
           (!search->seen_by ||
            collision_line_is_clear(zone->collision, *search->seen_by, position)) &&
           !holds_an_actor(zone, position, search->shape->radius) &&
           physics_has_room(bodies_world(zone), search->shape, position, search->rotation);
}

Vec3 spot_find(Zone *zone, const SpotSearch *search)
{
    Vec3 wanted = spot_on(search->shape, search->base);
    if (is_free(zone, search, wanted))
        return wanted;
    float spacing = fmaxf(search->shape->radius / 2, LEAST_SPACING_M);
    for (int ring = 1; ring <= RING_LIMIT; ring++) {
        int count = SPOTS_PER_RING * ring;
        for (int spot = 0; spot < count; spot++) {
            Vec3 way = vec3_from_angles(FULL_TURN * (float)spot / (float)count, 0);
            Vec3 base = vec3_advance(search->base, way, spacing * (float)ring);
            Vec3 position = spot_on(search->shape, zone_ground_at(zone, base));
            if (is_free(zone, search, position))
                return position;
        }
    }
    return search->seen_by ? *search->seen_by : wanted;
}

static void on_solids_changed(Zone *zone, const ZoneEvent *event)
{
    physics_wake_touching(bodies_world(zone), event->changed);
}

const System bodies_system = {
    .state_size = sizeof(Bodies),
    .start = start,
    .tick = {[PHASE_PHYSICS] = tick},
    .reload = reload,
    .stop = stop,
    .on = {[ZONE_SOLIDS_CHANGED] = on_solids_changed},
};
