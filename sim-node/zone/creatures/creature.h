/* A creature: a wild one, or a player's partner. It does not outlive its zone's epoch. */
#pragma once

#include "sim-node/zone/actors/actor.h"
#include "sim-node/zone/bosses/boss_mind.h"
#include "sim-node/zone/bosses/patterns.h"
#include "sim-node/zone/creatures/kills.h"
#include "sim-node/zone/creatures/route.h"
#include "sim-node/zone/creatures/wild_mind.h"

typedef struct SpawnPoint SpawnPoint;

typedef struct {
    Actor actor;
    const Species *species;
    Vec3 home;
    SpawnPoint *spawn_point; /* NULL for one that does not come back */
    WildMind mind;
    BossMind boss_mind; /* these two are unused unless its species is a boss */
    Repertoire repertoire;
    Route route;
    DamageTally tally;
} Creature;

static inline Creature *creature_of(Entity *entity)
{
    ASSERT(entity->state.kind == ENTITY_CREATURE);
    return (Creature *)entity;
}

static inline bool creature_is_wild(const Creature *creature)
{
    return creature->actor.entity.health.fighter.faction == FACTION_WILD;
}

/* Whole and passive. NULL when the zone holds all that it can. */
Creature *creature_spawn(Zone *zone, const Species *species, int level, Vec3 position, float yaw);

/* LVL-3: with the HP and damage of that level, and unhurt. */
void creature_set_level(Creature *creature, const Levels *levels, int level);

/* CAP-3: hidden, and still in body and mind. */
void creature_deactivate(Zone *zone, Creature *creature);

/* CAP-7: back as it was, and set on `target`. */
void creature_reactivate(Zone *zone, Creature *creature, Handle target);

/* What its kill or its capture is paid under. Lasts through the step. */
const char *creature_claim(Zone *zone, const Creature *creature);
