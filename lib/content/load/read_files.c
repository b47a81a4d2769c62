#include "content/load/read.h"
#include "content/load/suggestion.h"
#include "core/file.h"
#include "core/text.h"
#include "json/record_json.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const char EXTENSION[] = ".json";

typedef struct {
    Loader *loader;
    const char *directory;
    size_t bytes_read;
} PackFolder;

typedef struct {
    const char **items;
    size_t count;
} FileNames;

static const char *path_of(const PackFolder *folder, const char *name)
{
    return arena_format(&folder->loader->scratch, "%s/%s", folder->directory, name);
}

static int is_json_file(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && text_equal(dot, EXTENSION);
}

static int compare_names(const struct dirent **left, const struct dirent **right)
{
    return strcmp((*left)->d_name, (*right)->d_name);
}

/* Sorted, each with `prefix` in front. False, with errno set, for a folder that cannot be read. */
static bool list_files(const PackFolder *folder, const char *prefix, FileNames *names)
{
    Arena *scratch = &folder->loader->scratch;
    struct dirent **entries = NULL;
    int count = scandir(path_of(folder, prefix), &entries, is_json_file, compare_names);
    if (count < 0)
        return false;
    *names = (FileNames){ARENA_ARRAY(scratch, const char *, (size_t)count), (size_t)count};
    for (int i = 0; i < count; i++) {
        names->items[i] = arena_format(scratch, "%s%s", prefix, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return true;
}

/* Parses twice, so that numbers have just the digits that the client view will print. Server and
 * client then hold the very same values. */
static json_t *parse(Buffer *text, Failure *failure)
{
    Bytes bytes = buffer_bytes(text);
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (bytes.size >= mark && memcmp(bytes.data, BYTE_ORDER_MARK, mark) == 0)
        bytes = (Bytes){bytes.data + mark, bytes.size - mark};
    json_t *json = NULL;
    if (json_parse(bytes, &json, failure) != ACCEPTED)
        return NULL;
    buffer_clear(text);
    json_append(json, text);
    json_decref(json);
    return json_parse(buffer_bytes(text), &json, failure) == ACCEPTED ? json : NULL;
}

static bool read_text(PackFolder *folder, const char *name, Buffer *text, Failure *failure)
{
    const char *path = path_of(folder, name);
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return FAIL(failure, "is not an ordinary file");
    if (!file_read(path, CONTENT_FILE_SIZE_LIMIT, text, failure))
        return false;
    folder->bytes_read += text->size;
    return folder->bytes_read <= CONTENT_PACK_SIZE_LIMIT ||
           FAIL(failure, "takes the pack past its limit of %d bytes", CONTENT_PACK_SIZE_LIMIT);
}

static json_t *read_file(PackFolder *folder, size_t section, const char *name)
{
    Buffer text = {0};
    Failure failure;
    json_t *json = read_text(folder, name, &text, &failure) ? parse(&text, &failure) : NULL;
    buffer_free(&text);
    if (!json) {
        loader_enter_file(folder->loader, name);
        loader_error(folder->loader, "%s", failure.text);
        folder->loader->damaged[section] = true;
    }
    json_object_del(json, "$schema"); /* for editors */
    return json;
}

static json_t *read_row_files(PackFolder *folder, size_t section)
{
    Loader *loader = folder->loader;
    const char *prefix = arena_format(&loader->scratch, "%s/", pack_sections[section].name);
    FileNames names = {0};
    if (!list_files(folder, prefix, &names)) {
        const char *cause = strerror(errno);
        loader_enter_section(loader, section);
        loader_error(loader, "cannot read the folder: %s", cause);
        loader->damaged[section] = true;
        return NULL;
    }
    json_t *rows = json_array();
    for (size_t i = 0; i < names.count; i++) {
        json_t *row = read_file(folder, section, names.items[i]);
        if (row) {
            names.items[json_array_size(rows)] = names.items[i];
            json_array_append_new(rows, row);
        }
    }
    loader->row_files[section] = names.items;
    return rows;
}

static void read_section_file(PackFolder *folder, const char *name, json_t *document)
{
    Loader *loader = folder->loader;
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        const Section *section = &pack_sections[i];
        if (section->file_per_row)
            continue;
        const char *expected = arena_format(&loader->scratch, "%s%s", section->name, EXTENSION);
        if (text_equal(name, expected)) {
            json_object_set_new(document, section->name, read_file(folder, i, name));
            return;
        }
        suggestion_consider(&suggestion, expected);
    }
    loader_enter_file(loader, name);
    loader_error(loader, "is not one of a pack's files%s",
                 suggestion_text(&suggestion, &loader->scratch));
}

json_t *read_files(Loader *loader, const char *directory)
{
    PackFolder folder = {.loader = loader, .directory = directory};
    FileNames names = {0};
    bool listed = !text_is_empty(directory) && list_files(&folder, "", &names);
    if (names.count == 0) {
        const char *cause = listed ? "it has no .json files" : strerror(errno);
        loader_enter_file(loader, directory);
        loader_error(loader, "is not a content pack: %s",
                     text_is_empty(directory) ? "the path is empty" : cause);
        return NULL;
    }
    json_t *document = json_object();
    for (size_t i = 0; i < names.count; i++)
        read_section_file(&folder, names.items[i], document);
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        if (pack_sections[i].file_per_row)
            json_object_set_new(document, pack_sections[i].name, read_row_files(&folder, i));
    }
    return document;
}
