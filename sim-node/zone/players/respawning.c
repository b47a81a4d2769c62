#include "sim-node/zone/players/respawning.h"

#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/roster.h"
#include "sim-node/zone/tables/command_handlers.h"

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
    roster_each(zone, note_checkpoint);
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
    actor_place(zone, actor, point.position, point.yaw);
    health_set(zone, &actor->entity, actor->entity.health.max_hp);
    stamina_fill(actor);
    action_enter(zone, actor, ACTION_NORMAL);
    ticket_settle(zone, command->ticket, ACCEPTED);
    return ACCEPTED;
}

const System respawning_system = {.tick = tick};
