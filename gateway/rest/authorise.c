#include "core/clock.h"
#include "gateway/rest/exchange.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* NULL where the request has none. */
static const char *bearer_token(const HttpRequest *request)
{
    static const char scheme[] = "Bearer ";
    const char *header = text_or_empty(http_header(request, "Authorization"));
    if (strncasecmp(header, scheme, strlen(scheme)) != 0)
        return NULL;
    const char *token = header + strlen(scheme);
    token += strspn(token, " ");
    return text_is_empty(token) ? NULL : token;
}

static void serve_for(Exchange *exchange, const PlayerIdentity *player)
{
    exchange->player = record_clone(&PlayerIdentity_type, player, http_arena(exchange->request));
    exchange->envelope.subject = player->player_id;
    exchange_serve(exchange);
}

static void admit_player(Exchange *exchange, const PlayerIdentity *player)
{
    Arena *arena = http_arena(exchange->request);
    exchange->envelope.op.caller = arena_format(arena, "player:%" PRIu64, player->player_id);
    serve_for(exchange, player);
}

static void on_authenticated(Exchange *exchange)
{
    token_cache_put(exchange->gateway->tokens, &exchange->token, exchange->reply, clock_unix_ms());
    admit_player(exchange, exchange->reply);
}

static void authorise_player(Exchange *exchange, const Bearer *bearer)
{
    const PlayerIdentity *player =
        token_cache_get(exchange->gateway->tokens, &exchange->token, clock_unix_ms());
    if (player)
        admit_player(exchange, player);
    else
        exchange_call(exchange, &accounts_authenticate_method, bearer, on_authenticated);
}

static void on_player_found(Exchange *exchange)
{
    serve_for(exchange, exchange->reply);
}

static void admit_admin(Exchange *exchange)
{
    uint64_t *subject = &exchange->envelope.subject;
    exchange->envelope.op.caller = "admin";
    if (exchange->route->access != ACCESS_ADMIN_PLAYER)
        exchange_serve(exchange);
    else if (!text_to_id(exchange->parameter, subject) || *subject == 0 || *subject > INT64_MAX)
        http_refuse(exchange->request, REFUSE_NO_SUCH_PLAYER, NULL);
    else
        exchange_call(exchange, &accounts_find_player_method, NULL, on_player_found);
}

/* The request is refused either way. Whose token it was only decides what the refusal says. */
static void on_other_token_checked(void *context, const BusReply *reply)
{
    Exchange *exchange = context;
    if (reply->refusal)
        http_refuse(exchange->request, REFUSE_BAD_TOKEN, "this is not the admin token");
    else
        http_refuse(exchange->request, REFUSE_FORBIDDEN,
                    "a player's token does not open admin routes");
}

static void authorise_admin(Exchange *exchange, const Bearer *bearer)
{
    if (token_digest_equal(&exchange->token, &exchange->gateway->admin_token))
        admit_admin(exchange);
    else
        exchange_call_raw(exchange, &accounts_authenticate_method, bearer, on_other_token_checked);
}

void exchange_authorise(Exchange *exchange)
{
    Access access = exchange->route->access;
    if (access == ACCESS_PUBLIC) {
        exchange->envelope.op.caller = "anonymous";
        exchange_serve(exchange);
        return;
    }
    Bearer bearer = {bearer_token(exchange->request)};
    if (!bearer.token) {
        http_refuse(exchange->request, REFUSE_MISSING_TOKEN, NULL);
        return;
    }
    if (!token_is_well_formed(bearer.token)) {
        http_refuse(exchange->request, REFUSE_BAD_TOKEN, NULL);
        return;
    }
    exchange->token = token_digest(bearer.token);
    if (access == ACCESS_PLAYER)
        authorise_player(exchange, &bearer);
    else
        authorise_admin(exchange, &bearer);
}
