#include "sim-node/zone/interaction/hold.h"

#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"

DECLARE_SYSTEM(holds);

Hold *hold_of(const Player *player)
{
    return COMPONENT(&player->actor.entity, holds);
}

Refusal hold_check_reach(const Zone *zone, const Player *player, const Entity *target)
{
    if (!player_is_alive(player))
        return REFUSE_WRONG_STATE;
    if (!target || !target->present)
        return REFUSE_NO_SUCH_TARGET;
    if (!player_may_use(player, target))
        return REFUSE_NO_ACCESS;
    float reach_m = target->class->interactable->reach_m(zone, target);
    return zone_can_reach(zone, &player->actor.entity, target, reach_m) ? ACCEPTED
                                                                        : REFUSE_OUT_OF_REACH;
}

bool hold_is_anothers(const Use *use)
{
    uint64_t user = use->target->state.player_id;
    return user != 0 && user != use->player->id;
}

bool hold_is_abandoned(const Zone *zone, const Player *player, const Entity *target, Tick used_at)
{
    return hold_check_reach(zone, player, target) != ACCEPTED ||
           zone_has_waited(zone, used_at, zone->rules->interaction.menu_idle_s);
}

/* INT-2: a hold needs a target that is usable and in reach. */
static Refusal check(const Zone *zone, const UseVerb *verb, const Use *use)
{
    Refusal refusal = hold_check_reach(zone, use->player, use->target);
    return refusal == ACCEPTED && verb->usable ? verb->usable(zone, use) : refusal;
}

static uint32_t mode_of(const Use *use)
{
    const Interactable *interactable = use->target->class->interactable;
    return interactable->mode ? interactable->mode(use) : 0;
}

static Use use_of(const Zone *zone, Player *player)
{
    const Hold *hold = hold_of(player);
    return (Use){player, entity_get(zone, hold->target), hold->starter, hold->ticket};
}

/* `reason` is the answer of a hold that has had no effect. */
static void end_hold(Zone *zone, Player *player, Refusal reason)
{
    Hold hold = *hold_of(player);
    if (!hold.verb)
        return;
    Use use = use_of(zone, player);
    *hold_of(player) = (Hold){0};
    if (hold.has_acted && use.target)
        hold.verb->finish(zone, &use);
    else
        ticket_settle(zone, hold.ticket, hold.has_acted ? ACCEPTED : reason);
}

/* INT-3: a hold acts when its time is up. */
static void act_if_due(Zone *zone, const Use *use)
{
    Hold *hold = hold_of(use->player);
    double hold_s = hold->verb->hold_s ? hold->verb->hold_s(zone, use->target) : 0;
    if (!zone_has_waited(zone, hold->since, hold_s))
        return;
    hold->has_acted = true;
    hold->since = zone->tick;
    if (!hold->verb->act(zone, use))
        *hold = (Hold){0};
}

static void advance(Zone *zone, Player *player)
{
    const Hold *hold = hold_of(player);
    if (!hold->verb || hold->is_waiting)
        return;
    Use use = use_of(zone, player);
    Refusal refusal = check(zone, hold->verb, &use);
    if (refusal == ACCEPTED && mode_of(&use) != hold->mode)
        refusal = REFUSE_INTERRUPTED; /* INT-4: a change of mode ends a hold */
    if (refusal != ACCEPTED)
        end_hold(zone, player, refusal);
    else if (!hold->has_acted)
        act_if_due(zone, &use);
    else if (zone->tick > hold->since)
        hold->verb->repeat(zone, &use, zone->tick - hold->since);
}

void hold_resume(Zone *zone, Player *player, CommandTicket ticket, Refusal refusal)
{
    Hold *hold = hold_of(player);
    if (!hold->is_waiting || hold->ticket.op != ticket.op ||
        hold->ticket.presence != ticket.presence)
        return;
    Use use = use_of(zone, player);
    if (refusal == ACCEPTED)
        refusal = check(zone, hold->verb, &use);
    if (refusal != ACCEPTED) {
        end_hold(zone, player, refusal);
        return;
    }
    hold->is_waiting = false;
    hold->mode = mode_of(&use);
}

static Refusal begin(Zone *zone, const ZoneCommand *command, bool cancels)
{
    const Target *named = command->body;
    Player *player = command->player;
    end_hold(zone, player, REFUSE_INTERRUPTED);
    Use use = {player, NULL, named->starter, command->ticket};
    Refusal refusal = player_find_target(zone, player, named->target, &use.target);
    if (refusal != ACCEPTED)
        return refusal;
    const Interactable *interactable = use.target->class->interactable;
    if (!interactable)
        return REFUSE_NOT_USABLE;
    const UseVerb *verb = cancels ? &interactable->cancel : &interactable->interact;
    refusal = verb->act ? hold_check_reach(zone, player, use.target) : REFUSE_NOT_USABLE;
    bool must_wait = false;
    if (refusal == ACCEPTED && interactable->prepare)
        refusal = interactable->prepare(zone, &use, &must_wait);
    if (refusal == ACCEPTED && !must_wait && verb->usable)
        refusal = verb->usable(zone, &use);
    if (refusal != ACCEPTED)
        return refusal;
    Pending pending = {.by = &player->actor.entity};
    zone_publish(zone, (ZoneEvent){ZONE_HOLD_PENDING, use.target, .pending = &pending});
    if (pending.refusal) {
        ticket_settle_with(zone, use.ticket, (Done){.code = pending.refusal});
        return ACCEPTED;
    }
    *hold_of(player) = (Hold){
        .verb = verb,
        .target = use.target->handle,
        .starter = use.starter,
        .ticket = use.ticket,
        .mode = mode_of(&use),
        .is_waiting = must_wait,
        .since = zone->tick,
    };
    if (!must_wait)
        act_if_due(zone, &use);
    return ACCEPTED;
}

Refusal interact_command(Zone *zone, const ZoneCommand *command)
{
    return begin(zone, command, false);
}

Refusal cancel_job_command(Zone *zone, const ZoneCommand *command)
{
    return begin(zone, command, true);
}

Refusal release_command(Zone *zone, const ZoneCommand *command)
{
    end_hold(zone, command->player, REFUSE_INTERRUPTED);
    ticket_settle(zone, command->ticket, ACCEPTED);
    return ACCEPTED;
}

static void tick(Zone *zone)
{
    players_each(zone, advance);
}

static void on_presence_ended(Zone *zone, const ZoneEvent *event)
{
    end_hold(zone, player_of(event->entity), REFUSE_INTERRUPTED);
}

const System holds_system = {
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(Hold)},
    .tick = {[PHASE_INTERACTION] = tick},
    .on = {[ZONE_PRESENCE_ENDED] = on_presence_ended},
};
