#include "wire/snapshot/entity_table.h"

#include "core/memory.h"
#include "core/prefetch.h"
#include "wire/snapshot/entity_history.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_STRIDE_M = 3,
    USUAL_AGE = 8, /* in ticks: few baselines are older */
};

/* An update against an older baseline serves as well, at the cost of a few bits. So clients share
 * the updates of a few ages, in ticks. The last class is the whole entity. The ages must outlast
 * the sending of a full view whole, or a client in a crowd would get nothing but whole entities. */
static const Tick class_ages[] = {2, 4, 6, 8, 12, 20, HISTORY_TICKS - 1, 128, 1024};
enum { WHOLE_ENTITY = COUNT_OF(class_ages), AGE_CLASS_COUNT };

typedef struct {
    Tick started_at;
    EncodedUpdate by_age[AGE_CLASS_COUNT]; /* of no bits until asked for */
} UpdateCache;

/* Each array is by slot, but for `quiet_ticks`. */
struct EntityTable {
    Tick tick;
    ARRAY(EntityHistory) histories;
    ARRAY(UpdateCache) caches;
    ARRAY(bool) cached; /* whether its cache is of this tick */
    ARRAY(EntitySpot) spots;
    ARRAY(uint8_t) quiet_ticks;
    ARRAY(uint32_t) marks;
    uint32_t last_mark;
    Buffer encoded; /* this tick's updates */
};

EntityTable *entity_table_create(void)
{
    EntityTable *table = NEW(EntityTable);
    while (table->quiet_ticks.count < ALARM_FIRST_SLOT)
        *ARRAY_PUSH(&table->quiet_ticks) = UINT8_MAX;
    return table;
}

void entity_table_destroy(EntityTable *table)
{
    free(table->histories.items);
    free(table->caches.items);
    free(table->cached.items);
    free(table->spots.items);
    free(table->quiet_ticks.items);
    free(table->marks.items);
    buffer_free(&table->encoded);
    free(table);
}

static void add_quiet_ticks(uint8_t *quiet_ticks, size_t count, Tick elapsed)
{
    uint8_t added = elapsed < UINT8_MAX ? (uint8_t)elapsed : UINT8_MAX;
    for (size_t slot = 0; slot < count; slot++)
        quiet_ticks[slot] =
            quiet_ticks[slot] < UINT8_MAX - added ? quiet_ticks[slot] + added : UINT8_MAX;
}

