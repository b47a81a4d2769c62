#include "cli/backup/schedule.h"

#include "cli/backup/dump.h"
#include "cli/host/files.h"
#include "cli/host/stopping.h"
#include "core/clock.h"
#include "core/log.h"
#include "core/text.h"
#include "http/health.h"

#include <math.h>
#include <sys/stat.h>

enum { TICK_MS = 200 };

/* A world that has just started is busy, and a new one has nothing to keep. */
static const double settling_s = 30;
static const double first_backup_s = 300;
static const double retry_s = 60;

/* The worker thread has it from its queueing until on_attempted. */
typedef struct {
    uv_work_t work;
    const Schedule *schedule;
    int64_t time;
    int64_t size;
    bool has_succeeded;
    Failure failure;
} Attempt;

typedef struct {
    const Schedule *schedule;
    uv_loop_t loop;
    uv_timer_t tick;
    HttpServer *health;
    double due;
    bool is_working;
    bool is_failing;
    Attempt attempt;

    Metrics *metrics;
    Metric *last_success;
    Metric *size;
    Metric *failures;
} Scheduler;

static int64_t unix_seconds(void)
{
    return clock_unix_ms() / MS_PER_SECOND;
}

/* Old backups go only once a new one is whole. */
static void make_attempt(uv_work_t *work)
{
    Attempt *attempt = CONTAINER_OF(work, Attempt, work);
    const Schedule *schedule = attempt->schedule;
    Failure *failure = &attempt->failure;
    Arena arena = {0};
    const char *path = rotation_path(schedule->folder, attempt->time, &arena);
    const char *url = database_running_url(&schedule->database, &arena, failure);
    int64_t began = 0;
    attempt->has_succeeded =
        url && database_world_began(url, &began, &arena, failure) &&
        folder_make(schedule->folder, failure) &&
        dump_database(url, schedule->database.postgres_bin, path, &arena, failure) &&
        rotation_prune(schedule->folder, schedule->retention, began, attempt->time, failure);
    struct stat status;
    if (attempt->has_succeeded && stat(path, &status) == 0) {
        attempt->size = status.st_size;
        LOG(LOG_INFO, "backup taken", LOG_TEXT("file", path), LOG_INTEGER("bytes", attempt->size));
    }
    arena_free(&arena);
}

static void on_attempted(uv_work_t *work, UNUSED int status)
{
    Scheduler *scheduler = work->data;
    const Attempt *attempt = &scheduler->attempt;
    scheduler->is_working = false;
    scheduler->is_failing = !attempt->has_succeeded;
    if (attempt->has_succeeded) {
        metric_set(scheduler->last_success, (double)attempt->time);
        metric_set(scheduler->size, (double)attempt->size);
    } else if (!stop_is_wanted()) {
        metric_add(scheduler->failures, 1);
        LOG(LOG_ERROR, "backup failed", LOG_TEXT("cause", attempt->failure.text));
        scheduler->due = fmin(scheduler->due, clock_seconds() + retry_s);
    }
}

static void on_tick(uv_timer_t *timer)
{
    Scheduler *scheduler = timer->data;
    if (stop_is_wanted()) {
        http_server_destroy(scheduler->health);
        uv_close((uv_handle_t *)timer, NULL);
    } else if (!scheduler->is_working && clock_seconds() >= scheduler->due) {
        scheduler->is_working = true;
        scheduler->due = clock_seconds() + scheduler->schedule->interval_s;
        scheduler->attempt = (Attempt){
            .work.data = scheduler, .schedule = scheduler->schedule, .time = unix_seconds()};
        uv_queue_work(&scheduler->loop, &scheduler->attempt.work, make_attempt, on_attempted);
    }
}

