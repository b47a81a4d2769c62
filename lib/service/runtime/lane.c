#include "service/runtime/lane.h"

#include "content/versions.h"
#include "core/clock.h"
#include "core/log.h"
#include "service/runtime/jobs.h"
#include "service/runtime/pace.h"
#include "service/runtime/sequels.h"

#include <stdlib.h>

enum {
    BATCH_JOB_LIMIT = 1024,
    BATCH_BYTE_LIMIT = 16 * 1024 * 1024,
    LOAD_LIMIT = 16, /* trips for one batch, after which its handlers count as never settling */
    SPARE_IDS = 256,
    BUSY_PAUSE_MS = 100,
};

static const char begin_write_sql[] = "BEGIN ISOLATION LEVEL READ COMMITTED";
static const char begin_read_sql[] = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
static const char clock_sql[] = "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint";
static const char touch_log_sql[] = "SELECT FROM migrations LIMIT 1 FOR KEY SHARE";
static const char ids_sql[] = "SELECT nextval('ids') FROM generate_series(1, $1[1])";

struct Lane {
    Service *service;
    Store *store;
    uv_timer_t starter;
    JobQueue queue;
    Pace pace;
    bool is_pacing;   /* the starter waits only for that */
    size_t job_limit; /* halved after a rejection, to find the job that caused it */
    Batch batches[2]; /* one is answered while the other loads */
    Batch *batch;
    SpareIds spare_ids;
    int load_count;
    size_t clock_result; /* the loads' results follow it */
};

static void start(uv_timer_t *starter);
static void on_loaded(void *context, const StoreOutcome *outcome);

/* Back to the front of the queue, in their order. */
static void requeue_batch(Lane *lane)
{
    Batch *batch = lane->batch;
    for (Job *job = TAILQ_FIRST(&batch->jobs); job; job = TAILQ_NEXT(job, link))
        job->ids.count = 0; /* a server that crashed may give them out again */
    TAILQ_CONCAT(&batch->jobs, &lane->queue, link);
    TAILQ_CONCAT(&lane->queue, &batch->jobs, link);
    metric_add(lane->service->metrics.retries, 1);
}

/* Their callers then know that nothing was applied, and may send them again. */
static void give_up_all(JobQueue *jobs)
{
    for (Job *job; (job = job_queue_take(jobs));)
        job_give_up(job);
}

static void fail_batch(Lane *lane, StoreStatus status, const char *error)
{
    Batch *batch = lane->batch;
    if (status == STORE_REJECTED && batch->job_count == 1) {
        job_fail(job_queue_take(&batch->jobs), error);
    } else if (status == STORE_FULL) {
        LOG(LOG_WARNING, "commands were refused", LOG_TEXT("reason", error));
        give_up_all(&batch->jobs);
    } else {
        if (status == STORE_REJECTED)
            lane->job_limit = batch->job_count / 2;
        requeue_batch(lane);
    }
    if (status == STORE_BUSY)
        LOG(LOG_WARNING, "a transaction will be tried again", LOG_TEXT("reason", error));
    if (status == STORE_BUSY || status == STORE_FULL)
        uv_timer_start(&lane->starter, start, BUSY_PAUSE_MS, 0);
    batch_clear(batch);
    lane_wake(lane);
}

/* The next batch sets out first, so that the database works while this one is answered. */
static void settle_batch(Lane *lane)
{
    Batch *done = lane->batch;
    lane->batch = &lane->batches[done == lane->batches];
    if (lane->job_limit < BATCH_JOB_LIMIT)
        lane->job_limit *= 2;
    start(&lane->starter);
    sequels_follow(lane->service, done);
    batch_clear(done);
}

static void on_committed(void *context, const StoreOutcome *outcome)
{
    Lane *lane = context;
    if (outcome->status == STORE_DONE) {
        metric_add(lane->service->metrics.commits, 1);
        settle_batch(lane);
        return;
    }
    /* Running them again is safe, and finds out. */
    for (Job *job = TAILQ_FIRST(&lane->batch->jobs); job; job = TAILQ_NEXT(job, link))
        job->may_have_applied |= outcome->status == STORE_LOST;
    fail_batch(lane, outcome->status, outcome->error);
}

static void begin_transaction(Lane *lane)
{
    if (store_in_transaction(lane->store))
        store_add(lane->store, "ROLLBACK", NULL, 0);
    store_add(lane->store, lane->batch->is_read_only ? begin_read_sql : begin_write_sql, NULL, 0);
    working_set_lock(&lane->batch->rows, lane->store,
                     LOCK_SPACE_BASE + (int32_t)lane->service->definition->role);
}

/* Locks are only ever taken all at once and in order, so replicas cannot deadlock. A batch that
 * finds that it needs one more begins again. */
static void load(Lane *lane)
{
    Batch *batch = lane->batch;
    if (lane->load_count++ == 0 || working_set_lacks_locks(&batch->rows))
        begin_transaction(lane);
    lane->clock_result = store_add(lane->store, clock_sql, NULL, 0);
    working_set_load(&batch->rows, lane->store);
    if (batch->ids_lacking > 0) {
        StoreArray count = {.type = STORE_BIGINT};
        store_array_add_integer(&count, (int64_t)batch->ids_lacking + SPARE_IDS);
        store_add(lane->store, ids_sql, &count, 1);
        store_array_free(&count);
    }
    metric_add(lane->service->metrics.loads, 1);
    store_send(lane->store, on_loaded, lane);
}

