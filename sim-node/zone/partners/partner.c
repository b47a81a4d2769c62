/* PAL-2 to PAL-4: the creature that is out, what it attends to, and its skill. */
#include "motion/input.h"
#include "sim-node/zone/actors/status.h"
#include "sim-node/zone/bosses/boss.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/partners/partners.h"

#include <string.h>

/* So that a pack which has lowered a species' HP kills nothing. */
static const double LEAST_HP = 1e-3;

typedef enum {
    DUTY_WANDER,
    DUTY_FOLLOW,
    DUTY_FIGHT,
    DUTY_WORK,
    DUTY_SERVE,
    DUTY_NONE,
    DUTY_COUNT,
} Duty;

Creature *partner_of(const Zone *zone, const Player *player)
{
    Entity *entity = entity_get(zone, party_of(player)->partner);
    return entity ? creature_of(entity) : NULL;
}

Player *partner_owner(const Zone *zone, const Entity *entity)
{
    bool is_partner =
        entity->state.kind == ENTITY_CREATURE && ((const Creature *)entity)->shown.owner != 0;
    return is_partner ? player_find(zone, entity->state.player_id) : NULL;
}

static bool is_reserved(Zone *zone, Player *player, const PalView *pal)
{
    bool reserved = pal->reserved;
    zone_publish(zone, (ZoneEvent){ZONE_SUMMON_ASKED, &player->actor.entity,
                                   .summon = {pal->id, &reserved}});
    return reserved;
}

Refusal partner_check(Zone *zone, Player *player, uint64_t pal_id)
{
    const PalView *pal = party_pal(player, pal_id);
    if (!pal)
        return REFUSE_NO_SUCH_PAL;
    if (!content_species(zone->content, pal->species))
        return REFUSE_UNKNOWN_SPECIES;
    if (pal_id != player->pal_out && is_reserved(zone, player, pal))
        return REFUSE_PAL_IS_RESERVED;
    return party_member(party_of(player), pal_id)->condition.revives_at_ms ? REFUSE_PAL_IS_DEAD
                                                                           : ACCEPTED;
}

/* To the right if no wall is in the way and it has room, and else a quarter turn on, and so on. */
static Vec3 place_beside(const Zone *zone, const Actor *owner, BodySize size)
{
    MotionBody body = motion_body(&zone->rules->movement, size);
    const CommonState *state = &owner->entity.state;
    Vec3 chest = actor_chest(owner);
    for (int side = 1; side <= SIDE_COUNT; side++) {
        Vec3 outward = vec3_from_angles(state->yaw - (float)side * FULL_TURN / SIDE_COUNT, 0);
        Vec3 offset = vec3_scale(outward, zone->rules->partners.beside_m);
        Vec3 place = zone_ground_at(zone, vec3_add(state->position, offset));
        if (collision_line_is_clear(zone->collision, chest, vec3_add(chest, offset)) &&
            motion_place(zone->collision, &body, place, 0).position.y <= chest.y)
            return place;
    }
    return state->position;
}

/* Puts it on free ground at its owner's side. */
static void partner_place(Zone *zone, const Player *owner, Creature *partner)
{
    route_stop(&partner->route);
    actor_place(zone, &partner->actor,
                place_beside(zone, &owner->actor, partner->actor.entity.body),
                owner->actor.entity.state.yaw);
}

void partner_stop_casting(Zone *zone, Creature *partner)
{
    pattern_cancel(zone, &partner->actor.entity);
    if (partner->actor.cast.skill)
        action_enter(zone, &partner->actor, ACTION_NORMAL);
}

static void take_individual(Zone *zone, Creature *partner, const PalView *pal)
{
    creature_set_individual(zone, partner,
                            individual_of(zone->content, pal->sex, pal->talents, pal->traits));
}

