/* DMG-5: a spray of rays, each of which hurts the first foe in its way. */
#include "sim-node/zone/combat/hit.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/character.h"
#include "sim-node/zone/players/player.h"

typedef struct {
    const Skill *skill;
    Attacker attacker;
    Vec3 origin;
    EntityList candidates;
} Shot;

/* A player's cone doubles at full speed. */
static float half_angle_of(Actor *actor)
{
    const Player *player = player_of(&actor->entity);
    float top_speed = player ? (float)character_stats(player)->run_speed : 0;
    float stride = vec3_horizontal_distance(actor->previous_position, actor->motion.position);
    float pace = top_speed > 0 ? fminf(stride * TICKS_PER_SECOND / top_speed, 1) : 0;
    return actor->cast.skill->rays->half_angle * (1 + pace);
}

/* Uniform over the cone. */
static Vec3 scatter(Rng *rng, const Cast *cast, float half_angle)
{
    Vec3 ahead = vec3_from_angles(cast->yaw, cast->pitch);
    Vec3 side = vec3_from_angles(cast->yaw + PI / 2, 0);
    float turn = (float)rng_between(rng, 0, FULL_TURN);
    Vec3 outward = vec3_advance(vec3_scale(side, cosf(turn)), vec3_cross(ahead, side), sinf(turn));
    float along = (float)rng_between(rng, cosf(half_angle), 1);
    return vec3_advance(vec3_scale(ahead, along), outward, sqrtf(1 - along * along));
}

static void fire_ray(Zone *zone, const Shot *shot, Vec3 direction)
{
    const SkillRays *rays = shot->skill->rays;
    RayHit wall;
    bool blocked =
        collision_cast_ray(zone->collision, shot->origin, direction, rays->range_m, &wall);
    float distance = blocked ? wall.distance : rays->range_m;
    Entity *struck = NULL;
    for (size_t index = 0; index < shot->candidates.count; index++) {
        Entity *target = shot->candidates.items[index];
        Vec3 end = vec3_advance(shot->origin, direction, distance);
        float contact = hit_ball_contact(shot->origin, end, 0, entity_hit_body(target));
        if (contact <= 1 && hit_may_land(zone, &shot->attacker, target)) {
            distance *= contact;
            struck = target;
        }
    }
    if (!struck)
        return;
    Attacker attacker = shot->attacker;
    attacker.damage_factor *= damage_falloff(rays, distance);
    Vec3 point = vec3_advance(shot->origin, direction, distance);
    hit_land(zone, &(Hit){&attacker, &rays->attack, shot->skill->attack_type, point}, struck);
}

static void on_skill_fired(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    Actor *actor = actor_of(entity);
    const Skill *skill = actor->cast.skill;
    if (!skill->rays)
        return;
    Shot shot = {skill, attacker_of(actor), .origin = actor_chest(actor)};
    shot.candidates = grid_near(zone, HITTABLE_KINDS, shot.origin, skill->rays->range_m);
    float half_angle = half_angle_of(actor);
    for (int ray = 0; ray < skill->rays->count; ray++)
        fire_ray(zone, &shot, scatter(&zone->rng, &actor->cast, half_angle));
}

const System rays_system = {
    .listens_to = ACTOR_KINDS,
    .listener.on = {[ENTITY_SKILL_FIRED] = on_skill_fired},
};