static void on_request(void *context, HttpRequest *request)
{
    const Scheduler *scheduler = context;
    const char *path = http_path(request);
    bool asks_readiness = text_equal(path, "/readyz");
    if (text_equal(path, "/metrics")) {
        health_respond_metrics(request, scheduler->metrics);
    } else if (asks_readiness && scheduler->is_failing) {
        http_refuse(request, REFUSE_UNAVAILABLE, "backups are failing: the log says why");
    } else if (asks_readiness || text_equal(path, "/healthz")) {
        http_respond(request, HTTP_OK, "application/json", bytes_of_text("{\"status\":\"ok\"}"));
    } else {
        http_refuse(request, REFUSE_NOT_FOUND, NULL);
    }
}

static bool open_health(Scheduler *scheduler, Failure *failure)
{
    const Schedule *schedule = scheduler->schedule;
    HealthOptions options = {&scheduler->loop, schedule->health_listen,
                             schedule->health_address_file, on_request, scheduler};
    Arena arena = {0};
    bool is_open = health_server_open(options, &scheduler->health, &arena, failure) != NULL;
    arena_free(&arena);
    return is_open;
}

static void create_metrics(Scheduler *scheduler)
{
    MetricName last_success = {.name = "paddock_backup_last_success_timestamp_seconds",
                               .help = "When the newest backup was taken; 0 if there is none."};
    MetricName interval = {.name = "paddock_backup_interval_seconds",
                           .help = "How often one should be."};
    MetricName size = {.name = "paddock_backup_size_bytes", .help = "Of the last one taken."};
    MetricName failures = {.name = "paddock_backup_failures_total", .help = "Failed backups."};
    scheduler->metrics = metrics_create();
    scheduler->last_success = metrics_gauge(scheduler->metrics, last_success);
    scheduler->size = metrics_gauge(scheduler->metrics, size);
    scheduler->failures = metrics_counter(scheduler->metrics, failures);
    metric_set(metrics_gauge(scheduler->metrics, interval), scheduler->schedule->interval_s);
}

static void plan_first_backup(Scheduler *scheduler)
{
    const Schedule *schedule = scheduler->schedule;
    int64_t now = unix_seconds();
    int64_t newest = rotation_newest(schedule->folder, now);
    double left_s = schedule->interval_s - (double)(now - newest);
    double wait_s = newest ? fmax(left_s, settling_s) : first_backup_s;
    scheduler->due = clock_seconds() + fmin(wait_s, schedule->interval_s);
    metric_set(scheduler->last_success, (double)newest);
}

/* Compose starts no service until this is ready, and so begins no new world over a lost one. A
 * database that cannot be reached yet is not known to be lost. */
static bool world_is_lost(const Schedule *schedule)
{
    Arena arena = {0};
    int64_t newest = rotation_newest(schedule->folder, unix_seconds());
    const char *url = newest ? database_running_url(&schedule->database, &arena, NULL) : NULL;
    int64_t began = 0;
    bool is_lost = url && database_world_began(url, &began, &arena, NULL) && !began;
    if (is_lost) {
        const char *path = rotation_path(schedule->folder, newest, &arena);
        LOG(LOG_ERROR, "there are backups of a world, but the database is empty",
            LOG_TEXT("to_get_it_back", arena_format(&arena, "paddock restore %s", path)),
            LOG_TEXT("for_a_new_world", "move the backups away"));
    }
    arena_free(&arena);
    return is_lost;
}

bool schedule_run(const Schedule *schedule, Failure *failure)
{
    Scheduler scheduler = {.schedule = schedule, .is_failing = world_is_lost(schedule)};
    ASSERT(uv_loop_init(&scheduler.loop) == 0);
    create_metrics(&scheduler);
    plan_first_backup(&scheduler);
    bool has_started = open_health(&scheduler, failure);
    if (has_started) {
        uv_timer_init(&scheduler.loop, &scheduler.tick);
        scheduler.tick.data = &scheduler;
        uv_timer_start(&scheduler.tick, on_tick, 0, TICK_MS);
    } else {
        http_server_destroy(scheduler.health);
    }
    uv_run(&scheduler.loop, UV_RUN_DEFAULT);
    uv_loop_close(&scheduler.loop);
    metrics_destroy(scheduler.metrics);
    return has_started;
}
