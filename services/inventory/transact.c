#include "services/inventory/transact.h"

#include "core/retention.h"
#include "rules/party.h"
#include "service/feed.h"
#include "services/inventory/data.h"
#include "services/inventory/handlers.h"

#include <inttypes.h>

/* A key that guards a purchase is nearly always new, and is taken to be until the commit proves it.
 * One that guards a gift, such as a daily reward, is often a repeat, and so is loaded. */
static Refusal take_once_key(Work *work, const char *name)
{
    const Transact *order = work->request;
    if (order->take.count == 0)
        table_expect(work, &once_keys_table, BY_TEXT(name));
    const OnceKeyRow *taken = once_keys_row(work, BY_TEXT(name));
    if (taken && work->now_ms < taken->expires_at_ms)
        return REFUSE_ALREADY_CLAIMED;
    int64_t expires_at_ms =
        order->keep_days > 0 ? work->now_ms + llround(order->keep_days * DAY_MS) : INT64_MAX;
    once_keys_put(work, &(OnceKeyRow){name, expires_at_ms});
    return ACCEPTED;
}

static Refusal take_once_keys(Work *work)
{
    const Transact *order = work->request;
    Refusal refusal = ACCEPTED;
    if (!text_is_empty(order->once))
        refusal = take_once_key(
            work, arena_format(work->arena, "player:%" PRIu64 "/%s", work->subject, order->once));
    if (!refusal && !text_is_empty(order->world_once))
        refusal = take_once_key(
            work, arena_format(work->arena, "world:%s/%s", work->world, order->world_once));
    return refusal;
}

static Refusal check_items(Work *work, ItemCountList amounts)
{
    const char *keys[TRANSACT_LIST_LIMIT];
    for (size_t index = 0; index < amounts.count; index++) {
        Refusal refusal = inventory_check_amount(work, &amounts.items[index]);
        if (refusal)
            return refusal;
        keys[index] = amounts.items[index].item;
    }
    return keys_check_distinct(work, keys, amounts.count);
}

static Refusal send_pal(Work *work, PalGift pal)
{
    Failure failure;
    Refusal refusal = pal_gift_check(work->content, &pal, &failure);
    if (refusal)
        return work_refuse(work, refusal, "%s", failure.text);
    work_send(work, &pals_receive_method, work->subject, &pal);
    return ACCEPTED;
}

/* What is taken goes first, so the room that it leaves counts. */
static Refusal exchange_items(Work *work, Belongings *belongings, Ledger *ledger)
{
    const Transact *order = work->request;
    for (size_t index = 0; index < order->take.count; index++) {
        ItemCount cost = order->take.items[index];
        Holder *sink = ledger_sink(ledger, SINK_TRANSACT);
        if (bag_remove(belongings, ledger, cost.item, cost.count, sink))
            return work_refuse(work, REFUSE_NOT_ENOUGH_ITEMS, "the bag has fewer than %d of %s",
                               cost.count, cost.item);
    }
    for (size_t index = 0; index < order->give.count; index++) {
        ItemCount gain = order->give.items[index];
        Holder *source = ledger_source(ledger, SOURCE_TRANSACT, gain.item, gain.count);
        if (order->take.count == 0)
            bag_acquire(belongings, ledger, source);
        else if (bag_take(belongings, ledger, source, gain.item) < gain.count)
            return REFUSE_BAG_FULL;
    }
    return ACCEPTED;
}

static Refusal change_player(Work *work, Transaction *transaction, Character *character)
{
    const Transact *order = work->request;
    if (character_is_erased(character))
        return REFUSE_NO_SUCH_PLAYER;
    Refusal refusal = check_items(work, order->take);
    if (!refusal)
        refusal = check_items(work, order->give);
    for (size_t index = 0; !refusal && index < order->pals.count; index++)
        refusal = send_pal(work, order->pals.items[index]);
    if (!refusal)
        refusal = data_change(work, character, (DataChange){order->expect, order->set, order->add});
    if (!refusal)
        refusal =
            exchange_items(work, character_belongings(character), transaction_ledger(transaction));
    if (refusal)
        return refusal;
    if (text_is_empty(order->role))
        character_earn_xp(character, order->xp);
    else
        character_gain_xp(character, order->xp);
    transaction_close(transaction);
    return ACCEPTED;
}

static bool concerns_player(const Transact *order)
{
    return order->take.count || order->give.count || order->pals.count || order->xp ||
           order->set.count || order->expect.count || order->add.count ||
           !text_is_empty(order->once);
}

static const char *ledger_reason(Work *work)
{
    const Transact *order = work->request;
    return text_is_empty(order->role)
               ? arena_format(work->arena, "script:%s", text_or_empty(order->script))
               : order->role;
}

/* The once keys come first, so that a repeat is told so whatever else has changed. */
Refusal inventory_transact(Work *work)
{
    const Transact *order = work->request;
    DataChange world_change = {order->world_expect, order->world_set, order->world_add};
    Transaction *transaction = transaction_open(work, ledger_reason(work));
    Character *character = work->subject ? transaction_character(transaction, work->subject) : NULL;
    data_prefetch_world(work, world_change);

    Refusal refusal = take_once_keys(work);
    if (!refusal && !character && concerns_player(order))
        refusal = work_refuse(work, REFUSE_MISSING_FIELD,
                              "take, give, pals, xp, set, expect, add and once need a player");
    if (!refusal)
        refusal = data_change(work, NULL, world_change);
    if (!refusal && character)
        refusal = change_player(work, transaction, character);
    for (size_t index = 0; !refusal && index < order->emit.count; index++)
        refusal = feed_send_custom(work, &order->emit.items[index]);
    return refusal;
}

void inventory_forget_once_keys(PreHandler *pre)
{
    pre_handler_run_statement(pre, "forget_once_keys.sql");
}
