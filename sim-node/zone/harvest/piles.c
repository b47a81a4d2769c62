/* The stacks that players drop (INV-6), and what furniture spills (BUILD-12). Each pile is
 * inventory's, and its entity only shows it: the zone loads them as it starts, and changes one only
 * by the reply to an op. */
#include "messages/piles.h"
#include "core/log.h"
#include "rules/pickup.h"
#include "sim-node/zone/core/admin.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/harvest/harvest.h"
#include "sim-node/zone/interaction/hold.h"
#include "sim-node/zone/players/player.h"

DECLARE_SYSTEM(piles);
extern const EntityClass pile_class;

enum { UPKEEP_TICKS = TICKS_PER_SECOND / 2 };

typedef struct {
    Entity entity;
    uint32_t pickup; /* PICKUP_PILE */
    uint32_t count;
    PileId id;
    PileAccess access; /* of a spilt one */
    Vec3 stored_position;
    int64_t expires_at_ms;
    uint32_t listing; /* the latest that had it */
    bool reserved;    /* an op on it is with inventory */
} Pile;

typedef struct {
    Map by_number;
    uint32_t drops_under_way;
    bool loaded;       /* or being loaded */
    bool has_left_out; /* a pile whose item the pack lacks */
    bool has_ground_changed;
    Tick next_upkeep;

    uint32_t spilt_shown;
    uint32_t spilt_listings;
    bool wants_spilt;
    bool is_listing_spilt;
    bool has_unlisted_spilt;
} Piles;

static Piles *piles_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, piles);
}

static bool is_spilt(const Pile *pile)
{
    return pile->id.dropper == 0;
}

void piles_find_spilt(Zone *zone)
{
    piles_of(zone)->wants_spilt = true;
    piles_of(zone)->next_upkeep = zone->tick;
}

static void show_pile(Zone *zone, const PileView *view)
{
    Piles *piles = piles_of(zone);
    Pile *shown = map_get_id(&piles->by_number, view->id.number);
    if (shown)
        shown->listing = piles->spilt_listings;
    if (shown || view->count == 0)
        return;
    const Item *item = content_item(zone->content, view->item);
    if (!item) {
        LOG(LOG_WARNING, "pile left out: the pack lacks its item", LOG_TEXT("zone", zone->name),
            LOG_TEXT("item", view->item));
        piles->has_left_out = true;
        return;
    }
    EntityOptions options = {&item->row, .position = zone_free_ground(zone, view->position)};
    Pile *pile = entity_spawn(zone, &pile_class, options);
    if (!pile) {
        piles->wants_spilt |= view->id.dropper == 0; /* until the zone has room */
        return;
    }
    pile->count = (uint32_t)view->count;
    pile->pickup = PICKUP_PILE;
    pile->id = view->id;
    pile->expires_at_ms = view->expires_at_ms;
    pile->access = view->access;
    pile->stored_position = view->position;
    pile->listing = piles->spilt_listings;
    piles->spilt_shown += is_spilt(pile);
    map_put_id(&piles->by_number, view->id.number, pile);
}

static Pile *release_pile(Zone *zone, const CallReply *reply)
{
    Pile *pile = (Pile *)entity_get(zone, reply->context.entity);
    pile->reserved = false;
    return pile;
}

static void hide_pile(Zone *zone, Pile *pile)
{
    piles_of(zone)->spilt_shown -= is_spilt(pile);
    map_remove_id(&piles_of(zone)->by_number, pile->id.number);
    entity_remove(zone, &pile->entity);
}

/* A spilt one makes room for one that was not listed. A listing under way may still have it. */
static void remove_pile(Zone *zone, Pile *pile)
{
    const Piles *piles = piles_of(zone);
    if (is_spilt(pile) && (piles->has_unlisted_spilt || piles->is_listing_spilt))
        piles_find_spilt(zone);
    hide_pile(zone, pile);
}

/* Ahead of the player, or at their feet if a wall or the map's edge is in the way. */
static Vec3 landing_place(const Zone *zone, const Entity *dropper)
{
    Vec3 feet = dropper->state.position;
    Vec3 chest = vec3_add(feet, (Vec3){.y = zone->rules->player.chest_height_m});
    Vec3 facing = vec3_from_angles(dropper->state.yaw, 0);
    Vec3 ahead = vec3_advance(chest, facing, zone->rules->piles.distance_m);
    bool is_free = game_map_contains(zone->map, ahead) &&
                   collision_line_is_clear(zone->collision, chest, ahead);
    return zone_ground_at(zone, is_free ? ahead : feet);
}

static void take_drop_reply(Zone *zone, const CallReply *reply)
{
    piles_of(zone)->drops_under_way--;
    if (reply->refusal == ACCEPTED)
        show_pile(zone, reply->body);
    ticket_settle_by_reply(zone, reply);
}