/* EVO-1: its body changes, and so it comes out afresh, where it stood and with its work order. */
static void take_new_form(Zone *zone, Player *player)
{
    Party *party = party_of(player);
    uint64_t pal_id = player->pal_out;
    CommonState old = partner_of(zone, player)->actor.entity.state;
    Worker order = party->ai.worker;
    partner_store(zone, player);
    if (partner_bring_out(zone, player, pal_id) != ACCEPTED) {
        party->unsaved = true;
        return;
    }
    actor_place(zone, &partner_of(zone, player)->actor, old.position, old.yaw);
    party->ai.worker = (Worker){order.resource, order.store, .hurried = order.hurried};
}

void partner_follow_view(Zone *zone, Player *player)
{
    const PalView *pal = party_pal(player, player->pal_out);
    Creature *partner = partner_of(zone, player);
    text_copy(partner->shown.name, ENTITY_NAME_SIZE, text_or_empty(pal->name));
    partner->shown.xp = (uint32_t)pal->xp;
    if (!health_is_alive(&partner->actor.entity))
        return;
    take_individual(zone, partner, pal);
    if ((uint32_t)pal->level != partner->actor.shown.level)
        creature_set_level(zone, partner, pal->level);
    if (!text_equal(pal->species, partner->species->key))
        take_new_form(zone, player);
}

PalTimers partner_timers(const Zone *zone, const Player *owner)
{
    const Creature *partner = partner_of(zone, owner);
    const Actor *actor = &partner->actor;
    PalTimers timers = {
        .cooldowns = actor->cooldowns,
        .stun_ends = actor->action.stun_ends,
        .stamina_missing = actor->stamina.max - actor->stamina.value,
    };
    memcpy(timers.pattern_ready_at, patterns_of(partner)->ready_at, sizeof timers.pattern_ready_at);
    return timers;
}

static void restore(Zone *zone, Creature *partner, const PalView *pal, PartyMember *member)
{
    Actor *actor = &partner->actor;
    const PalTimers *timers = &member->timers;
    double hp_lost = member->condition.hp_lost;
    status_restore(zone, actor, member->status);
    party_keep_status(member, (Bytes){0});
    take_individual(zone, partner, pal);
    double max_hp = actor->entity.health.max_hp;
    health_init(&actor->entity, fmax(max_hp - hp_lost, LEAST_HP), max_hp);
    member->condition.hp_lost = hp_lost;
    stamina_fill(actor);
    stamina_spend(zone, actor, timers->stamina_missing);
    actor_resume(zone, actor, timers->cooldowns, timers->stun_ends);
    memcpy(patterns_of(partner)->ready_at, timers->pattern_ready_at,
           sizeof timers->pattern_ready_at);
}

static void halt(Zone *zone, Entity *owner)
{
    route_stop(&partner_for(zone, owner)->route);
}

static PartnerAi *ai_of(Entity *owner)
{
    return &party_of(player_of(owner))->ai;
}

static void plan_stroll(Zone *zone, Entity *owner)
{
    const PartnerRules *rules = &zone->rules->partners;
    double wait_s = rng_between(&zone->rng, rules->wander_min_s, rules->wander_max_s);
    ai_of(owner)->next_stroll = zone_tick_after(zone, wait_s);
}

static void tick_wander(Zone *zone, Entity *owner)
{
    if (zone->tick < ai_of(owner)->next_stroll)
        return;
    Creature *partner = partner_for(zone, owner);
    Vec3 goal =
        zone_random_ground_in_sight(zone, owner->state.position, zone->rules->partners.wander_m);
    route_go_to(&partner->route, goal, partner->species->speed);
    plan_stroll(zone, owner);
}

static void tick_follow(Zone *zone, Entity *owner)
{
    const PartnerRules *rules = &zone->rules->partners;
    Creature *partner = partner_for(zone, owner);
    if (entity_distance(owner, &partner->actor.entity) <= rules->teleport_m)
        route_go_to(&partner->route, owner->state.position, rules->follow_speed);
    else if (actor_of(owner)->motion.mode == MOTION_GROUNDED)
        partner_place(zone, player_of(owner), partner);
}

/* AI-2: it fights as it did in the wild, and a boss with its patterns. */
static void tick_fight(Zone *zone, Entity *owner)
{
    Creature *partner = partner_for(zone, owner);
    Entity *entity = &partner->actor.entity;
    const Entity *target = entity_get(zone, ai_of(owner)->target);
    if (!partner->species->boss)
        wild_ai_provoke(zone, entity, target->handle);
    else if (!pattern_is_running(entity) && !pattern_try(zone, entity, target))
        route_go_to(&partner->route, target->state.position, partner->species->speed);
}

