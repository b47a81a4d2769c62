/* Carries requests with Windows' own HTTP, so with the system's certificates and proxy. WinHTTP
 * keeps the connections. Each request under way has a thread, which waits in WinHTTP's calls. */

#include "client/src/platform.h"
#include "client/src/web_carrier.h"
#include "core/memory.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <winhttp.h>

enum {
    LOOKUP_TIMEOUT_MS = 60 * 1000,
    HEADER_VALUE_SIZE = 256,
    READ_SIZE = 16 * 1024,
};

static const char *const noted_headers[] = {"ETag", "Retry-After"};

/* A thread may outlive its context, so each holds a reference. */
typedef struct {
    HINTERNET handle;
    volatile LONG references;
} HttpSession;

/* One request, as its thread sees it. */
typedef struct {
    HttpSession *session;
    Arena arena;
    const WCHAR *url;
    const WCHAR *headers;
    char *body; /* NULL for a GET */

    SRWLOCK lock; /* for the next two */
    Buffer arrived;
    bool is_cancelled;

    /* Read only once the thread is done. */
    DWORD error;
    bool may_have_left;
    DWORD status;
    char header_values[COUNT_OF(noted_headers)][HEADER_VALUE_SIZE];
} Exchange;

typedef struct {
    WebTransfer *transfer;
    Exchange *exchange; /* NULL until its turn */
    Task *task;
} Slot;

/* The unfinished transfers, oldest first. */
typedef struct {
    HttpSession *session;
    ARRAY(Slot) slots;
} HttpQueue;

static const WCHAR *widen(Arena *arena, const char *text)
{
    size_t capacity = strlen(text) + 1;
    WCHAR *wide = ARENA_ARRAY(arena, WCHAR, capacity);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, (int)capacity);
    return wide;
}

static void release_session(HttpSession *session)
{
    if (InterlockedDecrement(&session->references) > 0)
        return;
    WinHttpCloseHandle(session->handle);
    free(session);
}

/* ---- On the request's thread ---- */

static bool fails_before_sending(DWORD error)
{
    return error == ERROR_WINHTTP_NAME_NOT_RESOLVED || error == ERROR_WINHTTP_CANNOT_CONNECT;
}

/* A redirect would take the player's token elsewhere. */
static bool send_request(Exchange *exchange, HINTERNET request)
{
    DWORD unwanted =
        WINHTTP_DISABLE_REDIRECTS | WINHTTP_DISABLE_COOKIES | WINHTTP_DISABLE_AUTHENTICATION;
    if (!WinHttpSetOption(request, WINHTTP_OPTION_DISABLE_FEATURE, &unwanted, sizeof unwanted))
        return false;
    DWORD size = (DWORD)strlen(text_or_empty(exchange->body));
    bool is_sent =
        WinHttpSendRequest(request, exchange->headers, (DWORD)-1, exchange->body, size, size, 0);
    exchange->may_have_left = is_sent || !fails_before_sending(GetLastError());
    return is_sent;
}

static bool receive_headers(Exchange *exchange, HINTERNET request)
{
    if (!WinHttpReceiveResponse(request, NULL))
        return false;
    for (size_t i = 0; i < COUNT_OF(noted_headers); i++) {
        WCHAR value[HEADER_VALUE_SIZE];
        if (WinHttpQueryHeaders(request, WINHTTP_QUERY_CUSTOM,
                                widen(&exchange->arena, noted_headers[i]), value,
                                &(DWORD){sizeof value}, NULL))
            WideCharToMultiByte(CP_UTF8, 0, value, -1, exchange->header_values[i],
                                HEADER_VALUE_SIZE - 1, NULL, NULL);
    }
    return WinHttpQueryHeaders(request, WINHTTP_QUERY_STATUS_CODE | WINHTTP_QUERY_FLAG_NUMBER, NULL,
                               &exchange->status, &(DWORD){sizeof exchange->status}, NULL);
}

