/* What the client sees. */

#include "cli/play/targets.h"
#include "cli/play/verbs.h"
#include "core/text.h"
#include "messages/building.h"

#include <inttypes.h>

static void set_text(json_t *object, const char *field, const char *text)
{
    if (!text_is_empty(text))
        json_object_set_new(object, field, json_string(text));
}

static void set_count(json_t *object, const char *field, uint32_t count)
{
    if (count > 0)
        json_object_set_new(object, field, json_integer(count));
}

static void set_flag(json_t *object, const char *field, bool flag)
{
    if (flag)
        json_object_set_new(object, field, json_true());
}

static json_t *id_to_json(uint64_t id)
{
    return json_sprintf("%" PRIu64, id);
}

static void set_entity(json_t *object, const char *field, uint32_t entity)
{
    if (entity)
        json_object_set_new(object, field, id_to_json(entity));
}

static void set_partnership(json_t *object, const paddock_entity *entity)
{
    set_entity(object, "owner", entity->owner);
    set_entity(object, "attached_to", entity->attached_to);
    set_entity(object, "partner", entity->partner);
    set_flag(object, "summoning", entity->summoning);
    set_text(object, "partner_skill", entity->partner_skill);
}

/* To a thousandth, which hides the noise of a float. */
static json_t *number_to_json(double number)
{
    return json_real(round(number * 1000) / 1000);
}

json_t *position_to_json(paddock_vec3 position)
{
    return json_pack("[ooo]", number_to_json(position.x), number_to_json(position.y),
                     number_to_json(position.z));
}

static void set_cooldowns(json_t *object, const Actor *actor, uint32_t entity)
{
    json_t *cooldowns = json_object();
    paddock_cooldown cooldown = {.size = sizeof cooldown};
    for (size_t cursor = 0; paddock_next_cooldown(actor->client, entity, &cursor, &cooldown);)
        json_object_set_new(cooldowns, cooldown.skill, number_to_json(cooldown.seconds_left));
    if (json_object_size(cooldowns) > 0)
        json_object_set(object, "cooldowns", cooldowns);
    json_decref(cooldowns);
}

static void set_status(json_t *object, const Actor *actor, uint32_t entity)
{
    json_t *attributes = json_object();
    paddock_attribute attribute = {.size = sizeof attribute};
    for (size_t cursor = 0; paddock_next_attribute(actor->client, entity, &cursor, &attribute);)
        json_object_set_new(attributes, attribute.key, number_to_json(attribute.value));
    json_object_set_new(object, "attributes", attributes);

    json_t *effects = json_array();
    paddock_effect effect = {.size = sizeof effect};
    for (size_t cursor = 0; paddock_next_effect(actor->client, entity, &cursor, &effect);)
        json_array_append_new(
            effects, json_pack("{s:s, s:i, s:o}", "effect", effect.key, "stacks",
                               (int)effect.stacks, "remaining_s",
                               effect.endless ? json_null() : number_to_json(effect.remaining_s)));
    json_object_set_new(object, "effects", effects);
}

static void set_individual(json_t *object, const Actor *actor, const paddock_entity *creature)
{
    json_t *traits = json_array();
    paddock_trait trait = {.size = sizeof trait};
    for (size_t cursor = 0; paddock_next_trait(actor->client, creature->id, &cursor, &trait);)
        json_array_append_new(traits, json_pack("{s:s}", "trait", trait.key));
    set_text(object, "sex", creature->sex);
    json_object_set_new(object, "traits", traits);
}

static void set_data(json_t *object, const Actor *actor, uint32_t entity)
{
    json_t *values = json_object();
    paddock_data data = {.size = sizeof data};
    for (size_t cursor = 0; paddock_next_data(actor->client, entity, &cursor, &data);)
        json_object_set_new(values, data.key, json_from_text(data.json));
    json_object_set_new(object, "data", values);
}

