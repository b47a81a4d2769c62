/* A node's life, and its part of the checkpoint. */
#include "rules/harvest.h"
#include "sim-node/zone/actors/health.h"
#include "sim-node/zone/core/admin.h"
#include "sim-node/zone/core/placements.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/harvest/harvest.h"

DECLARE_SYSTEM(nodes);

enum { BUILT_OVER_WAIT_MS = 10 * MS_PER_SECOND };
extern const EntityClass node_class;

typedef struct {
    Orphans orphans;
    ReturnTimer returns;
} Nodes;

static Nodes *nodes_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, nodes);
}

static bool rebind(Zone *zone, Entity *entity)
{
    ResourceNode *node = (ResourceNode *)entity;
    node->type = content_node_by_id(zone->content, entity->state.type);
    entity->health.multipliers = node->type->multipliers;
    health_rescale(entity, node->type->hp);
    return true;
}

/* Whole. NULL when the zone holds all that it can. */
static ResourceNode *node_spawn(Zone *zone, const NodeType *type, const char *placement,
                                Vec3 position, float yaw)
{
    ResourceNode *node =
        entity_spawn(zone, &node_class, (EntityOptions){&type->row, position, yaw, type->body});
    if (!node)
        return NULL;
    node->type = type;
    text_copy(node->placement, sizeof node->placement, placement);
    node->entity.health.fighter.faction = FACTION_RESOURCE;
    node->entity.health.multipliers = type->multipliers;
    health_init(&node->entity, type->hp, type->hp);
    return node;
}

/* A linear search. NULL if there is none. */
static ResourceNode *node_find(const Zone *zone, const char *placement)
{
    uint32_t cursor = 0;
    ResourceNode *node = entity_next(zone, &node_class, &cursor);
    while (node && !text_equal(node->placement, placement))
        node = entity_next(zone, &node_class, &cursor);
    return node;
}

static Refusal spawn_node(Zone *zone, const SpawnOrder *order)
{
    const NodeType *type = content_node(zone->content, order->request->type);
    if (!type)
        return REFUSE_UNKNOWN_TYPE;
    if (order->request->hp > type->hp) {
        failure_set(order->why, "hp must be at most %g", type->hp);
        return REFUSE_OUT_OF_RANGE;
    }
    const char *placement = spawn_placement(zone, order);
    ResourceNode *node = node_find(zone, placement);
    if (!node) {
        node = node_spawn(zone, type, placement, order->ground, 0);
        if (!node)
            return REFUSE_ZONE_FULL;
        node->is_spawned = true;
        health_init_as_asked(&node->entity, order->request->hp);
    }
    *order->made = &node->entity;
    return ACCEPTED;
}

/* Absent until it returns, with no drops. */
static void node_fell(Zone *zone, ResourceNode *node)
{
    health_init(&node->entity, 0, node->type->hp);
    node->returns_at_ms = zone->unix_ms + llround(zone->rules->harvest.respawn_s * MS_PER_SECOND);
    entity_set_present(zone, &node->entity, false);
    return_timer_add(&nodes_of(zone)->returns, node->returns_at_ms);
}

static Refusal remove_node(Zone *zone, Entity *entity, uint64_t request_id)
{
    ResourceNode *node = (ResourceNode *)entity;
    if (node->is_spawned)
        entity_remove(zone, entity);
    else
        node_fell(zone, node);
    return removal_answer(zone, entity, request_id);
}

static bool keeps_body(UNUSED const Zone *zone, const Entity *entity, const Content *next)
{
    return body_size_equal(entity->body, content_node_by_id(next, entity->state.type)->body);
}

static bool is_solid(const Zone *zone, const Entity *entity)
{
    return content_node_by_id(zone->content, entity->state.type)->solid;
}

const EntityClass node_class = {
    .name = "node",
    .kind = ENTITY_NODE,
    .size = sizeof(ResourceNode),
    .cap = NODE_LIMIT,
    .traits = TRAIT_SCENERY | TRAIT_HITTABLE | TRAIT_STOPS_THROWS | TRAIT_SPAWNS_WITH_HP,
    .rebind = rebind,
    .is_solid = is_solid,
    .can_reload = keeps_body,
    .spawn = spawn_node,
    .remove = remove_node,
};

static const char *claim_stem(Zone *zone, const ResourceNode *node)
{
    return claim_of_placement(zone, "node", node->placement, node->generation);
}

/* NODE-3: a roll tries each of the node's drops on its own. */
static void roll_drops(Zone *zone, const ResourceNode *node, int roll, uint64_t earner)
{
    const char *name = arena_format(&zone->scratch, "%s/%d", claim_stem(zone, node), roll);
    loot_roll(zone,
              &(LootRoll){node->type->drops, node->entity.state.position, earner, .name = name});
}

/* NODE-2: each share of HP that is lost earns a roll. */
static void on_hurt(Zone *zone, Entity *entity, const EntityEvent *event)
{
    const Health *health = &entity->health;
    HarvestRolls rolls =
        harvest_rolls(&zone->rules->harvest, health->max_hp, event->hit.old_hp, health->hp);
    for (int index = 0; index < rolls.count; index++)
        roll_drops(zone, (ResourceNode *)entity, rolls.first + index,
                   event->hit.attacker->player_id);
}

