#include "rules/arrange.h"

#include "core/text.h"
#include "rules/holder_layout.h"

static Refusal check_pair(const Holder *holder, size_t from, size_t to)
{
    if (!holder_at(holder, from) || !holder_at(holder, to))
        return REFUSE_NO_SUCH_SLOT;
    return from == to ? REFUSE_SAME_SLOT : ACCEPTED;
}

Refusal arrange_swap(Holder *holder, size_t from, size_t to)
{
    Refusal refusal = check_pair(holder, from, to);
    if (refusal)
        return refusal;
    Stack moved = holder->stacks[from];
    holder->stacks[from] = holder->stacks[to];
    holder->stacks[to] = moved;
    return ACCEPTED;
}

Refusal arrange_move(Holder *holder, size_t from, size_t to)
{
    Refusal refusal = check_pair(holder, from, to);
    if (refusal)
        return refusal;
    Stack moved = holder->stacks[from];
    holder_reduce(holder, from, moved.count);
    holder_insert(holder, to, moved);
    return ACCEPTED;
}

Refusal arrange_merge(Holder *holder, size_t from, size_t to)
{
    Refusal refusal = check_pair(holder, from, to);
    if (refusal)
        return refusal;
    Stack *target = &holder->stacks[to];
    if (!text_equal(holder->stacks[from].item, target->item))
        return REFUSE_DIFFERENT_ITEMS;
    int64_t room = holder_stack_room(holder, target, &holder->stacks[from]);
    if (room == 0)
        return REFUSE_STACK_FULL;
    int64_t count = count_min(room, holder->stacks[from].count);
    target->count += count;
    holder_reduce(holder, from, count);
    return ACCEPTED;
}

Refusal arrange_split(Holder *holder, size_t index, int64_t count)
{
    const Stack *stack = holder_at(holder, index);
    if (!stack)
        return REFUSE_NO_SUCH_SLOT;
    if (count < 1 || count >= stack->count)
        return REFUSE_BAD_SPLIT;
    if (!holder_has_free_slot(holder))
        return REFUSE_BAG_FULL;
    holder_insert(holder, holder->count, (Stack){.item = stack->item, .count = count});
    holder_reduce(holder, index, count);
    return ACCEPTED;
}
