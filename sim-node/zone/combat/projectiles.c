/* AI-6: projectiles that hurt the first foe in their way. */
#include "sim-node/zone/actors/actor.h"
#include "sim-node/zone/combat/flight.h"
#include "sim-node/zone/combat/hit.h"
#include "sim-node/zone/core/system.h"

enum { PROJECTILE_LIMIT = 4096 };

typedef struct {
    Flyer flyer;
    const Skill *skill;
    Attacker attacker;
} Projectile;

const EntityClass projectile_class = {
    .name = "projectile",
    .kind = ENTITY_PROJECTILE,
    .size = sizeof(Projectile),
    .cap = PROJECTILE_LIMIT,
};

static void on_skill_fired(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    const Actor *caster = actor_of(entity);
    const Skill *skill = caster->cast.skill;
    if (!skill->projectile || skill->projectile->captures)
        return;
    Projectile *projectile = flight_launch(zone, &projectile_class, caster);
    if (!projectile)
        return;
    projectile->skill = skill;
    projectile->attacker = attacker_of(caster);
}

static bool is_foe(const Zone *zone, const Flyer *flyer, const Entity *target)
{
    return hit_may_land(zone, &((const Projectile *)flyer)->attacker, target);
}

static void fly(Zone *zone, Entity *entity)
{
    Projectile *projectile = (Projectile *)entity;
    FlightStep step = flight_advance(zone, &projectile->flyer, HITTABLE_KINDS, is_foe);
    if (step.touched) {
        Hit hit = {
            .attacker = &projectile->attacker,
            .attack = &projectile->skill->projectile->attack,
            .type = projectile->skill->attack_type,
            .point = hit_body_nearest(entity_hit_body(step.touched), entity->state.position),
        };
        hit_land(zone, &hit, step.touched);
    }
    if (step.ended)
        entity_remove(zone, entity);
}

static void tick(Zone *zone)
{
    entity_each(zone, &projectile_class, fly);
}

const System projectiles_system = {
    .tick = tick,
    .listens_to = ACTOR_KINDS,
    .listener.on = {[ENTITY_SKILL_FIRED] = on_skill_fired},
};
