/* TRADE-2 to TRADE-4: a window, from its opening to its outcome.
 *
 * What is offered stays its owner's to use, and the services refuse the trade if any of it has gone
 * or changed. Once the op has left, only its answer ends the window, whatever the players do. */
#include "rules/party.h"
#include "rules/trade.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/trade/trade.h"

#include <stdlib.h>

DECLARE_SYSTEM(trades);

/* An offer that waits for the pals service to describe its creatures. */
typedef struct {
    uint64_t serial; /* unique in the zone; 0 while there is none */
    CommandTicket ticket;
    const TradeOffer *offer;
    Arena arena;
} PendingOffer;

typedef struct Trade Trade;
typedef struct Trader Trader;

struct Trader {
    Trade *trade;
    const Trader *other;
    char name[ENTITY_NAME_SIZE];
    TradeSide side;
    Arena arena; /* of `side` */
    bool has_accepted;
    PendingOffer pending;
};

struct Trade {
    Trader traders[2];
    TradeState state;
    int64_t revision;
    Tick used_at;
    bool is_storing;
};

typedef struct {
    ARRAY(Trade *) all; /* with those that have ended since the last tick */
    Map traders;        /* of the open ones, by player id */
    uint64_t last_serial;
} Trades;

#define FOR_EACH_TRADER(trader, trade) \
    for (Trader * (trader) = (trade)->traders; (trader) < (trade)->traders + 2; (trader)++)

static Trades *trades_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, trades);
}

/* NULL for a player with no window. */
static Trader *trader_of(const Zone *zone, uint64_t player_id)
{
    return map_get_id(&trades_of(zone)->traders, player_id);
}

bool trade_is_under_way(const Zone *zone, const Player *player)
{
    return trader_of(zone, player->id) != NULL;
}

bool trade_is_in_reach(const Zone *zone, const Player *one, const Player *other)
{
    return entity_distance(&one->actor.entity, &other->actor.entity) <= zone->rules->trade.reach_m;
}

static TradeOfferView view_of(const Trader *trader)
{
    const TradeSide *side = &trader->side;
    return (TradeOfferView){side->player_id, trader->name, side->items, side->pals,
                            trader->has_accepted};
}

static void tell(Zone *zone, const Trader *trader, const char *code)
{
    const Trade *trade = trader->trade;
    TradeView view = {trade->state, trade->revision, view_of(trader), view_of(trader->other), code};
    player_tell(zone, trader->side.player_id, EVENT_TRADE, &view);
}

static void tell_both(Zone *zone, Trade *trade)
{
    FOR_EACH_TRADER (trader, trade)
        tell(zone, trader, "");
}

static void seat(Zone *zone, Trader *trader, const Player *player)
{
    trader->side.player_id = player->id;
    text_copy(trader->name, sizeof trader->name, player->shown.name);
    map_put_id(&trades_of(zone)->traders, player->id, trader);
}

void trade_open(Zone *zone, const Player *one, const Player *other)
{
    Trade *trade = NEW(Trade);
    *trade = (Trade){
        .traders = {{trade, .other = &trade->traders[1]}, {trade, .other = &trade->traders[0]}},
        .revision = 1,
        .used_at = zone->tick,
    };
    seat(zone, &trade->traders[0], one);
    seat(zone, &trade->traders[1], other);
    *ARRAY_PUSH(&trades_of(zone)->all) = trade;
    tell_both(zone, trade);
}

static void settle_pending(Zone *zone, Trader *trader, Refusal outcome)
{
    if (trader->pending.serial != 0)
        ticket_settle(zone, trader->pending.ticket, outcome);
    trader->pending.serial = 0;
}

/* With an empty `code` it is completed. */
static void finish(Zone *zone, Trade *trade, const char *code)
{
    trade->state = text_is_empty(code) ? TRADE_COMPLETED : TRADE_CANCELLED;
    FOR_EACH_TRADER (trader, trade) {
        map_remove_id(&trades_of(zone)->traders, trader->side.player_id);
        tell(zone, trader, code);
        settle_pending(zone, trader, REFUSE_NO_TRADE);
    }
}

/* What the players ask. */

static Refusal check_changeable(const Trader *trader)
{
    if (!trader)
        return REFUSE_NO_TRADE;
    return trader->trade->is_storing ? REFUSE_TRADE_IS_FINAL : ACCEPTED;
}

static Refusal check_items(const Zone *zone, const Player *player, ItemCountList items)
{
    for (const ItemCount *offered = items.items; offered != items.items + items.count; offered++) {
        const Item *item = content_item(zone->content, offered->item);
        if (!item)
            return REFUSE_UNKNOWN_ITEM;
        if (character_count_in_bag(player, item) < offered->count)
            return REFUSE_NOT_ENOUGH_ITEMS;
    }
    return ACCEPTED;
}

