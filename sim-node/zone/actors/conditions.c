#include "sim-node/zone/actors/conditions.h"

#include "sim-node/zone/core/zone_state.h"

static void set_timers(Entity *entity, uint32_t conditions, Tick ends)
{
    for (unsigned bit = 0; bit < CONDITION_BIT_COUNT; bit++) {
        if (conditions & 1U << bit)
            entity->condition_ends[bit] = ends;
    }
}

void condition_add(const Zone *zone, Entity *entity, uint32_t conditions, double seconds)
{
    entity->state.conditions |= conditions;
    if (seconds > 0)
        set_timers(entity, conditions, zone_tick_after(zone, seconds));
}

void condition_remove(Entity *entity, uint32_t conditions)
{
    entity->state.conditions &= ~conditions;
    set_timers(entity, conditions, 0);
}

void conditions_tick(const Zone *zone, Entity *entity)
{
    for (unsigned bit = 0; bit < CONDITION_BIT_COUNT; bit++) {
        if (entity->condition_ends[bit] != 0 && zone->tick >= entity->condition_ends[bit])
            condition_remove(entity, 1U << bit);
    }
}

bool conditions_make_immune(const Entity *entity)
{
    return entity->state.conditions & (CONDITION_DEAD | CONDITION_INVINCIBLE | CONDITION_HIDDEN);
}