static void exit_fight(Zone *zone, Entity *owner)
{
    Creature *partner = partner_for(zone, owner);
    wild_ai_suspend(zone, &partner->actor.entity);
    partner_stop_casting(zone, partner);
    route_stop(&partner->route);
    ai_of(owner)->target = (Handle){0};
}

/* PAL-4: while its owner holds the call, a partner stays at hand and attacks on their word. */

static void settle_call(Zone *zone, Player *owner, Refusal outcome)
{
    ticket_settle(zone, party_of(owner)->ai.call, outcome);
    party_of(owner)->ai.call = (CommandTicket){0};
}

/* One tick of the partner's answering the call. */
static void partner_skill_serve(Zone *zone, Entity *owner)
{
    const PartnerRules *rules = &zone->rules->partners;
    Creature *partner = partner_of(zone, player_of(owner));
    Entity *entity = &partner->actor.entity;
    if (partner->shown.attached_to)
        return;
    if (!zone_can_reach(zone, entity, owner, rules->call_m)) {
        route_go_to(&partner->route, owner->state.position, rules->follow_speed);
        return;
    }
    route_stop(&partner->route);
    settle_call(zone, player_of(owner), ACCEPTED);
    if (partner->species->attaches) {
        partner->shown.attached_to = owner->state.id;
        condition_add(zone, entity, CONDITION_INVINCIBLE, 0); /* so that attacks pass through it */
    }
}

static const State states[DUTY_COUNT] = {
    [DUTY_WANDER] = {.enter = plan_stroll, .tick = tick_wander, .exit = halt},
    [DUTY_FOLLOW] = {.tick = tick_follow, .exit = halt},
    [DUTY_FIGHT] = {.tick = tick_fight, .exit = exit_fight},
    [DUTY_WORK] = {.enter = worker_start, .tick = worker_tick, .exit = worker_stop},
    [DUTY_SERVE] = {.tick = partner_skill_serve, .exit = halt},
};

/* For a player whose partner has just come out, or is about to be stored. */
static void partner_ai_start(Zone *zone, Player *owner)
{
    wild_ai_suspend(zone, &partner_of(zone, owner)->actor.entity);
    party_of(owner)->ai = (PartnerAi){0};
    machine_start(zone, &owner->actor.entity, &party_of(owner)->ai.machine, states);
}

Refusal partner_bring_out(Zone *zone, Player *player, uint64_t pal_id)
{
    Refusal refusal = partner_check(zone, player, pal_id);
    if (refusal != ACCEPTED)
        return refusal;
    const PalView *pal = party_pal(player, pal_id);
    const CommonState *owner = &player->actor.entity.state;
    const Species *species = content_species(zone->content, pal->species);
    Creature *partner = creature_spawn(
        zone, species, pal->level, place_beside(zone, &player->actor, species->body), owner->yaw);
    if (!partner)
        return REFUSE_ZONE_FULL;

    Entity *entity = &partner->actor.entity;
    entity->health.fighter.faction = FACTION_OWNED;
    boss_ai_stop(zone, entity);
    entity->state.player_id = player->id;
    partner->shown.owner = owner->id;
    player->shown.partner = entity->state.id;
    player->pal_out = pal_id;
    party_of(player)->partner = entity->handle;
    restore(zone, partner, pal, party_member(party_of(player), pal_id));
    partner_follow_view(zone, player);
    partner_ai_start(zone, player);
    return ACCEPTED;
}

/* Does nothing unless it is in use. */
static void partner_skill_end(Zone *zone, Player *owner)
{
    if (!owner->shown.partner_skill)
        return;
    owner->shown.partner_skill = 0;
    owner->walking.imposed_stance = 0;
    settle_call(zone, owner, REFUSE_INTERRUPTED);
    Creature *partner = partner_of(zone, owner);
    Entity *entity = &partner->actor.entity;
    partner_stop_casting(zone, partner);
    if (partner->shown.attached_to) {
        partner->shown.attached_to = 0;
        condition_remove(entity, CONDITION_INVINCIBLE);
        partner_place(zone, owner, partner);
    }
}

