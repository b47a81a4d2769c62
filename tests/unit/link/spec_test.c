/* docs/reference/replication.md must list every command, event and entity field as it is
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

static void expect_messages(Check *check)
{
    for (uint32_t kind = 0; kind < UINT8_MAX; kind++) {
        const CommandType *command = command_type(kind);
        if (command) {
            buffer_format(&check->row, "| %u | `%s` | `%s` | %s |", kind, command->name,
                          command->record->name, command->durable ? "yes" : "no");
            expect_row(check);
        }
        const EventType *event = event_type(kind);
        if (event) {
            buffer_format(&check->row, "| %u | `%s` | `%s` |", kind, event->name,
                          event->record->name);
            expect_row(check);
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
