/* A system is one part of the game's behaviour: its state, its ticks and the events that it hears.
 */
#pragma once

#include "messages/checkpoint.h"
#include "sim-node/zone/core/zone_state.h"

/* Lasts only through the start. */
typedef struct {
    FixtureList fixtures;
    ZoneCheckpoint checkpoint;
    LiveRun run;
} ZoneOrigin;

/* A step takes its inputs, and then runs these in order. */
typedef enum {
    PHASE_PRESENCE, /* who is here, and whose turn comes first */
    PHASE_COMMANDS,
    PHASE_SPAWNING,
    PHASE_ATTENTION, /* which creatures are awake, and what partners attend to */
    PHASE_AI,
    PHASE_MOVEMENT,
    PHASE_CARRYING, /* what is carried follows its carrier */
    PHASE_PHYSICS,
    PHASE_HAZARDS, /* everything stands where it will in this tick */
    PHASE_ACTIONS, /* timers and casts */
    PHASE_STRIKES, /* patterns, what flies, and what breaks */
    PHASE_UPKEEP,  /* healing, regrowth, expiry and questions to the services */
    PHASE_INTERACTION,
    PHASE_SCRIPTS, /* their hooks and timers, and the calls whose waits are over */
    PHASE_REPORTS, /* what players did goes to the services */
    PHASE_SAVES,
    PHASE_SOLIDS, /* this tick's changes to them take their last effects, and go to clients */
    PHASE_COUNT,
} Phase;

/* A system's own part of each entity of some kinds: zeroed memory that COMPONENT finds. */
typedef struct {
    KindSet kinds;
    size_t size;
    /* As the class's `rebind`, which it precedes and, by giving false, puts off. */
    bool (*rebind)(Zone *zone, Entity *entity);
    void (*release)(Entity *entity); /* frees what it owns */
} Component;

/* Every member may be left out. */
struct System {
    size_t state_size; /* of the zeroed memory that SYSTEM_STATE finds */
    Component component;
    bool (*start)(Zone *zone, const ZoneOrigin *origin, Failure *failure);
    void (*tick[PHASE_COUNT])(Zone *zone);
    /* False if a pack changes what it has built. The pack has the zone's map and all its rows. */
    bool (*can_reload)(const Zone *zone, const Content *next);
    void (*reload)(Zone *zone, const Content *previous);  /* once the zone has a new pack */
    void (*save)(Zone *zone, ZoneCheckpoint *checkpoint); /* may use the zone's scratch */
    void (*hash)(const Zone *zone, uint64_t *hash);       /* of what no entity holds */
    void (*stop)(Zone *zone); /* frees what the state owns, even if `start` never ran */
    ZoneHandler *on[ZONE_EVENT_COUNT];
    KindSet listens_to; /* `listener` hears each entity of these kinds */
    EntityListener listener;
};

/* The zone's tables.c lists them. */
extern const System *const zone_systems[];
extern const size_t zone_system_count;

/* A file that uses the two macros below first declares its system, NAME_system. */
#define DECLARE_SYSTEM(name) extern const size_t name##_system_index
#define SYSTEM_STATE(zone, name) ((zone)->system_states[name##_system_index])
#define COMPONENT(entity, name) entity_component(entity, name##_system_index)
