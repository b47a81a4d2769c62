/* Lua's values to and from JSON, and the checks that many functions make of their arguments.
 *
 * A table with the keys 1 to N is an array, and any other an object, whose keys are strings.
 * `paddock.null` stands for a null within one, and an entity becomes its id, as a string. */
#pragma once

#include "content/format/shape.h"
#include "script/script.h"

#include <jansson.h>

/* The text for an `is_json` field, which lasts until the tick ends. Raises an error for what JSON
 * cannot hold, or what is over `limit` bytes. */
const char *script_check_json_text(lua_State *lua, int index, size_t limit);

/* These raise no error. A null is nil, and so is an empty text. */
void script_push_json(lua_State *lua, const json_t *json);
void script_push_json_text(lua_State *lua, const char *text);
void script_push_record(lua_State *lua, const RecordType *type, const void *record);
void script_push_records(lua_State *lua, const RecordType *type, RecordList records);
void script_push_position(lua_State *lua, Vec3 position);

/* A string of 1 to 64 of a-z, 0-9 and _. */
const char *script_check_name(lua_State *lua, int index);

/* A number from `least` to `most`, which NaN is not. */
double script_check_number(lua_State *lua, int index, double least, double most);

/* The place of a string among `names`, which end with NULL. An error suggests the nearest. */
int script_check_choice(lua_State *lua, int index, const char *what, const char *const *names);

/* The row of the pack that a string names. An error suggests the nearest. */
const void *script_check_row(lua_State *lua, int index, TableId table);

/* The text of that error, without raising it. NULL if the table has the key. */
const char *script_row_mistake(lua_State *lua, const char *key, TableId table);