/* False once nobody wants it, or could take so much. */
static bool hand_over(Exchange *exchange, Bytes part)
{
    AcquireSRWLockExclusive(&exchange->lock);
    buffer_append(&exchange->arrived, part);
    bool is_wanted = !exchange->is_cancelled && exchange->arrived.size <= WEB_BODY_LIMIT;
    ReleaseSRWLockExclusive(&exchange->lock);
    return is_wanted;
}

/* WinHTTP takes a connection that closes early for the end of the body. */
static bool check_length(HINTERNET request, size_t received)
{
    DWORD promised = 0;
    WinHttpQueryHeaders(request, WINHTTP_QUERY_CONTENT_LENGTH | WINHTTP_QUERY_FLAG_NUMBER, NULL,
                        &promised, &(DWORD){sizeof promised}, NULL);
    SetLastError(ERROR_WINHTTP_CONNECTION_ERROR);
    return received >= promised;
}

static bool receive_body(Exchange *exchange, HINTERNET request)
{
    uint8_t part[READ_SIZE];
    DWORD size = 0;
    for (size_t received = 0;; received += size) {
        if (!WinHttpReadData(request, part, sizeof part, &size))
            return false;
        if (size == 0)
            return exchange->status == HTTP_STATUS_NOT_MODIFIED || check_length(request, received);
        if (!hand_over(exchange, (Bytes){part, size}))
            return true;
    }
}

static void run_exchange(void *argument)
{
    Exchange *exchange = argument;
    WCHAR host[256];
    URL_COMPONENTS url = {.dwStructSize = sizeof url,
                          .lpszHostName = host,
                          .dwHostNameLength = COUNT_OF(host),
                          .dwUrlPathLength = (DWORD)-1}; /* with the query, to the text's end */
    HINTERNET connection = NULL;
    HINTERNET request = NULL;
    if (WinHttpCrackUrl(exchange->url, 0, 0, &url))
        connection = WinHttpConnect(exchange->session->handle, host, url.nPort, 0);
    if (connection)
        request = WinHttpOpenRequest(
            connection, exchange->body ? L"POST" : L"GET", url.lpszUrlPath, NULL, NULL, NULL,
            url.nScheme == INTERNET_SCHEME_HTTPS ? WINHTTP_FLAG_SECURE : 0);
    bool is_answered = request && send_request(exchange, request) &&
                       receive_headers(exchange, request) && receive_body(exchange, request);
    if (!is_answered) {
        exchange->error = GetLastError();
        exchange->status = 0;
    }
    if (request)
        WinHttpCloseHandle(request);
    if (connection)
        WinHttpCloseHandle(connection);
}

static void free_exchange(void *argument)
{
    Exchange *exchange = argument;
    release_session(exchange->session);
    buffer_free(&exchange->arrived);
    arena_free(&exchange->arena);
    free(exchange);
}

/* ---- On the game's thread ---- */

static void *create_queue(const paddock_context_options *options, Failure *failure)
{
    if (options->ca_file) {
        failure_set(failure, "WinHTTP cannot use `ca_file`: add its certificate to Windows' store");
        return NULL;
    }
    HINTERNET handle = WinHttpOpen(NULL, WINHTTP_ACCESS_TYPE_AUTOMATIC_PROXY, NULL, NULL, 0);
    if (!handle) {
        failure_set(failure, "WinHTTP cannot start: error %lu", GetLastError());
        return NULL;
    }
    int silence_ms = WEB_SILENCE_TIMEOUT_S * 1000;
    WinHttpSetTimeouts(handle, LOOKUP_TIMEOUT_MS, WEB_CONNECT_TIMEOUT_S * 1000, silence_ms,
                       silence_ms);
    HttpQueue *queue = NEW(HttpQueue);
    queue->session = NEW(HttpSession);
    *queue->session = (HttpSession){handle, 1};
    return queue;
}

static void destroy_queue(void *state)
{
    HttpQueue *queue = state;
    release_session(queue->session);
    free(queue->slots.items);
    free(queue);
}

