#include "http_client/http_client.h"

#include "core/buffer.h"
#include "core/memory.h"
#include "core/text.h"
#include "core/ticks.h"

#include <curl/curl.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/queue.h>

struct OutgoingCall {
    HttpClient *client;
    CURL *transfer;
    struct curl_slist *headers;
    Buffer body;
    size_t reply_limit;
    OutgoingCallback *on_reply;
    void *context;
    LIST_ENTRY(OutgoingCall) link;
};

typedef struct WatchedSocket {
    uv_poll_t poll;
    HttpClient *client;
    curl_socket_t socket;
    LIST_ENTRY(WatchedSocket) link;
} WatchedSocket;

struct HttpClient {
    uv_timer_t timer;
    CURLM *multi;
    LIST_HEAD(, OutgoingCall) calls;
    LIST_HEAD(, WatchedSocket) sockets;
};

typedef struct {
    char scheme[sizeof "https"];
    char host[NI_MAXHOST];
    char port[sizeof "65535"];
} UrlOrigin;

static bool copy_part(CURLU *url, CURLUPart part, char *target, size_t capacity)
{
    char *text = NULL;
    bool fits = curl_url_get(url, part, &text, CURLU_DEFAULT_PORT) == CURLUE_OK &&
                text_copy(target, capacity, text);
    curl_free(text);
    return fits;
}

static bool read_origin(const char *url, UrlOrigin *origin)
{
    CURLU *parsed = curl_url();
    bool is_read = curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK &&
                   copy_part(parsed, CURLUPART_SCHEME, origin->scheme, sizeof origin->scheme) &&
                   copy_part(parsed, CURLUPART_HOST, origin->host, sizeof origin->host) &&
                   copy_part(parsed, CURLUPART_PORT, origin->port, sizeof origin->port);
    curl_url_cleanup(parsed);
    return is_read && (text_equal(origin->scheme, "http") || text_equal(origin->scheme, "https"));
}

bool http_client_check_url(const char *url, Failure *failure)
{
    UrlOrigin origin;
    return read_origin(url, &origin) || FAIL(failure, "must be an http:// or https:// URL");
}

static bool is_loopback(const char *host)
{
    uint8_t address[sizeof(struct in_addr)];
    return text_equal(host, "localhost") || text_equal(host, "[::1]") ||
           (uv_inet_pton(AF_INET, host, address) == 0 && address[0] == IN_LOOPBACKNET);
}

bool http_client_check_secure_url(const char *url, Failure *failure)
{
    UrlOrigin origin;
    bool is_secure = read_origin(url, &origin) &&
                     (text_equal(origin.scheme, "https") || is_loopback(origin.host));
    return is_secure || FAIL(failure, "must be an https:// URL, or an http:// one on loopback");
}

bool http_client_same_origin(const char *left, const char *right)
{
    UrlOrigin first;
    UrlOrigin second;
    return read_origin(left, &first) && read_origin(right, &second) &&
           text_equal(first.scheme, second.scheme) && strcasecmp(first.host, second.host) == 0 &&
           text_equal(first.port, second.port);
}

const char *http_client_escape(const char *text, Arena *arena)
{
    char *escaped = curl_easy_escape(NULL, text, 0);
    ASSERT(escaped);
    const char *copy = arena_copy_text(arena, escaped);
    curl_free(escaped);
    return copy;
}

void http_client_cancel(OutgoingCall *call)
{
    if (!call)
        return;
    LIST_REMOVE(call, link);
    curl_multi_remove_handle(call->client->multi, call->transfer);
    curl_easy_cleanup(call->transfer);
    curl_slist_free_all(call->headers);
    buffer_free(&call->body);
    free(call);
}

static void finish(OutgoingCall *call, CURLcode result)
{
    long status = 0;
    curl_easy_getinfo(call->transfer, CURLINFO_RESPONSE_CODE, &status);
    OutgoingReply reply = {(int)status, .body = buffer_bytes(&call->body)};
    if (result != CURLE_OK)
        reply.error =
            result == CURLE_WRITE_ERROR ? "The reply is too large" : curl_easy_strerror(result);
    call->on_reply(call->context, &reply);
    http_client_cancel(call);
}

static void advance(HttpClient *client, curl_socket_t socket, int events)
{
    int count = 0;
    curl_multi_socket_action(client->multi, socket, events, &count);
    for (const CURLMsg *message; (message = curl_multi_info_read(client->multi, &count));) {
        char *call = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &call);
        if (message->msg == CURLMSG_DONE)
            finish((void *)call, message->data.result);
    }
}

static void on_timeout(uv_timer_t *timer)
{
    advance(timer->data, CURL_SOCKET_TIMEOUT, 0);
}

static int set_timer(UNUSED CURLM *multi, long wait_ms, void *context)
{
    HttpClient *client = context;
    if (wait_ms < 0)
        return uv_timer_stop(&client->timer);
    return uv_timer_start(&client->timer, on_timeout, (uint64_t)wait_ms, 0);
}

