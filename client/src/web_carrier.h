/* Between web.c and what can carry a request: libcurl, WinHTTP, or the game's own HTTP. */
#pragma once

#include "client/src/web.h"
#include "content/content.h"
#include "core/arena.h"
#include "core/buffer.h"

enum {
    WEB_GATEWAY_LIMIT = 32,
    WEB_HEADER_LIMIT = 8,
    WEB_BODY_LIMIT = CONTENT_PACK_SIZE_LIMIT,
    WEB_CONNECTION_LIMIT = 16,
    WEB_CONNECT_TIMEOUT_S = 10,
    WEB_SILENCE_TIMEOUT_S = 20,
};

typedef struct {
    void *(*create)(const paddock_context_options *options,
                    Failure *failure); /* NULL if it fails */
    void (*destroy)(void *state);
    void (*update)(void *state);
    void (*start)(void *state, WebTransfer *transfer);
    void (*forget)(void *state, WebTransfer *transfer); /* whether it has finished or not */
} WebCarrier;

extern const WebCarrier web_curl_carrier;
extern const WebCarrier web_winhttp_carrier;
extern const WebCarrier web_host_carrier;

struct Web {
    const WebCarrier *carrier;
    void *state;
    Arena arena;
    const char *urls[WEB_GATEWAY_LIMIT]; /* with no slash at the end */
    size_t url_count;
    size_t turn; /* how many gateways have been passed over */
};

struct WebTransfer {
    Web *web;
    Arena arena; /* of its texts */
    const char *url;
    const char *request_body; /* NULL for a GET */
    paddock_http_header headers[WEB_HEADER_LIMIT];
    size_t header_count;
    void *carried; /* the carrier's own */

    bool finished;
    Buffer body;
    WebResponse response;
};

/* A carrier reports the answer with these. Adding fails once the body is too large. */
bool web_add_to_body(WebTransfer *transfer, Bytes more);
void web_note_header(WebTransfer *transfer, const char *name, const char *value);
void web_finish(WebTransfer *transfer, long status);
void web_fail(WebTransfer *transfer, const char *error, bool sent);
