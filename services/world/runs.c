#include "services/world/runs.h"

#include "services/world/instances.h"
#include "services/world/leases.h"
#include "services/world/presence.h"
#include "services/world/zones.h"

Refusal world_list_runs(Work *work)
{
    RunRowList runs = runs_rows(work, WHOLE_TABLE);
    LiveRunList *listed = &((LiveRuns *)work->reply)->runs;
    listed->items = ARENA_ARRAY(work->arena, LiveRun, runs.count);
    for (size_t index = 0; index < runs.count; index++) {
        const RunRow *run = &runs.items[index];
        if (run->is_live && text_equal(run->entrance_zone, work->fence.zone))
            listed->items[listed->count++] = run_describe(work, run);
    }
    return ACCEPTED;
}

/* Only from where the player is, and not while they are already on their way somewhere. */
static Refusal pass(Work *work, Destination destination)
{
    const Passage *passage = work->request;
    PlayerRow *player = players_row(work, BY_ID(work->subject));
    if (!player || player->presence != passage->presence || !player->may_save ||
        !text_equal(player->presence_zone, work->fence.zone))
        return REFUSE_STALE_PRESENCE;
    player->has_hp = true;
    player->hp = passage->hp;
    players_put(work, player);
    return presence_place(work, &destination);
}

/* A player counts once, however often they come and go. */
static Refusal enrol(Work *work, RunRow *run)
{
    RunMemberList known = run->members;
    RunMember *members = ARENA_ARRAY(work->arena, RunMember, known.count + 1);
    for (size_t index = 0; index < known.count; index++) {
        if (known.items[index].player_id == work->subject)
            return ACCEPTED;
        members[index] = known.items[index];
    }
    if (known.count >= RUN_MEMBER_LIMIT)
        return REFUSE_RUN_FULL;
    members[known.count].player_id = work->subject;
    run->members = (RunMemberList){members, known.count + 1};
    return ACCEPTED;
}

static Refusal go_in(Work *work, RunRow *run, const Dungeon *dungeon)
{
    Refusal refusal = enrol(work, run);
    if (refusal)
        return refusal;
    Vec3 way_back = dungeon->entrance.way_back;
    visits_put(work, &(VisitRow){work->subject, run->id, run->zone, run->entrance_zone, way_back});
    runs_put(work, run);
    return pass(work, (Destination){run->zone, dungeon->map->spawn});
}

static Refusal check_room_for_run(Work *work)
{
    RunRowList runs = runs_rows(work, WHOLE_TABLE);
    size_t from_here = 0;
    for (size_t index = 0; index < runs.count; index++) {
        if (runs.items[index].is_live && runs.items[index].owner == work->subject)
            return REFUSE_RUN_UNDER_WAY;
        from_here += text_equal(runs.items[index].entrance_zone, work->fence.zone);
    }
    return runs.count < RUN_LIMIT && from_here < ZONE_RUN_LIMIT ? ACCEPTED : REFUSE_TOO_MANY_RUNS;
}

Refusal world_start_run(Work *work)
{
    const Passage *passage = work->request;
    const Dungeon *dungeon = content_dungeon(work->content, passage->dungeon);
    const ZoneRow *from = zone_find(work, work->fence.zone);
    Refusal refusal = check_room_for_run(work);
    if (refusal)
        return refusal;
    if (!dungeon || !from || zone_map(work, from) != dungeon->entrance.map)
        return REFUSE_NO_SUCH_ZONE;

    RunRow run = {
        .id = work_new_id(work),
        .dungeon = dungeon->key,
        .entrance_zone = from->zone,
        .owner = work->subject,
        .owner_name = passage->name,
        .started_at_ms = work->now_ms,
        .is_live = true,
    };
    refusal = instance_open(work, from->world, dungeon->map, run.id, &run.zone);
    /* Final, since the zone that asks would otherwise hear nothing until there is room. */
    if (refusal == REFUSE_ZONE_UNAVAILABLE)
        return REFUSE_TOO_MANY_RUNS;
    return refusal ? refusal : go_in(work, &run, dungeon);
}

Refusal world_join_run(Work *work)
{
    const Passage *passage = work->request;
    RunRow *run = run_find(work, passage->run);
    const Dungeon *dungeon = run ? content_dungeon(work->content, run->dungeon) : NULL;
    if (!dungeon || !run->is_live || !text_equal(run->entrance_zone, work->fence.zone))
        return REFUSE_RUN_OVER;
    return go_in(work, run, dungeon);
}

Refusal world_leave_run(Work *work)
{
    const VisitRow *visit = visits_row(work, BY_ID(work->subject));
    if (!visit || !text_equal(visit->zone, work->fence.zone))
        return REFUSE_STALE_PRESENCE;
    return pass(work, (Destination){visit->entrance_zone, visit->way_back});
}

Refusal world_close_run(Work *work)
{
    const RunChoice *choice = work->request;
    const LeaseRow *lease = lease_of(work, work->fence.zone);
    if (lease && lease->run != 0 && lease->run == choice->run)
        lease_end(work, lease);
    return ACCEPTED;
}
