/* How a player heals, reels, is in combat, and comes back to life. */
#include "sim-node/zone/actors/status.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"

/* STAT-5: a player who has not been hurt for a while heals. */
static void regenerate(Zone *zone, Player *player)
{
    const PlayerRules *rules = &zone->rules->player;
    Entity *entity = &player->actor.entity;
    bool rested = zone->tick - entity->health.hurt_at > ticks_from_seconds(rules->heal_delay_s);
    if (rested && health_is_alive(entity))
        health_set(zone, entity, entity->health.hp + rules->heal_per_s * TICK_SECONDS);
}

/* MOVE-5: damage stuns a player, and then no hit lands for a moment. */
static void reel(Zone *zone, Entity *entity, const EntityEvent *event)
{
    if (event->hit.hp_lost <= 0)
        return;
    entity->health.grace_ends = zone_tick_after(zone, zone->rules->player.hit_grace_s);
    action_stun(zone, actor_of(entity), zone->rules->player.hit_stun_s);
}

/* LEAVE-2: a player is in combat for a while after they or their partner hit a creature, or were
 * hit by one. Traps, nodes and props make no fight. */

static void restart_combat_timer(Zone *zone, uint64_t player_id)
{
    Player *player = player_find(zone, player_id);
    if (player)
        player->combat_ends = zone_tick_after(zone, zone->rules->player.combat_s);
}

static void note_fight(Zone *zone, Entity *victim, const EntityEvent *event)
{
    if (event->hit.attacker->entity_id == 0)
        return;
    restart_combat_timer(zone, victim->state.player_id);
    restart_combat_timer(zone, event->hit.attacker->player_id);
}

static void note_checkpoint(Zone *zone, Player *player)
{
    if (!player_is_alive(player))
        return;
    Vec3 position = player->actor.entity.state.position;
    for (size_t index = 0; index < zone->map->checkpoints.count; index++) {
        const RespawnPoint *point = &zone->map->checkpoints.items[index];
        if (fabsf(point->position.x - position.x) <= point->radius_m &&
            vec3_distance(point->position, position) <= point->radius_m)
            player->last_checkpoint = (LastCheckpoint){zone->map->id, (uint32_t)point->id};
    }
}

static void tick(Zone *zone)
{
    players_each(zone, note_checkpoint);
    players_each(zone, regenerate);
}

static RespawnPoint respawn_point(const GameMap *map, LastCheckpoint last)
{
    for (size_t index = 0; last.map == map->id && index < map->checkpoints.count; index++) {
        if ((uint32_t)map->checkpoints.items[index].id == last.point)
            return map->checkpoints.items[index];
    }
    return (RespawnPoint){.position = map->spawn, .yaw = map->spawn_yaw};
}

Refusal respawn_command(Zone *zone, const ZoneCommand *command)
{
    Actor *actor = &command->player->actor;
    RespawnPoint point = respawn_point(zone->map, command->player->last_checkpoint);
    actor_place(zone, actor, zone_place_for(zone, &actor->entity, point.position), point.yaw);
    health_set(zone, &actor->entity, actor->entity.health.max_hp);
    status_reset(zone, actor); /* its gear holds effects again, which may raise the maximum */
    health_set(zone, &actor->entity, actor->entity.health.max_hp);
    stamina_fill(actor);
    action_enter(zone, actor, ACTION_NORMAL);
    ticket_settle(zone, command->ticket, ACCEPTED);
    return ACCEPTED;
}

static void on_hurt(Zone *zone, Entity *entity, const EntityEvent *event)
{
    if (player_of(entity))
        reel(zone, entity, event);
    note_fight(zone, entity, event);
}

const System vitals_system = {
    .tick = {[PHASE_UPKEEP] = tick},
    .listens_to = ACTOR_KINDS,
    .listener.on = {[ENTITY_HURT] = on_hurt},
};
