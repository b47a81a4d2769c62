#include "sim-node/zone/actors/health.h"

#include "sim-node/zone/core/settings.h"
#include "sim-node/zone/core/zone_state.h"

void health_init(Entity *entity, double hp, double max_hp)
{
    entity->health.max_hp = max_hp;
    entity->health.hp = fmin(fmax(hp, 0), max_hp);
    entity->state.max_hp = (float)max_hp;
    entity->state.hp = (float)entity->health.hp;
}

void health_rescale(Entity *entity, double max_hp)
{
    if (max_hp != entity->health.max_hp)
        health_init(entity, entity->health.hp / entity->health.max_hp * max_hp, max_hp);
}

void health_set(Zone *zone, Entity *entity, double hp)
{
    double old_hp = entity->health.hp;
    health_init(entity, hp, entity->health.max_hp);
    if (entity->health.hp != old_hp)
        entity_publish(zone, entity, (EntityEvent){.kind = ENTITY_HEALTH_CHANGED});
}

void health_lose(Zone *zone, Entity *entity, EntityEvent event)
{
    event.hit.old_hp = entity->health.hp;
    entity->health.hurt_at = zone->tick;
    health_set(zone, entity, event.hit.old_hp - event.hit.damage);
    event.hit.hp_lost = event.hit.old_hp - entity->health.hp;
    bool kills = !health_is_alive(entity);
    entity_publish(zone, entity, event);
    event.kind = ENTITY_DIED;
    if (kills)
        entity_publish(zone, entity, event);
}

void health_set_max(Zone *zone, Entity *entity, double max_hp)
{
    if (max_hp == entity->health.max_hp)
        return;
    health_init(entity, entity->health.hp, max_hp);
    entity_publish(zone, entity, (EntityEvent){.kind = ENTITY_HEALTH_CHANGED});
}

void health_init_as_asked(Entity *entity, double hp)
{
    if (hp > 0)
        health_init(entity, hp, fmax(hp, entity->health.max_hp));
}

static void set_timers(Entity *entity, uint32_t conditions, Tick ends)
{
    for (unsigned bit = 0; bit < CONDITION_BIT_COUNT; bit++) {
        if (conditions & 1U << bit)
            entity->condition_ends[bit] = ends;
    }
}

void condition_add(const Zone *zone, Entity *entity, uint32_t conditions, double seconds)
{
    entity->own_conditions |= conditions;
    entity->state.conditions |= conditions;
    if (seconds > 0)
        set_timers(entity, conditions, zone_tick_after(zone, seconds));
}

void condition_remove(Entity *entity, uint32_t conditions)
{
    entity->own_conditions &= ~conditions;
    entity->state.conditions = entity->own_conditions | entity->imposed_conditions;
    set_timers(entity, conditions, 0);
}

void conditions_impose(Entity *entity, uint32_t conditions)
{
    entity->imposed_conditions = conditions;
    entity->state.conditions = entity->own_conditions | conditions;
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

static bool is_another_players(uint64_t player_id, const Entity *target)
{
    Faction faction = target->health.fighter.faction;
    return player_id != 0 && target->state.player_id != player_id &&
           (faction == FACTION_PLAYER || faction == FACTION_OWNED);
}

static bool share_a_group(const Zone *zone, uint64_t left, uint64_t right)
{
    uint64_t group_id = zone_group_of(zone, left);
    return group_id != 0 && group_id == zone_group_of(zone, right);
}

bool health_is_rival(const Zone *zone, uint64_t player_id, const Entity *target)
{
    return zone_allows_pvp(zone) && is_another_players(player_id, target) &&
           !zone_is_safe_at(zone, target->state.position) &&
           !share_a_group(zone, player_id, target->state.player_id);
}

static double pvp_factor(const Zone *zone, uint64_t player_id, const Entity *target)
{
    if (!is_another_players(player_id, target))
        return 1;
    return health_is_rival(zone, player_id, target) ? zone->rules->damage.pvp_factor : 0;
}

double health_damage_factor(const Zone *zone, uint64_t player_id, const Entity *target)
{
    return pvp_factor(zone, player_id, target) * zone_damage_rate(zone, player_id, target) *
           (1 - target->health.resistance);
}
