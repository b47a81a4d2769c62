#include "cli/content/new_pack.h"

#include "content/format/format.h"
#include "content/pack/default_pack.h"
#include "content/pack/source.h"
#include "content/schema.h"
#include "core/embedded.h"
#include "core/options.h"
#include "core/reader.h"
#include "core/text.h"
#include "script/reference.h"

#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* How the default pack's files name their schemas, and how a copy's do. */
static const char SOURCE_SCHEMAS[] = "../schemas/content/";
static const char OWN_SCHEMAS[] = "schemas/";

extern const EmbeddedFiles minimal_tables;
extern const EmbeddedFiles minimal_maps;

static int is_not_dots(const struct dirent *entry)
{
    return !text_equal(entry->d_name, ".") && !text_equal(entry->d_name, "..");
}

static bool check_is_vacant(const char *directory, Failure *failure)
{
    if (text_is_empty(directory))
        return FAIL(failure, "the folder's path is empty");
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, is_not_dots, NULL);
    if (count < 0)
        return errno == ENOENT || FAIL(failure, "cannot use %s: %s", directory, strerror(errno));
    for (int index = 0; index < count; index++)
        free(entries[index]);
    free(entries);
    return count == 0 || FAIL(failure, "%s has files in it: name a new or empty folder", directory);
}

/* Those that `path` leads through. One that cannot be made shows when a file is written in it. */
static void make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO);
        *slash = '/';
    }
}

static bool write_file(char *path, Bytes bytes, Failure *failure)
{
    make_folders(path);
    FILE *file = fopen(path, "wxe");
    bool is_written = file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    if (file && fclose(file) != 0)
        is_written = false;
    return is_written || FAIL(failure, "cannot write %s: %s", path, strerror(errno));
}

/* The file with the first `old` in it replaced. */
static Bytes replaced(Bytes file, const char *old, const char *with, Arena *arena)
{
    const char *text = arena_format(arena, "%.*s", (int)file.size, (const char *)file.data);
    const char *found = strstr(text, old);
    if (!found)
        return file;
    return bytes_of_text(
        arena_format(arena, "%.*s%s%s", (int)(found - text), text, with, found + strlen(old)));
}

/* The file without a member of its outer object, which is an object on lines of its own. */
static Bytes without_member(Bytes file, const char *name, Arena *arena)
{
    static const char closing[] = "\n  },";
    const char *text = arena_format(arena, "%.*s", (int)file.size, (const char *)file.data);
    const char *start = strstr(text, arena_format(arena, "\n  \"%s\": {", name));
    const char *end = start ? strstr(start, closing) : NULL;
    if (!end)
        return file;
    return bytes_of_text(
        arena_format(arena, "%.*s%s", (int)(start - text), text, end + strlen(closing)));
}

static Bytes with_own_schema(Bytes file, Arena *arena)
{
    return replaced(file, SOURCE_SCHEMAS, OWN_SCHEMAS, arena);
}

static bool copy_files(PackSource *source, const char *directory, Failure *failure)
{
    Arena *arena = &source->arena;
    bool is_copied = true;
    Buffer archive = {0};
    SpillReader reader = spill_reader(&source->archive);
    for (Reader files = reader_of(spill_read_piece(&reader, SIZE_MAX, &archive));
         is_copied && reader_has_more(&files);) {
        Bytes name = reader_prefixed_bytes(&files);
        char *path =
            arena_format(arena, "%s/%.*s", directory, (int)name.size, (const char *)name.data);
        is_copied =
            write_file(path, with_own_schema(reader_prefixed_bytes(&files), arena), failure);
    }
    buffer_free(&archive);
    return is_copied;
}

/* Rules and levels are the default pack's, but for breeding's, which name its items and species. A
 * table has only the rows that the other rules name. */
static Bytes minimal_file(PackSource *source, const Content *content, size_t section,
                          const char *name)
{
    Arena *arena = &source->arena;
    Bytes file = bytes_of_text("[]\n");
    for (size_t i = 0; i < minimal_tables.count; i++) {
        if (text_equal(minimal_tables.items[i].name, name))
            file = bytes_of_text(minimal_tables.items[i].text);
    }
    if (section < TABLE_COUNT || !pack_source_read(source, name, &file, NULL))
        return file;
    const char *start_map = arena_format(arena, "\"%s\"", content->rules.world.start_map->key);
    file = without_member(file, "breeding", arena);
    return with_own_schema(replaced(file, start_map, "\"start\"", arena), arena);
}

