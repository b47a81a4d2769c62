/* Numbers of up to 32 bits, packed end to end from the lowest bit of each byte. Inline, because a
 * crowd passes millions of them a second. */
#pragma once

#include "core/basics.h"

#include <limits.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "bits are written a word at a time, lowest byte first"
#endif

enum {
    BITS_SLACK = sizeof(uint64_t),
    WIDEST_WRITE = (BITS_SLACK - 1) * CHAR_BIT,
};

/* The caller makes sure that there is room at `data`, and BITS_SLACK bytes more. */
typedef struct {
    uint8_t *data;
    size_t bit_count;
    uint64_t open_byte; /* the bits written since the last whole byte */
} BitWriter;

/* As with a Reader, a read past the end gives zero and sets `failed` for good. */
typedef struct {
    Bytes bytes;
    size_t bit_count; /* read so far */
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

/* `bits` has no more than `width` bits, and that is at most WIDEST_WRITE. */
static inline void bits_write_wide(BitWriter *writer, uint64_t bits, unsigned width)
{
    unsigned open_count = writer->bit_count % CHAR_BIT;
    uint64_t pending = writer->open_byte | bits << open_count;
    memcpy(writer->data + writer->bit_count / CHAR_BIT, &pending, sizeof pending);
    writer->open_byte = pending >> (open_count + width) / CHAR_BIT * CHAR_BIT;
    writer->bit_count += width;
}

/* Writes the lowest `width` bits. The rest of the last byte is always zeros. */
static inline void bits_write(BitWriter *writer, uint32_t value, unsigned width)
{
    bits_write_wide(writer, bits_lowest(value, width), width);
}

/* Copies what another writer wrote, reading as far as its slack. */
static inline void bits_append(BitWriter *writer, const uint8_t *data, uint32_t bit_count)
{
    for (uint32_t done = 0; done < bit_count; done += WIDEST_WRITE) {
        unsigned width = bit_count - done < WIDEST_WRITE ? bit_count - done : WIDEST_WRITE;
        uint64_t bits;
        memcpy(&bits, data + done / CHAR_BIT, sizeof bits);
        bits_write_wide(writer, bits & ((UINT64_C(1) << width) - 1), width);
    }
}

static inline uint32_t bits_read(BitReader *reader, unsigned width)
{
    size_t start = reader->bit_count / CHAR_BIT;
    size_t left = reader->bytes.size - start;
    uint64_t bits = 0;
    if (left >= sizeof bits) {
        memcpy(&bits, reader->bytes.data + start, sizeof bits);
    } else if (reader->bit_count + width > reader->bytes.size * CHAR_BIT) {
        *reader = (BitReader){.failed = true};
        return 0;
    } else {
        for (size_t index = 0; index < left; index++)
            bits |= (uint64_t)reader->bytes.data[start + index] << index * CHAR_BIT;
    }
    bits >>= reader->bit_count % CHAR_BIT;
    reader->bit_count += width;
    return bits_lowest(bits, width);
}
