#include "content/pack/warnings.h"

#include <fnmatch.h>
#include <fts.h>
#include <string.h>

/* The loader ignores these files, which their author most likely expects it to read. */
static const struct {
    const char *pattern;
    const char *cause;
} unread_files[] = {
    {"*.json.txt", "is not read; remove .txt from its name"},
    {"maps/*.json.txt", "is not read; remove .txt from its name"},
    {"scripts/*.lua.txt", "is not read; remove .txt from its name"},
    {"*.lua", "is not read; a script must be directly in scripts/"},
    {"scripts/*/*.lua", "is not read; a script must be directly in scripts/"},
};

static void warn_if_unread(const char *name, PackWarningHandler *on_warning, void *context)
{
    for (size_t i = 0; i < COUNT_OF(unread_files); i++) {
        if (fnmatch(unread_files[i].pattern, name, FNM_PATHNAME | FNM_PERIOD | FNM_CASEFOLD) != 0)
            continue;
        Failure file; /* makes any name one line of UTF-8 */
        failure_set(&file, "%s", name);
        on_warning((PackProblem){file.text, .place = "", .cause = unread_files[i].cause}, context);
    }
}

static void warn_of_unread_files(const char *directory, PackWarningHandler *on_warning,
                                 void *context)
{
    enum { DEEPEST_LEVEL = 3 };
    FTS *walk = fts_open((char *const[]){(char *)directory, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return;
    for (FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_level == DEEPEST_LEVEL)
            fts_set(walk, entry, FTS_SKIP);
        if (entry->fts_info == FTS_F && entry->fts_level > 0) {
            const char *name = entry->fts_path + strlen(directory);
            warn_if_unread(name + (*name == '/'), on_warning, context);
        }
    }
    fts_close(walk);
}

/* VAL-2: a stage that nothing leads to is only a warning. */
static void warn_of_unreachable_stages(const Dungeon *dungeon, PackWarningHandler *on_warning,
                                       void *context)
{
    Arena arena = {0};
    for (size_t i = 0; i < dungeon->stages.count; i++) {
        if (dungeon->stages.items[i].is_reachable)
            continue;
        const char *place = arena_format(&arena, "%s.stages[%zu]", dungeon->key, i);
        on_warning((PackProblem){"dungeons.json", 0, place, "nothing leads to it"}, context);
    }
    arena_free(&arena);
}

void pack_find_warnings(const char *directory, const Content *content,
                        PackWarningHandler *on_warning, void *context)
{
    warn_of_unread_files(directory, on_warning, context);
    for (size_t row = 0; content && row < content->dungeons.count; row++)
        warn_of_unreachable_stages(&content->dungeons.items[row], on_warning, context);
}
