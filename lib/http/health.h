/* The port on which a process answers for its health and metrics. */
#pragma once

#include "http/http.h"

typedef struct {
    uv_loop_t *loop;
    const char *listen;       /* HOST:PORT, as --health-listen gave it */
    const char *address_file; /* gets the address once it is open; may be NULL or empty */
    HttpHandler *handler;
    void *context;
} HealthOptions;

/* `*server` is set as soon as there is one to destroy. Gives the address, in `arena`, or NULL. */
const char *health_server_open(HealthOptions options, HttpServer **server, Arena *arena,
                               Failure *failure);

/* In Prometheus's text format. */
void health_respond_metrics(HttpRequest *request, const Metrics *metrics);
