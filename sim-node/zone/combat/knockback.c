#include "sim-node/zone/combat/knockback.h"

#include "sim-node/zone/actors/actor.h"
#include "sim-node/zone/combat/hit.h"
#include "sim-node/zone/core/system.h"

void knockback_slide(Actor *actor, Vec3 way, Tick ticks)
{
    Knockback *knockback = &actor->knockback;
    knockback->ticks_left = ticks > 0 ? ticks : 1;
    float seconds = (float)ticks_to_seconds(knockback->ticks_left);
    knockback->velocity = vec3_scale(vec3_horizontal(way), 1 / seconds);
}

Vec3 knockback_take_velocity(Actor *actor)
{
    if (actor->knockback.ticks_left == 0)
        return (Vec3){0};
    actor->knockback.ticks_left--;
    return actor->knockback.velocity;
}

static void on_hurt(Zone *zone, Entity *entity, const EntityEvent *event)
{
    Actor *actor = actor_of(entity);
    float distance = (float)(event->hit.attack->knock_m * actor->knockback.factor);
    if (distance <= 0)
        return;
    Vec3 away = vec3_subtract(entity->state.position, event->hit.attacker->position);
    knockback_slide(actor, vec3_scale(vec3_normalise(vec3_horizontal(away)), distance),
                    ticks_from_seconds(zone->rules->damage.knockback_s));
}

const System knockback_system = {
    .listens_to = ACTOR_KINDS,
    .listener.on = {[ENTITY_HURT] = on_hurt},
};
