/* ITEM-1, ITEM-2: loot, from its drop to its claim. */
#include "motion/solid_set.h"
#include "rules/harvest.h"
#include "rules/pickup.h"
#include "rules/world_settings.h"
#include "sim-node/zone/core/admin.h"
#include "sim-node/zone/core/settings.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/fixtures/fixtures.h"
#include "sim-node/zone/harvest/harvest.h"
#include "sim-node/zone/interaction/hold.h"
#include "sim-node/zone/players/player.h"

#include <inttypes.h>

DECLARE_SYSTEM(loot);

enum {
    LOOT_LIMIT = 8192,
    UNCLAIMED_S = 300,
    RETRY_TICKS = TICKS_PER_SECOND,
    PICKUP_CALL_LIMIT = PLAYER_CALL_LIMIT / 2, /* the rest are kept for what the player asks for */
};

typedef struct Loot {
    Entity entity;   /* its `player_id` is its earner's, for as long as nobody else may take it */
    uint32_t pickup; /* how it is picked up */
    uint32_t count;
    const Item *item;
    char claim[CLAIM_LIMIT + 1];
    Tick dropped_at;
    Tick ready_at;
    bool is_private;
    bool reserved; /* it is lifted, or its claim is with inventory */

    /* While it is being picked up. */
    CommandTicket ticket; /* zeroed where no command asked for it */
    struct Loot *next;    /* in the same op; reserved loot is never removed */
} Loot;

/* What one player picks up in this tick, which becomes one op. */
typedef struct PickupGroup {
    Player *taker;
    Loot *first;
    Loot *last;
    size_t count;
    struct PickupGroup *next;
} PickupGroup;

typedef struct {
    Map by_player;
    PickupGroup *first;
    PickupGroup *last;
} PickupGroups;

static bool is_anothers(const Entity *loot, const Entity *taker)
{
    return loot->state.player_id != 0 && loot->state.player_id != taker->state.player_id;
}

static void scatter(Zone *zone, const LootRoll *roll, size_t index, int count)
{
    const HarvestRules *rules = &zone->rules->harvest;
    const Drop *drop = &roll->drops.items[index];
    Vec3 place = zone_random_ground_in_sight(zone, roll->centre, rules->drop_radius_m);
    EntityOptions options = {&drop->item->row, .position = zone_free_ground(zone, place)};
    Loot *loot = entity_spawn(zone, &loot_class, options);
    if (!loot)
        return;
    loot->count = (uint32_t)count;
    loot->pickup = drop->pickup;
    loot->entity.state.player_id = roll->earner;
    loot->is_private = roll->is_private;
    loot->item = drop->item;
    text_copy(loot->claim, sizeof loot->claim,
              arena_format(&zone->scratch, "%s.%zu", roll->name, index));
    loot->dropped_at = zone->tick;
    loot->ready_at = zone_tick_after(zone, rules->drop_delay_s);
}

void loot_roll(Zone *zone, const LootRoll *roll)
{
    for (size_t index = 0; index < roll->drops.count; index++) {
        int count = drop_roll(&roll->drops.items[index], &zone->rng);
        count = world_scale_drop(count, zone_settings(zone)->drop_rate, &zone->rng);
        if (count > 0)
            scatter(zone, roll, index, count);
    }
}

/* LOOT-1: each player who earns the kill gets a roll of their own. */
static void on_kill(Zone *zone, const ZoneEvent *event)
{
    const Creature *creature = creature_of(event->entity);
    for (size_t index = 0; index < event->earners.count; index++) {
        uint64_t earner = event->earners.items[index].player_id;
        const char *name =
            arena_format(&zone->scratch, "%s/%" PRIu64, creature_claim(zone, creature), earner);
        loot_roll(zone, &(LootRoll){creature->species->drops, event->entity->state.position, earner,
                                    .is_private = true, name});
    }
}

static LootClaim claim_of(const Loot *loot)
{
    return (LootClaim){loot->claim, loot->item->key, (int32_t)loot->count};
}

