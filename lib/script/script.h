/* A pack's scripts, running in one Lua state (SCRIPT-1, SCRIPT-8, SCRIPT-9). This library has the
 * limits, the handlers and the timers. The host, which is a zone, supplies the game's functions.
 *
 * A host pushes a handler's arguments on script_stack. Pushing there never raises an error. */
#pragma once

#include "content/content.h"
#include "core/rng.h"
#include "core/ticks.h"
#include "messages/scripts.h"
#include "script/api.h"

#include <lauxlib.h>

enum {
    CALL_INSTRUCTION_LIMIT = 200000,
    TICK_INSTRUCTION_LIMIT = 500000, /* past it, timers and `on` handlers wait */
    SCRIPT_MEMORY_LIMIT = 16 << 20,
};

typedef struct Script Script;
typedef struct ScriptHandler ScriptHandler;

/* One run of a handler, across its waits. */
typedef struct ScriptCall ScriptCall;

/* What a script holds of an entity. It never points at one. */
typedef struct {
    uint64_t id; /* the entity's, or for a player their own */
    EntityKind kind;
} ScriptHandle;

/* How a handler has ended. */
typedef struct {
    bool has_failed;  /* it is reported already */
    const char *code; /* of the refusal that it returned, or NULL */
} ScriptOutcome;

typedef struct {
    void *context;
    const char *name;              /* for the log */
    const Content *const *content; /* these four are read afresh each time */
    const Tick *tick;
    const int64_t *unix_ms;
    Rng *rng;
    const lua_CFunction *functions; /* by ZoneFunction */
    void (*push_field)(lua_State *lua, const ScriptHandle *handle, ScriptField field);
    uint32_t (*id_of_handle)(lua_State *lua, const ScriptHandle *handle); /* as clients know it */
    bool (*push_entity)(lua_State *lua, uint32_t id); /* false, and nothing, if there is none */
    size_t call_state_size; /* a command or a use gives it; for other calls it is zeroed */
    void (*on_call_ended)(void *context, void *call_state, ScriptOutcome outcome);
} ScriptHost;

/* Runs each of the pack's files. NULL if one fails, and `on_error` gets its file, line and cause.
 */
Script *script_create(const ScriptHost *host, ContentErrorHandler *on_error, void *context);
void script_destroy(Script *script);

/* Whether they load, as they then will in any zone. */
bool script_check(const Content *content, ContentErrorHandler *on_error, void *context);

/* Once a tick: the calls whose waits are over, and then the queued hooks and timers in order. */
void script_run_due(Script *script);

/* Stops its timers for good. It still finishes what it has begun or queued. */
void script_retire(Script *script);
bool script_is_idle(const Script *script);

/* Whether it holds more than its limit with no call running, so that none can succeed. */
bool script_is_out_of_memory(const Script *script);

/* For a state that replaces such a one, so that the report still has the cause. */
void script_inherit_errors(Script *script, Script *from);

/* What it points to lasts as long as `arena` and the script do. */
ScriptReport script_report(const Script *script, Arena *arena);

/* Calling handlers. Each of these takes `count` arguments off the stack. */

lua_State *script_stack(const Script *script);
bool script_has_hook(const Script *script, ScriptHook hook); /* takes NULL */

/* For each handler of an `on` hook. */
void script_queue_hook(Script *script, ScriptHook hook, int count);

/* Asks the handlers of a `before` hook until one refuses, and gives its code or NULL. A number that
 * one returns replaces `*value`, if that is given, and the argument `changed`, which counts from 1.
 */
const char *script_ask_hook(Script *script, ScriptHook hook, int count, int changed, double *value);

/* The same where a string replaces `*text`, and is no code. One that is not `is_valid` is the
 * handler's mistake. The new text lasts until the tick ends. */
const char *script_ask_text_hook(Script *script, ScriptHook hook, int count, int changed,
                                 const char **text, bool (*is_valid)(Bytes text));

/* Checks a command's arguments and starts its handler, whose first argument is on the stack.
 * Unless it is refused, `call_state` is copied for the call. `why` names an argument that is
 * refused, and is otherwise left as it was. */
Refusal script_run_command(Script *script, const ScriptCommand *sent, const void *call_state,
                           Failure *why);

/* The parts of an object type's use. Pushing leaves the object on the stack, and above it the
 * part's value, which is within its limits; or gives false. Asking gives a refusal's code, or NULL.
 */
bool script_has_use(const Script *script, const char *type, UsePart part);
bool script_push_use(Script *script, const char *type, UsePart part);
const char *script_ask_use(Script *script, const char *type, UsePart part, int count);
Refusal script_run_use(Script *script, const char *type, UsePart part, int count,
                       const void *call_state);

/* For the host's functions, which may raise errors. */

void *script_context(lua_State *lua);
ScriptCall *script_running_call(lua_State *lua);
void *script_call_state(ScriptCall *call);
const char *script_call_file(const ScriptCall *call); /* its handler's, as "shop.lua" */

/* Counts work that the instruction count does not see. */
void script_charge(lua_State *lua, int64_t instructions);

/* A function that waits ends with `return script_wait(lua)`. Later the host pushes its results and
 * resumes the call, or fails it. Either takes effect in script_run_due. */
int script_wait(lua_State *lua);
Script *script_of_call(const ScriptCall *call);
void script_resume(ScriptCall *call, int count);
void script_fail(ScriptCall *call, const char *message);
void script_note_error(ScriptCall *call, const char *message); /* and lets it go on */

/* One entity has one handle at a time, so handles can be compared and be keys. */
void script_push_handle(lua_State *lua, ScriptHandle handle);
const ScriptHandle *script_to_handle(lua_State *lua, int index); /* or NULL */
