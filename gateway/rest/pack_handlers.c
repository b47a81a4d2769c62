/* The content pack: the client view for games, and for a console the ground to draw and the keys to
 * pick from. */
#include "content/pack/source.h"
#include "content/versions.h"
#include "gateway/rest/handlers.h"

#include <string.h>

enum {
    OBSTACLE_LIMIT = 4096,
    CENTIMETRES_PER_METRE = 100,
};

RECORD(Outline,
       (1, VEC3, position),
       (2, VEC3, size),
       (3, FLOAT, yaw));

RECORD(MapOutline,
       (1, TEXT, map, PACK_KEY),
       (2, FLOAT, size_m),
       (3, INT, samples, .min = 2, .max = COARSE_SAMPLE_LIMIT),
       (4, VEC3, spawn),
       (5, LIST(Outline), obstacles, .max = OBSTACLE_LIMIT));

const CompositeType terrain_composite = {
    .name = "Terrain",
    .records = {&MapOutline_type},
    .schema = "{\"required\": [\"heights_cm\"], \"properties\": {\"heights_cm\": {\"type\": "
              "\"array\", \"items\": {\"type\": \"integer\"}}}}",
};

static json_t *list_heights(const Terrain *terrain)
{
    json_t *heights = json_array();
    for (int index = 0; index < terrain->samples * terrain->samples; index++)
        json_array_append_new(
            heights, json_integer(llroundf(terrain->heights[index] * CENTIMETRES_PER_METRE)));
    return heights;
}

static OutlineList outline_obstacles(const GameMap *map, Arena *arena)
{
    size_t count = map->obstacles.count < OBSTACLE_LIMIT ? map->obstacles.count : OBSTACLE_LIMIT;
    OutlineList outlines = {ARENA_ARRAY(arena, Outline, count), count};
    for (size_t index = 0; index < count; index++) {
        const Obstacle *obstacle = &map->obstacles.items[index];
        outlines.items[index] = (Outline){obstacle->position, obstacle->size, obstacle->yaw};
    }
    return outlines;
}

/* A gateway whose folder does not load has no pack until it has fetched the cluster's. */
static const Content *pack_or_refuse(RequestContext *context)
{
    const Content *content = process_content(context->gateway->process);
    if (!content)
        http_refuse(context->request, REFUSE_UNAVAILABLE, NULL);
    return content;
}

const GameMap *request_find_map(RequestContext *context)
{
    const Content *content = pack_or_refuse(context);
    if (!content)
        return NULL;
    const ZoneEntry *zone = process_find_zone(context->gateway->process, context->parameter);
    const char *dash = strchr(context->parameter, '-');
    const char *named = dash ? dash + 1 : context->parameter;
    const GameMap *map = content_map(content, zone ? zone->map : named);
    if (map && (zone || !map->is_dungeon) &&
        !record_check(&ZoneName_type, &(ZoneName){context->parameter}, NULL))
        return map;
    http_refuse(context->request, REFUSE_NO_SUCH_ZONE, NULL);
    return NULL;
}

void serve_terrain(RequestContext *context)
{
    const GameMap *map = request_find_map(context);
    if (!map)
        return;
    MapOutline outline = {
        .map = map->key,
        .size_m = map->size_m,
        .samples = map->terrain.samples,
        .spawn = map->spawn,
        .obstacles = outline_obstacles(map, http_arena(context->request)),
    };
    json_t *json = record_to_json(&MapOutline_type, &outline);
    json_object_set_new(json, "heights_cm", list_heights(&map->terrain));
    request_respond_json(context, json);
}

const CompositeType keys_composite = {
    .name = "Keys",
    .schema = "{\"additionalProperties\": {\"type\": \"array\", \"items\": {\"type\": \"string\","
              " \"minLength\": 1, \"maxLength\": 64, \"description\": \"A name from the "
              "content pack.\"}}}",
};

static void add_key(json_t *tables, const char *table, const char *key)
{
    json_array_append_new(json_object_get(tables, table), json_string(key));
}

void serve_keys(RequestContext *context)
{
    const Content *content = pack_or_refuse(context);
    if (!content)
        return;
    json_t *tables = json_object();
#define CONTENT_TABLE(Type, row, table)                           \
    json_object_set_new(tables, #table, json_array());            \
    for (size_t index = 0; index < content->table.count; index++) \
        add_key(tables, #table, content->table.items[index].key);
    CONTENT_TABLES(CONTENT_TABLE)
#undef CONTENT_TABLE
    request_respond_json(context, tables);
}

RECORD(PackHash,
       (1, TEXT, hash));

const CompositeType pack_hash_composite = {
    .name = "PackHash",
    .records = {&PackHash_type},
};

void serve_pack_hash(RequestContext *context)
{
    const Content *content = pack_or_refuse(context);
    if (content)
        request_respond_record(context, &PackHash_type, &(PackHash){content->hash});
}

/* Games get only the cluster's pack, never that of a gateway's own folder. */
static const Content *confirmed_pack_or_refuse(RequestContext *context)
{
    if (process_content_is_confirmed(context->gateway->process))
        return process_content(context->gateway->process);
    http_refuse(context->request, REFUSE_UNAVAILABLE, NULL);
    return NULL;
}

static void release_content(void *content)
{
    content_release(content);
}

/* The pack lasts until its bytes have been sent. */
static void respond_from(const Content *content, HttpRequest *request, const char *type, Bytes body)
{
    http_respond_borrowed(request, HTTP_OK, type,
                          (HttpLoan){body, release_content, (void *)content_retain(content)});
}

static void respond_unless_held(const Content *content, HttpRequest *request, Bytes json,
                                const char *etag)
{
    /* The tag has its quotes, so it is found whole in a list, and also as a weak W/"tag". */
    const char *held = text_or_empty(http_header(request, "If-None-Match"));
    http_add_header(request, "ETag", etag);
    http_add_header(request, "Cache-Control", "no-cache");
    if (text_equal(held, "*") || strstr(held, etag))
        http_respond(request, HTTP_NOT_MODIFIED, NULL, (Bytes){0});
    else
        respond_from(content, request, "application/json", json);
}

void serve_content(RequestContext *context)
{
    const Content *content = confirmed_pack_or_refuse(context);
    if (content)
        respond_unless_held(content, context->request, content->bundle, content->bundle_etag);
}

void serve_manifest(RequestContext *context)
{
    const Content *content = confirmed_pack_or_refuse(context);
    if (content)
        respond_unless_held(content, context->request, content->manifest, content->manifest_etag);
}

void serve_chunk(RequestContext *context)
{
    const Content *content = confirmed_pack_or_refuse(context);
    if (!content)
        return;
    const Bytes *chunk = content_chunk(content, context->parameter);
    if (!chunk) {
        http_refuse(context->request, REFUSE_NOT_FOUND, "The running pack has no such chunk.");
        return;
    }
    http_add_header(context->request, "Cache-Control", "public, max-age=31536000, immutable");
    respond_from(content, context->request, "application/octet-stream", *chunk);
}