static void set_character(json_t *json, const paddock_entity *player)
{
    json_t *gear = json_object();
    set_text(gear, "head", player->gear.head);
    set_text(gear, "body", player->gear.body);
    set_text(gear, "shield", player->gear.shield);
    set_text(gear, "glider", player->gear.glider);
    json_object_set_new(json, "gear", gear);

    json_t *stats = json_object();
    json_object_set_new(stats, "attack", number_to_json(player->stats.attack));
    json_object_set_new(stats, "defence", number_to_json(player->stats.defence));
    json_object_set_new(stats, "stamina", number_to_json(player->stats.stamina));
    json_object_set_new(stats, "run_speed", number_to_json(player->stats.run_speed));
    json_object_set_new(stats, "jump_speed", number_to_json(player->stats.jump_speed));
    json_object_set_new(stats, "work_speed", number_to_json(player->stats.work_speed));
    json_object_set_new(stats, "max_weight", number_to_json(player->stats.max_weight));
    json_object_set_new(json, "stats", stats);

    json_object_set_new(json, "player_id", id_to_json(player->player_id));
    set_flag(json, "sprinting", player->sprinting);
    set_flag(json, "locked_on", player->locked_on);
    set_flag(json, "aiming_throw", player->aiming_throw);
    set_flag(json, "weapon_hidden", player->weapon_hidden);
    if (player->locked_on || player->aiming_throw)
        json_object_set_new(json, "aim_pitch", number_to_json(player->aim_pitch));
}

static void set_body(json_t *object, const paddock_entity *entity)
{
    paddock_quat turn = entity->latest_rotation;
    bool is_shard = text_equal(entity->kind, "shard");
    if (entity->carried)
        json_object_set_new(object, "carried", id_to_json(entity->carried));
    if (!is_shard && !text_equal(entity->kind, "prop"))
        return;
    json_object_set_new(object, "rotation",
                        json_pack("[oooo]", number_to_json(turn.x), number_to_json(turn.y),
                                  number_to_json(turn.z), number_to_json(turn.w)));
    if (is_shard)
        json_object_set_new(object, "shard", json_integer(entity->shard));
    if (entity->carrier)
        json_object_set_new(object, "carrier", id_to_json(entity->carrier));
    set_count(object, "durability", entity->durability);
    set_count(object, "mesh_version", entity->mesh_version);
    set_flag(object, "asleep", entity->asleep);
}

static void describe_boss(const Actor *actor, uint32_t id, json_t *json)
{
    paddock_boss boss = {.size = sizeof boss};
    if (!paddock_get_boss(actor->client, id, &boss))
        return;
    json_object_set_new(
        json, "boss",
        json_pack("{s:s, s:i, s:o, s:o, s:s, s:s, s:o, s:o}", "stage", boss.stage, "phase",
                  (int)boss.phase, "break", number_to_json(boss.break_gauge), "stage_left_s",
                  number_to_json(boss.stage_left_s), "action", boss.action, "pattern", boss.pattern,
                  "action_age_s", number_to_json(boss.action_age_s), "action_left_s",
                  number_to_json(boss.action_left_s)));
}

static void describe_mark(const Actor *actor, uint32_t id, json_t *json)
{
    paddock_mark mark = {.size = sizeof mark};
    if (!paddock_get_mark(actor->client, id, &mark))
        return;
    bool covers = paddock_mark_covers(actor->client, id, actor->character.position);
    json_object_set_new(json, "mark",
                        json_pack("{s:s, s:o, s:o, s:o, s:b}", "shape", mark.shape, "caster",
                                  id_to_json(mark.caster), "reach", number_to_json(mark.reach),
                                  "left_s", number_to_json(mark.left_s), "covers_me", covers));
}

static json_t *entity_to_json(const Actor *actor, const paddock_entity *entity)
{
    json_t *json =
        json_pack("{s:o, s:s, s:s, s:o, s:o}", "id", id_to_json(entity->id), "kind", entity->kind,
                  "type", entity->type, "position", position_to_json(entity->latest_position),
                  "yaw", number_to_json(entity->yaw));
    if (entity->max_hp > 0) {
        json_object_set_new(json, "hp", number_to_json(entity->hp));
        json_object_set_new(json, "max_hp", number_to_json(entity->max_hp));
    }
    if (entity->level > 0) {
        json_object_set_new(json, "stamina", number_to_json(entity->stamina));
        set_text(json, "action", entity->action);
        set_status(json, actor, entity->id);
        set_data(json, actor, entity->id);
    }
    if (entity->player_id)
        set_character(json, entity);
    if (text_equal(entity->kind, "creature"))
        set_individual(json, actor, entity);
    double chance = paddock_capture_chance(actor->client, entity->id);
    if (chance > 0)
        json_object_set_new(json, "capture_chance", number_to_json(chance));
    set_partnership(json, entity);
    set_body(json, entity);
    if (entity->level > 0 && !text_equal(entity->action, "normal"))
        json_object_set_new(json, "action_age_s", number_to_json(entity->action_age_s));
    describe_boss(actor, entity->id, json);
    describe_mark(actor, entity->id, json);
    set_text(json, "name", entity->name);
    set_text(json, "group", entity->group);
    set_text(json, "skill", entity->skill);
    set_cooldowns(json, actor, entity->id);
    set_text(json, "weapon", entity->weapon);
    set_count(json, "level", entity->level);
    set_count(json, "xp", entity->xp);
    set_count(json, "mode", entity->mode);
    set_count(json, "count", entity->count);
    set_flag(json, "dead", entity->dead);
    set_flag(json, "hidden", entity->hidden);
    set_flag(json, "invincible", entity->invincible);
    return json;
}

