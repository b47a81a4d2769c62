/* SCRIPT-4, SCRIPT-5: what a script asks of the services. */
#include "core/record_field.h"
#include "messages/transact.h"
#include "sim-node/zone/scripting/scripting.h"
#include "json/record_json.h"

#include <string.h>

enum {
    CALL_INSTRUCTIONS = 100,
    CLOSING_CALL_INSTRUCTIONS = CALL_INSTRUCTION_LIMIT / 16, /* so that a loop holds no zone open */
    RECORD_BYTES_LIMIT = 256 * 1024,
};

static void charge_for_call(lua_State *lua)
{
    script_charge(lua, zone_of(lua)->closing ? CLOSING_CALL_INSTRUCTIONS : CALL_INSTRUCTIONS);
}

static Refusal send(Zone *zone, ZoneCall call)
{
    call.priority = call.payer ? CALL_REQUESTED : CALL_UNPAID;
    return call_send(zone, call);
}

Refusal send_for_script(lua_State *lua, ZoneCall call)
{
    Zone *zone = zone_of(lua);
    charge_for_call(lua);
    call.context.state = script_running_call(lua);
    const CallState *state = script_call_state(call.context.state);
    Player *asker = player_find(zone, state->ticket.player_id);
    if (asker) {
        views_resume(zone, asker);
        call.payer = &asker->actor.entity;
    }
    return send(zone, call);
}

static bool tidy(const RecordType *type, json_t *object, Failure *failure);

/* A string stands for an element's first field, so a creature may be given by its species alone. */
static bool tidy_list(const RecordType *element, json_t *list, Failure *failure)
{
    for (size_t index = 0; index < json_array_size(list); index++) {
        json_t *item = json_array_get(list, index);
        if (json_is_string(item))
            json_array_set_new(list, index, json_pack("{s:O}", element->fields[0].name, item));
        else if (!tidy(element, item, failure))
            return false;
    }
    return true;
}

/* An empty table is no change, but an empty `expect` is most likely `{key = nil}`. */
static bool tidy(const RecordType *type, json_t *object, Failure *failure)
{
    const char *name = NULL;
    json_t *member = NULL;
    void *next = NULL;
    json_object_foreach_safe(object, next, name, member)
    {
        const RecordField *field = field_named(type, name);
        if (field && field->internal)
            return FAIL(failure, "there is no field \"%s\"", name);
        if (!field || field->kind != FIELD_LIST)
            continue;
        if (!tidy_list(field->nested, member, failure))
            return false;
        if (!json_is_object(member) || json_object_size(member) > 0)
            continue;
        if (strstr(name, "expect"))
            return FAIL(failure, "%s is empty: to expect no value, give paddock.null", name);
        json_object_del(object, name);
    }
    return true;
}

/* By way of text, whose keys are sorted: a table's own order differs from run to run. */
void check_record(lua_State *lua, int index, const char *what, const RecordType *type, void *record)
{
    luaL_checktype(lua, index, LUA_TTABLE);
    json_t *json = json_from_text(script_check_json_text(lua, index, RECORD_BYTES_LIMIT));
    Failure failure;
    bool is_read = tidy(type, json, &failure) &&
                   record_from_json(type, json, UNKNOWN_FIELDS_REFUSED, &zone_of(lua)->scratch,
                                    record, &failure) == ACCEPTED;
    json_decref(json);
    if (!is_read)
        luaL_error(lua, "%s: %s", what, failure.text);
}

/* Few scripts look at the outcome of a gift, so the author must hear of these some other way. */
static bool is_authors_mistake(Refusal refusal)
{
    return refusal == REFUSE_UNKNOWN_ITEM || refusal == REFUSE_UNKNOWN_SPECIES ||
           refusal == REFUSE_UNKNOWN_DATA_KEY || refusal == REFUSE_MISSING_FIELD ||
           refusal == REFUSE_DUPLICATE_KEY || refusal == REFUSE_BAD_EVENT_NAME ||
           refusal == REFUSE_UNKNOWN_TRAIT || refusal == REFUSE_DUPLICATE_TRAIT;
}

void resume_with_outcome(UNUSED Zone *zone, const CallReply *reply)
{
    ScriptCall *call = reply->context.state;
    ((CallState *)script_call_state(call))->has_committed |= reply->refusal == ACCEPTED;
    script_resume(call, push_outcome(script_stack(script_of_call(call)), reply->refusal));
}

