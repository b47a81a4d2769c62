#include "pack.h"

#define FORMAT_PATH(path, format)                      \
    char path[LINE_SIZE];                              \
    va_list arguments;                                 \
    va_start(arguments, format);                       \
    SDL_vsnprintf(path, LINE_SIZE, format, arguments); \
    va_end(arguments)

const char *pack_text(const Game *game, const char *format, ...)
{
    FORMAT_PATH(path, format);
    return paddock_content_text(game->client, path);
}

float pack_number(const Game *game, const char *format, ...)
{
    FORMAT_PATH(path, format);
    return (float)paddock_content_number(game->client, path);
}

size_t pack_count(const Game *game, const char *format, ...)
{
    FORMAT_PATH(path, format);
    return paddock_content_count(game->client, path);
}

const char *pack_name(const Game *game, const char *table, const char *key)
{
    const char *name = pack_text(game, "%s/%s/name", table, key);
    return *name ? name : key;
}

const char *pack_table_of(const paddock_entity *entity)
{
    static const struct {
        const char *kind;
        const char *table;
    } tables[] = {
        {"creature", "species"},  {"node", "nodes"},           {"item", "items"},
        {"station", "stations"},  {"container", "containers"}, {"giver", "givers"},
        {"prop", "props"},        {"site", "sites"},           {"travel_stone", "stones"},
        {"entrance", "dungeons"}, {"object", "objects"},       {"piece", "pieces"},
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (same(tables[i].kind, entity->kind))
            return tables[i].table;
    }
    return "";
}

bool pack_find_fixture(const Game *game, uint32_t id, paddock_entity *entity)
{
    static const char *const kinds[] = {"container", "station"};
    if (!paddock_find_entity(game->client, id, entity))
        return false;
    for (size_t i = 0; i < COUNT_OF(kinds) && same(entity->kind, "piece"); i++) {
        const char *type = pack_text(game, "pieces/%s/%s", entity->type, kinds[i]);
        if (*type) {
            entity->kind = kinds[i];
            entity->type = type;
        }
    }
    return true;
}

const char *pack_entity_name(const Game *game, const paddock_entity *entity)
{
    const char *table = pack_table_of(entity);
    return *entity->name || !*table ? entity->name : pack_name(game, table, entity->type);
}
