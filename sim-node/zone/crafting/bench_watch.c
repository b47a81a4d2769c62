#include "sim-node/zone/crafting/bench_watch.h"

#include "sim-node/zone/core/system.h"
#include "sim-node/zone/crafting/station.h"
#include "sim-node/zone/players/player.h"

static void tell(Zone *zone, Player *player, const Station *station, BenchView bench)
{
    BenchStatus status = {station->entity.state.id, bench_mode(&bench), bench};
    player_tell(zone, player->id, EVENT_BENCH, &status);
    bench.recipe = NULL;
    player->bench_watch = (BenchWatch){station->entity.handle, bench};
}

void bench_watch_begin(Zone *zone, Player *player, Entity *station, uint64_t owner)
{
    tell(zone, player, station_of(station), station_bench(station_of(station), owner));
}

static void on_station_changed(Zone *zone, const ZoneEvent *event)
{
    const Station *station = station_of(event->entity);
    uint32_t cursor = 0;
    for (Player *player; (player = entity_next(zone, &player_class, &cursor));) {
        if (!handle_equal(player->bench_watch.station, event->entity->handle))
            continue;
        const BenchView *told = &player->bench_watch.told;
        BenchView bench = station_bench(station, told->owner);
        if (bench.job != told->job || bench.work != told->work || bench.output != told->output)
            tell(zone, player, station, bench);
    }
}

static void on_presence_ended(UNUSED Zone *zone, const ZoneEvent *event)
{
    player_of(event->entity)->bench_watch = (BenchWatch){0};
}

const System bench_watch_system = {
    .on = {[ZONE_STATION_CHANGED] = on_station_changed, [ZONE_PRESENCE_ENDED] = on_presence_ended},
};
