/* DMG-5: a spray of rays, each of which hurts the first foe in its way. */
#include "sim-node/zone/combat/hit.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/character.h"
#include "sim-node/zone/players/player.h"

typedef struct {
    const Skill *skill;
    Attacker attacker;
    Vec3 origin;
    float lag;
    EntityList candidates;
} Shot;

typedef struct {
    Entity *foe; /* or NULL */
    float distance;
    Vec3 point; /* where the attacker saw it */
} RayEnd;

static Shot shot_of(Zone *zone, const Actor *actor)
{
    const Cast *cast = &actor->cast;
    Shot shot = {cast->skill, attacker_of(actor), actor_chest(actor), .lag = cast->lag};
    shot.candidates = rewind_near(zone, shot.lag, shot.origin, cast->skill->rays->range_m);
    return shot;
}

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

static Vec3 fan_out(Rng *rng, const Cast *cast, float half_yaw)
{
    float half_pitch = cast->skill->rays->half_pitch;
    float yaw = cast->yaw + (float)rng_between(rng, -half_yaw, half_yaw);
    return vec3_from_angles(yaw, cast->pitch + (float)rng_between(rng, -half_pitch, half_pitch));
}

static RayEnd trace(const Zone *zone, const Shot *shot, Vec3 direction)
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
        float contact =
            hit_ball_contact(shot->origin, end, 0, rewind_body(zone, shot->lag, target));
        if (contact <= 1 && hit_may_land(zone, &shot->attacker, target)) {
            distance *= contact;
            struck = target;
        }
    }
    return (RayEnd){struck, distance, vec3_advance(shot->origin, direction, distance)};
}

static void fire_ray(Zone *zone, const Shot *shot, Vec3 direction)
{
    RayEnd end = trace(zone, shot, direction);
    if (!end.foe)
        return;
    const SkillRays *rays = shot->skill->rays;
    Attacker attacker = shot->attacker;
    attacker.damage_factor *= damage_falloff(rays, end.distance);
    Vec3 point = rewind_carry(zone, shot->lag, end.foe, end.point);
    hit_land(zone, &(Hit){&attacker, &rays->attack, shot->skill->attack_type, point}, end.foe);
}

static void fire_volley(Zone *zone, Actor *actor, const Shot *shot)
{
    const SkillRays *rays = shot->skill->rays;
    float half_angle = half_angle_of(actor);
    for (int ray = 0; ray < rays->count; ray++) {
        /* The first of a spray flies true, so that a good aim never misses by luck alone. */
        float spread = ray == 0 && rays->count > 1 ? 0 : half_angle;
        Vec3 direction = rays->half_pitch > 0 ? fan_out(&zone->rng, &actor->cast, spread)
                                              : scatter(&zone->rng, &actor->cast, spread);
        fire_ray(zone, shot, direction);
    }
}

/* PAL-4 */
static void keep_firing(Zone *zone, Actor *actor, Tick age)
{
    const Skill *skill = actor->cast.skill;
    Tick first = ticks_from_seconds(skill->fire_s);
    Tick interval = ticks_from_seconds(skill->rays->interval_s);
    if (interval == 0 || age <= first || age >= ticks_from_seconds(skill->can_act_s) ||
        (age - first) % interval != 0)
        return;
    Shot shot = shot_of(zone, actor);
    fire_volley(zone, actor, &shot);
}

/* The rays leave a moment after they were aimed. Rather than rewind past the limit, the aim stays
 * on the foe that it was on. */
static void on_skill_advanced(Zone *zone, Entity *entity, const EntityEvent *event)
{
    Cast *cast = &actor_of(entity)->cast;
    if (!cast->skill || !cast->skill->rays)
        return;
    if (event->cast_age > 0) {
        keep_firing(zone, actor_of(entity), event->cast_age);
        return;
    }
    Shot shot = shot_of(zone, actor_of(entity));
    Vec3 aim = vec3_from_angles(cast->yaw, cast->pitch);
    RayEnd end = trace(zone, &shot, aim);
    if (!end.foe)
        return;
    HitBody seen = rewind_body(zone, shot.lag, end.foe);
    float depth = vec3_dot(vec3_subtract(hit_body_centre(seen), shot.origin), aim);
    Vec3 spot = vec3_advance(shot.origin, aim, fmaxf(depth, seen.size.radius_m));
    cast->mark = (CastMark){end.foe->handle, vec3_subtract(spot, seen.feet)};
}

static void follow_mark(const Zone *zone, const Shot *shot, Cast *cast)
{
    const Entity *foe = entity_get(zone, cast->mark.entity);
    if (!foe || !hit_may_land(zone, &shot->attacker, foe))
        return;
    Vec3 spot = vec3_add(rewind_body(zone, shot->lag, foe).feet, cast->mark.offset);
    Vec3 line = vec3_subtract(spot, shot->origin);
    cast->yaw = vec3_yaw(line);
    cast->pitch = vec3_pitch(line);
}

static void on_skill_fired(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    Actor *actor = actor_of(entity);
    const Skill *skill = actor->cast.skill;
    if (!skill->rays)
        return;
    Shot shot = shot_of(zone, actor);
    follow_mark(zone, &shot, &actor->cast);
    fire_volley(zone, actor, &shot);
}

const System rays_system = {
    .listens_to = ACTOR_KINDS,
    .listener
        .on = {[ENTITY_SKILL_FIRED] = on_skill_fired, [ENTITY_SKILL_ADVANCED] = on_skill_advanced},
};