static void start_exchange(HttpSession *session, Slot *slot)
{
    const WebTransfer *transfer = slot->transfer;
    Exchange *exchange = NEW(Exchange);
    Arena *arena = &exchange->arena;
    const char *headers = "";
    for (size_t i = 0; i < transfer->header_count; i++)
        headers = arena_format(arena, "%s%s: %s\r\n", headers, transfer->headers[i].name,
                               transfer->headers[i].value);
    InterlockedIncrement(&session->references);
    InitializeSRWLock(&exchange->lock);
    exchange->session = session;
    exchange->url = widen(arena, transfer->url);
    exchange->headers = widen(arena, headers);
    if (transfer->request_body)
        exchange->body = arena_copy_text(arena, transfer->request_body);
    slot->exchange = exchange;
    slot->task = task_start(run_exchange, exchange);
}

static void add_transfer(void *state, WebTransfer *transfer)
{
    HttpQueue *queue = state;
    Slot *slot = ARRAY_PUSH(&queue->slots);
    *slot = (Slot){.transfer = transfer};
    if (queue->slots.count <= WEB_CONNECTION_LIMIT)
        start_exchange(queue->session, slot);
}

static void abandon(const Slot *slot)
{
    AcquireSRWLockExclusive(&slot->exchange->lock);
    slot->exchange->is_cancelled = true;
    ReleaseSRWLockExclusive(&slot->exchange->lock);
    task_abandon(slot->task, free_exchange);
}

static void remove_transfer(void *state, WebTransfer *transfer)
{
    HttpQueue *queue = state;
    size_t kept = 0;
    for (size_t i = 0; i < queue->slots.count; i++) {
        Slot slot = queue->slots.items[i];
        if (slot.transfer != transfer)
            queue->slots.items[kept++] = slot;
        else if (slot.exchange)
            abandon(&slot);
    }
    queue->slots.count = kept;
}

static const char *describe_error(Arena *arena, DWORD error)
{
    static const struct {
        DWORD error;
        const char *text;
    } known[] = {
        {ERROR_WINHTTP_NAME_NOT_RESOLVED, "cannot find the host"},
        {ERROR_WINHTTP_CANNOT_CONNECT, "cannot connect"},
        {ERROR_WINHTTP_TIMEOUT, "the server did not answer in time"},
        {ERROR_WINHTTP_CONNECTION_ERROR, "the connection broke"},
        {ERROR_WINHTTP_SECURE_FAILURE, "the server's certificate is not trusted"},
        {ERROR_WINHTTP_SECURE_CHANNEL_ERROR, "TLS failed, or the certificate is not trusted"},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i].error == error)
            return known[i].text;
    }
    return arena_format(arena, "WinHTTP failed with error %lu", error);
}

static void finish(WebTransfer *transfer, const Exchange *exchange)
{
    if (exchange->status == 0) {
        web_fail(transfer, describe_error(&transfer->arena, exchange->error),
                 exchange->may_have_left);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(noted_headers); i++)
        web_note_header(transfer, noted_headers[i], exchange->header_values[i]);
    web_finish(transfer, (long)exchange->status);
}

static void collect(const Slot *slot)
{
    Exchange *exchange = slot->exchange;
    bool is_done = task_is_done(slot->task);
    AcquireSRWLockExclusive(&exchange->lock);
    bool fits = web_add_to_body(slot->transfer, buffer_bytes(&exchange->arrived));
    buffer_clear(&exchange->arrived);
    ReleaseSRWLockExclusive(&exchange->lock);
    if (!fits)
        web_fail(slot->transfer, "the answer is too large", true);
    else if (is_done)
        finish(slot->transfer, exchange);
}

static void update_queue(void *state)
{
    HttpQueue *queue = state;
    for (size_t i = 0; i < queue->slots.count && i < WEB_CONNECTION_LIMIT;) {
        Slot *slot = &queue->slots.items[i];
        if (!slot->exchange)
            start_exchange(queue->session, slot);
        collect(slot);
        if (slot->transfer->finished)
            remove_transfer(queue, slot->transfer);
        else
            i++;
    }
}

const WebCarrier web_winhttp_carrier = {create_queue, destroy_queue, update_queue, add_transfer,
                                        remove_transfer};
