#include "wire/snapshot/entity_history.h"

#include "core/prefetch.h"
#include "wire/snapshot/update_format.h"

#include <string.h>

void entity_history_start(EntityHistory *history, const EntityState *state, Tick tick)
{
    *history = (EntityHistory){.started_at = tick, .moved_at = tick};
    entity_history_record(history, state, tick);
}

/* Carries the odometers over the ticks of rest, and returns this tick's. */
static Travel *travel_advance(EntityHistory *history, Tick tick)
{
    Travel last = history->travel[history->moved_at % HISTORY_TICKS];
    for (Tick back = 0; back < HISTORY_TICKS && back < tick - history->moved_at; back++)
        history->travel[(tick - back) % HISTORY_TICKS] = last;
    history->moved_at = tick;
    return &history->travel[tick % HISTORY_TICKS];
}

static bool record_word(EntityHistory *history, size_t number, const EntityState *state, Tick tick)
{
    const EntityField *field = &entity_fields[number];
    uint32_t before = history->fields[number].word;
    uint32_t word = entity_field_word(field, state);
    if (word != before && number < MOTION_FIELD_COUNT)
        travel_advance(history, tick)->by_field[number] += entity_field_gap(field, before, word);
    history->fields[number].word = word;
    return word != before;
}

static bool record_field(EntityHistory *history, size_t number, const EntityState *state, Tick tick)
{
    const EntityField *field = &entity_fields[number];
    bool changed = entity_field_is_word(field)
                       ? record_word(history, number, state, tick)
                       : !bytes_equal(entity_field_bytes(field, state),
                                      entity_field_bytes(field, &history->state));
    if (changed)
        history->fields[number].changed_at = tick;
    return changed;
}

static bool record_motion(EntityHistory *history, const EntityState *state, Tick tick)
{
    const EntityState *held = &history->state;
    if (held->position.x == state->position.x && held->position.y == state->position.y &&
        held->position.z == state->position.z && held->yaw == state->yaw)
        return false;
    bool changed = false;
    for (size_t number = 0; number < MOTION_FIELD_COUNT; number++)
        changed |= record_field(history, number, state, tick);
    history->state.position = state->position;
    history->state.yaw = state->yaw;
    return changed;
}

/* Comparing memory is far cheaper than coding a field. Few entities have a name or dents, which are
 * over half of the memory, so those are read only where they are in use. */
static bool details_equal(const EntityState *held, const EntityState *state)
{
    size_t dents_size = state->kind == ENTITY_PROP ? sizeof(Dents) : 0;
    bool is_named = held->name[0] || state->name[0];
    return memcmp(held, state, offsetof(EntityState, name)) == 0 &&
           (!is_named || strncmp(held->name, state->name, sizeof state->name) == 0) &&
           memcmp(&held->dents, &state->dents, dents_size) == 0;
}

static bool member_equal(const EntityField *field, const EntityState *held,
                         const EntityState *state)
{
    const char *before = (const char *)held + field->offset;
    const char *now = (const char *)state + field->offset;
    /* With a constant size, the compiler needs no call. */
    if (field->size == sizeof(uint32_t))
        return memcmp(before, now, sizeof(uint32_t)) == 0;
    return memcmp(before, now, field->size) == 0;
}

static bool record_details(EntityHistory *history, const EntityState *state, Tick tick)
{
    if (details_equal(&history->state, state))
        return false;
    bool changed = false;
    for (size_t number = MOTION_FIELD_COUNT; number < ENTITY_FIELD_TOTAL; number++) {
        if (!member_equal(&entity_fields[number], &history->state, state))
            changed |= record_field(history, number, state, tick);
    }
    memcpy(&history->state, state, sizeof *state);
    if (changed)
        history->details_changed_at = tick;
    return changed;
}

bool entity_history_record(EntityHistory *history, const EntityState *state, Tick tick)
{
    bool moved = record_motion(history, state, tick);
    return record_details(history, state, tick) || moved;
}

