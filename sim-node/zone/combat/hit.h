/* An attack meeting its target, whatever carried it there: FOE-1, DMG-1 and DIE-1. */
#pragma once

#include "sim-node/zone/core/entity.h"

#define HITTABLE_KINDS (ACTOR_KINDS | KIND_BIT(ENTITY_NODE) | KIND_BIT(ENTITY_PROP))

/* An actor as it was when it attacked. A projectile may outlast it. */
struct Attacker {
    Handle handle;
    uint32_t entity_id;
    uint64_t player_id; /* who gets the credit, or 0 */
    Vec3 position;
    Fighter fighter;
    double damage_factor;
};

typedef struct {
    const Attacker *attacker;
    const AttackData *attack;
    AttackType type;
    Vec3 point;
} Hit;

Attacker attacker_of(const Actor *actor);

bool hit_may_land(const Zone *zone, const Attacker *attacker, const Entity *target);

/* For a target that hit_may_land allows. Publishes ENTITY_HURT, then ENTITY_DIED if it kills. */
void hit_land(Zone *zone, const Hit *hit, Entity *target);
