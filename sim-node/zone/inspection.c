/* What a host may read of a zone between steps. */
#include "sim-node/zone/building/structures.h"
#include "sim-node/zone/capture/spheres.h"
#include "sim-node/zone/checkpoints.h"
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/creatures/dormancy.h"
#include "sim-node/zone/creatures/route.h"
#include "sim-node/zone/dungeons/dungeons.h"
#include "sim-node/zone/harvest/harvest.h"
#include "sim-node/zone/players/player.h"
#include "sim-node/zone/props/props.h"
#include "sim-node/zone/scripting/scripting.h"
#include "sim-node/zone/zone.h"

Tick zone_tick(const Zone *zone)
{
    return zone->tick;
}

bool zone_is_closed(const Zone *zone)
{
    return checkpoints_are_finished(zone) && zone->calls.changes_under_way == 0 &&
           !spheres_are_in_flight(zone) && scripts_are_idle(zone) && structures_are_settled(zone);
}

bool zone_is_empty(const Zone *zone)
{
    return entity_count(zone, &player_class) == 0;
}

bool zone_is_at_rest(const Zone *zone)
{
    for (size_t index = 0; index < entity_class_count; index++) {
        const EntityClass *class = entity_classes[index];
        if ((class->traits & TRAIT_KEEPS_AWAKE) && entity_count(zone, class) > 0)
            return false;
    }
    return !physics_is_awake(bodies_world(zone)) && creatures_awake(zone).count == 0 &&
           scripts_are_idle(zone) && structures_are_settled(zone);
}

double zone_loot_lifetime_s(const Zone *zone)
{
    double lifetime_s = zone->rules->harvest.drop_lifetime_s;
    return entity_count(zone, &loot_class) == 0 ? 0 : lifetime_s > 0 ? lifetime_s : INFINITY;
}

uint32_t zone_slot_count(const Zone *zone)
{
    return pool_extent(zone->entities.slots);
}

ZoneEntity zone_entity(const Zone *zone, uint32_t slot)
{
    if (slot >= zone->entities.shown.count)
        return (ZoneEntity){0};
    const ShownSlot *shown = &zone->entities.shown.items[slot];
    return (ZoneEntity){shown->entity, shown->class_index};
}

size_t zone_class_count(void)
{
    return entity_class_count;
}

ShownFields zone_class_fields(const Zone *zone, size_t class_index)
{
    return zone->entities.stores[class_index].shown;
}

/* Scenery that nothing has touched is still looked at now and then, so a change is never missed. */
bool zone_slot_is_due(const Zone *zone, uint32_t slot)
{
    enum { LOOK_TICKS = 8 };
    const ShownSlot *shown = &zone->entities.shown.items[slot];
    return !shown->is_still | (zone->tick - shown->touched_at <= 1) |
           ((zone->tick + slot) % LOOK_TICKS == 0);
}

bool zone_find_avatar(const Zone *zone, uint64_t player_id, ZoneAvatar *avatar)
{
    const Player *player = player_find(zone, player_id);
    if (!player || !player_has_arrived(player))
        return false;
    *avatar = (ZoneAvatar){player->actor.entity.handle.index, walking_own_state(zone, player)};
    avatar->own.sealed = instance_standing_barriers(zone);
    return true;
}

size_t zone_navigation_size(const Zone *zone)
{
    return routes_mesh_size(zone);
}

bool zone_pool_use(const Zone *zone, size_t index, ZonePoolUse *use)
{
    const struct {
        const char *name;
        const Pool *pool;
    } others[] = {{"call", zone->calls.under_way}, {"body", physics_body_pool(bodies_world(zone))}};
    if (index >= entity_class_count + COUNT_OF(others))
        return false;
    bool is_class = index < entity_class_count;
    size_t other = index - entity_class_count;
    const Pool *pool = is_class ? zone->entities.stores[index].pool : others[other].pool;
    const char *name = is_class ? entity_classes[index]->name : others[other].name;
    *use = (ZonePoolUse){name, pool_size(pool), pool_used(pool)};
    return true;
}

const Content *zone_content(const Zone *zone)
{
    return zone->content;
}

bool zone_is_for_a_run(const Zone *zone)
{
    return zone->map->dungeon != NULL;
}
