#include "sim-node/zone/props/hands.h"

#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/character.h"
#include "sim-node/zone/players/roster.h"
#include "sim-node/zone/props/free_spot.h"
#include "sim-node/zone/tables/command_handlers.h"

static const float DROP_GAP_M = 0.05F;

float hands_run_factor(const Hands *hands)
{
    return hands->prop && hands->prop->type->hold ? hands->prop->type->hold->run_factor : 1;
}

const Skill *hands_swing(const Zone *zone, const Hands *hands)
{
    return hands->prop->type->hold ? &prop_kit(zone, hands->prop->type)->swing : NULL;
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
    Hands *hands = &command->player->hands;
    action_enter(zone, &command->player->actor, action);
    hands->ticket = command->ticket;
    hands->has_applied = false;
    hands->outcome = REFUSE_INTERRUPTED;
}

Refusal take_command(Zone *zone, const ZoneCommand *command)
{
    Player *player = command->player;
    if (player->actor.entity.state.action != ACTION_NORMAL)
        return REFUSE_WRONG_STATE;
    if (player->hands.prop)
        return REFUSE_HANDS_FULL;
    uint32_t target = ((const TakeOrder *)command->body)->target;
    Prop *prop = target ? prop_of(entity_find(zone, target)) : nearest_takeable(zone, player);
    Refusal refusal = check_takeable(zone, player, prop);
    if (refusal != ACCEPTED)
        return refusal;
    player->hands.wanted = prop;
    begin(zone, command, ACTION_TAKE);
    return ACCEPTED;
}

Refusal put_down_command(Zone *zone, const ZoneCommand *command)
{
    if (command->player->actor.entity.state.action != ACTION_NORMAL)
        return REFUSE_WRONG_STATE;
    if (!command->player->hands.prop)
        return REFUSE_HANDS_EMPTY;
    begin(zone, command, ACTION_DROP);
    return ACCEPTED;
}

/* Another player may have been quicker, or the prop may have gone. */
static Refusal take(Zone *zone, Player *player)
{
    Prop *prop = player->hands.wanted;
    Refusal refusal = check_takeable(zone, player, prop);
    if (refusal != ACCEPTED)
        return refusal;
    Entity *entity = &prop->rigid.entity;
    rigid_hold(zone, &prop->rigid);
    prop_disturb(zone, prop);
    prop->flight = (PropFlight){0};
    entity->health.fighter.faction = FACTION_NONE;
    entity->state.carrier = player->actor.entity.state.id;
    player->actor.entity.state.carried = entity->state.id;
    player->hands.prop = prop;
    character_arm(zone, player);
    return ACCEPTED;
}

void hands_release(Zone *zone, Player *player, BodyMotion motion)
{
    Prop *prop = player->hands.prop;
    player->hands.prop = NULL;
    character_arm(zone, player);
    player->actor.entity.state.carried = 0;
    prop->rigid.entity.state.carrier = 0;
    prop_disturb(zone, prop);
    prop_let_loose(zone, prop, motion, &player->actor.entity);
}

static Refusal drop(Zone *zone, Player *player)
{
    if (!player->hands.prop)
        return REFUSE_HANDS_EMPTY;
    const Entity *avatar = &player->actor.entity;
    const PhysicsShape *shape = prop_body_shape(zone, player->hands.prop);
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
    const EntityState *state = &player->actor.entity.state;
    Hands *hands = &player->hands;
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
    if (is_handling(actor->entity.state.action))
        advance(zone, player);
    if (!player->hands.prop)
        return;
    Vec3 held = vec3_advance(actor_chest(actor), vec3_from_angles(actor->entity.state.yaw, 0),
                             actor->entity.body.radius_m);
    rigid_show(zone, &player->hands.prop->rigid, collision_clamp(zone->collision, held, 0),
               quat_from_yaw(actor->entity.state.yaw));
}

static void tick(Zone *zone)
{
    if (entity_count(zone, &prop_class) > 0)
        roster_each(zone, tick_player);
}

static void on_state_left(Zone *zone, Entity *entity, const EntityEvent *event)
{
    Hands *hands = &player_of(entity)->hands;
    if (is_handling(event->action))
        ticket_settle(zone, hands->ticket, hands->outcome);
}

/* DIE-2 */
static void on_died(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    drop(zone, player_of(entity));
}

static void on_presence_ended(Zone *zone, const ZoneEvent *event)
{
    Player *player = player_of(event->entity);
    player->hands.has_applied = true;
    drop(zone, player);
}

const System hands_system = {
    .tick = tick,
    .on = {[ZONE_PRESENCE_ENDED] = on_presence_ended},
    .listens_to = KIND_BIT(ENTITY_PLAYER),
    .listener.on = {[ENTITY_STATE_LEFT] = on_state_left, [ENTITY_DIED] = on_died},
};