static Refusal check_offer(const Zone *zone, const Player *player, const TradeOffer *offer)
{
    Refusal refusal = trade_check_offer(&zone->rules->trade, offer->items, offer->pals);
    return refusal != ACCEPTED ? refusal : check_items(zone, player, offer->items);
}

/* The pals service hears who is out only some time after the zone knows. */
static Refusal check_pals(const Player *player, PalViewList pals)
{
    for (size_t index = 0; index < pals.count; index++) {
        if (pals.items[index].id == player->pal_out)
            return REFUSE_PAL_IS_OUT;
        if (pals.items[index].reserved)
            return REFUSE_PAL_IS_RESERVED;
    }
    return ACCEPTED;
}

/* TRADE-2: any change raises the revision, and clears both acceptances. */
static void replace_offer(Zone *zone, Trader *trader, ItemCountList items, PalViewList pals)
{
    TradeSide side = {trader->side.player_id, items, pals};
    arena_reset(&trader->arena);
    trader->side = *(TradeSide *)record_clone(&TradeSide_type, &side, &trader->arena);
    trader->trade->revision++;
    FOR_EACH_TRADER (each, trader->trade)
        each->has_accepted = false;
    tell_both(zone, trader->trade);
}

static void take_pals(Zone *zone, const CallReply *reply)
{
    const Player *player = player_of(reply->payer);
    Trader *trader = player ? trader_of(zone, player->id) : NULL;
    if (!trader || trader->pending.serial != reply->context.number)
        return;
    const PalViews *found = reply->body;
    Refusal refusal = reply->refusal ? reply->refusal : check_pals(player, found->pals);
    if (refusal == ACCEPTED)
        replace_offer(zone, trader, trader->pending.offer->items, found->pals);
    settle_pending(zone, trader, refusal);
}

static Refusal look_up_pals(Zone *zone, Trader *trader, const ZoneCommand *command)
{
    const TradeOffer *offer = command->body;
    ZoneCall call = {
        .method = &pals_find_method,
        .subject = command->player->id,
        .body = &(PalChoices){offer->pals},
        .payer = &command->player->actor.entity,
        .on_reply = take_pals,
        .context.number = ++trades_of(zone)->last_serial,
    };
    Refusal refusal = call_send(zone, call);
    if (refusal != ACCEPTED)
        return refusal;
    PendingOffer *pending = &trader->pending;
    arena_reset(&pending->arena);
    pending->offer = record_clone(&TradeOffer_type, offer, &pending->arena);
    pending->serial = call.context.number;
    pending->ticket = command->ticket;
    return ACCEPTED;
}

Refusal trade_offer_command(Zone *zone, const ZoneCommand *command)
{
    const TradeOffer *offer = command->body;
    Trader *trader = trader_of(zone, command->player->id);
    Refusal refusal = check_changeable(trader);
    if (refusal == ACCEPTED)
        refusal = check_offer(zone, command->player, offer);
    if (refusal != ACCEPTED)
        return refusal;
    trader->trade->used_at = zone->tick;
    settle_pending(zone, trader, REFUSE_INTERRUPTED);
    if (offer->pals.count > 0)
        return look_up_pals(zone, trader, command);
    replace_offer(zone, trader, offer->items, (PalViewList){0});
    ticket_settle(zone, command->ticket, ACCEPTED);
    return ACCEPTED;
}

static bool is_agreed(const Trade *trade)
{
    return trade->traders[0].has_accepted && trade->traders[1].has_accepted;
}

/* The second acceptance is told as the op leaves, so that both together always mean that. */
Refusal trade_accept_command(Zone *zone, const ZoneCommand *command)
{
    Trader *trader = trader_of(zone, command->player->id);
    Refusal refusal = check_changeable(trader);
    if (refusal != ACCEPTED)
        return refusal;
    Trade *trade = trader->trade;
    if (((const TradeAcceptance *)command->body)->revision != trade->revision)
        return REFUSE_STALE_VERSION;
    bool is_news = !trader->has_accepted;
    trader->has_accepted = true;
    trade->used_at = zone->tick;
    if (is_news && !is_agreed(trade))
        tell_both(zone, trade);
    ticket_settle(zone, command->ticket, ACCEPTED);
    return ACCEPTED;
}

Refusal trade_cancel_command(Zone *zone, const ZoneCommand *command)
{
    const Trader *trader = trader_of(zone, command->player->id);
    bool had_invited = trade_withdraw_invitations(zone, command->player);
    Refusal refusal = check_changeable(trader);
    if (refusal == ACCEPTED)
        finish(zone, trader->trade, refusal_code(REFUSE_TRADE_CANCELLED));
    ticket_settle(zone, command->ticket, had_invited ? ACCEPTED : refusal);
    return ACCEPTED;
}

/* What follows. */

static TradeOrder order_of(const Trade *trade)
{
    return (TradeOrder){trade->traders[0].side, trade->traders[1].side};
}

