#include "core/record_field.h"
#include "core/record_wire.h"

static void append_tag(const RecordField *field, Buffer *encoded)
{
    buffer_append_varint(encoded, field->number << FRAMING_BITS | field_framing(field));
}

static void append_integer(const RecordField *field, int64_t value, Buffer *encoded)
{
    uint64_t bits = (uint64_t)value;
    if (field_is_zigzag(field))
        bits = value < 0 ? ~(bits << 1) : bits << 1;
    buffer_append_varint(encoded, bits);
}

static void append_float(float value, Buffer *encoded)
{
    buffer_append_u32(encoded, (FloatBits){.value = value}.bits);
}

static void append_vector(const Vec3 *vector, Buffer *encoded)
{
    buffer_append_varint(encoded, 3 * sizeof(float));
    append_float(vector->x, encoded);
    append_float(vector->y, encoded);
    append_float(vector->z, encoded);
}

static void append_bytes(Bytes bytes, Buffer *encoded)
{
    buffer_append_varint(encoded, bytes.size);
    buffer_append(encoded, bytes);
}

static void append_record(const RecordType *type, const void *record, Buffer *encoded)
{
    size_t start = encoded->size;
    record_encode(type, record, encoded);
    buffer_prefix_length(encoded, start);
}

static void append_value(const RecordField *field, const void *record, Buffer *encoded)
{
    switch (field->kind) {
    case FIELD_REAL:
        buffer_append_u64(encoded, (DoubleBits){.value = field_real(field, record)}.bits);
        break;
    case FIELD_FLOAT:
        append_float((float)field_real(field, record), encoded);
        break;
    case FIELD_VEC3:
        append_vector(field_address(field, record), encoded);
        break;
    case FIELD_TEXT:
    case FIELD_BYTES:
        append_bytes(field_bytes(field, record), encoded);
        break;
    case FIELD_NESTED:
        append_record(field->nested, field_address(field, record), encoded);
        break;
    default:
        append_integer(field, field_integer(field, record), encoded);
    }
}

static void append_list(const RecordField *field, RecordList list, Buffer *encoded)
{
    for (size_t index = 0; index < list.count; index++) {
        append_tag(field, encoded);
        append_record(field->nested, field_list_item(field, list, index), encoded);
    }
}

void record_encode(const RecordType *type, const void *record, Buffer *encoded)
{
    for (size_t index = 0; index < type->field_count; index++) {
        const RecordField *field = &type->fields[index];
        if (field->kind == FIELD_LIST) {
            append_list(field, field_list(field, record), encoded);
        } else if (!field_is_zero(field, record)) {
            append_tag(field, encoded);
            append_value(field, record, encoded);
        }
    }
}
