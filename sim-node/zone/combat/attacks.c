/* The commands that use what a player has in hand, and the hits that land at once: melee and rays.
 */
#include "motion/box_queries.h"
#include "motion/solid_set.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"

typedef struct {
    const Skill *skill;
    Attacker attacker;
    Vec3 origin;
    float lag;
    EntityList candidates;
} Volley;

typedef struct {
    Entity *foe; /* or NULL */
    float distance;
    Vec3 point;     /* where the attacker saw it */
    uint32_t solid; /* that stopped it, or 0 */
} RayEnd;

static CastOrder order_along(const Aim *aim, const Skill *skill, CommandTicket ticket)
{
    return (CastOrder){
        .skill = skill,
        .yaw = angle_between(0, aim->yaw),
        .pitch = aim->pitch,
        .ticket = ticket,
        .view_tick = aim->view_tick,
    };
}

static Refusal cast_along_aim(Zone *zone, const ZoneCommand *command, const Aim *aim,
                              const Skill *skill)
{
    return cast_begin(zone, &command->player->actor, order_along(aim, skill, command->ticket));
}

/* STAT-4: a weapon that is put away grants nothing. */
static bool worn_gear_grants(const Zone *zone, const Player *player, const Skill *skill)
{
    const InventoryView *inventory = &views_character(player)->inventory;
    for (size_t index = 0; index < inventory->equipment.count; index++) {
        const Item *item = content_item(zone->content, inventory->equipment.items[index].item);
        if (item && item->gear != GEAR_WEAPON && item->skill == skill)
            return true;
    }
    return false;
}

/* The sources are the player themself, what they attack with, and each other piece of worn gear. */
static bool grants_include(const Zone *zone, const Player *player, const Skill *skill)
{
    const PlayerRules *rules = &zone->rules->player;
    /* HOLD-2: carrying a prop suspends the weapon's skill. */
    if (player->shown.carried && (skill == rules->unarmed_skill || skill == player->weapon_skill))
        return false;
    bool is_innate = skill == rules->unarmed_skill || skill == rules->throw_skill;
    return is_innate || skill == player->weapon_skill || worn_gear_grants(zone, player, skill);
}

/* SKL-1: a skill must be granted. */
Refusal use_skill_command(Zone *zone, const ZoneCommand *command)
{
    const SkillUse *use = command->body;
    const Skill *skill = content_skill(zone->content, use->skill);
    if (!skill || !grants_include(zone, command->player, skill))
        return REFUSE_NOT_GRANTED;
    return cast_along_aim(zone, command, &use->aim, skill);
}

Refusal attack_command(Zone *zone, const ZoneCommand *command)
{
    Player *player = command->player;
    AttackChoice choice = {.skill = player->weapon_skill};
    zone_publish(zone, (ZoneEvent){ZONE_ATTACK_CHOOSING, &player->actor.entity, .attack = &choice});
    if (!choice.skill)
        return REFUSE_HANDS_FULL;
    const Skill *skill = cast_follow_up(&player->actor, choice.skill);
    CastOrder order = order_along(command->body, skill, command->ticket);
    if (choice.delegate)
        return choice.delegate(zone, player, order);
    order.is_attack = true;
    return cast_begin(zone, &player->actor, order);
}

Refusal throw_sphere_command(Zone *zone, const ZoneCommand *command)
{
    return cast_along_aim(zone, command, command->body, zone->rules->player.throw_skill);
}

/* SKL-5: the skills that a player may use. They are read from their sources each time, so one
 * source's change cannot disturb another's grant, or a cooldown. */

/* SKL-3: a skill's hit windows, swept along the way that its caster has moved in the tick. */

/* False if the window has hit the target already, or the cast has hit all that it may. */
static bool note_victim(Cast *cast, CastVictim victim)
{
    for (size_t index = 0; index < cast->victim_count; index++) {
        const CastVictim *earlier = &cast->victims[index];
        if (earlier->entity_id == victim.entity_id && earlier->window == victim.window)
            return false;
    }
    if (cast->victim_count == CAST_VICTIM_LIMIT)
        return false;
    cast->victims[cast->victim_count++] = victim;
    return true;
}

/* Level with the target's middle, on the side that faces the attacker. */
static Vec3 point_of_contact(Vec3 attacker_position, HitBody body)
{
    attacker_position.y = hit_body_centre(body).y;
    return hit_body_nearest(body, attacker_position);
}

