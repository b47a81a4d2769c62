#include "core/reader.h"

Reader reader_of(Bytes bytes)
{
    return (Reader){.rest = bytes};
}

bool reader_has_more(const Reader *reader)
{
    return !reader->failed && reader->rest.size > 0;
}

Bytes reader_bytes(Reader *reader, size_t size)
{
    if (size > reader->rest.size)
        reader->failed = true;
    if (reader->failed || size == 0)
        return (Bytes){0};
    Bytes taken = {reader->rest.data, size};
    reader->rest.data += size;
    reader->rest.size -= size;
    return taken;
}

static inline uint64_t read_little_endian(Reader *reader, size_t size)
{
    Bytes bytes = reader_bytes(reader, size);
    if (bytes.size != size)
        return 0;
    uint64_t value = 0;
    for (size_t index = 0; index < size; index++)
        value |= (uint64_t)bytes.data[index] << (8 * index);
    return value;
}

uint8_t reader_u8(Reader *reader)
{
    return (uint8_t)read_little_endian(reader, sizeof(uint8_t));
}

uint16_t reader_u16(Reader *reader)
{
    return (uint16_t)read_little_endian(reader, sizeof(uint16_t));
}

uint32_t reader_u32(Reader *reader)
{
    return (uint32_t)read_little_endian(reader, sizeof(uint32_t));
}

uint64_t reader_u64(Reader *reader)
{
    return read_little_endian(reader, sizeof(uint64_t));
}

static uint64_t read_long_varint(Reader *reader)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = reader_u8(reader);
        uint64_t bits = byte & 0x7f;
        if (reader->failed || (bits << shift) >> shift != bits)
            break;
        value |= bits << shift;
        if (byte < 0x80)
            return value;
    }
    reader->failed = true;
    return 0;
}

uint64_t reader_varint(Reader *reader)
{
    bool is_one_byte = reader_has_more(reader) && reader->rest.data[0] < 0x80;
    return is_one_byte ? reader_u8(reader) : read_long_varint(reader);
}

Bytes reader_prefixed_bytes(Reader *reader)
{
    uint64_t size = reader_varint(reader);
    return reader_bytes(reader, size < SIZE_MAX ? (size_t)size : SIZE_MAX);
}
