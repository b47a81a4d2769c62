/* What players and creatures share: a moving body, an action state, stamina and skills. */
#pragma once

#include "motion/motion.h"
#include "motion/permission.h"
#include "sim-node/zone/actors/cast.h"
#include "sim-node/zone/actors/health.h"
#include "sim-node/zone/core/machine.h"
#include "sim-node/zone/core/zone_state.h"

typedef struct {
    Machine machine;
    Tick stun_ends;
    bool is_stun_held; /* by an effect */
} Action;

typedef struct {
    double value;
    double max;
    Tick dropped_at;
    bool breaks_without_stun;
} Stamina;

typedef struct {
    double factor;
    Vec3 velocity;
    Tick ticks_left;
} Knockback;

typedef struct {
    float stamina;
    uint32_t level;
    ActionState action;
    Tick action_start;
    uint32_t skill; /* being cast since `cast_start` */
    Tick cast_start;
    SkillCooldown cooldowns[SHOWN_COOLDOWN_LIMIT];
    ShownEffects effects;
} ActorState;

/* Begins the `shown` fields of a class whose struct begins with an Actor. */
#define ACTOR_SHOWN                                                                         \
    SHOWN(STAMINA, Actor, shown.stamina), SHOWN(LEVEL, Actor, shown.level),                 \
        SHOWN(ACTION, Actor, shown.action), SHOWN(ACTION_START, Actor, shown.action_start), \
        SHOWN(SKILL, Actor, shown.skill), SHOWN(CAST_START, Actor, shown.cast_start),       \
        SHOWN(COOLDOWNS, Actor, shown.cooldowns), SHOWN(EFFECTS, Actor, shown.effects)

struct Actor {
    Entity entity;
    ActorState shown;
    MotionBody body;
    MotionState motion;
    Vec3 previous_position; /* before this tick's movement */
    float chest_height_m;
    float speed_factor; /* of a creature's routes, from its effects */
    bool is_rooted;
    double damage_factor;
    Action action;
    Stamina stamina;
    Knockback knockback;
    Cast cast;
    Cooldowns cooldowns;
    Status *status; /* or NULL: see status.h */
    EffectRefs immune;
};

typedef void ActorVisitor(Zone *zone, Actor *actor);

static inline Actor *actor_of(Entity *entity)
{
    ASSERT(ACTOR_KINDS & KIND_BIT(entity->state.kind));
    return (Actor *)entity;
}

/* Readies a freshly spawned entity, and stands it on free ground. */
void actor_init(Zone *zone, Actor *actor, Faction faction);

/* Its share of EntityClass.rebind. */
bool actor_rebind(Zone *zone, Actor *actor);

/* Gives an actor that has just appeared the timers that it had before. */
void actor_resume(Zone *zone, Actor *actor, Cooldowns cooldowns, Tick stun_ends);

/* Puts it somewhere else at once. */
void actor_place(Zone *zone, Actor *actor, Vec3 position, float yaw);

/* Shows the rest of the zone where `motion` has taken it in this tick. */
void actor_finish_move(Zone *zone, Actor *actor);

/* Whether a tick would change nothing in it, unless it were steered. */
bool actor_is_at_rest(const Zone *zone, const Actor *actor);

/* Hints that this is about to be asked. */
void actor_prefetch(const Actor *actor);

/* Moves it for this tick if knockback or a dash has hold of it. If not, the steering is its own. */
bool actor_move_forced(Zone *zone, Actor *actor);

void actor_face(Actor *actor, float yaw);
Vec3 actor_chest(const Actor *actor);

/* The players in this tick's turn order, then the creatures that are awake. */
void actor_each_active(Zone *zone, ActorVisitor *visit);

/* Each tick, before PHASE_AI, those that act in it are listed. The lists last through the step. */
typedef enum { ACTIVE_PLAYERS, ACTIVE_CREATURES, ACTIVE_LIST_COUNT } ActiveList;

void actors_set_active(Zone *zone, ActiveList list, EntityList actors);
EntityList actors_active(const Zone *zone, ActiveList list);

/* Walks such a list from a cursor of 0, and then gives NULL. It skips those that have become absent
 * since the list was made. */
static inline Entity *actors_next_present(EntityList actors, size_t *cursor)
{
    while (*cursor < actors.count) {
        Entity *actor = actors.items[(*cursor)++];
        if (actor->present)
            return actor;
    }
    return NULL;
}

/* Its share of EntityClass.hash. */
void actor_hash(const Zone *zone, Entity *entity, uint64_t *hash);

/* ACT-1: what an actor is doing, and what that leaves it free to do. */

/* Publishes ENTITY_STATE_LEFT and ENTITY_STATE_ENTERED. */
void action_enter(Zone *zone, Actor *actor, ActionState next);

bool action_permits(const Actor *actor, Permission permission);

/* Never shortens a stun, and does nothing to the dead. */
void action_stun(Zone *zone, Actor *actor, double seconds);

/* FX-2: while it is held, a stun lasts past its time. */
void action_hold_stun(Zone *zone, Actor *actor, bool is_held);

/* STA-1, STA-2: stamina refills after a rest, and damage that empties it stuns. */

void stamina_set_max(Actor *actor, double max);
void stamina_fill(Actor *actor);

bool stamina_covers(const Actor *actor, double cost);
void stamina_spend(const Zone *zone, Actor *actor, double cost);

/* FX-1: a loss counts as spending. */
void stamina_change(const Zone *zone, Actor *actor, double amount);

/* DMG-4: a hit slides its target away from the attacker. */

/* Carries the actor over the horizontal part of `way` in this many ticks, or in one. */
void knockback_slide(Actor *actor, Vec3 way, Tick ticks);
