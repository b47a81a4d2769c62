/* The ways to sign in to an account. The subject is the account, unless said otherwise. */
#pragma once

#include "messages/accounts.h"

enum {
    IDENTITY_LIMIT = 16,       /* of one account */
    ISSUER_LIMIT = 512,        /* characters */
    STEAM_TICKET_LIMIT = 5120, /* hex digits */
    ID_TOKEN_LIMIT = 16384,
};

typedef enum {
    PROVIDER_PASSWORD,
    PROVIDER_DEVICE,
    PROVIDER_STEAM,
    PROVIDER_OIDC,
} Provider;

static const char *const Provider_names[] = {"password", "device", "steam", "oidc", NULL};

#define STEAM_TICKET_TEXT                                \
    .min = 1, .max = STEAM_TICKET_LIMIT, .secret = true, \
    .doc = "From GetAuthTicketForWebApi, in hex."
#define ID_TOKEN_TEXT .min = 1, .max = ID_TOKEN_LIMIT, .secret = true

RECORD(SteamCredentials,
       (1, TEXT, ticket, STEAM_TICKET_TEXT),
       (2, NESTED(RequestOrigin), origin, FROM_GATEWAY));

RECORD(OidcCredentials,
       (1, TEXT, id_token, ID_TOKEN_TEXT),
       (2, NESTED(RequestOrigin), origin, FROM_GATEWAY));

/* No subject, like the other sign-ins. */
METHOD(accounts, sign_in_steam, METHOD_OP, SteamCredentials, SessionTokens);
METHOD(accounts, sign_in_oidc, METHOD_OP, OidcCredentials, SessionTokens);

RECORD(IdentityView,
       (1, ID, id),
       (2, ENUM(Provider), provider),
       (3, TEXT, name, .optional = true, .max = ISSUER_LIMIT,
        .doc = "The name that goes with a password, a Steam id, or an issuer."),
       (4, LONG, added_at_ms, .doc = "Unix time."));

RECORD(IdentityListing,
       (1, LIST(IdentityView), identities, .max = IDENTITY_LIMIT));

METHOD(accounts, list_identities, METHOD_QUERY, Nothing, IdentityListing);

/* It has the fields that signing in with its provider takes. */
RECORD(NewIdentity,
       (1, ENUM(Provider), provider),
       (2, TEXT, name, .optional = true, TYPED_NAME),
       (3, TEXT, password, .optional = true, PASSWORD_TEXT),
       (4, TEXT, device_id, .optional = true, DEVICE_ID_TEXT),
       (5, TEXT, ticket, .optional = true, STEAM_TICKET_TEXT),
       (6, TEXT, id_token, .optional = true, ID_TOKEN_TEXT),
       (7, NESTED(RequestOrigin), origin, FROM_GATEWAY));

METHOD(accounts, add_identity, METHOD_OP, NewIdentity, IdentityListing);

RECORD(IdentityRemoval,
       (1, ID, id),
       (2, TEXT, password, .optional = true, PASSWORD_TEXT, .doc = "To remove the password."),
       (3, NESTED(RequestOrigin), origin, FROM_GATEWAY));

METHOD(accounts, remove_identity, METHOD_OP, IdentityRemoval, IdentityListing);

RECORD(PasswordChange,
       (1, TEXT, old_password, PASSWORD_TEXT),
       (2, TEXT, password, PASSWORD_TEXT),
       (3, NESTED(RequestOrigin), origin, FROM_GATEWAY));

METHOD(accounts, change_password, METHOD_OP, PasswordChange, Nothing);

RECORD(ResetCode,
       (1, ID, id),
       (2, TEXT, code, .max = KEY_LIMIT, .secret = true),
       (3, LONG, expires_at_ms, .doc = "Unix time."));

/* Subject: any of the account's players. */
METHOD(accounts, issue_reset, METHOD_OP, Nothing, ResetCode);

RECORD(PasswordReset,
       (1, TEXT, code, .min = 1, .max = KEY_LIMIT, .secret = true, .doc = "In any letter case."),
       (2, TEXT, password, PASSWORD_TEXT),
       (3, NESTED(RequestOrigin), origin, FROM_GATEWAY));

/* No subject. */
METHOD(accounts, reset_password, METHOD_OP, PasswordReset, SessionTokens);
