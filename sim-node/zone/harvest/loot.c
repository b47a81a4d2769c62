#include "sim-node/zone/harvest/loot.h"

#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/character.h"
#include "sim-node/zone/players/player.h"

enum {
    LOOT_LIMIT = 8192,
    RETRY_TICKS = TICKS_PER_SECOND,
    PICKUP_CALL_LIMIT = PLAYER_CALL_LIMIT / 2, /* the rest are kept for what the player asks for */
};

typedef struct {
    Entity entity;
    const Item *item;
    char claim[CLAIM_LIMIT + 1];
    Tick dropped_at;
    Tick ready_at;
    bool reserved; /* its claim is with inventory */
} Loot;

const EntityClass loot_class = {
    .name = "loot",
    .kind = ENTITY_ITEM,
    .size = sizeof(Loot),
    .cap = LOOT_LIMIT,
};

void loot_scatter(Zone *zone, const Item *item, Vec3 centre, const char *claim)
{
    const HarvestRules *rules = &zone->rules->harvest;
    EntityOptions options = {&item->row,
                             .position = zone_random_ground(zone, centre, rules->drop_radius_m)};
    Loot *loot = entity_spawn(zone, &loot_class, options);
    if (!loot)
        return;
    loot->entity.state.count = 1;
    loot->item = item;
    text_copy(loot->claim, sizeof loot->claim, claim);
    loot->dropped_at = zone->tick;
    loot->ready_at = zone_tick_after(zone, rules->drop_delay_s);
}

static void take_reply(Zone *zone, const CallReply *reply)
{
    Loot *loot = (Loot *)entity_get(zone, reply->context.entity);
    if (reply->refusal == ACCEPTED)
        player_tell(zone, reply->context.number, EVENT_PICKED_UP, &(ItemCount){loot->item->key, 1});
    if (reply->refusal == ACCEPTED || reply->refusal == REFUSE_ALREADY_CLAIMED) {
        entity_remove(zone, &loot->entity);
        return;
    }
    loot->reserved = false;
    loot->ready_at = zone->tick + RETRY_TICKS;
}

static bool may_take(const Zone *zone, const Player *player, const Loot *loot)
{
    const Entity *entity = &player->actor.entity;
    float rise = fabsf(entity->state.position.y - loot->entity.state.position.y);
    return player_is_alive(player) && rise <= entity->body.height_m &&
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
        if (distance <= nearest && may_take(zone, player_of(entity), loot)) {
            nearest = distance;
            taker = player_of(entity);
        }
    }
    return taker;
}

static void offer(Zone *zone, Loot *loot)
{
    Player *taker = find_taker(zone, loot);
    if (!taker)
        return;
    ZoneCall call = {
        .method = &inventory_pick_up_method,
        .subject = taker->id,
        .body = &(LootClaim){loot->claim, loot->item->key},
        .payer = &taker->actor.entity,
        .on_reply = take_reply,
        .context = {.entity = loot->entity.handle, .number = taker->id},
    };
    loot->reserved = call_send(zone, call) == ACCEPTED;
}

static void tick_loot(Zone *zone, Entity *entity)
{
    Loot *loot = (Loot *)entity;
    double lifetime_s = zone->rules->harvest.drop_lifetime_s;
    if (loot->reserved)
        return;
    if (lifetime_s > 0 && zone_has_waited(zone, loot->dropped_at, lifetime_s))
        entity_remove(zone, entity);
    else if (zone->tick >= loot->ready_at)
        offer(zone, loot);
}

static void tick(Zone *zone)
{
    entity_each(zone, &loot_class, tick_loot);
}

const System loot_system = {.tick = tick};
