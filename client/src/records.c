/* Reading a record's fields by name. */

#include "client/src/boundary.h"
#include "core/record_field.h"
#include "core/text.h"

static const RecordField *find(paddock_record record, const char *name)
{
    return record.type && name ? field_named(record.type, name) : NULL;
}

static const RecordField *find_of_kind(paddock_record record, const char *name, FieldKind kind)
{
    const RecordField *field = find(record, name);
    return field && field->kind == kind ? field : NULL;
}

int64_t paddock_record_integer(paddock_record record, const char *field)
{
    const RecordField *found = find(record, field);
    return found && field_is_integer(found) ? field_integer(found, record.fields) : 0;
}

bool paddock_record_bool(paddock_record record, const char *field)
{
    return find_of_kind(record, field, FIELD_BOOL) && paddock_record_integer(record, field) != 0;
}

double paddock_record_real(paddock_record record, const char *field)
{
    const RecordField *found = find(record, field);
    bool is_real = found && (found->kind == FIELD_REAL || found->kind == FIELD_FLOAT);
    return is_real ? field_real(found, record.fields) : 0;
}

const char *paddock_record_text(paddock_record record, const char *field)
{
    const RecordField *found = find_of_kind(record, field, FIELD_ENUM);
    if (found)
        return found->choices[field_integer(found, record.fields)];
    found = find_of_kind(record, field, FIELD_TEXT);
    return found ? text_or_empty(*(const char *const *)field_address(found, record.fields)) : "";
}

paddock_vec3 paddock_record_vec3(paddock_record record, const char *field)
{
    const RecordField *found = find_of_kind(record, field, FIELD_VEC3);
    return vec3_public(found ? *(const Vec3 *)field_address(found, record.fields) : (Vec3){0});
}

paddock_record paddock_record_nested(paddock_record record, const char *field)
{
    const RecordField *found = find_of_kind(record, field, FIELD_NESTED);
    if (!found)
        return (paddock_record){0};
    return (paddock_record){found->nested, field_address(found, record.fields)};
}

size_t paddock_record_count(paddock_record record, const char *list)
{
    const RecordField *found = find_of_kind(record, list, FIELD_LIST);
    return found ? field_list(found, record.fields).count : 0;
}

paddock_record paddock_record_item(paddock_record record, const char *list, size_t index)
{
    const RecordField *found = find_of_kind(record, list, FIELD_LIST);
    if (!found || index >= field_list(found, record.fields).count)
        return (paddock_record){0};
    RecordList items = field_list(found, record.fields);
    return (paddock_record){found->nested, field_list_item(found, items, index)};
}

const void *paddock_record_bytes(paddock_record record, const char *field, size_t *size)
{
    const RecordField *found = find_of_kind(record, field, FIELD_BYTES);
    Bytes bytes = found ? field_bytes(found, record.fields) : (Bytes){0};
    *size = bytes.size;
    return bytes.size > 0 ? (const void *)bytes.data : "";
}

const char *paddock_record_type(paddock_record record)
{
    const RecordType *type = record.type;
    return type ? type->name : "";
}
