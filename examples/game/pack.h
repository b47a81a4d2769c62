/* Values of the content pack, by paths that are formatted as printf does. Every name and number
 * that the game shows comes from here, so a changed pack needs no new build. */
#pragma once

#include "game.h"

const char *pack_text(const Game *game, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);
float pack_number(const Game *game, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);
size_t pack_count(const Game *game, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);

/* A row's name, or else its key. */
const char *pack_name(const Game *game, const char *table, const char *key);

/* The table that has the row of an entity's `type`, or "". */
const char *pack_table_of(const paddock_entity *entity);

/* The same as paddock_find_entity, but built furniture is the container or station that it is. */
bool pack_find_fixture(const Game *game, uint32_t id, paddock_entity *entity);

/* What to call an entity, or "". */
const char *pack_entity_name(const Game *game, const paddock_entity *entity);
