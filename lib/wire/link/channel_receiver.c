#include "wire/link/channel.h"

#include <string.h>

/* An acknowledgement rides in this many payloads. If all are lost, the resend earns new ones. */
enum { ACK_REPEATS = 3 };

bool channel_read_segment(ChannelReceiver *receiver, Reader *section)
{
    uint64_t number = reader_varint(section);
    Bytes bytes = section->rest;
    if (section->failed || bytes.size == 0 || bytes.size > SEGMENT_SIZE_LIMIT)
        return false;

    receiver->acks_owed = ACK_REPEATS;
    if (number < receiver->next || number - receiver->next >= SEGMENT_WINDOW)
        return true;
    receiver->held |= UINT32_C(1) << (number - receiver->next);
    receiver->sizes[number % SEGMENT_WINDOW] = (uint16_t)bytes.size;
    memcpy(receiver->window[number % SEGMENT_WINDOW], bytes.data, bytes.size);
    return true;
}

void channel_write_ack(ChannelReceiver *receiver, Buffer *payload)
{
    if (receiver->acks_owed == 0)
        return;
    receiver->acks_owed--;
    size_t start = section_begin(payload, SECTION_SEGMENT_ACK);
    buffer_append_varint(payload, receiver->next);
    buffer_append_u32(payload, receiver->held);
    section_end(payload, start);
}

static bool take_message(ChannelReceiver *receiver, Bytes *message)
{
    size_t unread = receiver->stream.size - receiver->read_size;
    if (unread == 0)
        return false;
    Reader reader = reader_of((Bytes){receiver->stream.data + receiver->read_size, unread});
    uint64_t size = reader_varint(&reader);
    if (reader.failed ? unread >= VARINT_MAX_SIZE : size > receiver->message_limit) {
        receiver->broken = true;
        return false;
    }
    *message = reader_bytes(&reader, size);
    if (!reader.failed)
        receiver->read_size = receiver->stream.size - reader.rest.size;
    return !reader.failed;
}

static void take_segment(ChannelReceiver *receiver)
{
    Buffer *stream = &receiver->stream;
    if (receiver->read_size > 0) {
        stream->size -= receiver->read_size;
        memmove(stream->data, stream->data + receiver->read_size, stream->size);
        receiver->read_size = 0;
    }
    size_t index = receiver->next++ % SEGMENT_WINDOW;
    receiver->held >>= 1;
    buffer_append(stream, (Bytes){receiver->window[index], receiver->sizes[index]});
}

bool channel_next_message(ChannelReceiver *receiver, Bytes *message)
{
    while (!take_message(receiver, message)) {
        if (receiver->broken || !(receiver->held & 1))
            return false;
        take_segment(receiver);
    }
    return true;
}

void channel_receiver_free(ChannelReceiver *receiver)
{
    buffer_free(&receiver->stream);
}