static json_t *piece_to_json(const Actor *actor, const paddock_piece *piece)
{
    paddock_entity entity = {.size = sizeof entity};
    paddock_find_entity(actor->client, piece->id, &entity);
    json_t *json = entity_to_json(actor, &entity);
    json_object_update_new(
        json, json_pack("{s:o, s:[iii], s:s, s:i, s:o, s:b}", "structure",
                        id_to_json(piece->structure), "cell", piece->cell.x, piece->cell.level,
                        piece->cell.z, "side", Side_names[piece->side], "support", piece->support,
                        "owner", id_to_json(piece->owner), "has_access", piece->has_access));
    set_flag(json, "shared", piece->shared);
    set_flag(json, "open_to_all", piece->open_to_all);
    set_flag(json, "open", piece->open);
    return json;
}

/* It waits for a round trip, so that it shows whatever happened before it was asked. */
void step_look(Actor *actor)
{
    enum { SPARE_TICKS = 2 }; /* far entities are not in every snapshot */
    Task *task = &actor->task;
    if (!task->input)
        task->input = actor->character.last_input + SPARE_TICKS;
    if (actor->character.confirmed_input < task->input)
        return;

    json_t *entities = json_array();
    paddock_entity entity = {.size = sizeof entity};
    for (size_t cursor = 0; paddock_next_entity(actor->client, &cursor, &entity);)
        json_array_append_new(entities, entity_to_json(actor, &entity));
    paddock_piece piece = {.size = sizeof piece};
    for (size_t cursor = 0; paddock_next_piece(actor->client, &cursor, &piece);)
        json_array_append_new(entities, piece_to_json(actor, &piece));
    actor_report(actor, "position", position_to_json(actor->character.position));
    actor_report(actor, "hour", json_real(paddock_hour(actor->client)));
    const char *settings =
        paddock_record_json(actor->client, paddock_world_settings(actor->client));
    actor_report(actor, "settings", json_loads(settings, 0, NULL));
    actor_report(actor, "shown_score", json_integer(paddock_shown_score(actor->client)));
    actor_report(actor, "entities", entities);
    actor_finish(actor, NULL, NULL);
}

void step_statistics(Actor *actor)
{
    paddock_statistics totals = {.size = sizeof totals};
    paddock_get_statistics(actor->client, &totals);
    actor_report(actor, "snapshots", json_integer((json_int_t)totals.snapshots));
    actor_report(actor, "corrections", json_integer((json_int_t)totals.corrections));
    actor_report(actor, "large_corrections", json_integer((json_int_t)totals.large_corrections));
    actor_report(actor, "bytes_received", json_integer((json_int_t)totals.bytes_received));
    actor_report(actor, "pieces", json_integer((json_int_t)totals.pieces));
    actor_report(actor, "input_delay_s", number_to_json(totals.input_delay_s));
    actor_finish(actor, NULL, NULL);
}

void step_mesh(Actor *actor)
{
    paddock_entity target;
    if (!target_find(actor, &target))
        return;
    paddock_mesh mesh = {.size = sizeof mesh};
    if (!paddock_get_mesh(actor->client, target.id, &mesh)) {
        actor_finish(actor, refusal_code(REFUSE_NO_SUCH_TARGET), "Only props and shards have one.");
        return;
    }
    json_t *vertices = json_array();
    for (size_t i = 0; i < mesh.vertex_count; i++)
        json_array_append_new(vertices, position_to_json(mesh.vertices[i]));
    json_t *triangles = json_array();
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        const uint32_t *corners = &mesh.indices[3 * i];
        json_array_append_new(
            triangles, json_pack("[iii]", (int)corners[0], (int)corners[1], (int)corners[2]));
    }
    actor_report(actor, "vertices", vertices);
    actor_report(actor, "triangles", triangles);
    actor_finish(actor, NULL, NULL);
}
