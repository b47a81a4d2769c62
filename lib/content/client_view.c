#include "content/client_view.h"

#include "content/load/map_geometry.h"
#include "content/load/prop_geometry.h"
#include "content/load/read.h"
#include "core/memory.h"
#include "core/text.h"

#include <sodium.h>
#include <string.h>

void content_hash_bytes(Bytes bytes, char hex[CONTENT_HASH_SIZE])
{
    uint8_t hash[CONTENT_HASH_SIZE / 2];
    ASSERT(sodium_init() >= 0);
    crypto_generichash(hash, sizeof hash, bytes.data, bytes.size, NULL, 0);
    sodium_bin2hex(hex, CONTENT_HASH_SIZE, hash, sizeof hash);
}

bool client_view_read_header(const json_t *json, char hash[CONTENT_HASH_SIZE], Failure *failure)
{
    const char *given = text_or_empty(json_string_value(json_object_get(json, "hash")));
    if (json_integer_value(json_object_get(json, "format")) != CLIENT_VIEW_FORMAT)
        return FAIL(failure, "format: must be %d for this release", CLIENT_VIEW_FORMAT);
    if (strlen(given) != CONTENT_HASH_SIZE - 1)
        return FAIL(failure, "hash: must be %d hex digits", CONTENT_HASH_SIZE - 1);
    return text_copy(hash, CONTENT_HASH_SIZE, given);
}

Content *content_load_view(const json_t *view, const char *only_map, Failure *failure)
{
    ErrorSummary summary = {0};
    Loader loader = {.pack = NEW(LoadedPack),
                     .is_client_view = true,
                     .on_error = error_summary_add,
                     .context = &summary};
    Failure problem;
    if (client_view_read_header(view, loader.pack->content.hash, &problem)) {
        read_sections(&loader, view);
        map_geometry_read(&loader, view, only_map);
        finish_sections(&loader);
    } else {
        loader_enter_file(&loader, "the client view");
        loader_error(&loader, "%s", problem.text);
    }
    if (loader.error_count == 0)
        prop_geometry_read(&loader, view);
    if (summary.count > 0)
        failure_set(failure, "%s", summary.first.text);
    return loader_finish(&loader);
}