static Refusal remove_loot(Zone *zone, Entity *loot, uint64_t request_id)
{
    if (((const Loot *)loot)->reserved)
        return REFUSE_ENTITY_IN_USE;
    entity_remove(zone, loot);
    return removal_answer(zone, loot, request_id);
}

static void settle_claim(Zone *zone, Loot *loot, Refusal refusal)
{
    if (refusal == ACCEPTED || refusal == REFUSE_ALREADY_CLAIMED) {
        entity_remove(zone, &loot->entity);
        return;
    }
    loot_set_down(zone, &loot->entity, loot->entity.state.position);
    loot->ready_at = zone->tick + RETRY_TICKS;
}

/* `refusal` is that of the whole op. */
static void settle_pickups(Zone *zone, Loot *first, uint64_t taker, Refusal refusal,
                           RefusedPickupList refused)
{
    size_t cursor = 0;
    int32_t index = 0;
    for (Loot *loot = first; loot; loot = loot->next, index++) {
        Refusal outcome = refusal;
        if (cursor < refused.count && refused.items[cursor].index == index)
            outcome = refusal_from_code(refused.items[cursor++].code);
        ItemCount taken = {loot->item->key, (int32_t)loot->count};
        if (outcome == ACCEPTED) {
            player_tell(zone, taker, EVENT_PICKED_UP, &taken);
            deed_publish(zone, taker, (Deed){DEED_LOOT, .key = taken.item, taken.count});
        }
        settle_claim(zone, loot, outcome);
        ticket_settle(zone, loot->ticket, outcome);
    }
}

static void take_pickup_reply(Zone *zone, const CallReply *reply)
{
    const RefusedPickups *answer = reply->refusal ? &(RefusedPickups){{0}} : reply->body;
    settle_pickups(zone, (Loot *)entity_get(zone, reply->context.entity), reply->context.number,
                   reply->refusal, answer->refused);
}

static void send_group(Zone *zone, const PickupGroup *group)
{
    ASSERT(group->first);
    LootClaim claims[PICKUP_LIMIT];
    size_t count = 0;
    for (const Loot *loot = group->first; loot; loot = loot->next)
        claims[count++] = claim_of(loot);
    ZoneCall call = {
        .method = &inventory_pick_up_method,
        .subject = group->taker->id,
        .body = &(Pickups){{claims, count}},
        .payer = &group->taker->actor.entity,
        .on_reply = take_pickup_reply,
        .context = {.entity = group->first->entity.handle, .number = group->taker->id},
    };
    Refusal refusal = call_send(zone, call);
    if (refusal != ACCEPTED)
        settle_pickups(zone, group->first, group->taker->id, refusal, (RefusedPickupList){0});
}

static void send_pickups(Zone *zone)
{
    PickupGroups *groups = SYSTEM_STATE(zone, loot);
    for (const PickupGroup *group = groups->first; group; group = group->next) {
        send_group(zone, group);
        map_remove_id(&groups->by_player, group->taker->id);
    }
    groups->first = groups->last = NULL;
}

static void claim_for(Zone *zone, Loot *loot, Player *taker, CommandTicket ticket)
{
    loot->reserved = true;
    loot->ticket = ticket;
    loot->next = NULL;
    PickupGroups *groups = SYSTEM_STATE(zone, loot);
    PickupGroup *group = map_get_id(&groups->by_player, taker->id);
    if (!group || group->count == PICKUP_LIMIT) {
        group = ARENA_NEW(&zone->scratch, PickupGroup);
        group->taker = taker;
        *(groups->last ? &groups->last->next : &groups->first) = group;
        groups->last = group;
        map_put_id(&groups->by_player, taker->id, group);
    }
    *(group->last ? &group->last->next : &group->first) = loot;
    group->last = loot;
    group->count++;
}

static float reach_m(const Zone *zone, UNUSED const Entity *target)
{
    return zone->rules->interaction.item_reach_m;
}

