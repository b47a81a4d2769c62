/* Props and their shards: rigid bodies that are carried, thrown, dented and broken. */
#pragma once

#include "sim-node/physics/physics.h"
#include "sim-node/physics/shape.h"
#include "sim-node/zone/actors/actor.h"

/* SCORE-1 and BLAST-3: who set a body going. It passes from body to body down a chain. */

/* A zeroed one is nobody's. */
typedef struct {
    Attacker attacker;
    Tick since;
} Credit;

/* What a body does has no element, and a credit may outlast the pack that lists them. */
static inline Credit credit_to(const Zone *zone, Attacker attacker)
{
    attacker.fighter.elements = (ElementRefs){0};
    return (Credit){attacker, zone->tick};
}

static inline bool credit_holds(const Zone *zone, const Credit *credit)
{
    return credit->attacker.entity_id != 0 &&
           zone->tick - credit->since <= ticks_from_seconds(zone->rules->physics.credit_s);
}

static inline bool credit_pays(const Zone *zone, const Credit *credit)
{
    return credit_holds(zone, credit) && credit->attacker.player_id != 0;
}

/* The later claim wins, except that a wild creature's never displaces a player's. */
static inline void credit_pass(const Zone *zone, const Credit *from, Credit *to)
{
    if (credit_pays(zone, to) && !credit_pays(zone, from))
        return;
    if (credit_holds(zone, from) && from->since >= to->since)
        *to = *from;
}

/* PROP-2, PROP-4: the zone's rigid bodies, and the entities that show them. */

/* Begins the struct of a prop or a shard. Its position is the middle of its shape. */
typedef struct {
    Entity entity;
    Quat rotation;
    uint32_t asleep;
    Handle body; /* null while it is out of the physics world */
    float mass;
    Credit credit;
} Rigid;

#define RIGID_SHOWN SHOWN(ROTATION, Rigid, rotation), SHOWN(ASLEEP, Rigid, asleep)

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

/* Its EntityClass.hash. */
void rigid_hash(const Zone *zone, Entity *entity, uint64_t *hash);

/* What a zone works out once for each type of prop, when it first has one. */

typedef struct {
    uint32_t type;
    PhysicsShape *whole;
    PhysicsShape *shards[PROP_SHARD_LIMIT];
    Mesh mesh;   /* if it is ductile */
    Skill swing; /* HOLD-2: if it has a set, that skill at the set's rate */
} PropShapes;

const PropShapes *prop_shapes(const Zone *zone, const PropType *type);

/* PROP-2, PROP-5: a prop's life. It is loose, carried, or absent until it returns.
 *
 * A break's claim names the prop and its generation. One that is restored from an older checkpoint
 * makes the same claim again, and inventory pays it once. */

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
    bool has_struck_piece;
    float scatter;
    Attacker thrower;
    Tick began_at;
} PropFlight;

typedef struct {
    Rigid rigid;
    uint32_t carrier; /* as an entity */
    uint32_t durability;
    Dents dents;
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

const PhysicsShape *prop_body_shape(const Zone *zone, const Prop *prop);
bool prop_blocks_actors(const Zone *zone, const Prop *prop);

/* Puts it into the physics world. At first it passes through `releaser`, which may be NULL. */
void prop_let_loose(Zone *zone, Prop *prop, BodyMotion motion, const Entity *releaser);

/* Absent until it returns. */
void prop_destroy(Zone *zone, Prop *prop);

/* It has been moved or dented: its wait to return starts again. */
void prop_disturb(Zone *zone, Prop *prop);

/* After each step in which its body was awake. */
void prop_note_motion(Zone *zone, Prop *prop);

extern const EntityClass prop_class;
extern const EntityClass shard_class;

/* Where there is room to set a prop down. */

typedef struct {
    const PhysicsShape *shape;
    Quat rotation;       /* upright */
    Vec3 base;           /* where its underside should be */
    const Vec3 *seen_by; /* if not NULL, no wall may be between the spot and this */
} SpotSearch;

/* The position of an upright shape whose underside is at `base`. */
Vec3 spot_on(const PhysicsShape *shape, Vec3 base);

/* The nearest position that is clear of obstacles, props and actors. Where a few metres hold none,
 * it is `seen_by`, or else the place that was asked for. */
Vec3 spot_find(Zone *zone, const SpotSearch *search);

/* PROP-2: actors among the props. Only an actor that moves, or that an awake prop is near, costs
 * the physics anything. */

/* Over this tick's movement. */
static inline Vec3 walker_velocity(const Actor *actor)
{
    Vec3 stride = vec3_subtract(actor->entity.state.position, actor->previous_position);
    return vec3_scale(stride, TICKS_PER_SECOND);
}

/* FRAC-1, FRAC-2: what a blow does to a prop, by its material. */

typedef struct {
    double strain;
    Vec3 point;
    Vec3 direction; /* a unit vector, into the prop */
    float scatter;  /* THROW-2: how widely the shards fly, less after a steep throw */
    bool is_blast;
    float recoil; /* the speed along `direction` that a collision has yet to give the prop */
} Blow;

/* For a loose prop. */
void strain_apply(Zone *zone, Prop *prop, const Blow *blow);

/* Replaces a loose prop with its shards, if it has any, and pays for it. */
void strain_break(Zone *zone, Prop *prop, const Blow *blow);

/* DENT-1 to DENT-3. A prop's state lists its dents, and its collision shape follows from them. */

/* Makes the shape fit the list. */
void dents_reshape(Zone *zone, Prop *prop);

/* For a prop that is not loose. */
void dents_mend(Prop *prop);

/* FRAC-4, FRAC-5: the pieces of broken props. */

/* BUILD-11: up to `count` of the shards that a prop at rest there would burst into. They pass
 * through the rest of their `group` at first. */
void debris_scatter(Zone *zone, const PropType *type, PropPose pose, size_t count, uint32_t group);

void shard_remove(Zone *zone, Rigid *shard);

/* BLAST-1 to BLAST-3: an explosive prop strains, pushes and hurts what is near. */

/* It goes off at the end of this tick's combat, or that of `delay` ticks later. */
void blast_prime(Zone *zone, Vec3 centre, const Credit *credit, Tick delay);

/* THROW-1 to THROW-3: a thrown prop hurts the first foe that it meets. */

/* Marks a prop as thrown. Setting it going is up to the caller. */
void throw_begin(const Zone *zone, Prop *prop, Attacker thrower, float scatter);

/* A prop, thrown or not, has hit `other` at `point`. NULL stands for the map. */
void throw_meet(Zone *zone, Prop *prop, Entity *other, Vec3 point, float speed);