/* A recalled drop's pile is shown already, by the first reply or by the load, or has gone. */
Refusal drop_command(Zone *zone, const ZoneCommand *command)
{
    const PartOfStack *part = command->body;
    ZoneCall call = {
        .method = &inventory_drop_method,
        .subject = command->player->id,
        .body = &(DropOrder){*part, landing_place(zone, &command->player->actor.entity)},
    };
    if (command->recall)
        return command_forward(zone, command, call);
    if (zone->map->is_dungeon)
        return REFUSE_NO_DROPS_HERE; /* the pile would outlive the run, out of reach */
    if (!player_is_alive(command->player))
        return REFUSE_WRONG_STATE;
    uint32_t dropped = entity_count(zone, &pile_class) - piles_of(zone)->spilt_shown;
    if (dropped + piles_of(zone)->drops_under_way >= ZONE_PILE_LIMIT)
        return REFUSE_ZONE_FULL;
    call.on_reply = take_drop_reply;
    Refusal refusal = command_forward(zone, command, call);
    piles_of(zone)->drops_under_way += refusal == ACCEPTED;
    return refusal;
}

static float reach_m(const Zone *zone, UNUSED const Entity *target)
{
    return zone->rules->interaction.item_reach_m;
}

static double hold_s(const Zone *zone, UNUSED const Entity *target)
{
    return pickup_hold_s(zone->rules, PICKUP_PILE);
}

/* ITEM-1: the first taker wins. */
static Refusal usable(UNUSED const Zone *zone, const Use *use)
{
    const Pile *pile = (const Pile *)use->target;
    if (is_spilt(pile) && !pile->access.is_public &&
        !player_has_access(use->player, pile->access.owner, pile->access.is_shared))
        return REFUSE_NO_ACCESS;
    return pile->reserved ? REFUSE_TAKEN : ACCEPTED;
}

static void report_pickup(Zone *zone, const CallReply *reply, const ItemCount *taken)
{
    player_tell(zone, reply->context.ticket.player_id, EVENT_PICKED_UP, taken);
    deed_publish(zone, reply->context.ticket.player_id,
                 (Deed){DEED_PILE, .key = taken->item, taken->count});
}

/* ITEM-2: what does not fit stays, and keeps its expiry. */
static void take_pickup_reply(Zone *zone, const CallReply *reply)
{
    Pile *pile = release_pile(zone, reply);
    bool is_gone = reply->refusal == REFUSE_NO_SUCH_TARGET;
    if (reply->refusal == ACCEPTED) {
        const PileTaking *taking = reply->body;
        report_pickup(zone, reply, &(ItemCount){pile->entity.type_key, taking->taken});
        pile->count = (uint32_t)taking->left;
        is_gone = taking->left == 0;
    }
    if (is_gone)
        remove_pile(zone, pile);
    ticket_settle_by_reply(zone, reply);
}

/* What is left may show another item, and so is a new entity. */
static void take_spilt_pickup_reply(Zone *zone, const CallReply *reply)
{
    Pile *pile = release_pile(zone, reply);
    if (reply->refusal == ACCEPTED || reply->refusal == REFUSE_NO_SUCH_TARGET)
        remove_pile(zone, pile);
    if (reply->refusal == ACCEPTED) {
        const SpiltPileTaking *taking = reply->body;
        for (size_t index = 0; index < taking->taken.count; index++)
            report_pickup(zone, reply, &taking->taken.items[index]);
        show_pile(zone, &taking->left);
    }
    ticket_settle_by_reply(zone, reply);
}

static bool pick_up(Zone *zone, const Use *use)
{
    Pile *pile = (Pile *)use->target;
    SpiltPileId spilt = {pile->id.number};
    ZoneCall call = {
        .method = &inventory_take_pile_method,
        .subject = use->player->id,
        .body = &pile->id,
        .payer = &use->player->actor.entity,
        .on_reply = take_pickup_reply,
        .context.entity = pile->entity.handle,
    };
    if (is_spilt(pile)) {
        call.method = &inventory_take_spilt_pile_method;
        call.body = &spilt;
        call.on_reply = take_spilt_pickup_reply;
    }
    pile->reserved = ticket_call(zone, use->ticket, call);
    return false;
}

static const Interactable interactable = {
    .reach_m = reach_m,
    .interact = {usable, hold_s, .act = pick_up},
};

static void take_expiry_reply(Zone *zone, const CallReply *reply)
{
    Pile *pile = release_pile(zone, reply);
    if (reply->refusal == ACCEPTED || reply->refusal == REFUSE_NO_SUCH_TARGET)
        remove_pile(zone, pile);
}

