/* The sections of a pack: two single objects, and the tables. */
#pragma once

#include "content/format/shape.h"

typedef struct {
    const char *name; /* of its file or folder, and of its member in the client view */
    const Shape *shape;
    size_t offset;    /* in Content */
    size_t row_limit; /* 0 for a single object */
    bool file_per_row;
} Section;

/* The tables come first, so a TableId is an index. */
enum { SECTION_RULES = TABLE_COUNT, SECTION_LEVELS, SECTION_COUNT };

extern const Section pack_sections[SECTION_COUNT];

#define CONTENT_TABLE(Type, row, table) extern const Shape row##_shape;
CONTENT_TABLES(CONTENT_TABLE)
#undef CONTENT_TABLE

extern const Shape rules_shape;
extern const Shape levels_shape;

/* Rules that span rows, for when everything has been read. A row that had errors may hold zeros. */
void maps_finish(Loader *loader, Content *content);
void dungeons_finish(Loader *loader, Content *content);  /* after the maps */
void landmarks_finish(Loader *loader, Content *content); /* after the maps and dungeons */
void patterns_finish(Loader *loader, Content *content);
void quests_finish(Loader *loader, Content *content);
void pieces_finish(Loader *loader, Content *content);
void rules_finish(Loader *loader, Content *content);
void effects_finish(Loader *loader, Content *content);

/* Checks the current place's `position` against a finished map. False if it is wrong, or if the map
 * had errors of its own or has no terrain here. */
bool map_check_position(Loader *loader, const GameMap *map, Vec3 position);
