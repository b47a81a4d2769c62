#include "gateway/udp/presence.h"

#include "core/clock.h"
#include "core/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Short at first, since most waits are for a zone to load. */
#define FIRST_RETRY_S 0.05
#define LONGEST_RETRY_S 0.4
#define RETRY_GROWTH 1.5
#define JOIN_TIMEOUT_S 3.0
#define UNENTERED_REPORT_S 30.0

static bool may_pass(Refusal refusal)
{
    return refusal == REFUSE_ZONE_UNAVAILABLE || refusal == REFUSE_UNAVAILABLE ||
           refusal == REFUSE_OVERLOADED || refusal == REFUSE_OUTCOME_UNKNOWN ||
           refusal == REFUSE_SHUTTING_DOWN;
}

static void take_refusal(SessionPresence *presence, Refusal refusal)
{
    if (!may_pass(refusal)) {
        presence->refused(presence, refusal == REFUSE_STALE_PRESENCE ? REFUSE_REPLACED : refusal);
        return;
    }
    presence->stage = PRESENCE_WAITING;
    presence->retry_pause_s =
        fmin(fmax(presence->retry_pause_s * RETRY_GROWTH, FIRST_RETRY_S), LONGEST_RETRY_S);
    presence->retry_at = clock_seconds() + presence->retry_pause_s;
}

static void use_uplink(SessionPresence *presence, Uplink *uplink)
{
    uplink_release(presence->uplink);
    presence->uplink = uplink;
}

static void on_joined(void *context, const BusReply *reply)
{
    SessionPresence *presence = context;
    if (reply->refusal) {
        take_refusal(presence, reply->refusal);
        return;
    }
    presence->stage = PRESENCE_PLAYING;
    presence->has_played = true;
    presence->retry_pause_s = 0;
}

static void join(SessionPresence *presence, const Presence *entered)
{
    JoinZone request = {
        .zone = {entered->zone.zone, entered->zone.epoch},
        .connection = presence->connection,
        .player_id = presence->player.id,
        .name = presence->player.name,
        .presence = entered->presence,
        .whereabouts = entered->whereabouts,
        .has_played = presence->has_played,
        .account_id = presence->player.account_id,
    };
    BusCall call = {
        .method = &sim_join_method,
        .address = entered->zone.node,
        .envelope.subject = presence->player.id,
        .body = &request,
        .timeout_s = JOIN_TIMEOUT_S,
        .on_reply = on_joined,
        .context = presence,
    };
    presence->stage = PRESENCE_JOINING;
    presence->call = bus_call(process_bus(presence->process), &call);
}

/* Should either notice be lost, the older presence still ends when its next save is refused. */
static void evict_older(const SessionPresence *presence, const Presence *entered)
{
    Bus *bus = process_bus(presence->process);
    int64_t older = entered->presence - 1;
    const char *gateway = entered->previous_gateway;
    if (!text_is_empty(gateway) && !text_equal(gateway, bus_address(bus))) {
        CloseSession closing = {presence->player.id, older, .code = refusal_code(REFUSE_REPLACED)};
        bus_notify(bus, gateway, &gateway_close_method, NULL, &closing);
    }
    const ZoneEntry *zone = process_find_zone(presence->process, entered->previous_zone);
    if (zone && !text_is_empty(zone->node) && !text_equal(zone->zone, entered->zone.zone)) {
        LeaveZone leaving = {zone->zone, presence->player.id, older, .at_once = true};
        bus_notify(bus, zone->node, &sim_leave_method, NULL, &leaving);
    }
}

static void on_entered(void *context, const BusReply *reply)
{
    SessionPresence *presence = context;
    if (reply->refusal) {
        take_refusal(presence, reply->refusal);
        return;
    }
    const Presence *entered = reply->body;
    presence->number = entered->presence;
    presence->epoch = entered->zone.epoch;
    presence->entered_at = clock_seconds();
    free(presence->zone);
    presence->zone = memory_copy_text(entered->zone.zone);
    use_uplink(presence, uplinks_hold(presence->uplinks, entered->zone.node));
    evict_older(presence, entered);
    join(presence, entered);
    presence_renew(presence, presence->lapsed_number);
}

void presence_enter(SessionPresence *presence)
{
    if (presence->stage == PRESENCE_ENTERING)
        return;
    Bus *bus = process_bus(presence->process);
    bus_cancel(bus, presence->call);

    /* A retry has the same key, so a copy that was thought lost cannot make this session stale. */
    char key[sizeof "enter:ffffffffffffffff:-9223372036854775808"];
    snprintf(key, sizeof key, "enter:%" PRIx64 ":%" PRId64, presence->connection, presence->number);
    EnterRequest request = {
        .world = presence->player.world,
        .gateway = bus_address(bus),
        .previous_presence = presence->number,
        .opened_at_ms = presence->opened_at_ms,
        .session = presence->connection,
        .instance = process_entry(presence->process)->instance,
        .account_id = presence->player.account_id,
        .sign_in = presence->player.sign_in,
        .signed_in_at_ms = presence->player.signed_in_at_ms,
    };
    BusCall call = {
        .method = &world_enter_method,
        .envelope = {.subject = presence->player.id,
                     .op = {"gateway", key},
                     .world = presence->player.world},
        .body = &request,
        .on_reply = on_entered,
        .context = presence,
    };
    presence->stage = PRESENCE_ENTERING;
    presence->call = bus_call(bus, &call);
}

void presence_renew(SessionPresence *presence, int64_t lapsed_number)
{
    if (lapsed_number > presence->lapsed_number)
        presence->lapsed_number = lapsed_number;
    if (presence_is_at_most(presence, lapsed_number))
        presence_enter(presence);
}

void presence_on_unknown_connection(SessionPresence *presence)
{
    if (presence->stage == PRESENCE_PLAYING)
        presence_enter(presence);
}

void presence_update(SessionPresence *presence, double now)
{
    if (presence->stage == PRESENCE_WAITING && now >= presence->retry_at)
        presence_enter(presence);
}

void presence_follow_directory(SessionPresence *presence)
{
    if (!presence->uplink)
        return;
    const ZoneEntry *zone = process_find_zone(presence->process, presence->zone);
    bool is_newer = process_directory_as_of(presence->process) > presence->entered_at;
    if (zone ? zone->epoch <= presence->epoch : !is_newer)
        return;
    use_uplink(presence, NULL);
    presence_enter(presence);
}

bool presence_is_at_most(const SessionPresence *presence, int64_t number)
{
    return presence->number > 0 && presence->number <= number;
}

/* While the world service is away, any number of sessions may come and go without entering. Their
 * reports must not pile up. */
static void report_end(const SessionPresence *presence)
{
    BusCall call = {
        .method = &world_end_session_method,
        .envelope = {.subject = presence->player.id, .world = presence->player.world},
        .body = &(SessionChoice){presence->connection},
        .timeout_s = presence->number > 0 ? 0 : UNENTERED_REPORT_S,
    };
    bus_call(process_bus(presence->process), &call);
}

void presence_end(SessionPresence *presence, Refusal reason)
{
    bus_cancel(process_bus(presence->process), presence->call);
    report_end(presence);
    if (presence->uplink && reason != REFUSE_REPLACED) {
        LeaveZone leaving = {presence->zone, presence->player.id, presence->number,
                             .at_once = reason == REFUSE_SHUTTING_DOWN};
        uplink_notify(presence->uplink, &sim_leave_method, &leaving);
    }
    use_uplink(presence, NULL);
    free(presence->zone);
}
