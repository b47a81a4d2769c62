/* A party's condition, what of it a player carries between zones, and summons. */
#include "rules/party.h"
#include "sim-node/zone/actors/status.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/interaction/hold.h"
#include "sim-node/zone/partners/partners.h"
#include "sim-node/zone/players/carryover.h"

#include <stdlib.h>
#include <string.h>

DECLARE_SYSTEM(parties);

enum { SAVE_INTERVAL_TICKS = 2 * TICKS_PER_SECOND };

Party *party_of(const Player *player)
{
    return COMPONENT(&player->actor.entity, parties);
}

/* Whether a fresh creature would be no different. */
static bool pal_timers_are_idle(const Zone *zone, const PalTimers *timers)
{
    bool is_idle = timers->stun_ends <= zone->tick && timers->stamina_missing == 0;
    for (size_t index = 0; index < COOLDOWN_LIMIT; index++)
        is_idle &= timers->cooldowns.items[index].ends <= zone->tick;
    for (size_t index = 0; index < BOSS_PATTERN_LIMIT; index++)
        is_idle &= timers->pattern_ready_at[index] <= zone->tick;
    return is_idle;
}

PartyMember *party_member(Party *party, uint64_t pal_id)
{
    for (size_t index = 0; index < party->member_count; index++) {
        if (party->members[index].condition.pal == pal_id)
            return &party->members[index];
    }
    return NULL;
}

void party_keep_status(PartyMember *member, Bytes status)
{
    free((void *)member->status.data);
    member->status = (Bytes){0};
    if (status.size > 0)
        member->status =
            (Bytes){memcpy(NEW_ARRAY(uint8_t, status.size), status.data, status.size), status.size};
}

const PalView *party_pal(const Player *player, uint64_t pal_id)
{
    const PartyView *view = views_party(player);
    size_t slot = party_slot_of(view->pals, pal_id);
    return slot < view->pals.count ? &view->pals.items[slot] : NULL;
}

static void take_save_reply(Zone *zone, const CallReply *reply)
{
    ticket_settle(zone, reply->context.ticket, ACCEPTED);
    Player *player = player_of(entity_get(zone, reply->context.entity));
    if (!player)
        return;
    party_of(player)->saves_under_way--;
    party_of(player)->unsaved |= reply->refusal != ACCEPTED;
}

/* Saves the party's condition now. The ticket succeeds once that is over, however it went.
 * With a ticket the player asked for it, and it counts against their limit. */
static void party_save(Zone *zone, Player *player, CommandTicket ticket)
{
    Party *party = party_of(player);
    PalCondition conditions[PARTY_LIMIT];
    size_t count = 0;
    for (size_t index = 0; index < party->member_count; index++) {
        if (!party->members[index].has_only_timers)
            conditions[count++] = party->members[index].condition;
    }
    PartyCondition condition = {
        .presence = player->presence,
        .number = ++party->last_save,
        .out = player->pal_out,
        .pals = {conditions, count},
    };
    ZoneCall call = {
        .method = &pals_save_condition_method,
        .subject = player->id,
        .body = &condition,
        .priority = ticket.op ? CALL_REQUESTED : CALL_REPEATED,
        .payer = ticket.op ? &player->actor.entity : NULL,
        .on_reply = take_save_reply,
        .context = {.ticket = ticket, .entity = player->actor.entity.handle},
    };
    party->saved_at = zone->tick;
    party->unsaved = call_send(zone, call) != ACCEPTED;
    if (party->unsaved)
        ticket_settle(zone, ticket, ACCEPTED);
    else
        party->saves_under_way++;
}

