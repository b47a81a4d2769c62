#include "services/inventory/worlds.h"

#include "messages/escrow.h"
#include "messages/piles.h"
#include "rules/world_settings.h"
#include "services/inventory/places.h"
#include "services/inventory/structures.h"

enum { PURGE_ROUND_LIMIT = 1000 }; /* as in purge_world_data.sql */

/* Once a zone has neither pieces nor spilt piles, it is listed with none. */
RECORD(BuiltRemains,
       (1, TEXT, zone),
       (2, LIST(PieceRemoval), removals, .max = PURGE_ROUND_LIMIT),
       (3, LIST(SpiltPileId), piles, .max = PURGE_ROUND_LIMIT));

RECORD(Remains,
       (1, LIST(DropperRow), droppers, .max = 32),
       (2, BOOL, has_more),
       (3, LIST(BuiltRemains), built, .max = 1));

int64_t world_xp(Work *work, int64_t xp)
{
    const WorldRateRow *row = xp > 0 ? world_rates_row(work, BY_TEXT(work->world)) : NULL;
    if (!row)
        return xp;
    SettingRange bounds = work->content->rules.world.bounds.xp_rate; /* a reload may narrow them */
    return world_scale_xp(xp, fmin(fmax(row->xp_rate, bounds.min), bounds.max));
}

Refusal inventory_set_world_settings(Work *work)
{
    WorldRateRow row = {work->world, ((const WorldSettings *)work->request)->xp_rate};
    (row.xp_rate == 1 ? world_rates_delete : world_rates_put)(work, &row);
    return ACCEPTED;
}

static const char *purge_reason(Work *work)
{
    return arena_format(work->arena, "purge:%s", work->world);
}

static Transaction *open_purge(Work *work)
{
    return transaction_open(work, purge_reason(work));
}

static void empty(Transaction *transaction, Holder *holder)
{
    Ledger *ledger = transaction_ledger(transaction);
    ledger_move_all(ledger, holder, ledger_sink(ledger, SINK_PURGE));
}

static void purge_container(Work *work, uint64_t id)
{
    Transaction *transaction = open_purge(work);
    empty(transaction, transaction_container(transaction, id, 0));
    transaction_close(transaction);
    containers_delete(work, &(ContainerRow){.id = id});
}

static void purge_piles(Work *work, const DropperRow *dropper)
{
    PileRowList piles = piles_rows(work, BY_ID(dropper->dropper));
    for (size_t i = 0; i < piles.count; i++) {
        if (!text_equal(piles.items[i].zone, dropper->zone))
            continue;
        Transaction *transaction = open_purge(work);
        empty(transaction, transaction_pile(transaction, piles.items[i].number));
        transaction_close(transaction);
        piles_delete(work, &piles.items[i]);
    }
    droppers_delete(work, dropper);
}

/* Furniture spills as usual, and a later round takes its piles. */
static void purge_built(Work *work, const BuiltRemains *built)
{
    const char *reason = purge_reason(work);
    for (size_t i = 0; i < built->removals.count; i++)
        pieces_remove(work, built->zone, &built->removals.items[i], reason, SINK_PURGE);
    for (size_t i = 0; i < built->piles.count; i++)
        spilt_pile_destroy(work, built->zone, built->piles.items[i].number, reason, SINK_PURGE);
    if (built->removals.count == 0 && built->piles.count == 0)
        built_zones_delete(work, &(BuiltZoneRow){.zone = built->zone});
}

void inventory_find_remains(PreHandler *pre)
{
    pre_handler_search(pre, "purge_world_data.sql", &Remains_type);
}

/* Each round does a bounded part, and sends itself another until one finds nothing. */
Refusal inventory_purge_world(Work *work)
{
    PurgedFixtureList fixtures = ((const WorldPurge *)work->request)->fixtures;
    for (size_t i = 0; i < fixtures.count; i++) {
        if (fixtures.items[i].kind == ENTITY_STATION)
            work_send(work, &crafting_purge_station_method, fixtures.items[i].id, NULL);
        else
            purge_container(work, fixtures.items[i].id);
    }
    const Remains *remains = work->prepared;
    for (size_t i = 0; i < remains->droppers.count; i++)
        purge_piles(work, &remains->droppers.items[i]);
    for (size_t i = 0; i < remains->built.count; i++)
        purge_built(work, &remains->built.items[i]);
    world_rates_delete(work, &(WorldRateRow){.world = work->world});
    if (remains->has_more)
        work_send(work, &inventory_purge_world_method, work->subject, &(WorldPurge){0});
    return ACCEPTED;
}

Refusal inventory_purge_benches(Work *work)
{
    const BenchPurge *purge = work->request;
    for (size_t i = 0; i < purge->benches.count; i++) {
        uint64_t owner = purge->benches.items[i].owner;
        Transaction *transaction = open_purge(work);
        empty(transaction, transaction_escrow(transaction, work->subject, owner));
        empty(transaction, transaction_output(transaction, work->subject, owner));
        transaction_close(transaction);
    }
    if (purge->has_more)
        work_send(work, &crafting_purge_station_method, work->subject, NULL);
    return ACCEPTED;
}
