#include "wire/snapshot/entity_table.h"

#include "core/memory.h"
#include "wire/snapshot/entity_history.h"

#include <stdlib.h>

typedef struct {
    Tick made_at;
    uint32_t offset; /* in the table's `encoded` */
    uint32_t bit_count;
} CachedUpdate;

typedef struct {
    CachedUpdate updates[HISTORY_TICKS]; /* by the baseline's age; the whole entity is at 0 */
    EntityHistory history;
} Slot;

struct EntityTable {
    Tick tick;
    ARRAY(Slot) slots;
    ARRAY(EntitySpot) spots;
    ARRAY(uint64_t) marks;
    uint64_t last_mark;
    Buffer encoded; /* this tick's updates */
};

EntityTable *entity_table_create(void)
{
    return NEW(EntityTable);
}

void entity_table_destroy(EntityTable *table)
{
    free(table->slots.items);
    free(table->spots.items);
    free(table->marks.items);
    buffer_free(&table->encoded);
    free(table);
}

void entity_table_begin(EntityTable *table, Tick tick)
{
    ASSERT(tick > table->tick);
    table->tick = tick;
    buffer_clear(&table->encoded);
}

static float metres(uint32_t word)
{
    return (float)(int32_t)word / STEPS_PER_METRE;
}

static Precedence precedence_of(const EntityState *state)
{
    if (state->kind == ENTITY_SHARD)
        return PRECEDENCE_SHARD;
    bool tumbles = state->kind == ENTITY_PROP && !state->asleep && state->carrier == 0;
    return tumbles ? PRECEDENCE_LOOSE_PROP : PRECEDENCE_FULL;
}

void entity_table_put(EntityTable *table, uint32_t slot, const EntityState *state)
{
    ASSERT(slot < ZONE_ENTITY_LIMIT);
    while (table->slots.count <= slot) {
        *ARRAY_PUSH(&table->slots) = (Slot){0};
        *ARRAY_PUSH(&table->spots) = (EntitySpot){0};
        *ARRAY_PUSH(&table->marks) = 0;
    }

    EntitySpot *spot = &table->spots.items[slot];
    EntityHistory *history = &table->slots.items[slot].history;
    if (!state) {
        spot->id = 0;
        return;
    }
    if (state->id != spot->id)
        entity_history_start(history, state, table->tick);
    else if (!entity_history_record(history, state, table->tick))
        return;
    *spot = (EntitySpot){
        .id = state->id,
        .changed_at = table->tick,
        .x = metres(history->words[ENTITY_FIELD_X]),
        .z = metres(history->words[ENTITY_FIELD_Z]),
        .precedence = precedence_of(state),
    };
}

Tick entity_table_tick(const EntityTable *table)
{
    return table->tick;
}

const EntitySpot *entity_table_spots(const EntityTable *table)
{
    return table->spots.items;
}

uint32_t entity_table_slot_count(const EntityTable *table)
{
    return (uint32_t)table->spots.count;
}

static CachedUpdate encode(EntityTable *table, const EntityHistory *history, Tick baseline)
{
    size_t offset = table->encoded.size;
    BitWriter writer = {.data = buffer_extend(&table->encoded, UPDATE_SIZE_LIMIT)};
    entity_history_encode(history, baseline, &writer);
    table->encoded.size = offset + bits_to_bytes(writer.bit_count);
    return (CachedUpdate){table->tick, (uint32_t)offset, (uint32_t)writer.bit_count};
}

EncodedUpdate entity_table_update(EntityTable *table, uint32_t slot, Tick baseline)
{
    Tick age = table->tick - baseline;
    Slot *entity = &table->slots.items[slot];
    bool whole = baseline < entity->history.started_at || age == 0 || age >= HISTORY_TICKS;
    CachedUpdate *update = &entity->updates[whole ? 0 : age];
    if (update->made_at != table->tick)
        *update = encode(table, &entity->history, whole ? 0 : baseline);
    return (EncodedUpdate){table->encoded.data + update->offset, update->bit_count};
}

uint64_t *entity_table_marks(EntityTable *table, uint64_t *fresh_mark)
{
    *fresh_mark = ++table->last_mark;
    return table->marks.items;
}