void entity_history_prefetch_record(const EntityHistory *history, const EntityState *state)
{
    prefetch(state, offsetof(EntityState, name[1]));
    prefetch(&history->state, offsetof(EntityState, name[1]));
}

void entity_history_prefetch_motion(const EntityHistory *history, Tick now, Tick ticks)
{
    prefetch_line(&history->started_at);
    prefetch_line(&history->fields[MOTION_FIELD_COUNT - 1]);
    prefetch_line(&history->travel[now % HISTORY_TICKS]);
    prefetch_line(&history->travel[(now - ticks / 2) % HISTORY_TICKS]);
    prefetch_line(&history->travel[(now - ticks) % HISTORY_TICKS]);
}

/* Writes as few of the word's lowest bits as can tell `range` + 1 values apart. */
static void write_word(BitWriter *writer, uint32_t word, uint64_t range)
{
    uint32_t size = 0;
    for (size_t narrower = 0; narrower < SIZE_BYTES - 1; narrower++)
        size += range >> value_widths[narrower] != 0;
    uint64_t lowest = bits_lowest(word, value_widths[size]);
    bits_write_wide(writer, size | lowest << SIZE_CODE_WIDTH, SIZE_CODE_WIDTH + value_widths[size]);
}

static void write_bytes(BitWriter *writer, Bytes bytes)
{
    bits_write(writer, SIZE_BYTES, SIZE_CODE_WIDTH);
    bits_write(writer, (uint32_t)bytes.size, CHAR_BIT);
    for (size_t index = 0; index < bytes.size; index++)
        bits_write(writer, bytes.data[index], CHAR_BIT);
}

/* How far from the present value the one that the client holds can be. */
static uint32_t motion_doubt(const EntityHistory *history, size_t number, Tick baseline)
{
    if (baseline == 0)
        return entity_field_gap(&entity_fields[number], 0, history->fields[number].word);
    if (history->fields[number].changed_at <= baseline)
        return 0;
    if (history->moved_at - baseline >= HISTORY_TICKS)
        return UINT32_MAX;
    return history->travel[history->moved_at % HISTORY_TICKS].by_field[number] -
           history->travel[baseline % HISTORY_TICKS].by_field[number];
}

static void write_motion(const EntityHistory *history, size_t number, Tick baseline,
                         BitWriter *writer)
{
    uint64_t range = 2 * (uint64_t)motion_doubt(history, number, baseline);
    if (entity_fields[number].coding == CODING_ANGLE && range >= STEPS_PER_TURN)
        range = STEPS_PER_TURN - 1;
    write_word(writer, history->fields[number].word, range);
}

static void write_field(const EntityHistory *history, size_t number, BitWriter *writer)
{
    const EntityField *field = &entity_fields[number];
    bits_write(writer, true, 1);
    bits_write(writer, (uint32_t)number, FIELD_NUMBER_WIDTH);
    if (entity_field_is_word(field))
        write_word(writer, history->fields[number].word, history->fields[number].word);
    else
        write_bytes(writer, entity_field_bytes(field, &history->state));
}

static void write_details(const EntityHistory *history, Tick baseline, BitWriter *writer)
{
    for (size_t number = MOTION_FIELD_COUNT; number < ENTITY_FIELD_TOTAL; number++) {
        if (history->fields[number].changed_at > baseline)
            write_field(history, number, writer);
    }
}

void entity_history_encode(const EntityHistory *history, Tick baseline, BitWriter *writer)
{
    if (baseline == 0)
        bits_write(writer, UPDATE_WHOLE, UPDATE_OTHER_WIDTH);
    else
        bits_write(writer, UPDATE_CHANGE, UPDATE_CHANGE_WIDTH);

    for (size_t number = 0; number < MOTION_FIELD_COUNT; number++)
        write_motion(history, number, baseline, writer);
    if (history->details_changed_at > baseline)
        write_details(history, baseline, writer);
    bits_write(writer, false, 1);
}
