/* Reading the query string. */
#include "core/record_field.h"
#include "gateway/rest/handlers.h"

#include <string.h>

/* Text of the wrong kind is left as text, for the record's reader to refuse. NULL for bad UTF-8. */
static json_t *parse_value(const RecordField *field, const char *text)
{
    if (field->kind == FIELD_BOOL && (text_equal(text, "true") || text_equal(text, "false")))
        return json_boolean(text_equal(text, "true"));
    int64_t number = 0;
    bool is_numeric = field->kind == FIELD_INT || field->kind == FIELD_LONG;
    return is_numeric && text_to_integer(text, &number) ? json_integer(number) : json_string(text);
}

static bool collect(const HttpRequest *request, const RecordType *type, json_t *json,
                    Failure *failure)
{
    for (size_t index = 0; index < type->field_count; index++) {
        const RecordField *field = &type->fields[index];
        const char *text =
            field->in_path || field->internal ? NULL : http_query(request, field->name);
        if (text_is_empty(text) && field->if_absent)
            json_object_set_new(json, field->name, json_integer(field->if_absent));
        if (!text_is_empty(text) &&
            json_object_set_new(json, field->name, parse_value(field, text)))
            return FAIL(failure, "%s must be UTF-8", field->name);
    }
    return true;
}

Refusal request_read_query(RequestContext *context, Failure *failure)
{
    const RecordType *type = route_request_type(context->route);
    if (type->field_count == 0)
        return ACCEPTED;
    Arena *arena = http_arena(context->request);
    void *query = arena_allocate(arena, 1, type->size);
    json_t *json = json_object();
    request_add_path_fields(context, json);
    bool is_read = collect(context->request, type, json, failure) &&
                   !record_from_json(type, json, UNKNOWN_FIELDS_REFUSED, arena, query, failure);
    json_decref(json);
    context->body = query;
    return is_read ? ACCEPTED : REFUSE_OUT_OF_RANGE;
}

static void refuse_choices(HttpRequest *request, const char *name, const char *const *choices)
{
    Buffer detail = {0};
    buffer_format(&detail, "%s must be some of: %s", name, choices[0]);
    while (*++choices)
        buffer_format(&detail, ",%s", *choices);
    http_refuse(request, REFUSE_OUT_OF_RANGE, buffer_text(&detail));
    buffer_free(&detail);
}

bool query_read_choices(HttpRequest *request, const char *name, const char *const *choices,
                        uint32_t *chosen)
{
    for (const char *list = text_or_empty(http_query(request, name)); *list;) {
        size_t size = strcspn(list, ",");
        size_t index = 0;
        while (choices[index] &&
               (strlen(choices[index]) != size || strncmp(choices[index], list, size) != 0))
            index++;
        if (!choices[index]) {
            refuse_choices(request, name, choices);
            return false;
        }
        *chosen |= 1U << index;
        list += size + (list[size] == ',');
    }
    return true;
}
