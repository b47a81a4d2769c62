/* The inside of a Holder, for holder.c, arrange.c and ledger.c alone. Nothing else can change what
 * a holder has, so no item moves without a ledger entry. */
#pragma once

#include "rules/holder.h"

struct Holder {
    const Content *content;
    Arena *arena;
    HolderSpec spec;
    Stack *stacks;
    size_t count;
    size_t capacity;
};

/* The most of `incoming` that one new stack may have; 0 if the holder does not take it. */
int64_t holder_stack_cap(const Holder *holder, const Stack *incoming);

/* How many of `incoming` could join `stack`. */
int64_t holder_stack_room(const Holder *holder, const Stack *stack, const Stack *incoming);

void holder_insert(Holder *holder, size_t index, Stack stack);

/* Takes from one stack. One that runs out goes, and later ones shift down. */
void holder_reduce(Holder *holder, size_t index, int64_t count);
