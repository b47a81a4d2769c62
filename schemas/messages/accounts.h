/* The accounts service: identities, players and sessions. */
#pragma once

#include "messages/ban.h"
#include "messages/common.h"
#include "messages/method.h"

enum {
    TOKEN_LIMIT = 256,
    PLAYER_LIST_LIMIT = 100,
    PLAYERS_PER_WORLD = 3, /* of one account */
    OWN_PLAYER_LIMIT =
        8000, /* of one account, with those that are kept in worlds that it has left */
};

/* What the gateway knows of who asks. It sets every field that is named `origin`. */
RECORD(RequestOrigin,
       (1, BYTES, address, .max = 16),
       (2, ID, session_id),
       (3, BOOL, needs_known_address)); /* others have used up the guesses at this password */

#define FROM_GATEWAY .optional = true, .internal = true, .secret = true
#define TYPED_NAME .min = 1, .max = 128
#define PASSWORD_TEXT .min = 1, .max = 256, .secret = true
#define DEVICE_ID_TEXT .min = 16, .max = 128, .secret = true

RECORD(Credentials,
       (1, TEXT, name, TYPED_NAME),
       (2, TEXT, password, PASSWORD_TEXT),
       (3, NESTED(RequestOrigin), origin, FROM_GATEWAY));

RECORD(DeviceCredentials,
       (1, TEXT, device_id, DEVICE_ID_TEXT),
       (2, NESTED(RequestOrigin), origin, FROM_GATEWAY));

RECORD(RefreshRequest,
       (1, TEXT, refresh_token, .min = 1, .max = TOKEN_LIMIT, .secret = true));

/* A banned player gets the `ban` instead of tokens, and the gateway makes a refusal of that. */
RECORD(SessionTokens,
       (1, ID, player_id),
       (2, TEXT, token, .max = TOKEN_LIMIT, .secret = true),
       (3, TEXT, refresh_token, .max = TOKEN_LIMIT, .secret = true),
       (4, INT, expires_in_s, .doc = "How long the token lasts."),
       (5, NESTED(Ban), ban, .optional = true, .secret = true, .internal = true));

/* Nobody is signed in yet, so the gateway gives these ops the caller "anonymous", and the service
 * scopes them by their credentials. */
METHOD(accounts, register, METHOD_OP, Credentials, SessionTokens);
METHOD(accounts, sign_in, METHOD_OP, Credentials, SessionTokens);
METHOD(accounts, sign_in_device, METHOD_OP, DeviceCredentials, SessionTokens);
METHOD(accounts, refresh, METHOD_OP, RefreshRequest, SessionTokens);

RECORD(Bearer,
       (1, TEXT, token, .min = 1, .max = TOKEN_LIMIT, .secret = true));

/* Only accounts.authenticate gives the `ban`, and what concerns the session. */
RECORD(PlayerIdentity,
       (1, ID, player_id),
       (2, ID, account_id),
       (3, TEXT, name, .max = PLAYER_NAME_LIMIT),
       (4, TEXT, world, .max = KEY_LIMIT),
       (5, LONG, token_expires_at_ms),
       (6, NESTED(Ban), ban, .optional = true),
       (7, ID, session_id, .optional = true),
       (8, LONG, signed_in_at_ms, .optional = true));

METHOD(accounts, authenticate, METHOD_QUERY, Bearer, PlayerIdentity);

/* Subject: the player. */
METHOD(accounts, find_player, METHOD_QUERY, Nothing, PlayerIdentity);

RECORD(NamedPlayer,
       (1, ID, player_id),
       (2, TEXT, name, .max = PLAYER_NAME_LIMIT));

RECORD(PlayerNames,
       (1, LIST(NamedPlayer), players, .max = PLAYER_LIST_LIMIT));

/* The same list with its names filled in. An unknown player's stays empty. */
METHOD(accounts, name_players, METHOD_QUERY, PlayerNames, PlayerNames);

/* An account's players. The subject is the account, unless said otherwise. */

RECORD(OwnPlayer,
       (1, ID, player_id),
       (2, TEXT, name, .max = PLAYER_NAME_LIMIT),
       (3, TEXT, world, .max = KEY_LIMIT));

RECORD(OwnPlayers,
       (1, LIST(OwnPlayer), players, .max = OWN_PLAYER_LIMIT));

METHOD(accounts, list_players, METHOD_QUERY, Nothing, OwnPlayers);

RECORD(PlayerDraft,
       (1, TEXT, world, .min = 1, .max = KEY_LIMIT),
       (2, TEXT, name, TYPED_NAME));

/* It has no name, so that the op log holds none. */
RECORD(PlayerReceipt,
       (1, ID, player_id));

METHOD(accounts, create_player, METHOD_OP, PlayerDraft, PlayerReceipt);

RECORD(PlayerSwitch,
       (1, ID, player_id),
       (2, NESTED(RequestOrigin), origin, FROM_GATEWAY));

METHOD(accounts, switch_player, METHOD_OP, PlayerSwitch, SessionTokens);

RECORD(PlayerNaming,
       (1, TEXT, name, TYPED_NAME));

/* Subject: the player. The second also renames the account's others that have the same name. */
METHOD(accounts, rename_player, METHOD_OP, PlayerNaming, PlayerReceipt);
METHOD(accounts, rename_namesakes, METHOD_OP, PlayerNaming, PlayerReceipt);
