#include "service/service.h"

#include "core/clock.h"
#include "core/log.h"
#include "service/commands/views.h"
#include "service/runtime/commit_queue.h"
#include "service/runtime/jobs.h"
#include "service/runtime/migrations.h"
#include "service/runtime/outbox_sender.h"
#include "service/runtime/publisher.h"
#include "service/runtime/statements.h"

#include <stdlib.h>

enum { TEND_INTERVAL_MS = 50 };

static const double QUEUE_TIME_LIMIT_S = 2;

static const Table *const own_tables[] = {
    &ops_table,          &fences_table, &claims_table, &outbox_table,
    &outbox_heads_table, &inbox_table,  &alarms_table, NULL,
};

enum { DEFAULT_CACHE_MB = 32, CACHE_MB_LIMIT = 65536 };

/* Plans are made once, perhaps while a table is empty, and must still serve when it is large. The
 * time-outs keep a replica that hangs from holding up the others. */
static const char session_settings[] =
    "SET plan_cache_mode = force_generic_plan; SET jit = off; SET enable_seqscan = off;"
    "SET enable_hashjoin = off; SET enable_mergejoin = off;"
    "SET lock_timeout = '3s'; SET idle_in_transaction_session_timeout = '5s';"
    "SET default_transaction_isolation = 'read committed'; SET paddock.has_commit_log = on;";

Store *service_connect(Service *service, void (*on_change)(void *context), void *context)
{
    StoreOptions options = {
        .loop = process_loop(service->process),
        .url = service->database_url,
        .name = arena_format(&service->arena, "paddock %s", process_entry(service->process)->name),
        .settings = arena_format(&service->arena, "SET search_path = %s; %s", service->schema,
                                 session_settings),
        .on_change = on_change,
        .context = context,
    };
    Failure failure;
    Store *store = store_create(options, &failure);
    if (!store)
        process_fail(&failure);
    return store;
}

static void report_readiness(Service *service)
{
    Store *writes = commit_queue_store(service->writes);
    if (service->is_migrated && store_is_connected(commit_queue_store(service->reads))) {
        if (service->has_complained)
            LOG(LOG_INFO, "the database is back");
        service->has_complained = false;
        process_set_ready(service->process);
        return;
    }
    process_set_unready(service->process, "waiting for the database");
    if (!store_is_connected(writes) && !text_is_empty(store_trouble(writes)) &&
        !service->has_complained) {
        LOG(LOG_WARNING, "the database is away", LOG_TEXT("reason", store_trouble(writes)));
        service->has_complained = true;
    }
}

void service_review(Service *service)
{
    outbox_sender_alert(service->outbox);
    if (!process_is_stopping(service->process))
        report_readiness(service);
    if (!service->is_migrated && store_is_idle(commit_queue_store(service->writes)))
        migrations_run(service, commit_queue_store(service->writes));
    commit_queue_wake(service->writes);
    commit_queue_wake(service->reads);
}

static void tend(void *context)
{
    Service *service = context;
    double now_s = clock_seconds();
    if (!service->is_migrated && store_is_idle(commit_queue_store(service->writes)))
        service_review(service);
    commit_queue_expire(service->writes, now_s - QUEUE_TIME_LIMIT_S);
    commit_queue_expire(service->reads, now_s - QUEUE_TIME_LIMIT_S);
    statements_expire(service, now_s - QUEUE_TIME_LIMIT_S);
    jobs_retry_waiting(service, now_s);
    outbox_sender_tend(service->outbox, now_s);
    metric_set(service->metrics.jobs, (double)service->job_count);
    if (service->is_migrated && service->job_count == 0)
        repeater_pause(service->tending, outbox_sender_due_s(service->outbox) - now_s);
}

static bool has_finished(void *context)
{
    const Service *service = context;
    return !service->is_migrated ||
           (service->job_count == 0 && !outbox_sender_has_receipts(service->outbox));
}

static Metric *add_counter(Metrics *metrics, const char *name, const char *help)
{
    return metrics_counter(metrics, (MetricName){name, .help = help});
}

static Metric *add_outcome(Metrics *metrics, const char *outcome)
{
    return metrics_counter(metrics, (MetricName){"paddock_service_commands_total",
                                                 "Commands answered.", "outcome", outcome});
}

