/* TRADE-1: a window opens once each of two players has invited the other. */
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/social/social.h"
#include "sim-node/zone/trade/trade.h"

DECLARE_SYSTEM(trade_invitations);

enum { STANDING_INVITATION_LIMIT = 4 };

typedef struct {
    Handle guest;
    Tick expires;
} SentInvitation;

/* Those that one player has sent. */
typedef struct {
    SentInvitation items[STANDING_INVITATION_LIMIT];
} SentInvitations;

static SentInvitations *sent_by(const Player *host)
{
    return COMPONENT(&host->actor.entity, trade_invitations);
}

static bool stands(const Zone *zone, const SentInvitation *invitation)
{
    return zone->tick < invitation->expires && entity_get(zone, invitation->guest);
}

static bool has_invited(const Zone *zone, const Player *host, const Player *guest)
{
    for (size_t index = 0; index < STANDING_INVITATION_LIMIT; index++) {
        const SentInvitation *invitation = &sent_by(host)->items[index];
        if (stands(zone, invitation) && handle_equal(invitation->guest, guest->actor.entity.handle))
            return true;
    }
    return false;
}

bool trade_withdraw_invitations(const Zone *zone, const Player *player)
{
    bool had_any = false;
    for (size_t index = 0; index < STANDING_INVITATION_LIMIT; index++)
        had_any |= stands(zone, &sent_by(player)->items[index]);
    *sent_by(player) = (SentInvitations){0};
    return had_any;
}

static bool has_blocked(const Player *player, const Player *other)
{
    return standing_is_known(player) && standing_has_blocked(player, other->account_id);
}

static bool is_either_blocked(const Player *one, const Player *other)
{
    return has_blocked(one, other) || has_blocked(other, one);
}

/* One who is blocked cannot tell: their invitation stands like any other, unheard. Nor is one told
 * to a guest whose blocks the social service has yet to give. */
static Refusal invite(Zone *zone, const Player *host, const Player *guest)
{
    SentInvitations *sent = sent_by(host);
    size_t place = 0;
    while (place < STANDING_INVITATION_LIMIT && stands(zone, &sent->items[place]))
        place++;
    if (place == STANDING_INVITATION_LIMIT)
        return REFUSE_TOO_MANY_INVITATIONS;
    double lifetime_s = zone->rules->trade.invitation_s;
    sent->items[place] =
        (SentInvitation){guest->actor.entity.handle, zone_tick_after(zone, lifetime_s)};
    if (standing_is_known(guest) && !is_either_blocked(host, guest))
        player_tell(zone, guest->id, EVENT_TRADE_INVITATION,
                    &(TradeInvitation){host->actor.entity.state.id, host->id, host->shown.name,
                                       lifetime_s});
    return ACCEPTED;
}

static Refusal check_guest(const Zone *zone, const Player *host, const Player *guest)
{
    if (!guest || guest->leaves_at != 0)
        return REFUSE_NO_SUCH_TARGET;
    if (guest->account_id == host->account_id)
        return REFUSE_OWN_ACCOUNT;
    if (!player_is_alive(guest))
        return REFUSE_TRADER_DEAD;
    if (!trade_is_in_reach(zone, host, guest))
        return REFUSE_OUT_OF_REACH;
    bool is_busy = trade_is_under_way(zone, host) || trade_is_under_way(zone, guest);
    return is_busy ? REFUSE_ALREADY_TRADING : ACCEPTED;
}

Refusal trade_command(Zone *zone, const ZoneCommand *command)
{
    const Player *host = command->player;
    const Player *guest =
        player_of(entity_find(zone, ((const TradeTarget *)command->body)->target));
    Refusal refusal = check_guest(zone, host, guest);
    if (refusal != ACCEPTED)
        return refusal;
    if (has_invited(zone, guest, host) && !is_either_blocked(host, guest)) {
        trade_withdraw_invitations(zone, host);
        trade_withdraw_invitations(zone, guest);
        trade_open(zone, guest, host);
    } else if (!has_invited(zone, host, guest)) {
        refusal = invite(zone, host, guest);
    }
    ticket_settle(zone, command->ticket, refusal);
    return ACCEPTED;
}

static void on_presence_ended(Zone *zone, const ZoneEvent *event)
{
    trade_withdraw_invitations(zone, player_of(event->entity));
}

const System trade_invitations_system = {
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(SentInvitations)},
    .on = {[ZONE_PRESENCE_ENDED] = on_presence_ended},
};
