#include "http/health.h"

#include "core/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { CONNECTION_LIMIT = 64 };

/* By renaming, so that a reader never sees half of it. */
static bool write_address(const char *path, const char *address, Arena *arena, Failure *failure)
{
    const char *draft = arena_format(arena, "%s.new", path);
    FILE *file = fopen(draft, "we");
    bool is_written = file && fprintf(file, "%s\n", address) > 0;
    if (file && fclose(file) != 0)
        is_written = false;
    if (!is_written || rename(draft, path) != 0)
        return FAIL(failure, "cannot write %s: %s", path, strerror(errno));
    return true;
}

const char *health_server_open(HealthOptions options, HttpServer **server, Arena *arena,
                               Failure *failure)
{
    HostAndPort listen;
    if (!host_and_port_parse(options.listen, &listen) || listen.port < 0) {
        failure_set(failure, "--health-listen takes HOST:PORT, not \"%s\"", options.listen);
        return NULL;
    }
    HttpOptions http = http_default_options();
    http.loop = options.loop;
    http.host = listen.host;
    http.port = listen.port;
    http.connection_limit = CONNECTION_LIMIT;
    http.handler = options.handler;
    http.context = options.context;
    *server = http_server_create(http, failure);
    if (!*server)
        return NULL;
    const char *address = host_and_port_format(arena, listen.host, http_server_port(*server));
    bool is_noted = text_is_empty(options.address_file) ||
                    write_address(options.address_file, address, arena, failure);
    return is_noted ? address : NULL;
}

void health_respond_metrics(HttpRequest *request, const Metrics *metrics)
{
    Buffer text = {0};
    metrics_render(metrics, &text);
    http_respond(request, HTTP_OK, "text/plain; version=0.0.4", buffer_bytes(&text));
    buffer_free(&text);
}
