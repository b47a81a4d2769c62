#include "rules/holder_layout.h"

#include "core/text.h"

#include <string.h>

Holder *holder_new(const Content *content, Arena *arena, HolderSpec spec, Stacks stacks)
{
    Holder *holder = ARENA_NEW(arena, Holder);
    *holder = (Holder){.content = content, .arena = arena, .spec = spec};
    for (size_t i = 0; i < stacks.count; i++)
        holder_insert(holder, i, stacks.items[i]);
    return holder;
}

const char *holder_name(const Holder *holder)
{
    return holder->spec.name;
}

Stacks holder_stacks(const Holder *holder)
{
    return (Stacks){holder->stacks, holder->count};
}

const Stack *holder_at(const Holder *holder, size_t index)
{
    return index < holder->count ? &holder->stacks[index] : NULL;
}

const Stack *holder_in_slot(const Holder *holder, const char *slot, size_t *index)
{
    for (size_t i = 0; i < holder->count; i++) {
        if (!text_equal(holder->stacks[i].slot, slot))
            continue;
        if (index)
            *index = i;
        return &holder->stacks[i];
    }
    return NULL;
}

int64_t holder_count(const Holder *holder, const char *item)
{
    return stacks_count(holder_stacks(holder), item);
}

int64_t stacks_count(Stacks stacks, const char *item)
{
    int64_t count = 0;
    for (size_t i = 0; i < stacks.count; i++) {
        if (text_equal(stacks.items[i].item, item))
            count += stacks.items[i].count;
    }
    return count;
}

bool holder_has_free_slot(const Holder *holder)
{
    return holder->spec.kind == HOLDER_UNLIMITED || holder->count < holder->spec.slots;
}

double holder_weight(const Holder *holder)
{
    double weight = 0;
    for (size_t i = 0; i < holder->count; i++) {
        const Item *item = content_item(holder->content, holder->stacks[i].item);
        if (item)
            weight += (double)holder->stacks[i].count * item->weight;
    }
    return weight;
}

int64_t holder_stack_cap(const Holder *holder, const Stack *incoming)
{
    if (incoming->instance)
        return 1;
    if (holder->spec.kind == HOLDER_UNLIMITED)
        return INT64_MAX;
    const Item *item = content_item(holder->content, incoming->item);
    if (!item)
        return 0;
    return item_stack_cap(&holder->content->rules.inventory, item);
}

int64_t holder_stack_room(const Holder *holder, const Stack *stack, const Stack *incoming)
{
    if (stack->instance || !text_equal(stack->item, incoming->item))
        return 0;
    /* A stack is over its cap if the pack has lowered that since. */
    int64_t cap = holder_stack_cap(holder, incoming);
    return cap - count_min(stack->count, cap);
}

void holder_insert(Holder *holder, size_t index, Stack stack)
{
    if (holder->count == holder->capacity) {
        holder->capacity = 2 * holder->capacity + 1;
        Stack *grown = ARENA_ARRAY(holder->arena, Stack, holder->capacity);
        for (size_t i = 0; i < holder->count; i++)
            grown[i] = holder->stacks[i];
        holder->stacks = grown;
    }
    Stack *place = &holder->stacks[index];
    memmove(place + 1, place, (holder->count - index) * sizeof *place);
    *place = stack;
    holder->count++;
}

void holder_reduce(Holder *holder, size_t index, int64_t count)
{
    ASSERT(index < holder->count && count <= holder->stacks[index].count);
    Stack *stack = &holder->stacks[index];
    stack->count -= count;
    if (stack->count > 0)
        return;
    holder->count--;
    memmove(stack, stack + 1, (holder->count - index) * sizeof *stack);
}
