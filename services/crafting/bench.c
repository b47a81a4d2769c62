#include "services/crafting/bench.h"

#include <inttypes.h>

RECORD(StationRow,
       (1, ID, station),
       (2, LONG, version));

RECORD(MaterialRow,
       (1, ID, job),
       (2, TEXT, item),
       (3, INT, count));

TABLE(stations, StationRow, .key_columns = 1);
TABLE(benches, Bench, .key_columns = 1);
TABLE(materials, MaterialRow, .key_columns = 2);

const Table *const crafting_tables[] = {&stations_table, &benches_table, &materials_table, NULL};

static const char *key_of(const Work *work, uint64_t station, uint64_t owner)
{
    return arena_format(work->arena, "%" PRIu64 ":%" PRIu64, station, owner);
}

Bench *bench_find(Work *work, uint64_t owner)
{
    return benches_row(work, BY_TEXT(key_of(work, work->subject, owner)));
}

bool bench_is_running(const Bench *bench)
{
    return bench && bench->job != 0 && bench->awaits != AWAITS_ESCROW;
}

void bench_save(Work *work, const Bench *bench)
{
    Bench row = *bench;
    row.key = key_of(work, bench->station, bench->owner);
    if (row.job == 0 && row.output == 0 && row.awaits == AWAITS_NOTHING)
        benches_delete(work, &row);
    else
        benches_put(work, &row);
}

void bench_publish(Work *work, const Bench *bench)
{
    bench_save(work, bench);
    stations_put(work, &(StationRow){bench->station, station_version(work, bench->station) + 1});
    work_changed(work, bench->station);
}

void bench_save_materials(Work *work, const Bench *bench, ItemCountList materials)
{
    for (size_t i = 0; i < materials.count; i++) {
        const ItemCount *material = &materials.items[i];
        materials_put(work, &(MaterialRow){bench->job, material->item, material->count});
    }
}

ItemCountList bench_materials(Work *work, const Bench *bench)
{
    MaterialRowList rows = materials_rows(work, BY_ID(bench->job));
    ItemCount *materials = ARENA_ARRAY(work->arena, ItemCount, rows.count);
    for (size_t i = 0; i < rows.count; i++)
        materials[i] = (ItemCount){rows.items[i].item, rows.items[i].count};
    return (ItemCountList){materials, rows.count};
}

void bench_end_job(Work *work, Bench *bench)
{
    materials_replace(work, BY_ID(bench->job), (MaterialRowList){0});
    bench->job = 0;
    bench->units = 0;
    bench->units_done = 0;
    bench->work = 0;
}

void station_forget(Work *work)
{
    stations_delete(work, &(StationRow){.station = work->subject});
}

int64_t station_version(Work *work, uint64_t station)
{
    const StationRow *row = stations_row(work, BY_ID(station));
    return row ? row->version : 1;
}

static BenchView bench_view(const Bench *bench)
{
    return (BenchView){
        .owner = bench->owner,
        .job = bench->job,
        .starter = bench->starter,
        .recipe = bench->recipe,
        .units = bench->units,
        .units_done = bench->units_done,
        .work = bench->work,
        .work_per_unit = bench->work_per_unit,
        .output = bench->output,
        .started_at_ms = bench->started_at_ms,
    };
}

BenchState bench_state(Work *work, uint64_t owner)
{
    const Bench *bench = bench_find(work, owner);
    BenchState state = {station_version(work, work->subject),
                        .bench = {.owner = owner, .recipe = ""}};
    if (bench && (bench_is_running(bench) || bench->output > 0))
        state.bench = bench_view(bench);
    return state;
}

void station_build_view(Work *work, uint64_t station, void *view)
{
    BenchState *shared = ARENA_NEW(work->arena, BenchState);
    *shared = bench_state(work, 0);
    bool is_idle = shared->bench.job == 0 && shared->bench.output == 0;
    *(StationView *)view = (StationView){station, shared->version, {&shared->bench, !is_idle}};
}
