/* What a script declares of hooks and of objects' uses, and asking those handlers. */
#include "script/state.h"

#include "core/text.h"
#include "messages/entity_state.h"
#include "script/values.h"

#define ROW(NAME, name, ...) name,
static const char *const on_names[] = {SCRIPT_ON_HOOKS(ROW) NULL};
static const char *const before_names[] = {SCRIPT_BEFORE_HOOKS(ROW) NULL};
#undef ROW

#define ROW(NAME, name, ...) #name,
static const char *const part_names[] = {SCRIPT_USE_PARTS(ROW) NULL};
#undef ROW

/* A part is a handler, or a constant in the registry. Zeroed, there is none. */
typedef struct {
    ScriptHandler *handlers[USE_PART_COUNT];
    int constants[USE_PART_COUNT];
} ObjectUse;

ScriptHandler *handler_declare(lua_State *lua, int function, const char *kind, const char *name)
{
    Script *script = script_of(lua);
    luaL_checktype(lua, function, LUA_TFUNCTION);
    if (script->handlers.count >= SCRIPT_HANDLER_LIMIT)
        luaL_error(lua, "a pack may have %d handlers", SCRIPT_HANDLER_LIMIT);
    ScriptHandler *handler =
        handler_add(script, lua, function, arena_format(&script->scratch, "%s %s", kind, name));
    lua_pushvalue(lua, function);
    handler->function = luaL_ref(lua, LUA_REGISTRYINDEX);
    return handler;
}

static int add_hook(lua_State *lua, const char *kind, const char *const *names, int first)
{
    const char *what = lua_pushfstring(lua, "a hook of paddock.%s", kind);
    int index = script_check_choice(lua, 1, what, names);
    ScriptHandler *handler = handler_declare(lua, 2, kind, names[index]);
    *ARRAY_PUSH(&script_of(lua)->hooks[first + index]) = handler;
    return 0;
}

int bind_paddock_on(lua_State *lua)
{
    lua_settop(lua, 2);
    return add_hook(lua, "on", on_names, 0);
}

int bind_paddock_before(lua_State *lua)
{
    lua_settop(lua, 2);
    return add_hook(lua, "before", before_names, FIRST_BEFORE_HOOK);
}

/* Leaves the arguments, and two results above them. In a tick that is overrun, one that has had a
 * whole call's instructions is not asked again. */
static bool ask(Script *script, ScriptHandler *handler, int count)
{
    lua_State *lua = script->lua;
    if (handler->asked_at != *script->host.tick)
        handler->asked_instructions = 0;
    handler->asked_at = *script->host.tick;
    if (handler->asked_instructions >= CALL_INSTRUCTION_LIMIT && tick_is_overrun(script)) {
        script_error(script, handler, NULL, "it was skipped: the tick has no instructions left");
        lua_settop(lua, lua_gettop(lua) + 2);
        return false;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, handler->function);
    for (int argument = 0; argument < count; argument++)
        lua_pushvalue(lua, -1 - count);
    int64_t before = tick_instructions(script);
    bool has_returned = call_ask(script, handler, CALL_ASKED, count);
    handler->asked_instructions += tick_instructions(script) - before;
    return has_returned;
}

/* What the handlers of a `before` hook may change: a number, a text or neither. */
typedef struct {
    int argument; /* counted from 1 */
    double *number;
    const char **text;
    bool (*is_valid)(Bytes text);
} Changeable;

static bool take_number(Script *script, ScriptHandler *handler, double *value)
{
    double number = lua_tonumber(script->lua, -2);
    if (!(number >= 0) || isinf(number)) {
        script_error(script, handler, NULL, "the number that it returns must be 0 or more");
        return false;
    }
    *value = number;
    return true;
}

static bool take_text(Script *script, ScriptHandler *handler, Changeable changeable)
{
    Bytes text;
    text.data = (const uint8_t *)lua_tolstring(script->lua, -2, &text.size);
    if (!changeable.is_valid(text)) {
        script_error(script, handler, NULL, "the text that it returns is not one that can be sent");
        return false;
    }
    *changeable.text = arena_copy_text(&script->scratch, (const char *)text.data);
    return true;
}

static const char *ask_hook(Script *script, ScriptHook hook, int count, Changeable changeable)
{
    lua_State *lua = script->lua;
    int base = lua_gettop(lua) - count;
    const char *code = NULL;
    for (size_t index = 0; index < script->hooks[hook].count && !code; index++) {
        ScriptHandler *handler = script->hooks[hook].items[index];
        ask(script, handler, count);
        bool is_changed = false;
        if (changeable.number && lua_type(lua, -2) == LUA_TNUMBER)
            is_changed = take_number(script, handler, changeable.number);
        else if (changeable.text && lua_type(lua, -2) == LUA_TSTRING)
            is_changed = take_text(script, handler, changeable);
        else
            code = outcome_read(script, handler, lua).code;
        if (is_changed)
            lua_copy(lua, -2, base + changeable.argument);
        lua_pop(lua, 2);
    }
    lua_settop(lua, base);
    return code;
}

const char *script_ask_hook(Script *script, ScriptHook hook, int count, int changed, double *value)
{
    return ask_hook(script, hook, count, (Changeable){changed, .number = value});
}

