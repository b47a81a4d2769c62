#include "script/values.h"

#include "content/load/loader.h"
#include "content/load/suggestion.h"
#include "core/text.h"
#include "script/state.h"
#include "json/record_json.h"

#include <inttypes.h>
#include <string.h>

#define LIST_TYPE "list"

enum {
    INSTRUCTIONS_PER_VALUE = 4,
    BYTES_PER_INSTRUCTION = 16,
    STACK_ROOM = 3 * 64 + LUA_MINSTACK, /* for the deepest JSON that a pack may hold */
};

/* No Lua error may unwind past a JSON value that is being built, so problems are noted here. */
typedef struct {
    lua_State *lua;
    int64_t bytes_left;
    int64_t values;
    const char *problem;
} Conversion;

static json_t *refuse(Conversion *conversion, const char *problem)
{
    conversion->problem = problem;
    return NULL;
}

static json_t *to_json(Conversion *conversion, int index, int depth);

static const char *text_at(Conversion *conversion, int index)
{
    Bytes text;
    text.data = (const uint8_t *)lua_tolstring(conversion->lua, index, &text.size);
    conversion->bytes_left -= (int64_t)text.size;
    if (conversion->bytes_left < 0)
        refuse(conversion, "is too large");
    else if (!text_is_valid(text))
        refuse(conversion, "has a string that is not UTF-8, or has a NUL in it");
    return conversion->problem ? NULL : (const char *)text.data;
}

static bool is_marked_as_list(lua_State *lua, int index)
{
    if (!lua_getmetatable(lua, index))
        return false;
    luaL_getmetatable(lua, LIST_TYPE);
    bool is_marked = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return is_marked;
}

/* The member whose key and value are on top of the stack. An array gets its own in order, later. */
static void add_member(Conversion *conversion, json_t *json, lua_Integer length, int depth)
{
    lua_State *lua = conversion->lua;
    if (json_is_array(json) ? !lua_isinteger(lua, -2) || lua_tointeger(lua, -2) < 1 ||
                                  lua_tointeger(lua, -2) > length
                            : lua_type(lua, -2) != LUA_TSTRING) {
        refuse(conversion, "has a table whose keys are neither all strings nor 1 to N");
        return;
    }
    const char *key = json_is_object(json) ? text_at(conversion, -2) : NULL;
    if (key)
        json_object_set_new(json, key, to_json(conversion, lua_gettop(lua), depth));
}

static json_t *table_to_json(Conversion *conversion, int index, int depth)
{
    lua_State *lua = conversion->lua;
    if (depth > JSON_VALUE_DEPTH_LIMIT)
        return refuse(conversion, "is nested too deep, or contains itself");
    lua_Integer length = (lua_Integer)lua_rawlen(lua, index);
    json_t *json = length > 0 || is_marked_as_list(lua, index) ? json_array() : json_object();
    for (lua_Integer place = 1; place <= length && !conversion->problem; place++) {
        if (lua_rawgeti(lua, index, place) == LUA_TNIL)
            refuse(conversion, "has a table whose keys are neither all strings nor 1 to N");
        else
            json_array_append_new(json, to_json(conversion, lua_gettop(lua), depth));
        lua_pop(lua, 1);
    }
    int top = lua_gettop(lua);
    for (lua_pushnil(lua); !conversion->problem && lua_next(lua, index); lua_pop(lua, 1))
        add_member(conversion, json, length, depth);
    lua_settop(lua, top);
    return json;
}