static bool window_has_victim(const Cast *cast, uint32_t window)
{
    for (size_t index = 0; index < cast->victim_count; index++) {
        if (cast->victims[index].window == window)
            return true;
    }
    return false;
}

/* BUILD-10: a swing that has met nothing else hurts the piece that it is aimed at, if any of that
 * is in reach. So a fight indoors spares the floor. */
static void strike_piece(Zone *zone, Actor *actor, Hit hit, float reach_m, uint32_t window)
{
    Vec3 chest = actor_chest(actor);
    Vec3 aim = vec3_from_angles(actor->cast.yaw, actor->cast.pitch);
    RayHit met;
    if (hit.attacker->player_id == 0 || window_has_victim(&actor->cast, window) ||
        !collision_cast_ray(zone->collision, chest, aim, reach_m + 2 * BUILDING_CELL_M, &met) ||
        piece_number_of_solid(met.solid) == 0)
        return;
    Vec3 nearest = box_nearest(solid_set_find(zone->solids, met.solid), chest);
    Vec3 hand = hit_body_nearest(entity_hit_body(&actor->entity), nearest);
    hit.point = met.position;
    if (vec3_distance(hand, nearest) <= reach_m &&
        note_victim(&actor->cast, (CastVictim){met.solid, window}))
        hit_strike_solid(zone, &hit, met.solid);
}

static void sweep_window(Zone *zone, Actor *actor, const Skill *skill, uint32_t window)
{
    const HitWindow *data = &skill->hits.items[window];
    Attacker attacker = attacker_of(actor);
    HitSweep sweep = {&data->shape, actor->previous_position, attacker.position, actor->cast.yaw};
    float lag = actor->cast.lag;
    EntityList near = rewind_near(zone, lag, sweep.to, hit_sweep_reach(&sweep));
    for (size_t index = 0; index < near.count; index++) {
        Entity *target = near.items[index];
        HitBody body = rewind_body(zone, lag, target);
        if (!hit_may_land(zone, &attacker, target) || !hit_sweep_touches(&sweep, body))
            continue;
        Vec3 point = point_of_contact(attacker.position, body);
        if (!collision_line_is_clear(zone->collision, actor_chest(actor), point) ||
            !note_victim(&actor->cast, (CastVictim){target->state.id, window}))
            continue;
        point = rewind_carry(zone, lag, target, point);
        hit_land(zone, &(Hit){&attacker, &data->attack, skill->attack_type, point}, target);
    }
    strike_piece(zone, actor, (Hit){&attacker, &data->attack, .type = skill->attack_type},
                 hit_sweep_reach(&sweep), window);
}

static void sweep_windows(Zone *zone, Entity *entity, const EntityEvent *event)
{
    Actor *actor = actor_of(entity);
    const Skill *skill = actor->cast.skill;
    for (uint32_t window = 0; skill && window < skill->hits.count; window++) {
        const HitWindow *data = &skill->hits.items[window];
        if (cast_age_is_within(event->cast_age, data->from_s, data->to_s))
            sweep_window(zone, actor, skill, window);
    }
}

/* DMG-5: a spray of rays, each of which hurts the first foe in its way. */

