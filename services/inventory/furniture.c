/* BUILD-12: built containers and stations, and the piles that their items lie in once they go. */
#include "messages/escrow.h"
#include "messages/piles.h"
#include "services/inventory/places.h"
#include "services/inventory/structures.h"

RECORD(FoundPiles,
       (1, LIST(SpiltPileId), piles, .max = SPILT_PILE_LIMIT));

bool furniture_is_gone(Work *work, uint64_t durable_id)
{
    return (durable_id & FURNITURE_ID_BIT) && !furniture_row(work, BY_ID(durable_id));
}

uint64_t furniture_add(Work *work)
{
    FurnitureRow row = {.id = FURNITURE_ID_BIT | work_new_id(work)};
    furniture_put(work, &row);
    return row.id;
}

bool furniture_admit_job(Work *work, uint64_t station, uint64_t bench_owner)
{
    if (!(station & FURNITURE_ID_BIT))
        return true;
    if (furniture_is_gone(work, station) || bench_owner != 0)
        return false;
    furniture_put(work, &(FurnitureRow){station, .has_had_job = true});
    return true;
}

/* A job's items spill now. Until crafting has ended it, its further steps move nothing. */
bool furniture_remove(Work *work, const StructureRow *structure, const PieceRow *piece)
{
    uint64_t id = piece->durable_id;
    const FurnitureRow *row = furniture_row(work, BY_ID(id));
    if (row && row->has_had_job)
        work_send(work, &crafting_purge_station_method, id, NULL);
    furniture_delete(work, &(FurnitureRow){.id = id});
    containers_delete(work, &(ContainerRow){.id = id});

    Transaction *transaction = transaction_open(work, "spill");
    Holder *holders[] = {transaction_container(transaction, id, 0),
                         transaction_output(transaction, id, 0),
                         transaction_escrow(transaction, id, 0)};
    if (!holder_at(holders[0], 0) && !holder_at(holders[1], 0) && !holder_at(holders[2], 0))
        return false;
    SpiltPileRow pile = {
        .number = work_new_id(work),
        .zone = piece->zone,
        .position = piece->position,
        .owner = structure->owner,
        .is_shared = structure->is_shared,
        .is_public = piece->is_public,
    };
    Holder *ground = transaction_pile(transaction, pile.number);
    for (size_t index = 0; index < COUNT_OF(holders); index++) {
        while (holder_at(holders[index], 0))
            ledger_move(transaction_ledger(transaction), holders[index], 0, INT64_MAX, ground);
    }
    transaction_close(transaction);
    spilt_piles_put(work, &pile);
    return true;
}

static const SpiltPileRow *find_pile(Work *work, const char *zone, uint64_t number)
{
    const SpiltPileRow *pile = spilt_piles_row(work, BY_ID(number));
    return pile && text_equal(pile->zone, zone) ? pile : NULL;
}

static void remove_pile(Work *work, const SpiltPileRow *pile)
{
    BuiltZoneRow zone = built_zone(work, pile->zone);
    zone.spilt_piles--;
    built_zones_put(work, &zone);
    spilt_piles_delete(work, pile);
}

bool spilt_pile_destroy(Work *work, const char *zone, uint64_t number, const char *reason,
                        Sink sink)
{
    Transaction *transaction = transaction_open(work, reason);
    Ledger *ledger = transaction_ledger(transaction);
    Holder *ground = transaction_pile(transaction, number);
    const SpiltPileRow *pile = find_pile(work, zone, number);
    if (!pile)
        return false;
    ledger_move_all(ledger, ground, ledger_sink(ledger, sink));
    transaction_close(transaction);
    remove_pile(work, pile);
    return true;
}

static int32_t capped(int64_t count)
{
    return (int32_t)count_min(count, ITEM_COUNT_LIMIT);
}

/* It shows the first stack that the pack has, or else its last. */
static PileView pile_view(const Work *work, const SpiltPileRow *pile, const Holder *ground)
{
    PileView view = {
        .id.number = pile->number,
        .item = "",
        .position = pile->position,
        .access = {pile->owner, pile->is_shared, pile->is_public},
    };
    Stacks stacks = holder_stacks(ground);
    for (size_t index = 0; index < stacks.count; index++) {
        view.item = stacks.items[index].item;
        view.count = capped(stacks.items[index].count);
        if (content_item(work->content, view.item))
            break;
    }
    return view;
}

void inventory_find_spilt_piles(PreHandler *pre)
{
    pre_handler_search(pre, "find_spilt_piles.sql", &FoundPiles_type);
}

Refusal inventory_list_spilt_piles(Work *work)
{
    const char *zone = ((const SpiltPileQuery *)work->request)->zone;
    SpiltPileIdList found = ((const FoundPiles *)work->prepared)->piles;
    PileViews *listing = work->reply;
    listing->piles.items = ARENA_ARRAY(work->arena, PileView, found.count);
    for (size_t index = 0; index < found.count; index++) {
        uint64_t number = found.items[index].number;
        const Holder *ground = transaction_pile(transaction_open(work, "read"), number);
        const SpiltPileRow *pile = find_pile(work, zone, number);
        if (pile)
            listing->piles.items[listing->piles.count++] = pile_view(work, pile, ground);
    }
    listing->has_unlisted = built_zone(work, zone).spilt_piles > (int64_t)listing->piles.count;
    return ACCEPTED;
}

/* ITEM-2: what does not fit stays. */
Refusal inventory_take_spilt_pile(Work *work)
{
    uint64_t number = ((const SpiltPileId *)work->request)->number;
    Transaction *transaction = transaction_open(work, "pick_up");
    Belongings *belongings = transaction_belongings(transaction, work->subject);
    Holder *ground = transaction_pile(transaction, number);
    const SpiltPileRow *pile = find_pile(work, work->fence.zone, number);
    if (!pile)
        return REFUSE_NO_SUCH_TARGET;

    size_t stacks = holder_stacks(ground).count;
    const char **items = ARENA_ARRAY(work->arena, const char *, stacks);
    for (size_t index = 0; index < stacks; index++)
        items[index] = holder_at(ground, index)->item;
    ItemCountList taken = {ARENA_ARRAY(work->arena, ItemCount, stacks), 0};
    for (size_t index = 0; index < stacks; index++) {
        int64_t count = bag_take(belongings, transaction_ledger(transaction), ground, items[index]);
        if (count > 0)
            taken.items[taken.count++] = (ItemCount){items[index], capped(count)};
    }
    if (taken.count == 0)
        return REFUSE_BAG_FULL;
    if (!holder_at(ground, 0))
        remove_pile(work, pile);
    transaction_close(transaction);
    *(SpiltPileTaking *)work->reply = (SpiltPileTaking){taken, pile_view(work, pile, ground)};
    return ACCEPTED;
}
