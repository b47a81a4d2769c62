#include "gateway/rest/json_schema.h"

#include "core/record_field.h"

/* Takes `schema`. Two different types must not have one name. */
static json_t *refer_to(json_t *components, const char *name, json_t *schema)
{
    const json_t *earlier = json_object_get(components, name);
    ASSERT(!earlier || json_equal(earlier, schema));
    json_object_set_new(components, name, schema);
    return json_pack("{s:s+}", "$ref", "#/components/schemas/", name);
}

static json_t *parse(const char *text)
{
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    ASSERT(json);
    return json;
}

static json_t *number(double value)
{
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

json_t *schema_of_id(json_t *components)
{
    return refer_to(components, "Id",
                    json_pack("{s:s, s:s}", "type", "string", "pattern", "^[0-9]+$"));
}

static json_t *schema_of_position(json_t *components)
{
    json_t *coordinate = json_pack("{s:s, s:i, s:i}", "type", "number", "minimum",
                                   -RECORD_COORDINATE_LIMIT, "maximum", RECORD_COORDINATE_LIMIT);
    return refer_to(components, "Position",
                    json_pack("{s:s, s:s, s:o, s:i, s:i}", "type", "array", "description",
                              "X, Y and Z in metres. Y is up.", "items", coordinate, "minItems", 3,
                              "maxItems", 3));
}

static json_t *schema_of_enum(json_t *components, const RecordField *field)
{
    json_t *choices = json_array();
    for (const char *const *choice = field->choices; *choice; choice++)
        json_array_append_new(choices, json_string(*choice));
    return refer_to(components, field->enum_name, json_pack("{s:o}", "enum", choices));
}

static json_t *schema_of_bytes(const RecordField *field)
{
    json_t *pattern = json_sprintf("^([0-9a-f]{2}){%.0f,%.0f}$", field->min, field->max);
    return json_pack("{s:s, s:o}", "type", "string", "pattern", pattern);
}

/* `least` and `most` are the type's keywords for the field's `min` and `max`. */
static json_t *limited(const char *type, const char *least, const char *most,
                       const RecordField *field, SchemaUse use)
{
    json_t *schema = json_pack("{s:s}", "type", type);
    if (field->min != 0 || use == SCHEMA_OF_REQUEST)
        json_object_set_new(schema, least, number(field->min));
    if (field->max != 0 || use == SCHEMA_OF_REQUEST)
        json_object_set_new(schema, most, number(field_max(field)));
    return schema;
}

static json_t *empty_object(SchemaUse use)
{
    return json_pack("{s:s, s:o*, s:[], s:{}}", "type", "object", "additionalProperties",
                     use == SCHEMA_OF_REQUEST ? json_false() : NULL, "required", "properties");
}

static void add_fields(json_t *components, json_t *object, const RecordType *type,
                       size_t first_field, SchemaUse use)
{
    for (size_t index = first_field; index < type->field_count; index++) {
        const RecordField *field = &type->fields[index];
        if (field->internal || field->in_path)
            continue;
        json_object_set_new(json_object_get(object, "properties"), field->name,
                            schema_of_field(components, field, use));
        if (!field->optional)
            json_array_append_new(json_object_get(object, "required"), json_string(field->name));
    }
}

static json_t *schema_of_list(json_t *components, const RecordField *field, SchemaUse use)
{
    if (field->keyed || field->mapped) {
        json_t *element = field->keyed
                              ? empty_object(use)
                              : schema_of_field(components, &field->nested->fields[1], use);
        if (field->keyed)
            add_fields(components, element, field->nested, 1, use);
        json_t *schema = limited("object", "minProperties", "maxProperties", field, use);
        json_object_set_new(schema, "additionalProperties", element);
        return schema;
    }
    json_t *schema = limited("array", "minItems", "maxItems", field, use);
    json_object_set_new(schema, "items", schema_of_record(components, field->nested, use));
    return schema;
}

static json_t *schema_of_kind(json_t *components, const RecordField *field, SchemaUse use)
{
    switch (field->kind) {
    case FIELD_BOOL:
        return json_pack("{s:s}", "type", "boolean");
    case FIELD_ID:
    case FIELD_ENTITY:
        return schema_of_id(components);
    case FIELD_ENUM:
        return schema_of_enum(components, field);
    case FIELD_REAL:
    case FIELD_FLOAT:
        return limited("number", "minimum", "maximum", field, use);
    case FIELD_VEC3:
        return schema_of_position(components);
    case FIELD_TEXT:
        if (field->is_json)
            return json_object();
        return limited("string", "minLength", "maxLength", field, use);
    case FIELD_BYTES:
        return schema_of_bytes(field);
    case FIELD_NESTED:
        return schema_of_record(components, field->nested, use);
    case FIELD_LIST:
        return schema_of_list(components, field, use);
    default:
        return limited("integer", "minimum", "maximum", field, use);
    }
}

json_t *schema_of_field(json_t *components, const RecordField *field, SchemaUse use)
{
    json_t *stated = field->schema ? parse(field->schema) : json_object();
    json_t *schema =
        json_object_get(stated, "type") ? json_object() : schema_of_kind(components, field, use);
    json_object_update_new(schema, stated);
    if (field->if_absent)
        json_object_set_new(schema, "default", json_integer(field->if_absent));
    if (field->doc || field->not_blank)
        json_object_set_new(schema, "description",
                            json_string(field->doc ? field->doc : "Not only spaces."));
    return schema;
}

json_t *schema_of_record(json_t *components, const RecordType *type, SchemaUse use)
{
    json_t *schema = empty_object(use);
    add_fields(components, schema, type, 0, use);
    return use == SCHEMA_OF_ANSWER ? refer_to(components, type->name, schema) : schema;
}

json_t *schema_of_composite(json_t *components, const CompositeType *type)
{
    json_t *schema = type->schema ? parse(type->schema) : json_object();
    json_object_update_missing_new(schema, empty_object(SCHEMA_OF_ANSWER));
    for (size_t index = 0; index < COUNT_OF(type->records) && type->records[index]; index++)
        add_fields(components, schema, type->records[index], 0, SCHEMA_OF_ANSWER);
    return refer_to(components, type->name, schema);
}
