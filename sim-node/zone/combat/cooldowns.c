#include "sim-node/zone/combat/cooldowns.h"

#include "sim-node/zone/core/zone_state.h"

#include <string.h>

void cooldown_start(const Zone *zone, Cooldowns *cooldowns, const Skill *skill)
{
    if (skill->cooldown_s <= 0)
        return;
    size_t soonest = 0;
    for (size_t index = 1; index < COOLDOWN_LIMIT; index++) {
        if (cooldowns->items[index].ends < cooldowns->items[soonest].ends)
            soonest = index;
    }
    cooldowns->items[soonest].skill = skill->id;
    cooldowns->items[soonest].ends = zone_tick_after(zone, skill->cooldown_s);
}

bool cooldown_is_over(const Zone *zone, const Cooldowns *cooldowns, const Skill *skill)
{
    for (size_t index = 0; index < COOLDOWN_LIMIT; index++) {
        if (cooldowns->items[index].skill == skill->id && zone->tick < cooldowns->items[index].ends)
            return false;
    }
    return true;
}

void cooldowns_show(const Zone *zone, const Cooldowns *cooldowns, EntityState *state)
{
    Cooldowns left = *cooldowns;
    memset(state->cooldowns, 0, sizeof state->cooldowns);
    for (size_t shown = 0; shown < COUNT_OF(state->cooldowns); shown++) {
        SkillCooldown *latest = &left.items[0];
        for (size_t index = 1; index < COOLDOWN_LIMIT; index++) {
            if (left.items[index].ends > latest->ends)
                latest = &left.items[index];
        }
        if (latest->ends <= zone->tick)
            return;
        state->cooldowns[shown] = *latest;
        latest->ends = 0;
    }
}
