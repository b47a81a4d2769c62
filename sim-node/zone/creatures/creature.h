/* A creature: a wild one, or a player's partner. It does not outlive its zone's epoch. */
#pragma once

#include "rules/individual.h"
#include "sim-node/zone/actors/actor.h"
#include "sim-node/zone/creatures/route.h"

typedef struct SpawnPoint SpawnPoint;

/* LVL-3: who has hurt a wild creature, and who is paid when it dies. */
typedef struct {
    uint64_t player_id;
    uint64_t pal_id; /* the latest partner that was out as they hit it, or 0 */
    double damage;
} DamageShare;

/* With more attackers than shares, the smallest share makes way. */
typedef struct {
    DamageShare shares[KILL_SHARE_LIMIT];
    size_t count;
    double total;
} DamageTally;

typedef struct {
    Machine machine;
    Handle target;
    bool is_unprovoked; /* it took that target on sight (AI-8) */
    const Skill *skill; /* the one picked */
    SkillTag last_tag;
    Tick next_stroll;
} WildAi;

/* All but the first two are a partner's. */
typedef struct {
    BossState boss;
    ShownIndividual individual;
    uint32_t owner;       /* as an entity */
    uint32_t attached_to; /* the entity that it rides on */
    uint32_t xp;
    uint32_t load; /* items that it carries as a worker */
    char name[ENTITY_NAME_SIZE];
} CreatureState;

typedef struct {
    Actor actor;
    CreatureState shown;
    const Species *species;
    Individual individual;
    double base_hp; /* its maximum, before effects */
    Vec3 home;
    SpawnPoint *spawn_point; /* NULL for one that does not come back */
    WildAi ai;
    CreatureRoute route;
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

/* Plain, whole and passive. NULL when the zone holds all that it can. */
Creature *creature_spawn(Zone *zone, const Species *species, int level, Vec3 position, float yaw);

/* IND-1: the same for one of the wild, which rolls its sex, talents and traits. */
Creature *creature_spawn_wild(Zone *zone, const Species *species, int level, Vec3 position,
                              float yaw);

/* IND-2: its talents and traits take effect at once. It keeps its share of its HP. */
void creature_set_individual(Zone *zone, Creature *creature, Individual individual);

/* LVL-3: with the HP and damage of that level, and unhurt. */
void creature_set_level(const Zone *zone, Creature *creature, int level);

/* CAP-3: hidden, and still in body and will. */
void creature_deactivate(Zone *zone, Creature *creature);

/* CAP-7: back as it was, and set on `target`. */
void creature_reactivate(Zone *zone, Creature *creature, Handle target);

/* Whether it is wild, and neither fights, flees nor lies dead. */
bool creature_is_at_peace(const Creature *creature);

/* What its kill or its capture is paid under. Lasts through the step. */
const char *creature_claim(Zone *zone, const Creature *creature);

extern const EntityClass creature_class;

/* AI-1 to AI-5, AI-8: what a wild creature decides to do. */

void wild_ai_start(Zone *zone, Entity *creature);

/* It does nothing more until it is provoked. */
void wild_ai_suspend(Zone *zone, Entity *creature);

/* `target` becomes its target, and it starts to fight, or if timid to flee, unless it is doing so.
 */
void wild_ai_provoke(Zone *zone, Entity *creature, Handle target);

bool wild_ai_is_at_peace(const WildAi *ai);

/* Whether one that is at peace has nothing to do in this tick. */
bool wild_ai_is_waiting(const Zone *zone, const Creature *creature);
