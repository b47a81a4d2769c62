#include "services/world/instances.h"

#include "services/world/placement.h"

enum { OVERDUE_S = 300 };

Refusal instance_open(Work *work, const char *world, const GameMap *map, uint64_t run,
                      const char **name)
{
    LeaseRowList leases = leases_rows(work, WHOLE_TABLE);
    int number = 0;
    do
        *name = arena_format(work->arena, "%s-run-%d", world, ++number);
    while (lease_find(leases, *name));
    const ZoneRow *used = zones_row(work, BY_TEXT(*name));
    int64_t epoch = used ? used->epoch : work_epoch_floor(work);
    return zone_load(work, &(ZoneRow){*name, world, map->key, epoch, true}, run);
}

bool instance_is_void(Work *work, const LeaseRow *lease)
{
    const RunRow *run = run_find(work, lease->run);
    const Dungeon *dungeon = run ? content_dungeon(work->content, run->dungeon) : NULL;
    if (!dungeon || !text_equal(dungeon->map->key, lease->map))
        return true;
    double age_s = (double)(work->now_ms - run->started_at_ms) / MS_PER_SECOND;
    return age_s > dungeon->time_limit_s + dungeon->linger_s + OVERDUE_S;
}

RunRow *run_find(Work *work, uint64_t id)
{
    RunRowList runs = runs_rows(work, WHOLE_TABLE);
    for (size_t index = 0; index < runs.count; index++) {
        if (runs.items[index].id == id)
            return &runs.items[index];
    }
    return NULL;
}

LiveRun run_describe(const Work *work, const RunRow *run)
{
    int64_t age_ms = work->now_ms - run->started_at_ms;
    return (LiveRun){run->id, run->dungeon, run->owner, run->owner_name, age_ms > 0 ? age_ms : 0};
}