static json_t *to_json(Conversion *conversion, int index, int depth)
{
    lua_State *lua = conversion->lua;
    conversion->values++;
    if (--conversion->bytes_left < 0)
        return refuse(conversion, "is too large");
    const ScriptHandle *handle = script_to_handle(lua, index);
    if (handle)
        return json_sprintf("%" PRIu32, script_of(lua)->host.id_of_handle(lua, handle));
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
    case LUA_TLIGHTUSERDATA:
        return json_null();
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(lua, index));
    case LUA_TNUMBER:
        if (!isfinite(lua_tonumber(lua, index)))
            return refuse(conversion, "has a number that is not finite");
        return lua_isinteger(lua, index) ? json_integer(lua_tointeger(lua, index))
                                         : json_real(lua_tonumber(lua, index));
    case LUA_TSTRING:
        return json_string_nocheck(text_at(conversion, index));
    case LUA_TTABLE:
        return table_to_json(conversion, index, depth + 1);
    default:
        return refuse(conversion, "has a function, or another value that JSON cannot hold");
    }
}

/* Raises an error for what is clearly over `limit` bytes. The caller releases the value, and so
 * must raise none before it has. */
static json_t *check_json(lua_State *lua, int index, size_t limit)
{
    luaL_checkstack(lua, STACK_ROOM, NULL);
    Conversion conversion = {lua, .bytes_left = (int64_t)limit};
    json_t *json = to_json(&conversion, index, 0);
    if (!conversion.problem) {
        limits_count(script_of(lua),
                     conversion.values * INSTRUCTIONS_PER_VALUE +
                         ((int64_t)limit - conversion.bytes_left) / BYTES_PER_INSTRUCTION);
        return json;
    }
    json_decref(json);
    script_charge(lua, CALL_INSTRUCTION_LIMIT / 100); /* how far it came depends on hash order */
    luaL_argerror(lua, index, conversion.problem);
    return NULL;
}

const char *script_check_json_text(lua_State *lua, int index, size_t limit)
{
    json_t *json = check_json(lua, index, limit);
    const char *text = json_canonical_text(json, &script_of(lua)->scratch);
    json_decref(json);
    if (strlen(text) > limit)
        luaL_argerror(lua, index, lua_pushfstring(lua, "is over %d bytes of JSON", (int)limit));
    return text;
}

static void push_value(lua_State *lua, const json_t *json)
{
    limits_count(script_of(lua), INSTRUCTIONS_PER_VALUE);
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        lua_createtable(lua, 0, (int)json_object_size(json));
        for (void *at = json_object_iter((json_t *)json); at;
             at = json_object_iter_next((json_t *)json, at)) {
            push_value(lua, json_object_iter_value(at));
            lua_setfield(lua, -2, json_object_iter_key(at));
        }
        break;
    case JSON_ARRAY:
        lua_createtable(lua, (int)json_array_size(json), 0);
        luaL_setmetatable(lua, LIST_TYPE);
        for (size_t index = 0; index < json_array_size(json); index++) {
            push_value(lua, json_array_get(json, index));
            lua_rawseti(lua, -2, (lua_Integer)index + 1);
        }
        break;
    case JSON_STRING:
        lua_pushlstring(lua, json_string_value(json), json_string_length(json));
        break;
    case JSON_INTEGER:
        lua_pushinteger(lua, json_integer_value(json));
        break;
    case JSON_REAL:
        lua_pushnumber(lua, json_real_value(json));
        break;
    case JSON_NULL:
        lua_pushlightuserdata(lua, NULL);
        break;
    default:
        lua_pushboolean(lua, json_is_true(json));
    }
}

void script_push_json(lua_State *lua, const json_t *json)
{
    if (json && !json_is_null(json) && lua_checkstack(lua, STACK_ROOM))
        push_value(lua, json);
    else
        lua_pushnil(lua);
}

void script_push_json_text(lua_State *lua, const char *text)
{
    json_t *json = json_from_text(text);
    script_push_json(lua, json);
    json_decref(json);
}

void script_push_record(lua_State *lua, const RecordType *type, const void *record)
{
    json_t *json = record_to_json(type, record);
    script_push_json(lua, json);
    json_decref(json);
}

void script_push_records(lua_State *lua, const RecordType *type, RecordList records)
{
    json_t *list = json_array();
    for (size_t index = 0; index < records.count; index++)
        json_array_append_new(list,
                              record_to_json(type, (char *)records.items + index * type->size));
    script_push_json(lua, list);
    json_decref(list);
}

