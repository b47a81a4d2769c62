/* The zone as the host of a pack's scripts (script/script.h), and the objects that they give a use.
 */
#pragma once

#include "script/values.h"
#include "sim-node/zone/players/player.h"

/* NULL for a pack with no scripts. */
Script *zone_script(const Zone *zone);

/* Whether no handler is queued or waits, in this state or in one that a reload has replaced. */
bool scripts_are_idle(const Zone *zone);

/* What the zone keeps with a call. It is zeroed unless a player awaits the call's outcome. */
typedef struct {
    CommandTicket ticket;
    bool lends_op; /* the next transaction takes the ticket's op id (SCRIPT-5) */
    bool has_committed;
} CallState;

RequestHandler get_scripts_request;

static inline Zone *zone_of(lua_State *lua)
{
    return script_context(lua);
}

#define ROW(owner, name, ...) int bind_##owner##_##name(lua_State *lua);
SCRIPT_ZONE_FUNCTIONS(ROW)
#undef ROW

/* handles.c. Each check raises an error unless the argument is such a thing, and is still here. */

void push_entity(lua_State *lua, const Entity *entity); /* nil for NULL */
void push_player(lua_State *lua, uint64_t player_id);   /* who may have left */
bool push_entity_by_id(lua_State *lua, uint32_t id);
uint32_t id_of_handle(lua_State *lua, const ScriptHandle *handle); /* 0 for a player who has left */
void push_field(lua_State *lua, const ScriptHandle *handle, ScriptField field);

typedef Entity *EntityCheck(lua_State *lua, int index);

/* The second also takes a player who has left in this tick, as check_player does. */
EntityCheck check_entity, check_readable;
Actor *check_character(lua_State *lua, int index, EntityCheck *check);
Player *check_player(lua_State *lua, int index);
uint64_t check_player_id(lua_State *lua, int index); /* however long ago they left */
Vec3 check_place(lua_State *lua, int index);

/* As `true`, or as `false` and the code. Gives how many that is. */
int push_outcome(lua_State *lua, Refusal refusal);

/* stored_functions.c */

/* Reads a table as a record, which lasts through the step. An error begins with `what`. */
void check_record(lua_State *lua, int index, const char *what, const RecordType *type,
                  void *record);

/* Sends a call that the running handler will wait for, on the account of the player who asked. */
Refusal send_for_script(lua_State *lua, ZoneCall call);

/* For such a call's reply: the handler goes on with what push_outcome gives. */
CallReplyHandler resume_with_outcome;

/* objects.c (SCRIPT-6, DATA-2) */

extern const EntityClass object_class;

const char *object_key(const Entity *object); /* in its map; NULL for one that it did not place */
const char *object_data(const Entity *object, const char *key); /* JSON, or "" */
DataEntryList object_all_data(const Entity *object);            /* valid until it next changes */
/* False, with nothing changed, past a limit. An empty value deletes. */
bool object_set_data(Zone *zone, Entity *object, DataEntry entry, Failure *failure);
/* Has their prompts asked for again. */
void objects_review(Zone *zone);
/* Why the script will not have this player use it, or NULL. */
const char *object_refusal(Zone *zone, const Entity *object, const Entity *player);
