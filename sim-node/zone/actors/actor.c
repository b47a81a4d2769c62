#include "sim-node/zone/actors/actor.h"

#include "core/prefetch.h"
#include "motion/effort.h"
#include "motion/solid_set.h"
#include "sim-node/zone/actors/status.h"
#include "sim-node/zone/core/hash.h"
#include "sim-node/zone/core/system.h"

DECLARE_SYSTEM(actors);

typedef struct {
    EntityList actors;
    Tick listed_at;
} Listed;

typedef struct {
    Listed active[ACTIVE_LIST_COUNT];
} Actors;

/* MOVE-4: a roll begins invincible. */
static void enter_roll(Zone *zone, Entity *entity)
{
    double seconds = zone->rules->movement.roll.invincible_s;
    if (seconds > 0)
        condition_add(zone, entity, CONDITION_INVINCIBLE, seconds);
}

static void tick_stun(Zone *zone, Entity *entity)
{
    Actor *actor = actor_of(entity);
    if (zone->tick >= actor->action.stun_ends && !actor->action.is_stun_held)
        action_enter(zone, actor, ACTION_NORMAL);
}

static void exit_stun(UNUSED Zone *zone, Entity *entity)
{
    actor_of(entity)->action.stun_ends = 0;
}

static void enter_dead(Zone *zone, Entity *entity)
{
    condition_add(zone, entity, CONDITION_DEAD, 0);
}

static void exit_dead(UNUSED Zone *zone, Entity *entity)
{
    condition_remove(entity, CONDITION_DEAD);
}

/* A cast's own timeline takes it through ACTION and CAN_ACTION, and a player's gait through ROLL,
 * FALL and GLIDE. */
static const State states[ACTION_STATE_COUNT] = {
    [ACTION_ROLL] = {.enter = enter_roll},
    [ACTION_STUN] = {.tick = tick_stun, .exit = exit_stun},
    [ACTION_DEAD] = {.enter = enter_dead, .exit = exit_dead},
};

static void action_start(Zone *zone, Actor *actor)
{
    actor->shown.action_start = zone->tick;
    machine_start(zone, &actor->entity, &actor->action.machine, states);
}

static void action_tick(Zone *zone, Actor *actor)
{
    machine_tick(zone, &actor->entity, &actor->action.machine);
}

void action_enter(Zone *zone, Actor *actor, ActionState next)
{
    Entity *entity = &actor->entity;
    entity_publish(zone, entity, (EntityEvent){ENTITY_STATE_LEFT, .action = actor->shown.action});
    actor->shown.action = next;
    actor->shown.action_start = zone->tick;
    machine_switch(zone, entity, &actor->action.machine, (int)next);
    entity_publish(zone, entity, (EntityEvent){ENTITY_STATE_ENTERED, .action = next});
}

bool action_permits(const Actor *actor, Permission permission)
{
    return character_may(actor->shown.action, actor->is_rooted, permission);
}

void action_stun(Zone *zone, Actor *actor, double seconds)
{
    Tick ends = zone_tick_after(zone, seconds);
    if (!health_is_alive(&actor->entity) || ends <= actor->action.stun_ends)
        return;
    action_enter(zone, actor, ACTION_STUN);
    actor->action.stun_ends = ends;
}

void action_hold_stun(Zone *zone, Actor *actor, bool is_held)
{
    actor->action.is_stun_held = is_held;
    if (is_held && health_is_alive(&actor->entity) && actor->shown.action != ACTION_STUN)
        action_enter(zone, actor, ACTION_STUN);
}

static void set_value(Actor *actor, double value)
{
    actor->stamina.value = fmin(fmax(value, 0), actor->stamina.max);
    actor->shown.stamina = (float)actor->stamina.value;
}

void stamina_set_max(Actor *actor, double max)
{
    actor->stamina.max = max;
    set_value(actor, actor->stamina.value);
}

void stamina_fill(Actor *actor)
{
    set_value(actor, actor->stamina.max);
}

static void stamina_tick(const Zone *zone, Actor *actor)
{
    Tick rested = zone->tick - actor->stamina.dropped_at;
    set_value(actor, actor->stamina.value + effort_refill(&zone->rules->stamina, rested));
}

bool stamina_covers(const Actor *actor, double cost)
{
    return effort_is_affordable(actor->stamina.value, cost);
}

void stamina_spend(const Zone *zone, Actor *actor, double cost)
{
    if (cost <= 0)
        return;
    set_value(actor, actor->stamina.value - cost);
    actor->stamina.dropped_at = zone->tick;
}

