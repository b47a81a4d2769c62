/* Whole packs: their JSON, their archive, and the client's bundle and parts. */
#include "content/client_view.h"
#include "content/manifest.h"
#include "core/memory.h"
#include "motion/collision.h"
#include "tests/fuzz/harness/fuzz.h"
#include "tests/fuzz/targets/small_pack.h"
#include "tests/support/bundle.h"
#include "json/record_json.h"

#include <stdlib.h>
#include <string.h>

enum { SEED_EDIT_STRIDE = 199 };

static void on_error(const char *line, void *count)
{
    assert_is_message(line);
    ++*(size_t *)count;
}

/* As a client does, which goes on to build each map's collision. */
static bool load_bundle(Bytes bundle)
{
    Failure failure = {""};
    Content *content = content_load_bundle(bundle, &failure);
    assert_is_message(failure.text);
    for (size_t index = 0; content && index < content->maps.count; index++)
        collision_destroy(collision_create(&content->maps.items[index]));
    content_free(content);
    return content != NULL;
}

/* Clients can read whatever pack the servers accept. */
static bool load_pack(PackSource *source)
{
    size_t errors = 0;
    Content *content =
        content_load_source(source, (PackOptions){.on_error = on_error, .context = &errors});
    pack_source_free(source);
    ASSERT((content == NULL) == (errors > 0));
    ASSERT(!content || load_bundle(content->bundle));
    content_free(content);
    return content != NULL;
}

/* Files that take the place of the small pack's, or join them. */
static bool take_archive(Bytes archive)
{
    PackSource source = {0};
    small_pack_fill(&source, small_pack_files());
    if (pack_source_unpack(&source, archive))
        return load_pack(&source);
    pack_source_free(&source);
    return false;
}

static void sow_archives(Seeds *seeds)
{
    static const char *const names[] = {"props.json", "maps/cove.json", "maps/cove/trees.json"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        Buffer text = {0};
        json_append(json_object_get(small_pack_files(), names[index]), &text);
        archive_append_file(&seeds->draft, names[index], buffer_bytes(&text));
        seed_finish(seeds);
        buffer_free(&text);
    }
    archive_append_file(&seeds->draft, "meshes/house.obj", small_pack_mesh());
    archive_append_file(&seeds->draft, "cove.r16", small_pack_heights());
    seed_finish(seeds);
    archive_append_file(&seeds->draft, "scripts/a.lua",
                        bytes_of_text("\xEF\xBB\xBFpaddock.command('a', {}, print)\r\n"));
    seed_finish(seeds);
}

/* Changed bytes seldom leave JSON well formed, so a document is also changed by value. */
typedef struct {
    json_t *value;
    json_t *parent;
    const char *name; /* in an object */
    size_t index;     /* in an array */
} JsonPlace;

typedef ARRAY(JsonPlace) JsonPlaces;

static void list_places(json_t *json, JsonPlaces *places)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (json, name, value) {
        *ARRAY_PUSH(places) = (JsonPlace){value, json, .name = name};
        list_places(value, places);
    }
    for (size_t index = 0; index < json_array_size(json); index++) {
        *ARRAY_PUSH(places) = (JsonPlace){json_array_get(json, index), json, .index = index};
        list_places(json_array_get(json, index), places);
    }
}

/* The body is a place's number and its new value. Anything but JSON removes the place. */
static void edit_value(void *document, Reader *body)
{
    JsonPlaces places = {0};
    list_places(document, &places);
    if (places.count == 0)
        return;
    JsonPlace place = places.items[reader_u16(body) % places.count];
    json_t *value = NULL;
    if (json_parse(body->rest, &value, NULL) == ACCEPTED)
        place.name ? json_object_set_new(place.parent, place.name, value)
                   : json_array_set_new(place.parent, place.index, value);
    else
        place.name ? json_object_del(place.parent, place.name)
                   : json_array_remove(place.parent, place.index);
    free(places.items);
}

static json_t *edited(const json_t *original, Bytes script)
{
    json_t *document = json_deep_copy(original);
    steps_run(script, (FuzzStep *const[]){edit_value}, 1, document);
    return document;
}

