#include "client/src/web.h"

#include "client/src/web_carrier.h"
#include "core/memory.h"
#include "core/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STATUS_SERVER_ERROR = 500 };

enum { LONGEST_RETRY_AFTER_S = 300 };

#if defined(PADDOCK_WITH_CURL)
static const WebCarrier *const own_carrier = &web_curl_carrier;
#elif defined(_WIN32)
static const WebCarrier *const own_carrier = &web_winhttp_carrier;
#else
static const WebCarrier *const own_carrier = NULL;
#endif

/* What follows a lower-case `prefix` in either case, or NULL. */
static const char *text_after(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++) {
        if (tolower((unsigned char)*text) != *prefix)
            return NULL;
    }
    return text;
}

static bool url_is_valid(const char *url)
{
    const char *host = text_after(url, "http://");
    if (!host)
        host = text_after(url, "https://");
    return host && strcspn(host, ":/") > 0 && !strpbrk(host, "?# \t\r\n");
}

static bool read_urls(Web *web, const char *list, Failure *failure)
{
    do {
        size_t length = strcspn(list, ",");
        char *url = arena_format(&web->arena, "%.*s", (int)length, list);
        if (!url_is_valid(url))
            return FAIL(failure, "\"%s\" is not a URL like http://127.0.0.1:7480", url);
        if (web->url_count == WEB_GATEWAY_LIMIT)
            return FAIL(failure, "there may be %d URLs at most", WEB_GATEWAY_LIMIT);
        for (size_t end = length; url[end - 1] == '/'; end--)
            url[end - 1] = '\0';
        web->urls[web->url_count++] = url;
        list += length;
    } while (*list++ == ',');
    return true;
}

Web *web_create(const paddock_context_options *options, Failure *failure)
{
    Web *web = NEW(Web);
    web->carrier = options->http == PADDOCK_HTTP_HOST ? &web_host_carrier : own_carrier;
    if (!web->carrier)
        failure_set(failure, "this libpaddock has no libcurl: set `http` to PADDOCK_HTTP_HOST");
    else if (read_urls(web, text_or_empty(options->url), failure))
        web->state = web->carrier->create(options, failure);
    if (web->state)
        return web;
    web_destroy(web);
    return NULL;
}

void web_destroy(Web *web)
{
    if (web->state)
        web->carrier->destroy(web->state);
    arena_free(&web->arena);
    free(web);
}

void web_pass_over(Web *web, size_t turn)
{
    if (turn == web->turn)
        web->turn++;
}

void web_update(Web *web)
{
    web->carrier->update(web->state);
}

static void add_header(WebTransfer *transfer, const char *name, const char *start,
                       const char *value)
{
    if (text_is_empty(value) || strpbrk(value, "\r\n"))
        return;
    ASSERT(transfer->header_count < WEB_HEADER_LIMIT);
    transfer->headers[transfer->header_count++] =
        (paddock_http_header){name, arena_format(&transfer->arena, "%s%s", start, value)};
}

WebTransfer *web_start(Web *web, const WebRequest *request)
{
    WebTransfer *transfer = NEW(WebTransfer);
    transfer->web = web;
    transfer->response = (WebResponse){.error = "", .etag = "", .turn = web->turn};
    transfer->url = arena_format(&transfer->arena, "%s%s", web->urls[web->turn % web->url_count],
                                 request->path);
    add_header(transfer, "User-Agent", "libpaddock/", PADDOCK_VERSION);
    add_header(transfer, "Authorization", "Bearer ", request->token);
    add_header(transfer, "Idempotency-Key", "", request->idempotency_key);
    add_header(transfer, "If-None-Match", "", request->if_none_match);
    if (request->body) {
        add_header(transfer, "Content-Type", "", "application/json");
        transfer->request_body = arena_copy_text(&transfer->arena, request->body);
    }
    web->carrier->start(web->state, transfer);
    return transfer;
}

bool web_add_to_body(WebTransfer *transfer, Bytes more)
{
    if (more.size > WEB_BODY_LIMIT - transfer->body.size)
        return false;
    buffer_append(&transfer->body, more);
    return true;
}

static bool header_is(const char *name, const char *lower_case)
{
    const char *rest = text_after(name, lower_case);
    return rest && *rest == '\0';
}

void web_note_header(WebTransfer *transfer, const char *name, const char *value)
{
    if (header_is(name, "etag"))
        transfer->response.etag = arena_copy_text(&transfer->arena, value);
    int64_t seconds = 0;
    if (header_is(name, "retry-after") && text_to_integer(value, &seconds) && seconds > 0)
        transfer->response.retry_after_s = fmin((double)seconds, LONGEST_RETRY_AFTER_S);
}

void web_finish(WebTransfer *transfer, long status)
{
    transfer->finished = true;
    transfer->response.status = status;
    transfer->response.sent = true;
    transfer->response.body = buffer_bytes(&transfer->body);
    if (status >= STATUS_SERVER_ERROR)
        web_pass_over(transfer->web, transfer->response.turn);
}

void web_fail(WebTransfer *transfer, const char *error, bool sent)
{
    transfer->finished = true;
    transfer->response.error = arena_copy_text(&transfer->arena, error);
    transfer->response.sent = sent;
    web_pass_over(transfer->web, transfer->response.turn);
}

bool web_response(WebTransfer *transfer, WebResponse *response)
{
    *response = transfer->response;
    return transfer->finished;
}

size_t web_received_size(const WebTransfer *transfer)
{
    return transfer->body.size;
}

void web_release(WebTransfer *transfer)
{
    if (!transfer)
        return;
    transfer->web->carrier->forget(transfer->web->state, transfer);
    buffer_free(&transfer->body);
    arena_free(&transfer->arena);
    free(transfer);
}
