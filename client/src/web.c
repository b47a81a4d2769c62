#include "client/src/web.h"

#include "content/content.h"
#include "core/arena.h"
#include "core/buffer.h"
#include "core/memory.h"
#include "core/text.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>

enum {
    CONNECTION_LIMIT = 16,
    CONNECT_TIMEOUT_S = 10,
    SILENCE_TIMEOUT_S = 20,
    TRANSFER_TIMEOUT_S = 300,
};

struct Web {
    CURLM *multi;
    char *base_url; /* with no slash at its end */
    bool is_loopback;
    size_t under_way;
};

struct WebTransfer {
    Web *web;
    CURL *easy;
    struct curl_slist *headers;
    Buffer body;
    bool finished;
    CURLcode result;
    char error[CURL_ERROR_SIZE];
};

static bool host_is_loopback(const char *host)
{
    bool is_numeric = strspn(host, "0123456789.") == strlen(host);
    return (is_numeric && text_starts_with(host, "127.")) || text_equal(host, "[::1]") ||
           curl_strequal(host, "localhost");
}

static bool inspect_url(const char *url, bool *is_loopback)
{
    CURLU *parts = curl_url();
    char *scheme = NULL;
    char *host = NULL;
    bool valid = curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
                 curl_url_get(parts, CURLUPART_SCHEME, &scheme, 0) == CURLUE_OK &&
                 curl_url_get(parts, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
                 (text_equal(scheme, "http") || text_equal(scheme, "https")) && !strpbrk(url, "?#");
    *is_loopback = valid && host_is_loopback(host);
    curl_free(scheme);
    curl_free(host);
    curl_url_cleanup(parts);
    return valid;
}

Web *web_create(const char *url, Failure *failure)
{
    bool is_loopback = false;
    if (!inspect_url(url, &is_loopback)) {
        failure_set(failure, "\"%s\" is not a URL like http://127.0.0.1:7480", url);
        return NULL;
    }
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) {
        failure_set(failure, "libcurl cannot start");
        return NULL;
    }
    Web *web = NEW(Web);
    *web = (Web){curl_multi_init(), memory_copy_text(url), is_loopback, 0};
    ASSERT(web->multi);
    for (size_t end = strlen(url); web->base_url[end - 1] == '/'; end--)
        web->base_url[end - 1] = '\0';
    curl_multi_setopt(web->multi, CURLMOPT_MAX_TOTAL_CONNECTIONS, (long)CONNECTION_LIMIT);
    return web;
}

void web_destroy(Web *web)
{
    curl_multi_cleanup(web->multi);
    curl_global_cleanup();
    free(web->base_url);
    free(web);
}

void web_update(Web *web)
{
    if (web->under_way == 0)
        return;
    int count = 0;
    curl_multi_perform(web->multi, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(web->multi, &count));) {
        char *owner = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &owner);
        WebTransfer *transfer = (WebTransfer *)owner;
        transfer->finished = true;
        transfer->result = message->data.result;
    }
}

static size_t keep_body(char *data, size_t size, size_t count, void *context)
{
    Buffer *body = context;
    if (body->size + size * count > CONTENT_PACK_SIZE_LIMIT)
        return 0;
    buffer_append(body, (Bytes){(const uint8_t *)data, size * count});
    return size * count;
}

static void add_header(WebTransfer *transfer, Arena *arena, const char *start, const char *value)
{
    if (text_is_empty(value) || strpbrk(value, "\r\n"))
        return;
    transfer->headers =
        curl_slist_append(transfer->headers, arena_format(arena, "%s%s", start, value));
}

static void describe_request(WebTransfer *transfer, const WebRequest *request)
{
    Arena arena = {0};
    add_header(transfer, &arena, "Authorization: Bearer ", request->token);
    add_header(transfer, &arena, "Idempotency-Key: ", request->idempotency_key);
    add_header(transfer, &arena, "If-None-Match: ", request->if_none_match);
    if (request->body) {
        add_header(transfer, &arena, "Content-Type: ", "application/json");
        curl_easy_setopt(transfer->easy, CURLOPT_COPYPOSTFIELDS, request->body);
    }
    const char *url = arena_format(&arena, "%s%s", transfer->web->base_url, request->path);
    curl_easy_setopt(transfer->easy, CURLOPT_URL, url);
    curl_easy_setopt(transfer->easy, CURLOPT_HTTPHEADER, transfer->headers);
    arena_free(&arena);
}

WebTransfer *web_start(Web *web, const WebRequest *request)
{
    WebTransfer *transfer = NEW(WebTransfer);
    CURL *easy = curl_easy_init();
    ASSERT(easy);
    transfer->web = web;
    transfer->easy = easy;
    describe_request(transfer, request);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, keep_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, &transfer->body);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->error);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "libpaddock/" PADDOCK_VERSION);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_TIMEOUT_S);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, (long)SILENCE_TIMEOUT_S);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, (long)TRANSFER_TIMEOUT_S);
    if (web->is_loopback)
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
    curl_multi_add_handle(web->multi, easy);
    web->under_way++;
    return transfer;
}

bool web_response(WebTransfer *transfer, WebResponse *response)
{
    if (!transfer->finished)
        return false;
    long request_size = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_REQUEST_SIZE, &request_size);
    struct curl_header *etag = NULL;
    bool has_etag =
        curl_easy_header(transfer->easy, "ETag", 0, CURLH_HEADER, -1, &etag) == CURLHE_OK;
    *response = (WebResponse){
        .error = transfer->error[0] ? transfer->error : curl_easy_strerror(transfer->result),
        .sent = request_size > 0,
        .body = buffer_bytes(&transfer->body),
        .etag = has_etag ? etag->value : "",
    };
    if (transfer->result == CURLE_OK)
        curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &response->status);
    return true;
}

void web_release(WebTransfer *transfer)
{
    if (!transfer)
        return;
    transfer->web->under_way--;
    curl_multi_remove_handle(transfer->web->multi, transfer->easy);
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->headers);
    buffer_free(&transfer->body);
    free(transfer);
}
