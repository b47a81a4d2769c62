#include "sim-node/zone/actors/action.h"

#include "sim-node/zone/actors/actor.h"

/* MOVE-6 */
static void tick_normal(Zone *zone, Entity *entity)
{
    Actor *actor = actor_of(entity);
    if (actor->motion.mode == MOTION_AIRBORNE &&
        zone_has_waited(zone, actor->action.grounded_at, zone->rules->movement.fall_after_s))
        action_enter(zone, actor, ACTION_FALL);
}

static void tick_fall(Zone *zone, Entity *entity)
{
    Actor *actor = actor_of(entity);
    if (actor->motion.mode == MOTION_GROUNDED &&
        zone_has_waited(zone, actor->action.airborne_at, zone->rules->movement.land_after_s))
        action_enter(zone, actor, ACTION_NORMAL);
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

/* A cast's own timeline takes it through ACTION and CAN_ACTION. */
static const State states[ACTION_STATE_COUNT] = {
    [ACTION_NORMAL] = {.tick = tick_normal},
    [ACTION_FALL] = {.tick = tick_fall},
    [ACTION_STUN] = {.tick = tick_stun, .exit = exit_stun},
    [ACTION_DEAD] = {.enter = enter_dead, .exit = exit_dead},
};

static const unsigned permissions[ACTION_STATE_COUNT] = {
    [ACTION_NORMAL] = MAY_MOVE | MAY_CAST | MAY_SWITCH_WEAPON,
    [ACTION_ACTION] = MAY_MOVE,
    [ACTION_CAN_ACTION] = MAY_CAST,
    [ACTION_FALL] = MAY_MOVE,
    [ACTION_DEAD] = MAY_RESPAWN,
};

void action_start(Zone *zone, Actor *actor)
{
    actor->action.grounded_at = zone->tick;
    actor->entity.state.action_start = zone->tick;
    machine_start(zone, &actor->entity, &actor->action.machine, states);
}

void action_tick(Zone *zone, Actor *actor)
{
    if (actor->motion.mode == MOTION_GROUNDED)
        actor->action.grounded_at = zone->tick;
    else
        actor->action.airborne_at = zone->tick;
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
    return permissions[actor->entity.state.action] & permission;
}

void action_stun(Zone *zone, Actor *actor, double seconds)
{
    Tick ends = zone_tick_after(zone, seconds);
    if (!health_is_alive(&actor->entity) || ends <= actor->action.stun_ends)
        return;
    action_enter(zone, actor, ACTION_STUN);
    actor->action.stun_ends = ends;
}
