/* How a hit lands, where its target was when it was aimed at, and what the map itself does. */
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/core/settings.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/creatures/dormancy.h"

DECLARE_SYSTEM(hits);

/* The longest lag that a pack may allow, and a tick on either side. */
enum { TRAIL_TICKS = TICKS_PER_SECOND / 5 + 2 };

typedef struct {
    Tick tick;
    Vec3 position;
    float yaw;
} Footprint;

/* By tick, in a ring. */
typedef struct {
    Footprint footprints[TRAIL_TICKS];
} Trail;

/* A search allows for creatures up to this fast, in metres a second. */
static const float SPEED_ALLOWANCE = 40;

Attacker attacker_of(const Actor *actor)
{
    const Entity *entity = &actor->entity;
    return (Attacker){
        .handle = entity->handle,
        .entity_id = entity->state.id,
        .player_id = entity->state.player_id,
        .position = entity->state.position,
        .fighter = entity->health.fighter,
        .damage_factor = actor->damage_factor,
    };
}

bool hit_is_pvp(const Zone *zone, const Attacker *attacker, const Entity *target)
{
    return health_is_rival(zone, attacker->player_id, target) &&
           !zone_is_safe_at(zone, attacker->position);
}

bool hit_may_land(const Zone *zone, const Attacker *attacker, const Entity *target)
{
    if (attacker->player_id != 0 && calls_are_backed_up(&zone->calls))
        return false;
    return target->present && health_is_alive(target) && !conditions_make_immune(target) &&
           zone->tick >= target->health.grace_ends &&
           (faction_may_hurt(attacker->fighter.faction, target->health.fighter.faction) ||
            hit_is_pvp(zone, attacker, target));
}

static Damage work_out(Zone *zone, const Hit *hit, const Entity *target)
{
    const DamageRules *rules = &zone->rules->damage;
    const Health *health = &target->health;
    Vec3 centre = hit_body_centre(entity_hit_body(target));
    DamageRoll roll = {
        .roll = damage_roll(hit->attack, &zone->rng) * hit->attacker->damage_factor,
        .element = hit->attack->element,
        .weak_point = health->has_weak_point &&
                      damage_is_from_behind(rules, centre, target->state.yaw, hit->point),
    };
    DamageResult result = damage_compute(rules, &hit->attacker->fighter, &health->fighter, roll);
    return (Damage){
        .attacker = hit->attacker->entity_id,
        .target = target->state.id,
        .amount = result.amount * (health->multipliers ? health->multipliers[hit->type] : 1) *
                  health_damage_factor(zone, hit->attacker->player_id, target),
        .position = hit->point,
        .weak_point = roll.weak_point,
        .element_factor = result.element_factor,
    };
}

void hit_land(Zone *zone, const Hit *hit, Entity *target)
{
    Damage damage = work_out(zone, hit, target);
    Pending pending = {entity_get(zone, hit->attacker->handle), .value = damage.amount};
    zone_publish(zone, (ZoneEvent){ZONE_DAMAGE_PENDING, target, .pending = &pending});
    if (pending.refusal)
        return;
    damage.amount = fmin(pending.value, DAMAGE_LIMIT);
    output_area_event(zone, hit->point, EVENT_DAMAGE, &damage);
    health_lose(zone, target,
                (EntityEvent){ENTITY_HURT, .hit = {hit->attacker, hit->attack,
                                                   .damage = damage.amount, .point = hit->point}});
}

void hit_strike_solid(Zone *zone, const Hit *hit, uint32_t solid)
{
    if (piece_number_of_solid(solid) != 0)
        zone_publish(zone, (ZoneEvent){ZONE_SOLID_STRUCK, .struck = {solid, hit, false}});
}

static Trail *trail_of(const Entity *entity)
{
    return COMPONENT(entity, hits);
}

EntityList rewind_near(Zone *zone, float lag, Vec3 centre, float radius)
{
    float travel = SPEED_ALLOWANCE * lag / TICKS_PER_SECOND;
    return grid_near(zone, entity_kinds_with(TRAIT_HITTABLE), centre, radius + travel);
}

/* A creature leaves none while it is dormant, nor a player outside PvP. It then stood as its next
 * one shows. */
static Footprint footprint_at(const Zone *zone, const Entity *entity, Tick tick)
{
    for (; ACTOR_KINDS & KIND_BIT(entity->state.kind) && tick < zone->tick; tick++) {
        const Footprint *footprint = &trail_of(entity)->footprints[tick % TRAIL_TICKS];
        if (tick > 0 && footprint->tick == tick)
            return *footprint;
    }
    return (Footprint){zone->tick, entity->state.position, entity->state.yaw};
}

