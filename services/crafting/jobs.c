#include "services/crafting/jobs.h"

#include "rules/craft.h"
#include "services/crafting/bench.h"

/* CRAFT-8: a bench of a public station is its owner's alone. */
static bool may_use(uint64_t owner, uint64_t player_id)
{
    return player_id != 0 && (owner == 0 || owner == player_id);
}

/* The bench that inventory's answer is for, unblocked. NULL if none awaits it. */
static Bench *resume(Work *work, Awaits step)
{
    const BenchOutcome *outcome = work->request;
    Bench *bench = bench_find(work, outcome->owner);
    if (!bench || bench->awaits != step)
        return NULL;
    bench->awaits = AWAITS_NOTHING;
    return bench;
}

static void finish(Work *work, const Bench *bench, Refusal refusal)
{
    BenchState state = bench_state(work, bench->owner);
    work_finish(work, work->op, refusal, &state);
}

static Refusal answer(Work *work, uint64_t owner)
{
    *(BenchState *)work->reply = bench_state(work, owner);
    return ACCEPTED;
}

Refusal crafting_get_bench(Work *work)
{
    return answer(work, ((const BenchChoice *)work->request)->owner);
}

static ItemCountList materials_of(Arena *arena, const Recipe *recipe)
{
    ItemCount *materials = ARENA_ARRAY(arena, ItemCount, recipe->materials.count);
    for (size_t i = 0; i < recipe->materials.count; i++) {
        const ItemAmount *material = &recipe->materials.items[i];
        materials[i] = (ItemCount){material->item->key, material->count};
    }
    return (ItemCountList){materials, recipe->materials.count};
}

/* CRAFT-1, CRAFT-2: only on a bench with no job and no output. */
Refusal crafting_start(Work *work)
{
    const JobOrder *order = work->request;
    const Recipe *recipe = content_recipe(work->content, order->recipe);
    if (!recipe)
        return REFUSE_UNKNOWN_RECIPE;
    if (!may_use(order->owner, order->player_id))
        return REFUSE_NOT_YOUR_JOB;
    if (bench_find(work, order->owner))
        return REFUSE_STATION_BUSY;

    Bench bench = {
        .station = work->subject,
        .owner = order->owner,
        .awaits = AWAITS_ESCROW,
        .job = work_new_id(work),
        .starter = order->player_id,
        .start_op = work->op_name,
        .recipe = recipe->key,
        .result = recipe->result->key,
        .yield = recipe->yield,
        .work_per_unit = recipe->work,
    };
    EscrowOrder escrow = {
        .owner = order->owner,
        .player_id = order->player_id,
        .recipe = recipe->key,
        .materials = materials_of(work->arena, recipe),
        .units = order->units,
    };
    bench_save(work, &bench);
    bench_save_materials(work, &bench, escrow.materials);
    work_send(work, &inventory_escrow_method, work->subject, &escrow);
    return work_defer(work);
}

/* CRAFT-3: the job is as long as the starter could pay for. */
Refusal crafting_escrowed(Work *work)
{
    const BenchOutcome *paid = work->request;
    Bench *bench = resume(work, AWAITS_ESCROW);
    if (!bench)
        return REFUSE_NO_SUCH_JOB;
    if (paid->count == 0) {
        bench_end_job(work, bench);
        bench_save(work, bench);
        finish(work, bench, REFUSE_NOT_ENOUGH_ITEMS);
        return ACCEPTED;
    }
    bench->units = (int32_t)paid->count;
    bench->started_at_ms = work->now_ms;
    bench_publish(work, bench);
    finish(work, bench, ACCEPTED);
    return ACCEPTED;
}

static void finish_units(Work *work, Bench *bench, int units)
{
    Production made = {
        .owner = bench->owner,
        .recipe = bench->recipe,
        .materials = bench_materials(work, bench),
        .result = {bench->result, bench->yield},
        .units = units,
        .op = bench->start_op,
    };
    work_send(work, &inventory_produce_method, bench->station, &made);
    bench->units_done += units;
    bench->output += (int64_t)units * bench->yield;
    if (bench->units_done == bench->units)
        bench_end_job(work, bench);
}

