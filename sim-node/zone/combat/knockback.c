#include "sim-node/zone/combat/knockback.h"

#include "sim-node/zone/actors/actor.h"
#include "sim-node/zone/combat/hit.h"
#include "sim-node/zone/core/system.h"

Vec3 knockback_take_velocity(Actor *actor)
{
    if (actor->knockback.ticks_left == 0)
        return (Vec3){0};
    actor->knockback.ticks_left--;
    return actor->knockback.velocity;
}

static void on_hurt(Zone *zone, Entity *entity, const EntityEvent *event)
{
    Knockback *knockback = &actor_of(entity)->knockback;
    double distance = event->hit.attack->knock_m * knockback->factor;
    if (distance <= 0)
        return;
    Tick ticks = ticks_from_seconds(fmax(zone->rules->damage.knockback_s, TICK_SECONDS));
    Vec3 away = vec3_subtract(entity->state.position, event->hit.attacker->position);
    float speed = (float)(distance / ticks_to_seconds(ticks));
    knockback->velocity = vec3_scale(vec3_normalise(vec3_horizontal(away)), speed);
    knockback->ticks_left = ticks;
}

const System knockback_system = {
    .listens_to = ACTOR_KINDS,
    .listener.on = {[ENTITY_HURT] = on_hurt},
};
