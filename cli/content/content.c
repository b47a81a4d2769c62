#include "cli/content/content.h"

#include "cli/content/import.h"
#include "cli/content/new_pack.h"
#include "cli/content/reload.h"
#include "content/content.h"
#include "content/pack/warnings.h"
#include "content/schema.h"
#include "core/options.h"
#include "core/text.h"
#include "script/reference.h"

#include <stdlib.h>

static void print_error(const char *line, void *error_count)
{
    fprintf(stderr, "%s\n", line);
    ++*(size_t *)error_count;
}

static void print_warning(PackProblem warning, UNUSED void *context)
{
    pack_problem_print(warning, "warning: ");
}

static int check_pack(const char *directory)
{
    size_t error_count = 0;
    Content *content = content_load_reporting(directory, print_error, &error_count);
    pack_find_warnings(directory, content, print_warning, NULL);
    if (!content) {
        fprintf(stderr, "%zu error%s\n", error_count, error_count == 1 ? "" : "s");
        return EXIT_FAILURE;
    }
    printf("ok: pack %s\n", content->hash);
#define CONTENT_TABLE(Type, row, table) printf("%6zu %s\n", content->table.count, #table);
    CONTENT_TABLES(CONTENT_TABLE)
#undef CONTENT_TABLE
    printf("%6zu scripts\n", content->scripts.count);
    content_free(content);
    return EXIT_SUCCESS;
}

static int write_schemas(const char *directory)
{
    Failure failure;
    if (content_write_schemas(directory, &failure))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", failure.text);
    return EXIT_FAILURE;
}

static const struct {
    const char *name;
    int (*run)(const char *directory);
} tools[] = {
    {"check", check_pack},
    {"schema", write_schemas},
};

static int print_text(void (*write)(Buffer *text))
{
    Buffer text = {0};
    write(&text);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
    return EXIT_SUCCESS;
}

int content_main(int count, char **arguments)
{
    if (count == 2 && text_equal(arguments[1], "reference"))
        return print_text(script_write_reference);
    if (count == 2 && text_equal(arguments[1], "annotations"))
        return print_text(script_write_annotations);
    if (count > 1 && text_equal(arguments[1], "reload"))
        return reload_main(count - 1, arguments + 1);
    if (count > 1 && text_equal(arguments[1], "import"))
        return import_main(count - 1, arguments + 1);
    if (count > 1 && text_equal(arguments[1], "new"))
        return new_pack_main(count - 1, arguments + 1);
    const char *operands[2] = {0};
    CommandLine line = {
        .usage =
            "paddock content check|schema DIR, or paddock content new|import|reload [OPTION...],\n"
            "or paddock content reference|annotations",
        .summary =
            "new: starts a pack, as a copy of the default one or with --minimal.\n"
            "check: lists every error in the content pack in DIR, and exits 1 if it has any.\n"
            "schema: writes the JSON Schemas of a pack's files into DIR.\n"
            "import: prints an Unreal DataTable or a spreadsheet as one of a pack's files.\n"
            "reload: has a running world take up the changes in its pack.\n"
            "reference, annotations: print what scripts can call, for people or for an editor.",
        .operands = operands,
        .operand_count = COUNT_OF(operands),
    };
    options_parse_or_exit(&line, count, arguments);
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        if (text_equal(tools[i].name, operands[0]))
            return tools[i].run(operands[1]);
    }
    fprintf(stderr, "unknown tool \"%s\"; usage: %s\n", operands[0], line.usage);
    return EXIT_USAGE;
}
