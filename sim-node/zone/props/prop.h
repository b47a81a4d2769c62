/* PROP-2, PROP-5: a prop's life. It is loose, carried, or absent until it returns.
 *
 * A break's claim names the prop and its generation. One that is restored from an older checkpoint
 * makes the same claim again, and inventory pays it once. */
#pragma once

#include "sim-node/zone/props/bodies.h"
#include "sim-node/zone/props/kits.h"

enum {
    PROP_LIMIT = 2048,
    RELEASE_TICKS = TICKS_PER_SECOND / 2, /* for which a prop passes through whoever threw it */
};

typedef struct {
    Vec3 position;
    Quat rotation;
} PropPose;

/* From a throw until the prop is at rest. */
typedef struct {
    bool under_way;
    bool has_hurt;
    float scatter;
    Attacker thrower;
    Tick began_at;
} PropFlight;

typedef struct {
    Rigid rigid;
    const PropType *type;
    char placement[KEY_LIMIT + 1];
    bool is_spawned; /* by an admin: the map does not have it */
    Vec3 home;       /* the middle of its underside, as placed */
    float home_yaw;
    int64_t generation;
    int64_t returns_at_ms; /* 0 while it is as it was placed */
    bool has_settled;      /* until then, its motion does not count as being moved */
    PropPose marked;       /* where it was when it last counted */
    PropFlight flight;
    PhysicsShape *dented_shape; /* or NULL */
} Prop;

/* NULL for no entity, or one of another kind. */
static inline Prop *prop_of(Entity *entity)
{
    return entity && entity->state.kind == ENTITY_PROP ? (Prop *)entity : NULL;
}

/* Whole, and loose at `home`. NULL when the zone holds all that it can. */
Prop *prop_spawn(Zone *zone, const PropType *type, const char *placement, Vec3 home, float yaw);

/* A linear search. NULL if there is none. */
Prop *prop_find(const Zone *zone, const char *placement);

const PhysicsShape *prop_body_shape(const Zone *zone, const Prop *prop);
bool prop_blocks_actors(const Zone *zone, const Prop *prop);

/* Puts it into the physics world. At first it passes through `releaser`, which may be NULL. */
void prop_let_loose(Zone *zone, Prop *prop, BodyMotion motion, const Entity *releaser);

/* Absent until it returns. */
void prop_destroy(Zone *zone, Prop *prop);

/* It has been moved or dented: its wait to return starts again. */
void prop_disturb(Zone *zone, Prop *prop);
void prop_return_at(Zone *zone, Prop *prop, int64_t unix_ms);

/* After each step in which its body was awake. */
void prop_note_motion(Zone *zone, Prop *prop);
