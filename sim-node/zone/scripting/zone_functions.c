/* SCRIPT-3, SCRIPT-7: what a script can ask of the zone as a whole, and tell its clients. */
#include "sim-node/zone/core/admin.h"
#include "sim-node/zone/core/settings.h"
#include "sim-node/zone/players/clock.h"
#include "sim-node/zone/scripting/scripting.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    RANGE_LIMIT_M = 200,
    SPAWN_INSTRUCTIONS = 500,
    RAY_INSTRUCTIONS = 200,
    SQUARE_METRES_PER_INSTRUCTION = 64,
    SENT_BYTES_PER_INSTRUCTION = 128,
};

int bind_paddock_zone(lua_State *lua)
{
    lua_createtable(lua, 0, 2);
    lua_pushstring(lua, zone_of(lua)->name);
    lua_setfield(lua, -2, "name");
    lua_pushstring(lua, zone_of(lua)->map->key);
    lua_setfield(lua, -2, "map");
    return 1;
}

int bind_paddock_settings(lua_State *lua)
{
    script_push_record(lua, &WorldSettings_type, zone_settings(zone_of(lua)));
    return 1;
}

int bind_paddock_time(lua_State *lua)
{
    lua_pushnumber(lua, (double)zone_of(lua)->unix_ms / MS_PER_SECOND);
    return 1;
}

int bind_paddock_date(lua_State *lua)
{
    char date[sizeof "-2147483648-12-31"];
    time_t seconds = zone_of(lua)->unix_ms / MS_PER_SECOND;
    strftime(date, sizeof date, "%F", gmtime_r(&seconds, &(struct tm){0}));
    lua_pushstring(lua, date);
    return 1;
}

int bind_paddock_hour(lua_State *lua)
{
    lua_pushnumber(lua, zone_hour(zone_of(lua)));
    return 1;
}

int bind_paddock_day(lua_State *lua)
{
    lua_pushinteger(lua, zone_day(zone_of(lua)));
    return 1;
}

static const char *const spawnable_names[] = {"creature", "node", "prop", "object", NULL};
static const struct {
    EntityKind kind;
    TableId table;
} spawnable[] = {{ENTITY_CREATURE, TABLE_OF_Species},
                 {ENTITY_NODE, TABLE_OF_NodeType},
                 {ENTITY_PROP, TABLE_OF_PropType},
                 {ENTITY_OBJECT, TABLE_OF_ObjectType}};

static EntityKind check_kind(lua_State *lua, int index)
{
    return script_check_choice(lua, index, "a kind of entity", EntityKind_names);
}

/* To the list on top of the stack. */
static void append_entity(lua_State *lua, const Entity *entity, lua_Integer *count)
{
    push_entity(lua, entity);
    lua_rawseti(lua, -2, ++*count);
}

static int push_all(lua_State *lua, EntityKind kind, const char *type)
{
    const Zone *zone = zone_of(lua);
    lua_Integer count = 0;
    lua_newtable(lua);
    for (size_t index = 0; index < entity_class_count; index++) {
        const EntityClass *class = entity_classes[index];
        if (class->kind != kind)
            continue;
        script_charge(lua, entity_count(zone, class));
        uint32_t cursor = 0;
        for (const Entity *entity; (entity = entity_next(zone, class, &cursor));) {
            if (entity->present && (!type || text_equal(entity->type_key, type)))
                append_entity(lua, entity, &count);
        }
    }
    return 1;
}

int bind_paddock_players(lua_State *lua)
{
    return push_all(lua, ENTITY_PLAYER, NULL);
}

int bind_paddock_entities(lua_State *lua)
{
    EntityKind kind = check_kind(lua, 1);
    const char *type = luaL_optstring(lua, 2, NULL);
    for (size_t index = 0; type && index < COUNT_OF(spawnable); index++) {
        if (spawnable[index].kind == kind)
            script_check_row(lua, 2, spawnable[index].table);
    }
    return push_all(lua, kind, type);
}

int bind_paddock_player(lua_State *lua)
{
    const Player *player = player_find(zone_of(lua), (uint64_t)luaL_checkinteger(lua, 1));
    push_entity(lua, player && player_has_arrived(player) ? &player->actor.entity : NULL);
    return 1;
}

typedef struct {
    const Entity *entity;
    float distance;
} Neighbour;

static int compare_neighbours(const void *left_item, const void *right_item)
{
    const Neighbour *left = left_item;
    const Neighbour *right = right_item;
    if (left->distance != right->distance)
        return left->distance < right->distance ? -1 : 1;
    return left->entity->state.id < right->entity->state.id ? -1 : 1;
}

static EntityList search(lua_State *lua, KindSet kinds, Vec3 centre, float radius)
{
    float kind_count = (float)__builtin_popcount(kinds);
    script_charge(lua, (int64_t)(radius * radius * kind_count / SQUARE_METRES_PER_INSTRUCTION));
    EntityList found = grid_near(zone_of(lua), kinds, centre, radius);
    script_charge(lua, 2 * (int64_t)found.count);
    size_t kept = 0;
    for (size_t index = 0; index < found.count; index++) {
        if (!entity_is_piece(found.items[index])) /* which has one only now and then */
            found.items[kept++] = found.items[index];
    }
    return (EntityList){found.items, kept};
}

