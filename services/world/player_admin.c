#include "services/world/player_admin.h"

#include "messages/feed.h"
#include "messages/session.h"
#include "messages/social.h"
#include "rules/effects.h"
#include "services/world/atlas.h"
#include "services/world/leases.h"
#include "services/world/presence.h"
#include "services/world/registry.h"
#include "services/world/run_records.h"
#include "services/world/sessions.h"
#include "services/world/worlds.h"
#include "services/world/zones.h"

bool player_is_barred(Work *work)
{
    const BarRow *bar = bars_row(work, BY_ID(work->subject));
    return bar && work->now_ms < bar->until_ms;
}

bool player_is_erased(Work *work, uint64_t player_id)
{
    const BarRow *bar = bars_row(work, BY_ID(player_id));
    return bar && bar->is_erased;
}

static StatusView saved_status(Work *work, Bytes carryover)
{
    CarriedStatus carried;
    if (record_decode(&CarriedStatus_type, carryover, work->arena, &carried, NULL) != ACCEPTED)
        return (StatusView){0};
    return status_view(work->content, &carried.status, work->arena);
}

Refusal world_locate(Work *work)
{
    const PlayerRow *player = players_row(work, BY_ID(work->subject));
    const ZoneRow *zone = zone_find(work, player ? player->zone : "");
    Vec3 spawn = zone ? zone_map(work, zone)->spawn : (Vec3){0};
    if (player)
        *(Location *)work->reply = (Location){
            .zone = player->zone,
            .position = player->has_position ? player->position : spawn,
            .hp = player->has_hp ? player->hp : 0,
            .gateway = player->gateway,
            .dead = player->has_hp && player->hp == 0,
            .status = saved_status(work, player->carryover),
        };
    return ACCEPTED;
}

Refusal world_kick(Work *work)
{
    const KickOrder *order = work->request;
    presence_end(work, work->subject, REFUSE_KICKED, order->reason);
    ((KickResult *)work->reply)->was_online = order->is_online;
    return ACCEPTED;
}

Refusal world_bar(Work *work)
{
    const Ban *ban = work->request;
    if (!ban_is_in_force(ban, work->now_ms)) {
        bars_replace(work, BY_ID(work->subject), (BarRowList){0});
        return ACCEPTED;
    }
    int64_t until_ms = ban->expires_at_ms ? ban->expires_at_ms : INT64_MAX;
    bars_put(work, &(BarRow){work->subject, .until_ms = until_ms});
    presence_end(work, work->subject, REFUSE_BANNED, ban_describe(ban, work->arena));
    return ACCEPTED;
}

static Refusal announce_in_world(Work *work, const AnnouncementOrder *order)
{
    LeaseRowList leases = leases_rows(work, WHOLE_TABLE);
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    if (!worlds_row(work, BY_TEXT(order->world)))
        return REFUSE_NO_SUCH_WORLD;
    for (const LeaseRow *lease = leases.items; lease != leases.items + leases.count; lease++) {
        const ProcessRow *node = lease_owner(lease, registry);
        if (node && text_equal(lease->world, order->world))
            work_notify(work, node->address, &sim_announce_method, 0,
                        &(Announcement){order->text, lease->zone});
    }
    return ACCEPTED;
}

Refusal world_broadcast(Work *work)
{
    const AnnouncementOrder *order = work->request;
    if (text_is_empty(order->zone) && !text_is_empty(order->world))
        return announce_in_world(work, order);
    if (!text_is_empty(order->zone) && !zone_find(work, order->zone))
        return REFUSE_NO_SUCH_ZONE;
    sim_nodes_notify(work, &sim_announce_method, &(Announcement){order->text, order->zone});
    return ACCEPTED;
}

static void unname_runs(Work *work)
{
    RunRowList runs = runs_rows(work, WHOLE_TABLE);
    for (size_t index = 0; index < runs.count; index++) {
        if (runs.items[index].owner != work->subject)
            continue;
        runs.items[index].owner_name = "";
        runs_put(work, &runs.items[index]);
    }
}

/* The bar keeps out a ticket that was issued before. */
Refusal world_erase(Work *work)
{
    RowKey player = BY_ID(work->subject);
    presence_end(work, work->subject, REFUSE_KICKED, "The account has been erased.");
    bars_put(work, &(BarRow){work->subject, INT64_MAX, .is_erased = true});
    unname_runs(work);
    players_replace(work, player, (PlayerRowList){0});
    discoveries_replace(work, player, (DiscoveryRowList){0});
    fogs_replace(work, player, (FogRowList){0});
    visits_replace(work, player, (VisitRowList){0});
    dungeon_records_replace(work, player, (DungeonRecordRowList){0});
    session_erase(work);
    work_send(work, &social_erase_method, work->subject, NULL);
    work_send(work, &world_forget_method, work->subject, NULL);
    work_send(work, &world_forget_events_method, work->subject, NULL);
    return ACCEPTED;
}

void world_export_player(PreHandler *pre)
{
    pre_handler_run_statement(pre, "export_player.sql");
}
