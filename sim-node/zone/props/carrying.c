/* PROP-3, HOLD-1 to HOLD-3: taking a prop, and putting it down, swinging it or throwing it. */
#include "motion/box_queries.h"
#include "motion/solid_set.h"
#include "rules/destruction.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"
#include "sim-node/zone/props/props.h"

#include <string.h>

DECLARE_SYSTEM(carrying);

typedef struct {
    Prop *prop;           /* carried, or NULL */
    Prop *wanted;         /* by the take that is under way */
    CommandTicket ticket; /* of that take, or of a drop */
    bool has_applied;
    Refusal outcome;
    uint64_t swing_serial;  /* the last cast that wore the prop, */
    size_t victims_counted; /* and for how many of its victims */
} Hands;

static const float DROP_GAP_M = 0.05F;

static Hands *hands_of(const Player *player)
{
    return COMPONENT(&player->actor.entity, carrying);
}

static float run_factor_of(const PropType *type)
{
    return type->hold ? type->hold->run_factor : 1;
}

/* What an attack with the carried prop casts. NULL if it cannot be swung. */
static const Skill *hands_swing(const Zone *zone, const Hands *hands)
{
    return hands->prop->type->hold ? &prop_shapes(zone, hands->prop->type)->swing : NULL;
}

static Refusal check_takeable(Zone *zone, const Player *player, const Prop *prop)
{
    const PhysicsRules *rules = &zone->rules->physics;
    if (!prop || !rigid_is_loose(&prop->rigid))
        return REFUSE_NO_SUCH_TARGET;
    if (prop->type->mass > rules->carry_mass)
        return REFUSE_TOO_HEAVY;
    Vec3 middle = prop->rigid.entity.state.position;
    const Actor *actor = &player->actor;
    Vec3 feet = actor->entity.state.position;
    Vec3 hand = {feet.x, fminf(fmaxf(middle.y, feet.y), feet.y + actor->body.height), feet.z};
    if (vec3_distance(hand, middle) > rules->reach_m ||
        !collision_line_is_clear(zone->collision, actor_chest(actor), middle))
        return REFUSE_OUT_OF_REACH;
    return ACCEPTED;
}

static Prop *nearest_takeable(Zone *zone, const Player *player)
{
    const Entity *avatar = &player->actor.entity;
    EntityList near = grid_near(zone, KIND_BIT(ENTITY_PROP), avatar->state.position,
                                zone->rules->physics.reach_m);
    Entity *nearest = NULL;
    for (size_t index = 0; index < near.count; index++) {
        Entity *entity = near.items[index];
        if (check_takeable(zone, player, prop_of(entity)) == ACCEPTED &&
            (!nearest || entity_distance(avatar, entity) < entity_distance(avatar, nearest)))
            nearest = entity;
    }
    return prop_of(nearest);
}

static void begin(Zone *zone, const ZoneCommand *command, ActionState action)
{
    Hands *hands = hands_of(command->player);
    action_enter(zone, &command->player->actor, action);
    hands->ticket = command->ticket;
    hands->has_applied = false;
    hands->outcome = REFUSE_INTERRUPTED;
}

Refusal take_command(Zone *zone, const ZoneCommand *command)
{
    Player *player = command->player;
    if (player->actor.shown.action != ACTION_NORMAL)
        return REFUSE_WRONG_STATE;
    if (hands_of(player)->prop)
        return REFUSE_HANDS_FULL;
    uint32_t target = ((const TakeOrder *)command->body)->target;
    Prop *prop = target ? prop_of(entity_find(zone, target)) : nearest_takeable(zone, player);
    Refusal refusal = check_takeable(zone, player, prop);
    if (refusal != ACCEPTED)
        return refusal;
    hands_of(player)->wanted = prop;
    begin(zone, command, ACTION_TAKE);
    return ACCEPTED;
}

Refusal put_down_command(Zone *zone, const ZoneCommand *command)
{
    if (command->player->actor.shown.action != ACTION_NORMAL)
        return REFUSE_WRONG_STATE;
    if (!hands_of(command->player)->prop)
        return REFUSE_HANDS_EMPTY;
    begin(zone, command, ACTION_DROP);
    return ACCEPTED;
}

/* Another player may have been quicker, or the prop may have gone. */
static Refusal take(Zone *zone, Player *player)
{
    Prop *prop = hands_of(player)->wanted;
    Refusal refusal = check_takeable(zone, player, prop);
    if (refusal != ACCEPTED)
        return refusal;
    Entity *entity = &prop->rigid.entity;
    rigid_hold(zone, &prop->rigid);
    prop_disturb(zone, prop);
    prop->flight = (PropFlight){0};
    entity->health.fighter.faction = FACTION_NONE;
    prop_of(entity)->carrier = player->actor.entity.state.id;
    player->shown.carried = entity->state.id;
    hands_of(player)->prop = prop;
    player->walking.burden_factor = run_factor_of(prop->type);
    character_arm(zone, player);
    return ACCEPTED;
}

