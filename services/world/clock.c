#include "services/world/clock.h"

#include "rules/day.h"
#include "services/world/leases.h"

#include <math.h>

static ClockSetting clock_setting_of(Work *work, const char *world)
{
    const ClockRow *row = clocks_row(work, BY_TEXT(world));
    return row ? (ClockSetting){row->version, row->offset_ms} : (ClockSetting){0};
}

WorldState world_state(Work *work, const WorldRow *world)
{
    return (WorldState){clock_setting_of(work, world->world), world_settings(work, world)};
}

static void set_offset(Work *work, const WorldRow *world, int64_t offset_ms)
{
    int64_t version = clock_setting_of(work, world->world).version + 1;
    clocks_put(work, &(ClockRow){world->world, version, offset_ms});
    WorldChange change = {world->world, world_state(work, world)};
    LeaseRowList leases = leases_rows(work, WHOLE_TABLE);
    ProcessRowList registry = processes_rows(work, WHOLE_TABLE);
    bool *is_told = ARENA_ARRAY(work->arena, bool, registry.count);
    for (const LeaseRow *lease = leases.items; lease != leases.items + leases.count; lease++) {
        const ProcessRow *node =
            text_equal(lease->world, world->world) ? lease_owner(lease, registry) : NULL;
        if (!node || is_told[node - registry.items])
            continue;
        is_told[node - registry.items] = true;
        work_notify(work, node->address, &sim_world_changed_method, 0, &change);
    }
}

void clock_follow_settings(Work *work, const WorldRow *world, double old_day_s)
{
    WorldState state = world_state(work, world);
    double days = (double)(work->now_ms + state.clock.offset_ms) / (double)day_ms(old_day_s);
    int64_t time_ms = llround(days * (double)day_ms(state.settings.day_s));
    set_offset(work, world,
               state.settings.day_s == old_day_s ? state.clock.offset_ms : time_ms - work->now_ms);
}

Refusal world_get_clock(Work *work)
{
    clocks_row(work, BY_TEXT(work->world));
    const WorldRow *world = worlds_row(work, BY_TEXT(work->world));
    if (!world)
        return REFUSE_NO_SUCH_WORLD;
    WorldState state = world_state(work, world);
    double day_s = state.settings.day_s;
    *(TimeOfDay *)work->reply =
        (TimeOfDay){day_hour_at(day_s, work->now_ms + state.clock.offset_ms), day_s};
    return ACCEPTED;
}

/* Forward, so that no date comes twice. */
Refusal world_set_clock(Work *work)
{
    double hour = ((const HourChoice *)work->request)->hour;
    const WorldRow *world = worlds_row(work, BY_TEXT(work->world));
    if (!world)
        return REFUSE_NO_SUCH_WORLD;
    WorldState state = world_state(work, world);
    int64_t offset_ms = state.clock.offset_ms;
    set_offset(work, world,
               offset_ms + day_offset_ms(state.settings.day_s, work->now_ms + offset_ms, hour));
    return world_get_clock(work);
}