static bool write_minimal(PackSource *source, const Content *content, const char *directory,
                          Failure *failure)
{
    Arena *arena = &source->arena;
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        const char *name = arena_format(arena, "%s.json", pack_sections[i].name);
        if (!pack_sections[i].file_per_row &&
            !write_file(arena_format(arena, "%s/%s", directory, name),
                        minimal_file(source, content, i, name), failure))
            return false;
    }
    const EmbeddedFile *map = &minimal_maps.items[0];
    return write_file(arena_format(arena, "%s/maps/%s", directory, map->name),
                      bytes_of_text(map->text), failure);
}

/* A table is an array, which has no place for "$schema", so the editor is told instead. */
static bool write_editor_hints(const char *directory, Arena *arena, Failure *failure)
{
    json_t *matches = json_array();
    for (const Section *section = pack_sections; section != pack_sections + SECTION_COUNT;
         section++)
        json_array_append_new(matches,
                              json_pack("{s:[s++], s:s+++}", "fileMatch", "/", section->name,
                                        section->file_per_row ? "/*.json" : ".json", "url", "./",
                                        OWN_SCHEMAS, section->name, ".schema.json"));
    json_t *settings = json_pack("{s:o}", "json.schemas", matches);
    char *text = json_dumps(settings, JSON_INDENT(2));
    Bytes file = bytes_of_text(arena_format(arena, "%s\n", text));
    free(text);
    json_decref(settings);

    char *schemas = arena_format(arena, "%s/%s", directory, OWN_SCHEMAS);
    make_folders(schemas);
    return content_write_schemas(schemas, failure) &&
           write_file(arena_format(arena, "%s/.vscode/settings.json", directory), file, failure);
}

/* For the Lua language server, which reads .luarc.json in any editor. */
static bool write_script_hints(const char *directory, Arena *arena, Failure *failure)
{
    static const char settings[] =
        "{\n"
        "  \"runtime.version\": \"Lua 5.4\",\n"
        "  \"runtime.builtin\": {\"io\": \"disable\", \"os\": \"disable\", \"debug\": \"disable\", "
        "\"package\": \"disable\"}\n"
        "}\n";
    Buffer annotations = {0};
    script_write_annotations(&annotations);
    make_folders(arena_format(arena, "%s/scripts/", directory));
    bool is_written = write_file(arena_format(arena, "%s/%spaddock.lua", directory, OWN_SCHEMAS),
                                 buffer_bytes(&annotations), failure) &&
                      write_file(arena_format(arena, "%s/.luarc.json", directory),
                                 bytes_of_text(settings), failure);
    buffer_free(&annotations);
    return is_written;
}

static void keep_error(const char *line, void *failure)
{
    failure_set(failure, "the default pack cannot be read: %s", line);
}

static int new_pack(const char *directory, bool is_minimal)
{
    Failure failure;
    PackSource source = {0};
    source.directory = default_pack_folder(&source.arena);
    Content *content =
        content_load_source(&source, (PackOptions){PACK_FOR_SERVICES, keep_error, &failure});
    bool is_made = content && check_is_vacant(directory, &failure) &&
                   (is_minimal ? write_minimal(&source, content, directory, &failure)
                               : copy_files(&source, directory, &failure)) &&
                   write_editor_hints(directory, &source.arena, &failure) &&
                   write_script_hints(directory, &source.arena, &failure);
    if (is_made)
        printf("made a pack in %s; run it with: paddock up --content %s\n", directory, directory);
    else
        fprintf(stderr, "%s\n", failure.text);
    content_free(content);
    pack_source_free(&source);
    return is_made ? EXIT_SUCCESS : EXIT_FAILURE;
}

int new_pack_main(int count, char **arguments)
{
    const char *directory = NULL;
    bool is_minimal = false;
    const Option options[] = {
        {"minimal", .help = "start with empty tables and one flat map, for importing your own",
         .flag = &is_minimal},
    };
    CommandLine line = {
        .usage = "paddock content new [--minimal] DIR",
        .summary = "Starts a pack in DIR, as a copy of the default one.",
        .options = options,
        .option_count = COUNT_OF(options),
        .operands = &directory,
        .operand_count = 1,
    };
    options_parse_or_exit(&line, count, arguments);
    return new_pack(directory, is_minimal);
}