int bind_paddock_near(lua_State *lua)
{
    Vec3 centre = check_place(lua, 1);
    float radius = (float)script_check_number(lua, 2, 0, RANGE_LIMIT_M);
    KindSet kinds =
        lua_isnoneornil(lua, 3) ? KIND_BIT(ENTITY_KIND_COUNT) - 1 : KIND_BIT(check_kind(lua, 3));
    EntityList found = search(lua, kinds, centre, radius);
    Neighbour *near = ARENA_ARRAY(&zone_of(lua)->scratch, Neighbour, found.count);
    for (size_t index = 0; index < found.count; index++)
        near[index] =
            (Neighbour){found.items[index],
                        vec3_horizontal_distance(centre, found.items[index]->state.position)};
    qsort(near, found.count, sizeof *near, compare_neighbours);
    lua_createtable(lua, (int)found.count, 0);
    for (lua_Integer count = 0; (size_t)count < found.count;)
        append_entity(lua, near[count].entity, &count);
    return 1;
}

static Vec3 check_ray_end(lua_State *lua, int index)
{
    return script_to_handle(lua, index)
               ? hit_body_centre(entity_hit_body(check_readable(lua, index)))
               : check_place(lua, index);
}

int bind_paddock_ray(lua_State *lua)
{
    Vec3 from = check_ray_end(lua, 1);
    Vec3 to = check_ray_end(lua, 2);
    const Entity *caster = script_to_handle(lua, 1) ? check_readable(lua, 1) : NULL;
    float length = vec3_distance(from, to);
    luaL_argcheck(lua, length <= RANGE_LIMIT_M, 2, "is more than 200 m away");
    script_charge(lua, RAY_INSTRUCTIONS);
    RayHit wall;
    Vec3 direction = vec3_normalise(vec3_subtract(to, from));
    bool is_blocked =
        length > 0 && collision_cast_ray(zone_of(lua)->collision, from, direction, length, &wall);
    float nearest = is_blocked ? wall.distance : INFINITY;
    const Entity *struck = NULL;
    EntityList near =
        search(lua, entity_kinds_with(TRAIT_HITTABLE), vec3_lerp(from, to, 0.5F), length / 2);
    for (size_t index = 0; index < near.count; index++) {
        float distance = hit_ball_contact(from, to, 0, entity_hit_body(near.items[index])) * length;
        if (near.items[index] != caster && distance < nearest) {
            nearest = distance;
            struck = near.items[index];
        }
    }
    if (isinf(nearest)) {
        lua_pushnil(lua);
        return 1;
    }
    lua_createtable(lua, 0, 3);
    script_push_position(lua, vec3_advance(from, direction, nearest));
    lua_setfield(lua, -2, "position");
    lua_pushnumber(lua, nearest);
    lua_setfield(lua, -2, "distance");
    push_entity(lua, struck);
    lua_setfield(lua, -2, "entity");
    return 1;
}

RECORD(Particulars,
       (1, INT, level, .optional = true, .min = 1),
       (2, ENUM(GivenSex), sex, GIVEN_SEX),
       (3, NESTED(GivenTalents), talents, GIVEN_TALENTS),
       (4, LIST(PalTrait), traits, GIVEN_TRAITS));

/* Those, or a level alone. Only a creature takes them. */
static void check_particulars(lua_State *lua, int index, SpawnRequest *request)
{
    Particulars given = {.level = 0};
    lua_Integer level = 1;
    if (!lua_istable(lua, index)) {
        level = luaL_optinteger(lua, index, level);
    } else {
        check_record(lua, index, "spawn", &Particulars_type, &given);
        level = given.level > 0 ? given.level : level;
    }
    luaL_argcheck(lua, level >= 1 && level <= zone_of(lua)->content->levels.max_level, index,
                  "is not one of the pack's levels");
    if (request->kind != ENTITY_CREATURE)
        return;
    request->level = (int32_t)level;
    request->sex = given.sex;
    request->talents = given.talents;
    request->traits = given.traits;
}

int bind_paddock_spawn(lua_State *lua)
{
    Zone *zone = zone_of(lua);
    script_charge(lua, SPAWN_INSTRUCTIONS);
    int choice = script_check_choice(lua, 1, "a kind that scripts spawn", spawnable_names);
    const ContentRow *type = script_check_row(lua, 2, spawnable[choice].table);
    SpawnRequest request = {spawnable[choice].kind, type->key, .position = check_place(lua, 3)};
    check_particulars(lua, 4, &request);
    Entity *made = NULL;
    Refusal refusal = spawn_begin(zone, (SpawnOrder){&request, .made = &made});
    push_entity(lua, made);
    if (refusal)
        lua_pushstring(lua, refusal_code(refusal));
    return refusal ? 2 : 1;
}

static ScriptEvent check_event(lua_State *lua, int index, size_t hearers)
{
    ScriptEvent event = {script_check_name(lua, index),
                         script_check_json_text(lua, index + 1, DATA_VALUE_LIMIT)};
    script_charge(lua, (int64_t)(hearers * (1 + strlen(event.data) / SENT_BYTES_PER_INSTRUCTION)));
    if (text_is_empty(event.data))
        event.data = "{}";
    return event;
}

int bind_Player_send(lua_State *lua)
{
    uint64_t player_id = check_player_id(lua, 1);
    ScriptEvent event = check_event(lua, 2, 1);
    player_tell(zone_of(lua), player_id, EVENT_SCRIPT, &event);
    return 0;
}

int bind_paddock_broadcast(lua_State *lua)
{
    Zone *zone = zone_of(lua);
    ScriptEvent event = check_event(lua, 1, entity_count(zone, &player_class));
    players_tell(zone, EVENT_SCRIPT, &event);
    return 0;
}
