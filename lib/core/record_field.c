#include "core/record_field.h"

#include "core/text.h"

#include <float.h>
#include <string.h>

/* Beyond this a JSON reader that uses doubles would round. */
#define LARGEST_EXACT_INTEGER 9007199254740991.0

const void *field_address(const RecordField *field, const void *record)
{
    return (const char *)record + field->offset;
}

void *field_target(const RecordField *field, void *record)
{
    return (char *)record + field->offset;
}

const RecordField *field_named(const RecordType *type, const char *name)
{
    for (size_t index = 0; index < type->field_count; index++) {
        if (text_equal(type->fields[index].name, name))
            return &type->fields[index];
    }
    return NULL;
}

bool field_is_integer(const RecordField *field)
{
    return field->kind <= FIELD_ENUM;
}

int64_t field_integer(const RecordField *field, const void *record)
{
    const void *address = field_address(field, record);
    if (field->kind == FIELD_BOOL)
        return *(const bool *)address;
    if (field->kind == FIELD_INT)
        return *(const int32_t *)address;
    if (field->size == sizeof(uint32_t))
        return *(const uint32_t *)address;
    return *(const int64_t *)address;
}

bool field_set_integer(const RecordField *field, void *record, int64_t value)
{
    void *target = field_target(field, record);
    if (field->kind == FIELD_BOOL)
        *(bool *)target = value != 0;
    else if (field->size == sizeof(uint32_t))
        *(uint32_t *)target = (uint32_t)value;
    else
        *(int64_t *)target = value;
    return field_integer(field, record) == value;
}

double field_real(const RecordField *field, const void *record)
{
    const void *address = field_address(field, record);
    return field->kind == FIELD_FLOAT ? *(const float *)address : *(const double *)address;
}

bool field_set_real(const RecordField *field, void *record, double value)
{
    if (field->kind == FIELD_REAL) {
        *(double *)field_target(field, record) = value;
        return true;
    }
    if (fabs(value) > FLT_MAX)
        return false;
    *(float *)field_target(field, record) = (float)value;
    return true;
}

Bytes field_bytes(const RecordField *field, const void *record)
{
    const void *address = field_address(field, record);
    if (field->kind == FIELD_TEXT)
        return bytes_of_text(text_or_empty(*(const char *const *)address));
    return *(const Bytes *)address;
}

bool field_set_bytes(const RecordField *field, void *record, Bytes value, Arena *arena)
{
    if (field->kind == FIELD_BYTES) {
        *(Bytes *)field_target(field, record) = arena_copy_bytes(arena, value);
        return true;
    }
    if (!text_is_valid(value))
        return false;
    char *text = arena_allocate(arena, value.size + 1, 1);
    if (value.size > 0)
        memcpy(text, value.data, value.size);
    *(const char **)field_target(field, record) = text;
    return true;
}

/* Lists are copied in and out because each record declares its own pointer type for them. */
RecordList field_list(const RecordField *field, const void *record)
{
    RecordList list;
    memcpy(&list, field_address(field, record), sizeof list);
    return list;
}

void field_set_list(const RecordField *field, void *record, RecordList list)
{
    memcpy(field_target(field, record), &list, sizeof list);
}

void *field_list_item(const RecordField *field, RecordList list, size_t index)
{
    return (char *)list.items + index * field->nested->size;
}

static int field_choice_count(const RecordField *field)
{
    int count = 0;
    while (field->choices[count])
        count++;
    return count;
}

int field_choice_index(const RecordField *field, const char *name)
{
    for (int index = 0; field->choices[index]; index++) {
        if (text_equal(field->choices[index], name))
            return index;
    }
    return -1;
}

static bool record_is_zero(const RecordType *type, const void *record)
{
    for (size_t index = 0; index < type->field_count; index++) {
        if (!field_is_zero(&type->fields[index], record))
            return false;
    }
    return true;
}

bool field_is_zero(const RecordField *field, const void *record)
{
    switch (field->kind) {
    case FIELD_REAL:
    case FIELD_FLOAT:
        return field_real(field, record) == 0;
    case FIELD_VEC3: {
        const Vec3 *vector = field_address(field, record);
        return vector->x == 0 && vector->y == 0 && vector->z == 0;
    }
    case FIELD_TEXT:
    case FIELD_BYTES:
        return field_bytes(field, record).size == 0;
    case FIELD_NESTED:
        return record_is_zero(field->nested, field_address(field, record));
    case FIELD_LIST:
        return field_list(field, record).count == 0;
    default:
        return field_integer(field, record) == 0;
    }
}

double field_max(const RecordField *field)
{
    if (field->max != 0)
        return field->max;
    ASSERT(field->kind != FIELD_BYTES && field->kind != FIELD_LIST);
    switch (field->kind) {
    case FIELD_INT:
        return INT32_MAX;
    case FIELD_UINT:
    case FIELD_ENTITY:
        return UINT32_MAX;
    case FIELD_ENUM:
        return field_choice_count(field) - 1;
    case FIELD_TEXT:
        return RECORD_DEFAULT_TEXT_LIMIT;
    default:
        return LARGEST_EXACT_INTEGER;
    }
}

static void describe_choices(const RecordField *field, Failure *failure)
{
    failure_set(failure, "%s must be one of: %s", field->name, field->choices[0]);
    for (int index = 1; field->choices[index]; index++)
        failure_set(failure, "%s, %s", failure->text, field->choices[index]);
}

Refusal field_refuse_range(const RecordField *field, Failure *failure)
{
    static const char *const units[FIELD_LIST + 1] = {
        [FIELD_TEXT] = " characters long",
        [FIELD_BYTES] = " bytes long",
        [FIELD_LIST] = " elements long",
    };
    if (!failure)
        return REFUSE_OUT_OF_RANGE;
    if (field->kind == FIELD_ENUM)
        describe_choices(field, failure);
    else if (field->kind == FIELD_VEC3)
        failure_set(failure, "%s must have coordinates within %d of zero", field->name,
                    RECORD_COORDINATE_LIMIT);
    else
        failure_set(failure, "%s must be from %.16g to %.16g%s", field->name, field->min,
                    field_max(field),
                    text_or_empty(units[field->is_json ? FIELD_BYTES : field->kind]));
    return REFUSE_OUT_OF_RANGE;
}

Refusal field_refuse_within(const RecordField *field, Refusal refusal, Failure *failure)
{
    if (refusal && failure)
        failure_set(failure, "%s: %s", field->name, failure->text);
    return refusal;
}

bool flat_records_equal(const RecordType *type, const void *left, const void *right)
{
    for (const RecordField *field = type->fields; field < type->fields + type->field_count;
         field++) {
        ASSERT(field->kind < FIELD_TEXT);
        if (memcmp(field_address(field, left), field_address(field, right), field->size) != 0)
            return false;
    }
    return true;
}

void record_clear(const RecordType *type, void *record)
{
    memset(record, 0, type->size);
    for (size_t index = 0; index < type->field_count; index++) {
        const RecordField *field = &type->fields[index];
        if (field->kind == FIELD_TEXT)
            *(const char **)field_target(field, record) = "";
        if (field->kind == FIELD_NESTED)
            record_clear(field->nested, field_target(field, record));
    }
}
