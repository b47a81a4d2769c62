#include "content/load/ground.h"
#include "content/load/read.h"
#include "core/text.h"

#include <string.h>

static void *section_target(Loader *loader, size_t section)
{
    return (char *)&loader->pack->content + pack_sections[section].offset;
}

static ContentRow *row_at(AnyList rows, size_t table, size_t index)
{
    return (ContentRow *)((char *)rows.items + index * pack_sections[table].shape->size);
}

static void index_key(Loader *loader, size_t table, ContentRow *row, const json_t *json)
{
    const char *key = json_string_value(json_object_get(json, "key"));
    row->key = arena_copy_text(&loader->pack->arena, text_or_empty(key));
    if (text_is_empty(key))
        return;
    Map *rows = &loader->pack->rows_by_key[table];
    const ContentRow *earlier = map_get_text(rows, key);
    if (!earlier) {
        map_put_text(rows, row->key, row);
        return;
    }
    loader_enter_row(loader, table, row);
    loader_error_at(loader, "key", "\"%.64s\" is used twice, in rows %u and %u", key,
                    earlier->index, row->index);
}

static void index_id(Loader *loader, size_t table, ContentRow *row)
{
    Map *rows = &loader->pack->rows_by_id[table];
    const ContentRow *earlier = map_get_id(rows, row->id);
    if (earlier)
        loader_error_at(loader, "id", "%u is also the id of \"%.64s\"", row->id, earlier->key);
    else if (row->id > 0)
        map_put_id(rows, row->id, row);
}

/* Makes the table's rows and learns their keys, so that any row can then refer to any other. */
static AnyList declare_table(Loader *loader, size_t table, const json_t *json)
{
    const Section *section = &pack_sections[table];
    AnyList rows = {.count = json_array_size(json)};
    if (json && (!json_is_array(json) || rows.count > section->row_limit)) {
        loader_enter_section(loader, table);
        loader_error(loader, "must be an array of at most %zu rows", section->row_limit);
        loader->damaged[table] = true;
        return (AnyList){0};
    }
    rows.items = arena_allocate(&loader->pack->arena, rows.count, section->shape->size);
    for (size_t i = 0; i < rows.count; i++) {
        ContentRow *row = row_at(rows, table, i);
        row->index = (uint32_t)i;
        index_key(loader, table, row, json_array_get(json, i));
    }
    memcpy(section_target(loader, table), &rows, sizeof rows);
    return rows;
}

static void read_table(Loader *loader, size_t table, const json_t *json, AnyList rows)
{
    for (size_t i = 0; i < rows.count; i++) {
        ContentRow *row = row_at(rows, table, i);
        loader_enter_row(loader, table, row);
        read_object(loader, pack_sections[table].shape, json_array_get(json, i), row);
        index_id(loader, table, row);
    }
}

static void read_single(Loader *loader, size_t section, const json_t *json)
{
    loader_enter_section(loader, section);
    if (json)
        read_object(loader, pack_sections[section].shape, json, section_target(loader, section));
    else if (!loader->damaged[section])
        loader_error(loader, "is missing");
}

void read_sections(Loader *loader, const json_t *document)
{
    const json_t *sections[SECTION_COUNT];
    for (size_t i = 0; i < SECTION_COUNT; i++)
        sections[i] = json_object_get(document, pack_sections[i].name);

    AnyList tables[TABLE_COUNT];
    for (size_t i = 0; i < TABLE_COUNT; i++)
        tables[i] = declare_table(loader, i, sections[i]);
    for (size_t i = 0; i < TABLE_COUNT; i++)
        read_table(loader, i, sections[i], tables[i]);
    for (size_t i = TABLE_COUNT; i < SECTION_COUNT; i++)
        read_single(loader, i, sections[i]);
    ground_place_arrivals(&loader->pack->content);
}

void finish_sections(Loader *loader)
{
    Content *content = &loader->pack->content;
    ground_settle(content);
    maps_finish(loader, content);
    patterns_finish(loader, content);
    quests_finish(loader, content);
    dungeons_finish(loader, content);
    landmarks_finish(loader, content);
    pieces_finish(loader, content);
    rules_finish(loader, content);
    effects_finish(loader, content);
}
