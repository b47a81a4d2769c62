#include "core/clock.h"
#include "http/http_state.h"

#include <stdlib.h>

enum { SWEEP_INTERVAL_MS = 500 };

HttpOptions http_default_options(void)
{
    return (HttpOptions){
        .host = "127.0.0.1",
        .body_limit = (size_t)64 * 1024,
        .connection_limit = 4096,
        .idle_timeout_s = 30,
        .request_timeout_s = 10,
    };
}

static void on_wake(uv_timer_t *timer);

static void run_daemon(HttpServer *server)
{
    server->wants_another_run = false;
    MHD_run(server->daemon);
    MHD_UNSIGNED_LONG_LONG delay_ms = 0;
    /* libuv would run a timer of 0 ms again before it polls, and so starve the rest of the loop. */
    if (server->wants_another_run || MHD_get_timeout(server->daemon, &delay_ms) == MHD_YES)
        uv_timer_start(&server->wake, on_wake, delay_ms > 0 ? delay_ms : 1, 0);
}

static void on_wake(uv_timer_t *timer)
{
    run_daemon(timer->data);
}

static void on_activity(uv_poll_t *poll, UNUSED int status, UNUSED int events)
{
    run_daemon(poll->data);
}

void server_extend_deadline(const HttpServer *server, Connection *connection)
{
    const HttpOptions *options = &server->options;
    connection->deadline = clock_seconds() + options->idle_timeout_s + options->request_timeout_s;
}

void server_resume(HttpServer *server, Connection *connection)
{
    connection->is_suspended = false;
    server_extend_deadline(server, connection);
    MHD_resume_connection(connection->handle);
    server->wants_another_run = true;
    uv_timer_start(&server->wake, on_wake, 0, 0);
}

/* libmicrohttpd's own time-out starts afresh with each byte, so a trickle would never meet it. */
static void on_sweep(uv_timer_t *timer)
{
    HttpServer *server = timer->data;
    double now = clock_seconds();
    for (Connection *each = LIST_FIRST(&server->connections); each; each = LIST_NEXT(each, link)) {
        if (each->is_suspended || now < each->deadline)
            continue;
        const union MHD_ConnectionInfo *info =
            MHD_get_connection_info(each->handle, MHD_CONNECTION_INFO_CONNECTION_FD);
        shutdown(info->connect_fd, SHUT_RDWR);
    }
}

static void on_connection(void *closure, struct MHD_Connection *handle, void **state,
                          enum MHD_ConnectionNotificationCode code)
{
    HttpServer *server = closure;
    Connection *connection = *state;
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        connection = NEW(Connection);
        connection->handle = handle;
        server_extend_deadline(server, connection);
        LIST_INSERT_HEAD(&server->connections, connection, link);
        *state = connection;
        return;
    }
    LIST_REMOVE(connection, link);
    free(connection);
    /* A daemon that was at its limit listens again only in its next run. */
    server->wants_another_run = true;
}

static struct MHD_Daemon *start_daemon(HttpServer *server, int descriptor)
{
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, request_on_progress, server,
        MHD_OPTION_LISTEN_SOCKET, descriptor,
        MHD_OPTION_CONNECTION_LIMIT, server->options.connection_limit,
        MHD_OPTION_CONNECTION_TIMEOUT, server->options.idle_timeout_s,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_NOTIFY_COMPLETED, request_on_completed, server,
        MHD_OPTION_END);
    /* clang-format on */
}

static void join_loop(HttpServer *server)
{
    uv_loop_t *loop = server->options.loop;
    int descriptor = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    ASSERT(uv_poll_init(loop, &server->activity, descriptor) == 0);
    uv_timer_init(loop, &server->wake);
    uv_timer_init(loop, &server->sweep);
    server->activity.data = server;
    server->wake.data = server;
    server->sweep.data = server;
    uv_poll_start(&server->activity, UV_READABLE, on_activity);
    uv_timer_start(&server->wake, on_wake, 0, 0);
    uv_timer_start(&server->sweep, on_sweep, SWEEP_INTERVAL_MS, SWEEP_INTERVAL_MS);
}

HttpServer *http_server_create(HttpOptions options, Failure *failure)
{
    Listener listener;
    if (!listener_open(options.host, options.port, &listener, failure))
        return NULL;
    HttpServer *server = NEW(HttpServer);
    server->options = options;
    server->port = listener.port;
    server->daemon = start_daemon(server, listener.descriptor);
    if (!server->daemon) {
        failure_set(failure, "cannot start an HTTP server on port %d", listener.port);
        free(server);
        return NULL;
    }
    join_loop(server);
    return server;
}

static void on_handle_closed(uv_handle_t *handle)
{
    HttpServer *server = handle->data;
    if (--server->open_handles == 0)
        free(server);
}

void http_server_destroy(HttpServer *server)
{
    if (!server)
        return;
    for (Connection *each = LIST_FIRST(&server->connections); each; each = LIST_NEXT(each, link)) {
        if (each->is_suspended)
            server_resume(server, each);
    }
    void *handles[] = {&server->activity, &server->wake, &server->sweep};
    server->open_handles = COUNT_OF(handles);
    for (size_t index = 0; index < COUNT_OF(handles); index++)
        uv_close(handles[index], on_handle_closed);
    MHD_stop_daemon(server->daemon);
}

int http_server_port(const HttpServer *server)
{
    return server->port;
}

size_t http_server_open_requests(const HttpServer *server)
{
    return server->open_requests;
}
