#include "gateway/rest/account_handlers.h"

#include "messages/player_admin.h"

static void on_session(RequestContext *context)
{
    const SessionTokens *session = context->reply;
    if (!request_refuse_if_banned(context, &session->ban))
        request_respond_record(context, &SessionTokens_type, session);
}

void serve_session(RequestContext *context)
{
    request_call(context, context->route->method, context->body, on_session);
}

/* The reply does not name the account, and resets are rare. */
static void on_password_reset(RequestContext *context)
{
    token_cache_clear(context->gateway->tokens);
    on_session(context);
}

void serve_password_reset(RequestContext *context)
{
    request_call(context, context->route->method, context->body, on_password_reset);
}

static void on_account_changed(RequestContext *context)
{
    token_cache_forget(context->gateway->tokens, context->player->account_id);
    request_respond_record(context, context->route->method->reply, context->reply);
}

void serve_account_change(RequestContext *context)
{
    request_call(context, context->route->method, context->body, on_account_changed);
}

const Route account_admin_routes[] = {
    {"DELETE", "/admin/v1/players/{id}", ACCESS_ADMIN_PLAYER_ID, ADMIN_ROLE_ADMIN,
     .method = &accounts_erase_method, .name = "erasePlayer",
     .summary = "Erase a player's account, with all its players, for good",
     .doc = "The account, its sessions and its names have gone by the answer. The other services "
            "follow through the outbox. Refusals: no_such_player."},
    {"POST", "/admin/v1/players/{id}/ban", ACCESS_ADMIN_PLAYER, ADMIN_ROLE_MODERATOR,
     .method = &accounts_ban_method, .name = "ban",
     .summary = "Ban a player's account, in place of any earlier ban",
     .doc = "It ends their session, and within 2 s their requests get 403 banned. Refusals: "
            "no_such_player, and out_of_range for both times at once or an expiry that has passed.",
     .reply_doc = "The ban that is now in force, if any."},
    {"DELETE", "/admin/v1/players/{id}/ban", ACCESS_ADMIN_PLAYER, ADMIN_ROLE_MODERATOR,
     .method = &accounts_unban_method, .name = "unban",
     .summary = "Lift a player's ban, if there is one", .doc = "Refusals: no_such_player.",
     .reply_doc = "The ban that is now in force, if any."},
    {"POST", "/admin/v1/players/{id}/rename", ACCESS_ADMIN_PLAYER, ADMIN_ROLE_MODERATOR,
     .method = &accounts_rename_namesakes_method, .serve = serve_account_change,
     .name = "renameAnyPlayer",
     .summary = "Rename a player, and the account's others that have the same name",
     .doc = "The name that goes with a password stays as it is. Refusals: no_such_player, "
            "bad_name, name_taken."},
    {"POST", "/admin/v1/players/{id}/password-reset", ACCESS_ADMIN_PLAYER, ADMIN_ROLE_ADMIN,
     .method = &accounts_issue_reset_method, .name = "issuePasswordReset",
     .summary = "Issue a code that sets the account's password, in place of any earlier one",
     .doc = "It works once, for 24 hours, at POST /v1/sessions/reset. Refusals: no_such_player."},
    {0},
};
