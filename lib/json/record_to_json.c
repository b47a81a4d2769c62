#include "core/record_field.h"
#include "json/record_json.h"

#include <inttypes.h>

/* A float's binary noise, as in 0.100000001, means nothing to a reader. */
static json_t *float_to_json(float value)
{
    const double steps_per_unit = 1e5;
    return json_real(round(value * steps_per_unit) / steps_per_unit);
}

static json_t *vector_to_json(const Vec3 *vector)
{
    return json_pack("[ooo]", float_to_json(vector->x), float_to_json(vector->y),
                     float_to_json(vector->z));
}

static json_t *bytes_to_json(Bytes bytes)
{
    Buffer hex = {0};
    for (size_t index = 0; index < bytes.size; index++)
        buffer_format(&hex, "%02x", bytes.data[index]);
    json_t *json = json_string(buffer_text(&hex));
    buffer_free(&hex);
    return json;
}

static void add_under_first_field(json_t *object, const RecordType *type, json_t *element)
{
    const char *key_field = type->fields[0].name;
    json_object_set(object, json_string_value(json_object_get(element, key_field)), element);
    json_object_del(element, key_field);
    json_decref(element);
}

static json_t *list_to_json(const RecordField *field, RecordList list)
{
    json_t *json = field->keyed ? json_object() : json_array();
    for (size_t index = 0; index < list.count; index++) {
        json_t *element = record_to_json(field->nested, field_list_item(field, list, index));
        if (field->keyed)
            add_under_first_field(json, field->nested, element);
        else
            json_array_append_new(json, element);
    }
    return json;
}

static json_t *field_to_json(const RecordField *field, const void *record)
{
    switch (field->kind) {
    case FIELD_BOOL:
        return json_boolean(field_integer(field, record));
    case FIELD_ID:
    case FIELD_ENTITY:
        return json_sprintf("%" PRIu64, (uint64_t)field_integer(field, record));
    case FIELD_ENUM:
        return json_string(field->choices[field_integer(field, record)]);
    case FIELD_REAL:
        return json_real(field_real(field, record));
    case FIELD_FLOAT:
        return float_to_json((float)field_real(field, record));
    case FIELD_VEC3:
        return vector_to_json(field_address(field, record));
    case FIELD_TEXT:
        return json_string((const char *)field_bytes(field, record).data);
    case FIELD_BYTES:
        return bytes_to_json(field_bytes(field, record));
    case FIELD_NESTED:
        return record_to_json(field->nested, field_address(field, record));
    case FIELD_LIST:
        return list_to_json(field, field_list(field, record));
    default:
        return json_integer(field_integer(field, record));
    }
}

json_t *record_to_json(const RecordType *type, const void *record)
{
    json_t *json = json_object();
    for (size_t index = 0; index < type->field_count; index++) {
        const RecordField *field = &type->fields[index];
        if (!field->optional || !field_is_zero(field, record))
            json_object_set_new_nocheck(json, field->name, field_to_json(field, record));
    }
    return json;
}