static void on_socket_ready(uv_poll_t *poll, int status, int events)
{
    const WatchedSocket *watched = poll->data;
    int ready = (events & UV_READABLE ? CURL_CSELECT_IN : 0) |
                (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0);
    advance(watched->client, watched->socket, status < 0 ? CURL_CSELECT_ERR : ready);
}

static void free_owner(uv_handle_t *handle)
{
    free(handle->data);
}

static void stop_watching(WatchedSocket *watched)
{
    LIST_REMOVE(watched, link);
    uv_close((uv_handle_t *)&watched->poll, free_owner);
}

static int watch_socket(UNUSED CURL *transfer, curl_socket_t socket, int wanted, void *context,
                        void *assigned)
{
    HttpClient *client = context;
    WatchedSocket *watched = assigned;
    if (wanted == CURL_POLL_REMOVE) {
        if (watched)
            stop_watching(watched);
        return 0;
    }
    if (!watched) {
        watched = NEW(WatchedSocket);
        if (uv_poll_init_socket(client->timer.loop, &watched->poll, socket) != 0) {
            free(watched);
            return 0; /* the call times out */
        }
        watched->poll.data = watched;
        watched->client = client;
        watched->socket = socket;
        LIST_INSERT_HEAD(&client->sockets, watched, link);
        curl_multi_assign(client->multi, socket, watched);
    }
    int events =
        (wanted & CURL_POLL_IN ? UV_READABLE : 0) | (wanted & CURL_POLL_OUT ? UV_WRITABLE : 0);
    uv_poll_start(&watched->poll, events, on_socket_ready);
    return 0;
}

HttpClient *http_client_create(uv_loop_t *loop)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    HttpClient *client = NEW(HttpClient);
    uv_timer_init(loop, &client->timer);
    client->timer.data = client;
    client->multi = curl_multi_init();
    ASSERT(client->multi);
    curl_multi_setopt(client->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(client->multi, CURLMOPT_SOCKETDATA, client);
    curl_multi_setopt(client->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(client->multi, CURLMOPT_TIMERDATA, client);
    return client;
}

void http_client_destroy(HttpClient *client)
{
    if (!client)
        return;
    for (OutgoingCall *call = LIST_FIRST(&client->calls), *next; call; call = next) {
        next = LIST_NEXT(call, link);
        http_client_cancel(call);
    }
    curl_multi_cleanup(client->multi);
    while (!LIST_EMPTY(&client->sockets))
        stop_watching(LIST_FIRST(&client->sockets));
    uv_close((uv_handle_t *)&client->timer, free_owner);
    curl_global_cleanup();
}

static size_t take_body(const char *data, size_t unit, size_t count, void *context)
{
    OutgoingCall *call = context;
    size_t size = unit * count;
    if (size > call->reply_limit - call->body.size)
        return 0;
    buffer_append(&call->body, (Bytes){(const uint8_t *)data, size});
    return size;
}

static void describe_request(OutgoingCall *call, const OutgoingRequest *request)
{
    CURL *transfer = call->transfer;
    call->headers = curl_slist_append(NULL, "Expect:"); /* or a large body would wait for a 100 */
    for (const char *const *header = request->headers; header && *header; header++)
        call->headers = curl_slist_append(call->headers, *header);
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, call->headers);
    curl_easy_setopt(transfer, CURLOPT_URL, request->url);
    curl_easy_setopt(transfer, CURLOPT_USERAGENT, "Paddock");
    curl_easy_setopt(transfer, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(transfer, CURLOPT_NOBODY, (long)text_equal(request->method, "HEAD"));
    if (request->body.size > 0 || text_equal(request->method, "POST")) {
        curl_easy_setopt(transfer, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.size);
        curl_easy_setopt(transfer, CURLOPT_COPYPOSTFIELDS,
                         request->body.size > 0 ? (const char *)request->body.data : "");
    }
}

OutgoingCall *http_client_send(HttpClient *client, const OutgoingRequest *request)
{
    ASSERT(request->timeout_s > 0);
    CURL *transfer = curl_easy_init();
    ASSERT(transfer);
    OutgoingCall *call = NEW(OutgoingCall);
    *call = (OutgoingCall){client, transfer, .reply_limit = request->reply_limit,
                           .on_reply = request->on_reply, .context = request->context};
    LIST_INSERT_HEAD(&client->calls, call, link);
    describe_request(call, request);
    curl_easy_setopt(transfer, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(transfer, CURLOPT_PROXY, "");
    curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
    /* Or ending a call would wait for its host's lookup, and the loop with it. */
    curl_easy_setopt(transfer, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT_MS, (long)ceil(request->timeout_s * MS_PER_SECOND));
    curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(transfer, CURLOPT_WRITEDATA, call);
    curl_easy_setopt(transfer, CURLOPT_PRIVATE, call);
    curl_multi_add_handle(client->multi, transfer);
    return call;
}
