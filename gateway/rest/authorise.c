#include "core/clock.h"
#include "gateway/rest/admin_log.h"
#include "messages/worlds.h"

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

static void serve_for(RequestContext *context, const PlayerIdentity *player)
{
    context->player = record_clone(&PlayerIdentity_type, player, http_arena(context->request));
    context->envelope.subject = context->route->by_account ? player->account_id : player->player_id;
    context->envelope.world = context->player->world;
    request_serve(context);
}

static void admit_player(RequestContext *context, const PlayerIdentity *player)
{
    Arena *arena = http_arena(context->request);
    context->envelope.op.caller = context->route->by_account
                                      ? arena_format(arena, "account:%" PRIu64, player->account_id)
                                      : arena_format(arena, "player:%" PRIu64, player->player_id);
    serve_for(context, player);
}

bool request_refuse_if_banned(RequestContext *context, const Ban *ban)
{
    if (text_is_empty(ban->reason))
        return false;
    const char *detail = ban_describe(ban, http_arena(context->request));
    http_refuse_with(context->request, REFUSE_BANNED, detail, &Ban_type, ban);
    return true;
}

static void on_authenticated(RequestContext *context)
{
    if (request_refuse_if_banned(context, &((const PlayerIdentity *)context->reply)->ban))
        return;
    token_cache_put(context->gateway->tokens, &context->token, context->reply, clock_unix_ms());
    admit_player(context, context->reply);
}

static void authorise_player(RequestContext *context, const Bearer *bearer)
{
    const PlayerIdentity *player =
        token_cache_get(context->gateway->tokens, &context->token, clock_unix_ms());
    if (player)
        admit_player(context, player);
    else
        request_call(context, &accounts_authenticate_method, bearer, on_authenticated);
}

static void on_player_found(RequestContext *context)
{
    serve_for(context, context->reply);
}

static bool names_player(const Route *route)
{
    return route->access == ACCESS_ADMIN_PLAYER || route->access == ACCESS_ADMIN_PLAYER_ID;
}

static void serve_in_world(RequestContext *context, const char *world)
{
    context->envelope.world = world;
    Bytes text = bytes_of_text(text_or_empty(world));
    if (text.size > KEY_LIMIT || !text_is_valid(text))
        http_refuse(context->request, REFUSE_NO_SUCH_WORLD, NULL);
    else
        request_call(context, &world_check_world_method, NULL, request_serve);
}

static void serve_admin(RequestContext *context)
{
    const char *world = context->route->takes_world ? http_query(context->request, "world") : NULL;
    if (names_player(context->route) && context->envelope.subject == 0)
        http_refuse(context->request, REFUSE_NO_SUCH_PLAYER, NULL);
    else if (context->route->access == ACCESS_ADMIN_PLAYER)
        request_call(context, &accounts_find_player_method, NULL, on_player_found);
    else if (!text_is_empty(world))
        serve_in_world(context, world);
    else
        request_serve(context);
}

static void admit_admin(RequestContext *context, const AdminIdentity *admin)
{
    Arena *arena = http_arena(context->request);
    context->admin = record_clone(&AdminIdentity_type, admin, arena);
    context->envelope.op.caller =
        admin->id ? arena_format(arena, "admin:%" PRIu64, admin->id) : "admin";
    uint64_t player_id = 0;
    if (names_player(context->route) && text_to_id(context->parameter, &player_id) &&
        player_id <= INT64_MAX)
        context->envelope.subject = player_id;
    admin_log_admit(context, serve_admin);
}

static void on_admin_authenticated(RequestContext *context)
{
    admit_admin(context, context->reply);
}

/* Named tokens are never cached, so a revoked one stops at once. */
static void authorise_admin(RequestContext *context, const Bearer *bearer)
{
    if (token_digest_equal(&context->token, &context->gateway->admin_token))
        admit_admin(context, &(AdminIdentity){.name = ROOT_ADMIN_NAME, .role = ADMIN_ROLE_ADMIN});
    else
        request_call(context, &accounts_authenticate_admin_method, bearer, on_admin_authenticated);
}

void request_authorise(RequestContext *context)
{
    Access access = context->route->access;
    if (access == ACCESS_PUBLIC) {
        context->envelope.op.caller = "anonymous";
        request_serve(context);
        return;
    }
    Bearer bearer = {bearer_token(context->request)};
    if (!bearer.token) {
        http_refuse(context->request, REFUSE_MISSING_TOKEN, NULL);
        return;
    }
    if (!token_is_well_formed(bearer.token)) {
        http_refuse(context->request, REFUSE_BAD_TOKEN, NULL);
        return;
    }
    context->token = token_digest(bearer.token);
    if (access == ACCESS_PLAYER)
        authorise_player(context, &bearer);
    else
        authorise_admin(context, &bearer);
}
