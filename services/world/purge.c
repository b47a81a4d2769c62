#include "services/world/purge.h"

#include "messages/social.h"
#include "services/world/clock.h"
#include "services/world/leases.h"
#include "services/world/schedule.h"
#include "services/world/worlds.h"

enum {
    USUAL_PAUSE_MS = 10 * 60 * MS_PER_SECOND,
    WAITING_PAUSE_MS = MS_PER_SECOND, /* for players to be erased */
    ZONES_AT_ONCE = 16,               /* as in find_purge.sql, like the next */
    MEMBERS_AT_ONCE = 256,
};

RECORD(Purge,
       (1, TEXT, world),
       (2, LIST(ZoneName), zones, .max = ZONES_AT_ONCE),
       (3, LIST(FoundMember), members, .max = MEMBERS_AT_ONCE),
       (4, BOOL, has_begun),
       (5, BOOL, is_under_way));

static void look_again_in(Work *work, int64_t pause_ms)
{
    schedule_put(work, &(ScheduleRow){TASK_PURGE, work->now_ms + pause_ms, .message = ""});
}

void purge_tend(Work *work)
{
    const ScheduleRow *next = schedule_of(work, TASK_PURGE);
    if (next && next->at_ms > work->now_ms)
        return;
    look_again_in(work, USUAL_PAUSE_MS);
    if (next)
        work_send(work, &world_purge_method, 0, NULL);
}

void world_find_purge(PreHandler *pre)
{
    pre_handler_search(pre, "find_purge.sql", &Purge_type);
}

static void begin(Work *work, WorldRow *world)
{
    invites_delete(work, &(InviteRow){.invite = world->invite});
    open_worlds_delete(work, &(OpenWorldRow){world->world});
    world->invite = "";
    world->is_purging = true;
    worlds_put(work, world);
    work_send_in(work, world->world, &accounts_purge_world_method, world_number(world), NULL);
}

static void empty_fixtures(Work *work, const WorldRow *world, FixtureRowList rows)
{
    for (size_t first = 0; first < rows.count; first += PURGE_FIXTURE_LIMIT) {
        WorldPurge part = {{ARENA_ARRAY(work->arena, PurgedFixture, PURGE_FIXTURE_LIMIT), 0}};
        for (size_t index = first; index < rows.count && index - first < PURGE_FIXTURE_LIMIT;
             index++)
            part.fixtures.items[part.fixtures.count++] =
                (PurgedFixture){rows.items[index].id, rows.items[index].kind};
        work_send_in(work, world->world, &inventory_purge_world_method, world_number(world), &part);
    }
}

static void destroy_zone(Work *work, const WorldRow *world, const char *zone)
{
    const LeaseRow *lease = lease_of(work, zone);
    if (lease)
        lease_end(work, lease);
    empty_fixtures(work, world, fixtures_rows(work, BY_TEXT(zone)));
    fixtures_replace(work, BY_TEXT(zone), (FixtureRowList){0});
    checkpoints_delete(work, &(CheckpointRow){.zone = zone});
    zones_delete(work, &(ZoneRow){.zone = zone});
}

static void finish(Work *work, const WorldRow *world)
{
    work_send_in(work, world->world, &inventory_purge_world_method, world_number(world),
                 &(WorldPurge){.fixtures = {0}});
    work_send_in(work, world->world, &social_purge_world_method, world_number(world), NULL);
    clocks_delete(work, &(ClockRow){.world = world->world});
    worlds_delete(work, world);
}

static void take_step(Work *work, WorldRow *world, const Purge *found)
{
    if (!world->is_purging) {
        begin(work, world);
        return;
    }
    for (size_t index = 0; index < found->zones.count; index++)
        destroy_zone(work, world, found->zones.items[index].zone);
    for (size_t index = 0; index < found->members.count; index++)
        members_delete(work,
                       &(MemberRow){found->members.items[index].account_id, .world = world->world});
    if (found->zones.count == 0 && found->members.count == 0)
        finish(work, world);
}

/* The search may have been made before another step began the purge. */
Refusal world_purge(Work *work)
{
    const Purge *found = work->prepared;
    WorldRow *world = worlds_row(work, BY_TEXT(found->world));
    if (world && world_is_deleted(world) && world->is_purging == found->has_begun)
        take_step(work, world, found);
    if (!text_is_empty(found->world))
        work_send(work, &world_purge_method, 0, NULL);
    else if (found->is_under_way)
        look_again_in(work, WAITING_PAUSE_MS);
    return ACCEPTED;
}
