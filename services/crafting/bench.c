#include "services/crafting/bench.h"

RECORD(StationRow,
       (1, ID, station),
       (2, LONG, version));

RECORD(MaterialRow,
       (1, ID, job),
       (2, TEXT, item),
       (3, INT, count));

TABLE(stations, StationRow, .key_columns = 1);
TABLE(benches, Bench, .key_columns = 2);
TABLE(materials, MaterialRow, .key_columns = 2);

const Table *const crafting_tables[] = {&stations_table, &benches_table, &materials_table, NULL};

Bench *bench_find(Work *work, uint64_t owner)
{
    BenchList benches = benches_rows(work, BY_ID(work->subject));
    for (size_t i = 0; i < benches.count; i++) {
        if (benches.items[i].owner == owner)
            return &benches.items[i];
    }
    return NULL;
}

bool bench_is_running(const Bench *bench)
{
    return bench && bench->job != 0 && bench->awaits != AWAITS_ESCROW;
}

void bench_save(Work *work, const Bench *bench)
{
    if (bench->job == 0 && bench->output == 0 && bench->awaits == AWAITS_NOTHING)
        benches_delete(work, bench);
    else
        benches_put(work, bench);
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

void station_build_view(Work *work, uint64_t station, void *view)
{
    BenchList benches = benches_rows(work, BY_ID(station));
    BenchViewList listed = {ARENA_ARRAY(work->arena, BenchView, benches.count), 0};
    for (size_t i = 0; i < benches.count; i++) {
        const Bench *bench = &benches.items[i];
        if (bench_is_running(bench) || bench->output > 0)
            listed.items[listed.count++] = bench_view(bench);
    }
    *(StationView *)view = (StationView){station, station_version(work, station), listed};
}
