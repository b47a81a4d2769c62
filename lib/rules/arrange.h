/* Rearranging the stacks of a bag or a container (INV-4). What it holds stays the same, so there is
 * nothing for the ledger. A refusal changes nothing. */
#pragma once

#include "core/refusal.h"
#include "rules/holder.h"

Refusal arrange_swap(Holder *holder, size_t from, size_t to);

/* The stack ends up at index `to`. */
Refusal arrange_move(Holder *holder, size_t from, size_t to);

/* Fills the stack at `to` from the one at `from`. */
Refusal arrange_merge(Holder *holder, size_t from, size_t to);

/* Takes `count` items into a new last stack. */
Refusal arrange_split(Holder *holder, size_t index, int64_t count);
