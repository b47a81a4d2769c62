/* A menu is a list of rows, made afresh from the library's views on every turn of the loop. So the
 * indices in its rows are always those of the bag and the container as they are now. */
#pragma once

#include "ui/ui.h"

enum { ROW_LIMIT = BOX_LIMIT + 256 };

typedef struct Row Row;
typedef void Action(Game *game, const Row *row);

struct Row {
    char label[LINE_SIZE];
    char note[LINE_SIZE];
    char detail[LINE_SIZE]; /* in small print, after the label */
    float bar;              /* how much of the row is filled, from 0 to 1 */
    char key[KEY_SIZE];     /* this and the next three are for its actions */
    uint64_t id;
    int32_t index;
    int32_t count;
    bool is_dim;
    bool is_heading;
    Action *choose;    /* Enter or a click */
    Action *alternate; /* Space or a right click */
    Action *discard;   /* Delete */
};

typedef struct {
    const char *title;
    const char *text;     /* under the title */
    const char *hint;     /* at the foot */
    const char *portrait; /* a species to show beside it, or "" */
    Row rows[ROW_LIMIT];
    int count;
} Menu;

/* Adds a row with no actions. A full menu gives its last row again. */
Row *menu_add(Menu *menu, const char *key, const char *format, ...) SDL_PRINTF_VARARG_FUNC(3);

Row *menu_add_stack(const Game *game, Menu *menu, const char *item, int32_t count);
Row *menu_add_pal(const Game *game, Menu *menu, const Pal *pal);

const char *stat_name(const Game *game, const char *stat);
bool trade_is_open(const Game *game);

void pals_menu(const Game *game, Menu *menu);
void pal_menu(const Game *game, Menu *menu);
void nest_menu(const Game *game, Menu *menu);
void trade_menu(const Game *game, Menu *menu);
void bag_menu(const Game *game, Menu *menu);
void stats_menu(const Game *game, Menu *menu);
void container_menu(const Game *game, Menu *menu);
void station_menu(const Game *game, Menu *menu);
void giver_menu(const Game *game, Menu *menu);
void shop_menu(const Game *game, Menu *menu);
void travel_menu(const Game *game, Menu *menu);
void worlds_menu(const Game *game, Menu *menu);