static ServiceMetrics add_metrics(Metrics *metrics)
{
    return (ServiceMetrics){
        .accepted = add_outcome(metrics, "accepted"),
        .refused = add_outcome(metrics, "refused"),
        .repeated = add_outcome(metrics, "repeated"),
        .faults = add_counter(metrics, "paddock_service_faults_total",
                              "Commands that met a bug or a bad row."),
        .stale_writes = add_counter(metrics, "paddock_service_stale_writes_total",
                                    "Commands refused because their zone has a newer owner."),
        .commits = add_counter(metrics, "paddock_service_commits_total", "Batches committed."),
        .retries = add_counter(metrics, "paddock_service_retries_total", "Batches run again."),
        .conflicts = add_counter(metrics, "paddock_service_conflicts_total",
                                 "Batches that had run on a stale cache, or held a repeat."),
        .loads = add_counter(metrics, "paddock_service_loads_total", "Round trips to load rows."),
        .effects_sent = add_counter(metrics, "paddock_service_effects_sent_total",
                                    "Outbox rows sent, resends included."),
        .latency = metrics_histogram(metrics, (MetricName){"paddock_service_command_seconds",
                                                           .help = "From arrival to answer."}),
        .jobs = metrics_gauge(metrics, (MetricName){"paddock_service_commands_pending",
                                                    .help = "Commands not yet answered."}),
        .effects_unacknowledged =
            metrics_gauge(metrics, (MetricName){"paddock_service_effects_in_flight",
                                                .help = "Effects sent and not acknowledged."}),
        .subscriptions = metrics_gauge(metrics, (MetricName){"paddock_service_subscriptions",
                                                             .help = "Subscriptions to views."}),
        .whole_views =
            add_counter(metrics, "paddock_service_whole_views_total", "Views pushed whole."),
        .view_deltas =
            add_counter(metrics, "paddock_service_view_deltas_total", "Views pushed as deltas."),
    };
}

static size_t count_tables(const Table *const *tables)
{
    size_t count = 0;
    while (tables[count])
        count++;
    return count;
}

static void add_layouts(Service *service, const Table *const *tables)
{
    Layouts *layouts = &service->layouts;
    for (; *tables; tables++) {
        ASSERT(!layouts_find(*layouts, *tables));
        layouts->items[layouts->count++] = layout_derive(*tables, &service->arena);
    }
}

static Process *create_process(Service *service, int count, char **arguments)
{
    const ServiceDefinition *definition = service->definition;
    const Option own[] = {
        {"database-url", "URL", "the PostgreSQL database", .required = true,
         .text = &service->database_url},
        RETENTION_OPTIONS(&service->retention),
        {"cache-mb", "N", "the memory for cached rows", .integer = &service->cache_mb,
         .max = CACHE_MB_LIMIT},
    };
    size_t option_count = COUNT_OF(own) + definition->option_count;
    Option *options = ARENA_ARRAY(&service->arena, Option, option_count);
    for (size_t index = 0; index < option_count; index++)
        options[index] =
            index < COUNT_OF(own) ? own[index] : definition->options[index - COUNT_OF(own)];
    ProcessOptions process_options = {
        .role = definition->role,
        .summary = arena_format(&service->arena, "Runs the %s service.", service->schema),
        .options = options,
        .option_count = option_count,
    };
    service->retention = RETENTION_DEFAULTS;
    service->cache_mb = DEFAULT_CACHE_MB;
    Process *process = process_create(&process_options, count, arguments);
    Failure failure;
    if (!retention_check(service->retention, &failure))
        process_fail(&failure);
    return process;
}

static void start_definition(const Service *service)
{
    const ServiceDefinition *definition = service->definition;
    ServiceSetting setting = {
        .loop = process_loop(service->process),
        .database_url = service->database_url,
        .cluster_key = {process_cluster_key(service->process), BUS_KEY_SIZE},
        .metrics = process_metrics(service->process),
    };
    Failure failure;
    if (definition->start && !definition->start(definition->context, &setting, &failure))
        process_fail(&failure);
}

static void start(Service *service)
{
    const ServiceDefinition *definition = service->definition;
    size_t table_count = count_tables(definition->tables) + count_tables(own_tables);
    service->layouts.items = ARENA_ARRAY(&service->arena, Layout, table_count);
    add_layouts(service, definition->tables);
    add_layouts(service, own_tables);
    service->refresh_command = (Command){definition->views.refresh, .handle = views_refresh};
    service->metrics = add_metrics(process_metrics(service->process));
    TAILQ_INIT(&service->waiting);
    TAILQ_INIT(&service->asking);
    TAILQ_INIT(&service->offload_queue);

    service->writes = commit_queue_create(service, false);
    service->reads = commit_queue_create(service, true);
    service->outbox = outbox_sender_create(service);
    start_definition(service);
    jobs_listen(service);
    publisher_start(service);
    process_set_unready(service->process, "waiting for the database");
    service->tending = process_every(service->process, TEND_INTERVAL_MS, tend, service);
    process_on_stop(service->process, (StopHook){.is_finished = has_finished, .context = service});
}

static void stop(Service *service)
{
    statements_destroy(service);
    jobs_drain(service);
    commit_queue_destroy(service->writes);
    commit_queue_destroy(service->reads);
    outbox_sender_destroy(service->outbox);
    subscriptions_free(&service->subscriptions);
    if (service->definition->stop)
        service->definition->stop(service->definition->context);
    map_free(&service->preparing);
    bus_flush(process_bus(service->process));
}

int service_main(const ServiceDefinition *definition, int count, char **arguments)
{
    Service service = {definition, .schema = Role_names[definition->role]};
    service.process = create_process(&service, count, arguments);
    start(&service);
    process_run(service.process);
    stop(&service);
    process_destroy(service.process);
    arena_free(&service.arena);
    return EXIT_SUCCESS;
}
