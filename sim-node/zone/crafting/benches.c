/* What the zone knows of stations' benches, who is told of them, and the work done on their jobs.
 */
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/crafting/station.h"
#include "sim-node/zone/players/player.h"

#include <stdlib.h>

DECLARE_SYSTEM(benches);

typedef struct {
    Handle station;
    BenchView told; /* its recipe is not kept */
} BenchWatch;

enum { SWEEP_TICKS = 5 * TICKS_PER_SECOND, BYTES_PER_CHARACTER = 4 };

/* One is made as its fetch leaves, so that a change whose reply overtakes that is not missed. */
typedef struct {
    BenchView bench;
    char recipe[BYTES_PER_CHARACTER * KEY_LIMIT + 1];
    int64_t version;
    bool is_fetched;
    Tick needed_at; /* the last sweep that found it in use */
} CachedBench;

enum { REPORT_INTERVAL_TICKS = 2 * TICKS_PER_SECOND };

static BenchWatch *watch_of(const Player *player)
{
    return COMPONENT(&player->actor.entity, benches);
}

static CachedBench *entry_of(Entity *station, uint64_t owner)
{
    return station_of(station) ? map_get_id(&station_of(station)->benches.by_owner, owner) : NULL;
}

const BenchView *bench_cache_find(const BenchCache *cache, uint64_t owner)
{
    const CachedBench *entry = map_get_id(&cache->by_owner, owner);
    return entry && entry->is_fetched ? &entry->bench : NULL;
}

static void take_state(Zone *zone, const CallReply *reply, bool is_fetch)
{
    const BenchState *state = reply->body;
    Entity *station = entity_get(zone, reply->context.entity);
    CachedBench *entry = reply->refusal == ACCEPTED ? entry_of(station, state->bench.owner) : NULL;
    if (!entry)
        return;
    entry->is_fetched |= is_fetch;
    if (state->version <= entry->version)
        return;
    entry->version = state->version;
    entry->bench = state->bench;
    text_copy(entry->recipe, sizeof entry->recipe, text_or_empty(state->bench.recipe));
    entry->bench.recipe = entry->recipe;
    zone_publish(zone, (ZoneEvent){ZONE_STATION_CHANGED, .entity = station});
}

void bench_cache_take(Zone *zone, const CallReply *reply)
{
    take_state(zone, reply, false);
}

static void take_fetch_reply(Zone *zone, const CallReply *reply)
{
    take_state(zone, reply, true);
    if (reply->payer)
        hold_resume(zone, player_of(reply->payer), reply->context.ticket, reply->refusal);
}

Refusal bench_cache_fetch(Zone *zone, Entity *station, uint64_t owner, const Use *use)
{
    ZoneCall call = {
        .method = &crafting_get_bench_method,
        .subject = station->durable_id,
        .body = &(BenchChoice){owner},
        .payer = use ? &use->player->actor.entity : NULL,
        .on_reply = take_fetch_reply,
        .context = {.ticket = use ? use->ticket : (CommandTicket){0}, .entity = station->handle},
    };
    Refusal refusal = call_send(zone, call);
    if (refusal == ACCEPTED && !entry_of(station, owner)) {
        CachedBench *entry = NEW(CachedBench);
        entry->bench = (BenchView){.owner = owner, .recipe = entry->recipe};
        map_put_id(&station_of(station)->benches.by_owner, owner, entry);
    }
    return refusal;
}

void bench_cache_free(BenchCache *cache)
{
    map_free_with_values(&cache->by_owner);
}

static void keep(const Zone *zone, Entity *station, uint64_t owner)
{
    CachedBench *entry = entry_of(station, owner);
    if (entry)
        entry->needed_at = zone->tick;
}

static void keep_players(Zone *zone, Entity *entity)
{
    const Player *player = player_of(entity);
    const Hold *hold = hold_of(player);
    keep(zone, entity_get(zone, hold->target), hold->starter != 0 ? hold->starter : player->id);
    keep(zone, entity_get(zone, menu_station(player)), player->id);
    keep(zone, entity_get(zone, watch_of(player)->station), watch_of(player)->told.owner);
}

