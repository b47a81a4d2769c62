/* What a player carries, and the ways that items come to and leave them (INV-2 to INV-6, INV-9).
 * A refusal changes nothing. */
#pragma once

#include "core/refusal.h"
#include "rules/ledger.h"

typedef struct {
    const Content *content;
    Holder *bag;
    Holder *equipment;
    Holder *owed;
} Belongings;

/* Takes as much of `item` as fits, and leaves the rest in `from`. One piece of gear goes into an
 * empty slot if there is one (INV-9). Returns how many were taken. */
int64_t bag_take(Belongings *belongings, Ledger *ledger, Holder *from, const char *item);

/* The same for up to `count` from one stack of a pile or container. Refused if none fits. */
Refusal bag_take_stack(Belongings *belongings, Ledger *ledger, Holder *from, size_t index,
                       int64_t count);

/* Takes all that `from` has, as bag_take does, and what does not fit is owed (INV-2). */
void bag_acquire(Belongings *belongings, Ledger *ledger, Holder *from);

/* The same for things that were the player's before, which are not put on. */
void bag_take_back(Belongings *belongings, Ledger *ledger, Holder *from);

/* INV-3: all or nothing, and never from equipment. `to` must have room. */
Refusal bag_remove(Belongings *belongings, Ledger *ledger, const char *item, int64_t count,
                   Holder *to);

/* INV-5, BOX-3: moves what fits of `count` from one stack, or of all that it has, to a pile or
 * container. Refused if none does. */
Refusal bag_put_out(Belongings *belongings, Ledger *ledger, size_t index, int64_t count,
                    Holder *to);

/* INV-5: destroys `count` from one stack, or all that it has. */
Refusal bag_discard(Belongings *belongings, Ledger *ledger, size_t index, int64_t count);

/* USE-1: spends one of a usable item, from the stack at `index` if that has it, or else as a cost.
 */
Refusal bag_use(Belongings *belongings, Ledger *ledger, const char *item, size_t index);

/* INV-6: owed items enter the bag, oldest first, as far as there is room. Call it after anything
 * that may have made some. */
void bag_settle_owed(Belongings *belongings, Ledger *ledger);

/* In the bag and worn. */
int64_t bag_possessed(const Belongings *belongings, const char *item);
double bag_weight(const Belongings *belongings);
