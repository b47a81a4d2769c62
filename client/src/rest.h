/* A client's signed-in REST calls. They wait for a token, get a new one when theirs has expired,
 * and are repeated under one Idempotency-Key while the server gives no clear answer. Each is made
 * as the player that the client had when it began. */
#pragma once

#include "client/src/account.h"

typedef struct RestCall RestCall;

/* It lasts through the handler. `record` is set on success, and `response` if one came. */
typedef struct {
    paddock_request request;
    uint64_t player_id;
    const char *request_body;
    Outcome outcome;
    const RecordType *type;
    const void *record;
    WebResponse response;
} RestReply;

typedef void RestHandler(paddock_client *client,
                         const RestReply *reply); /* may start other calls */

typedef struct {
    const char *path;
    const char *body;             /* NULL for a GET */
    const char *if_none_match;    /* or NULL */
    const RecordType *reply_type; /* or NULL */
    double patience_s;            /* how long it may be repeated for */
    bool by_account;              /* any of the account's players will do */
    paddock_request request;
    RestHandler *on_reply;
} RestRequest;

/* Copies the request. */
void rest_start(paddock_client *client, const RestRequest *request);
void rest_start_as(paddock_client *client, uint64_t player_id, const RestRequest *request);

/* The calls that have this handler end at the next update, with no reply. */
void rest_cancel(paddock_client *client, RestHandler *on_reply);

void rest_update(paddock_client *client);

/* What has come of the largest answer that is under way. */
size_t rest_download_size(const paddock_client *client);

/* Ends every call, with no reply. */
void rest_free(paddock_client *client);