static double hold_s(const Zone *zone, const Entity *target)
{
    return pickup_hold_s(zone->rules, ((const Loot *)target)->pickup);
}

static Refusal usable(UNUSED const Zone *zone, const Use *use)
{
    if (((const Loot *)use->target)->pickup == PICKUP_AUTO)
        return REFUSE_NOT_USABLE;
    if (is_anothers(use->target, &use->player->actor.entity))
        return REFUSE_NOT_YOURS;
    return ((const Loot *)use->target)->reserved ? REFUSE_TAKEN : ACCEPTED;
}

static bool pick_up(Zone *zone, const Use *use)
{
    claim_for(zone, (Loot *)use->target, use->player, use->ticket);
    return false;
}

static const Interactable interactable = {
    .reach_m = reach_m,
    .interact = {usable, hold_s, .act = pick_up},
};

static bool rebind(Zone *zone, Entity *entity)
{
    ((Loot *)entity)->item = content_item_by_id(zone->content, entity->state.type);
    return true;
}

const EntityClass loot_class = {
    .name = "loot",
    .kind = ENTITY_ITEM,
    .size = sizeof(Loot),
    .cap = LOOT_LIMIT,
    .shown = SHOWN_FIELDS(SHOWN(MODE, Loot, pickup), SHOWN(COUNT, Loot, count)),
    .interactable = &interactable,
    .rebind = rebind,
    .remove = remove_loot,
};

Entity *loot_lift(Zone *zone, const Entity *partner, const Item *item, float radius)
{
    Vec3 centre = partner->state.position;
    EntityList near = grid_near(zone, KIND_BIT(ENTITY_ITEM), centre, radius);
    Loot *nearest = NULL;
    for (size_t index = 0; index < near.count; index++) {
        if (near.items[index]->class != &loot_class)
            continue;
        Loot *loot = (Loot *)near.items[index];
        float distance = vec3_horizontal_distance(loot->entity.state.position, centre);
        if (loot->item == item && !loot->reserved && distance <= radius &&
            !is_anothers(&loot->entity, partner) && zone_is_exposed(zone, &loot->entity, centre)) {
            radius = distance;
            nearest = loot;
        }
    }
    if (!nearest)
        return NULL;
    nearest->reserved = true;
    entity_set_present(zone, &nearest->entity, false);
    return &nearest->entity;
}

void loot_set_down(Zone *zone, Entity *lifted, Vec3 position)
{
    ((Loot *)lifted)->reserved = false;
    entity_move(zone, lifted, zone_free_ground(zone, position));
    entity_set_present(zone, lifted, true);
}

static void take_stow_reply(Zone *zone, const CallReply *reply)
{
    if (reply->refusal == ACCEPTED)
        container_show(zone, reply->body);
    settle_claim(zone, (Loot *)entity_get(zone, reply->context.entity), reply->refusal);
}

void loot_stow(Zone *zone, Entity *lifted, const Entity *container, uint64_t owner)
{
    Loot *loot = (Loot *)lifted;
    float beside_m = container->body.radius_m + zone->rules->harvest.drop_radius_m;
    entity_move(zone, lifted,
                zone_random_ground_in_sight(zone, container->state.position, beside_m));
    ZoneCall call = {
        .method = &inventory_stow_loot_method,
        .body = &(LootDelivery){container_id(container, owner), claim_of(loot)},
        .on_reply = take_stow_reply,
        .fixture = container,
        .context.entity = lifted->handle,
    };
    Refusal refusal = call_send(zone, call);
    if (refusal != ACCEPTED)
        settle_claim(zone, loot, refusal);
}

static bool may_take(const Zone *zone, const Player *player, const Loot *loot)
{
    const Entity *entity = &player->actor.entity;
    float rise = fabsf(entity->state.position.y - loot->entity.state.position.y);
    return player_is_alive(player) && player->leaves_at == 0 &&
           !is_anothers(&loot->entity, entity) && rise <= entity->body.height_m &&
           entity->calls_under_way < PICKUP_CALL_LIMIT &&
           character_has_room(zone, player, loot->item);
}

