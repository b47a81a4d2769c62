/* The entities in view, as a game sees them. */

#include "client/src/entities.h"

#include "client/src/boundary.h"
#include "client/src/building.h"
#include "client/src/client.h"
#include "rules/dent.h"

/* What the pack says of an entity's type. */
typedef struct {
    const char *key;
    BodySize body;
} TypeFacts;

#define TYPE_FACTS(Type, table, body_size)                                      \
    static TypeFacts table##_facts(const Content *content, uint32_t id)         \
    {                                                                           \
        const Type *row = id ? content_##table##_by_id(content, id) : NULL;     \
        return row ? (TypeFacts){row->key, body_size} : (TypeFacts){.key = ""}; \
    }

TYPE_FACTS(Species, species, row->body)
TYPE_FACTS(NodeType, node, row->body)
TYPE_FACTS(StationType, station, row->body)
TYPE_FACTS(ContainerType, container, row->body)
TYPE_FACTS(Giver, giver, row->body)
TYPE_FACTS(ObjectType, object, row->body)
TYPE_FACTS(BuildSite, site, row->body)
TYPE_FACTS(TravelStone, stone, row->body)
TYPE_FACTS(PropType, prop, row->body)
TYPE_FACTS(PieceType, piece, row->body)
TYPE_FACTS(Item, item, (BodySize){0})
TYPE_FACTS(Dungeon, dungeon, row->fitting_body)
TYPE_FACTS(Pattern, pattern, (BodySize){0})
TYPE_FACTS(Skill, skill, (BodySize){0})

static TypeFacts shard_facts(const Content *content, uint32_t id)
{
    return (TypeFacts){.key = prop_facts(content, id).key};
}

static TypeFacts player_facts(const Content *content, UNUSED uint32_t id)
{
    return (TypeFacts){"player", content->rules.player.body};
}

static TypeFacts type_facts(const Content *content, const EntityState *state)
{
    static TypeFacts (*const facts_by_kind[])(const Content *, uint32_t) = {
        [ENTITY_PLAYER] = player_facts,      [ENTITY_PROP] = prop_facts,
        [ENTITY_SHARD] = shard_facts,        [ENTITY_CREATURE] = species_facts,
        [ENTITY_NODE] = node_facts,          [ENTITY_ITEM] = item_facts,
        [ENTITY_STATION] = station_facts,    [ENTITY_CONTAINER] = container_facts,
        [ENTITY_GIVER] = giver_facts,        [ENTITY_SITE] = site_facts,
        [ENTITY_TRAVEL_STONE] = stone_facts, [ENTITY_PROJECTILE] = skill_facts,
        [ENTITY_MARK] = pattern_facts,       [ENTITY_ENTRANCE] = dungeon_facts,
        [ENTITY_LEVER] = dungeon_facts,      [ENTITY_PORTAL] = dungeon_facts,
        [ENTITY_OBJECT] = object_facts,      [ENTITY_PIECE] = piece_facts,
    };
    if (state->kind >= COUNT_OF(facts_by_kind) || !facts_by_kind[state->kind])
        return (TypeFacts){.key = ""};
    return facts_by_kind[state->kind](content, state->type);
}

BodySize entity_body_size(const Content *content, const EntityState *state)
{
    return type_facts(content, state).body;
}

static float age_at(double view_tick, Tick start)
{
    return view_tick > start ? (float)((view_tick - start) * TICK_SECONDS) : 0;
}

static const char *sex_name(uint16_t shown)
{
    return shown >= 1 && shown < COUNT_OF(Sex_names) ? Sex_names[shown - 1] : "";
}

static void describe_character(const Content *content, const EntityState *state,
                               paddock_entity *entity)
{
    const ShownStats *stats = &state->stats;
    entity->sprinting = state->stance & STANCE_SPRINTING;
    entity->locked_on = state->stance & STANCE_LOCKED_ON;
    entity->aiming_throw = state->stance & STANCE_AIMING_THROW;
    entity->weapon_hidden = state->stance & STANCE_WEAPON_HIDDEN;
    entity->aim_pitch = state->aim_pitch;
    entity->xp = state->xp;
    entity->gear = (paddock_gear){
        .head = item_facts(content, state->gear.head).key,
        .body = item_facts(content, state->gear.body).key,
        .shield = item_facts(content, state->gear.shield).key,
        .glider = item_facts(content, state->gear.glider).key,
    };
    entity->stats = (paddock_stats){
        .attack = stats->attack,
        .defence = stats->defence,
        .stamina = stats->stamina,
        .run_speed = stats->run_speed,
        .jump_speed = stats->jump_speed,
        .work_speed = stats->work_speed,
        .max_weight = stats->max_weight,
    };
}

