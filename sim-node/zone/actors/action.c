#include "sim-node/zone/actors/action.h"

#include "sim-node/zone/actors/actor.h"

/* MOVE-4 */
static void enter_roll(Zone *zone, Entity *entity)
{
    double seconds = zone->rules->movement.roll.invincible_s;
    if (seconds > 0)
        condition_add(zone, entity, CONDITION_INVINCIBLE, seconds);
}

static void tick_stun(Zone *zone, Entity *entity)
{
    Actor *actor = actor_of(entity);
    if (zone->tick >= actor->action.stun_ends)
        action_enter(zone, actor, ACTION_NORMAL);
}

static void exit_stun(UNUSED Zone *zone, Entity *entity)
{
    actor_of(entity)->action.stun_ends = 0;
}

static void enter_dead(Zone *zone, Entity *entity)
{
    condition_add(zone, entity, CONDITION_DEAD, 0);
}

static void exit_dead(UNUSED Zone *zone, Entity *entity)
{
    condition_remove(entity, CONDITION_DEAD);
}

/* A cast's own timeline takes it through ACTION and CAN_ACTION, and a player's gait through ROLL,
 * FALL and GLIDE. */
static const State states[ACTION_STATE_COUNT] = {
    [ACTION_ROLL] = {.enter = enter_roll},
    [ACTION_STUN] = {.tick = tick_stun, .exit = exit_stun},
    [ACTION_DEAD] = {.enter = enter_dead, .exit = exit_dead},
};

void action_start(Zone *zone, Actor *actor)
{
    actor->entity.state.action_start = zone->tick;
    machine_start(zone, &actor->entity, &actor->action.machine, states);
}

void action_tick(Zone *zone, Actor *actor)
{
    machine_tick(zone, &actor->entity, &actor->action.machine);
}

void action_enter(Zone *zone, Actor *actor, ActionState next)
{
    Entity *entity = &actor->entity;
    entity_publish(zone, entity, (EntityEvent){ENTITY_STATE_LEFT, .action = entity->state.action});
    entity->state.action = next;
    entity->state.action_start = zone->tick;
    machine_switch(zone, entity, &actor->action.machine, (int)next);
    entity_publish(zone, entity, (EntityEvent){ENTITY_STATE_ENTERED, .action = next});
}

bool action_permits(const Actor *actor, Permission permission)
{
    return state_permits(actor->entity.state.action, permission);
}

void action_stun(Zone *zone, Actor *actor, double seconds)
{
    Tick ends = zone_tick_after(zone, seconds);
    if (!health_is_alive(&actor->entity) || ends <= actor->action.stun_ends)
        return;
    action_enter(zone, actor, ACTION_STUN);
    actor->action.stun_ends = ends;
}
