#include "services/world/presence.h"

#include "messages/session.h"
#include "services/world/admission.h"
#include "services/world/placement.h"
#include "services/world/player_admin.h"
#include "services/world/sessions.h"
#include "services/world/zones.h"

/* For a zone's last save of a player, before the next does without it. */
enum { HANDOVER_MS = 3000 };

static PlayerRow load_player(Work *work)
{
    const PlayerRow *stored = players_row(work, BY_ID(work->subject));
    return stored ? *stored : (PlayerRow){work->subject, "", "", 0, "", .gateway = ""};
}

/* GEN-2: one whose run is gone comes back at its entrance. */
static void leave_closed_run(Work *work, PlayerRow *player)
{
    const VisitRow *visit = visits_row(work, BY_ID(player->player_id));
    const LeaseRow *instance = lease_of(work, player->zone);
    if (!visit || !text_equal(visit->zone, player->zone) ||
        (instance && instance->run == visit->run))
        return;
    player->zone = visit->entrance_zone;
    player->has_position = true;
    player->position = visit->way_back;
    player->placed = true;
}

/* A new player starts afresh, and so does one whose zone is gone. */
static const ZoneRow *choose_zone(Work *work, PlayerRow *player)
{
    const ZoneRow *zone = zone_find(work, player->zone);
    if (zone && text_equal(zone->world, player->world)) {
        player->has_position &= game_map_contains(zone_map(work, zone), player->position);
        return zone;
    }
    player->has_position = false;
    return zone_of_map(work, player->world, work->content->rules.world.start_map);
}

/* A session's first entry may have been held up in another replica while a later one entered. */
static bool is_overtaken(const Work *work, const EnterRequest *request, const PlayerRow *player)
{
    if (request->previous_presence != 0)
        return request->previous_presence != player->presence;
    return session_is_overtaken(work, request->opened_at_ms, player->session_opened_at_ms,
                                text_equal(request->gateway, player->gateway));
}

static bool awaits_handover(const Work *work, const PlayerRow *player)
{
    return player->open_presence != 0 && work->now_ms < player->handover_ends_at_ms &&
           !text_equal(player->zone, player->presence_zone);
}

Refusal world_enter(Work *work)
{
    const EnterRequest *request = work->request;
    PlayerRow player = load_player(work);
    Refusal refusal = admission_check(work, request);
    if (player_is_barred(work))
        return REFUSE_BANNED;
    if (refusal)
        return refusal;
    if (is_overtaken(work, request, &player))
        return REFUSE_STALE_PRESENCE;
    player.world = request->world;
    leave_closed_run(work, &player);
    const ZoneRow *zone = choose_zone(work, &player);
    if (!zone)
        return REFUSE_NO_SUCH_ZONE;
    ZoneEntry entry;
    refusal = zone_open(work, zone, &entry);
    if (refusal)
        return refusal;
    if (!entry.running || awaits_handover(work, &player))
        return work_refuse_and_keep(work, REFUSE_ZONE_UNAVAILABLE);

    player.presence++;
    *(Presence *)work->reply = (Presence){
        .presence = player.presence,
        .zone = entry,
        .whereabouts = {player.has_position, player.position, player.yaw, player.has_hp, player.hp,
                        player.placed, player.stamina_missing, player.checkpoint_map,
                        player.checkpoint, player.carryover},
        .previous_gateway = player.gateway,
        .previous_zone = player.presence_zone,
    };
    player.zone = zone->zone;
    player.presence_zone = zone->zone;
    player.gateway = request->gateway;
    player.session_opened_at_ms = request->opened_at_ms;
    player.may_save = true;
    player.open_presence = player.presence;
    player.handover_ends_at_ms = 0;
    player.saved_epoch = 0;
    player.saved_tick = 0;
    players_put(work, &player);
    admission_note(work, request);
    session_note_entry(work, request);
    return ACCEPTED;
}

/* There is always room for one who is there already, or is coming back out of a dungeon. */
static bool is_full_for(Work *work, const ZoneRow *zone, const PlayerRow *player)
{
    const VisitRow *visit = visits_row(work, BY_ID(player->player_id));
    bool comes_back = visit && text_equal(visit->zone, player->zone) &&
                      text_equal(visit->entrance_zone, zone->zone);
    const LeaseRow *lease = lease_of(work, zone->zone);
    return lease && lease->capacity > 0 && lease->players >= lease->capacity && !comes_back &&
           !text_equal(player->zone, zone->zone);
}

