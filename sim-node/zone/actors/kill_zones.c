/* MOVE-6: the map's boxes that kill whoever sets foot in them, invincible or not. */
#include "sim-node/zone/actors/actor.h"
#include "sim-node/zone/combat/hit.h"
#include "sim-node/zone/core/system.h"

/* Nobody is to blame, and it does nothing else. */
static void slay(Zone *zone, Entity *entity)
{
    static const AttackData NO_ATTACK = {0};
    Attacker nobody = {.position = entity->state.position};
    EntityEvent death = {ENTITY_DIED, .hit = {&nobody, &NO_ATTACK, entity->health.hp}};
    health_set(zone, entity, 0);
    entity_publish(zone, entity, death);
}

static void check_actor(Zone *zone, Actor *actor)
{
    Entity *entity = &actor->entity;
    for (size_t index = 0; index < zone->map->kill_zones.count; index++) {
        const KillZone *box = &zone->map->kill_zones.items[index];
        if (health_is_alive(entity) &&
            kill_zone_is_crossed(box, actor->previous_position, entity->state.position))
            slay(zone, entity);
    }
}

static void tick(Zone *zone)
{
    if (zone->map->kill_zones.count > 0)
        actor_each_active(zone, check_actor);
}

const System kill_zones_system = {.tick = tick};