/* LVL-1: a new level heals. */
static PartyMember member_for(Party *party, const PalView *pal)
{
    const PartyMember *known = party_member(party, pal->id);
    if (!known || known->has_only_timers) {
        PartyMember fresh = {{pal->id, pal->hp_lost, pal->revives_at_ms}, .level = pal->level};
        if (known) {
            fresh.timers = known->timers;
            fresh.status = known->status;
        }
        return fresh;
    }
    PartyMember member = *known;
    if (pal->level > member.level) {
        member.condition.hp_lost = 0;
        party->unsaved = true;
    }
    member.level = pal->level;
    return member;
}

static void follow_view(Zone *zone, Player *player)
{
    Party *party = party_of(player);
    const PartyView *view = views_party(player);
    if (player->pal_out && !party_pal(player, player->pal_out))
        partner_store(zone, player);

    PartyMember members[PARTY_LIMIT];
    for (size_t index = 0; index < view->pals.count; index++)
        members[index] = member_for(party, &view->pals.items[index]);
    size_t count = view->pals.count;
    for (size_t index = 0; index < party->member_count; index++) {
        PartyMember *old = &party->members[index];
        if (party_pal(player, old->condition.pal))
            continue;
        if (count < PARTY_LIMIT &&
            (old->status.size > 0 || !pal_timers_are_idle(zone, &old->timers)))
            members[count++] = (PartyMember){.condition.pal = old->condition.pal,
                                             .timers = old->timers,
                                             .status = old->status,
                                             .has_only_timers = true};
        else
            party_keep_status(old, (Bytes){0});
    }
    memcpy(party->members, members, count * sizeof *members);
    party->member_count = count;

    party->version = view->version;
    if (player->pal_out)
        partner_follow_view(zone, player);
}

/* Brings the members that a player came with into line with their view, and `out` out. */
static void party_arrive(Zone *zone, Player *player, uint64_t out)
{
    follow_view(zone, player);
    if (out)
        party_of(player)->unsaved |= partner_bring_out(zone, player, out) != ACCEPTED;
}

/* DIE-2: a dead partner revives unhurt after a rest. */
static void revive_the_rested(const Zone *zone, Party *party)
{
    for (size_t index = 0; index < party->member_count; index++) {
        PalCondition *condition = &party->members[index].condition;
        if (condition->revives_at_ms != 0 && zone->unix_ms >= condition->revives_at_ms) {
            *condition = (PalCondition){.pal = condition->pal};
            party->unsaved = true;
        }
    }
}

static void tick_party(Zone *zone, Player *player)
{
    Party *party = party_of(player);
    if (party->version != views_party(player)->version)
        follow_view(zone, player);
    revive_the_rested(zone, party);
    births_announce(zone, player);

    const Creature *partner = partner_of(zone, player);
    if (partner && !(player_is_alive(player) && health_is_alive(&partner->actor.entity))) {
        partner_store(zone, player); /* DIE-2: its own death or its owner's recalls it */
        party_save(zone, player, (CommandTicket){0});
    }
    if (party->unsaved && party->saves_under_way == 0 &&
        zone->tick - party->saved_at >= SAVE_INTERVAL_TICKS)
        party_save(zone, player, (CommandTicket){0});
}

static void tick(Zone *zone)
{
    players_each(zone, tick_party);
}

/* The save has the partner still out, so that it comes along. */
static void on_player_left(Zone *zone, const ZoneEvent *event)
{
    Player *player = player_of(event->entity);
    if (party_of(player)->unsaved)
        party_save(zone, player, (CommandTicket){0});
    partner_store(zone, player);
}

static void on_health_changed(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    Player *owner = partner_owner(zone, entity);
    if (!owner)
        return;
    PalCondition *condition = &party_member(party_of(owner), owner->pal_out)->condition;
    condition->hp_lost = entity->health.max_hp - entity->health.hp;
    if (!health_is_alive(entity))
        condition->revives_at_ms =
            zone->unix_ms + llround(zone->rules->partners.revive_s * MS_PER_SECOND);
    party_of(owner)->unsaved = true;
}

/* LEAVE-1: the party's part of what a player carries to their next zone. */

