/* A holder is anywhere that items lie: a gapless list of stacks (INV-1) with a name that the ledger
 * knows it by. This header only reads. ledger.h moves items between holders, and arrange.h moves
 * them within one. Everything lives in the arena that the holder was made in. */
#pragma once

#include "content/content.h"
#include "core/arena.h"

/* `item` is a key, which the pack may no longer have: such a stack stays where it is. */
typedef struct {
    const char *item;
    int64_t count;
    uint64_t instance; /* names one piece of gear for good; 0 for anything else */
    const char *slot;  /* the equipment slot that it is worn in, or NULL */
} Stack;

typedef struct {
    const Stack *items;
    size_t count;
} Stacks;

typedef enum {
    HOLDER_SLOTTED,   /* a bag or container: so many slots, and capped stacks */
    HOLDER_EQUIPMENT, /* a piece in each slot, oldest first */
    HOLDER_UNLIMITED, /* owed items, escrow and output: takes anything */
} HolderKind;

typedef struct {
    const char *name;
    HolderKind kind;
    size_t slots; /* of a slotted holder */
} HolderSpec;

typedef struct Holder Holder;

/* The stacks are copied, but not their texts. */
Holder *holder_new(const Content *content, Arena *arena, HolderSpec spec, Stacks stacks);

const char *holder_name(const Holder *holder);

/* Both hold until the holder next changes. holder_at gives NULL past the last stack. */
Stacks holder_stacks(const Holder *holder);
const Stack *holder_at(const Holder *holder, size_t index);

/* The stack worn in that slot, or NULL. `index` may be NULL. */
const Stack *holder_in_slot(const Holder *holder, const char *slot, size_t *index);

int64_t holder_count(const Holder *holder, const char *item);
int64_t stacks_count(Stacks stacks, const char *item);

bool holder_has_free_slot(const Holder *holder);

double holder_weight(const Holder *holder);

static inline int64_t count_min(int64_t left, int64_t right)
{
    return left < right ? left : right;
}