/* CRAFT-5: a unit is finished whenever the recipe's work is reached. */
Refusal crafting_report_work(Work *work)
{
    const WorkReport *report = work->request;
    Bench *bench = bench_find(work, report->owner);
    if (!bench_is_running(bench) || bench->job != report->job)
        return REFUSE_NO_SUCH_JOB;
    if (report->work <= bench->work)
        return answer(work, report->owner);
    bench->work = report->work;
    int done = craft_units_done(bench->work, bench->work_per_unit, bench->units);
    if (done > bench->units_done)
        finish_units(work, bench, done - bench->units_done);
    bench_publish(work, bench);
    return answer(work, report->owner);
}

/* CRAFT-6: takes the output that waits. What does not fit stays there. */
Refusal crafting_collect(Work *work)
{
    const BenchRequest *request = work->request;
    if (!may_use(request->owner, request->player_id))
        return REFUSE_NOT_YOUR_JOB;
    Bench *bench = bench_find(work, request->owner);
    if (!bench || bench->output == 0)
        return REFUSE_NOTHING_TO_COLLECT;
    if (bench->awaits != AWAITS_NOTHING)
        return REFUSE_STATION_BUSY;
    if (!content_item(work->content, bench->result))
        return REFUSE_UNKNOWN_ITEM;

    bench->awaits = AWAITS_COLLECTION;
    bench_save(work, bench);
    work_send(work, &inventory_collect_method, work->subject, request);
    return work_defer(work);
}

Refusal crafting_collected(Work *work)
{
    const BenchOutcome *taken = work->request;
    Bench *bench = resume(work, AWAITS_COLLECTION);
    if (!bench)
        return REFUSE_NO_SUCH_JOB;
    ItemCount collected = {bench->result, (int32_t)taken->count};
    bench->output -= taken->count;
    bench_publish(work, bench);
    BenchState state = bench_state(work, bench->owner);
    state.collected = collected;
    work_finish(work, work->op, taken->count > 0 ? ACCEPTED : REFUSE_BAG_FULL, &state);
    return ACCEPTED;
}

/* CRAFT-7: the job ends at once, since a refund cannot be refused. */
Refusal crafting_cancel(Work *work)
{
    const BenchRequest *request = work->request;
    if (!may_use(request->owner, request->player_id))
        return REFUSE_NOT_YOUR_JOB;
    Bench *bench = bench_find(work, request->owner);
    if (!bench_is_running(bench))
        return REFUSE_NO_SUCH_JOB;
    bool is_starter = request->player_id == bench->starter;
    double age_s = (double)(work->now_ms - bench->started_at_ms) / (double)MS_PER_SECOND;
    if (!craft_may_cancel(&work->content->rules.crafting, is_starter, age_s))
        return REFUSE_NOT_YOUR_JOB;
    if (bench->awaits != AWAITS_NOTHING)
        return REFUSE_STATION_BUSY;

    bench_end_job(work, bench);
    bench->awaits = AWAITS_REFUND;
    bench_publish(work, bench);
    BenchRequest refund = {bench->owner, bench->starter};
    work_send(work, &inventory_refund_method, work->subject, &refund);
    return work_defer(work);
}

Refusal crafting_refunded(Work *work)
{
    Bench *bench = resume(work, AWAITS_REFUND);
    if (!bench)
        return REFUSE_NO_SUCH_JOB;
    bench_save(work, bench);
    finish(work, bench, ACCEPTED);
    return ACCEPTED;
}

void crafting_find_benches(PreHandler *pre)
{
    pre_handler_search(pre, "station_benches.sql", &BenchPurge_type);
}

/* WORLD-6. A bench that awaits inventory is left for the next round, which follows its answer. */
Refusal crafting_purge_station(Work *work)
{
    const BenchPurge *found = work->prepared;
    BenchPurge purge = {{ARENA_ARRAY(work->arena, BenchChoice, found->benches.count), 0},
                        found->has_more};
    for (size_t i = 0; i < found->benches.count; i++) {
        Bench *bench = bench_find(work, found->benches.items[i].owner);
        if (bench && bench->awaits != AWAITS_NOTHING) {
            purge.has_more = true;
        } else if (bench) {
            bench_end_job(work, bench);
            bench->output = 0;
            bench_save(work, bench);
            purge.benches.items[purge.benches.count++] = found->benches.items[i];
        }
    }
    station_forget(work);
    if (purge.benches.count > 0 || purge.has_more)
        work_send(work, &inventory_purge_benches_method, work->subject, &purge);
    return ACCEPTED;
}