static void take_loaded(Lane *lane, const StoreOutcome *outcome)
{
    Batch *batch = lane->batch;
    batch->now_ms = store_integer(outcome->results[lane->clock_result], 0, 0);
    working_set_take(&batch->rows, &outcome->results[lane->clock_result + 1]);
    if (batch->ids_lacking == 0)
        return;
    const StoreRows *ids = outcome->results[outcome->count - 1];
    for (size_t index = store_row_count(ids); index-- > 0;)
        *ARRAY_PUSH(&lane->spare_ids) = (uint64_t)store_integer(ids, index, 0);
}

/* A batch of repeats writes nothing, yet acknowledges what it read, which a standby may still lack.
 * Locking a row puts it in the log, so that its commit waits for the standby as any other does. */
static void commit(Lane *lane)
{
    working_set_write(&lane->batch->rows, lane->store);
    if (store_statement_count(lane->store) == 0)
        store_add(lane->store, touch_log_sql, NULL, 0);
    store_add(lane->store, "COMMIT", NULL, 0);
    store_send(lane->store, on_committed, lane);
}

static void on_loaded(void *context, const StoreOutcome *outcome)
{
    Lane *lane = context;
    Batch *batch = lane->batch;
    if (outcome->status != STORE_DONE) {
        fail_batch(lane, outcome->status, outcome->error);
        return;
    }
    take_loaded(lane, outcome);
    batch_run(batch);
    if (batch->is_rehearsal && lane->load_count == LOAD_LIMIT) {
        fail_batch(lane, STORE_REJECTED, "the handler asks for new keys on every run");
    } else if (batch->is_rehearsal) {
        load(lane);
    } else if (batch->is_read_only) {
        settle_batch(lane);
    } else {
        commit(lane);
    }
}

static void on_released(void *context, UNUSED const StoreOutcome *outcome)
{
    lane_wake(context);
}

static void fill_batch(Lane *lane)
{
    Batch *batch = lane->batch;
    size_t bytes = 0;
    while (!TAILQ_EMPTY(&lane->queue) && batch->job_count < lane->job_limit &&
           bytes < BATCH_BYTE_LIMIT) {
        Job *job = job_queue_take(&lane->queue);
        TAILQ_INSERT_TAIL(&batch->jobs, job, link);
        batch->job_count++;
        bytes += job->size;
    }
}

static bool waits_for_company(Lane *lane)
{
    if (lane->batch->is_read_only)
        return false;
    double wait_s = pace_wait_s(&lane->pace, &lane->queue, lane->job_limit, clock_seconds());
    lane->is_pacing = wait_s > 0;
    if (lane->is_pacing)
        uv_timer_start(&lane->starter, start, (uint64_t)ceil(wait_s * MS_PER_SECOND), 0);
    return lane->is_pacing;
}

static void start(uv_timer_t *starter)
{
    Lane *lane = starter->data;
    if (!lane->service->is_migrated || !store_is_idle(lane->store))
        return;
    content_release(lane->batch->content);
    lane->batch->content = content_retain(process_content(lane->service->process));
    if (!waits_for_company(lane))
        fill_batch(lane);
    if (lane->batch->job_count > 0) {
        lane->load_count = 0;
        lane->batch->now_ms = clock_unix_ms();
        batch_run(lane->batch);
        load(lane);
    } else if (store_in_transaction(lane->store)) {
        store_add(lane->store, "ROLLBACK", NULL, 0);
        store_send(lane->store, on_released, lane);
    }
}

void lane_wake(Lane *lane)
{
    if (lane->is_pacing || !uv_is_active((uv_handle_t *)&lane->starter))
        uv_timer_start(&lane->starter, start, 0, 0);
}

void lane_submit(Lane *lane, Job *job)
{
    job->queued_at_s = clock_seconds();
    TAILQ_INSERT_TAIL(&lane->queue, job, link);
    lane_wake(lane);
}

void lane_expire(Lane *lane, double time_s)
{
    while (!TAILQ_EMPTY(&lane->queue) && TAILQ_FIRST(&lane->queue)->queued_at_s < time_s)
        job_give_up(job_queue_take(&lane->queue));
}

static void on_connection_change(void *context)
{
    Lane *lane = context;
    lane->spare_ids.count = 0; /* the database may have been restored from a backup */
    if (!lane->batch->is_read_only)
        lane->service->is_migrated = false;
    service_review(lane->service);
}

Lane *lane_create(Service *service, bool is_read_only)
{
    Lane *lane = NEW(Lane);
    lane->service = service;
    lane->job_limit = BATCH_JOB_LIMIT;
    lane->store = service_connect(service, on_connection_change, lane);
    uv_timer_init(process_loop(service->process), &lane->starter);
    lane->starter.data = lane;
    TAILQ_INIT(&lane->queue);

    for (size_t index = 0; index < COUNT_OF(lane->batches); index++) {
        Batch *batch = &lane->batches[index];
        batch->spare_ids = &lane->spare_ids;
        batch->definition = service->definition;
        batch->op_lifetime_ms = (int64_t)service->retention.op_days * DAY_MS;
        batch->is_read_only = is_read_only;
        TAILQ_INIT(&batch->jobs);
        working_set_init(&batch->rows, service->layouts, &batch->arena);
    }
    lane->batch = lane->batches;
    return lane;
}

static void free_lane(uv_handle_t *starter)
{
    free(starter->data);
}

void lane_destroy(Lane *lane)
{
    for (Job *job; (job = job_queue_take(&lane->batch->jobs));) {
        job->may_have_applied |= !lane->batch->is_read_only;
        job_give_up(job);
    }
    lane_expire(lane, INFINITY);
    store_destroy(lane->store);
    for (size_t index = 0; index < COUNT_OF(lane->batches); index++) {
        content_release(lane->batches[index].content);
        batch_free(&lane->batches[index]);
    }
    free(lane->spare_ids.items);
    uv_close((uv_handle_t *)&lane->starter, free_lane);
}

Store *lane_store(const Lane *lane)
{
    return lane->store;
}
