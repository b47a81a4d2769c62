#include "sim-node/zone/actors/stamina.h"

#include "motion/effort.h"
#include "sim-node/zone/actors/actor.h"

static void set_value(Actor *actor, double value)
{
    actor->stamina.value = fmin(fmax(value, 0), actor->stamina.max);
    actor->entity.state.stamina = (float)actor->stamina.value;
}

void stamina_set_max(Actor *actor, double max)
{
    actor->stamina.max = max;
    set_value(actor, actor->stamina.value);
}

void stamina_fill(Actor *actor)
{
    set_value(actor, actor->stamina.max);
}

void stamina_tick(const Zone *zone, Actor *actor)
{
    Tick rested = zone->tick - actor->stamina.dropped_at;
    set_value(actor, actor->stamina.value + effort_refill(&zone->rules->stamina, rested));
}

bool stamina_covers(const Actor *actor, double cost)
{
    return effort_is_affordable(actor->stamina.value, cost);
}

void stamina_spend(const Zone *zone, Actor *actor, double cost)
{
    if (cost <= 0)
        return;
    set_value(actor, actor->stamina.value - cost);
    actor->stamina.dropped_at = zone->tick;
}

void stamina_damage(Zone *zone, Actor *actor, double amount)
{
    stamina_spend(zone, actor, amount);
    if (amount <= 0 || actor->stamina.value > STAMINA_TOLERANCE)
        return;
    stamina_fill(actor);
    if (actor->entity.state.boss.stage == BOSS_NONE)
        action_stun(zone, actor, zone->rules->stamina.break_stun_s);
}
