#include "http/health.h"
#include "core/log.h"
#include "process/process_state.h"

void process_set_ready(Process *process)
{
    if (process->entry.ready || process_is_stopping(process))
        return;
    process->packs.wants_ready = true;
    if (!packs_allow_ready(process)) {
        failure_set(&process->unready_reason, "waiting for the content pack");
        return;
    }
    LOG(LOG_INFO, "ready");
    process->entry.ready = true;
    process_refresh_directory(process);
    registration_announce_now(process);
}

void process_set_unready(Process *process, const char *reason)
{
    if (process_is_stopping(process))
        return;
    process->packs.wants_ready = false;
    failure_set(&process->unready_reason, "%s", text_or_empty(reason));
    if (!process->entry.ready)
        return;
    LOG(LOG_INFO, "not ready", LOG_TEXT("reason", process->unready_reason.text));
    process->entry.ready = false;
    registration_announce_now(process);
}

static void serve_liveness(Process *process, HttpRequest *request)
{
    const char *body = arena_format(http_arena(request), "{\"ok\":true,\"content\":\"%s\"}",
                                    text_or_empty(process->entry.content));
    http_respond(request, HTTP_OK, "application/json", bytes_of_text(body));
}

static void serve_readiness(Process *process, HttpRequest *request)
{
    if (process->entry.ready)
        serve_liveness(process, request);
    else
        http_refuse(request, REFUSE_UNAVAILABLE, process->unready_reason.text);
}

static void serve_metrics(Process *process, HttpRequest *request)
{
    MetricName ready = {.name = "paddock_ready", .help = "1 while /readyz answers 200."};
    metric_set(metrics_gauge(process->metrics, ready), process->entry.ready);
    health_respond_metrics(request, process->metrics);
}

void process_serve_health(Process *process, HttpRequest *request)
{
    static const struct {
        const char *path;
        void (*serve)(Process *process, HttpRequest *request);
    } pages[] = {
        {"/healthz", serve_liveness},
        {"/readyz", serve_readiness},
        {"/metrics", serve_metrics},
    };
    for (size_t index = 0; index < COUNT_OF(pages); index++) {
        if (text_equal(http_path(request), pages[index].path)) {
            pages[index].serve(process, request);
            return;
        }
    }
    http_refuse(request, REFUSE_NOT_FOUND, NULL);
}

static void on_request(void *context, HttpRequest *request)
{
    if (text_equal(http_method(request), "GET") || text_equal(http_method(request), "HEAD")) {
        process_serve_health(context, request);
        return;
    }
    http_add_header(request, "Allow", "GET, HEAD");
    http_refuse(request, REFUSE_METHOD_NOT_ALLOWED, NULL);
}

void process_set_health_address(Process *process, const char *address)
{
    process->entry.health_address = arena_copy_text(&process->arena, address);
}

bool health_open(Process *process, Failure *failure)
{
    const Flags *flags = &process->flags;
    if (!flags->health_listen)
        return true;
    HealthOptions options = {&process->loop, flags->health_listen, flags->health_address_file,
                             on_request, process};
    process->entry.health_address =
        health_server_open(options, &process->health, &process->arena, failure);
    return process->entry.health_address != NULL;
}