static Volley volley_of(Zone *zone, const Actor *actor)
{
    const Cast *cast = &actor->cast;
    Volley volley = {cast->skill, attacker_of(actor), actor_chest(actor), .lag = cast->lag};
    volley.candidates = rewind_near(zone, volley.lag, volley.origin, cast->skill->rays->range_m);
    return volley;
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

static RayEnd trace(const Zone *zone, const Volley *volley, Vec3 direction)
{
    const SkillRays *rays = volley->skill->rays;
    RayHit wall;
    bool blocked =
        collision_cast_ray(zone->collision, volley->origin, direction, rays->range_m, &wall);
    float distance = blocked ? wall.distance : rays->range_m;
    Entity *struck = NULL;
    for (size_t index = 0; index < volley->candidates.count; index++) {
        Entity *target = volley->candidates.items[index];
        Vec3 end = vec3_advance(volley->origin, direction, distance);
        float contact =
            hit_ball_contact(volley->origin, end, 0, rewind_body(zone, volley->lag, target));
        if (contact <= 1 && hit_may_land(zone, &volley->attacker, target)) {
            distance *= contact;
            struck = target;
        }
    }
    return (RayEnd){struck, distance, vec3_advance(volley->origin, direction, distance),
                    blocked && !struck ? wall.solid : 0};
}

static void fire_ray(Zone *zone, const Volley *volley, Vec3 direction)
{
    RayEnd end = trace(zone, volley, direction);
    const SkillRays *rays = volley->skill->rays;
    Attacker attacker = volley->attacker;
    attacker.damage_factor *= damage_falloff(rays, end.distance);
    Hit hit = {&attacker, &rays->attack, volley->skill->attack_type, end.point};
    if (!end.foe) {
        hit_strike_solid(zone, &hit, end.solid);
        return;
    }
    hit.point = rewind_carry(zone, volley->lag, end.foe, end.point);
    hit_land(zone, &hit, end.foe);
}

static void fire_volley(Zone *zone, Actor *actor, const Volley *volley)
{
    const SkillRays *rays = volley->skill->rays;
    float half_angle = half_angle_of(actor);
    for (int ray = 0; ray < rays->count; ray++) {
        /* The first of a spray flies true, so that a good aim never misses by luck alone. */
        float spread = ray == 0 && rays->count > 1 ? 0 : half_angle;
        Vec3 direction = rays->half_pitch > 0 ? fan_out(&zone->rng, &actor->cast, spread)
                                              : scatter(&zone->rng, &actor->cast, spread);
        fire_ray(zone, volley, direction);
    }
}

/* PAL-4: a skill with an interval fires again and again. */
static void keep_firing(Zone *zone, Actor *actor, Tick age)
{
    const Skill *skill = actor->cast.skill;
    Tick first = ticks_from_seconds(skill->fire_s);
    Tick interval = ticks_from_seconds(skill->rays->interval_s);
    if (interval == 0 || age <= first || age >= ticks_from_seconds(skill->can_act_s) ||
        (age - first) % interval != 0)
        return;
    Volley volley = volley_of(zone, actor);
    fire_volley(zone, actor, &volley);
}

/* The rays leave a moment after they were aimed. Rather than rewind past the limit, the aim stays
 * on the foe that it was on. */
static void advance_rays(Zone *zone, Entity *entity, const EntityEvent *event)
{
    Cast *cast = &actor_of(entity)->cast;
    if (!cast->skill || !cast->skill->rays)
        return;
    if (event->cast_age > 0) {
        keep_firing(zone, actor_of(entity), event->cast_age);
        return;
    }
    Volley volley = volley_of(zone, actor_of(entity));
    Vec3 aim = vec3_from_angles(cast->yaw, cast->pitch);
    RayEnd end = trace(zone, &volley, aim);
    if (!end.foe)
        return;
    HitBody seen = rewind_body(zone, volley.lag, end.foe);
    float depth = vec3_dot(vec3_subtract(hit_body_centre(seen), volley.origin), aim);
    Vec3 spot = vec3_advance(volley.origin, aim, fmaxf(depth, seen.size.radius_m));
    cast->mark = (CastMark){end.foe->handle, vec3_subtract(spot, seen.feet)};
}

static void follow_mark(const Zone *zone, const Volley *volley, Cast *cast)
{
    const Entity *foe = entity_get(zone, cast->mark.entity);
    if (!foe || !hit_may_land(zone, &volley->attacker, foe))
        return;
    Vec3 spot = vec3_add(rewind_body(zone, volley->lag, foe).feet, cast->mark.offset);
    Vec3 line = vec3_subtract(spot, volley->origin);
    cast->yaw = vec3_yaw(line);
    cast->pitch = vec3_pitch(line);
}

static void on_skill_fired(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    Actor *actor = actor_of(entity);
    const Skill *skill = actor->cast.skill;
    if (!skill->rays)
        return;
    Volley volley = volley_of(zone, actor);
    follow_mark(zone, &volley, &actor->cast);
    fire_volley(zone, actor, &volley);
}

static void on_skill_advanced(Zone *zone, Entity *entity, const EntityEvent *event)
{
    sweep_windows(zone, entity, event);
    advance_rays(zone, entity, event);
}

const System attacks_system = {
    .listens_to = ACTOR_KINDS,
    .listener
        .on = {[ENTITY_SKILL_FIRED] = on_skill_fired, [ENTITY_SKILL_ADVANCED] = on_skill_advanced},
};
