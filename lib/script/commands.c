/* SCRIPT-3: a script's commands. Their arguments are declared, and checked before it runs. */
#include "script/state.h"

#include "core/text.h"
#include "script/values.h"
#include "json/record_json.h"

typedef enum { TYPE_INTEGER, TYPE_NUMBER, TYPE_STRING, TYPE_BOOLEAN, TYPE_ENTITY, TYPE_ANY } Type;

static const char *const type_names[] = {"integer", "number", "string", "boolean",
                                         "entity",  "any",    NULL};

static const double LARGEST_EXACT = 0x1p53;

typedef struct {
    const char *name;
    Type type;
    double min;
    double max;
    int choices;          /* a set in the registry, or 0 */
    const char *fallback; /* JSON; NULL if it must be given */
} Argument;

typedef struct {
    ScriptHandler *handler;
    Argument *arguments;
    size_t count;
} Command;

static double read_bound(lua_State *lua, int declaration, const char *name, double otherwise)
{
    int type = lua_getfield(lua, declaration, name);
    double bound = type == LUA_TNIL ? otherwise : lua_tonumber(lua, -1);
    if ((type != LUA_TNIL && type != LUA_TNUMBER) || isnan(bound))
        luaL_error(lua, "%s must be a number", name);
    lua_pop(lua, 1);
    return fmin(fmax(bound, -LARGEST_EXACT), LARGEST_EXACT);
}

/* From the table on top of the stack. */
static int read_choices(lua_State *lua)
{
    int table = lua_gettop(lua);
    if (!lua_istable(lua, table))
        luaL_error(lua, "one_of must be a table");
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        lua_pushvalue(lua, lua_isinteger(lua, -2) ? -1 : -2);
        if (lua_type(lua, -1) != LUA_TSTRING)
            luaL_error(lua, "one_of must list strings, or have them as its keys");
        lua_pushboolean(lua, true);
        lua_rawset(lua, table + 1);
    }
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void check_members(lua_State *lua, int declaration)
{
    static const char *const members[] = {"type",     "min",     "max", "one_of",
                                          "optional", "default", NULL};
    push_sorted_keys(lua, declaration);
    for (lua_Integer index = 1; lua_rawgeti(lua, declaration + 1, index) != LUA_TNIL; index++) {
        script_check_choice(lua, lua_gettop(lua), "a member of an argument", members);
        lua_pop(lua, 1);
    }
    lua_settop(lua, declaration);
}

/* Its declaration is on top of the stack. A count must not be negative by oversight, so `min` is 0
 * unless it is given. */
static void read_argument(lua_State *lua, Argument *argument)
{
    int declaration = lua_gettop(lua);
    if (!lua_istable(lua, declaration) || lua_getfield(lua, declaration, "type") != LUA_TSTRING)
        luaL_error(lua, "%s must be declared as {type = ...}", argument->name);
    argument->type = script_check_choice(lua, declaration + 1, "a type of argument", type_names);
    lua_pop(lua, 1);
    check_members(lua, declaration);
    argument->min = read_bound(lua, declaration, "min", 0);
    argument->max = read_bound(lua, declaration, "max", LARGEST_EXACT);
    if (argument->min > argument->max)
        luaL_error(lua, "%s has a min above its max", argument->name);
    if (lua_getfield(lua, declaration, "one_of") != LUA_TNIL && argument->type != TYPE_STRING)
        luaL_error(lua, "only a string can have one_of");
    if (!lua_isnil(lua, -1))
        argument->choices = read_choices(lua);
    lua_getfield(lua, declaration, "optional");
    bool is_optional = lua_toboolean(lua, -1);
    if (lua_getfield(lua, declaration, "default") != LUA_TNIL || is_optional)
        argument->fallback =
            arena_copy_text(&script_of(lua)->arena,
                            script_check_json_text(lua, lua_gettop(lua), COMMAND_ARGUMENTS_LIMIT));
}

int bind_paddock_command(lua_State *lua)
{
    enum { NAME = 1, ARGUMENTS, HANDLER, NAMES };
    Script *script = script_of(lua);
    const char *name = arena_copy_text(&script->arena, script_check_name(lua, NAME));
    luaL_checktype(lua, ARGUMENTS, LUA_TTABLE);
    lua_settop(lua, HANDLER);
    if (map_get_text(&script->commands, name))
        return luaL_error(lua, "there is a command \"%s\" already", name);
    Command *command = ARENA_NEW(&script->arena, Command);
    command->handler = handler_declare(lua, HANDLER, "command", name);
    push_sorted_keys(lua, ARGUMENTS);
    command->count = lua_rawlen(lua, NAMES);
    command->arguments = ARENA_ARRAY(&script->arena, Argument, command->count);
    for (size_t index = 0; index < command->count; index++) {
        if (lua_rawgeti(lua, NAMES, (lua_Integer)index + 1) != LUA_TSTRING)
            return luaL_error(lua, "arguments are declared by name, as {count = {type = ...}}");
        command->arguments[index].name = arena_copy_text(&script->arena, lua_tostring(lua, -1));
        lua_rawget(lua, ARGUMENTS);
        read_argument(lua, &command->arguments[index]);
        lua_settop(lua, NAMES);
    }
    map_put_text(&script->commands, name, command);
    return 0;
}