static Footprint pose_seen(const Zone *zone, float lag, const Entity *entity)
{
    Tick whole_ticks = (Tick)lag;
    float fraction = lag - (float)whole_ticks;
    Footprint pose = footprint_at(zone, entity, zone->tick - whole_ticks);
    if (fraction > 0) {
        Footprint older = footprint_at(zone, entity, zone->tick - whole_ticks - 1);
        pose.position = vec3_lerp(pose.position, older.position, fraction);
        pose.yaw += angle_between(pose.yaw, older.yaw) * fraction;
    }
    return pose;
}

HitBody rewind_body(const Zone *zone, float lag, const Entity *entity)
{
    Vec3 feet = pose_seen(zone, lag, entity).position;
    feet.y -= entity->origin_height_m;
    return (HitBody){feet, entity->body};
}

Vec3 rewind_carry(const Zone *zone, float lag, const Entity *entity, Vec3 point)
{
    Footprint seen = pose_seen(zone, lag, entity);
    Vec3 offset = vec3_subtract(point, seen.position);
    Vec3 outward = vec3_from_angles(vec3_yaw(offset) + entity->state.yaw - seen.yaw, 0);
    Vec3 carried =
        vec3_advance(entity->state.position, outward, vec3_length(vec3_horizontal(offset)));
    carried.y += offset.y;
    return carried;
}

static void leave_footprint(Zone *zone, Entity *entity)
{
    Footprint *footprints = trail_of(entity)->footprints;
    Footprint *before = &footprints[(zone->tick - 1) % TRAIL_TICKS];
    if (before->tick != zone->tick - 1) /* it has just woken, and may have moved already */
        *before =
            (Footprint){zone->tick - 1, actor_of(entity)->previous_position, entity->state.yaw};
    footprints[zone->tick % TRAIL_TICKS] =
        (Footprint){zone->tick, entity->state.position, entity->state.yaw};
}

/* The map's boxes that kill or hurt whoever sets foot in them. */

/* The first that it has touched in this tick, or NULL. */
static const Hazard *find_touched(const Actor *actor, Hazards hazards)
{
    Vec3 position = actor->entity.state.position;
    for (size_t index = 0; index < hazards.count; index++) {
        if (hazard_is_crossed(&hazards.items[index], actor->previous_position, position))
            return &hazards.items[index];
    }
    return NULL;
}

static Attacker nobody_at(const Entity *victim)
{
    return (Attacker){.position = victim->state.position, .damage_factor = 1};
}

/* MOVE-6: invincible or not. */
static void slay(Zone *zone, Entity *entity)
{
    Attacker nobody = nobody_at(entity);
    AttackData no_attack = {0};
    EntityEvent death = {
        ENTITY_DIED, .hit = {&nobody, &no_attack, entity->health.hp, .old_hp = entity->health.hp}};
    health_set(zone, entity, 0);
    entity_publish(zone, entity, death);
}

/* MOVE-5: only the stun keeps a trap off, and not the grace that follows it. This runs before stuns
 * end, so a player has one step between two hits in which to get away. */
static void spring(Zone *zone, Entity *entity, const Hazard *trap)
{
    if (entity->state.kind != ENTITY_PLAYER || actor_of(entity)->shown.action == ACTION_STUN ||
        conditions_make_immune(entity))
        return;
    Attacker nobody = nobody_at(entity);
    AttackData attack = {.min_damage = trap->damage, .max_damage = trap->damage};
    Hit hit = {.attacker = &nobody, .attack = &attack, .point = entity->state.position};
    hit_land(zone, &hit, entity);
}

static void check_actor(Zone *zone, Actor *actor)
{
    if (!health_is_alive(&actor->entity))
        return;
    const Hazard *trap = find_touched(actor, zone->map->traps);
    if (find_touched(actor, zone->map->kill_zones))
        slay(zone, &actor->entity);
    else if (trap)
        spring(zone, &actor->entity, trap);
}

static void tick(Zone *zone)
{
    creatures_each_awake(zone, leave_footprint);
    EntityList players = actors_active(zone, ACTIVE_PLAYERS);
    for (size_t index = 0; zone_allows_pvp(zone) && index < players.count; index++)
        leave_footprint(zone, players.items[index]);
    if (zone->map->kill_zones.count > 0 || zone->map->traps.count > 0)
        actor_each_active(zone, check_actor);
}

const System hits_system = {
    .component = {ACTOR_KINDS, sizeof(Trail)},
    .tick = {[PHASE_HAZARDS] = tick},
};
