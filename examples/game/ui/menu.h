/* A menu is a list of rows, made afresh from the library's views on every turn of the loop. So the
 * indices in its rows are always those of the bag and the container as they are now. */
#pragma once

#include "ui/ui.h"

enum { ROW_LIMIT = 256 };

typedef struct Row Row;
typedef void Action(Game *game, const Row *row);

struct Row {
    char label[LINE_SIZE];
    char note[LINE_SIZE];
    char key[KEY_SIZE]; /* this and the next two are for its actions */
    int32_t index;
    int32_t count;
    bool is_dim;
    Action *choose;    /* Enter or a click */
    Action *alternate; /* Space or a right click */
    Action *discard;   /* Delete */
};

typedef struct {
    const char *title;
    const char *text; /* under the title */
    const char *hint; /* at the foot */
    Row rows[ROW_LIMIT];
    int count;
} Menu;

/* Adds a row with no actions. A full menu gives its last row again. */
Row *menu_add(Menu *menu, const char *key, const char *format, ...) SDL_PRINTF_VARARG_FUNC(3);

void bag_menu(const Game *game, Menu *menu);
void stats_menu(const Game *game, Menu *menu);
void container_menu(const Game *game, Menu *menu);
void station_menu(const Game *game, Menu *menu);
void giver_menu(const Game *game, Menu *menu);
void shop_menu(const Game *game, Menu *menu);
void travel_menu(const Game *game, Menu *menu);
void worlds_menu(const Game *game, Menu *menu);
