/* Carries requests over a few shared connections. The only user of libcurl. */

#include "client/src/web_carrier.h"
#include "core/memory.h"
#include "core/text.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>

/* libcurl's time to connect includes looking up the name. */
enum { SLOW_CONNECT_TIMEOUT_S = 60 };

typedef struct {
    CURLM *multi;
    size_t under_way;
    char *ca_file; /* NULL for the system's */
    bool has_slow_resolver;
} CurlPool;

typedef struct {
    CURL *easy;
    struct curl_slist *headers;
    bool has_socket;     /* so the name has been looked up */
    bool has_connection; /* so the request may have left */
    char error[CURL_ERROR_SIZE];
} CurlTransfer;

static bool host_is_loopback(const char *host)
{
    bool is_numeric = strspn(host, "0123456789.") == strlen(host);
    return (is_numeric && text_starts_with(host, "127.")) || text_equal(host, "[::1]") ||
           curl_strequal(host, "localhost");
}

static bool url_is_loopback(const char *url)
{
    CURLU *parts = curl_url();
    char *host = NULL;
    bool is_loopback = curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
                       curl_url_get(parts, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
                       host_is_loopback(host);
    curl_free(host);
    curl_url_cleanup(parts);
    return is_loopback;
}

static bool is_readable(const char *path)
{
    FILE *file = fopen(path, "rb");
    return file && fclose(file) == 0;
}

static void *create_pool(const paddock_context_options *options, Failure *failure)
{
    if (options->ca_file && !is_readable(options->ca_file)) {
        failure_set(failure, "cannot read the CA file %s", options->ca_file);
        return NULL;
    }
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) {
        failure_set(failure, "libcurl cannot start");
        return NULL;
    }
    CurlPool *pool = NEW(CurlPool);
    pool->ca_file = options->ca_file ? memory_copy_text(options->ca_file) : NULL;
    pool->multi = curl_multi_init();
    ASSERT(pool->multi);
    curl_multi_setopt(pool->multi, CURLMOPT_MAX_TOTAL_CONNECTIONS, (long)WEB_CONNECTION_LIMIT);
#if CURL_AT_LEAST_VERSION(8, 20, 0) /* from which the resolver's threads belong to this handle */
    curl_multi_setopt(pool->multi, CURLMOPT_QUICK_EXIT, 1L);
#endif
    return pool;
}

static void destroy_pool(void *state)
{
    CurlPool *pool = state;
    curl_multi_cleanup(pool->multi);
    curl_global_cleanup();
    free(pool->ca_file);
    free(pool);
}

static void finish(CurlPool *pool, WebTransfer *transfer, CURLcode result)
{
    const CurlTransfer *curl = transfer->carried;
    if (result != CURLE_OK) {
        if (result == CURLE_OPERATION_TIMEDOUT && !curl->has_socket && !curl->has_connection)
            pool->has_slow_resolver = true;
        web_fail(transfer, curl->error[0] ? curl->error : curl_easy_strerror(result),
                 curl->has_connection);
        return;
    }
    for (struct curl_header *header = NULL;
         (header = curl_easy_nextheader(curl->easy, CURLH_HEADER, -1, header));)
        web_note_header(transfer, header->name, header->value);
    long status = 0;
    curl_easy_getinfo(curl->easy, CURLINFO_RESPONSE_CODE, &status);
    web_finish(transfer, status);
}

static void update_pool(void *state)
{
    CurlPool *pool = state;
    if (pool->under_way == 0)
        return;
    int count = 0;
    curl_multi_perform(pool->multi, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(pool->multi, &count));) {
        char *owner = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &owner);
        finish(pool, (WebTransfer *)owner, message->data.result);
    }
}

static size_t keep_body(char *data, size_t size, size_t count, void *transfer)
{
    Bytes more = {(const uint8_t *)data, size * count};
    return web_add_to_body(transfer, more) ? more.size : 0;
}

static int note_socket(void *curl, UNUSED curl_socket_t socket, UNUSED curlsocktype purpose)
{
    ((CurlTransfer *)curl)->has_socket = true;
    return CURL_SOCKOPT_OK;
}

static int note_connection(void *curl, UNUSED char *peer, UNUSED char *own, UNUSED int peer_port,
                           UNUSED int own_port)
{
    ((CurlTransfer *)curl)->has_connection = true;
    return CURL_PREREQFUNC_OK;
}

static void limit_waiting(const CurlPool *pool, CURL *easy)
{
    long connect_s = pool->has_slow_resolver ? SLOW_CONNECT_TIMEOUT_S : WEB_CONNECT_TIMEOUT_S;
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, connect_s);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, (long)WEB_SILENCE_TIMEOUT_S);
    /* An abandoned lookup's thread is left to end by itself, and not joined. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
}

static void describe_request(CurlTransfer *curl, WebTransfer *transfer)
{
    for (size_t i = 0; i < transfer->header_count; i++) {
        paddock_http_header header = transfer->headers[i];
        const char *line = arena_format(&transfer->arena, "%s: %s", header.name, header.value);
        curl->headers = curl_slist_append(curl->headers, line);
    }
    curl_easy_setopt(curl->easy, CURLOPT_HTTPHEADER, curl->headers);
    curl_easy_setopt(curl->easy, CURLOPT_URL, transfer->url);
    if (transfer->request_body)
        curl_easy_setopt(curl->easy, CURLOPT_POSTFIELDS, transfer->request_body);
    if (url_is_loopback(transfer->url))
        curl_easy_setopt(curl->easy, CURLOPT_PROXY, "");
}

static void start_transfer(void *state, WebTransfer *transfer)
{
    CurlPool *pool = state;
    CurlTransfer *curl = ARENA_NEW(&transfer->arena, CurlTransfer);
    CURL *easy = curl_easy_init();
    ASSERT(easy);
    curl->easy = easy;
    transfer->carried = curl;
    describe_request(curl, transfer);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, keep_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, curl->error);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_SOCKOPTFUNCTION, note_socket);
    curl_easy_setopt(easy, CURLOPT_SOCKOPTDATA, curl);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, note_connection);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, curl);
    limit_waiting(pool, easy);
    if (pool->ca_file) {
        curl_easy_setopt(easy, CURLOPT_CAINFO, pool->ca_file);
        curl_easy_setopt(easy, CURLOPT_CAPATH, NULL);
    }
    curl_multi_add_handle(pool->multi, easy);
    pool->under_way++;
}

static void forget_transfer(void *state, WebTransfer *transfer)
{
    CurlPool *pool = state;
    CurlTransfer *curl = transfer->carried;
    pool->under_way--;
    curl_multi_remove_handle(pool->multi, curl->easy);
    curl_easy_cleanup(curl->easy);
    curl_slist_free_all(curl->headers);
}

const WebCarrier web_curl_carrier = {create_pool, destroy_pool, update_pool, start_transfer,
                                     forget_transfer};