static SavedPal save_pal(Zone *zone, const PalTimers *timers)
{
    SavedPal saved = {
        .skills = carryover_save_skills(zone, &timers->cooldowns),
        .patterns.items = ARENA_ARRAY(&zone->scratch, SavedCooldown, BOSS_PATTERN_LIMIT),
        .stun = carryover_ticks_until(zone, timers->stun_ends),
        .stamina_missing = timers->stamina_missing,
    };
    for (uint32_t index = 0; index < BOSS_PATTERN_LIMIT; index++)
        carryover_list_timer(zone, &saved.patterns, index, timers->pattern_ready_at[index]);
    return saved;
}

static void save_party(Zone *zone, const Player *player, Carryover *saved)
{
    const Party *party = party_of(player);
    saved->out = saved->has_party ? player->pal_out : 0;
    saved->pals.items = ARENA_ARRAY(&zone->scratch, SavedPal, party->member_count);
    for (size_t index = 0; index < party->member_count; index++) {
        const PartyMember *member = &party->members[index];
        bool is_out = member->condition.pal == player->pal_out;
        PalTimers timers = is_out ? partner_timers(zone, player) : member->timers;
        Bytes status =
            is_out ? status_save(zone, &partner_of(zone, player)->actor) : member->status;
        bool has_condition = saved->has_party && !member->has_only_timers;
        if (!has_condition && status.size == 0 && pal_timers_are_idle(zone, &timers))
            continue;
        SavedPal pal = save_pal(zone, &timers);
        pal.pal = member->condition.pal;
        pal.status = status;
        if (has_condition) {
            pal.level = member->level;
            pal.hp_lost = member->condition.hp_lost;
            pal.revives_at_ms = member->condition.revives_at_ms;
        }
        saved->pals.items[saved->pals.count++] = pal;
    }
}

/* Only a creature whose condition was saved has a level. */
static PartyMember restore_pal(Resumption at, const SavedPal *saved)
{
    PartyMember member = {
        .condition = {saved->pal, saved->hp_lost, saved->revives_at_ms},
        .level = saved->level,
        .has_only_timers = saved->level == 0,
        .timers.cooldowns = carryover_restore_skills(at, saved->skills),
        .timers.stun_ends = carryover_end_of(at, saved->stun),
        .timers.stamina_missing = saved->stamina_missing,
    };
    party_keep_status(&member, saved->status);
    for (size_t index = 0; index < saved->patterns.count; index++) {
        const SavedCooldown *pattern = &saved->patterns.items[index];
        if (pattern->id < BOSS_PATTERN_LIMIT)
            member.timers.pattern_ready_at[pattern->id] = carryover_end_of(at, pattern->left);
    }
    return member;
}

static void on_player_leaving(Zone *zone, const ZoneEvent *event)
{
    Creature *partner = partner_of(zone, player_of(event->entity));
    if (partner)
        partner_stop_casting(zone, partner);
}

static void on_player_saving(Zone *zone, const ZoneEvent *event)
{
    const Player *player = player_of(event->entity);
    const Party *party = party_of(player);
    Carryover *saved = event->carryover->saved;
    saved->has_party =
        event->carryover->is_leaving && (party->unsaved || party->saves_under_way > 0);
    save_party(zone, player, saved);
}

static void on_player_restoring(Zone *zone, const ZoneEvent *event)
{
    Player *player = player_of(event->entity);
    Party *party = party_of(player);
    const Carryover *saved = event->carryover->saved;
    for (size_t index = 0; index < saved->pals.count; index++) {
        const SavedPal *pal = &saved->pals.items[index];
        if (pal->pal != 0 && !party_member(party, pal->pal))
            party->members[party->member_count++] = restore_pal(event->carryover->at, pal);
    }
    party->unsaved = saved->has_party;
    party_arrive(zone, player, saved->has_party ? saved->out : views_party(player)->out);
}

