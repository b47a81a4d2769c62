/* Outgoing HTTP and HTTPS: libcurl's multi interface on a libuv loop. It never blocks, verifies
 * certificates against the system's, keeps connections open, follows no redirect and uses no proxy.
 * So a request goes only where its URL says. No function calls back before it returns. */
#pragma once

#include "core/arena.h"
#include "core/failure.h"

#include <uv.h>

typedef struct HttpClient HttpClient;
typedef struct OutgoingCall OutgoingCall;

/* All of it lasts until the callback returns. */
typedef struct {
    int status;        /* 0 if none came */
    const char *error; /* NULL if the whole reply came. It never quotes the URL, so may be logged */
    Bytes body;
} OutgoingReply;

typedef void OutgoingCallback(void *context, const OutgoingReply *reply);

typedef struct {
    const char *method;
    const char *url;
    const char *const *headers; /* each "Name: value", and then NULL; may itself be NULL */
    Bytes body;
    double timeout_s;           /* for all of it, from looking up the host; above 0 */
    size_t reply_limit;         /* bytes of the reply's body */
    OutgoingCallback *on_reply; /* called exactly once unless cancelled */
    void *context;
} OutgoingRequest;

/* Whether it is an http:// or https:// URL. The failure does not quote it. */
bool http_client_check_url(const char *url, Failure *failure);

/* The same for one that secrets or keys travel over: https://, or http:// on loopback. */
bool http_client_check_secure_url(const char *url, Failure *failure);

/* Whether both are URLs, with one scheme, host and port. */
bool http_client_same_origin(const char *left, const char *right);

/* Percent-encodes a value for a query string. */
const char *http_client_escape(const char *text, Arena *arena);

HttpClient *http_client_create(uv_loop_t *loop);

/* Cancels every call. Not from a callback. The loop must run once more. Takes NULL too. */
void http_client_destroy(HttpClient *client);

/* Copies the request. The result holds until its callback begins, or it is cancelled. */
OutgoingCall *http_client_send(HttpClient *client, const OutgoingRequest *request);

/* Takes NULL too. */
void http_client_cancel(OutgoingCall *call);