static bool is_within_bounds(const Argument *argument, double value)
{
    return value >= argument->min && value <= argument->max;
}

static Refusal push_number(lua_State *lua, const Argument *argument, const json_t *json)
{
    double value = json_number_value(json);
    if (!json_is_number(json) || (argument->type == TYPE_INTEGER && value != floor(value)))
        return REFUSE_WRONG_TYPE;
    if (!is_within_bounds(argument, value))
        return REFUSE_OUT_OF_RANGE;
    if (argument->type == TYPE_INTEGER)
        lua_pushinteger(lua, (lua_Integer)value);
    else
        lua_pushnumber(lua, value);
    return ACCEPTED;
}

static Refusal push_string(lua_State *lua, const Argument *argument, const json_t *json)
{
    const char *text = json_string_value(json);
    if (!text)
        return REFUSE_WRONG_TYPE;
    bool fits = is_within_bounds(argument, (double)text_character_count(bytes_of_text(text)));
    if (argument->choices) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, argument->choices);
        fits &= lua_getfield(lua, -1, text) != LUA_TNIL;
        lua_pop(lua, 2);
    }
    lua_pushstring(lua, text);
    return fits ? ACCEPTED : REFUSE_OUT_OF_RANGE;
}

static Refusal push_entity(lua_State *lua, const json_t *json)
{
    uint64_t id = (uint64_t)json_integer_value(json);
    if (!json_is_integer(json) && !text_to_id(text_or_empty(json_string_value(json)), &id))
        return REFUSE_WRONG_TYPE;
    return id <= UINT32_MAX && script_of(lua)->host.push_entity(lua, (uint32_t)id)
               ? ACCEPTED
               : REFUSE_NO_SUCH_TARGET;
}

static Refusal push_argument(lua_State *lua, const Argument *argument, const json_t *json)
{
    if (!json || json_is_null(json)) {
        script_push_json_text(lua, argument->fallback);
        return argument->fallback ? ACCEPTED : REFUSE_MISSING_FIELD;
    }
    switch (argument->type) {
    case TYPE_INTEGER:
    case TYPE_NUMBER:
        return push_number(lua, argument, json);
    case TYPE_STRING:
        return push_string(lua, argument, json);
    case TYPE_ENTITY:
        return push_entity(lua, json);
    case TYPE_BOOLEAN:
        lua_pushboolean(lua, json_is_true(json));
        return json_is_boolean(json) ? ACCEPTED : REFUSE_WRONG_TYPE;
    default:
        if (!json_canonical_text(json, &script_of(lua)->scratch))
            return REFUSE_OUT_OF_RANGE; /* too deep, also for the stack */
        script_push_json(lua, json);
        return ACCEPTED;
    }
}

static Refusal check_names(const Command *command, json_t *given, Failure *why)
{
    for (void *member = json_object_iter(given); member;
         member = json_object_iter_next(given, member)) {
        const char *name = json_object_iter_key(member);
        size_t index = 0;
        while (index < command->count && !text_equal(command->arguments[index].name, name))
            index++;
        if (index == command->count) {
            failure_set(why, "The command has no argument \"%.64s\".", name);
            return REFUSE_UNKNOWN_FIELD;
        }
    }
    return ACCEPTED;
}

static Refusal push_arguments(lua_State *lua, const Command *command, const char *text,
                              Failure *why)
{
    json_t *given = NULL;
    Refusal refusal = json_parse(bytes_of_text(text_is_empty(text) ? "{}" : text), &given, NULL);
    if (!refusal && !json_is_object(given))
        refusal = REFUSE_WRONG_TYPE;
    if (!refusal)
        refusal = check_names(command, given, why);
    lua_createtable(lua, 0, (int)command->count);
    for (size_t index = 0; index < command->count && !refusal; index++) {
        const Argument *argument = &command->arguments[index];
        refusal = push_argument(lua, argument, json_object_get(given, argument->name));
        if (refusal)
            failure_set(why, "Argument \"%s\": %s", argument->name, refusal_explanation(refusal));
        else
            lua_setfield(lua, -2, argument->name);
    }
    json_decref(given);
    return refusal;
}

Refusal script_run_command(Script *script, const ScriptCommand *sent, const void *call_state,
                           Failure *why)
{
    lua_State *lua = script->lua;
    int player = lua_gettop(lua);
    const Command *command = map_get_text(&script->commands, sent->name);
    Refusal refusal = !command                  ? REFUSE_UNKNOWN_COMMAND
                      : tick_is_overrun(script) ? REFUSE_OVERLOADED
                                                : push_arguments(lua, command, sent->args, why);
    if (refusal) {
        lua_settop(lua, player - 1);
        return refusal;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, command->handler->function);
    lua_insert(lua, player);
    call_start(script, command->handler, 2, call_state);
    return ACCEPTED;
}