static void sweep_station(Zone *zone, Entity *entity)
{
    Station *station = station_of(entity);
    for (size_t index = 0; index < station->worksheet.jobs.count; index++) {
        const JobWork *job = &station->worksheet.jobs.items[index];
        if (job->work > job->confirmed)
            keep(zone, entity, job->owner);
    }
    size_t cursor = 0;
    for (CachedBench *entry; (entry = map_next(&station->benches.by_owner, &cursor));) {
        if (entry->needed_at != zone->tick)
            free(map_remove_id(&station->benches.by_owner, entry->bench.owner));
    }
}

/* Forgets the benches that nobody holds, watches or has unstored work on. */
static void sweep_benches(Zone *zone)
{
    if (zone->tick % SWEEP_TICKS != 0)
        return;
    entity_each(zone, &player_class, keep_players);
    entity_each(zone, &station_class, sweep_station);
}

static void tell_bench(Zone *zone, Player *player, const Station *station, BenchView bench)
{
    BenchStatus status = {station->entity.state.id, bench_mode(&bench), bench};
    player_tell(zone, player->id, EVENT_BENCH, &status);
    bench.recipe = NULL;
    *watch_of(player) = (BenchWatch){station->entity.handle, bench};
}

void bench_watch_begin(Zone *zone, Player *player, Entity *station, uint64_t owner)
{
    tell_bench(zone, player, station_of(station), station_bench(station_of(station), owner));
}

static void tell_watchers(Zone *zone, const ZoneEvent *event)
{
    const Station *station = station_of(event->entity);
    uint32_t cursor = 0;
    for (Player *player; (player = entity_next(zone, &player_class, &cursor));) {
        if (!handle_equal(watch_of(player)->station, event->entity->handle))
            continue;
        const BenchView *told = &watch_of(player)->told;
        BenchView bench = station_bench(station, told->owner);
        if (bench.job != told->job || bench.work != told->work || bench.output != told->output)
            tell_bench(zone, player, station, bench);
    }
}

static void on_presence_ended(UNUSED Zone *zone, const ZoneEvent *event)
{
    *watch_of(player_of(event->entity)) = (BenchWatch){0};
}

static JobWork *find_job(Entity *station, uint64_t job)
{
    Worksheet *sheet = &station_of(station)->worksheet;
    for (size_t index = 0; index < sheet->jobs.count; index++) {
        if (sheet->jobs.items[index].job == job)
            return &sheet->jobs.items[index];
    }
    return NULL;
}

static JobWork *open_job(const Zone *zone, Entity *station, const BenchView *bench)
{
    JobWork *job = find_job(station, bench->job);
    if (job)
        return job;
    job = ARRAY_PUSH(&station_of(station)->worksheet.jobs);
    *job = (JobWork){
        .job = bench->job,
        .owner = bench->owner,
        .work = bench->work,
        .confirmed = bench->work,
        .work_per_unit = bench->work_per_unit,
        .units = bench->units,
        .reported_at = zone->tick,
        .reported = bench->work,
    };
    return job;
}

/* Notes what has been stored, and forgets the jobs that have ended. */
static void note_stored_work(UNUSED Zone *zone, const ZoneEvent *event)
{
    Entity *station = event->entity;
    Worksheet *sheet = &station_of(station)->worksheet;
    size_t kept = 0;
    for (size_t index = 0; index < sheet->jobs.count; index++) {
        JobWork job = sheet->jobs.items[index];
        BenchView bench = station_bench(station_of(station), job.owner);
        if (bench.job != job.job)
            continue;
        job.confirmed = fmax(job.confirmed, bench.work);
        job.work = fmax(job.work, bench.work);
        sheet->jobs.items[kept++] = job;
    }
    sheet->jobs.count = kept;
}

static int units_in(const JobWork *job, double work)
{
    return craft_units_done(work, job->work_per_unit, job->units);
}

void work_add(Zone *zone, const Use *use, Tick since_act)
{
    double interval_s = zone->rules->crafting.work_interval_s;
    if (since_act % ticks_from_seconds(fmax(interval_s, TICK_SECONDS)) != 0)
        return;
    BenchView bench = station_bench_in_use(use);
    JobWork *job = open_job(zone, use->target, &bench);
    double work = job->work + character_stats(use->player)->work_speed * interval_s;
    job->work = fmin(work, job->work_per_unit * job->units);
    job->worked_at = zone->tick;
}