/* Each gives a number the value that it has. */
static void sow_edits(Seeds *seeds, json_t *document)
{
    JsonPlaces places = {0};
    list_places(document, &places);
    for (size_t index = 0; index < places.count; index++) {
        if (!json_is_number(places.items[index].value))
            continue;
        Buffer body = {0};
        buffer_append_u16(&body, (uint16_t)index);
        json_append(places.items[index].value, &body);
        seed_step(seeds, 0, buffer_bytes(&body));
        seed_finish(seeds);
        buffer_free(&body);
        index += SEED_EDIT_STRIDE;
    }
    free(places.items);
}

static bool take_pack_edits(Bytes script)
{
    json_t *files = edited(small_pack_files(), script);
    PackSource source = {0};
    small_pack_fill(&source, files);
    json_decref(files);
    return load_pack(&source);
}

static void sow_pack_edits(Seeds *seeds)
{
    sow_edits(seeds, small_pack_files());
}

static void print_error(const char *line, UNUSED void *context)
{
    fprintf(stderr, "the small pack: %s\n", line);
}

static const Content *gateways_pack(void)
{
    static Content *content;
    if (content)
        return content;
    PackSource source = {0};
    small_pack_fill(&source, small_pack_files());
    content =
        content_load_source(&source, (PackOptions){PACK_FOR_GATEWAY, .on_error = print_error});
    pack_source_free(&source);
    ASSERT(content);
    return content;
}

static json_t *small_bundle(void)
{
    static json_t *bundle;
    ASSERT(bundle || json_parse(gateways_pack()->bundle, &bundle, NULL) == ACCEPTED);
    return bundle;
}

static bool take_bundle_edits(Bytes script)
{
    json_t *bundle = edited(small_bundle(), script);
    Buffer text = {0};
    json_append(bundle, &text);
    json_decref(bundle);
    bool is_valid = load_bundle(buffer_bytes(&text));
    buffer_free(&text);
    return is_valid;
}

static void sow_bundle_edits(Seeds *seeds)
{
    sow_edits(seeds, small_bundle());
}

/* A chunk that the small pack lacks gets the start of `filler`. False if that is too short. */
static bool supply_chunks(Manifest *manifest, Bytes filler)
{
    size_t cursor = 0;
    for (Chunk *chunk; (chunk = map_next(&manifest->chunks, &cursor));) {
        const Bytes *known = content_chunk(gateways_pack(), chunk->name);
        Bytes bytes = known ? *known : filler;
        if (bytes.size < chunk->size)
            return false;
        chunk->bytes = memcpy(NEW_ARRAY(uint8_t, chunk->size), bytes.data, chunk->size);
    }
    return true;
}

/* A manifest on one line, and then the bytes of any chunk that it makes up. */
static bool take_manifest(Bytes input)
{
    Failure failure = {""};
    Manifest *manifest = manifest_parse(bytes_cut(&input, '\n'), &failure);
    json_t *view = manifest && supply_chunks(manifest, input)
                       ? manifest_assemble(manifest, "cove", &failure)
                       : NULL;
    Content *content = view ? content_load_view(view, "cove", &failure) : NULL;
    assert_is_message(failure.text);
    content_free(content);
    json_decref(view);
    manifest_free(manifest);
    return content != NULL;
}

static void sow_manifests(Seeds *seeds)
{
    buffer_append(&seeds->draft, gateways_pack()->manifest);
    seed_finish(seeds);

    json_t *manifest = NULL;
    ASSERT(json_parse(gateways_pack()->manifest, &manifest, NULL) == ACCEPTED);
    json_t *names =
        json_object_get(json_array_get(json_object_get(manifest, "tables"), 0), "chunks");
    const Bytes *chunk =
        content_chunk(gateways_pack(), json_string_value(json_array_get(names, 0)));
    json_array_set_new(names, 0, json_string("0123456789abcdef0123456789abcdef"));
    json_append(manifest, &seeds->draft);
    buffer_append_u8(&seeds->draft, '\n');
    buffer_append(&seeds->draft, *chunk);
    seed_finish(seeds);
    json_decref(manifest);
}

static const FuzzParser parsers[] = {
    {'a', take_archive, sow_archives},
    {'p', take_pack_edits, sow_pack_edits},
    {'b', take_bundle_edits, sow_bundle_edits},
    {'m', take_manifest, sow_manifests},
};

FUZZ_TARGET(content, parsers);
