/* The player port's routes for signing in, and for an account's identities and players. */
#pragma once

#include "messages/identities.h"
#include "messages/route.h"

/* Password hashes queue, and each is slow on purpose. An outside provider may be slow too. */
enum { CREDENTIALS_TIMEOUT_S = 15 };

#define ACCOUNT_ROUTE ACCESS_PLAYER, .by_account = true, .tag = "account"
#define PROVIDER_REFUSALS "bad_credentials, provider_off, provider_unavailable"

static const Route account_routes[] UNUSED = {
    {"POST", "/v1/accounts", ACCESS_PUBLIC, .method = &accounts_register_method,
     .serve = HANDLER(serve_session), .status = STATUS_CREATED, .timeout_s = CREDENTIALS_TIMEOUT_S,
     .name = "register", .tag = "sessions", .summary = "Create a password account and sign in",
     .doc = "A name has 1 to 32 characters in any script, and is unique after normalisation and "
            "case folding. It must not look like another (Unicode TS 39). A password has at least "
            "8. Refusals: bad_name, name_taken, password_too_short.",
     .reply_doc = "Signed in."},
    {"POST", "/v1/sessions", ACCESS_PUBLIC, .method = &accounts_sign_in_method,
     .serve = HANDLER(serve_session), .timeout_s = CREDENTIALS_TIMEOUT_S, .name = "signIn",
     .tag = "sessions", .summary = "Sign in with a password", .doc = "Refusals: bad_credentials.",
     .reply_doc = "Signed in."},
    {"POST", "/v1/sessions/device", ACCESS_PUBLIC, .method = &accounts_sign_in_device_method,
     .serve = HANDLER(serve_session), .name = "signInDevice", .tag = "sessions",
     .summary = "Sign in with a device id",
     .doc = "The first use of an id creates a guest. The id is the guest's only secret, so draw it "
            "at random.",
     .reply_doc = "Signed in."},
    {"POST", "/v1/sessions/refresh", ACCESS_PUBLIC, .method = &accounts_refresh_method,
     .serve = HANDLER(serve_session), .name = "refreshSession", .tag = "sessions",
     .summary = "Trade a refresh token for new tokens",
     .doc = "A refresh token makes one new pair. Sent again within 30 s it gets that same pair, "
            "and after that it ends the session. Refusals: bad_token, token_expired, not_a_member, "
            "world_closed.",
     .reply_doc = "Signed in."},
    {"POST", "/v1/sessions/steam", ACCESS_PUBLIC, .method = &accounts_sign_in_steam_method,
     .serve = HANDLER(serve_session), .timeout_s = CREDENTIALS_TIMEOUT_S, .name = "signInSteam",
     .tag = "sessions", .summary = "Sign in with a Steam ticket",
     .doc = "A Steam user's first sign-in creates an account. Refusals: " PROVIDER_REFUSALS ".",
     .reply_doc = "Signed in."},
    {"POST", "/v1/sessions/oidc", ACCESS_PUBLIC, .method = &accounts_sign_in_oidc_method,
     .serve = HANDLER(serve_session), .timeout_s = CREDENTIALS_TIMEOUT_S, .name = "signInOidc",
     .tag = "sessions", .summary = "Sign in with an OpenID Connect ID token",
     .doc = "A subject's first sign-in creates an account. Refusals: " PROVIDER_REFUSALS ".",
     .reply_doc = "Signed in."},
    {"POST", "/v1/sessions/reset", ACCESS_PUBLIC, .method = &accounts_reset_password_method,
     .serve = HANDLER(serve_password_reset), .timeout_s = CREDENTIALS_TIMEOUT_S,
     .name = "resetPassword", .tag = "sessions",
     .summary = "Set a password with an admin's reset code, and sign in",
     .doc = "It ends the account's other sessions. Refusals: bad_credentials, password_too_short, "
            "too_many_identities.",
     .reply_doc = "Signed in."},
    {"POST", "/v1/sessions/player", ACCESS_PLAYER, .by_account = true,
     .method = &accounts_switch_player_method, .serve = HANDLER(serve_session),
     .name = "switchPlayer", .tag = "sessions",
     .summary = "Open a session as another of the account's players",
     .doc = "The session that asks goes on. Refusals: no_such_player, not_a_member, world_closed.",
     .reply_doc = "Signed in."},

    {"GET", "/v1/me/players", ACCOUNT_ROUTE, .method = &accounts_list_players_method,
     .name = "listPlayers", .sdk_name = "players", .summary = "The account's players, oldest first",
     .doc = "Those that are kept in a world which it has left, or which is deleted, are left out."},
    {"POST", "/v1/me/players", ACCOUNT_ROUTE, .method = &accounts_create_player_method,
     .status = STATUS_CREATED, .name = "createPlayer", .sdk_name = "create_player",
     .summary = "Make another player, up to 3 in each world that the account belongs to",
     .doc = "Refusals: no_such_world, world_closed, too_many_players, bad_name, name_taken."},
    {"POST", "/v1/me/rename", ACCESS_PLAYER, .method = &accounts_rename_player_method,
     .serve = HANDLER(serve_account_change), .name = "renamePlayer", .sdk_name = "rename_player",
     .tag = "account", .summary = "Rename the session's player",
     .doc = "The name that goes with a password stays as it is. Refusals: bad_name, name_taken."},
    {"GET", "/v1/me/identities", ACCOUNT_ROUTE, .method = &accounts_list_identities_method,
     .name = "listIdentities", .sdk_name = "identities",
     .summary = "The ways to sign in to the account"},
    {"POST", "/v1/me/identities", ACCOUNT_ROUTE, .method = &accounts_add_identity_method,
     .serve = HANDLER(serve_account_change), .timeout_s = CREDENTIALS_TIMEOUT_S,
     .name = "addIdentity", .sdk_name = "add_identity", .summary = "Add a way to sign in",
     .doc = "With a password, the account's first player takes its name. Refusals: identity_taken, "
            "too_many_identities, has_password, bad_name, name_taken, "
            "password_too_short, " PROVIDER_REFUSALS "."},
    {"POST", "/v1/me/identities/remove", ACCOUNT_ROUTE, .method = &accounts_remove_identity_method,
     .serve = HANDLER(serve_account_change), .timeout_s = CREDENTIALS_TIMEOUT_S,
     .name = "removeIdentity", .sdk_name = "remove_identity",
     .summary = "Remove a way to sign in, and end the other sessions",
     .doc = "Refusals: no_such_identity, last_identity, bad_credentials."},
    {"POST", "/v1/me/password", ACCOUNT_ROUTE, .method = &accounts_change_password_method,
     .serve = HANDLER(serve_account_change), .timeout_s = CREDENTIALS_TIMEOUT_S,
     .name = "changePassword", .sdk_name = "change_password",
     .summary = "Change the password, and end the other sessions",
     .doc = "Refusals: bad_credentials, no_password, password_too_short."},
    {0},
};
