#include "bus/batch.h"

#include <string.h>

static void append_prefixed(Buffer *batch, Bytes bytes)
{
    buffer_append_varint(batch, bytes.size);
    buffer_append(batch, bytes);
}

void batch_begin(Buffer *batch, const BatchHeader *header)
{
    buffer_append_u8(batch, BATCH_VERSION);
    append_prefixed(batch, bytes_of_text(header->sender));
    buffer_append_u64(batch, header->stream);
    buffer_append_u64(batch, header->sequence);
    buffer_append_u64(batch, header->welcome.old_stream);
    buffer_append_u64(batch, header->welcome.new_stream);
}

void batch_append_frame(Buffer *batch, const Frame *frame)
{
    buffer_append_u8(batch, (uint8_t)frame->kind);
    buffer_append_u64(batch, frame->call);
    append_prefixed(batch, frame->name);
    append_prefixed(batch, frame->preface);
    append_prefixed(batch, frame->body);
}

bool batch_read_header(Reader *reader, BatchHeader *header)
{
    Bytes sender = reader_prefixed_bytes(reader);
    header->stream = reader_u64(reader);
    header->sequence = reader_u64(reader);
    header->welcome.old_stream = reader_u64(reader);
    header->welcome.new_stream = reader_u64(reader);
    return !reader->failed && batch_copy_text(header->sender, sizeof header->sender, sender);
}

bool batch_read_frame(Reader *reader, Frame *frame)
{
    if (!reader_has_more(reader))
        return false;
    frame->kind = reader_u8(reader);
    frame->call = reader_u64(reader);
    frame->name = reader_prefixed_bytes(reader);
    frame->preface = reader_prefixed_bytes(reader);
    frame->body = reader_prefixed_bytes(reader);
    return !reader->failed;
}

bool batch_copy_text(char *text, size_t capacity, Bytes bytes)
{
    bool fits = bytes.size < capacity && text_is_valid(bytes);
    size_t size = fits ? bytes.size : 0;
    if (size > 0)
        memcpy(text, bytes.data, size);
    text[size] = '\0';
    return fits;
}
