/* All that is drawn over the world. It is laid out for a window of 960 by 540 or more. */
#pragma once

#include "draw/draw.h"

#define MARGIN 14.0F
#define PADDING 10.0F
#define HUD_WIDTH 220.0F
#define HUD_ROW_HEIGHT 22.0F

/* Names and health bars over entities. */
void labels_draw(const Game *game);

/* Health, stamina, meters, level, weapon, effects, party, score, the hour and gold. Returns the top
 * of its left column. */
float hud_draw(const Game *game);

/* The player's effects, upward from `bottom`. Returns their top. */
float effect_rows_draw(const Game *game, float bottom);

/* Another character's, side by side above a point. */
void effect_icons_draw(const Game *game, uint32_t entity, SDL_FPoint at);
SDL_FPoint effect_icons_size(const Game *game, uint32_t entity);

/* Adds to a text of LINE_SIZE, after a comma unless it is empty. */
void list_append(char *list, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

/* With a space before it; "" for none. */
const char *sex_sign(const char *sex);

int64_t bag_count(const Game *game, const char *item);

/* The open step of each tracked quest, and the state of a dungeon run. */
void tracker_draw(const Game *game);

/* What the use key would do, and how far a hold has come. */
void prompt_draw(const Game *game);

void build_panel_draw(const Game *game);

/* The keys. Their lines close up, and then the last go, so as to end above `bottom`. */
void help_draw(const Game *game, float bottom);

/* Covers the screen while the player is dead or not in a world. */
void status_draw(const Game *game);

/* Plays a "reveal" event. */
void reveals_add(Game *game, const paddock_reveal_record *reveal);
void reveals_draw(const Game *game);

/* A line of news, which also goes to standard output. */
void feed_add(const Game *game, Colour colour, const char *format, ...) SDL_PRINTF_VARARG_FUNC(3);
void feed_draw(const Game *game);

/* The chat box, whose lines also go to standard output. It takes the "chat" and "group" events. */
void chat_add(const Game *game, Colour colour, const char *format, ...) SDL_PRINTF_VARARG_FUNC(3);
void chat_on_message(Game *game, const paddock_chat_message_record *message);
void chat_on_group(Game *game, const paddock_group_standing_record *standing);
void chat_open(void);
void chat_draw(const Game *game);

typedef struct {
    const char *prompt;
    void (*enter)(Game *game, const char *text);
    const char *(*next_prompt)(void); /* for Tab, or NULL */
} Typing;

/* Asks for a line of text. Handling is true if it took the event. */
void typing_begin(Typing wanted);
void typing_end(void);
bool typing_is_open(void);
bool typing_handle(Game *game, const SDL_Event *event);
void typing_draw(void);

/* Opening it leaves the world. It is drawn as a menu. */
void first_screen_open(Game *game);
bool first_screen_is_shown(const Game *game);
void first_screen_on_done(Game *game, const paddock_event *done);

/* The one menu that is open, if any. Handling is true if it took the event. */
void menu_update(Game *game);
bool menu_is_open(void);
bool menu_handle(Game *game, const SDL_Event *event);
void menu_draw(const Game *game);