static void partner_ai_stop(Zone *zone, Player *owner)
{
    partner_skill_end(zone, owner);
    partner_ai_interrupt(zone, owner);
}

void partner_store(Zone *zone, Player *player)
{
    Party *party = party_of(player);
    Creature *partner = partner_of(zone, player);
    if (!partner)
        return;
    partner_ai_stop(zone, player);
    PartyMember *member = party_member(party, player->pal_out);
    member->timers = partner_timers(zone, player);
    if (!health_is_alive(&partner->actor.entity))
        status_reset(zone, &partner->actor); /* it revives as a player respawns */
    party_keep_status(member, status_save(zone, &partner->actor));
    if (partner->actor.status)
        attributes_forget(zone, player->id, player->shown.partner);
    entity_remove(zone, &partner->actor.entity);
    player->shown.partner = 0;
    party->partner = (Handle){0};
    player->pal_out = 0;
}

static bool is_fair_game(const Zone *zone, const Entity *owner, Entity *entity)
{
    if (conditions_make_immune(entity))
        return false;
    if (entity->state.player_id != 0) {
        Attacker attacker = {.player_id = owner->state.player_id,
                             .position = owner->state.position};
        return hit_is_pvp(zone, &attacker, entity);
    }
    const Creature *creature = creature_of(entity);
    const Entity *foe = entity_get(zone, creature->ai.target);
    return !foe || wild_ai_is_at_peace(&creature->ai) ||
           foe->state.player_id == owner->state.player_id;
}

/* Creatures back off to attack, so the last target is kept until it is as far from the owner as the
 * partner may be. */
static const Entity *choose_target(Zone *zone, Entity *owner)
{
    const PartnerRules *rules = &zone->rules->partners;
    Entity *target = entity_get(zone, ai_of(owner)->target);
    if (target &&
        (entity_distance(owner, target) > rules->teleport_m || !is_fair_game(zone, owner, target)))
        target = NULL;
    float nearest = rules->guard_m;
    EntityList near = grid_near(zone, KIND_BIT(ENTITY_CREATURE), owner->state.position, nearest);
    for (size_t index = 0; index < near.count; index++) {
        float distance = entity_distance(owner, near.items[index]);
        if (distance < nearest && creature_is_wild(creature_of(near.items[index])) &&
            is_fair_game(zone, owner, near.items[index])) {
            nearest = distance;
            target = near.items[index];
        }
    }
    return target;
}

static Duty choose_duty(Zone *zone, Entity *owner)
{
    if (player_of(owner)->shown.partner_skill)
        return DUTY_SERVE;
    PartnerAi *ai = ai_of(owner);
    if (ai->worker.resource)
        return DUTY_WORK;
    const Entity *target = choose_target(zone, owner);
    if (target) {
        ai->target = target->handle;
        return DUTY_FIGHT;
    }
    /* Once it has set out it comes all the way, or it would stop and start at the boundary. */
    const PartnerRules *rules = &zone->rules->partners;
    float leash = ai->machine.current == DUTY_FOLLOW ? rules->wander_m : rules->follow_m;
    const Entity *partner = &partner_for(zone, owner)->actor.entity;
    float distance = entity_distance(owner, partner);
    bool is_parted = zone_is_screened(zone, owner->state.position, partner->state.position);
    return distance > leash || is_parted ? DUTY_FOLLOW : DUTY_WANDER;
}

static void think(Zone *zone, Player *player)
{
    if (!player->pal_out)
        return;
    Entity *owner = &player->actor.entity;
    Machine *machine = &party_of(player)->ai.machine;
    Duty duty = choose_duty(zone, owner);
    if ((int)duty != machine->current)
        machine_switch(zone, owner, machine, (int)duty);
    machine_tick(zone, owner, machine);
}

void partner_ai_interrupt(Zone *zone, Player *owner)
{
    machine_switch(zone, &owner->actor.entity, &party_of(owner)->ai.machine, DUTY_NONE);
}

