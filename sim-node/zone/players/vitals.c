/* How a player heals and reels. */
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/roster.h"

/* STAT-5 */
static void regenerate(Zone *zone, Player *player)
{
    const PlayerRules *rules = &zone->rules->player;
    Entity *entity = &player->actor.entity;
    bool rested = zone->tick - entity->health.hurt_at > ticks_from_seconds(rules->heal_delay_s);
    if (rested && health_is_alive(entity))
        health_set(zone, entity, entity->health.hp + rules->heal_per_s * TICK_SECONDS);
}

static void tick(Zone *zone)
{
    roster_each(zone, regenerate);
}

/* MOVE-5 */
static void on_hurt(Zone *zone, Entity *entity, const EntityEvent *event)
{
    if (event->hit.hp_lost <= 0)
        return;
    entity->health.grace_ends = zone_tick_after(zone, zone->rules->player.hit_grace_s);
    action_stun(zone, actor_of(entity), zone->rules->player.hit_stun_s);
}

const System vitals_system = {
    .tick = tick,
    .listens_to = KIND_BIT(ENTITY_PLAYER),
    .listener.on = {[ENTITY_HURT] = on_hurt},
};
