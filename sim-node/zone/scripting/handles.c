/* SCRIPT-7: entities and places, as scripts hold them. A handle is an id, and is looked up at each
 * use, so it can never lead to another entity. */
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/scripting/scripting.h"

void push_entity(lua_State *lua, const Entity *entity)
{
    if (!entity) {
        lua_pushnil(lua);
        return;
    }
    const CommonState *state = &entity->state;
    script_push_handle(
        lua,
        (ScriptHandle){state->kind == ENTITY_PLAYER ? state->player_id : state->id, state->kind});
}

void push_player(lua_State *lua, uint64_t player_id)
{
    script_push_handle(lua, (ScriptHandle){player_id, ENTITY_PLAYER});
}

bool push_entity_by_id(lua_State *lua, uint32_t id)
{
    const Entity *entity = entity_find(zone_of(lua), id);
    if (entity)
        push_entity(lua, entity);
    return entity != NULL;
}

static Entity *find(const Zone *zone, const ScriptHandle *handle)
{
    if (handle->kind != ENTITY_PLAYER)
        return entity_find(zone, (uint32_t)handle->id);
    Player *player = player_find(zone, handle->id);
    return player && player_has_arrived(player) ? &player->actor.entity : NULL;
}

/* One who leaves is freed only as the step ends. */
static Entity *find_readable(const Zone *zone, const ScriptHandle *handle)
{
    Entity *found = find(zone, handle);
    for (size_t index = 0;
         !found && handle->kind == ENTITY_PLAYER && index < zone->entities.removed.count; index++) {
        Player *player = player_of(zone->entities.removed.items[index]);
        if (player && player->id == handle->id && views_are_complete(&player->views))
            found = &player->actor.entity;
    }
    return found;
}

uint32_t id_of_handle(lua_State *lua, const ScriptHandle *handle)
{
    const Entity *entity = find_readable(zone_of(lua), handle);
    return entity ? entity->state.id : handle->kind == ENTITY_PLAYER ? 0 : (uint32_t)handle->id;
}

static void push_text(lua_State *lua, const char *text)
{
    lua_pushstring(lua, text_is_empty(text) ? NULL : text);
}

static void push_integer_if(lua_State *lua, bool is_given, uint64_t value)
{
    if (is_given)
        lua_pushinteger(lua, (lua_Integer)value);
    else
        lua_pushnil(lua);
}

static void push_number_if(lua_State *lua, bool is_given, double value)
{
    if (is_given)
        lua_pushnumber(lua, value);
    else
        lua_pushnil(lua);
}

static void push_individual_field(lua_State *lua, Entity *entity, ScriptField field)
{
    if (entity->state.kind != ENTITY_CREATURE) {
        lua_pushnil(lua);
        return;
    }
    const Individual *individual = &creature_of(entity)->individual;
    if (field == SCRIPT_FIELD_sex) {
        lua_pushstring(lua, Sex_names[individual->sex]);
    } else if (field == SCRIPT_FIELD_talents) {
        script_push_record(lua, &Talents_type, &individual->talents);
    } else {
        PalTraitList traits =
            individual_traits(zone_of(lua)->content, individual, &zone_of(lua)->scratch);
        script_push_records(lua, &PalTrait_type, (RecordList){traits.items, traits.count});
    }
}

static void push_live_field(lua_State *lua, Entity *entity, ScriptField field)
{
    uint64_t group_id = player_of(entity) ? zone_group_of(zone_of(lua), entity->durable_id) : 0;
    const Actor *actor = ACTOR_KINDS & KIND_BIT(entity->state.kind) ? actor_of(entity) : NULL;
    const uint32_t *mode = NULL;
    switch (field) {
    case SCRIPT_FIELD_player_id:
        push_integer_if(lua, actor && entity->state.player_id != 0, entity->state.player_id);
        break;
    case SCRIPT_FIELD_type:
        push_text(lua, entity->type_key);
        break;
    case SCRIPT_FIELD_key:
        push_text(lua, entity->class == &object_class ? object_key(entity) : NULL);
        break;
    case SCRIPT_FIELD_name:
        push_text(lua, entity_shown_member(entity, ENTITY_FIELD_NAME));
        break;
    case SCRIPT_FIELD_group:
        push_text(lua, entity_shown_member(entity, ENTITY_FIELD_GROUP));
        break;
    case SCRIPT_FIELD_group_id:
        push_integer_if(lua, group_id != 0, group_id);
        break;
    case SCRIPT_FIELD_position:
        script_push_position(lua, entity->state.position);
        break;
    case SCRIPT_FIELD_yaw_degrees:
        lua_pushnumber(lua, entity->state.yaw * 180.0 / PI);
        break;
    case SCRIPT_FIELD_hp:
    case SCRIPT_FIELD_max_hp:
        push_number_if(lua, entity->health.max_hp > 0,
                       field == SCRIPT_FIELD_hp ? entity->health.hp : entity->health.max_hp);
        break;
    case SCRIPT_FIELD_stamina:
        push_number_if(lua, actor, actor ? actor->stamina.value : 0);
        break;
    case SCRIPT_FIELD_level:
        push_integer_if(lua, actor, actor ? actor->shown.level : 0);
        break;
    case SCRIPT_FIELD_sex:
    case SCRIPT_FIELD_talents:
    case SCRIPT_FIELD_traits:
        push_individual_field(lua, entity, field);
        break;
    default:
        mode = entity_shown_member(entity, ENTITY_FIELD_MODE);
        push_integer_if(lua, mode, mode ? *mode : 0);
    }
}