void stamina_change(const Zone *zone, Actor *actor, double amount)
{
    if (amount < 0)
        stamina_spend(zone, actor, -amount);
    else
        set_value(actor, actor->stamina.value + amount);
}

/* Unlike spending, damage that empties it stuns. */
static void stamina_damage(Zone *zone, Actor *actor, double amount)
{
    stamina_spend(zone, actor, amount);
    if (amount <= 0 || actor->stamina.value > STAMINA_TOLERANCE)
        return;
    stamina_fill(actor);
    if (!actor->stamina.breaks_without_stun)
        action_stun(zone, actor, zone->rules->stamina.break_stun_s);
}

void knockback_slide(Actor *actor, Vec3 way, Tick ticks)
{
    Knockback *knockback = &actor->knockback;
    knockback->ticks_left = ticks > 0 ? ticks : 1;
    float seconds = (float)ticks_to_seconds(knockback->ticks_left);
    knockback->velocity = vec3_scale(vec3_horizontal(way), 1 / seconds);
}

/* This tick's share of the slide, or zero. */
static Vec3 knockback_take_velocity(Actor *actor)
{
    if (actor->knockback.ticks_left == 0)
        return (Vec3){0};
    actor->knockback.ticks_left--;
    return actor->knockback.velocity;
}

static void knock_back(Zone *zone, Entity *entity, const EntityEvent *event)
{
    Actor *actor = actor_of(entity);
    float distance = (float)(event->hit.attack->knock_m * actor->knockback.factor);
    if (distance <= 0)
        return;
    Vec3 away = vec3_subtract(entity->state.position, event->hit.attacker->position);
    knockback_slide(actor, vec3_scale(vec3_normalise(vec3_horizontal(away)), distance),
                    ticks_from_seconds(zone->rules->damage.knockback_s));
}

void actor_init(Zone *zone, Actor *actor, Faction faction)
{
    Entity *entity = &actor->entity;
    entity->health.fighter.faction = faction;
    actor->body = motion_body(&zone->rules->movement, entity->body);
    actor->chest_height_m = entity->body.height_m / 2;
    actor->damage_factor = 1;
    actor->speed_factor = 1;
    actor->knockback.factor = 1;
    action_start(zone, actor);
    actor_place(zone, actor, entity->state.position, entity->state.yaw);
}

bool actor_rebind(Zone *zone, Actor *actor)
{
    const Skill *skill = actor->cast.skill;
    actor->body = motion_body(&zone->rules->movement, actor->entity.body);
    return !skill || skill == content_skill_by_id(zone->content, skill->id);
}

void actor_resume(Zone *zone, Actor *actor, Cooldowns cooldowns, Tick stun_ends)
{
    actor->cooldowns = cooldowns;
    cooldowns_show(zone, &actor->cooldowns, actor->shown.cooldowns);
    if (stun_ends > zone->tick)
        action_stun(zone, actor, ticks_to_seconds(stun_ends - zone->tick));
}

void actor_place(Zone *zone, Actor *actor, Vec3 position, float yaw)
{
    actor->motion = motion_place(zone->collision, &actor->body, position, yaw);
    actor->knockback.ticks_left = 0;
    actor_finish_move(zone, actor);
    actor->previous_position = actor->motion.position;
}

void actor_finish_move(Zone *zone, Actor *actor)
{
    actor->previous_position = actor->entity.state.position;
    actor_face(actor, actor->cast.skill ? actor->cast.yaw : actor->motion.yaw);
    if (vec3_distance(actor->previous_position, actor->motion.position) != 0)
        entity_move(zone, &actor->entity, actor->motion.position);
}

bool actor_is_at_rest(const Zone *zone, const Actor *actor)
{
    enum { SETTLING_TICKS = 2 };
    return zone->tick - entity_touched_at(zone, &actor->entity) > SETTLING_TICKS &&
           actor->entity.state.conditions == 0 && actor->shown.action == ACTION_NORMAL &&
           actor->motion.mode == MOTION_GROUNDED && actor->knockback.ticks_left == 0 &&
           actor->stamina.value == actor->stamina.max && !status_has_effect_due(zone, actor);
}

void actor_prefetch(const Actor *actor)
{
    entity_prefetch(&actor->entity);
    prefetch_line(&actor->shown.action);
    prefetch_line(&actor->motion.mode);
    prefetch(&actor->stamina, sizeof actor->stamina + sizeof actor->knockback);
}

