#include "wire/link/inputs.h"

enum {
    INPUT_WIRE_SIZE = 8,
    WATCH_TICKS = TICKS_PER_SECOND / 2,
    CALM_WATCHES = 4, /* in a row, before the last spare input goes too */
};

static void input_write(const PlayerInput *input, Buffer *payload)
{
    buffer_append_u8(payload, (uint8_t)input->move_x);
    buffer_append_u8(payload, (uint8_t)input->move_z);
    buffer_append_u16(payload, input->aim_yaw);
    buffer_append_u16(payload, (uint16_t)input->aim_pitch);
    buffer_append_u16(payload, input->buttons);
}

static PlayerInput input_read(Bytes bytes, uint32_t sequence)
{
    Reader reader = reader_of(bytes);
    PlayerInput input = {.sequence = sequence};
    input.move_x = (int8_t)reader_u8(&reader);
    input.move_z = (int8_t)reader_u8(&reader);
    input.aim_yaw = reader_u16(&reader);
    input.aim_pitch = (int16_t)reader_u16(&reader);
    input.buttons = reader_u16(&reader);
    return input;
}

uint32_t input_sender_queue(InputSender *sender, PlayerInput input)
{
    input.sequence = ++sender->newest;
    sender->recent[input.sequence % INPUT_REPEATS] = input;
    return input.sequence;
}

void input_sender_write(const InputSender *sender, uint32_t last_used, Buffer *payload)
{
    if (last_used >= sender->newest)
        return;
    uint32_t unused = sender->newest - last_used;
    uint32_t count = unused < INPUT_REPEATS ? unused : INPUT_REPEATS;
    uint32_t first = sender->newest - count + 1;

    size_t start = section_begin(payload, SECTION_INPUTS);
    buffer_append_varint(payload, first);
    buffer_append_u8(payload, INPUT_WIRE_SIZE);
    for (uint32_t index = 0; index < count; index++)
        input_write(&sender->recent[(first + index) % INPUT_REPEATS], payload);
    section_end(payload, start);
}

/* Drops all but the newest `depth` sequences. */
static void input_buffer_trim(InputBuffer *buffer, uint32_t depth)
{
    if (buffer->newest - buffer->passed <= depth)
        return;
    uint32_t last_dropped = buffer->newest - depth;
    for (size_t index = 0; index < INPUT_BUFFER_DEPTH; index++) {
        const PlayerInput *input = &buffer->waiting[index];
        if (input->sequence > buffer->passed && input->sequence <= last_dropped)
            buffer->dropped_buttons |= input->buttons;
    }
    buffer->passed = last_dropped;
}

static void input_buffer_add(InputBuffer *buffer, PlayerInput input)
{
    if (input.sequence <= buffer->passed)
        return;
    if (input.sequence > buffer->newest) {
        buffer->newest = input.sequence;
        input_buffer_trim(buffer, INPUT_BUFFER_DEPTH);
    }
    buffer->waiting[input.sequence % INPUT_BUFFER_DEPTH] = input;
}

bool input_buffer_read(InputBuffer *buffer, Reader *section)
{
    uint64_t first = reader_varint(section);
    size_t size = reader_u8(section);
    if (section->failed || size < INPUT_WIRE_SIZE || section->rest.size % size != 0)
        return false;
    size_t count = section->rest.size / size;
    if (first == 0 || first > UINT32_MAX - count)
        return false;
    for (size_t index = 0; index < count; index++)
        input_buffer_add(buffer,
                         input_read(reader_bytes(section, size), (uint32_t)(first + index)));
    return true;
}

/* What was spare on every tick of a watch was never needed: it is only delay. One input is kept in
 * hand against jitter for longer. */
static void input_buffer_watch(InputBuffer *buffer)
{
    uint32_t spare = buffer->newest - buffer->passed;
    if (buffer->ticks_watched == 0 || spare < buffer->least_spare)
        buffer->least_spare = spare;
    if (++buffer->ticks_watched < WATCH_TICKS)
        return;
    buffer->ticks_watched = 0;
    buffer->calm_watches = buffer->least_spare > 0 ? buffer->calm_watches + 1 : 0;
    uint32_t kept = buffer->calm_watches % CALM_WATCHES == 0 ? 0 : 1;
    if (buffer->least_spare > kept)
        input_buffer_trim(buffer, spare - (buffer->least_spare - kept));
}

bool input_buffer_take(InputBuffer *buffer, PlayerInput *input)
{
    bool found = false;
    while (!found && buffer->passed < buffer->newest) {
        *input = buffer->waiting[++buffer->passed % INPUT_BUFFER_DEPTH];
        found = input->sequence == buffer->passed;
    }
    if (found) {
        input->buttons |= buffer->dropped_buttons;
        buffer->dropped_buttons = 0;
    }
    input_buffer_watch(buffer);
    return found;
}