/* Leaves the hands empty, and the prop loose with this motion. */
static void hands_release(Zone *zone, Player *player, BodyMotion motion)
{
    Prop *prop = hands_of(player)->prop;
    hands_of(player)->prop = NULL;
    player->shown.carried = 0;
    character_arm(zone, player);
    prop->carrier = 0;
    prop_disturb(zone, prop);
    prop_let_loose(zone, prop, motion, &player->actor.entity);
}

static Refusal drop(Zone *zone, Player *player)
{
    if (!hands_of(player)->prop)
        return REFUSE_HANDS_EMPTY;
    const Entity *avatar = &player->actor.entity;
    const PhysicsShape *shape = prop_body_shape(zone, hands_of(player)->prop);
    Vec3 ahead = vec3_advance(avatar->state.position, vec3_from_angles(avatar->state.yaw, 0),
                              avatar->body.radius_m + shape->radius + DROP_GAP_M);
    Vec3 chest = actor_chest(&player->actor);
    SpotSearch search = {shape, quat_from_yaw(avatar->state.yaw), zone_ground_at(zone, ahead),
                         &chest};
    hands_release(zone, player,
                  (BodyMotion){spot_find(zone, &search), .rotation = search.rotation});
    return ACCEPTED;
}

static bool is_handling(ActionState action)
{
    return action == ACTION_TAKE || action == ACTION_DROP;
}

static void advance(Zone *zone, Player *player)
{
    const PhysicsRules *rules = &zone->rules->physics;
    const ActorState *state = &player->actor.shown;
    Hands *hands = hands_of(player);
    if (!hands->has_applied && zone_has_waited(zone, state->action_start, rules->handle_apply_s)) {
        hands->has_applied = true;
        hands->outcome = state->action == ACTION_TAKE ? take(zone, player) : drop(zone, player);
    }
    if (zone_has_waited(zone, state->action_start, rules->handle_s))
        action_enter(zone, &player->actor, ACTION_NORMAL);
}

static void tick_player(Zone *zone, Player *player)
{
    const Actor *actor = &player->actor;
    if (is_handling(actor->shown.action))
        advance(zone, player);
    if (!hands_of(player)->prop)
        return;
    Vec3 held = vec3_advance(actor_chest(actor), vec3_from_angles(actor->entity.state.yaw, 0),
                             actor->entity.body.radius_m);
    rigid_show(zone, &hands_of(player)->prop->rigid, collision_clamp(zone->collision, held, 0),
               quat_from_yaw(actor->entity.state.yaw));
}

static void tick(Zone *zone)
{
    if (entity_count(zone, &prop_class) > 0)
        players_each(zone, tick_player);
}

static void on_state_left(Zone *zone, Entity *entity, const EntityEvent *event)
{
    Hands *hands = hands_of(player_of(entity));
    if (is_handling(event->action))
        ticket_settle(zone, hands->ticket, hands->outcome);
}

/* DIE-2: a player who dies drops what they carry. */
static void on_died(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    drop(zone, player_of(entity));
}

static void on_presence_ended(Zone *zone, const ZoneEvent *event)
{
    Player *player = player_of(event->entity);
    hands_of(player)->has_applied = true;
    drop(zone, player);
}

/* HOLD-3: a swung prop wears with each victim, and breaks on the first after it is worn out. */

static void break_in_hand(Zone *zone, Player *player)
{
    Prop *prop = hands_of(player)->prop;
    const CommonState *held = &prop->rigid.entity.state;
    Blow blow = {
        .point = held->position,
        .direction = vec3_from_angles(player->actor.cast.yaw, 0),
        .scatter = 1,
    };
    prop->rigid.credit = credit_to(zone, attacker_of(&player->actor));
    hands_release(zone, player, (BodyMotion){held->position, .rotation = prop->rigid.rotation});
    if (rigid_is_loose(&prop->rigid))
        strain_break(zone, prop, &blow);
}

static void on_skill_advanced(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    Player *player = player_of(entity);
    Hands *hands = hands_of(player);
    const Cast *cast = &player->actor.cast;
    if (!hands->prop || !cast->skill || cast->victim_count == 0 ||
        cast->skill != hands_swing(zone, hands))
        return;
    uint32_t *durability = &hands->prop->durability;
    if (hands->swing_serial != cast->serial) {
        hands->swing_serial = cast->serial;
        hands->victims_counted = 0;
        if (*durability == 0) {
            break_in_hand(zone, player);
            return;
        }
    }
    size_t wear = cast->victim_count - hands->victims_counted;
    hands->victims_counted = cast->victim_count;
    *durability = wear < *durability ? *durability - (uint32_t)wear : 0;
}

/* PROP-3: the throw skill, without its costs and its sphere. */
static Skill *skill_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, carrying);
}

/* Derives what a throw casts from the zone's pack. No such cast may be under way. */
static void throw_renew_skill(Zone *zone)
{
    Skill *skill = skill_of(zone);
    *skill = *zone->rules->player.throw_skill;
    memset(skill->costs, 0, sizeof skill->costs);
    skill->projectile = NULL;
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    throw_renew_skill(zone);
    return true;
}

