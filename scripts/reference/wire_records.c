/* Prints a Markdown row for each record that travels over UDP, each time that it is met. */

#include "messages/commands.h"
#include "messages/events.h"
#include "messages/movement.h"

#include <stdio.h>

static void print_field(const RecordField *field)
{
    static const char *const wire_types[] = {
        [FIELD_BOOL] = "bool", [FIELD_INT] = "sint",    [FIELD_UINT] = "uint",
        [FIELD_LONG] = "sint", [FIELD_ID] = "uint",     [FIELD_ENTITY] = "uint",
        [FIELD_ENUM] = "enum", [FIELD_REAL] = "double", [FIELD_FLOAT] = "float",
        [FIELD_VEC3] = "vec3", [FIELD_TEXT] = "text",   [FIELD_BYTES] = "bytes",
    };
    printf("%u %s: %s%s", field->number, field->name,
           field->nested ? field->nested->name : wire_types[field->kind],
           field->kind == FIELD_LIST ? "[]" : "");
    for (size_t i = 0; field->choices && field->choices[i]; i++)
        printf("%s%s%s", i == 0 ? "(" : " ", field->choices[i], field->choices[i + 1] ? "" : ")");
}

static void print_record(const RecordType *type)
{
    printf("| `%s` | ", type->name);
    for (size_t i = 0; i < type->field_count; i++) {
        printf("%s", i > 0 ? ", " : "");
        print_field(&type->fields[i]);
    }
    puts(type->field_count > 0 ? " |" : "none |");
    for (size_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].nested)
            print_record(type->fields[i].nested);
    }
}

int main(void)
{
    print_record(&CommandFrame_type);
    print_record(&EventFrame_type);
    print_record(&OwnState_type);
    for (uint32_t kind = 0; kind < UINT8_MAX; kind++) {
        if (command_type(kind))
            print_record(command_type(kind)->record);
        if (event_type(kind))
            print_record(event_type(kind)->record);
    }
    return 0;
}
