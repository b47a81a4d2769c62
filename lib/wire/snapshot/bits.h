/* Numbers of up to 32 bits, packed end to end from the lowest bit of each byte. Inline, because a
 * crowd passes millions of them a second. */
#pragma once

#include "core/basics.h"

#include <limits.h>

/* The caller makes sure that there is room at `data`. */
typedef struct {
    uint8_t *data;
    size_t bit_count;
    uint64_t open_byte; /* the bits written since the last whole byte */
} BitWriter;

/* As with a Reader, a read past the end gives zero and sets `failed` for good. */
typedef struct {
    Bytes rest;
    uint64_t held;
    unsigned held_count;
    bool failed;
} BitReader;

static inline uint32_t bits_lowest(uint64_t value, unsigned width)
{
    return (uint32_t)(value & ((UINT64_C(1) << width) - 1));
}

static inline size_t bits_to_bytes(size_t bit_count)
{
    return (bit_count + CHAR_BIT - 1) / CHAR_BIT;
}

/* Writes the lowest `width` bits. The rest of the last byte is always zeros. */
static inline void bits_write(BitWriter *writer, uint32_t value, unsigned width)
{
    uint8_t *byte = writer->data + writer->bit_count / CHAR_BIT;
    unsigned count = writer->bit_count % CHAR_BIT;
    uint64_t pending = writer->open_byte | (uint64_t)bits_lowest(value, width) << count;
    for (count += width; count >= CHAR_BIT; count -= CHAR_BIT) {
        *byte++ = (uint8_t)pending;
        pending >>= CHAR_BIT;
    }
    if (count > 0)
        *byte = (uint8_t)pending;
    writer->open_byte = pending;
    writer->bit_count += width;
}

static inline uint32_t bits_read(BitReader *reader, unsigned width)
{
    while (reader->held_count < width) {
        if (reader->rest.size == 0) {
            *reader = (BitReader){.failed = true};
            return 0;
        }
        reader->held |= (uint64_t)*reader->rest.data++ << reader->held_count;
        reader->rest.size--;
        reader->held_count += CHAR_BIT;
    }
    uint32_t value = bits_lowest(reader->held, width);
    reader->held >>= width;
    reader->held_count -= width;
    return value;
}
