/* Moves the creatures that are awake. */
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/creatures/wakefulness.h"

static void move(Zone *zone, Entity *entity)
{
    Creature *creature = creature_of(entity);
    if (entity->state.conditions & CONDITION_HIDDEN)
        return;
    if (!actor_move_forced(zone, &creature->actor))
        route_follow(zone, &creature->route, &creature->actor);
    actor_finish_move(zone, &creature->actor);
}

static void tick(Zone *zone)
{
    wakefulness_each(zone, move);
}

const System roaming_system = {.tick = tick};