static void tick(Zone *zone)
{
    players_each(zone, think);
}

Refusal partner_skill_command(Zone *zone, const ZoneCommand *command)
{
    Player *owner = command->player;
    const Creature *partner = partner_of(zone, owner);
    if (!((const Held *)command->body)->held) {
        partner_skill_end(zone, owner);
        ticket_settle(zone, command->ticket, ACCEPTED);
        return ACCEPTED;
    }
    if (!partner)
        return REFUSE_NO_PARTNER;
    if (!partner->species->partner_skill)
        return REFUSE_NOT_GRANTED;
    if (owner->actor.shown.action != ACTION_NORMAL || owner->shown.partner_skill)
        return REFUSE_WRONG_STATE;
    owner->shown.partner_skill = partner->species->partner_skill->id;
    owner->walking.imposed_stance = STANCE_LOCKED_ON | STANCE_WEAPON_HIDDEN;
    party_of(owner)->ai.call = command->ticket;
    return ACCEPTED;
}

/* What an attack does while the owner's `partner_skill` is set. The order's skill is ignored. */
static Refusal partner_skill_fire(Zone *zone, const Player *owner, CastOrder order)
{
    bool has_come = party_of(owner)->ai.call.player_id == 0;
    if (!has_come || !action_permits(&owner->actor, MAY_CAST))
        return REFUSE_WRONG_STATE;
    Creature *partner = partner_of(zone, owner);
    order.skill = partner->species->partner_skill;
    return cast_begin(zone, &partner->actor, order);
}

/* Chest to chest, so that it hits what its owner aims at. */
static void carry(Zone *zone, Player *owner)
{
    Creature *partner = owner->shown.partner_skill ? partner_of(zone, owner) : NULL;
    if (!partner || !partner->shown.attached_to)
        return;
    Actor *actor = &partner->actor;
    Vec3 feet = vec3_subtract(actor_chest(&owner->actor), (Vec3){.y = actor->chest_height_m});
    actor->motion = (MotionState){.position = feet, .yaw = owner->actor.entity.state.yaw};
    actor_finish_move(zone, actor);
}

static void carry_partners(Zone *zone)
{
    players_each(zone, carry);
}

/* The skill sweeps with its owner's aim. */
static void on_input(Zone *zone, const ZoneEvent *event)
{
    if (!player_of(event->entity)->shown.partner_skill)
        return;
    Cast *cast = &partner_of(zone, player_of(event->entity))->actor.cast;
    cast->yaw = input_aim_yaw(event->input);
    cast->pitch = input_aim_pitch(event->input);
}

static void on_presence_ended(Zone *zone, const ZoneEvent *event)
{
    partner_skill_end(zone, player_of(event->entity));
}

static void on_attack_choosing(UNUSED Zone *zone, const ZoneEvent *event)
{
    if (player_of(event->entity)->shown.partner_skill)
        event->attack->delegate = partner_skill_fire;
}

static void set_on(Zone *zone, uint64_t player_id, Handle rival)
{
    Player *player = player_find(zone, player_id);
    if (player && player->pal_out)
        party_of(player)->ai.target = rival;
}

/* PVP-1: a partner starts no fight with another player, but joins in once a blow has fallen. */
static void on_hurt(Zone *zone, Entity *victim, const EntityEvent *event)
{
    const Attacker *attacker = event->hit.attacker;
    if (!hit_is_pvp(zone, attacker, victim))
        return;
    set_on(zone, victim->state.player_id, attacker->handle);
    set_on(zone, attacker->player_id, victim->handle);
}

const System partners_system = {
    .tick = {[PHASE_ATTENTION] = tick, [PHASE_CARRYING] = carry_partners},
    .on = {[ZONE_PLAYER_INPUT] = on_input,
           [ZONE_PRESENCE_ENDED] = on_presence_ended,
           [ZONE_ATTACK_CHOOSING] = on_attack_choosing},
    .listens_to = ACTOR_KINDS,
    .listener.on = {[ENTITY_HURT] = on_hurt},
};