static void take_outcome(Zone *zone, const CallReply *reply)
{
    Trade *trade = reply->context.state;
    FOR_EACH_TRADER (trader, trade) {
        Player *player = player_find(zone, trader->side.player_id);
        if (player)
            views_resume(zone, player); /* the changes are told ahead of the outcome */
    }
    finish(zone, trade, refusal_code(reply->refusal));
    TradeOrder order = order_of(trade);
    if (reply->refusal == ACCEPTED)
        zone_publish(zone, (ZoneEvent){ZONE_TRADE_STORED, .trade.order = &order});
}

/* TRADE-3: sends the op. Gives NULL, or else the code that cancels the trade. */
static const char *store(Zone *zone, Trade *trade)
{
    FOR_EACH_TRADER (trader, trade) {
        Refusal refusal = check_pals(player_find(zone, trader->side.player_id), trader->side.pals);
        if (refusal != ACCEPTED)
            return refusal_code(refusal);
    }
    TradeOrder order = order_of(trade);
    const char *code = NULL;
    zone_publish(zone, (ZoneEvent){ZONE_TRADE_PENDING, .trade = {&order, &code}});
    if (code)
        return code;
    Refusal refusal = call_send(zone, (ZoneCall){&pals_trade_method, order.one.player_id, &order,
                                                 .on_reply = take_outcome, .context.state = trade});
    if (refusal != ACCEPTED)
        return refusal_code(refusal);
    trade->is_storing = true;
    tell_both(zone, trade);
    return NULL;
}

/* TRADE-4. One who leaves has cancelled it already. */
static Refusal check_attendance(const Zone *zone, const Trade *trade)
{
    const Player *one = player_find(zone, trade->traders[0].side.player_id);
    const Player *other = player_find(zone, trade->traders[1].side.player_id);
    if (!player_is_alive(one) || !player_is_alive(other))
        return REFUSE_TRADER_DEAD;
    if (!trade_is_in_reach(zone, one, other))
        return REFUSE_OUT_OF_REACH;
    return zone_has_waited(zone, trade->used_at, zone->rules->trade.idle_s) ? REFUSE_TRADE_EXPIRED
                                                                            : ACCEPTED;
}

/* An offer that is pending may yet clear the acceptances, so the op waits for it. */
static void advance(Zone *zone, Trade *trade)
{
    Refusal refusal = check_attendance(zone, trade);
    const char *code = refusal != ACCEPTED ? refusal_code(refusal) : NULL;
    if (!code && is_agreed(trade) && trade->traders[0].pending.serial == 0 &&
        trade->traders[1].pending.serial == 0)
        code = store(zone, trade);
    if (code)
        finish(zone, trade, code);
}

static void trade_free(Trade *trade)
{
    FOR_EACH_TRADER (trader, trade) {
        arena_free(&trader->arena);
        arena_free(&trader->pending.arena);
    }
    free(trade);
}

static void tick(Zone *zone)
{
    Trades *trades = trades_of(zone);
    size_t kept = 0;
    for (size_t index = 0; index < trades->all.count; index++) {
        Trade *trade = trades->all.items[index];
        if (trade->state == TRADE_OPEN && !trade->is_storing)
            advance(zone, trade);
        if (trade->state == TRADE_OPEN)
            trades->all.items[kept++] = trade;
        else
            trade_free(trade);
    }
    trades->all.count = kept;
}

static void on_presence_ended(Zone *zone, const ZoneEvent *event)
{
    const Trader *trader = trader_of(zone, event->entity->durable_id);
    if (check_changeable(trader) == ACCEPTED)
        finish(zone, trader->trade, refusal_code(REFUSE_TRADER_LEFT));
}

/* One who is back before their trade is stored has its window again. */
static void on_player_arrived(Zone *zone, const ZoneEvent *event)
{
    const Trader *trader = trader_of(zone, event->entity->durable_id);
    if (trader)
        tell(zone, trader, "");
}

/* The op reserves its creatures, but the party's view says so only later. */
static void on_summon_asked(Zone *zone, const ZoneEvent *event)
{
    const Trader *trader = trader_of(zone, event->entity->durable_id);
    if (trader && trader->trade->is_storing)
        *event->summon.is_reserved |=
            party_slot_of(trader->side.pals, event->summon.pal_id) < trader->side.pals.count;
}

static void stop(Zone *zone)
{
    Trades *trades = trades_of(zone);
    for (size_t index = 0; index < trades->all.count; index++)
        trade_free(trades->all.items[index]);
    free((void *)trades->all.items);
    map_free(&trades->traders);
}

const System trades_system = {
    .state_size = sizeof(Trades),
    .tick = {[PHASE_INTERACTION] = tick},
    .stop = stop,
    .on = {[ZONE_PRESENCE_ENDED] = on_presence_ended,
           [ZONE_PLAYER_ARRIVED] = on_player_arrived,
           [ZONE_SUMMON_ASKED] = on_summon_asked},
};