static bool evict(Work *work, const PlayerRow *player)
{
    const LeaseRow *lease = lease_of(work, player->presence_zone);
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    const ProcessRow *node = lease ? lease_owner(lease, registry) : NULL;
    if (!node || player->open_presence == 0 ||
        (player->saved_epoch != 0 && player->saved_epoch != lease->epoch))
        return false;
    LeaveZone leave = {lease->zone, player->player_id, player->open_presence, .at_once = true};
    work_notify(work, node->address, &sim_leave_method, player->player_id, &leave);
    return true;
}

/* Should the notice be lost, the presence still ends when its next save is refused. */
void presence_end(Work *work, uint64_t player_id, Refusal reason, const char *detail)
{
    PlayerRow *player = players_row(work, BY_ID(player_id));
    if (!player || text_is_empty(player->gateway))
        return;
    CloseSession closing = {player_id, player->presence, refusal_code(reason), detail};
    work_notify(work, player->gateway, &gateway_close_method, player_id, &closing);
    evict(work, player);
    player->presence++;
    players_put(work, player);
}

static void call_gateway(Work *work, const PlayerRow *player)
{
    if (!text_is_empty(player->gateway))
        work_notify(work, player->gateway, &gateway_reenter_method, player->player_id,
                    &(PresenceId){player->player_id, player->presence});
}

Refusal presence_place(Work *work, const Destination *destination)
{
    PlayerRow player = load_player(work);
    const ZoneRow *zone = zone_find(work, destination->zone);
    if (player_is_erased(work, work->subject))
        return REFUSE_NO_SUCH_PLAYER;
    if (!zone || !text_equal(work->world, zone->world))
        return REFUSE_NO_SUCH_ZONE;
    Failure why;
    if (!game_map_check_position(zone_map(work, zone), destination->position, &why))
        return work_refuse(work, REFUSE_OUTSIDE_ZONE, "%s", why.text);
    if (is_full_for(work, zone, &player))
        return REFUSE_ZONE_FULL;

    zones_put(work, zone);
    player.world = zone->world;
    player.zone = zone->zone;
    player.has_position = true;
    player.position = destination->position;
    player.placed = true;
    player.may_save = false;
    if (!text_equal(player.zone, player.presence_zone) && evict(work, &player))
        player.handover_ends_at_ms = work->now_ms + HANDOVER_MS;
    players_put(work, &player);
    call_gateway(work, &player);
    return ACCEPTED;
}

/* Only a portal makes a player a member of a run. */
Refusal world_place(Work *work)
{
    const Destination *destination = work->request;
    const LeaseRow *lease = lease_of(work, destination->zone);
    const VisitRow *visit = visits_row(work, BY_ID(work->subject));
    if (lease && lease->run != 0 && (!visit || visit->run != lease->run))
        return REFUSE_NO_SUCH_ZONE;
    *(Destination *)work->reply = *destination;
    return presence_place(work, destination);
}

bool save_is_outdated(const Work *work, int64_t tick, int64_t stored_epoch, int64_t stored_tick)
{
    return work->fence.epoch != stored_epoch ? work->fence.epoch < stored_epoch
                                             : tick < stored_tick;
}

/* A place that has been set since wins over where the player stood. */
static void store_whereabouts(PlayerRow *player, const Whereabouts *saved, bool is_older)
{
    player->has_hp = saved->has_hp;
    player->hp = saved->hp;
    player->stamina_missing = saved->stamina_missing;
    player->checkpoint_map = saved->checkpoint_map;
    player->checkpoint = saved->checkpoint;
    player->carryover = saved->carryover;
    if (!player->may_save || (is_older && player->placed))
        return;
    player->has_position = saved->has_position;
    player->position = saved->position;
    player->yaw = saved->yaw;
    player->placed = false;
}

bool presence_save(Work *work, const PlayerSave *save, int64_t tick)
{
    PlayerRow *player = players_row(work, BY_ID(save->player_id));
    if (!player || !text_equal(player->presence_zone, work->fence.zone))
        return false;
    bool is_current = player->presence == save->presence && player->may_save;
    /* A later presence that has saved nothing may never have joined. */
    bool is_older = save->presence < player->open_presence && player->saved_epoch == 0;
    bool is_last = save->has_left && (player->open_presence == save->presence || is_older);
    if (!(is_current || is_last) ||
        save_is_outdated(work, tick, player->saved_epoch, player->saved_tick))
        return is_current;
    if (awaits_handover(work, player))
        call_gateway(work, player);
    player->saved_epoch = work->fence.epoch;
    player->saved_tick = tick;
    if (!is_older)
        player->open_presence = save->has_left ? 0 : save->presence;
    store_whereabouts(player, &save->whereabouts, is_older);
    players_put(work, player);
    return is_current;
}
