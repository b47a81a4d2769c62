/* SKL-3: a skill's hit windows, swept along the way that its caster has moved in the tick. */
#include "sim-node/zone/actors/actor.h"
#include "sim-node/zone/combat/hit.h"
#include "sim-node/zone/core/system.h"

/* False if the window has hit the target already, or the cast has hit all that it may. */
static bool note_victim(Cast *cast, CastVictim victim)
{
    for (size_t index = 0; index < cast->victim_count; index++) {
        const CastVictim *earlier = &cast->victims[index];
        if (earlier->entity_id == victim.entity_id && earlier->window == victim.window)
            return false;
    }
    if (cast->victim_count == CAST_VICTIM_LIMIT)
        return false;
    cast->victims[cast->victim_count++] = victim;
    return true;
}

/* Level with the target's middle, on the side that faces the attacker. */
static Vec3 point_of_contact(Vec3 attacker_position, HitBody body)
{
    attacker_position.y = hit_body_centre(body).y;
    return hit_body_nearest(body, attacker_position);
}

static void sweep_window(Zone *zone, Actor *actor, const Skill *skill, uint32_t window)
{
    const HitWindow *data = &skill->hits.items[window];
    Attacker attacker = attacker_of(actor);
    HitSweep sweep = {&data->shape, actor->previous_position, attacker.position, actor->cast.yaw};
    float lag = actor->cast.lag;
    EntityList near = rewind_near(zone, lag, sweep.to, hit_sweep_reach(&sweep));
    for (size_t index = 0; index < near.count; index++) {
        Entity *target = near.items[index];
        HitBody body = rewind_body(zone, lag, target);
        if (!hit_may_land(zone, &attacker, target) || !hit_sweep_touches(&sweep, body))
            continue;
        Vec3 point = point_of_contact(attacker.position, body);
        if (!collision_line_is_clear(zone->collision, actor_chest(actor), point) ||
            !note_victim(&actor->cast, (CastVictim){target->state.id, window}))
            continue;
        point = rewind_carry(zone, lag, target, point);
        hit_land(zone, &(Hit){&attacker, &data->attack, skill->attack_type, point}, target);
    }
}

static void on_skill_advanced(Zone *zone, Entity *entity, const EntityEvent *event)
{
    Actor *actor = actor_of(entity);
    const Skill *skill = actor->cast.skill;
    for (uint32_t window = 0; skill && window < skill->hits.count; window++) {
        const HitWindow *data = &skill->hits.items[window];
        if (cast_age_is_within(event->cast_age, data->from_s, data->to_s))
            sweep_window(zone, actor, skill, window);
    }
}

const System melee_system = {
    .listens_to = ACTOR_KINDS,
    .listener.on = {[ENTITY_SKILL_ADVANCED] = on_skill_advanced},
};
