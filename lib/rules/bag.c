#include "rules/bag.h"

#include "core/text.h"
#include "rules/equipment.h"

static int64_t wear_if_able(Belongings *belongings, Ledger *ledger, Holder *from, const char *item)
{
    const EquipmentSlot *slot = equipment_empty_slot(belongings, item);
    for (size_t index = 0; slot && holder_at(from, index); index++) {
        if (text_equal(holder_at(from, index)->item, item)) {
            ledger_wear(ledger, from, index, belongings->equipment, slot->key);
            return 1;
        }
    }
    return 0;
}

int64_t bag_take(Belongings *belongings, Ledger *ledger, Holder *from, const char *item)
{
    int64_t worn = wear_if_able(belongings, ledger, from, item);
    return worn + ledger_move_item(ledger, from, item, INT64_MAX, belongings->bag);
}

static Refusal check_movable(const Content *content, const Stack *stack, int64_t count)
{
    if (count < 1)
        return REFUSE_OUT_OF_RANGE;
    if (!stack)
        return REFUSE_NO_SUCH_SLOT;
    return content_item(content, stack->item) ? ACCEPTED : REFUSE_UNKNOWN_ITEM;
}

Refusal bag_take_stack(Belongings *belongings, Ledger *ledger, Holder *from, size_t index,
                       int64_t count)
{
    const Stack *stack = holder_at(from, index);
    Refusal refusal = check_movable(belongings->content, stack, count);
    if (refusal)
        return refusal;
    const EquipmentSlot *slot = equipment_empty_slot(belongings, stack->item);
    if (!slot)
        return ledger_move(ledger, from, index, count, belongings->bag) ? ACCEPTED
                                                                        : REFUSE_BAG_FULL;
    ledger_wear(ledger, from, index, belongings->equipment, slot->key);
    return ACCEPTED;
}

void bag_acquire(Belongings *belongings, Ledger *ledger, Holder *from)
{
    while (holder_at(from, 0)) {
        const char *item = holder_at(from, 0)->item;
        bag_take(belongings, ledger, from, item);
        ledger_move_item(ledger, from, item, INT64_MAX, belongings->owed);
    }
}

void bag_take_back(Belongings *belongings, Ledger *ledger, Holder *from)
{
    while (holder_at(from, 0)) {
        const char *item = holder_at(from, 0)->item;
        ledger_move_item(ledger, from, item, INT64_MAX, belongings->bag);
        ledger_move_item(ledger, from, item, INT64_MAX, belongings->owed);
    }
}

Refusal bag_remove(Belongings *belongings, Ledger *ledger, const char *item, int64_t count,
                   Holder *to)
{
    if (holder_count(belongings->bag, item) < count)
        return REFUSE_NOT_ENOUGH_ITEMS;
    int64_t moved = ledger_move_item(ledger, belongings->bag, item, count, to);
    ASSERT(moved == count);
    return ACCEPTED;
}

Refusal bag_put_out(Belongings *belongings, Ledger *ledger, size_t index, int64_t count, Holder *to)
{
    Refusal refusal = check_movable(belongings->content, holder_at(belongings->bag, index), count);
    if (refusal)
        return refusal;
    return ledger_move(ledger, belongings->bag, index, count, to) ? ACCEPTED
                                                                  : REFUSE_CONTAINER_FULL;
}

Refusal bag_discard(Belongings *belongings, Ledger *ledger, size_t index, int64_t count)
{
    if (count < 1)
        return REFUSE_OUT_OF_RANGE;
    if (!holder_at(belongings->bag, index))
        return REFUSE_NO_SUCH_SLOT;
    ledger_move(ledger, belongings->bag, index, count, ledger_sink(ledger, SINK_DISCARD));
    return ACCEPTED;
}

Refusal bag_use(Belongings *belongings, Ledger *ledger, const char *item, size_t index)
{
    const Item *row = content_item(belongings->content, item);
    if (!row || !row->use)
        return REFUSE_NOT_USABLE;
    const Stack *stack = holder_at(belongings->bag, index);
    Holder *used = ledger_sink(ledger, SINK_USE);
    if (!stack || !text_equal(stack->item, item))
        return bag_remove(belongings, ledger, item, 1, used);
    ledger_move(ledger, belongings->bag, index, 1, used);
    return ACCEPTED;
}

void bag_settle_owed(Belongings *belongings, Ledger *ledger)
{
    for (size_t index = 0; holder_at(belongings->owed, index);) {
        int64_t owed = holder_at(belongings->owed, index)->count;
        if (ledger_move(ledger, belongings->owed, index, owed, belongings->bag) < owed)
            index++;
    }
}

int64_t bag_possessed(const Belongings *belongings, const char *item)
{
    return holder_count(belongings->bag, item) + holder_count(belongings->equipment, item);
}

double bag_weight(const Belongings *belongings)
{
    return holder_weight(belongings->bag) + holder_weight(belongings->equipment);
}
