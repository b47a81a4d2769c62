/* What the binary encoder and decoder of records share: how each kind of field is framed. */
#pragma once

#include "core/record.h"

typedef enum {
    FRAMING_VARINT = 0,
    FRAMING_FIXED_64 = 1,
    FRAMING_PREFIXED = 2,
    FRAMING_FIXED_32 = 5,
} Framing;

/* A field's tag is its number above this many bits of framing. */
enum { FRAMING_BITS = 3 };

static inline Framing field_framing(const RecordField *field)
{
    if (field->kind == FIELD_REAL)
        return FRAMING_FIXED_64;
    if (field->kind == FIELD_FLOAT)
        return FRAMING_FIXED_32;
    return field->kind <= FIELD_ENUM ? FRAMING_VARINT : FRAMING_PREFIXED;
}

/* Signed numbers alternate, 0, -1, 1, -2, so that small ones of either sign are short. */
static inline bool field_is_zigzag(const RecordField *field)
{
    return field->kind == FIELD_INT || field->kind == FIELD_LONG;
}

typedef union {
    float value;
    uint32_t bits;
} FloatBits;

typedef union {
    double value;
    uint64_t bits;
} DoubleBits;
