/* Bytes being written. A zeroed Buffer is empty and ready. Fixed-width numbers are little-endian.
 */
#pragma once

#include "core/basics.h"

enum { VARINT_MAX_SIZE = 10 };

typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} Buffer;

/* Adds `size` bytes for the caller to fill. The pointer holds until the next append. */
uint8_t *buffer_extend(Buffer *buffer, size_t size);

void buffer_append(Buffer *buffer, Bytes bytes);
void buffer_append_u8(Buffer *buffer, uint8_t value);
void buffer_append_u16(Buffer *buffer, uint16_t value);
void buffer_append_u32(Buffer *buffer, uint32_t value);
void buffer_append_u64(Buffer *buffer, uint64_t value);

/* Seven bits a byte, lowest first; the top bit says that more follow. */
void buffer_append_varint(Buffer *buffer, uint64_t value);

/* What is appended between these two gets its size in front of it, as a varint. Hand the second
 * what the first returned; it returns that size. */
size_t buffer_open_length(Buffer *buffer);
size_t buffer_close_length(Buffer *buffer, size_t start);

void buffer_append_text(Buffer *buffer, const char *text);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* Views of the contents, which hold until the next append. The text ends in an uncounted NUL. */
Bytes buffer_bytes(const Buffer *buffer);
const char *buffer_text(Buffer *buffer);

/* Empties the buffer and keeps its memory. */
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);