/* A refusal does not say which key was wrong. NULL if the pack has them all. */
static const char *find_unknown_key(lua_State *lua, const Transact *transaction)
{
    const char *mistake = NULL;
#define CHECK_KEYS(list, member, Type)                                           \
    for (size_t index = 0; !mistake && index < transaction->list.count; index++) \
    mistake = script_row_mistake(lua, transaction->list.items[index].member, TABLE_OF_##Type)
    CHECK_KEYS(take, item, Item);
    CHECK_KEYS(give, item, Item);
    CHECK_KEYS(pals, species, Species);
    CHECK_KEYS(set, key, DataKey);
    CHECK_KEYS(expect, key, DataKey);
    CHECK_KEYS(add, key, DataKey);
#undef CHECK_KEYS
    return mistake;
}

/* The context's number is 1 if the mistake was reported as the call was sent. */
static void take_outcome(Zone *zone, const CallReply *reply)
{
    if (is_authors_mistake(reply->refusal) && !reply->context.number)
        script_note_error(reply->context.state, arena_format(&zone->scratch, "transact: %s",
                                                             refusal_code(reply->refusal)));
    resume_with_outcome(zone, reply);
}

/* The host repeats an op until it is answered, so the script never learns of an unknown outcome.
 * `run` sets this request apart from any other under its op id. Without it, a client that sent a
 * command again under an old id would have the script believe that it had been paid again. */
static int transact(lua_State *lua, uint64_t player_id, int index)
{
    Zone *zone = zone_of(lua);
    ScriptCall *running = script_running_call(lua);
    CallState *state = script_call_state(running);
    Transact transaction;
    check_record(lua, index, "transact", &Transact_type, &transaction);
    transaction.script = script_call_file(running);
    ZoneCall call = {&inventory_transact_method, player_id, &transaction, .on_reply = take_outcome};
    const char *mistake = find_unknown_key(lua, &transaction);
    if (mistake)
        script_note_error(running, arena_format(&zone->scratch, "transact: %s", mistake));
    call.context.number = mistake != NULL;
    if (state->lends_op) {
        call.op = ticket_op(zone, state->ticket);
        transaction.run = call_unique_text(zone);
    }
    Refusal refusal = send_for_script(lua, call);
    if (refusal)
        return push_outcome(lua, refusal);
    state->lends_op = false;
    return script_wait(lua);
}

int bind_Player_transact(lua_State *lua)
{
    return transact(lua, check_player_id(lua, 1), 2);
}

int bind_paddock_transact(lua_State *lua)
{
    return transact(lua, 0, 1);
}

/* No answer must not read as no value. */
static void take_world_data(UNUSED Zone *zone, const CallReply *reply)
{
    ScriptCall *call = reply->context.state;
    if (reply->refusal) {
        Failure failure;
        failure_set(&failure, "world_data: %s", refusal_code(reply->refusal));
        script_fail(call, failure.text);
        return;
    }
    script_push_json_text(script_stack(script_of_call(call)),
                          ((const DataEntry *)reply->body)->value);
    script_resume(call, 1);
}

int bind_paddock_world_data(lua_State *lua)
{
    charge_for_call(lua);
    Bytes text;
    text.data = (const uint8_t *)luaL_checklstring(lua, 1, &text.size);
    DataKeyChoice choice = {(const char *)text.data};
    luaL_argcheck(lua, text_is_valid(text) && !record_check(&DataKeyChoice_type, &choice, NULL), 1,
                  "must be 1 to 64 characters");
    ZoneCall call = {&inventory_get_world_data_method, .body = &choice, .is_repeated = true,
                     .on_reply = take_world_data, .context.state = script_running_call(lua)};
    Refusal refusal = send(zone_of(lua), call);
    return refusal ? luaL_error(lua, "world_data: %s", refusal_code(refusal)) : script_wait(lua);
}

int bind_paddock_emit(lua_State *lua)
{
    charge_for_call(lua);
    CustomEvent event = {script_check_name(lua, 1),
                         script_check_json_text(lua, 2, DATA_VALUE_LIMIT)};
    return push_outcome(lua, send(zone_of(lua), (ZoneCall){&world_emit_method, .body = &event}));
}

int bind_Player_start_quest(lua_State *lua)
{
    uint64_t player_id = check_player_id(lua, 1);
    const Quest *quest = script_check_row(lua, 2, TABLE_OF_Quest);
    ZoneCall call = {&quests_accept_method, player_id, &(QuestChoice){quest->row.key},
                     .on_reply = resume_with_outcome};
    Refusal refusal = send_for_script(lua, call);
    return refusal ? push_outcome(lua, refusal) : script_wait(lua);
}

int bind_Player_signal(lua_State *lua)
{
    charge_for_call(lua);
    uint64_t player_id = check_player_id(lua, 1);
    const char *name = script_check_name(lua, 2);
    lua_Integer count = luaL_optinteger(lua, 3, 1);
    luaL_argcheck(lua, count >= 1 && count <= ITEM_COUNT_LIMIT, 3, "must be from 1 to 1e9");
    ZoneCall call = {&quests_signal_method, player_id,
                     .body = &(QuestSignal){name, (int32_t)count}};
    return push_outcome(lua, send(zone_of(lua), call));
}
