#include "core/buffer.h"

#include "core/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint8_t *buffer_extend(Buffer *buffer, size_t size)
{
    size_t start = buffer->size;
    if (!buffer->data || size > buffer->capacity - start)
        buffer->data = memory_reserve(buffer->data, &buffer->capacity, start + size, 1);
    buffer->size += size;
    return buffer->data + start;
}

void buffer_append(Buffer *buffer, Bytes bytes)
{
    if (bytes.size > 0)
        memcpy(buffer_extend(buffer, bytes.size), bytes.data, bytes.size);
}

static inline void append_little_endian(Buffer *buffer, uint64_t value, size_t size)
{
    uint8_t *bytes = buffer_extend(buffer, size);
    for (size_t index = 0; index < size; index++)
        bytes[index] = (uint8_t)(value >> (8 * index));
}

void buffer_append_u8(Buffer *buffer, uint8_t value)
{
    append_little_endian(buffer, value, sizeof value);
}

void buffer_append_u16(Buffer *buffer, uint16_t value)
{
    append_little_endian(buffer, value, sizeof value);
}

void buffer_append_u32(Buffer *buffer, uint32_t value)
{
    append_little_endian(buffer, value, sizeof value);
}

void buffer_append_u64(Buffer *buffer, uint64_t value)
{
    append_little_endian(buffer, value, sizeof value);
}

static size_t write_varint(uint8_t bytes[VARINT_MAX_SIZE], uint64_t value)
{
    size_t size = 0;
    for (; value >= 0x80; value >>= 7)
        bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    return size;
}

void buffer_append_varint(Buffer *buffer, uint64_t value)
{
    size_t start = buffer->size;
    size_t size = write_varint(buffer_extend(buffer, VARINT_MAX_SIZE), value);
    buffer->size = start + size;
}

/* One byte is kept for the length, so that a short body need not be moved. */
size_t buffer_open_length(Buffer *buffer)
{
    buffer_extend(buffer, 1);
    return buffer->size;
}

size_t buffer_close_length(Buffer *buffer, size_t start)
{
    size_t length = buffer->size - start;
    uint8_t prefix[VARINT_MAX_SIZE];
    size_t extra = write_varint(prefix, length) - 1;
    if (extra > 0) {
        buffer_extend(buffer, extra);
        memmove(buffer->data + start + extra, buffer->data + start, length);
    }
    write_varint(buffer->data + start - 1, length);
    return length;
}

void buffer_append_text(Buffer *buffer, const char *text)
{
    buffer_append(buffer, bytes_of_text(text));
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    ASSERT(length >= 0);

    char *text = (char *)buffer_extend(buffer, (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->size--;
}

Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){buffer->data, buffer->size};
}

const char *buffer_text(Buffer *buffer)
{
    buffer_append_u8(buffer, 0);
    buffer->size--;
    return (const char *)buffer->data;
}

void buffer_clear(Buffer *buffer)
{
    buffer->size = 0;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}
