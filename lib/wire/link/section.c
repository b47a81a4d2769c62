#include "wire/link/section.h"

void payload_begin(Buffer *payload, int64_t presence)
{
    buffer_clear(payload);
    buffer_append_varint(payload, (uint64_t)presence);
}

int64_t payload_read_presence(Reader *payload)
{
    uint64_t presence = reader_varint(payload);
    return presence <= INT64_MAX ? (int64_t)presence : 0;
}

size_t section_begin(Buffer *payload, SectionKind kind)
{
    buffer_append_u8(payload, kind);
    return buffer_open_length(payload);
}

void section_end(Buffer *payload, size_t start)
{
    buffer_close_length(payload, start);
}

bool section_next(Reader *payload, Section *section)
{
    if (!reader_has_more(payload))
        return false;
    section->kind = reader_u8(payload);
    section->body = reader_of(reader_prefixed_bytes(payload));
    return !payload->failed;
}