/* ITEM-2: the nearest player with room. */
static Player *find_taker(Zone *zone, const Loot *loot)
{
    Vec3 position = loot->entity.state.position;
    float nearest = zone->rules->interaction.auto_pickup_m;
    EntityList near = grid_near(zone, KIND_BIT(ENTITY_PLAYER), position, nearest);
    Player *taker = NULL;
    for (size_t turn = 0; turn < near.count; turn++) {
        Entity *entity = near.items[(turn + zone->tick) % near.count];
        float distance = vec3_horizontal_distance(entity->state.position, position);
        if (distance <= nearest && may_take(zone, player_of(entity), loot) &&
            zone_is_exposed(zone, &loot->entity, entity->state.position)) {
            nearest = distance;
            taker = player_of(entity);
        }
    }
    return taker;
}

static void offer(Zone *zone, Loot *loot)
{
    Player *taker = find_taker(zone, loot);
    if (taker)
        claim_for(zone, loot, taker, (CommandTicket){0});
}

/* Where drops lie for ever, what nobody present may take would in time fill the zone. */
static bool has_expired(Zone *zone, const Loot *loot)
{
    double lifetime_s = zone->rules->harvest.drop_lifetime_s;
    if (lifetime_s > 0)
        return zone_has_waited(zone, loot->dropped_at, lifetime_s);
    return loot->is_private && zone_has_waited(zone, loot->dropped_at, UNCLAIMED_S) &&
           !player_find(zone, loot->entity.state.player_id);
}

static void tick_loot(Zone *zone, Entity *entity)
{
    Loot *loot = (Loot *)entity;
    if (!loot->is_private &&
        zone_has_waited(zone, loot->dropped_at, zone->rules->harvest.earner_only_s))
        entity->state.player_id = 0;
    if (loot->reserved)
        return;
    if (has_expired(zone, loot))
        entity_remove(zone, entity);
    else if (loot->pickup == PICKUP_AUTO && zone->tick >= loot->ready_at)
        offer(zone, loot);
}

static void tick(Zone *zone)
{
    entity_each(zone, &loot_class, tick_loot);
}

/* LOOT-1: a kill is paid whole, though its zone moves or stops before the loot is gathered. */
static void hand_over(Zone *zone, Entity *entity)
{
    Loot *loot = (Loot *)entity;
    if (!loot->is_private || loot->reserved)
        return;
    LootClaim claim = claim_of(loot);
    loot->reserved = true;
    call_send(zone, (ZoneCall){&inventory_pick_up_method, entity->state.player_id,
                               &(Pickups){{&claim, 1}}, .priority = CALL_REPEATED});
}

static void on_closing(Zone *zone, UNUSED const ZoneEvent *event)
{
    entity_each(zone, &loot_class, hand_over);
}

/* Loot follows a floor that is built over it, or that goes from under it. */
static void on_solids_changed(Zone *zone, const ZoneEvent *event)
{
    uint32_t cursor = 0;
    for (Entity *loot; (loot = entity_next(zone, &loot_class, &cursor));) {
        Vec3 position = loot->state.position;
        if (solid_set_touches(event->changed,
                              bounds_widen((Bounds){position, position}, SOLID_SKIN_M)))
            entity_move(zone, loot, zone_free_ground(zone, position));
    }
}

static void stop_pickups(Zone *zone)
{
    PickupGroups *groups = SYSTEM_STATE(zone, loot);
    map_free(&groups->by_player);
}

/* Pickups are sent after commands, loot and holds, each of which may make one. */
const System loot_system = {
    .state_size = sizeof(PickupGroups),
    .tick = {[PHASE_UPKEEP] = tick, [PHASE_INTERACTION] = send_pickups},
    .stop = stop_pickups,
    .on = {[ZONE_KILL] = on_kill,
           [ZONE_SOLIDS_CHANGED] = on_solids_changed,
           [ZONE_CLOSING] = on_closing},
};