void entity_table_begin(EntityTable *table, Tick tick)
{
    ASSERT(tick > table->tick);
    add_quiet_ticks(table->quiet_ticks.items, table->quiet_ticks.count, tick - table->tick);
    for (Tick back = 0; back < LONGEST_ALARM_TICKS; back++)
        table->quiet_ticks.items[alarm_at(tick - back)] = (uint8_t)back;
    table->tick = tick;
    if (table->cached.count > 0)
        memset(table->cached.items, false, table->cached.count * sizeof(bool));
    buffer_clear(&table->encoded);
    buffer_append_u64(&table->encoded, UPDATE_REMOVAL); /* where ENCODED_REMOVAL points */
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

static void update_spot(EntitySpot *spot, const EntityHistory *history, Tick tick)
{
    float x = metres(history->fields[ENTITY_FIELD_X].word);
    float z = metres(history->fields[ENTITY_FIELD_Z].word);
    bool has_jumped = fabsf(x - spot->x) + fabsf(z - spot->z) > LONGEST_STRIDE_M;
    *spot = (EntitySpot){
        .id = history->state.id,
        .changed_at = tick,
        .arrived_at = has_jumped || history->started_at == tick ? tick : spot->arrived_at,
        .x = x,
        .z = z,
        .precedence = precedence_of(&history->state),
    };
}

void entity_table_put(EntityTable *table, uint32_t slot, const EntityState *state)
{
    ASSERT(slot < ZONE_ENTITY_LIMIT);
    while (table->spots.count <= slot) {
        *ARRAY_PUSH(&table->histories) = (EntityHistory){0};
        *ARRAY_PUSH(&table->caches) = (UpdateCache){0};
        *ARRAY_PUSH(&table->cached) = false;
        *ARRAY_PUSH(&table->spots) = (EntitySpot){0};
        *ARRAY_PUSH(&table->quiet_ticks) = 0;
        *ARRAY_PUSH(&table->marks) = 0;
    }

    EntitySpot *spot = &table->spots.items[slot];
    EntityHistory *history = &table->histories.items[slot];
    if (!state) {
        if (spot->id != 0)
            *spot = (EntitySpot){.changed_at = table->tick};
    } else if (state->id != spot->id) {
        entity_history_start(history, state, table->tick);
        table->caches.items[slot] = (UpdateCache){.started_at = table->tick};
        update_spot(spot, history, table->tick);
    } else if (entity_history_record(history, state, table->tick)) {
        update_spot(spot, history, table->tick);
    }
    if (spot->changed_at == table->tick)
        table->quiet_ticks.items[alarm_on_change(slot)] = 0;
}

void entity_table_prefetch(const EntityTable *table, uint32_t slot, const EntityState *state)
{
    if (!state || slot >= table->histories.count)
        return;
    entity_history_prefetch_record(&table->histories.items[slot], state);
    if (table->quiet_ticks.items[alarm_on_change(slot)] <= 1)
        entity_history_prefetch_motion(&table->histories.items[slot], table->tick, 1);
}

void entity_table_prefetch_update(const EntityTable *table, uint32_t slot)
{
    prefetch_line(&table->spots.items[slot]);
    prefetch_line(&table->caches.items[slot]);
    if (!table->cached.items[slot])
        entity_history_prefetch_motion(&table->histories.items[slot], table->tick, USUAL_AGE);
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

const uint8_t *entity_table_quiet_ticks(const EntityTable *table)
{
    return table->quiet_ticks.items;
}

static unsigned age_class_of(const UpdateCache *cache, Tick baseline, Tick now)
{
    Tick age = now - baseline;
    if (baseline < cache->started_at || age == 0)
        return WHOLE_ENTITY;
    unsigned age_class = 0;
    for (size_t index = 0; index < COUNT_OF(class_ages); index++)
        age_class += age > class_ages[index];
    return age_class;
}

/* The oldest that a client of that class can have. */
static Tick class_baseline(const UpdateCache *cache, unsigned age_class, Tick now)
{
    if (age_class == WHOLE_ENTITY)
        return 0;
    Tick age = class_ages[age_class];
    return age < now - cache->started_at ? now - age : cache->started_at;
}

static EncodedUpdate encode(EntityTable *table, const EntityHistory *history, Tick baseline)
{
    size_t offset = table->encoded.size;
    BitWriter writer = {.data = buffer_extend(&table->encoded, UPDATE_SIZE_LIMIT + BITS_SLACK)};
    entity_history_encode(history, baseline, &writer);
    table->encoded.size = offset + bits_to_bytes(writer.bit_count);
    return (EncodedUpdate){(uint32_t)offset, (uint32_t)writer.bit_count};
}

EncodedUpdate entity_table_update(EntityTable *table, uint32_t slot, Tick baseline)
{
    UpdateCache *cache = &table->caches.items[slot];
    if (!table->cached.items[slot])
        *cache = (UpdateCache){.started_at = cache->started_at};
    table->cached.items[slot] = true;
    unsigned age_class = age_class_of(cache, baseline, table->tick);
    EncodedUpdate *update = &cache->by_age[age_class];
    if (update->bit_count == 0)
        *update = encode(table, &table->histories.items[slot],
                         class_baseline(cache, age_class, table->tick));
    return *update;
}

const uint8_t *entity_table_encoded(const EntityTable *table)
{
    return table->encoded.data;
}

uint32_t *entity_table_marks(EntityTable *table, uint32_t *fresh_mark)
{
    if (table->last_mark == UINT32_MAX) {
        memset(table->marks.items, 0, table->marks.count * sizeof *table->marks.items);
        table->last_mark = 0;
    }
    *fresh_mark = ++table->last_mark;
    return table->marks.items;
}