const char *script_ask_text_hook(Script *script, ScriptHook hook, int count, int changed,
                                 const char **text, bool (*is_valid)(Bytes text))
{
    return ask_hook(script, hook, count, (Changeable){changed, .text = text, is_valid});
}

static const char *use_part_problem(lua_State *lua, int index, UsePart part)
{
    static const double limits[USE_PART_COUNT] = {[USE_REACH_M] = OBJECT_REACH_LIMIT_M,
                                                  [USE_HOLD_S] = OBJECT_HOLD_LIMIT_S,
                                                  [USE_CANCEL_HOLD_S] = OBJECT_HOLD_LIMIT_S,
                                                  [USE_MODE] = UINT16_MAX};
    if (part == USE_PROMPT) {
        Bytes text = {0};
        if (lua_type(lua, index) == LUA_TSTRING)
            text.data = (const uint8_t *)lua_tolstring(lua, index, &text.size);
        return text.data && text.size <= PROMPT_LIMIT && text_is_valid(text)
                   ? NULL
                   : "prompt must be text of up to 64 bytes";
    }
    Arena *scratch = &script_of(lua)->scratch;
    if (limits[part] == 0)
        return arena_format(scratch, "%s must be a function", part_names[part]);
    double number = lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : -1;
    if (number >= 0 && number <= limits[part] && (part != USE_MODE || number == floor(number)))
        return NULL;
    return arena_format(scratch, "%s must be a%s number from 0 to %g", part_names[part],
                        part == USE_MODE ? " whole" : "", limits[part]);
}

int bind_paddock_interactable(lua_State *lua)
{
    enum { TYPE = 1, PARTS, NAMES, NAME, VALUE };
    Script *script = script_of(lua);
    const ObjectType *type = script_check_row(lua, TYPE, TABLE_OF_ObjectType);
    luaL_checktype(lua, PARTS, LUA_TTABLE);
    if (map_get_text(&script->uses, type->key))
        return luaL_error(lua, "\"%s\" has a use already", type->key);
    ObjectUse *use = ARENA_NEW(&script->arena, ObjectUse);
    lua_settop(lua, PARTS);
    push_sorted_keys(lua, PARTS);
    for (lua_Integer index = 1; lua_rawgeti(lua, NAMES, index) != LUA_TNIL; index++) {
        UsePart part = script_check_choice(lua, NAME, "a member of an interactable", part_names);
        lua_pushvalue(lua, NAME);
        if (lua_rawget(lua, PARTS) == LUA_TFUNCTION)
            use->handlers[part] = handler_declare(lua, VALUE, type->key, part_names[part]);
        else if (use_part_problem(lua, VALUE, part))
            return luaL_error(lua, "%s", use_part_problem(lua, VALUE, part));
        else
            use->constants[part] = luaL_ref(lua, LUA_REGISTRYINDEX);
        lua_settop(lua, NAMES);
    }
    if (use->handlers[USE_USE] && !use->handlers[USE_PROMPT] && !use->constants[USE_PROMPT])
        return luaL_error(lua, "an interactable with a use needs a prompt");
    map_put_text(&script->uses, arena_copy_text(&script->arena, type->key), use);
    return 0;
}

static const ObjectUse *use_of(const Script *script, const char *type)
{
    static const ObjectUse none = {0};
    const ObjectUse *use = script ? map_get_text(&script->uses, type) : NULL;
    return use ? use : &none;
}

bool script_has_use(const Script *script, const char *type, UsePart part)
{
    return use_of(script, type)->handlers[part] || use_of(script, type)->constants[part];
}

bool script_push_use(Script *script, const char *type, UsePart part)
{
    lua_State *lua = script->lua;
    const ObjectUse *use = use_of(script, type);
    ScriptHandler *handler = use->handlers[part];
    if (!handler) {
        if (use->constants[part])
            lua_rawgeti(lua, LUA_REGISTRYINDEX, use->constants[part]);
        return use->constants[part] != 0;
    }
    ask(script, handler, 1);
    lua_pop(lua, 1);
    bool is_given = lua_toboolean(lua, -1);
    const char *problem = is_given ? use_part_problem(lua, -1, part) : NULL;
    if (problem)
        script_error(script, handler, NULL, problem);
    lua_pop(lua, !is_given || problem);
    return is_given && !problem;
}

const char *script_ask_use(Script *script, const char *type, UsePart part, int count)
{
    ScriptHandler *handler = use_of(script, type)->handlers[part];
    ScriptOutcome outcome = {0};
    if (handler) {
        outcome = ask(script, handler, count) ? outcome_read(script, handler, script->lua)
                                              : (ScriptOutcome){.has_failed = true};
        lua_pop(script->lua, 2);
    }
    lua_pop(script->lua, count);
    return outcome.has_failed ? refusal_code(REFUSE_SCRIPT_ERROR) : outcome.code;
}

Refusal script_run_use(Script *script, const char *type, UsePart part, int count,
                       const void *call_state)
{
    ScriptHandler *handler = use_of(script, type)->handlers[part];
    if (!handler || tick_is_overrun(script)) {
        lua_pop(script->lua, count);
        return handler ? REFUSE_OVERLOADED : REFUSE_NOT_USABLE;
    }
    lua_rawgeti(script->lua, LUA_REGISTRYINDEX, handler->function);
    lua_insert(script->lua, -1 - count);
    call_start(script, handler, count, call_state);
    return ACCEPTED;
}
