/* Lists the events, the player's routes and their records for the generator, which compiles and
 * runs this. A line's values have tabs between them, and a record is listed each time it is met. */

#include "messages/events.h"
#include "messages/player_routes.h"

#include <stdio.h>

static const char *const kind_names[] = {
    [FIELD_BOOL] = "bool",     [FIELD_INT] = "int",   [FIELD_UINT] = "uint",
    [FIELD_LONG] = "long",     [FIELD_ID] = "id",     [FIELD_ENTITY] = "entity",
    [FIELD_ENUM] = "enum",     [FIELD_REAL] = "real", [FIELD_FLOAT] = "float",
    [FIELD_VEC3] = "vec3",     [FIELD_TEXT] = "text", [FIELD_BYTES] = "bytes",
    [FIELD_NESTED] = "nested", [FIELD_LIST] = "list",
};

static void list_field(const RecordField *field)
{
    if (field->choices) {
        printf("enum\t%s", field->enum_name);
        for (const char *const *choice = field->choices; *choice; choice++)
            printf("\t%s", *choice);
        putchar('\n');
    }
    const char *type = field->nested ? field->nested->name : field->choices ? field->enum_name : "";
    printf("field\t%s\t%s\t%s\t%s\t%s\n", field->name,
           field->is_json ? "json" : kind_names[field->kind], type,
           field->optional ? "optional" : "", field->doc ? field->doc : "");
}

static void list_record(const RecordType *type)
{
    for (size_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].nested && !type->fields[i].internal)
            list_record(type->fields[i].nested);
    }
    printf("record\t%s\n", type->name);
    for (size_t i = 0; i < type->field_count; i++) {
        if (!type->fields[i].internal)
            list_field(&type->fields[i]);
    }
}

int main(void)
{
#define EVENT(number, NAME, name, Record) \
    list_record(&Record##_type);          \
    printf("event\t%s\t%s\n", name, #Record);
    EVENTS(EVENT)
#undef EVENT

    static const Route *const tables[] = {PLAYER_ROUTE_TABLES};
    for (RouteCursor at = {.table = tables}; route_next(&at);) {
        const Route *route = at.route;
        if (!route->sdk_name)
            continue;
        list_record(route_request_type(route));
        list_record(route_reply_type(route));
        printf("route\t%s\t%s\t%s\t%s\t%s\t%s\n", route->verb, route->path, route->sdk_name,
               route_request_type(route)->name, route_reply_type(route)->name, route->summary);
    }
    return 0;
}
