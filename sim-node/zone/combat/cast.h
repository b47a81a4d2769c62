/* SKL-1 to SKL-3: one skill's timeline, costs and cooldown. What the skill does to the world is up
 * to those who listen for ENTITY_SKILL_FIRED and ENTITY_SKILL_ADVANCED. */
#pragma once

#include "sim-node/zone/combat/cooldowns.h"

enum { CAST_VICTIM_LIMIT = 64 };

typedef struct {
    uint32_t entity_id;
    uint32_t window;
} CastVictim;

/* `skill` is NULL between casts. */
typedef struct {
    const Skill *skill;
    uint64_t serial; /* unique in the zone */
    Tick started_at;
    float yaw;
    float pitch;
    Ticket ticket; /* settled as the cast ends, unless a listener takes it */
    int unconfirmed_spends;
    CastVictim victims[CAST_VICTIM_LIMIT];
    size_t victim_count;
} Cast;

typedef struct {
    const Skill *skill;
    float yaw;
    float pitch;
    Ticket ticket;
} CastOrder;

/* The caller has checked the grant and the range. A refusal leaves the ticket unsettled. */
Refusal cast_begin(Zone *zone, Actor *actor, CastOrder order);

/* Zero unless the skill is carrying its caster along in this tick. */
Vec3 cast_dash_velocity(const Zone *zone, const Actor *actor);

/* Whether a cast of this age is within [from_s, to_s). No span is too short to cover a tick. */
bool cast_age_is_within(Tick age, double from_s, double to_s);
