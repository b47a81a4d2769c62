/* INV-5, INV-6, ITEM-2: stacks that players drop, until they are taken or expire. */
#include "services/inventory/handlers.h"

#include "messages/piles.h"
#include "services/inventory/places.h"
#include "services/inventory/structures.h"

static bool has_pile_in(Work *work, uint64_t dropper, const char *zone)
{
    PileRowList piles = piles_rows(work, BY_ID(dropper));
    for (size_t i = 0; i < piles.count; i++) {
        if (text_equal(piles.items[i].zone, zone))
            return true;
    }
    return false;
}

static void add_pile(Work *work, const PileRow *pile)
{
    if (!has_pile_in(work, pile->dropper, pile->zone))
        droppers_put(work, &(DropperRow){pile->zone, pile->dropper});
    piles_put(work, pile);
}

static void remove_pile(Work *work, const PileRow *pile)
{
    piles_delete(work, pile);
    if (!has_pile_in(work, pile->dropper, pile->zone))
        droppers_delete(work, &(DropperRow){pile->zone, pile->dropper});
}

/* NULL unless it lies in the caller's zone. */
static const PileRow *find_pile(Work *work, const PileId *id)
{
    PileRowList piles = piles_rows(work, BY_ID(id->dropper));
    for (size_t i = 0; i < piles.count; i++) {
        const PileRow *pile = &piles.items[i];
        if (pile->number == id->number && text_equal(pile->zone, work->fence.zone))
            return pile;
    }
    return NULL;
}

static PileView pile_view(const PileRow *pile, const Stack *stack)
{
    return (PileView){
        .id = {pile->dropper, pile->number},
        .item = stack->item,
        .count = (int32_t)stack->count,
        .position = pile->position,
        .expires_at_ms = pile->expires_at_ms,
    };
}

static void expire(Work *work, const PileRow *pile)
{
    Transaction *transaction = transaction_open(work, "expire");
    Ledger *ledger = transaction_ledger(transaction);
    Holder *ground = transaction_pile(transaction, pile->number);
    if (holder_at(ground, 0))
        ledger_move(ledger, ground, 0, INT64_MAX, ledger_sink(ledger, SINK_EXPIRY));
    transaction_close(transaction);
    remove_pile(work, pile);
}

/* A zone that nobody runs expires nothing, and its piles must not count against their dropper. */
static void expire_overdue(Work *work, uint64_t dropper)
{
    PileRowList piles = piles_rows(work, BY_ID(dropper));
    for (size_t i = 0; i < piles.count; i++) {
        int64_t expires_at_ms = piles.items[i].expires_at_ms;
        if (expires_at_ms != 0 && expires_at_ms <= work->now_ms)
            expire(work, &piles.items[i]);
    }
}

Refusal inventory_drop(Work *work)
{
    const DropOrder *order = work->request;
    const PileRules *rules = &work->content->rules.piles;
    int64_t lifetime_ms = (int64_t)ceil(rules->lifetime_s * MS_PER_SECOND);
    PileRow pile = {
        .dropper = work->subject,
        .number = work_new_id(work),
        .zone = work->fence.zone,
        .position = order->position,
        .expires_at_ms = lifetime_ms > 0 ? work->now_ms + lifetime_ms : 0,
    };
    Transaction *transaction = transaction_open(work, "drop");
    Character *character = transaction_character(transaction, pile.dropper);
    Holder *ground = transaction_pile(transaction, pile.number);
    expire_overdue(work, pile.dropper);
    add_pile(work, &pile);

    if (version_is_stale(order->part.version, character_version(character)))
        return REFUSE_STALE_VERSION;
    Refusal refusal = bag_put_out(character_belongings(character), transaction_ledger(transaction),
                                  order->part.index, order->part.count, ground);
    if (refusal)
        return refusal;
    if (piles_rows(work, BY_ID(pile.dropper)).count > (size_t)rules->per_player)
        return REFUSE_TOO_MANY_PILES;
    transaction_close(transaction);
    *(PileView *)work->reply = pile_view(&pile, holder_at(ground, 0));
    return ACCEPTED;
}

Refusal inventory_repeat_drop(Work *work)
{
    PileView *view = work->reply;
    const Stack *stack =
        holder_at(transaction_pile(transaction_open(work, "read"), view->id.number), 0);
    view->count = find_pile(work, &view->id) && stack ? (int32_t)stack->count : 0;
    return ACCEPTED;
}

Refusal inventory_take_pile(Work *work)
{
    const PileId *id = work->request;
    Transaction *transaction = transaction_open(work, "pick_up");
    Belongings *belongings = transaction_belongings(transaction, work->subject);
    Holder *ground = transaction_pile(transaction, id->number);
    const PileRow *pile = find_pile(work, id);
    if (!pile || !holder_at(ground, 0))
        return REFUSE_NO_SUCH_TARGET;

    Stack stack = *holder_at(ground, 0);
    Refusal refusal =
        bag_take_stack(belongings, transaction_ledger(transaction), ground, 0, stack.count);
    if (refusal)
        return refusal;
    int64_t left = holder_count(ground, stack.item);
    if (left == 0)
        remove_pile(work, pile);
    transaction_close(transaction);
    *(PileTaking *)work->reply = (PileTaking){(int32_t)(stack.count - left), (int32_t)left};
    return ACCEPTED;
}

Refusal inventory_expire_pile(Work *work)
{
    const PileId *id = work->request;
    if (id->dropper == 0)
        return spilt_pile_destroy(work, work->fence.zone, id->number, "remove", SINK_ADMIN)
                   ? ACCEPTED
                   : REFUSE_NO_SUCH_TARGET;
    const PileRow *pile = find_pile(work, id);
    if (!pile)
        return REFUSE_NO_SUCH_TARGET;
    expire(work, pile);
    return ACCEPTED;
}

static void list_piles_of(Work *work, uint64_t dropper, PileViewList *list)
{
    PileRowList piles = piles_rows(work, BY_ID(dropper));
    for (size_t i = 0; i < piles.count && list->count < ZONE_PILE_LIMIT; i++) {
        const PileRow *pile = &piles.items[i];
        if (!text_equal(pile->zone, work->fence.zone))
            continue;
        const Stack *stack =
            holder_at(transaction_pile(transaction_open(work, "read"), pile->number), 0);
        if (stack)
            list->items[list->count++] = pile_view(pile, stack);
    }
}

Refusal inventory_list_piles(Work *work)
{
    DropperRowList droppers = droppers_rows(work, BY_TEXT(work->fence.zone));
    size_t most = 0;
    for (size_t i = 0; i < droppers.count; i++)
        most += piles_rows(work, BY_ID(droppers.items[i].dropper)).count;

    PileViews *listing = work->reply;
    listing->has_unlisted = built_zone(work, work->fence.zone).spilt_piles > 0;
    PileViewList *list = &listing->piles;
    list->items = ARENA_ARRAY(work->arena, PileView, most);
    for (size_t i = 0; i < droppers.count; i++)
        list_piles_of(work, droppers.items[i].dropper, list);
    return ACCEPTED;
}
