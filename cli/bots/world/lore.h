/* What bots know of the game: the server's content pack, read once for them all. */
#pragma once

#include "paddock.h"

#include <jansson.h>
#include <stdbool.h>

/* Begin with it zeroed. */
typedef struct {
    json_t *pack;
} Lore;

/* Cheap unless the pack is another than before. Rows of the old one are gone then. */
void lore_learn(Lore *lore, const paddock_client *client);
void lore_free(Lore *lore);

/* A table such as "recipes", and one of its rows. Each is NULL if the pack has no such thing. */
const json_t *lore_table(const Lore *lore, const char *table);
const json_t *lore_row(const Lore *lore, const char *table, const char *key);

/* The first whose field is that text, or NULL. */
const json_t *row_where(const json_t *rows, const char *field, const char *value);

/* A field that is absent reads as empty or zero. */
const char *row_text(const json_t *row, const char *field);
double row_number(const json_t *row, const char *field);

/* A new object with each count of a list of {item, count}, times `sign`, by its item. */
json_t *row_change(const json_t *amounts, int sign);
