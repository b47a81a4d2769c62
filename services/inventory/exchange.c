/* Inventory's half of a trade, an evolution or a breeding: all of its items move, or none. */
#include "services/inventory/handlers.h"

#include "messages/exchange.h"

#include <inttypes.h>

static Refusal take_items(Work *work, Transaction *transaction, const ItemsGiven *side, Holder *to)
{
    if (character_is_erased(transaction_character(transaction, side->player_id)))
        return REFUSE_NO_SUCH_PLAYER;
    Refusal refusal = ACCEPTED;
    for (size_t index = 0; !refusal && index < side->items.count; index++) {
        ItemCount given = side->items.items[index];
        if (!content_item(work->content, given.item))
            return REFUSE_UNKNOWN_ITEM;
        refusal = bag_remove(transaction_belongings(transaction, side->player_id),
                             transaction_ledger(transaction), given.item, given.count, to);
    }
    return refusal;
}

/* A row of the ledger concerns one player, so goods pass through a holder that is never stored. */
static Holder *new_offer(Work *work, const ExchangeOrder *order, const ItemsGiven *side)
{
    const char *name =
        arena_format(work->arena, "trade:%" PRIu64 "/offer:%" PRIu64, order->id, side->player_id);
    return holder_new(work->content, work->arena, (HolderSpec){name, .kind = HOLDER_UNLIMITED},
                      (Stacks){0});
}

static Refusal hand_over(Transaction *transaction, Holder *offer, const ItemsGiven *taker)
{
    for (const Stack *stack; (stack = holder_at(offer, 0));) {
        if (ledger_move(transaction_ledger(transaction), offer, 0, stack->count,
                        transaction_belongings(transaction, taker->player_id)->bag) == 0)
            return REFUSE_BAG_FULL;
    }
    return ACCEPTED;
}

/* TRADE-3: both offers leave first, so the room that they free counts. */
static Refusal swap_offers(Work *work, Transaction *transaction, const ExchangeOrder *order)
{
    const ItemsGiven *one = &order->sides.items[0];
    const ItemsGiven *other = &order->sides.items[order->sides.count - 1];
    Holder *offers[] = {new_offer(work, order, one), new_offer(work, order, other)};
    Refusal refusal = take_items(work, transaction, one, offers[0]);
    if (!refusal)
        refusal = take_items(work, transaction, other, offers[1]);
    if (!refusal)
        refusal = hand_over(transaction, offers[0], other);
    if (!refusal)
        refusal = hand_over(transaction, offers[1], one);
    return refusal;
}

static Refusal pay_cost(Work *work, Transaction *transaction, const ExchangeOrder *order)
{
    Sink sink = order->kind == EXCHANGE_EVOLUTION ? SINK_EVOLUTION : SINK_BREEDING;
    return take_items(work, transaction, order->sides.items,
                      ledger_sink(transaction_ledger(transaction), sink));
}

/* A transaction that is not closed writes nothing. */
Refusal inventory_exchange(Work *work)
{
    const ExchangeOrder *order = work->request;
    Transaction *transaction = transaction_open(
        work, arena_format(work->arena, "%s:%" PRIu64, ExchangeKind_names[order->kind], order->id));
    for (size_t index = 0; index < order->sides.count; index++)
        transaction_character(transaction, order->sides.items[index].player_id); /* in one load */
    Refusal refusal = order->kind == EXCHANGE_TRADE ? swap_offers(work, transaction, order)
                                                    : pay_cost(work, transaction, order);
    if (!refusal)
        transaction_close(transaction);
    work_send(work, &pals_exchanged_method, work->subject,
              &(ExchangeOutcome){order->id, refusal_code(refusal)});
    return ACCEPTED;
}
