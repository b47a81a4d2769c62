#include "core/clock.h"
#include "core/text.h"
#include "http/http_state.h"
#include "json/record_json.h"

void http_add_header(HttpRequest *request, const char *name, const char *value)
{
    *ARRAY_PUSH(&request->headers) = (HttpHeader){
        arena_copy_text(&request->arena, name),
        arena_copy_text(&request->arena, value),
    };
}

static void count_response(HttpRequest *request)
{
    Metrics *metrics = request->server->options.metrics;
    if (!metrics)
        return;
    MetricName count = {"paddock_http_responses_total", "HTTP answers.", "status",
                        arena_format(&request->arena, "%d", request->status)};
    MetricName time = {.name = "paddock_http_response_seconds",
                       .help = "From a request's headers to its answer."};
    metric_add(metrics_counter(metrics, count), 1);
    metric_observe(metrics_histogram(metrics, time), clock_seconds() - request->started_at);
}

static void respond(HttpRequest *request, int status, const char *content_type, Bytes body,
                    enum MHD_ResponseMemoryMode mode)
{
    ASSERT(!request->response);
    if (content_type)
        http_add_header(request, MHD_HTTP_HEADER_CONTENT_TYPE, content_type);
    http_add_header(request, "X-Content-Type-Options", "nosniff");
    request->status = status;
    request->response = MHD_create_response_from_buffer(body.size, (void *)body.data, mode);
    ASSERT(request->response);
    for (size_t index = 0; index < request->headers.count; index++) {
        const HttpHeader *header = &request->headers.items[index];
        MHD_add_response_header(request->response, header->name, header->value);
    }
    count_response(request);
    if (request->connection->is_suspended)
        server_resume(request->server, request->connection);
}

void http_respond(HttpRequest *request, int status, const char *content_type, Bytes body)
{
    respond(request, status, content_type, body, MHD_RESPMEM_MUST_COPY);
}

void http_respond_lasting(HttpRequest *request, int status, const char *content_type, Bytes body)
{
    respond(request, status, content_type, body, MHD_RESPMEM_PERSISTENT);
}

void http_refuse(HttpRequest *request, Refusal refusal, const char *detail)
{
    int status = refusal_http_status(refusal);
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE || status == MHD_HTTP_TOO_MANY_REQUESTS)
        http_add_header(request, MHD_HTTP_HEADER_RETRY_AFTER, "1");
    if (status == MHD_HTTP_UNAUTHORIZED)
        http_add_header(request, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");

    /* A Failure is valid UTF-8 on one line, whatever a client put into the detail. */
    Failure clean;
    failure_set(&clean, "%s", text_is_empty(detail) ? refusal_explanation(refusal) : detail);
    const char *code = refusal_code(refusal);
    json_t *problem = json_pack("{s:s+, s:s, s:i, s:s, s:s}", "type", "urn:paddock:problem:", code,
                                "title", refusal_explanation(refusal), "status", status, "code",
                                code, "detail", clean.text);
    Buffer text = {0};
    json_append(problem, &text);
    json_decref(problem);
    http_respond(request, status, "application/problem+json", buffer_bytes(&text));
    buffer_free(&text);
}