bool actor_move_forced(Zone *zone, Actor *actor)
{
    Vec3 velocity = vec3_add(knockback_take_velocity(actor), cast_dash_velocity(zone, actor));
    if (velocity.x == 0 && velocity.z == 0)
        return false;
    motion_step_velocity(zone->collision, &actor->body, velocity, &actor->motion);
    return true;
}

void actor_face(Actor *actor, float yaw)
{
    actor->motion.yaw = yaw;
    actor->entity.state.yaw = yaw;
}

Vec3 actor_chest(const Actor *actor)
{
    return vec3_add(actor->entity.state.position, (Vec3){0, actor->chest_height_m, 0});
}

static void visit_present(Zone *zone, EntityList actors, ActorVisitor *visit)
{
    size_t cursor = 0;
    for (Entity *actor; (actor = actors_next_present(actors, &cursor));)
        visit(zone, actor_of(actor));
}

void actor_each_active(Zone *zone, ActorVisitor *visit)
{
    visit_present(zone, actors_active(zone, ACTIVE_PLAYERS), visit);
    visit_present(zone, actors_active(zone, ACTIVE_CREATURES), visit);
}

static void tick_actor(Zone *zone, Actor *actor)
{
    conditions_tick(zone, &actor->entity);
    stamina_tick(zone, actor);
    action_tick(zone, actor);
}

static void tick(Zone *zone)
{
    actor_each_active(zone, tick_actor);
}

/* DIE-1: at 0 HP an actor is dead. */
static void on_died(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    action_enter(zone, actor_of(entity), ACTION_DEAD);
}

static void on_hurt(Zone *zone, Entity *entity, const EntityEvent *event)
{
    if (health_is_alive(entity))
        stamina_damage(zone, actor_of(entity), event->hit.attack->stamina_damage);
    knock_back(zone, entity, event);
}

void actors_set_active(Zone *zone, ActiveList list, EntityList actors)
{
    Actors *state = SYSTEM_STATE(zone, actors);
    state->active[list] = (Listed){actors, zone->tick};
}

EntityList actors_active(const Zone *zone, ActiveList list)
{
    const Actors *state = SYSTEM_STATE(zone, actors);
    ASSERT(state->active[list].listed_at == zone->tick);
    return state->active[list].actors;
}

void actor_hash(UNUSED const Zone *zone, Entity *entity, uint64_t *hash)
{
    const Actor *actor = actor_of(entity);
    FOLD_VALUE(hash, actor->motion.velocity);
    fold(hash, actor->motion.mode);
    FOLD_VALUE(hash, actor->stamina.value);
    for (size_t index = 0; actor->status && index < actor->status->content->attributes.count;
         index++)
        FOLD_VALUE(hash, actor->status->attributes[index].value);
}

/* One that stands still does not look at its surroundings by itself. */
static void meet_changed_solids(Zone *zone, Actor *actor, const SolidSet *changed)
{
    Vec3 feet = actor->motion.position;
    Bounds body = {feet, {feet.x, feet.y + actor->body.height, feet.z}};
    if (!solid_set_touches(changed, bounds_widen(body, actor->body.radius)))
        return;
    Vec3 knee = {feet.x, feet.y + actor->body.step_height, feet.z};
    float ground = collision_ground(zone->collision, knee, actor->body.radius).height;
    if (ground > feet.y + SOLID_SKIN_M || !motion_is_clear(zone->collision, &actor->body, feet))
        actor_place(zone, actor, feet, actor->motion.yaw);
    else if (ground < feet.y - SOLID_SKIN_M)
        actor->motion.mode = MOTION_AIRBORNE;
}

static void on_solids_changed(Zone *zone, const ZoneEvent *event)
{
    for (size_t index = 0; index < entity_class_count; index++) {
        const EntityClass *class = entity_classes[index];
        uint32_t cursor = 0;
        for (Actor *actor;
             ACTOR_KINDS & KIND_BIT(class->kind) && (actor = entity_next(zone, class, &cursor));)
            meet_changed_solids(zone, actor, event->changed);
    }
}

const System actors_system = {
    .state_size = sizeof(Actors),
    .tick = {[PHASE_ACTIONS] = tick},
    .on = {[ZONE_SOLIDS_CHANGED] = on_solids_changed},
    .listens_to = ACTOR_KINDS,
    .listener.on = {[ENTITY_DIED] = on_died, [ENTITY_HURT] = on_hurt},
};
