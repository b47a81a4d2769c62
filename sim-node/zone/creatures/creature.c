#include "sim-node/zone/creatures/creature.h"

#include "rules/level.h"

#include <inttypes.h>

enum { CREATURE_LIMIT = 8192 };

const EntityClass creature_class = {
    .name = "creature",
    .kind = ENTITY_CREATURE,
    .size = sizeof(Creature),
    .cap = CREATURE_LIMIT,
};

Creature *creature_spawn(Zone *zone, const Species *species, int level, Vec3 position, float yaw)
{
    EntityOptions options = {&species->row, zone_ground_at(zone, position), yaw, species->body};
    Creature *creature = entity_spawn(zone, &creature_class, options);
    if (!creature)
        return NULL;
    Actor *actor = &creature->actor;
    Entity *entity = &actor->entity;
    actor_init(zone, actor, FACTION_WILD);
    creature->species = species;
    creature->home = entity->state.position;

    double scale = level_creature_scale(&zone->content->levels, level);
    entity->state.level = (uint32_t)level;
    entity->health.fighter.elements = species->elements;
    entity->health.has_weak_point = species->weak_point;
    health_init(entity, species->hp * scale, species->hp * scale);
    actor->damage_factor = scale;
    actor->knockback.factor = species->knock_factor;
    stamina_set_max(actor, species->stamina);
    stamina_fill(actor);
    wild_mind_start(zone, entity);
    if (species->boss) {
        wild_mind_suspend(zone, entity);
        boss_mind_start(zone, entity);
    }
    return creature;
}

void creature_deactivate(Zone *zone, Creature *creature)
{
    Actor *actor = &creature->actor;
    condition_add(zone, &actor->entity, CONDITION_HIDDEN, 0);
    action_enter(zone, actor, ACTION_NORMAL);
    actor->knockback.ticks_left = 0;
    wild_mind_suspend(zone, &actor->entity);
}

void creature_reactivate(Zone *zone, Creature *creature, Handle target)
{
    condition_remove(&creature->actor.entity, CONDITION_HIDDEN);
    wild_mind_provoke(zone, &creature->actor.entity, target);
}

const char *creature_claim(Zone *zone, const Creature *creature)
{
    return arena_format(&zone->scratch, "wild/%s/%" PRId64 "/%" PRIu32, zone->name, zone->epoch,
                        creature->actor.entity.state.id);
}
