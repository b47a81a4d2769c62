#include "services/pals/exchange.h"

#include "services/pals/pals.h"

static const struct {
    Completion *complete;
    const RecordType *reply;
    size_t side_count;
} kinds[] = {
    [EXCHANGE_TRADE] = {trade_complete, &TradeReceipt_type, 2},
    [EXCHANGE_EVOLUTION] = {evolution_complete, &EvolvedPal_type, 1},
    [EXCHANGE_BREEDING] = {breeding_complete, &EggView_type, 1},
};

ExchangeRow exchange_terms(Work *work, ItemAmounts cost, PalChoiceList pals, const Species *species)
{
    ItemCountList items = {ARENA_ARRAY(work->arena, ItemCount, cost.count), cost.count};
    for (size_t index = 0; index < cost.count; index++)
        items.items[index] = (ItemCount){cost.items[index].item->key, cost.items[index].count};
    return (ExchangeRow){.goods = {items, pals}, .species = species->key};
}

CreatureRow *exchange_creature(const ExchangeSide *side, size_t index)
{
    return roster_find(&side->roster, side->terms.goods.pals.items[index].pal);
}

/* False if one of the creatures is missing. */
static bool set_reserved(Work *work, const ExchangeSide *side, uint64_t exchange_id)
{
    for (size_t index = 0; index < side->terms.goods.pals.count; index++) {
        CreatureRow *creature = exchange_creature(side, index);
        if (!creature)
            return false;
        creature->reserved_by = exchange_id;
        creatures_put(work, creature);
    }
    return true;
}

static void close_rosters(Exchange *exchange)
{
    for (size_t index = 0; index < kinds[exchange->kind].side_count; index++)
        roster_close(&exchange->sides[index].roster);
}

Refusal exchange_begin(Work *work, Exchange *exchange)
{
    size_t count = kinds[exchange->kind].side_count;
    ItemsGiven given[COUNT_OF(exchange->sides)];
    ExchangeOrder order = {work_new_id(work), exchange->kind, {given, count}};
    bool has_items = false;
    for (size_t index = 0; index < count; index++) {
        ExchangeRow *terms = &exchange->sides[index].terms;
        terms->player_id = exchange->sides[index].roster.party.player_id;
        terms->id = order.id;
        terms->kind = order.kind;
        given[index] = (ItemsGiven){terms->player_id, terms->goods.items};
        has_items |= terms->goods.items.count > 0;
    }
    if (work_is_rehearsal(work))
        return ACCEPTED;
    if (!has_items) {
        kinds[exchange->kind].complete(work, exchange, work->reply);
        close_rosters(exchange);
        return ACCEPTED;
    }
    for (size_t index = 0; index < count; index++) {
        set_reserved(work, &exchange->sides[index], order.id);
        exchanges_put(work, &exchange->sides[index].terms);
    }
    close_rosters(exchange);
    work_send(work, &inventory_exchange_method, given[0].player_id, &order);
    return work_defer(work);
}

/* Opens one player's side, and frees what it reserved. */
static bool resume(Work *work, ExchangeSide *side, uint64_t player_id, uint64_t exchange_id)
{
    side->roster = roster_open(work, player_id);
    const ExchangeRow *terms = exchanges_find(work, &(ExchangeRow){player_id, .id = exchange_id});
    if (!terms)
        return false;
    side->terms = *terms;
    exchanges_delete(work, terms);
    return set_reserved(work, side, 0);
}

static void add_total(Work *work, ItemTotalRow added)
{
    const ItemTotalRow *total = item_totals_find(work, &added);
    added.gave += total ? total->gave : 0;
    added.got += total ? total->got : 0;
    item_totals_put(work, &added);
}

/* For the audit, which holds these against inventory's ledger. */
static void count_items(Work *work, const ExchangeRow *terms)
{
    for (size_t index = 0; index < terms->goods.items.count; index++) {
        ItemCount given = terms->goods.items.items[index];
        add_total(work, (ItemTotalRow){terms->player_id, given.item, .gave = given.count});
        if (terms->other_player)
            add_total(work, (ItemTotalRow){terms->other_player, given.item, .got = given.count});
    }
}

Refusal pals_exchanged(Work *work)
{
    const ExchangeOutcome *outcome = work->request;
    Exchange exchange = {0};
    ExchangeSide *first = exchange.sides;
    if (!resume(work, first, work->subject, outcome->id) ||
        (first->terms.other_player &&
         !resume(work, &exchange.sides[1], first->terms.other_player, outcome->id)) ||
        work_is_rehearsal(work))
        return REFUSE_NO_SUCH_PAL;
    exchange.kind = first->terms.kind;

    Refusal refusal =
        text_is_empty(outcome->refusal) ? ACCEPTED : refusal_from_code(outcome->refusal);
    void *reply = arena_allocate(work->arena, 1, kinds[exchange.kind].reply->size);
    if (!refusal) {
        kinds[exchange.kind].complete(work, &exchange, reply);
        for (size_t index = 0; index < kinds[exchange.kind].side_count; index++)
            count_items(work, &exchange.sides[index].terms);
    }
    close_rosters(&exchange);
    /* An erased player's results have been cleared already, and this one may have a name in it. */
    if (first->roster.party.is_erased && exchange.kind != EXCHANGE_TRADE)
        refusal = REFUSE_NO_SUCH_PLAYER;
    work_finish(work, work->op, refusal, reply);
    return ACCEPTED;
}
