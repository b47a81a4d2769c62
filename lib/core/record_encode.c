#include "core/record_field.h"
#include "core/record_wire.h"

static void append_tag(const RecordField *field, Buffer *encoded)
{
    buffer_append_varint(encoded, field->number << FRAMING_BITS | field_framing(field));
}

static void append_integer(const RecordField *field, int64_t value, Buffer *encoded)
{
    if (value == 0)
        return;
    append_tag(field, encoded);
    uint64_t bits = (uint64_t)value;
    if (field_is_zigzag(field))
        bits = value < 0 ? ~(bits << 1) : bits << 1;
    buffer_append_varint(encoded, bits);
}

static void append_float(float value, Buffer *encoded)
{
    buffer_append_u32(encoded, (FloatBits){.value = value}.bits);
}

static void append_real(const RecordField *field, double value, Buffer *encoded)
{
    if (value == 0)
        return;
    append_tag(field, encoded);
    if (field->kind == FIELD_FLOAT)
        append_float((float)value, encoded);
    else
        buffer_append_u64(encoded, (DoubleBits){.value = value}.bits);
}

static void append_vector(const RecordField *field, const Vec3 *vector, Buffer *encoded)
{
    if (vector->x == 0 && vector->y == 0 && vector->z == 0)
        return;
    append_tag(field, encoded);
    buffer_append_varint(encoded, 3 * sizeof(float));
    append_float(vector->x, encoded);
    append_float(vector->y, encoded);
    append_float(vector->z, encoded);
}

static void append_bytes(const RecordField *field, Bytes bytes, Buffer *encoded)
{
    if (bytes.size == 0)
        return;
    append_tag(field, encoded);
    buffer_append_varint(encoded, bytes.size);
    buffer_append(encoded, bytes);
}

/* Returns the size of the record's own bytes. */
static size_t append_record(const RecordType *type, const void *record, Buffer *encoded)
{
    size_t start = buffer_open_length(encoded);
    record_encode(type, record, encoded);
    return buffer_close_length(encoded, start);
}

static void append_list(const RecordField *field, RecordList list, Buffer *encoded)
{
    for (size_t index = 0; index < list.count; index++) {
        append_tag(field, encoded);
        append_record(field->nested, field_list_item(field, list, index), encoded);
    }
}

/* A record whose fields are all zero has no bytes. */
static void append_nested(const RecordField *field, const void *nested, Buffer *encoded)
{
    size_t start = encoded->size;
    append_tag(field, encoded);
    if (append_record(field->nested, nested, encoded) == 0)
        encoded->size = start;
}

/* Each of these leaves out a value that is zero or empty. */
static void append_field(const RecordField *field, const void *record, Buffer *encoded)
{
    switch (field->kind) {
    case FIELD_REAL:
    case FIELD_FLOAT:
        append_real(field, field_real(field, record), encoded);
        break;
    case FIELD_VEC3:
        append_vector(field, field_address(field, record), encoded);
        break;
    case FIELD_TEXT:
    case FIELD_BYTES:
        append_bytes(field, field_bytes(field, record), encoded);
        break;
    case FIELD_NESTED:
        append_nested(field, field_address(field, record), encoded);
        break;
    case FIELD_LIST:
        append_list(field, field_list(field, record), encoded);
        break;
    default:
        append_integer(field, field_integer(field, record), encoded);
    }
}

void record_encode(const RecordType *type, const void *record, Buffer *encoded)
{
    for (size_t index = 0; index < type->field_count; index++)
        append_field(&type->fields[index], record, encoded);
}
