/* TRADE-2, TRADE-3: what two players have accepted changes hands. The window is the zone's. */
#include "rules/trade.h"
#include "service/feed.h"
#include "services/pals/exchange.h"
#include "services/pals/pals.h"

/* It may have gained XP or finished a rest, but not been bred, killed or renamed. */
static bool is_as_shown(PalView pal, const PalView *shown)
{
    return text_equal(pal.species, shown->species) && pal.level == shown->level &&
           text_equal(pal.name, text_or_empty(shown->name)) &&
           pal.rests_until_ms <= shown->rests_until_ms &&
           (!pal.revives_at_ms || shown->revives_at_ms) && pal.sex == shown->sex &&
           pal.talents.hp == shown->talents.hp && pal.talents.attack == shown->talents.attack &&
           pal.talents.defence == shown->talents.defence &&
           pal.traits.count == shown->traits.count && traits_include(shown->traits, pal.traits) &&
           traits_include(pal.traits, shown->traits);
}

static Refusal check_offer(Work *work, const ExchangeSide *side, const TradeSide *offer)
{
    const TradeRules *rules = &work->content->rules.trade;
    if (side->roster.party.is_erased)
        return REFUSE_NO_SUCH_PLAYER;
    Refusal refusal = trade_check_offer(rules, side->terms.goods.items, side->terms.goods.pals);
    if (refusal)
        return work_refuse(work, refusal,
                           "an offer has up to %d kinds of item and %d creatures, each named once",
                           rules->item_kinds, rules->creatures);
    for (size_t index = 0; index < offer->pals.count; index++) {
        CreatureRow *creature = NULL;
        refusal = roster_find_idle(&side->roster, offer->pals.items[index].id, &creature);
        if (refusal)
            return refusal;
        if (!is_as_shown(creature_view(work, creature), &offer->pals.items[index]))
            return REFUSE_PAL_HAS_CHANGED;
    }
    return ACCEPTED;
}

static ExchangeSide open_side(Work *work, const TradeSide *gives, const TradeSide *gets)
{
    PalChoiceList pals = {ARENA_ARRAY(work->arena, PalChoice, gives->pals.count),
                          gives->pals.count};
    for (size_t index = 0; index < pals.count; index++)
        pals.items[index].pal = gives->pals.items[index].id;
    int gain = (int)gets->pals.count - (int)gives->pals.count;
    ExchangeRow terms = {
        .other_player = gets->player_id,
        .goods = {gives->items, pals},
        .species = "",
        .room = gain > 0 ? gain : 0,
    };
    return (ExchangeSide){roster_open(work, gives->player_id), terms};
}

Refusal pals_trade(Work *work)
{
    const TradeOrder *order = work->request;
    if (order->one.player_id == order->other.player_id)
        return REFUSE_BAD_TRADE;
    const TradeSide *offers[] = {&order->one, &order->other};
    Exchange trade = {
        EXCHANGE_TRADE,
        {open_side(work, offers[0], offers[1]), open_side(work, offers[1], offers[0])},
    };
    for (size_t index = 0; index < COUNT_OF(offers); index++) {
        const ExchangeSide *side = &trade.sides[index];
        Refusal refusal = check_offer(work, side, offers[index]);
        if (refusal)
            return refusal;
        if (side->terms.room > 0 && !roster_has_room_for(&side->roster, side->terms.room))
            return REFUSE_BOX_FULL;
    }
    return exchange_begin(work, &trade);
}

static CreatureRowList take_offered(Work *work, ExchangeSide *side)
{
    size_t count = side->terms.goods.pals.count;
    CreatureRowList taken = {ARENA_ARRAY(work->arena, CreatureRow, count), 0};
    for (size_t index = 0; index < count; index++) {
        const CreatureRow *creature = exchange_creature(side, index);
        if (creature) {
            taken.items[taken.count++] = *creature;
            roster_take(&side->roster, creature);
        }
    }
    return taken;
}

static void hand_over(Work *work, CreatureRowList creatures, ExchangeSide *taker)
{
    MoveRow move = {
        .kind = MOVE_TRADE,
        .from_player = taker->terms.other_player,
        .to_player = taker->terms.player_id,
        .trade_id = taker->terms.id,
    };
    for (size_t index = 0; index < creatures.count; index++) {
        CreatureRow *creature = &creatures.items[index];
        creature->is_newborn = false;
        roster_admit(&taker->roster, creature);
        ledger_record(work, creature, move);
    }
}

/* Both offers leave first, so the room that they free counts. */
void trade_complete(Work *work, Exchange *exchange, void *reply)
{
    ExchangeSide *one = &exchange->sides[0];
    ExchangeSide *other = &exchange->sides[1];
    CreatureRowList from_one = take_offered(work, one);
    CreatureRowList from_other = take_offered(work, other);
    hand_over(work, from_one, other);
    hand_over(work, from_other, one);
    EventDetails details = {
        .player_id = one->terms.player_id,
        .trade_id = one->terms.id,
        .other_player_id = other->terms.player_id,
        .gave = one->terms.goods,
        .got = other->terms.goods,
    };
    feed_send(work, FEED_TRADE, details);
    *(TradeReceipt *)reply = (TradeReceipt){one->terms.id};
}
