/* SCRIPT-7: what a script can do with one entity. */
#include "sim-node/zone/actors/status.h"
#include "sim-node/zone/core/admin.h"
#include "sim-node/zone/scripting/scripting.h"

enum { CHANGE_INSTRUCTIONS = 50, RECORD_INSTRUCTIONS = 200 };

static const double AMOUNT_LIMIT = 1e9;

int bind_Entity_distance(lua_State *lua)
{
    lua_pushnumber(lua, vec3_distance(check_readable(lua, 1)->state.position, check_place(lua, 2)));
    return 1;
}

int bind_Entity_effects(lua_State *lua)
{
    const ShownEffects *effects = &check_character(lua, 1, check_readable)->shown.effects;
    lua_newtable(lua);
    for (size_t index = 0; index < ACTIVE_EFFECT_LIMIT && effects->items[index].effect; index++) {
        const Effect *effect =
            content_effect_by_id(zone_of(lua)->content, effects->items[index].effect);
        lua_pushinteger(lua, effects->items[index].stacks);
        lua_setfield(lua, -2, effect->key);
    }
    return 1;
}

int bind_Entity_attribute(lua_State *lua)
{
    const Actor *actor = check_character(lua, 1, check_readable);
    const Attribute *attribute = script_check_row(lua, 2, TABLE_OF_Attribute);
    if (status_has(actor, attribute))
        lua_pushnumber(lua, status_value(zone_of(lua), actor, attribute));
    else
        lua_pushnil(lua);
    return 1;
}

static const char *player_data(const Player *player, const DataKey *key)
{
    DataEntryList data = views_character(player)->data;
    for (size_t index = 0; index < data.count; index++) {
        if (text_equal(data.items[index].key, key->key))
            return data.items[index].value;
    }
    return "";
}

int bind_Entity_data(lua_State *lua)
{
    Entity *entity = check_readable(lua, 1);
    if (entity->class == &object_class)
        script_push_json_text(lua, object_data(entity, script_check_name(lua, 2)));
    else if (player_of(entity))
        script_push_json_text(
            lua, player_data(player_of(entity), script_check_row(lua, 2, TABLE_OF_DataKey)));
    else
        return luaL_error(lua, "only a player or an object has data");
    return 1;
}

int bind_Entity_set_data(lua_State *lua)
{
    Entity *entity = check_entity(lua, 1);
    if (entity->class != &object_class)
        return luaL_error(lua, "set_data is for objects: a player's is set by transact");
    DataEntry entry = {script_check_name(lua, 2), script_check_json_text(lua, 3, DATA_VALUE_LIMIT)};
    Failure failure;
    return object_set_data(zone_of(lua), entity, entry, &failure)
               ? 0
               : luaL_error(lua, "%s", failure.text);
}

static Actor *check_changed(lua_State *lua)
{
    script_charge(lua, CHANGE_INSTRUCTIONS);
    return check_character(lua, 1, check_entity);
}

/* One who has gone is still credited, if they are a player. */
static EffectSource check_source(lua_State *lua, int index)
{
    if (lua_isnoneornil(lua, index))
        return (EffectSource){0};
    const ScriptHandle *handle = script_to_handle(lua, index);
    if (handle && handle->kind == ENTITY_PLAYER)
        return (EffectSource){id_of_handle(lua, handle), handle->id};
    return effect_source_of(&check_character(lua, index, check_entity)->entity);
}

int bind_Entity_hurt(lua_State *lua)
{
    Actor *actor = check_changed(lua);
    double amount = script_check_number(lua, 2, 0, AMOUNT_LIMIT);
    status_drain(zone_of(lua), &actor->entity, check_source(lua, 3), NULL, amount);
    return 0;
}

int bind_Entity_apply(lua_State *lua)
{
    Actor *actor = check_changed(lua);
    const Effect *effect = script_check_row(lua, 2, TABLE_OF_Effect);
    return push_outcome(lua, status_apply(zone_of(lua), actor, effect, check_source(lua, 3)));
}

int bind_Entity_cure(lua_State *lua)
{
    Actor *actor = check_changed(lua);
    status_cure(zone_of(lua), actor, script_check_row(lua, 2, TABLE_OF_Effect));
    return 0;
}

/* The dead stay dead. */
static void set_hp(Zone *zone, Entity *entity, double hp)
{
    if (hp < entity->health.hp)
        status_drain(zone, entity, (EffectSource){0}, NULL, entity->health.hp - hp);
    else if (health_is_alive(entity))
        health_set(zone, entity, hp);
}

int bind_Entity_set_meter(lua_State *lua)
{
    Zone *zone = zone_of(lua);
    Actor *actor = check_changed(lua);
    const char *key = script_check_name(lua, 2);
    double value = fmax(script_check_number(lua, 3, -AMOUNT_LIMIT, AMOUNT_LIMIT), 0);
    if (text_equal(key, "hp")) {
        set_hp(zone, &actor->entity, value);
    } else if (text_equal(key, "stamina")) {
        stamina_change(zone, actor, value - actor->stamina.value);
    } else {
        const Attribute *meter = script_check_row(lua, 2, TABLE_OF_Attribute);
        luaL_argcheck(lua, meter->kind == ATTRIBUTE_METER && status_has(actor, meter), 2,
                      "is not a meter of this character's");
        status_set_meter(zone, actor, meter, fmin(value, meter->max));
    }
    return 0;
}

int bind_Entity_teleport(lua_State *lua)
{
    Zone *zone = zone_of(lua);
    Actor *actor = check_changed(lua);
    Vec3 place = check_place(lua, 2);
    luaL_argcheck(lua, game_map_contains(zone->map, place), 2, "is outside the map");
    float yaw = lua_isnoneornil(lua, 3)
                    ? actor->entity.state.yaw
                    : angle_between(0, (float)script_check_number(lua, 3, -720, 720) * PI / 180);
    actor_place(zone, actor, place, yaw);
    return 0;
}

/* A station or container may hold items, which only an admin's request waits to find out. */
int bind_Entity_remove(lua_State *lua)
{
    script_charge(lua, CHANGE_INSTRUCTIONS);
    Entity *entity = check_entity(lua, 1);
    return push_outcome(lua, entity->class->fixture ? REFUSE_NOT_REMOVABLE
                                                    : removal_begin(zone_of(lua), entity, 0));
}

int bind_Player_count(lua_State *lua)
{
    const Player *player = check_player(lua, 1);
    lua_pushinteger(lua, character_count_in_bag(player, script_check_row(lua, 2, TABLE_OF_Item)));
    return 1;
}

static int push_view(lua_State *lua, const RecordType *type, const void *view)
{
    script_charge(lua, RECORD_INSTRUCTIONS);
    script_push_record(lua, type, view);
    return 1;
}

int bind_Player_inventory(lua_State *lua)
{
    return push_view(lua, &InventoryView_type, &views_character(check_player(lua, 1))->inventory);
}

int bind_Player_party(lua_State *lua)
{
    return push_view(lua, &PartyView_type, views_party(check_player(lua, 1)));
}

int bind_Player_quests(lua_State *lua)
{
    const JournalView *journal = check_player(lua, 1)->views.journal.view;
    return push_view(lua, &QuestLog_type, &journal->log);
}
