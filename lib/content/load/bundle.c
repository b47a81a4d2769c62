#include "content/load/bundle.h"

#include "content/load/prop_geometry.h"
#include "core/text.h"
#include "json/record_json.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* Raised only by a change that older clients would misread. */
enum { BUNDLE_FORMAT = 1 };

static void hash_to_hex(Bytes bytes, char hex[CONTENT_HASH_SIZE])
{
    uint8_t hash[CONTENT_HASH_SIZE / 2];
    ASSERT(sodium_init() >= 0);
    crypto_generichash(hash, sizeof hash, bytes.data, bytes.size, NULL, 0);
    sodium_bin2hex(hex, CONTENT_HASH_SIZE, hash, sizeof hash);
}

static void keep_bundle(Pack *pack, Bytes bundle)
{
    char hex[CONTENT_HASH_SIZE];
    hash_to_hex(bundle, hex);
    pack->content.bundle = arena_copy_bytes(&pack->arena, bundle);
    pack->content.bundle_etag = arena_format(&pack->arena, "\"%s\"", hex);
}

static bool check_size(Loader *loader, Bytes bundle)
{
    loader_enter_file(loader, "the client view");
    return bundle.size <= CONTENT_PACK_SIZE_LIMIT ||
           loader_error(loader, "is larger than the limit of %d bytes", CONTENT_PACK_SIZE_LIMIT);
}

/* `json` is an object of this shape, or an array of them. */
static void remove_server_fields(const Shape *shape, json_t *json)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        remove_server_fields(shape, json_array_get(json, i));
    for (size_t i = 0; json_is_object(json) && shape_field_at(shape, i); i++) {
        const ShapeField *field = shape_field_at(shape, i);
        if (field->server_only)
            json_object_del(json, field->name);
        else if (field->shape)
            remove_server_fields(field->shape, json_object_get(json, field->name));
    }
}

void bundle_make(Loader *loader, json_t *document)
{
    Content *content = &loader->pack->content;
    json_t *written = json_copy(document);
    json_object_del(written, PROP_GEOMETRY_MEMBER);
    char *canonical = json_dumps(written, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(written);
    ASSERT(canonical);
    hash_to_hex(bytes_of_text(canonical), content->hash);
    free(canonical);

    json_t *view = json_pack("{s:i, s:s}", "format", BUNDLE_FORMAT, "hash", content->hash);
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        json_t *section = json_object_get(document, pack_sections[i].name);
        remove_server_fields(pack_sections[i].shape, section);
        json_object_set_new(view, pack_sections[i].name,
                            section ? json_incref(section) : json_array());
    }
    json_object_set(view, PROP_GEOMETRY_MEMBER, json_object_get(document, PROP_GEOMETRY_MEMBER));
    Buffer text = {0};
    json_append(view, &text);
    if (check_size(loader, buffer_bytes(&text)))
        keep_bundle(loader->pack, buffer_bytes(&text));
    buffer_free(&text);
    json_decref(view);
}

static bool read_header(Loader *loader, const json_t *view)
{
    const char *hash = text_or_empty(json_string_value(json_object_get(view, "hash")));
    if (json_integer_value(json_object_get(view, "format")) != BUNDLE_FORMAT)
        return loader_error_at(loader, "format", "must be %d for this release", BUNDLE_FORMAT);
    if (strlen(hash) != CONTENT_HASH_SIZE - 1)
        return loader_error_at(loader, "hash", "must be %d hex digits", CONTENT_HASH_SIZE - 1);
    return text_copy(loader->pack->content.hash, CONTENT_HASH_SIZE, hash);
}

json_t *bundle_open(Loader *loader, Bytes bundle)
{
    json_t *view = NULL;
    Failure failure;
    if (!check_size(loader, bundle))
        return NULL;
    if (json_parse(bundle, &view, &failure) != ACCEPTED) {
        loader_error(loader, "%s", failure.text);
        return NULL;
    }
    if (!read_header(loader, view)) {
        json_decref(view);
        return NULL;
    }
    keep_bundle(loader->pack, bundle);
    return view;
}
