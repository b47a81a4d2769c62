/* An attack meeting its target, whatever carried it there: FOE-1, DMG-1 and DIE-1. */
#pragma once

#include "rules/sphere_flight.h"
#include "sim-node/zone/actors/cast.h"
#include "sim-node/zone/core/entity.h"

struct Hit {
    const Attacker *attacker;
    const AttackData *attack;
    AttackType type;
    Vec3 point;
};

#define DAMAGE_LIMIT 1e15 /* what an event can hold */

Attacker attacker_of(const Actor *actor);

/* PVP-1: whether they are on different players' sides, and both where those may fight. */
bool hit_is_pvp(const Zone *zone, const Attacker *attacker, const Entity *target);

bool hit_may_land(const Zone *zone, const Attacker *attacker, const Entity *target);

/* For a target that hit_may_land allows. Publishes ENTITY_HURT, then ENTITY_DIED if it kills. */
void hit_land(Zone *zone, const Hit *hit, Entity *target);

/* BUILD-10: for whichever solid it has met, or 0. Only a piece can be hurt. */
void hit_strike_solid(Zone *zone, const Hit *hit, uint32_t solid);

/* A client shows others as they were a moment ago, so a player's attacks are tested against
 * where they stood then. A lag is that moment's age in ticks, with its fraction. */

/* The hittable entities that may have been within `radius` of `centre`. */
EntityList rewind_near(Zone *zone, float lag, Vec3 centre, float radius);

HitBody rewind_body(const Zone *zone, float lag, const Entity *entity);

/* Where a point on that earlier body is now, having moved and turned with it. */
Vec3 rewind_carry(const Zone *zone, float lag, const Entity *entity, Vec3 point);

/* Something that a skill has sent flying: a creature's projectile, or a capture sphere. */

/* Begins the struct of each class that flies. */
typedef struct {
    Entity entity;
    SphereFlight path;
    Tick ticks_flown;
} Flyer;

typedef bool FlightFilter(const Zone *zone, const Flyer *flyer, const Entity *target);

typedef struct {
    bool ended;
    Entity *touched; /* what ended it, if not the map or its range */
    uint32_t solid;  /* the same, or 0 */
} FlightStep;

typedef struct {
    const Skill *skill; /* one with a projectile */
    float yaw;
    float pitch;
} Shot;

void *flight_launch(Zone *zone, const EntityClass *class, const Actor *caster);

/* Flies one tick, or as far as the first body of these kinds that `stops_at` accepts. */
FlightStep flight_advance(Zone *zone, Flyer *flyer, KindSet kinds, FlightFilter *stops_at);

/* AI-6: projectiles that hurt the first foe in their way. A skill's own leaves as it fires. */

/* One with no cast behind it. */
void projectile_launch(Zone *zone, const Actor *caster, Shot shot);

/* What a player's attack will do. Those who hear ZONE_ATTACK_CHOOSING may change either member. */
struct AttackChoice {
    const Skill *skill; /* of what is in hand; NULL if that cannot attack */
    Refusal (*delegate)(Zone *zone, const Player *player,
                        CastOrder order); /* casts in their place */
};
