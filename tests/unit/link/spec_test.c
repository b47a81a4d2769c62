/* docs/reference/replication.md must list every command, event, record and entity field as it is
 * built. A failure prints the start of each table row that the page lacks. */
#include "rig.h"

#include "core/file.h"

#include <ctype.h>
#include <string.h>

enum { PAGE_SIZE_LIMIT = 1024 * 1024 };

typedef struct {
    Buffer page;
    Buffer row;
    int missing;
} Check;

static void expect_row(Check *check)
{
    if (!strstr(buffer_text(&check->page), buffer_text(&check->row))) {
        print_error("%s\n", buffer_text(&check->row));
        check->missing++;
    }
    buffer_clear(&check->row);
}

static void describe_field(const RecordField *field, Buffer *row)
{
    static const char *const wire_types[] = {
        [FIELD_BOOL] = "bool", [FIELD_INT] = "sint",    [FIELD_UINT] = "uint",
        [FIELD_LONG] = "sint", [FIELD_ID] = "uint",     [FIELD_ENTITY] = "uint",
        [FIELD_ENUM] = "enum", [FIELD_REAL] = "double", [FIELD_FLOAT] = "float",
        [FIELD_VEC3] = "vec3", [FIELD_TEXT] = "text",   [FIELD_BYTES] = "bytes",
    };
    buffer_format(row, "%u %s: %s%s", field->number, field->name,
                  field->nested ? field->nested->name : wire_types[field->kind],
                  field->kind == FIELD_LIST ? "[]" : "");
    for (size_t index = 0; field->choices && field->choices[index]; index++) {
        buffer_format(row, "%s%s%s", index == 0 ? "(" : " ", field->choices[index],
                      field->choices[index + 1] ? "" : ")");
    }
}

static void expect_record(Check *check, const RecordType *type)
{
    buffer_format(&check->row, "| `%s` | ", type->name);
    for (size_t index = 0; index < type->field_count; index++) {
        buffer_append_text(&check->row, index > 0 ? ", " : "");
        describe_field(&type->fields[index], &check->row);
    }
    buffer_append_text(&check->row, type->field_count > 0 ? " |" : "none |");
    expect_row(check);
    for (size_t index = 0; index < type->field_count; index++) {
        if (type->fields[index].nested)
            expect_record(check, type->fields[index].nested);
    }
}

static void expect_messages(Check *check)
{
    for (uint32_t kind = 0; kind < UINT8_MAX; kind++) {
        const CommandType *command = command_type(kind);
        if (command) {
            buffer_format(&check->row, "| %u | `%s` | `%s` | %s |", kind, command->name,
                          command->record->name, command->durable ? "yes" : "no");
            expect_row(check);
            expect_record(check, command->record);
        }
        const EventType *event = event_type(kind);
        if (event) {
            buffer_format(&check->row, "| %u | `%s` | `%s` |", kind, event->name,
                          event->record->name);
            expect_row(check);
            expect_record(check, event->record);
        }
    }
}

static void expect_entity_fields(Check *check)
{
    static const char *const rows[][2] = {
#define FIELD(NAME, member, CODING) {#NAME, #CODING},
        ENTITY_FIELDS(FIELD)
#undef FIELD
    };
    for (size_t number = 0; number < COUNT_OF(rows); number++) {
        buffer_format(&check->row, "| %zu | `%s` | %s |", number, rows[number][0], rows[number][1]);
        for (size_t index = 0; index < check->row.size; index++)
            check->row.data[index] = (uint8_t)tolower(check->row.data[index]);
        expect_row(check);
    }
}

static void the_page_lists_the_whole_protocol(UNUSED void **state)
{
    Check check = {0};
    assert_true(file_read(PADDOCK_SOURCE_DIR "/docs/reference/replication.md", PAGE_SIZE_LIMIT,
                          &check.page, NULL));
    expect_record(&check, &CommandFrame_type);
    expect_record(&check, &EventFrame_type);
    expect_record(&check, &OwnState_type);
    expect_messages(&check);
    expect_entity_fields(&check);
    buffer_free(&check.page);
    buffer_free(&check.row);
    assert_int_equal(check.missing, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_page_lists_the_whole_protocol)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
