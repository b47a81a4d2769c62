/* Inventory's half of crafting: the items on a bench. None of these refuses. Crafting is told how
 * much moved, and answers its own caller by that. */
#include "services/inventory/handlers.h"

#include "messages/escrow.h"
#include "messages/quests.h"
#include "rules/craft.h"
#include "services/inventory/structures.h"

static void move_materials(Ledger *ledger, ItemCountList materials, int64_t units, Holder *from,
                           Holder *to)
{
    for (size_t i = 0; i < materials.count; i++) {
        const ItemCount *material = &materials.items[i];
        ledger_move_item(ledger, from, material->item, units * material->count, to);
    }
}

/* CRAFT-3: the starter pays up front, for as many units as their bag allows. */
Refusal inventory_escrow(Work *work)
{
    const EscrowOrder *order = work->request;
    Transaction *transaction =
        transaction_open(work, arena_format(work->arena, "start:%s", order->recipe));
    Holder *bag = transaction_belongings(transaction, order->player_id)->bag;
    Holder *escrow = transaction_escrow(transaction, work->subject, order->owner);

    int units = craft_units_affordable(bag, stacks_of(work->arena, order->materials), order->units);
    if (!furniture_admit_job(work, work->subject, order->owner))
        units = 0;
    move_materials(transaction_ledger(transaction), order->materials, units, bag, escrow);
    transaction_close(transaction);
    work_send(work, &crafting_escrowed_method, work->subject, &(BenchOutcome){order->owner, units});
    return ACCEPTED;
}

/* CRAFT-5: finished units turn their materials in escrow into output. */
Refusal inventory_produce(Work *work)
{
    const Production *made = work->request;
    const char *reason = arena_format(work->arena, "craft:%s", made->recipe);
    Transaction *transaction = transaction_open_for_op(work, reason, made->op);
    Ledger *ledger = transaction_ledger(transaction);
    Holder *escrow = transaction_escrow(transaction, work->subject, made->owner);
    Holder *output = transaction_output(transaction, work->subject, made->owner);
    if (furniture_is_gone(work, work->subject))
        return ACCEPTED; /* the materials have spilt instead */

    move_materials(ledger, made->materials, made->units, escrow, ledger_sink(ledger, SINK_CRAFT));
    int64_t count = (int64_t)made->units * made->result.count;
    Holder *results = ledger_source(ledger, SOURCE_CRAFT, made->result.item, count);
    ledger_move(ledger, results, 0, count, output);
    transaction_close(transaction);
    return ACCEPTED;
}

static void report_crafted(Work *work, uint64_t player_id, const char *item, int64_t count)
{
    for (; count > 0; count -= ITEM_COUNT_LIMIT) {
        ItemCount part = {item, (int32_t)count_min(count, ITEM_COUNT_LIMIT)};
        work_send(work, &quests_crafted_method, player_id, &part);
    }
}

/* CRAFT-6: what does not fit stays. A bench's output is all of one item. */
Refusal inventory_collect(Work *work)
{
    const BenchRequest *request = work->request;
    Transaction *transaction = transaction_open(work, "collect");
    Belongings *belongings = transaction_belongings(transaction, request->player_id);
    Holder *output = transaction_output(transaction, work->subject, request->owner);

    BenchOutcome outcome = {.owner = request->owner};
    if (holder_at(output, 0)) {
        const char *item = holder_at(output, 0)->item;
        outcome.count = bag_take(belongings, transaction_ledger(transaction), output, item);
        report_crafted(work, request->player_id, item, outcome.count);
    }
    transaction_close(transaction);
    work_send(work, &crafting_collected_method, work->subject, &outcome);
    return ACCEPTED;
}

/* CRAFT-7: what is still in escrow is exactly the unfinished units' materials. */
Refusal inventory_refund(Work *work)
{
    const BenchRequest *request = work->request;
    Transaction *transaction = transaction_open(work, "refund");
    Belongings *belongings = transaction_belongings(transaction, request->player_id);
    Holder *escrow = transaction_escrow(transaction, work->subject, request->owner);

    bag_take_back(belongings, transaction_ledger(transaction), escrow);
    transaction_close(transaction);
    BenchOutcome outcome = {.owner = request->owner};
    work_send(work, &crafting_refunded_method, work->subject, &outcome);
    return ACCEPTED;
}
