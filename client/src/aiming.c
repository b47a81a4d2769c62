/* What a game needs to show before the player commits: reach, aim, a sphere's arc and its odds. */

#include "client/src/boundary.h"
#include "client/src/building.h"
#include "client/src/client.h"
#include "core/text.h"
#include "rules/capture.h"
#include "rules/destruction.h"
#include "rules/sphere_flight.h"

static const PlayerRules *player_rules(const paddock_client *client)
{
    return &client->pack->content->rules.player;
}

static Vec3 chest_of(const paddock_client *client)
{
    Vec3 feet = client->presence.prediction.state.position;
    return vec3_add(feet, (Vec3){.y = player_rules(client)->chest_height_m});
}

static bool find_centre(const paddock_client *client, uint32_t target, Vec3 *centre)
{
    paddock_entity entity = {.size = sizeof entity};
    if (!client->presence.prediction.started || !paddock_find_entity(client, target, &entity))
        return false;
    const Piece *piece = piece_in_view(client, target);
    if (piece) {
        *centre = piece_aim_point(piece, chest_of(client));
        return true;
    }
    bool is_centred = text_equal(entity.kind, EntityKind_names[ENTITY_PROP]);
    *centre =
        vec3_add(vec3_private(entity.position), (Vec3){.y = is_centred ? 0 : entity.height / 2});
    return true;
}

static float skill_reach(const Skill *skill)
{
    if (skill->projectile)
        return skill->projectile->range_m;
    float reach = skill->rays ? skill->rays->range_m : 0;
    for (size_t i = 0; i < skill->hits.count; i++) {
        const HitShape *shape = &skill->hits.items[i].shape;
        reach = fmaxf(reach, shape->forward_m + shape->length_m + shape->radius_m);
    }
    return reach;
}

/* STAT-4: only the active weapon gives a skill, and an empty hand has one of its own. */
static const Skill *active_skill(const paddock_client *client)
{
    const InventoryView *inventory = inbox_view(&client->inbox, EVENT_INVENTORY);
    for (size_t i = 0; inventory && i < inventory->equipment.count; i++) {
        const WornItem *worn = &inventory->equipment.items[i];
        const Item *item = content_item(client->pack->content, worn->item);
        if (text_equal(worn->slot, inventory->active_weapon) && item && item->skill)
            return item->skill;
    }
    return player_rules(client)->unarmed_skill;
}

bool paddock_get_active_skill(const paddock_client *client, paddock_skill *skill)
{
    if (!client->presence.entity)
        return false;
    const Skill *active = active_skill(client);
    paddock_skill ours = {
        .key = active->key,
        .reach = skill_reach(active),
        .duration_s = (float)active->end_s,
    };
    for (int phase = 0; phase < COST_PHASE_COUNT; phase++)
        ours.stamina_cost += (float)active->costs[phase].stamina;
    SIZED_WRITE(skill, &ours);
    return true;
}

bool paddock_aim_at(const paddock_client *client, uint32_t target, paddock_aim *aim)
{
    Vec3 centre;
    if (!find_centre(client, target, &centre))
        return false;
    Vec3 line = vec3_subtract(centre, chest_of(client));
    *aim = (paddock_aim){vec3_yaw(line), vec3_pitch(line)};
    return true;
}

/* A sphere is not rewound, so this starts from where the target will be when the aim arrives. */
bool paddock_aim_sphere(const paddock_client *client, uint32_t target, paddock_aim *aim)
{
    paddock_entity entity = {.size = sizeof entity};
    if (!client->presence.prediction.started || target & PIECE_ID_BIT ||
        !paddock_find_entity(client, target, &entity))
        return false;
    const ClientLink *link = client->session.link;
    const Replica *replica = client_link_entities(link);
    PoseHistory history;
    replica_poses(replica, replica_find(replica, target), client_link_tick(link), &history);
    Vec3 velocity = vec3_horizontal(pose_velocity(&history, client_link_tick(link)));
    paddock_statistics statistics = {.size = sizeof statistics};
    paddock_get_statistics(client, &statistics);
    Vec3 centre = vec3_advance(vec3_private(entity.latest_position), velocity,
                               (float)statistics.input_delay_s);
    centre.y += entity.height / 2;
    const SkillProjectile *sphere = player_rules(client)->throw_skill->projectile;
    SphereAim best = sphere_flight_lead(sphere, chest_of(client), centre, velocity);
    *aim = (paddock_aim){best.yaw, best.pitch};
    return best.reaches;
}

static const PropType *carried_type(const paddock_client *client)
{
    if (!client->presence.entity || !client->presence.prediction.started)
        return NULL;
    const Replica *replica = client_link_entities(client->session.link);
    const EntityState *self = replica_find(replica, client->presence.entity);
    const EntityState *prop = self && self->carried ? replica_find(replica, self->carried) : NULL;
    return prop ? content_prop_by_id(client->pack->content, prop->type) : NULL;
}

bool paddock_aim_throw(const paddock_client *client, paddock_vec3 point, paddock_aim *aim)
{
    const PropType *type = carried_type(client);
    if (!type || !vec3_is_finite(vec3_private(point)))
        return false;
    const Content *content = client->pack->content;
    SkillProjectile flight = {
        .speed = throw_speed(&content->rules.physics, type->mass),
        .range_m = INFINITY,
        .gravity = content->rules.movement.gravity,
    };
    SphereAim best = sphere_flight_aim(&flight, chest_of(client), vec3_private(point));
    *aim = (paddock_aim){best.yaw, best.pitch};
    return best.reaches;
}

size_t paddock_sphere_arc(const paddock_client *client, paddock_aim aim, paddock_vec3 *points,
                          size_t capacity)
{
    const Prediction *prediction = &client->presence.prediction;
    if (!prediction->started)
        return 0;
    const SkillProjectile *sphere = player_rules(client)->throw_skill->projectile;
    SphereFlight flight = sphere_flight_start(sphere, chest_of(client), aim.yaw, aim.pitch);
    Vec3 point = flight.origin;
    size_t count = 0;
    for (bool flying = true; flying && count < capacity; count++) {
        Vec3 next = sphere_flight_at(&flight, (float)ticks_to_seconds((Tick)count + 1));
        Vec3 line = vec3_subtract(next, point);
        RayHit hit;
        bool lands = collision_cast_ray(prediction->world, point, vec3_normalise(line),
                                        vec3_length(line), &hit);
        point = lands ? hit.position : next;
        points[count] = vec3_public(point);
        flying = !lands && !sphere_flight_is_spent(&flight, point);
    }
    return count;
}

double paddock_capture_chance(const paddock_client *client, uint32_t target)
{
    paddock_entity entity = {.size = sizeof entity};
    if (!paddock_find_entity(client, target, &entity) ||
        !text_equal(entity.kind, EntityKind_names[ENTITY_CREATURE]))
        return 0;
    const Content *content = client->pack->content;
    const Species *species = content_species(content, entity.type);
    if (!species || !species->capturable || entity.dead || entity.owner || entity.max_hp <= 0)
        return 0;
    paddock_boss boss = {.size = sizeof boss};
    if (paddock_get_boss(client, target, &boss) &&
        !text_equal(boss.stage, BossStage_names[BOSS_RESTING]))
        return 0;
    double chance =
        capture_chance(&content->rules.capture, species, (double)entity.hp / entity.max_hp) *
        client->presence.clock.settings.capture_rate;
    const EntityState *state = replica_find(client_link_entities(client->session.link), target);
    return capture_chance_under(content, chance, &state->effects);
}