bool work_has_rested(const Zone *zone, Entity *station, uint64_t job)
{
    const JobWork *found = find_job(station, job);
    return !found ||
           zone_has_waited(zone, found->worked_at, zone->rules->crafting.collect_after_work_s);
}

static ZoneCall report_call(const Entity *station, const WorkReport *report)
{
    return (ZoneCall){
        .method = &crafting_report_work_method,
        .subject = station->durable_id,
        .body = report,
        .priority = CALL_REPEATED,
        .context = {.entity = station->handle, .number = report->job},
    };
}

/* A report that fails is made again at the next interval. */
static void take_report_reply(Zone *zone, const CallReply *reply)
{
    bench_cache_take(zone, reply);
    Entity *station = entity_get(zone, reply->context.entity);
    JobWork *job = station ? find_job(station, reply->context.number) : NULL;
    if (!job)
        return;
    job->reporting = false;
    if (reply->refusal == ACCEPTED)
        job->confirmed = fmax(job->confirmed, job->reported);
    else if (reply->refusal == REFUSE_NO_SUCH_JOB && job->owner != 0)
        bench_cache_fetch(zone, station, job->owner, NULL); /* the news of its end was lost */
}

/* A closing zone has no next interval, so it leaves the repeats to its host. */
static void report_job(Zone *zone, const Entity *station, JobWork *job)
{
    WorkReport total = {job->owner, job->job, job->work};
    ZoneCall call = report_call(station, &total);
    call.on_reply = zone->closing ? NULL : take_report_reply;
    job->reporting = call_send(zone, call) == ACCEPTED;
    job->reported_at = zone->tick;
    job->reported = job->work;
}

/* A job that has ended has stored all that it ever will. Any other refusal leaves the work here, to
 * be reported again. */
static void take_finish_reply(Zone *zone, const CallReply *reply)
{
    bench_cache_take(zone, reply);
    bool stored = reply->refusal == ACCEPTED || reply->refusal == REFUSE_NO_SUCH_JOB;
    ticket_settle(zone, reply->context.ticket, stored ? ACCEPTED : REFUSE_OUTCOME_UNKNOWN);
}

void work_finish(Zone *zone, const Use *use)
{
    const JobWork *job = find_job(use->target, station_bench_in_use(use).job);
    if (!job || units_in(job, job->work) == units_in(job, job->confirmed)) {
        ticket_settle(zone, use->ticket, ACCEPTED);
        return;
    }
    WorkReport total = {job->owner, job->job, job->work};
    ZoneCall call = report_call(use->target, &total);
    call.payer = &use->player->actor.entity;
    call.on_reply = take_finish_reply;
    call.context.ticket = use->ticket;
    if (call_send(zone, call) != ACCEPTED)
        ticket_settle(zone, use->ticket, REFUSE_OUTCOME_UNKNOWN);
}

static bool is_due(const Zone *zone, const JobWork *job)
{
    return !job->reporting && (units_in(job, job->work) > units_in(job, job->reported) ||
                               zone->tick - job->reported_at >= REPORT_INTERVAL_TICKS);
}

static void report_station(Zone *zone, Entity *station)
{
    Worksheet *sheet = &station_of(station)->worksheet;
    for (size_t index = 0; index < sheet->jobs.count; index++) {
        JobWork *job = &sheet->jobs.items[index];
        if (job->work > job->confirmed)
            entity_touch(zone, station); /* a built one keeps its entity until the work is stored */
        if (job->work > job->confirmed && (zone->closing || is_due(zone, job)))
            report_job(zone, station, job);
    }
}

static void tick(Zone *zone)
{
    if (!zone->closing)
        entity_each(zone, &station_class, report_station);
    sweep_benches(zone);
}

static void on_closing(Zone *zone, UNUSED const ZoneEvent *event)
{
    entity_each(zone, &station_class, report_station);
}

static void on_station_changed(Zone *zone, const ZoneEvent *event)
{
    note_stored_work(zone, event);
    tell_watchers(zone, event);
}

const System benches_system = {
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(BenchWatch)},
    .tick = {[PHASE_REPORTS] = tick},
    .on = {[ZONE_STATION_CHANGED] = on_station_changed,
           [ZONE_PRESENCE_ENDED] = on_presence_ended,
           [ZONE_CLOSING] = on_closing},
};
