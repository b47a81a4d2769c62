/* What the parts of the simulation share. */
#pragma once

#include "core/memory.h"
#include "core/ticks.h"
#include "sim-node/physics/manifold.h"
#include "sim-node/physics/physics.h"

enum { SUPPORT_LIMIT = 6 };

#define STEP_SECONDS ((float)TICK_SECONDS)

typedef enum {
    BODY_SOLID,
    BODY_DEBRIS,
    BODY_WALKER,
} BodyRole;

/* What decides when a body sleeps, and when it wakes. */
typedef struct {
    Vec3 centre; /* the pose that it has stayed near since `moved_at` */
    Quat rotation;
    Tick moved_at;
    Tick woke_at;
    Tick slept_at;
    bool touches;                   /* anything, in its last step */
    Handle supports[SUPPORT_LIMIT]; /* what it lay on in its last step */
    size_t support_count;
} Rest;

typedef struct {
    Collider collider;
    Vec3 velocity;
    Vec3 spin;
    Handle handle;
    BodyRole role;
    bool awake;
    bool resists_walkers;
    float mass;
    float friction;
    uint32_t group;
    Tick group_ends;
    void *owner;
    const void *last_met; /* the other owner in its last impact, and when that was */
    Tick last_met_at;
    Tick seen_at;    /* the last step that looked for its contacts */
    Collider before; /* as that step began */
    Rest rest;
} Body;

/* `bodies[0]` is NULL for the terrain, solids and meshes. */
typedef struct {
    Body *bodies[2];
    Manifold manifold;
} Contact;

/* A body's place in the order along X. */
typedef struct {
    Bounds bounds; /* of all that it may touch in this step; for a sleeper, in its last */
    Handle handle;
    Body *body;
    Tick seen_at;  /* as its body's */
    bool is_fresh; /* awake, and its contacts have yet to be found */
} Listing;

/* Most bodies sleep on the map. This lets a step pass over them without reading their memory. */
typedef enum {
    SLEEP_ON_MAP, /* or no body */
    SLEEP_ON_BODIES,
    SLEEP_NONE,
} SleepState;

typedef struct {
    float radius;
    float height;
    PhysicsShape *shape;
} Column;

typedef struct Solver Solver;

struct PhysicsWorld {
    PhysicsOptions options;
    Solver *solver;
    Pool *bodies;
    Tick step;
    uint32_t awake_count;
    bool has_lost_support; /* a body has gone since the last step */
    ARRAY(Listing) listings;
    ARRAY(SleepState) sleep_states; /* by the index of a body's handle */
    PhysicsShape *unit_box;
    ARRAY(Column) columns;

    /* Of the step under way. */
    ARRAY(Body *) awake;
    ARRAY(Contact) contacts;
    ARRAY(BodyReport) reports;
    ARRAY(Impact) impacts;
};

Body *body_get(const PhysicsWorld *world, Handle handle);
BodyMotion body_motion(const Body *body);
Vec3 limit_speed(Vec3 velocity);

/* A walker's collider. Its shape is NULL for a cylinder that has no volume. */
Collider walker_collider(PhysicsWorld *world, Cylinder cylinder);
