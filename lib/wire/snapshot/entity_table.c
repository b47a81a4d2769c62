#include "wire/snapshot/entity_table.h"

#include "core/arena.h"
#include "core/memory.h"
#include "core/prefetch.h"
#include "wire/snapshot/entity_history.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_STRIDE_M = 3 };

/* An update against an older baseline serves as well, at the cost of a few bits. So clients share
 * the updates of a few ages, in ticks before the entity's last change. The last class is the whole
 * entity. The ages must outlast the sending of a full view whole, or a client in a crowd would get
 * nothing but whole entities. */
static const Tick class_ages[] = {3, 6, 12, 20, HISTORY_TICKS - 1, 128, 1024};
enum { USUAL_CLASS_COUNT = 3, WHOLE_ENTITY = COUNT_OF(class_ages), AGE_CLASS_COUNT };

/* Nearly every update is short and of a usual age. Those are encoded as the entity changes, while
 * its history is in the processor's cache, and hold until it changes again. */
enum { SHORT_UPDATE_SIZE = 15 };

typedef struct {
    Tick changed_at;
    Precedence precedence;
    struct {
        uint8_t bit_count; /* 0 if it is too long */
        uint8_t bits[SHORT_UPDATE_SIZE];
    } by_age[USUAL_CLASS_COUNT];
    uint8_t slack[BITS_SLACK];
} UsualUpdates;

/* The others are encoded when they are first asked for, and hold for the tick. */
typedef struct {
    EncodedUpdate by_age[AGE_CLASS_COUNT];
} OtherUpdates;

typedef struct {
    EntityHistory *history; /* NULL for an empty slot */
    OtherUpdates *others;   /* of the tick `others_at` */
    Tick others_at;
} Slot;

static const uint8_t removal_bits[BITS_SLACK] = {UPDATE_REMOVAL};
const EncodedUpdate encoded_removal = {removal_bits, UPDATE_OTHER_WIDTH, PRECEDENCE_FULL};

/* Each array is by slot. */
struct EntityTable {
    Tick tick;
    ARRAY(Slot) slots;
    ARRAY(UsualUpdates) usual;
    ARRAY(EntitySpot) spots;
    ARRAY(Tick) arrivals;
    ARRAY(Tick) changed_at;
    ARRAY(uint8_t) changed; /* after `changed_since` */
    Tick changed_since;     /* 0 while `changed` is out of date */
    ARRAY(uint32_t) marks;
    uint32_t last_mark;
    Arena encoded; /* this tick's other updates */
};

EntityTable *entity_table_create(void)
{
    return NEW(EntityTable);
}

void entity_table_destroy(EntityTable *table)
{
    for (size_t slot = 0; slot < table->slots.count; slot++)
        entity_history_destroy(table->slots.items[slot].history);
    free(table->slots.items);
    free(table->usual.items);
    free(table->spots.items);
    free(table->arrivals.items);
    free(table->changed_at.items);
    free(table->changed.items);
    free(table->marks.items);
    arena_free(&table->encoded);
    free(table);
}

void entity_table_begin(EntityTable *table, Tick tick)
{
    ASSERT(tick > table->tick);
    table->tick = tick;
    arena_reset(&table->encoded);
}

static Precedence precedence_of(const EntityHistory *history)
{
    uint32_t kind = entity_history_word(history, ENTITY_FIELD_KIND);
    if (kind == ENTITY_SHARD)
        return PRECEDENCE_SHARD;
    bool tumbles = kind == ENTITY_PROP && !entity_history_word(history, ENTITY_FIELD_ASLEEP) &&
                   !entity_history_word(history, ENTITY_FIELD_CARRIER);
    return tumbles ? PRECEDENCE_LOOSE_PROP : PRECEDENCE_FULL;
}

static void note_change(EntityTable *table, uint32_t slot)
{
    const EntityHistory *history = table->slots.items[slot].history;
    EntitySpot *spot = &table->spots.items[slot];
    float x = word_to_distance(history->motion_fields[ENTITY_FIELD_X].word);
    float z = word_to_distance(history->motion_fields[ENTITY_FIELD_Z].word);
    if (fabsf(x - spot->x) + fabsf(z - spot->z) > LONGEST_STRIDE_M)
        table->arrivals.items[slot] = table->tick;
    spot->x = x;
    spot->z = z;
    table->usual.items[slot].changed_at = table->tick;
    if (history->details_changed_at == table->tick)
        table->usual.items[slot].precedence = precedence_of(history);
}

/* The oldest that a client of that class can have. */
static Tick class_baseline(const EntityTable *table, uint32_t slot, unsigned age_class)
{
    if (age_class == WHOLE_ENTITY)
        return 0;
    Tick changed_at = table->usual.items[slot].changed_at;
    Tick started_at = table->spots.items[slot].started_at;
    Tick age = class_ages[age_class];
    return age < changed_at - started_at ? changed_at - age : started_at;
}

static void encode_usual(EntityTable *table, uint32_t slot)
{
    UsualUpdates *usual = &table->usual.items[slot];
    for (unsigned age_class = 0; age_class < USUAL_CLASS_COUNT; age_class++) {
        uint8_t bits[UPDATE_SIZE_LIMIT + BITS_SLACK];
        memset(bits, 0, SHORT_UPDATE_SIZE);
        BitWriter writer = {.data = bits};
        entity_history_encode(table->slots.items[slot].history,
                              class_baseline(table, slot, age_class), &writer);
        bool fits = bits_to_bytes(writer.bit_count) <= SHORT_UPDATE_SIZE;
        usual->by_age[age_class].bit_count = fits ? (uint8_t)writer.bit_count : 0;
        memcpy(usual->by_age[age_class].bits, bits, SHORT_UPDATE_SIZE);
    }
}

