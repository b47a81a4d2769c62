/* Hit points. Every change is published, and this part does not know who listens. */
#pragma once

#include "sim-node/zone/core/entity.h"

/* Sets both without a word to anyone: for an entity that is being made or restored. */
void health_init(Entity *entity, double hp, double max_hp);

/* Cut to the range from 0 to the maximum. It does not kill: see health_lose. */
void health_set(Zone *zone, Entity *entity, double hp);

/* Takes the `damage` of an ENTITY_HURT or ENTITY_DRAINED, fills in the rest of it and publishes it,
 * and then ENTITY_DIED if it kills. */
void health_lose(Zone *zone, Entity *entity, EntityEvent event);

/* STAT-2: HP is cut to the new maximum. */
void health_set_max(Zone *zone, Entity *entity, double max_hp);

static inline bool health_is_alive(const Entity *entity)
{
    return entity->health.hp > 0 || entity->health.has_no_hp;
}

/* Keeps the share that is left, and tells nobody. */
void health_rescale(Entity *entity, double max_hp);

/* Gives what an admin has spawned the HP that they asked for, unless that is 0. */
void health_init_as_asked(Entity *entity, double hp);

/* COND-1: the CONDITION_ bits of an entity, each with one timer. */

/* A duration above 0 replaces the timer, even with a shorter one. A duration of 0 leaves it be. */
void condition_add(const Zone *zone, Entity *entity, uint32_t conditions, double seconds);
void condition_remove(Entity *entity, uint32_t conditions);

/* FX-2: these hold until the next call, whatever is added or removed. */
void conditions_impose(Entity *entity, uint32_t conditions);

void conditions_tick(const Zone *zone, Entity *entity);

/* FOE-1: nothing hurts the dead, the invincible or the hidden. */
bool conditions_make_immune(const Entity *entity);

/* PVP-1: whether the target is another player's character or partner than `player_id`'s, on a map
 * where they fight, away from its spawn, and not of their group. */
bool health_is_rival(const Zone *zone, uint64_t player_id, const Entity *target);

/* What that player's damage to the target is multiplied by, in a hit or an effect: by the world's
 * rates and the target's resistance, and by 0 for another player or their partner who is no rival.
 */
double health_damage_factor(const Zone *zone, uint64_t player_id, const Entity *target);
