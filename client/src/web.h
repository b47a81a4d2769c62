/* HTTP requests to a server, carried by the library or the game. Where it has several gateways,
 * requests go to the first until that fails, then to the next, and so on round. */
#pragma once

#include "core/failure.h"
#include "paddock.h"

typedef struct Web Web;
typedef struct WebTransfer WebTransfer;

/* All but `path` may be NULL. One with a body is a POST. */
typedef struct {
    const char *path;
    const char *body;
    const char *token;
    const char *idempotency_key;
    const char *if_none_match;
} WebRequest;

/* It lasts as long as its transfer. */
typedef struct {
    long status;       /* 0 if no answer came */
    const char *error; /* why none came */
    bool sent;         /* whether the server may have seen the request */
    Bytes body;
    const char *etag;
    double retry_after_s; /* 0 if it has no Retry-After in seconds */
    size_t turn;          /* which gateway it went to, for web_pass_over */
} WebResponse;

/* NULL unless their `url` is one or more http or https URLs, with commas between. */
Web *web_create(const paddock_context_options *options, Failure *failure);
void web_destroy(Web *web);

/* Goes on to the next gateway, unless the one of that turn has been left already. */
void web_pass_over(Web *web, size_t turn);

/* Moves every transfer on, without waiting. */
void web_update(Web *web);

/* Copies the request. A transfer fails once it stalls, and lasts for as long as it makes progress.
 */
WebTransfer *web_start(Web *web, const WebRequest *request);

/* False while it is under way. */
bool web_response(WebTransfer *transfer, WebResponse *response);

/* How much of its answer's body has come. */
size_t web_received_size(const WebTransfer *transfer);

/* Cancels it if it is under way. Takes NULL. */
void web_release(WebTransfer *transfer);