static void expire_if_due(Zone *zone, Entity *entity)
{
    Pile *pile = (Pile *)entity;
    if (pile->reserved || pile->expires_at_ms == 0 || zone->unix_ms < pile->expires_at_ms)
        return;
    entity_set_present(zone, entity, false);
    ZoneCall call = {
        .method = &inventory_expire_pile_method,
        .body = &pile->id,
        .on_reply = take_expiry_reply,
        .context.entity = entity->handle,
    };
    pile->reserved = call_send(zone, call) == ACCEPTED;
}

/* Its items go to the ledger's sink for expired drops, or for a spilt one the admins'. */
static Refusal expire_now(Zone *zone, Entity *pile, uint64_t request_id)
{
    if (((const Pile *)pile)->reserved)
        return REFUSE_ENTITY_IN_USE;
    ((Pile *)pile)->expires_at_ms = zone->unix_ms;
    expire_if_due(zone, pile);
    return removal_answer(zone, pile, request_id);
}

const EntityClass pile_class = {
    .name = "pile",
    .kind = ENTITY_ITEM,
    .size = sizeof(Pile),
    .cap = ZONE_PILE_LIMIT + SPILT_PILE_LIMIT,
    .shown = SHOWN_FIELDS(SHOWN(MODE, Pile, pickup), SHOWN(COUNT, Pile, count)),
    .interactable = &interactable,
    .remove = expire_now,
};

static void take_listing(Zone *zone, const CallReply *reply)
{
    piles_of(zone)->loaded &= reply->refusal == ACCEPTED;
    const PileViews *listing = reply->body;
    if (!listing)
        return;
    piles_of(zone)->next_upkeep = zone->tick; /* some may have expired while it was unloaded */
    piles_of(zone)->wants_spilt |= listing->has_unlisted;
    for (size_t index = 0; index < listing->piles.count; index++)
        show_pile(zone, &listing->piles.items[index]);
}

static void load(Zone *zone)
{
    ZoneCall call = {
        .method = &inventory_list_piles_method,
        .priority = CALL_UPKEEP,
        .on_reply = take_listing,
    };
    piles_of(zone)->loaded = call_send(zone, call) == ACCEPTED;
}

static void hide_if_unlisted(Zone *zone, Entity *entity)
{
    Pile *pile = (Pile *)entity;
    if (is_spilt(pile) && !pile->reserved && pile->listing != piles_of(zone)->spilt_listings)
        hide_pile(zone, pile);
}

static void take_spilt_listing(Zone *zone, const CallReply *reply)
{
    Piles *piles = piles_of(zone);
    const PileViews *listing = reply->body;
    piles->is_listing_spilt = false;
    piles->wants_spilt |= !listing;
    if (!listing)
        return;
    piles->has_unlisted_spilt = listing->has_unlisted;
    piles->spilt_listings++;
    for (size_t index = 0; index < listing->piles.count; index++)
        show_pile(zone, &listing->piles.items[index]);
    entity_each(zone, &pile_class, hide_if_unlisted);
}

static void list_spilt(Zone *zone)
{
    ZoneCall call = {
        .method = &inventory_list_spilt_piles_method,
        .body = &(SpiltPileQuery){zone->name},
        .priority = CALL_UPKEEP,
        .on_reply = take_spilt_listing,
    };
    piles_of(zone)->is_listing_spilt = call_send(zone, call) == ACCEPTED;
    piles_of(zone)->wants_spilt = !piles_of(zone)->is_listing_spilt;
}

/* A pile stays within reach when its floor goes, or is loaded after it, or it is built over. */
static void follow_ground(Zone *zone, Entity *entity)
{
    Vec3 place = zone_free_ground(zone, ((const Pile *)entity)->stored_position);
    if (vec3_distance(place, entity->state.position) > 0)
        entity_move(zone, entity, place);
}

static void on_solids_changed(Zone *zone, UNUSED const ZoneEvent *event)
{
    piles_of(zone)->has_ground_changed = true;
}

static void tick(Zone *zone)
{
    Piles *piles = piles_of(zone);
    if (zone->closing || zone->is_loading || zone->tick < piles->next_upkeep)
        return;
    piles->next_upkeep = zone->tick + UPKEEP_TICKS;
    if (!piles->loaded)
        load(zone);
    if (piles->wants_spilt && !piles->is_listing_spilt)
        list_spilt(zone);
    if (piles->has_ground_changed)
        entity_each(zone, &pile_class, follow_ground);
    piles->has_ground_changed = false;
    entity_each(zone, &pile_class, expire_if_due);
}

static void reload(Zone *zone, UNUSED const Content *previous)
{
    Piles *piles = piles_of(zone);
    if (piles->has_left_out)
        piles->loaded = false;
    piles->has_left_out = false;
}

static void stop(Zone *zone)
{
    map_free(&piles_of(zone)->by_number);
}

const System piles_system = {
    .state_size = sizeof(Piles),
    .tick = {[PHASE_UPKEEP] = tick},
    .on = {[ZONE_SOLIDS_CHANGED] = on_solids_changed},
    .reload = reload,
    .stop = stop,
};
