#include "wire/snapshot/entity_history.h"

#include "wire/snapshot/update_format.h"

#include <string.h>

static Bytes bytes_of_state(const EntityState *state)
{
    return (Bytes){(const uint8_t *)state, sizeof *state};
}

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

static bool record_field(EntityHistory *history, size_t number, const EntityState *state, Tick tick)
{
    const EntityField *field = &entity_fields[number];
    if (!entity_field_is_word(field))
        return !bytes_equal(entity_field_bytes(field, state),
                            entity_field_bytes(field, &history->state));

    uint32_t before = history->words[number];
    uint32_t word = entity_field_word(field, state);
    if (word != before && number < MOTION_FIELD_COUNT)
        travel_advance(history, tick)->by_field[number] += entity_field_gap(field, before, word);
    history->words[number] = word;
    return word != before;
}

bool entity_history_record(EntityHistory *history, const EntityState *state, Tick tick)
{
    if (bytes_equal(bytes_of_state(state), bytes_of_state(&history->state)))
        return false;

    bool changed = false;
    for (size_t number = 0; number < ENTITY_FIELD_TOTAL; number++) {
        if (record_field(history, number, state, tick)) {
            history->changed_at[number] = tick;
            changed = true;
        }
    }
    memcpy(&history->state, state, sizeof *state);
    return changed;
}

/* Writes as few of the word's lowest bits as can tell `range` + 1 values apart. */
static void write_word(BitWriter *writer, uint32_t word, uint64_t range)
{
    uint32_t size = 0;
    while (size < SIZE_BYTES - 1 && range >> value_widths[size] != 0)
        size++;
    bits_write(writer, size, SIZE_CODE_WIDTH);
    bits_write(writer, word, value_widths[size]);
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
        return entity_field_gap(&entity_fields[number], 0, history->words[number]);
    if (history->changed_at[number] <= baseline)
        return 0;
    return history->travel[history->moved_at % HISTORY_TICKS].by_field[number] -
           history->travel[baseline % HISTORY_TICKS].by_field[number];
}

static void write_motion(const EntityHistory *history, size_t number, Tick baseline,
                         BitWriter *writer)
{
    uint64_t range = 2 * (uint64_t)motion_doubt(history, number, baseline);
    if (entity_fields[number].coding == CODING_ANGLE && range >= STEPS_PER_TURN)
        range = STEPS_PER_TURN - 1;
    write_word(writer, history->words[number], range);
}

static void write_field(const EntityHistory *history, size_t number, BitWriter *writer)
{
    const EntityField *field = &entity_fields[number];
    bits_write(writer, true, 1);
    bits_write(writer, (uint32_t)number, FIELD_NUMBER_WIDTH);
    if (entity_field_is_word(field))
        write_word(writer, history->words[number], history->words[number]);
    else
        write_bytes(writer, entity_field_bytes(field, &history->state));
}

void entity_history_encode(const EntityHistory *history, Tick baseline, BitWriter *writer)
{
    if (baseline == 0)
        bits_write(writer, UPDATE_WHOLE, UPDATE_OTHER_WIDTH);
    else
        bits_write(writer, UPDATE_CHANGE, UPDATE_CHANGE_WIDTH);

    for (size_t number = 0; number < MOTION_FIELD_COUNT; number++)
        write_motion(history, number, baseline, writer);
    for (size_t number = MOTION_FIELD_COUNT; number < ENTITY_FIELD_TOTAL; number++) {
        if (history->changed_at[number] > baseline)
            write_field(history, number, writer);
    }
    bits_write(writer, false, 1);
}