void push_field(lua_State *lua, const ScriptHandle *handle, ScriptField field)
{
    Entity *entity = find_readable(zone_of(lua), handle);
    if (field == SCRIPT_FIELD_id)
        push_integer_if(lua, id_of_handle(lua, handle) != 0, id_of_handle(lua, handle));
    else if (field == SCRIPT_FIELD_kind)
        lua_pushstring(lua, EntityKind_names[handle->kind]);
    else if (field == SCRIPT_FIELD_player_id && handle->kind == ENTITY_PLAYER)
        lua_pushinteger(lua, (lua_Integer)handle->id);
    else if (entity)
        push_live_field(lua, entity, field);
    else
        lua_pushnil(lua);
}

static const ScriptHandle *check_handle(lua_State *lua, int index)
{
    const ScriptHandle *handle = script_to_handle(lua, index);
    if (!handle && index == 1)
        luaL_argerror(lua, index, "entity expected; call a method with a colon, as player:send()");
    if (!handle)
        luaL_typeerror(lua, index, "entity");
    ASSERT(handle);
    return handle;
}

static Entity *check_found(lua_State *lua, int index, Entity *entity)
{
    if (!entity)
        luaL_error(lua, "the %s has gone", EntityKind_names[check_handle(lua, index)->kind]);
    ASSERT(entity);
    return entity;
}

Entity *check_entity(lua_State *lua, int index)
{
    return check_found(lua, index, find(zone_of(lua), check_handle(lua, index)));
}

Entity *check_readable(lua_State *lua, int index)
{
    return check_found(lua, index, find_readable(zone_of(lua), check_handle(lua, index)));
}

Actor *check_character(lua_State *lua, int index, EntityCheck *check)
{
    if (!(ACTOR_KINDS & KIND_BIT(check_handle(lua, index)->kind)))
        luaL_error(lua, "only a player or a creature has that");
    return actor_of(check(lua, index));
}

uint64_t check_player_id(lua_State *lua, int index)
{
    const ScriptHandle *handle = check_handle(lua, index);
    if (handle->kind != ENTITY_PLAYER)
        luaL_error(lua, "only a player has that");
    return handle->id;
}

Player *check_player(lua_State *lua, int index)
{
    check_player_id(lua, index);
    return player_of(check_readable(lua, index));
}

int bind_Entity_exists(lua_State *lua)
{
    lua_pushboolean(lua, find(zone_of(lua), check_handle(lua, 1)) != NULL);
    return 1;
}

/* NAN where the table has none. It runs no metamethod, so nothing can go meanwhile. */
static float read_coordinate(lua_State *lua, int index, const char *name, lua_Integer place)
{
    lua_pushstring(lua, name);
    if (lua_rawget(lua, index) == LUA_TNIL && place > 0) {
        lua_pop(lua, 1);
        lua_rawgeti(lua, index, place);
    }
    double value = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    luaL_argcheck(lua, lua_isnil(lua, -1) || fabs(value) <= COORDINATE_LIMIT_M, index,
                  "a coordinate is a number within 4,096 of zero");
    lua_pop(lua, 1);
    return (float)value;
}

Vec3 check_place(lua_State *lua, int index)
{
    if (script_to_handle(lua, index))
        return check_readable(lua, index)->state.position;
    luaL_argexpected(lua, lua_istable(lua, index), index, "place");
    bool has_height = lua_rawlen(lua, index) >= 3;
    Vec3 place = {read_coordinate(lua, index, "x", 1),
                  read_coordinate(lua, index, "y", has_height ? 2 : 0),
                  read_coordinate(lua, index, "z", has_height ? 3 : 2)};
    luaL_argcheck(lua, !isnan(place.x) && !isnan(place.z), index, "a place needs x and z");
    if (isnan(place.y))
        place = zone_ground_at(zone_of(lua), (Vec3){place.x, -COORDINATE_LIMIT_M, place.z});
    return place;
}

int push_outcome(lua_State *lua, Refusal refusal)
{
    lua_pushboolean(lua, refusal == ACCEPTED);
    if (refusal == ACCEPTED)
        return 1;
    lua_pushstring(lua, refusal_code(refusal));
    return 2;
}