static bool rebind(Zone *zone, Entity *entity)
{
    Worker *worker = &party_of(player_of(entity))->ai.worker;
    if (worker->resource)
        worker->resource = content_item_by_id(zone->content, worker->resource->id);
    return true;
}

static void release(Entity *entity)
{
    Party *party = party_of(player_of(entity));
    for (size_t index = 0; index < party->member_count; index++)
        party_keep_status(&party->members[index], (Bytes){0});
}

/* PAL-1, PAL-2: choosing a creature, and calling it out or back. */

static uint64_t selected_pal(const Player *player)
{
    const PartyView *view = views_party(player);
    return (size_t)view->selected < view->pals.count ? view->pals.items[view->selected].id : 0;
}

Refusal summon_command(Zone *zone, const ZoneCommand *command)
{
    const SummonOrder *order = command->body;
    Player *player = command->player;
    /* An item that is on its way to the partner must find it there. */
    if (player->actor.shown.action != ACTION_NORMAL || item_use_is_unconfirmed(player))
        return REFUSE_WRONG_STATE;
    uint64_t pal_id = order->pal ? order->pal : selected_pal(player);
    Refusal refusal = partner_check(zone, player, pal_id);
    if (refusal != ACCEPTED)
        return refusal;
    action_enter(zone, &player->actor, ACTION_ACTION);
    party_of(player)->summon = (Summon){pal_id, command->ticket};
    player->shown.summoning = true;
    return ACCEPTED;
}

static Summon end_summon(Player *player)
{
    Summon summon = party_of(player)->summon;
    party_of(player)->summon = (Summon){0};
    player->shown.summoning = false;
    return summon;
}

static Refusal swap_partner(Zone *zone, Player *player, uint64_t pal_id)
{
    Refusal refusal = partner_check(zone, player, pal_id);
    if (refusal != ACCEPTED)
        return refusal;
    bool is_recall = player->pal_out == pal_id;
    partner_store(zone, player);
    party_of(player)->unsaved = true;
    return is_recall ? ACCEPTED : partner_bring_out(zone, player, pal_id);
}

static void tick_summon(Zone *zone, Player *player)
{
    if (!player->shown.summoning ||
        !zone_has_waited(zone, player->actor.shown.action_start, zone->rules->partners.summon_s))
        return;
    Summon summon = end_summon(player);
    action_enter(zone, &player->actor, ACTION_NORMAL);
    Refusal refusal = swap_partner(zone, player, summon.pal_id);
    if (refusal == ACCEPTED)
        party_save(zone, player, summon.ticket);
    else
        ticket_settle(zone, summon.ticket, refusal);
}

static void tick_summons(Zone *zone)
{
    players_each(zone, tick_summon);
}

static void on_state_left(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    Player *player = player_of(entity);
    if (player && player->shown.summoning)
        ticket_settle(zone, end_summon(player).ticket, REFUSE_INTERRUPTED);
}

/* Its client is told that it was interrupted, so it must not apply. */
static void on_presence_ended(Zone *zone, const ZoneEvent *event)
{
    if (player_of(event->entity)->shown.summoning)
        action_enter(zone, actor_of(event->entity), ACTION_NORMAL);
}

const System parties_system = {
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(Party), rebind, release},
    .tick = {[PHASE_PRESENCE] = tick, [PHASE_COMMANDS] = tick_summons},
    .on = {[ZONE_PRESENCE_ENDED] = on_presence_ended,
           [ZONE_PLAYER_LEAVING] = on_player_leaving,
           [ZONE_PLAYER_SAVING] = on_player_saving,
           [ZONE_PLAYER_RESTORING] = on_player_restoring,
           [ZONE_PLAYER_LEFT] = on_player_left},
    .listens_to = ACTOR_KINDS,
    .listener
        .on = {[ENTITY_HEALTH_CHANGED] = on_health_changed, [ENTITY_STATE_LEFT] = on_state_left},
};