Refusal throw_command(Zone *zone, const ZoneCommand *command)
{
    if (!hands_of(command->player)->prop)
        return REFUSE_HANDS_EMPTY;
    const Aim *aim = command->body;
    CastOrder order = {skill_of(zone), angle_between(0, aim->yaw), aim->pitch,
                       .ticket = command->ticket};
    return cast_begin(zone, &command->player->actor, order);
}

void throw_begin(const Zone *zone, Prop *prop, Attacker thrower, float scatter)
{
    prop->flight = (PropFlight){
        .under_way = true,
        .scatter = scatter,
        .thrower = thrower,
        .began_at = zone->tick,
    };
    prop->rigid.credit = credit_to(zone, thrower);
}

static void on_skill_fired(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    Player *player = player_of(entity);
    const Actor *actor = &player->actor;
    Prop *prop = hands_of(player)->prop;
    if (!prop || actor->cast.skill != skill_of(zone))
        return;
    const PhysicsRules *rules = &zone->rules->physics;
    Vec3 aim = vec3_from_angles(actor->cast.yaw, actor->cast.pitch);
    throw_begin(zone, prop, attacker_of(actor),
                throw_scatter(rules, vec3_from_angles(actor->cast.yaw, 0), aim));
    BodyMotion motion = {
        .position = actor_chest(actor),
        .rotation = quat_from_yaw(actor->cast.yaw),
        .velocity = vec3_advance(walker_velocity(actor), aim, throw_speed(rules, prop->type->mass)),
    };
    hands_release(zone, player, motion);
}

/* The solid of a piece that has this point on its surface, or 0. */
static uint32_t piece_solid_at(const Zone *zone, Vec3 point)
{
    float nearest = 0.15F;
    uint32_t found = 0;
    SolidSearch search;
    solid_search_begin(&search, zone->solids, NULL, bounds_widen((Bounds){point, point}, nearest));
    for (const Solid *solid; (solid = solid_search_next(&search));) {
        float distance = piece_number_of_solid(solid->id) != 0
                             ? vec3_distance(point, box_nearest(solid, point))
                             : INFINITY;
        found = distance < nearest ? solid->id : found;
        nearest = fminf(nearest, distance);
    }
    return found;
}

void throw_meet(Zone *zone, Prop *prop, Entity *other, Vec3 point, float speed)
{
    PropFlight *flight = &prop->flight;
    double damage = throw_damage(&zone->rules->physics, prop->type->mass, speed);
    if (!flight->under_way || flight->has_hurt || damage == 0)
        return;
    AttackData attack = {.min_damage = damage, .max_damage = damage};
    Hit hit = {&flight->thrower, &attack, ATTACK_NORMAL, point};
    if (other && hit_may_land(zone, &flight->thrower, other)) {
        flight->has_hurt = true;
        hit_land(zone, &hit, other);
    } else if (!other && !flight->has_struck_piece) {
        uint32_t solid = piece_solid_at(zone, point);
        flight->has_struck_piece = solid != 0;
        hit_strike_solid(zone, &hit, solid);
    }
}

static void on_attack_choosing(Zone *zone, const ZoneEvent *event)
{
    const Hands *hands = hands_of(player_of(event->entity));
    if (hands->prop)
        event->attack->skill = hands_swing(zone, hands);
}

/* A prop is in use while anyone carries it or is reaching for it. */
static void on_removal_asked(Zone *zone, const ZoneEvent *event)
{
    const Prop *prop = prop_of(event->entity);
    uint32_t cursor = 0;
    for (const Player *player; prop && (player = entity_next(zone, &player_class, &cursor));)
        *event->is_in_use |= hands_of(player)->prop == prop || hands_of(player)->wanted == prop;
}

static void on_old_packs_unused(Zone *zone, UNUSED const ZoneEvent *event)
{
    throw_renew_skill(zone);
}

static bool rebind(Zone *zone, Entity *entity)
{
    const Prop *prop = hands_of(player_of(entity))->prop;
    if (prop)
        player_of(entity)->walking.burden_factor =
            run_factor_of(content_prop_by_id(zone->content, prop->type->id));
    return true;
}

const System carrying_system = {
    .state_size = sizeof(Skill),
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(Hands), rebind},
    .start = start,
    .tick = {[PHASE_CARRYING] = tick},
    .on = {[ZONE_PRESENCE_ENDED] = on_presence_ended,
           [ZONE_ATTACK_CHOOSING] = on_attack_choosing,
           [ZONE_REMOVAL_ASKED] = on_removal_asked,
           [ZONE_OLD_PACKS_UNUSED] = on_old_packs_unused},
    .listens_to = KIND_BIT(ENTITY_PLAYER),
    .listener.on = {[ENTITY_STATE_LEFT] = on_state_left,
                    [ENTITY_DIED] = on_died,
                    [ENTITY_SKILL_FIRED] = on_skill_fired,
                    [ENTITY_SKILL_ADVANCED] = on_skill_advanced},
};
