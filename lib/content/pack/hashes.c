#include "content/pack/hashes.h"

#include "content/client_view.h"

static int append_piece(const char *piece, size_t size, void *text)
{
    buffer_append(text, (Bytes){(const uint8_t *)piece, size});
    return 0;
}

static void append_canonical(const json_t *json, Buffer *text)
{
    int status = json_dump_callback(json, append_piece, text, JSON_COMPACT | JSON_SORT_KEYS);
    ASSERT(status == 0);
}

void hash_pack(Loader *loader, const json_t *document)
{
    Buffer hashed = {0};
    append_canonical(document, &hashed);
    buffer_append(&hashed, buffer_bytes(&loader->asset_hashes));
    content_hash_bytes(buffer_bytes(&hashed), loader->pack->content.hash);
    buffer_free(&hashed);
}

/* Of the map's row, with the heightmap and the meshes that it names, and no other map's. */
static void hash_ground(const GameMap *map, json_t *row, const MapFiles *files, char *hex)
{
    static const char *const not_ground[] = {
        "name",      "client",  "spawn", "spawn_yaw_degrees", "checkpoints",   "kill_zones",
        "traps",     "nodes",   "props", "containers",        "stations",      "givers",
        "creatures", "volumes", "pvp",   "objects",           "no_building_m",
    };
    json_t *ground = json_copy(row);
    for (size_t i = 0; i < COUNT_OF(not_ground); i++)
        json_object_del(ground, not_ground[i]);
    json_object_del(ground, "heights"); /* quicker to hash as floats than to print */
    Buffer hashed = {0};
    append_canonical(ground, &hashed);
    json_decref(ground);
    size_t samples = map->heightmap ? 0 : (size_t)map->terrain.samples;
    buffer_append(
        &hashed, (Bytes){(const uint8_t *)map->terrain.heights, samples * samples * sizeof(float)});
    buffer_append_text(&hashed, files->heightmaps[map->index].encoded.hash);
    for (size_t i = 0; i < map->meshes.count; i++)
        buffer_append_text(&hashed, map_files_mesh(files, map, i)->encoded.hash);
    content_hash_bytes(buffer_bytes(&hashed), hex);
    buffer_free(&hashed);
}

void hash_maps(Loader *loader, const json_t *document, const MapFiles *files)
{
    LoadedPack *pack = loader->pack;
    const json_t *rows = json_object_get(document, pack_sections[TABLE_OF_GameMap].name);
    pack->map_hashes = ARENA_ARRAY(&pack->arena, const char *, pack->content.maps.count);
    for (size_t i = 0; i < pack->content.maps.count; i++) {
        char *hex = ARENA_ARRAY(&pack->arena, char, CONTENT_HASH_SIZE);
        hash_ground(&pack->content.maps.items[i], json_array_get(rows, i), files, hex);
        pack->map_hashes[i] = hex;
    }
}