static void describe_body(const EntityState *state, Pose pose, paddock_entity *entity)
{
    entity->rotation = quat_public(pose.rotation);
    entity->latest_rotation = quat_public(state->rotation);
    entity->shard = state->shard;
    if (state->kind == ENTITY_PROP || state->kind == ENTITY_SHARD) /* else spare a cache miss */
        entity->mesh_version = dents_digest(&state->dents);
    entity->carrier = state->carrier;
    entity->carried = state->carried;
    entity->durability = state->durability;
    entity->asleep = state->asleep;
}

/* In place, since a copy of the struct costs a walk dearly. */
static void describe(const paddock_client *client, const EntityState *state,
                     const PoseHistory *history, double view_tick, paddock_entity *entity)
{
    const Content *content = client->pack->content;
    Tick latest_tick = client_link_tick(client->session.link);
    Pose pose = pose_to_draw(history, view_tick, latest_tick);
    TypeFacts facts = type_facts(content, state);
    *entity = (paddock_entity){.size = sizeof *entity};
    entity->id = state->id;
    entity->kind = state->kind < ENTITY_KIND_COUNT ? EntityKind_names[state->kind] : "";
    entity->type = facts.key;
    entity->name = state->name;
    entity->group = state->group;
    entity->sex = state->kind == ENTITY_CREATURE ? sex_name(state->individual.sex) : "";
    entity->action = state->action < ACTION_STATE_COUNT ? ActionState_names[state->action] : "";
    entity->skill = skill_facts(content, state->skill).key;
    entity->weapon = item_facts(content, state->weapon).key;
    entity->player_id = state->player_id;
    entity->owner = state->owner;
    entity->attached_to = state->attached_to;
    entity->partner = state->partner;
    entity->summoning = state->summoning;
    entity->partner_skill = skill_facts(content, state->partner_skill).key;
    entity->position = vec3_public(pose.position);
    entity->yaw = pose.yaw;
    entity->latest_position = vec3_public(state->position);
    entity->latest_age_ticks = latest_tick - history->poses[0].tick;
    entity->radius = facts.body.radius_m;
    entity->height = facts.body.height_m;
    entity->hp = state->hp;
    entity->max_hp = state->max_hp;
    entity->stamina = state->stamina;
    entity->action_age_s = age_at(view_tick, state->action_start);
    entity->skill_age_s = state->skill ? age_at(view_tick, state->cast_start) : 0;
    entity->level = state->level;
    entity->mode = state->mode;
    entity->count = state->count;
    entity->dead = state->conditions & CONDITION_DEAD;
    entity->invincible = state->conditions & CONDITION_INVINCIBLE;
    entity->hidden = state->conditions & CONDITION_HIDDEN;
    describe_character(content, state, entity);
    describe_body(state, pose, entity);
}

static bool give_entity(const paddock_client *client, const EntityState *state,
                        paddock_entity *entity)
{
    if (!state)
        return false;
    PoseHistory history;
    double view_tick = presence_view_tick(client);
    replica_poses(client_link_entities(client->session.link), state, view_tick, &history);
    paddock_entity ours;
    bool is_this_release = entity->size == sizeof ours;
    describe(client, state, &history, view_tick, is_this_release ? entity : &ours);
    if (!is_this_release)
        SIZED_WRITE(entity, &ours);
    return true;
}

static bool give_piece(const paddock_client *client, const Piece *piece, paddock_entity *entity)
{
    if (!piece)
        return false;
    EntityState state = piece_as_entity(piece);
    state.rotation = quat_from_yaw(state.yaw);
    PoseHistory history = {
        .poses = {{.tick = client_link_tick(client->session.link),
                   .position = state.position,
                   .yaw = state.yaw,
                   .rotation = state.rotation}},
        .count = 1,
    };
    paddock_entity ours;
    describe(client, &state, &history, presence_view_tick(client), &ours);
    ours.name = ours.group = ""; /* which pointed into `state` */
    ours.radius = piece_body(piece).radius_m;
    ours.height = piece_body(piece).height_m;
    SIZED_WRITE(entity, &ours);
    return true;
}

bool paddock_next_entity(const paddock_client *client, size_t *cursor, paddock_entity *entity)
{
    if (!client->presence.entity)
        return false;
    return give_entity(client, replica_next(client_link_entities(client->session.link), cursor),
                       entity);
}

bool paddock_find_entity(const paddock_client *client, uint32_t id, paddock_entity *entity)
{
    if (!client->presence.entity || id == 0)
        return false;
    if (id & PIECE_ID_BIT)
        return give_piece(client, piece_in_view(client, id), entity);
    return give_entity(client, presence_find_state(client, id), entity);
}
