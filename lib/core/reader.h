/* Reads what a Buffer wrote, from bytes that cannot be trusted. A read past the end gives zero and
 * sets `failed` for good, so a parser may read a whole header and check once. */
#pragma once

#include "core/basics.h"

typedef struct {
    Bytes rest;
    bool failed;
} Reader;

Reader reader_of(Bytes bytes);

/* True while bytes remain and no read has failed. */
bool reader_has_more(const Reader *reader);

uint8_t reader_u8(Reader *reader);
uint16_t reader_u16(Reader *reader);
uint32_t reader_u32(Reader *reader);
uint64_t reader_u64(Reader *reader);
uint64_t reader_varint(Reader *reader);

/* Views into the source: `size` bytes, or as many as a varint in front of them says. */
Bytes reader_bytes(Reader *reader, size_t size);
Bytes reader_prefixed_bytes(Reader *reader);
