#include "client/src/rest.h"

#include "client/src/client.h"
#include "core/text.h"

#include <stdlib.h>

enum { STATUS_UNAUTHORISED = 401, STATUS_TOO_MANY = 429, STATUS_UNAVAILABLE = 503 };

struct RestCall {
    RestCall *next;
    RestRequest request; /* with no handler once it is cancelled */
    uint64_t player_id;
    Arena arena;
    char key[IDEMPOTENCY_KEY_SIZE];
    WebTransfer *transfer;
    const char *token; /* that the transfer carries */
    double due;
    double give_up_at;
    int failures;
    bool token_was_renewed;
    bool may_have_applied;
};

void rest_start_as(paddock_client *client, uint64_t player_id, const RestRequest *request)
{
    RestCall *call = NEW(RestCall);
    call->player_id = player_id;
    call->request = *request;
    call->request.path = arena_copy_text(&call->arena, request->path);
    call->request.if_none_match =
        arena_copy_text(&call->arena, text_or_empty(request->if_none_match));
    if (request->body) {
        call->request.body = arena_copy_text(&call->arena, request->body);
        idempotency_key_draw(call->key);
    }
    call->give_up_at = platform_seconds() + request->patience_s;

    RestCall **end = &client->calls;
    while (*end)
        end = &(*end)->next;
    *end = call;
}

void rest_start(paddock_client *client, const RestRequest *request)
{
    rest_start_as(client, client->player_id, request);
}

void rest_cancel(paddock_client *client, RestHandler *on_reply)
{
    for (RestCall *call = client->calls; call; call = call->next) {
        if (call->request.on_reply == on_reply)
            call->request.on_reply = NULL;
    }
}

static void remove_call(RestCall **place)
{
    RestCall *call = *place;
    *place = call->next;
    web_release(call->transfer);
    arena_free(&call->arena);
    free(call);
}

static void send_call(paddock_client *client, RestCall *call)
{
    call->token = arena_copy_text(&call->arena, client->account.tokens.token);
    WebRequest request = {
        .path = call->request.path,
        .body = call->request.body,
        .token = call->token,
        .idempotency_key = call->key,
        .if_none_match = call->request.if_none_match,
    };
    call->transfer = web_start(client->context->web, &request);
}

static void send_again(RestCall *call, double due)
{
    web_release(call->transfer);
    call->transfer = NULL;
    call->due = due;
}

/* Replies, or plans another attempt. Returns whether the call is over. */
static bool conclude(paddock_client *client, RestCall *call, RestReply *reply)
{
    double now = client->context->now;
    if (call->request.by_account && call->player_id && outcome_is_out_of_world(reply->outcome)) {
        call->player_id = 0;
        send_again(call, 0);
        return false;
    }
    if (reply->outcome.transient && now + reply->outcome.retry_after_s < call->give_up_at) {
        call->token_was_renewed = false;
        send_again(call, now + backoff_seconds(++call->failures, reply->outcome));
        return false;
    }
    bool unanswered = reply->outcome.transient || !call->transfer;
    if (unanswered && call->may_have_applied)
        reply->outcome = OUTCOME_UNKNOWN;
    reply->request = call->request.request;
    reply->player_id = call->player_id;
    reply->request_body = call->request.body;
    call->request.on_reply(client, reply);
    return true;
}

static bool take_response(paddock_client *client, RestCall *call, const WebResponse *response)
{
    const RecordType *type = call->request.reply_type;
    void *record = type ? arena_allocate(&call->arena, 1, type->size) : NULL;
    RestReply reply = {
        .outcome = outcome_of_response(response, type, record, &call->arena),
        .response = *response,
    };
    bool is_token_refused = response->status == STATUS_UNAUTHORISED &&
                            !outcome_is(reply.outcome, REFUSE_BAD_CREDENTIALS);
    if (is_token_refused && !call->token_was_renewed) {
        call->token_was_renewed = true;
        if (text_equal(call->token, client->account.tokens.token))
            client->account.tokens.token = NULL;
        send_again(call, 0);
        return false;
    }
    if (!reply.outcome.code) {
        reply.type = type;
        reply.record = record;
    }
    bool is_turned_away =
        response->status == STATUS_UNAVAILABLE || response->status == STATUS_TOO_MANY;
    bool is_unclear = response->sent && !is_turned_away;
    if (call->request.patience_s > 0 && call->request.body && is_unclear)
        call->may_have_applied = true;
    return conclude(client, call, &reply);
}

/* Returns whether the call is over. */
static bool advance(paddock_client *client, RestCall *call)
{
    WebResponse response;
    if (!call->request.on_reply)
        return true;
    if (call->transfer)
        return web_response(call->transfer, &response) && take_response(client, call, &response);
    if (client->context->now < call->due)
        return false;
    Account *account = &client->account;
    if (!account_token(account, call->player_id)) {
        Web *web = client->context->web;
        RestReply reply = {
            .outcome = account_seek_token(account, call->player_id, web, &call->arena),
        };
        if (reply.outcome.code)
            return conclude(client, call, &reply);
    }
    if (account_token(account, call->player_id))
        send_call(client, call);
    return false;
}

/* There are only one player's tokens, so another's calls wait until all before them are over. */
void rest_update(paddock_client *client)
{
    for (RestCall **place = &client->calls;
         *place && (*place)->player_id == client->calls->player_id;) {
        if (advance(client, *place))
            remove_call(place);
        else
            place = &(*place)->next;
    }
}

size_t rest_download_size(const paddock_client *client)
{
    size_t largest = 0;
    for (const RestCall *call = client->calls; call; call = call->next) {
        size_t size = call->transfer ? web_received_size(call->transfer) : 0;
        largest = size > largest ? size : largest;
    }
    return largest;
}

void rest_free(paddock_client *client)
{
    while (client->calls)
        remove_call(&client->calls);
}
