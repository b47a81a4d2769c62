#include "services/world/sessions.h"

#include "messages/structures.h"
#include "service/feed.h"
#include "services/world/context.h"
#include "services/world/player_admin.h"
#include "services/world/presence.h"
#include "services/world/shutdown.h"
#include "services/world/worlds.h"

enum {
    LOST_SESSION_LIMIT = 256, /* as in lost_sessions.sql */
    DAY_MS = HOURS_PER_DAY * 60 * 60 * MS_PER_SECOND,
};

RECORD(LostSession,
       (1, ID, player_id));

RECORD(LostSessions,
       (1, LIST(LostSession), players, .max = LOST_SESSION_LIMIT));

static SessionRow load_session(Work *work, uint64_t player_id)
{
    const SessionRow *stored = sessions_row(work, BY_ID(player_id));
    return stored ? *stored
                  : (SessionRow){player_id, .world = work->world, .left_at_ms = work->now_ms};
}

static bool is_registered(ProcessRowList registry, uint64_t instance)
{
    for (size_t index = 0; index < registry.count; index++) {
        if (registry.items[index].instance == instance)
            return true;
    }
    return false;
}

bool session_is_open(Work *work, uint64_t player_id)
{
    return load_session(work, player_id).session != 0;
}

static void count_online(Work *work, const SessionRow *row, int change)
{
    WorldRow *world = row->session != 0 ? worlds_row(work, BY_TEXT(row->world)) : NULL;
    if (!world)
        return;
    world->online += change;
    worlds_put(work, world);
}

static void close_session(Work *work, SessionRow *row)
{
    if (row->session == 0)
        return;
    count_online(work, row, -1);
    work->world = row->world;
    feed_send(work, FEED_LEAVE, (EventDetails){.player_id = row->player_id});
    row->session = 0;
    row->gateway = 0;
    row->left_at_ms = work->now_ms;
}

void session_erase(Work *work)
{
    SessionRow row = load_session(work, work->subject);
    count_online(work, &row, -1);
    sessions_delete(work, &row);
}

Refusal world_find_presences(Work *work)
{
    PlayerPresences *found = record_clone(&PlayerPresences_type, work->request, work->arena);
    for (size_t index = 0; index < found->players.count; index++) {
        PlayerPresence *each = &found->players.items[index];
        const PlayerRow *player = players_row(work, BY_ID(each->player_id));
        each->zone = session_is_open(work, each->player_id) && player ? player->presence_zone : "";
    }
    *(PlayerPresences *)work->reply = *found;
    return ACCEPTED;
}

static bool is_long_away(Work *work, uint64_t player_id)
{
    int64_t days = world_limits(work)->absent_owner_days;
    if (days == 0)
        return false;
    SessionRow row = load_session(work, player_id);
    return row.session == 0 && work->now_ms - row.left_at_ms >= days * DAY_MS;
}

/* BUILD-13: those of the owners who are erased, or have been away too long. */
Refusal world_find_absent_owners(Work *work)
{
    StructureOwnerList asked = ((const StructureOwners *)work->request)->owners;
    StructureOwnerList absent = {ARENA_ARRAY(work->arena, StructureOwner, asked.count), 0};
    for (size_t index = 0; index < asked.count; index++) {
        uint64_t player_id = asked.items[index].player_id;
        bool is_erased = player_is_erased(work, player_id);
        if (is_long_away(work, player_id) || is_erased)
            absent.items[absent.count++] = (StructureOwner){player_id, is_erased};
    }
    ((StructureOwners *)work->reply)->owners = absent;
    return ACCEPTED;
}

/* An entry that was held up may come after its session's end, or after its gateway's. */
void session_note_entry(Work *work, const EnterRequest *request)
{
    SessionRow row = load_session(work, work->subject);
    if (request->session == row.session || request->session == row.ended_session ||
        !is_registered(processes_rows(work, WHOLE_TABLE), request->instance))
        return;
    close_session(work, &row);
    row.session = request->session;
    row.gateway = request->instance;
    row.world = request->world;
    count_online(work, &row, 1);
    sessions_put(work, &row);
    feed_send(work, FEED_JOIN, (EventDetails){.player_id = row.player_id});
}

Refusal world_end_session(Work *work)
{
    SessionRow row = load_session(work, work->subject);
    if (player_is_erased(work, work->subject))
        return ACCEPTED;
    row.ended_session = ((const SessionChoice *)work->request)->session;
    if (row.session == row.ended_session)
        close_session(work, &row);
    sessions_put(work, &row);
    return ACCEPTED;
}

void sessions_review(Work *work)
{
    work_send(work, &world_end_lost_sessions_method, 0, NULL);
}

void world_find_lost_sessions(PreHandler *pre)
{
    pre_handler_search(pre, "lost_sessions.sql", &LostSessions_type);
}

/* False if its world is open. */
static bool end_if_closed(Work *work, const SessionRow *row)
{
    const WorldRow *world = worlds_row(work, BY_TEXT(row->world));
    if (shutdown_has_come(work))
        presence_end(work, row->player_id, REFUSE_CLOSED_FOR_SHUTDOWN, shutdown_message(work));
    else if (world && world_is_deleted(world))
        presence_end(work, row->player_id, REFUSE_WORLD_CLOSED, NULL);
    else
        return false;
    return true;
}

Refusal world_end_lost_sessions(Work *work)
{
    LostSessionList lost = ((const LostSessions *)work->prepared)->players;
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    for (size_t index = 0; index < lost.count; index++) {
        SessionRow row = load_session(work, lost.items[index].player_id);
        if (row.session == 0 ||
            (!end_if_closed(work, &row) && is_registered(registry, row.gateway)))
            continue;
        close_session(work, &row);
        sessions_put(work, &row);
    }
    if (lost.count == LOST_SESSION_LIMIT)
        sessions_review(work);
    return ACCEPTED;
}
