/* The only way that items enter or leave a holder. Each move appends an entry, so what a holder has
 * always equals what the entries brought in less what they took out. Items are created by a move
 * from a named source, and destroyed by a move to a named sink. */
#pragma once

#include "rules/holder.h"

typedef enum {
    SOURCE_ADMIN,
    SOURCE_LOOT,
    SOURCE_REWARD,
    SOURCE_CRAFT,
    SOURCE_TRANSACT,
} Source;

typedef enum {
    SINK_DISCARD,
    SINK_SKILL,
    SINK_CRAFT,
    SINK_QUEST,
    SINK_EXPIRY,
    SINK_ADMIN,
    SINK_ERASURE,
    SINK_USE,
    SINK_TRANSACT,
    SINK_PURGE,
    SINK_REPAIR,
    SINK_DESTRUCTION,
    SINK_EVOLUTION,
    SINK_BREEDING,
} Sink;

/* `from` and `to` are holders' names, or such as "source:loot" and "sink:discard". */
typedef struct LedgerEntry {
    const char *from;
    const char *to;
    const char *item;
    int64_t count;
    uint64_t instance;
    const char *reason;
    const struct LedgerEntry *next;
} LedgerEntry;

typedef struct Ledger Ledger;

/* Gear gets its instance when it first takes up a slot. `next` never repeats, and is never 0. */
typedef struct {
    uint64_t (*next)(void *context);
    void *context;
} InstanceIds;

Ledger *ledger_new(const Content *content, Arena *arena, InstanceIds instances, const char *reason);

/* For the entries from now on. */
void ledger_set_reason(Ledger *ledger, const char *reason);

/* The oldest entry, or NULL. */
const LedgerEntry *ledger_entries(const Ledger *ledger);

/* A holder with one stack of new items. Those that are not moved out of it never come to be. */
Holder *ledger_source(Ledger *ledger, Source source, const char *item, int64_t count);

/* A holder that takes anything, and is never stored. */
Holder *ledger_sink(Ledger *ledger, Sink sink);

/* Moves up to `count` from one stack. They top up matching stacks in order, then make new ones
 * (INV-2). Returns how many fitted. */
int64_t ledger_move(Ledger *ledger, Holder *from, size_t index, int64_t count, Holder *to);

/* The same for up to `count` of an item, draining its stacks in order (INV-3). */
int64_t ledger_move_item(Ledger *ledger, Holder *from, const char *item, int64_t count, Holder *to);

/* Moves one piece into an equipment slot. What was worn there takes its index (INV-8). */
void ledger_wear(Ledger *ledger, Holder *from, size_t index, Holder *equipment, const char *slot);

/* Every stack, to a sink. */
void ledger_move_all(Ledger *ledger, Holder *from, Holder *sink);
