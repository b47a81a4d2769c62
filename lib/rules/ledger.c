#include "rules/ledger.h"

#include "core/text.h"
#include "rules/holder_layout.h"

struct Ledger {
    const Content *content;
    Arena *arena;
    InstanceIds instances;
    const char *reason;
    const LedgerEntry *first;
    const LedgerEntry **end;
};

static const char *const source_names[] = {
    [SOURCE_ADMIN] = "source:admin",       [SOURCE_LOOT] = "source:loot",
    [SOURCE_REWARD] = "source:reward",     [SOURCE_CRAFT] = "source:craft",
    [SOURCE_TRANSACT] = "source:transact",
};

static const char *const sink_names[] = {
    [SINK_DISCARD] = "sink:discard",     [SINK_SKILL] = "sink:skill",
    [SINK_CRAFT] = "sink:craft",         [SINK_QUEST] = "sink:quest",
    [SINK_EXPIRY] = "sink:expiry",       [SINK_ADMIN] = "sink:admin",
    [SINK_ERASURE] = "sink:erasure",     [SINK_USE] = "sink:use",
    [SINK_TRANSACT] = "sink:transact",   [SINK_PURGE] = "sink:purge",
    [SINK_REPAIR] = "sink:repair",       [SINK_DESTRUCTION] = "sink:destruction",
    [SINK_EVOLUTION] = "sink:evolution", [SINK_BREEDING] = "sink:breeding",
};

Ledger *ledger_new(const Content *content, Arena *arena, InstanceIds instances, const char *reason)
{
    Ledger *ledger = ARENA_NEW(arena, Ledger);
    *ledger = (Ledger){
        .content = content,
        .arena = arena,
        .instances = instances,
        .reason = reason,
        .end = &ledger->first,
    };
    return ledger;
}

void ledger_set_reason(Ledger *ledger, const char *reason)
{
    ledger->reason = reason;
}

const LedgerEntry *ledger_entries(const Ledger *ledger)
{
    return ledger->first;
}

Holder *ledger_source(Ledger *ledger, Source source, const char *item, int64_t count)
{
    HolderSpec spec = {.name = source_names[source], .kind = HOLDER_UNLIMITED};
    Stack stack = {.item = item, .count = count};
    return holder_new(ledger->content, ledger->arena, spec, (Stacks){&stack, count > 0});
}

Holder *ledger_sink(Ledger *ledger, Sink sink)
{
    HolderSpec spec = {.name = sink_names[sink], .kind = HOLDER_UNLIMITED};
    return holder_new(ledger->content, ledger->arena, spec, (Stacks){0});
}

static void record(Ledger *ledger, const Holder *from, const Holder *to, Stack moved)
{
    ASSERT(from != to);
    LedgerEntry *entry = ARENA_NEW(ledger->arena, LedgerEntry);
    *entry = (LedgerEntry){
        .from = from->spec.name,
        .to = to->spec.name,
        .item = moved.item,
        .count = moved.count,
        .instance = moved.instance,
        .reason = ledger->reason,
    };
    *ledger->end = entry;
    ledger->end = &entry->next;
}

/* The instance that a new stack in `to` has. */
static uint64_t instance_on_arrival(Ledger *ledger, const Stack *incoming, const Holder *to)
{
    if (incoming->instance || to->spec.kind == HOLDER_UNLIMITED)
        return incoming->instance;
    const Item *item = content_item(ledger->content, incoming->item);
    bool is_gear = item && item->gear != GEAR_NONE;
    return is_gear ? ledger->instances.next(ledger->instances.context) : 0;
}

static int64_t top_up(Holder *to, const Stack *incoming, int64_t count)
{
    int64_t added = 0;
    for (size_t i = 0; i < to->count; i++) {
        int64_t part = count_min(count - added, holder_stack_room(to, &to->stacks[i], incoming));
        to->stacks[i].count += part;
        added += part;
    }
    return added;
}

int64_t ledger_move(Ledger *ledger, Holder *from, size_t index, int64_t count, Holder *to)
{
    ASSERT(index < from->count && count >= 0 && to->spec.kind != HOLDER_EQUIPMENT);
    const Stack *incoming = &from->stacks[index];
    int64_t wanted = count_min(count, incoming->count);
    int64_t cap = holder_stack_cap(to, incoming);
    int64_t moved = top_up(to, incoming, wanted);

    /* Each piece of gear gets an entry of its own, and all the rest share one. */
    Stack plain = {.item = incoming->item, .count = moved};
    while (moved < wanted && cap > 0 && holder_has_free_slot(to)) {
        Stack added = {
            .item = incoming->item,
            .count = count_min(wanted - moved, cap),
            .instance = instance_on_arrival(ledger, incoming, to),
        };
        holder_insert(to, to->count, added);
        moved += added.count;
        if (added.instance)
            record(ledger, from, to, added);
        else
            plain.count += added.count;
    }
    if (plain.count > 0)
        record(ledger, from, to, plain);
    holder_reduce(from, index, moved);
    return moved;
}

int64_t ledger_move_item(Ledger *ledger, Holder *from, const char *item, int64_t count, Holder *to)
{
    int64_t moved = 0;
    for (size_t index = 0; index < from->count && moved < count;) {
        size_t stacks_before = from->count;
        if (text_equal(from->stacks[index].item, item))
            moved += ledger_move(ledger, from, index, count - moved, to);
        if (from->count == stacks_before)
            index++;
    }
    return moved;
}

void ledger_wear(Ledger *ledger, Holder *from, size_t index, Holder *equipment, const char *slot)
{
    ASSERT(index < from->count && equipment->spec.kind == HOLDER_EQUIPMENT);
    Stack piece = {
        .item = from->stacks[index].item,
        .count = 1,
        .instance = instance_on_arrival(ledger, &from->stacks[index], equipment),
        .slot = slot,
    };
    holder_reduce(from, index, 1);
    record(ledger, from, equipment, piece);

    size_t worn_index = 0;
    if (holder_in_slot(equipment, slot, &worn_index)) {
        Stack replaced = equipment->stacks[worn_index];
        replaced.slot = NULL;
        holder_reduce(equipment, worn_index, replaced.count);
        holder_insert(from, index, replaced);
        record(ledger, equipment, from, replaced);
    }
    holder_insert(equipment, equipment->count, piece);
}

void ledger_move_all(Ledger *ledger, Holder *from, Holder *sink)
{
    for (size_t index = holder_stacks(from).count; index-- > 0;)
        ledger_move(ledger, from, index, holder_at(from, index)->count, sink);
}
