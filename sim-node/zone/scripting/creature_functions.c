/* IND-1: a creature's talents and traits. A wild one's are the zone's to change, and an owned one's
 * the pals service's. */
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/scripting/scripting.h"

enum { CHANGE_INSTRUCTIONS = 100 };

static Talents check_talents(lua_State *lua, int index)
{
    Talents talents;
    check_record(lua, index, "talents", &Talents_type, &talents);
    return talents;
}

static PalTraitList check_traits(lua_State *lua, int index)
{
    luaL_checktype(lua, index, LUA_TTABLE);
    lua_createtable(lua, 0, 1);
    lua_pushvalue(lua, index);
    lua_setfield(lua, -2, "traits");
    GivenIndividual given;
    check_record(lua, lua_gettop(lua), "traits", &GivenIndividual_type, &given);
    lua_pop(lua, 1);
    Refusal refusal = traits_check(zone_of(lua)->content, given.traits);
    luaL_argcheck(lua, refusal == ACCEPTED, index, refusal_explanation(refusal));
    return given.traits;
}

static Creature *check_wild(lua_State *lua)
{
    script_charge(lua, CHANGE_INSTRUCTIONS);
    Entity *entity = check_entity(lua, 1);
    if (entity->state.kind != ENTITY_CREATURE || !creature_is_wild(creature_of(entity)))
        luaL_error(lua, "that is for a wild creature: set an owned one's through its player");
    return creature_of(entity);
}

int bind_Entity_set_talents(lua_State *lua)
{
    Creature *creature = check_wild(lua);
    Individual individual = creature->individual;
    individual.talents = check_talents(lua, 2);
    creature_set_individual(zone_of(lua), creature, individual);
    return 0;
}

int bind_Entity_set_traits(lua_State *lua)
{
    Zone *zone = zone_of(lua);
    Creature *creature = check_wild(lua);
    Individual old = creature->individual;
    creature_set_individual(
        zone, creature, individual_of(zone->content, old.sex, old.talents, check_traits(lua, 2)));
    return 0;
}

static uint64_t check_pal_id(lua_State *lua, int index)
{
    lua_Integer id = luaL_checkinteger(lua, index);
    luaL_argcheck(lua, id > 0, index, "is not a creature's id");
    return (uint64_t)id;
}

static int change_pal(lua_State *lua, const Method *method, const void *setting)
{
    Refusal refusal = send_for_script(
        lua, (ZoneCall){method, check_player_id(lua, 1), setting, .on_reply = resume_with_outcome});
    return refusal ? push_outcome(lua, refusal) : script_wait(lua);
}

int bind_Player_set_pal_talents(lua_State *lua)
{
    uint64_t pal_id = check_pal_id(lua, 2);
    return change_pal(lua, &pals_set_talents_method,
                      &(TalentSetting){pal_id, check_talents(lua, 3)});
}

int bind_Player_set_pal_traits(lua_State *lua)
{
    uint64_t pal_id = check_pal_id(lua, 2);
    return change_pal(lua, &pals_set_traits_method, &(TraitSetting){pal_id, check_traits(lua, 3)});
}

/* No answer must not read as no creature. */
static void take_pal(Zone *zone, const CallReply *reply)
{
    ScriptCall *call = reply->context.state;
    const PalViews *found = reply->body;
    if (reply->refusal != ACCEPTED && reply->refusal != REFUSE_NO_SUCH_PAL) {
        script_fail(call, arena_format(&zone->scratch, "pal: %s", refusal_code(reply->refusal)));
        return;
    }
    lua_State *lua = script_stack(script_of_call(call));
    if (found && found->pals.count > 0)
        script_push_record(lua, &PalView_type, found->pals.items);
    else
        lua_pushnil(lua);
    script_resume(call, 1);
}

int bind_Player_pal(lua_State *lua)
{
    uint64_t player_id = check_player_id(lua, 1);
    PalChoices choices = {{&(PalChoice){check_pal_id(lua, 2)}, 1}};
    Refusal refusal = send_for_script(lua, (ZoneCall){&pals_find_method, player_id, &choices,
                                                      .is_repeated = true, .on_reply = take_pal});
    return refusal ? luaL_error(lua, "pal: %s", refusal_code(refusal)) : script_wait(lua);
}
