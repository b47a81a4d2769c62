/* A payload is its presence number and then sections, each with a kind and a length, so that either
 * end can pass over a kind that it does not know. */
#pragma once

#include "core/buffer.h"
#include "core/reader.h"

/* Numbers are part of the protocol. */
typedef enum {
    SECTION_SEGMENT = 1,
    SECTION_SEGMENT_ACK = 2,
    SECTION_INPUTS = 3,
    SECTION_SNAPSHOT = 4,
    SECTION_SNAPSHOT_ACK = 5,
} SectionKind;

/* The kind, and the length of a body that fits a packet. */
enum { SECTION_HEADER_LIMIT = 3 };

typedef struct {
    uint8_t kind;
    Reader body;
} Section;

/* Empties `payload` and writes the presence. */
void payload_begin(Buffer *payload, int64_t presence);

/* 0 for one that is not valid. */
int64_t payload_read_presence(Reader *payload);

/* Append the body between these two, and hand the second what the first returned. */
size_t section_begin(Buffer *payload, SectionKind kind);
void section_end(Buffer *payload, size_t start);

/* False at the end, or at a section that is cut short, which fails the reader. */
bool section_next(Reader *payload, Section *section);