static void pay_destroyer(Zone *zone, const ResourceNode *node, uint64_t player_id)
{
    XpClaim claim = {arena_format(&zone->scratch, "%s/xp", claim_stem(zone, node)), node->type->xp};
    ZoneCall call = {&inventory_claim_xp_method, player_id, &claim, .priority = CALL_EARNED};
    call_send(zone, call);
}

/* NODE-4: whoever destroys a node gets its XP. */
static void on_died(Zone *zone, Entity *entity, const EntityEvent *event)
{
    ResourceNode *node = (ResourceNode *)entity;
    if (node->type->xp > 0 && event->hit.attacker->player_id != 0)
        pay_destroyer(zone, node, event->hit.attacker->player_id);
    node_fell(zone, node);
}

static void return_if_due(Zone *zone, Entity *entity)
{
    ResourceNode *node = (ResourceNode *)entity;
    if (entity->present)
        return;
    if (zone->unix_ms >= node->returns_at_ms &&
        zone_is_built_on(zone, entity->state.position, entity->body.radius_m))
        node->returns_at_ms = zone->unix_ms + BUILT_OVER_WAIT_MS; /* BUILD-7: not inside a house */
    if (zone->unix_ms < node->returns_at_ms) {
        return_timer_add(&nodes_of(zone)->returns, node->returns_at_ms);
        return;
    }
    node->generation++;
    node->returns_at_ms = 0;
    health_init(entity, node->type->hp, node->type->hp);
    entity_set_present(zone, entity, true);
}

static void tick(Zone *zone)
{
    if (return_timer_take(zone, &nodes_of(zone)->returns))
        entity_each(zone, &node_class, return_if_due);
}

/* Sets out a zone's nodes from its map and its checkpoint, and writes them back. */

static ResourceNode *respawn_saved(Zone *zone, const SavedNode *saved)
{
    const NodeType *type = content_node(zone->content, saved->type);
    if (!type || !game_map_contains(zone->map, saved->position))
        return NULL;
    ResourceNode *node =
        node_spawn(zone, type, saved->placement, zone_free_ground(zone, saved->position), 0);
    if (node)
        node->is_spawned = true;
    return node;
}

static bool restore(Zone *zone, const Map *placed, const void *record)
{
    const SavedNode *saved = record;
    ResourceNode *node = text_is_empty(saved->type) ? map_get_text(placed, saved->placement)
                                                    : respawn_saved(zone, saved);
    if (!node)
        return false;
    node->generation = saved->generation;
    node->returns_at_ms = saved->returns_at_ms;
    return_timer_add(&nodes_of(zone)->returns, node->returns_at_ms);
    health_init(&node->entity, saved->hp, node->type->hp);
    entity_set_present(zone, &node->entity, health_is_alive(&node->entity));
    return true;
}

static void *set_out(Zone *zone, const Placement *place)
{
    return node_spawn(zone, place->node, place->key, place->position, place->yaw);
}

static const PlacedKind placed_nodes = {offsetof(GameMap, nodes), &SavedNode_type, set_out,
                                        restore};

static bool start(Zone *zone, const ZoneOrigin *origin, Failure *failure)
{
    if (zone->map->nodes.count > NODE_LIMIT)
        return FAIL(failure, "map \"%s\" has more than %d nodes", zone->map->key, NODE_LIMIT);
    SavedNodeList saved = origin->checkpoint.nodes;
    placed_start(zone, &placed_nodes, &nodes_of(zone)->orphans,
                 (RecordList){saved.items, saved.count});
    return true;
}

static bool is_as_placed(const ResourceNode *node)
{
    return !node->is_spawned && node->generation == 0 && node->entity.health.hp == node->type->hp;
}

static void save(Zone *zone, ZoneCheckpoint *checkpoint)
{
    const Nodes *nodes = nodes_of(zone);
    size_t room = entity_count(zone, &node_class) + nodes->orphans.count;
    SavedNodeList list = {ARENA_ARRAY(&zone->scratch, SavedNode, room), 0};
    uint32_t cursor = 0;
    for (const ResourceNode *node; (node = entity_next(zone, &node_class, &cursor));) {
        if (is_as_placed(node))
            continue;
        list.items[list.count++] = (SavedNode){
            .placement = node->placement,
            .hp = node->entity.health.hp,
            .generation = node->generation,
            .returns_at_ms = node->returns_at_ms,
            .type = node->is_spawned ? node->type->key : "",
            .position = node->is_spawned ? node->entity.state.position : (Vec3){0},
        };
    }
    list.count += orphans_copy(&nodes->orphans, list.items + list.count);
    checkpoint->nodes = list;
}

static void stop(Zone *zone)
{
    orphans_free(&nodes_of(zone)->orphans);
}

static void reload(Zone *zone, const Content *previous)
{
    placed_reload(zone, &placed_nodes, &nodes_of(zone)->orphans, previous);
}

static bool can_reload(const Zone *zone, const Content *next)
{
    return placements_are_kept(zone, next, placed_nodes.list);
}

const System nodes_system = {
    .state_size = sizeof(Nodes),
    .start = start,
    .tick = {[PHASE_UPKEEP] = tick},
    .can_reload = can_reload,
    .reload = reload,
    .save = save,
    .stop = stop,
    .listens_to = KIND_BIT(ENTITY_NODE),
    .listener.on = {[ENTITY_HURT] = on_hurt, [ENTITY_DIED] = on_died},
};
