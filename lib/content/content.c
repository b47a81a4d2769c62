#include "content/content.h"

#include "content/load/bundle.h"
#include "content/load/read.h"
#include "core/memory.h"
#include "core/text.h"

#include <stdlib.h>

typedef struct {
    Failure first;
    size_t count;
} ErrorSummary;

static void summarise(const char *line, void *context)
{
    ErrorSummary *summary = context;
    if (summary->count++ == 0)
        failure_set(&summary->first, "%s", line);
}

static void explain(const ErrorSummary *summary, Failure *failure)
{
    if (summary->count == 1)
        failure_set(failure, "%s", summary->first.text);
    if (summary->count > 1)
        failure_set(failure, "%s (and %zu more: `paddock content check` lists them all)",
                    summary->first.text, summary->count - 1);
}

static Content *finish(Loader *loader, json_t *document)
{
    json_decref(document);
    arena_free(&loader->scratch);
    buffer_free(&loader->place);
    if (loader->error_count == 0)
        return &loader->pack->content;
    content_free(&loader->pack->content);
    return NULL;
}

Content *content_load_reporting(const char *directory, ContentErrorHandler *on_error, void *context)
{
    Loader loader = {.pack = NEW(Pack), .on_error = on_error, .context = context};
    json_t *document = read_files(&loader, directory);
    if (document)
        read_sections(&loader, document);
    if (loader.error_count == 0)
        bundle_make(&loader, document);
    return finish(&loader, document);
}

Content *content_load(const char *directory, Failure *failure)
{
    ErrorSummary summary = {0};
    Content *content = content_load_reporting(directory, summarise, &summary);
    explain(&summary, failure);
    return content;
}

Content *content_load_bundle(Bytes bundle, Failure *failure)
{
    ErrorSummary summary = {0};
    Loader loader = {
        .pack = NEW(Pack), .is_client_view = true, .on_error = summarise, .context = &summary};
    json_t *document = bundle_open(&loader, bundle);
    if (document)
        read_sections(&loader, document);
    if (summary.count > 0)
        failure_set(failure, "%s", summary.first.text);
    return finish(&loader, document);
}

static Pack *pack_of(const Content *content)
{
    return CONTAINER_OF(content, Pack, content);
}

void content_free(Content *content)
{
    if (!content)
        return;
    Pack *pack = pack_of(content);
    for (size_t table = 0; table < TABLE_COUNT; table++) {
        map_free(&pack->rows_by_key[table]);
        map_free(&pack->rows_by_id[table]);
    }
    arena_free(&pack->arena);
    free(pack);
}

#define CONTENT_TABLE(Type, row, table)                                                           \
    const Type *content_##row(const Content *content, const char *key)                            \
    {                                                                                             \
        return map_get_text(&pack_of(content)->rows_by_key[TABLE_OF_##Type], text_or_empty(key)); \
    }                                                                                             \
    const Type *content_##row##_by_id(const Content *content, uint32_t id)                        \
    {                                                                                             \
        return map_get_id(&pack_of(content)->rows_by_id[TABLE_OF_##Type], id);                    \
    }
CONTENT_TABLES(CONTENT_TABLE)
#undef CONTENT_TABLE
