/* PAL-5: a partner that gathers one resource for a store. */
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/harvest/harvest.h"
#include "sim-node/zone/partners/partners.h"

typedef enum {
    WORK_APPROACH,
    WORK_STRIKE,
    WORK_CARRY,
    WORK_UNLOAD,
    WORK_STAGE_COUNT,
} WorkStage;

static Worker *worker_of(Entity *owner)
{
    return &party_of(player_of(owner))->ai.worker;
}

static void become(Zone *zone, Entity *owner, WorkStage next)
{
    machine_switch(zone, owner, &worker_of(owner)->machine, (int)next);
}

static bool yields(const NodeType *type, const Item *resource)
{
    for (size_t index = 0; index < type->drops.count; index++) {
        if (type->drops.items[index].item == resource)
            return true;
    }
    return false;
}

/* The null handle if there is none. */
static Handle nearest_node(Zone *zone, const Creature *partner, const Item *resource)
{
    const Entity *entity = &partner->actor.entity;
    float nearest = zone->rules->partners.work.search_m;
    EntityList near = grid_near(zone, KIND_BIT(ENTITY_NODE), entity->state.position, nearest);
    Handle node = {0};
    for (size_t index = 0; index < near.count; index++) {
        float distance = entity_distance(entity, near.items[index]);
        if (distance <= nearest && yields(((ResourceNode *)near.items[index])->type, resource)) {
            nearest = distance;
            node = near.items[index]->handle;
        }
    }
    return node;
}

/* NET-2: others see how much it carries. */
static void set_load_count(Zone *zone, Entity *owner, size_t count)
{
    worker_of(owner)->load_count = count;
    partner_for(zone, owner)->shown.load = (uint32_t)count;
}

/* True once it is there. A place that it cannot get to ends the order. */
static bool walk_to(Zone *zone, Entity *owner, const Entity *place, float within_m)
{
    Worker *worker = worker_of(owner);
    Creature *partner = partner_for(zone, owner);
    if (zone_can_reach(zone, &partner->actor.entity, place, within_m))
        return true;
    if (worker->has_set_out && !route_is_under_way(&partner->route))
        worker->resource = NULL;
    worker->has_set_out = true;
    float haste = worker->hurried ? (float)zone->rules->partners.work.hurry_factor : 1;
    route_go_to(&partner->route, place->state.position, partner->species->speed * haste);
    return false;
}

static void halt(Zone *zone, Entity *owner)
{
    route_stop(&partner_for(zone, owner)->route);
    worker_of(owner)->has_set_out = false;
}

static void enter_approach(Zone *zone, Entity *owner)
{
    Worker *worker = worker_of(owner);
    worker->node = nearest_node(zone, partner_for(zone, owner), worker->resource);
}

static void tick_approach(Zone *zone, Entity *owner)
{
    const Entity *node = entity_get(zone, worker_of(owner)->node);
    if (walk_to(zone, owner, node, zone->rules->partners.work.node_reach_m))
        become(zone, owner, WORK_STRIKE);
}

static void enter_strike(Zone *zone, Entity *owner)
{
    const WorkerRules *rules = &zone->rules->partners.work;
    double strike_s = rng_between(&zone->rng, rules->strike_min_s, rules->strike_max_s);
    worker_of(owner)->strike_ends = zone_tick_after(zone, strike_s);
}

/* It strikes as whichever tool suits the node. */
static void deal_blow(Zone *zone, Actor *striker, Entity *node)
{
    AttackType best = ATTACK_NORMAL;
    for (AttackType type = 0; type < ATTACK_TYPE_COUNT; type++) {
        if (node->health.multipliers[type] > node->health.multipliers[best])
            best = type;
    }
    double damage = zone->rules->partners.work.blow_damage;
    AttackData blow = {.min_damage = damage, .max_damage = damage};
    Attacker attacker = attacker_of(striker);
    Vec3 point = hit_body_centre(entity_hit_body(node));
    actor_face(striker, vec3_yaw(vec3_subtract(point, attacker.position)));
    if (hit_may_land(zone, &attacker, node))
        hit_land(zone, &(Hit){&attacker, &blow, best, point}, node);
}

static void lift_load(Zone *zone, Entity *owner)
{
    const WorkerRules *rules = &zone->rules->partners.work;
    Worker *worker = worker_of(owner);
    const Entity *partner = &partner_for(zone, owner)->actor.entity;
    size_t count = 0;
    for (const Entity *loot; count < (size_t)rules->load &&
                             (loot = loot_lift(zone, partner, worker->resource, rules->lift_m));)
        worker->load[count++] = loot->handle;
    set_load_count(zone, owner, count);
}