void script_push_position(lua_State *lua, Vec3 position)
{
    const float coordinates[] = {position.x, position.y, position.z};
    lua_createtable(lua, 0, 3);
    for (size_t axis = 0; axis < COUNT_OF(coordinates); axis++) {
        lua_pushnumber(lua, coordinates[axis]);
        lua_setfield(lua, -2, (const char[]){(char)('x' + axis), '\0'});
    }
}

int bind_paddock_list(lua_State *lua)
{
    if (lua_isnoneornil(lua, 1)) {
        lua_settop(lua, 0);
        lua_newtable(lua);
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    luaL_setmetatable(lua, LIST_TYPE);
    return 1;
}

void values_open(lua_State *lua)
{
    luaL_newmetatable(lua, LIST_TYPE);
    lua_pushliteral(lua, LIST_TYPE);
    lua_setfield(lua, -2, "__metatable");
    lua_pushnil(lua);
    lua_setfield(lua, -2, "__name");
    lua_pop(lua, 1);
}

const char *script_check_name(lua_State *lua, int index)
{
    luaL_checktype(lua, index, LUA_TSTRING);
    size_t size = 0;
    const char *name = lua_tolstring(lua, index, &size);
    luaL_argcheck(lua,
                  size > 0 && size <= KEY_LIMIT &&
                      strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == size,
                  index, "must be 1 to 64 of a-z, 0-9 and _");
    return name;
}

double script_check_number(lua_State *lua, int index, double least, double most)
{
    double number = luaL_checknumber(lua, index);
    if (!(number >= least && number <= most))
        luaL_argerror(lua, index, lua_pushfstring(lua, "must be from %f to %f", least, most));
    return number;
}

static Suggestion begin_search(lua_State *lua, int index)
{
    luaL_checktype(lua, index, LUA_TSTRING);
    return (Suggestion){.word = lua_rawlen(lua, index) > KEY_LIMIT ? "" : lua_tostring(lua, index)};
}

static const char *describe_word(lua_State *lua, const char *what, const Suggestion *suggestion)
{
    Arena *scratch = &script_of(lua)->scratch;
    script_charge(lua, CALL_INSTRUCTION_LIMIT / 100);
    return arena_format(scratch, "\"%s\" is not %s%s", suggestion->word, what,
                        suggestion_text(suggestion, scratch));
}

int script_check_choice(lua_State *lua, int index, const char *what, const char *const *names)
{
    Suggestion suggestion = begin_search(lua, index);
    for (int place = 0; names[place]; place++) {
        if (text_equal(names[place], suggestion.word))
            return place;
    }
    for (int place = 0; names[place]; place++)
        suggestion_consider(&suggestion, names[place]);
    return luaL_error(lua, "%s", describe_word(lua, what, &suggestion));
}

static const void *find_row(lua_State *lua, TableId table, Suggestion *suggestion)
{
    const Map *rows = &pack_of(*script_of(lua)->host.content)->rows_by_key[table];
    const ContentRow *row = map_get_text(rows, suggestion->word);
    if (row)
        return row;
    for (size_t cursor = 0; (row = map_next(rows, &cursor));)
        suggestion_consider(suggestion, row->key);
    return NULL;
}

static const char *describe_missing_row(lua_State *lua, TableId table, const Suggestion *suggestion)
{
    const char *what = arena_format(&script_of(lua)->scratch, "in %s", pack_sections[table].name);
    return describe_word(lua, what, suggestion);
}

const void *script_check_row(lua_State *lua, int index, TableId table)
{
    Suggestion suggestion = begin_search(lua, index);
    const void *row = find_row(lua, table, &suggestion);
    if (!row)
        luaL_error(lua, "%s", describe_missing_row(lua, table, &suggestion));
    return row;
}

const char *script_row_mistake(lua_State *lua, const char *key, TableId table)
{
    Suggestion suggestion = {.word = key};
    return find_row(lua, table, &suggestion) ? NULL : describe_missing_row(lua, table, &suggestion);
}
