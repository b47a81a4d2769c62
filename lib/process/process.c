#include "core/clock.h"
#include "core/log.h"
#include "core/version.h"
#include "process/process_state.h"

#include <malloc.h>
#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

_Noreturn void process_fail(const Failure *failure)
{
    LOG(LOG_ERROR, "cannot start", LOG_TEXT("reason", failure->text));
    /* nng's threads may be running, which exit handlers do not expect. */
    _exit(EXIT_FAILURE);
}

/* The usual soft limit of 1,024 files is fewer than an HTTP server's connections. */
static void raise_file_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

/* glibc would raise both limits to fit the largest block that was ever freed. After one load of a
 * pack, each thread's heap could then keep tens of megabytes, which malloc_trim does not reach.
 * Sim-nodes and gateways pass over a megabyte each tick in a crowd. They keep room for that, or the
 * kernel would clear new pages for each batch. */
static void fix_malloc_limits(Role role)
{
    enum { MIB = 1 << 20 };
    bool passes_snapshots = role == ROLE_SIM_NODE || role == ROLE_GATEWAY;
    mallopt(M_MMAP_THRESHOLD, (passes_snapshots ? 2 : 1) * MIB);
    mallopt(M_TRIM_THRESHOLD, (passes_snapshots ? 8 : 2) * MIB);
}

static void on_identify(void *context, const BusRequest *request)
{
    Process *process = context;
    bus_reply(process->bus, &request->token, request->method, &process->entry);
}

static bool open_bus(Process *process, Failure *failure)
{
    const Flags *flags = &process->flags;
    if (!flags_read_cluster_key(flags, process->cluster_key, failure))
        return false;
    BusOptions options = {
        .loop = &process->loop,
        .listen = flags->bus_listen,
        .advertise = flags->bus_advertise,
        .key = process->cluster_key,
        .metrics = process->metrics,
        .resolve = directory_resolve,
        .resolve_context = process,
    };
    process->bus = bus_create(options, failure);
    if (!process->bus || !bus_check_address(process->bus, flags->world_bus, failure))
        return false;
    process->entry.address = bus_address(process->bus);
    bus_handle(process->bus, &service_identify_method, on_identify, process);
    packs_open(process);
    return true;
}

static bool open_parts(Process *process, Failure *failure)
{
    if (sodium_init() < 0 || uv_loop_init(&process->loop) != 0)
        return FAIL(failure, "the system gives no random numbers or no event loop");
    randombytes_buf(&process->entry.instance, sizeof process->entry.instance);
    stop_open(process);
    registration_open(process);
    return packs_read_folder(process, failure) && open_bus(process, failure) &&
           health_open(process, failure) &&
           !record_check(&ProcessEntry_type, &process->entry, failure);
}

Process *process_create(const ProcessOptions *options, int count, char **arguments)
{
    Process *process = NEW(Process);
    process->flags = flags_parse(options, count, arguments, &process->arena);
    log_configure(process->flags.name, (LogLevel)process->flags.log_level);
    signal(SIGPIPE, SIG_IGN);
    raise_file_limit();
    fix_malloc_limits(options->role);

    process->metrics = metrics_create();
    process->entry =
        (ProcessEntry){.role = options->role, .name = process->flags.name, .health_address = ""};
    failure_set(&process->unready_reason, "starting");
    Failure failure;
    if (!open_parts(process, &failure))
        process_fail(&failure);
    return process;
}

static void on_repeat(uv_timer_t *timer)
{
    Repeater *repeater = timer->data;
    repeater->is_paused = false;
    repeater->subscriber.call(repeater->subscriber.context);
}

Repeater *process_every(Process *process, int interval_ms, ProcessCallback *callback, void *context)
{
    ASSERT(interval_ms > 0);
    Repeater *repeater = ARENA_NEW(&process->arena, Repeater);
    repeater->subscriber = (Subscriber){callback, context};
    uv_timer_init(&process->loop, &repeater->timer);
    repeater->timer.data = repeater;
    uv_timer_start(&repeater->timer, on_repeat, (uint64_t)interval_ms, (uint64_t)interval_ms);
    *ARRAY_PUSH(&process->repeaters) = repeater;
    return repeater;
}

void repeater_pause(Repeater *repeater, double seconds)
{
    uint64_t interval_ms = uv_timer_get_repeat(&repeater->timer);
    double pause_ms = ceil(seconds * MS_PER_SECOND) + 1; /* the loop's clock is coarse */
    if (pause_ms <= (double)interval_ms)
        return;
    uv_timer_start(&repeater->timer, on_repeat, (uint64_t)pause_ms, interval_ms);
    repeater->is_paused = true;
}

void repeater_resume(Repeater *repeater)
{
    if (repeater->is_paused)
        uv_timer_again(&repeater->timer);
    repeater->is_paused = false;
}

void process_run(Process *process)
{
    LOG(LOG_INFO, "started", LOG_TEXT("version", build_version),
        LOG_TEXT("bus", process->entry.address), LOG_TEXT("health", process->entry.health_address));
    process->phase = PHASE_RUNNING;
    packs_ask(process);
    registration_announce_now(process);
    uv_run(&process->loop, UV_RUN_DEFAULT);
}

static void close_if_open(uv_handle_t *handle, UNUSED void *argument)
{
    if (uv_is_closing(handle))
        return;
    LOG(LOG_WARNING, "a handle was left open", LOG_TEXT("type", uv_handle_type_name(handle->type)));
    uv_close(handle, NULL);
}

void process_destroy(Process *process)
{
    for (size_t index = 0; index < process->repeaters.count; index++)
        uv_close((uv_handle_t *)&process->repeaters.items[index]->timer, NULL);
    stop_close(process);
    registration_close(process);
    packs_close(process);
    http_server_destroy(process->health);
    bus_destroy(process->bus);
    uv_walk(&process->loop, close_if_open, NULL);
    uv_run(&process->loop, UV_RUN_DEFAULT);
    uv_loop_close(&process->loop);
    LOG(LOG_INFO, "stopped");

    packs_free(&process->packs);
    metrics_destroy(process->metrics);
    free(process->repeaters.items);
    arena_free(&process->arena);
    sodium_memzero(process->cluster_key, sizeof process->cluster_key);
    free(process);
}

uv_loop_t *process_loop(Process *process)
{
    return &process->loop;
}

Bus *process_bus(const Process *process)
{
    return process->bus;
}

Metrics *process_metrics(const Process *process)
{
    return process->metrics;
}

const char *process_content_folder(const Process *process)
{
    return process->flags.content;
}

const uint8_t *process_cluster_key(const Process *process)
{
    return process->cluster_key;
}

const ProcessEntry *process_entry(const Process *process)
{
    return &process->entry;
}