static void tick_strike(Zone *zone, Entity *owner)
{
    Worker *worker = worker_of(owner);
    Tick interval = ticks_from_seconds(zone->rules->partners.work.blow_interval_s);
    if (zone->tick >= worker->strike_ends) {
        lift_load(zone, owner);
        become(zone, owner, worker->load_count > 0 ? WORK_CARRY : WORK_APPROACH);
    } else if (interval == 0 || (zone->tick - worker->machine.entered_at) % interval == 0) {
        deal_blow(zone, &partner_for(zone, owner)->actor, entity_get(zone, worker->node));
    }
}

static void tick_carry(Zone *zone, Entity *owner)
{
    const Entity *store = entity_get(zone, worker_of(owner)->store);
    if (walk_to(zone, owner, store, zone->rules->partners.work.store_reach_m))
        become(zone, owner, WORK_UNLOAD);
}

static void tick_unload(Zone *zone, Entity *owner)
{
    Worker *worker = worker_of(owner);
    if (!zone_has_waited(zone, worker->machine.entered_at, zone->rules->partners.work.unload_s))
        return;
    for (size_t index = 0; index < worker->load_count; index++)
        loot_stow(zone, entity_get(zone, worker->load[index]), entity_get(zone, worker->store),
                  player_of(owner)->id);
    set_load_count(zone, owner, 0);
    become(zone, owner, WORK_APPROACH);
}

static const State states[WORK_STAGE_COUNT] = {
    [WORK_APPROACH] = {.enter = enter_approach, .tick = tick_approach, .exit = halt},
    [WORK_STRIKE] = {.enter = enter_strike, .tick = tick_strike},
    [WORK_CARRY] = {.tick = tick_carry, .exit = halt},
    [WORK_UNLOAD] = {.tick = tick_unload},
};

void worker_start(Zone *zone, Entity *owner)
{
    machine_start(zone, owner, &worker_of(owner)->machine, states);
}

void worker_tick(Zone *zone, Entity *owner)
{
    Worker *worker = worker_of(owner);
    const Entity *node = entity_get(zone, worker->node);
    const Entity *store = entity_get(zone, worker->store);
    if (!node || !node->present || !store || !store->present ||
        !player_may_use(player_of(owner), store)) {
        worker->resource = NULL;
        return;
    }
    if (entity_is_piece(store))
        entity_touch(zone, store);
    if (partner_for(zone, owner)->actor.shown.action != ACTION_STUN)
        machine_tick(zone, owner, &worker->machine);
}

void worker_stop(Zone *zone, Entity *owner)
{
    Worker *worker = worker_of(owner);
    Vec3 ground = zone_ground_at(zone, partner_for(zone, owner)->actor.entity.state.position);
    for (size_t index = 0; index < worker->load_count; index++)
        loot_set_down(zone, entity_get(zone, worker->load[index]), ground);
    set_load_count(zone, owner, 0);
    halt(zone, owner);
}

static Refusal check_order(Zone *zone, const Player *owner, const Item *resource,
                           const Entity *store)
{
    const Creature *partner = partner_of(zone, owner);
    if (!partner)
        return REFUSE_NO_PARTNER;
    const PalView *pal = party_pal(owner, owner->pal_out);
    if (pal && pal->reserved)
        return REFUSE_PAL_IS_RESERVED;
    if (!resource)
        return REFUSE_UNKNOWN_ITEM;
    if (!store || store->state.kind != ENTITY_CONTAINER ||
        !entity_get(zone, nearest_node(zone, partner, resource)))
        return REFUSE_NO_SUCH_TARGET;
    bool is_near =
        entity_distance(&owner->actor.entity, store) <= zone->rules->partners.work.search_m;
    return is_near ? ACCEPTED : REFUSE_OUT_OF_REACH;
}

/* The same order again changes only the haste. */
Refusal order_work_command(Zone *zone, const ZoneCommand *command)
{
    const WorkOrder *order = command->body;
    const Item *resource = content_item(zone->content, order->item);
    Entity *store;
    if (player_find_target(zone, command->player, order->store, &store) == REFUSE_NO_ACCESS)
        return REFUSE_NO_ACCESS;
    Refusal refusal = check_order(zone, command->player, resource, store);
    if (refusal != ACCEPTED)
        return refusal;
    Worker *worker = &party_of(command->player)->ai.worker;
    if (resource != worker->resource || store != entity_get(zone, worker->store))
        partner_ai_interrupt(zone, command->player);
    worker->resource = resource;
    worker->store = store->handle;
    worker->hurried = order->hurry;
    ticket_settle(zone, command->ticket, ACCEPTED);
    return ACCEPTED;
}

Refusal stop_work_command(Zone *zone, const ZoneCommand *command)
{
    party_of(command->player)->ai.worker.resource = NULL;
    ticket_settle(zone, command->ticket, ACCEPTED);
    return ACCEPTED;
}