static uint32_t id_of(ShownEntity shown)
{
    uint32_t id = 0;
    if (shown.entity)
        memcpy(&id, (const char *)shown.entity + shown.layout->id_offset, sizeof id);
    return id;
}

static void replace_entity(EntityTable *table, uint32_t slot, ShownEntity shown)
{
    Tick tick = table->tick;
    uint32_t id = id_of(shown);
    EntityHistory **history = &table->slots.items[slot].history;
    entity_history_destroy(*history);
    *history = id ? entity_history_create(shown.layout, shown.entity, tick) : NULL;
    table->spots.items[slot] = (EntitySpot){id, .started_at = tick};
    table->usual.items[slot] = (UsualUpdates){0};
    table->arrivals.items[slot] = tick;
    if (id)
        note_change(table, slot);
}

void entity_table_put(EntityTable *table, uint32_t slot, ShownEntity shown)
{
    ASSERT(slot < ZONE_ENTITY_LIMIT);
    while (table->spots.count <= slot) {
        *ARRAY_PUSH(&table->slots) = (Slot){0};
        *ARRAY_PUSH(&table->usual) = (UsualUpdates){0};
        *ARRAY_PUSH(&table->spots) = (EntitySpot){0};
        *ARRAY_PUSH(&table->arrivals) = 0;
        *ARRAY_PUSH(&table->changed_at) = 0;
        *ARRAY_PUSH(&table->changed) = 0;
        *ARRAY_PUSH(&table->marks) = 0;
    }

    EntityHistory *history = table->slots.items[slot].history;
    if (id_of(shown) != table->spots.items[slot].id) {
        replace_entity(table, slot, shown);
    } else if (history && entity_history_record(history, shown.entity, table->tick)) {
        note_change(table, slot);
        encode_usual(table, slot);
    } else {
        return;
    }
    table->changed_at.items[slot] = table->tick;
    table->changed_since = 0;
}

void entity_table_prefetch(const EntityTable *table, uint32_t slot, ShownEntity shown)
{
    if (shown.entity && slot < table->slots.count)
        entity_history_prefetch(table->slots.items[slot].history, shown.layout, shown.entity);
}

void entity_table_prefetch_past(const EntityTable *table, uint32_t slot)
{
    Tick oldest = class_ages[USUAL_CLASS_COUNT - 1];
    if (slot >= table->slots.count || table->tick - table->changed_at.items[slot] > 1 ||
        !table->slots.items[slot].history)
        return;
    prefetch(&table->usual.items[slot], sizeof(UsualUpdates));
    entity_history_prefetch_past(table->slots.items[slot].history, table->tick, oldest);
}

void entity_table_prefetch_update(const EntityTable *table, uint32_t slot)
{
    prefetch_line(&table->spots.items[slot]);
    prefetch_line(&table->usual.items[slot]);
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

const Tick *entity_table_arrivals(const EntityTable *table)
{
    return table->arrivals.items;
}

const uint8_t *entity_table_changed_since(EntityTable *table, Tick tick)
{
    if (tick == 0 || tick != table->changed_since) {
        const Tick *changed_at = table->changed_at.items;
        uint8_t *changed = table->changed.items;
        for (size_t slot = 0, count = table->changed.count; slot < count; slot++)
            changed[slot] = changed_at[slot] > tick;
    }
    table->changed_since = tick;
    return table->changed.items;
}

static EncodedUpdate encode_other(EntityTable *table, uint32_t index, Tick baseline)
{
    const UsualUpdates *usual = &table->usual.items[index];
    unsigned age_class = baseline < table->spots.items[index].started_at ? WHOLE_ENTITY : 0;
    while (age_class < WHOLE_ENTITY && usual->changed_at > baseline + class_ages[age_class])
        age_class++;
    Slot *slot = &table->slots.items[index];
    if (slot->others_at != table->tick)
        *slot = (Slot){slot->history, ARENA_NEW(&table->encoded, OtherUpdates), table->tick};
    EncodedUpdate *update = &slot->others->by_age[age_class];
    if (!update->bits) {
        uint8_t bits[UPDATE_SIZE_LIMIT + BITS_SLACK];
        BitWriter writer = {.data = bits};
        entity_history_encode(slot->history, class_baseline(table, index, age_class), &writer);
        size_t size = bits_to_bytes(writer.bit_count);
        uint8_t *kept = ARENA_ARRAY(&table->encoded, uint8_t, size + BITS_SLACK);
        *update = (EncodedUpdate){memcpy(kept, bits, size), (uint32_t)writer.bit_count,
                                  usual->precedence};
    }
    return *update;
}

EncodedUpdate entity_table_update(EntityTable *table, uint32_t slot, Tick baseline)
{
    const UsualUpdates *usual = &table->usual.items[slot];
    Tick age = usual->changed_at - baseline;
    size_t age_class = (size_t)(age > class_ages[0]) + (age > class_ages[1]);
    EncodedUpdate update = {usual->by_age[age_class].bits, usual->by_age[age_class].bit_count,
                            usual->precedence};
    bool is_usual =
        baseline >= table->spots.items[slot].started_at && age <= class_ages[USUAL_CLASS_COUNT - 1];
    return is_usual && update.bit_count > 0 ? update : encode_other(table, slot, baseline);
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
