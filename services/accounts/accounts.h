/* The accounts service's rows and settings. An account has identities to sign in with, and players;
 * a session acts as one player. */
#pragma once

#include "messages/identities.h"
#include "service/service.h"
#include "services/accounts/digest.h"
#include "services/accounts/password.h"

/* The service's context. */
typedef struct {
    Digest key; /* from the cluster key, so replicas agree, and a new one signs everybody out */
    int token_lifetime_s;
    int refresh_lifetime_s;
    struct Steam *steam; /* NULL if it is off, like the next */
    struct Oidc *oidc;
} AccountSettings;

/* `player_id` is its first player in the default world. */
RECORD(AccountRow,
       (1, ID, id),
       (2, ID, player_id),
       (3, LONG, created_at_ms),
       (4, LONG, session_epoch),
       (5, ID, reset_id));
TABLE(accounts, AccountRow, .key_columns = 1);

RECORD(IdentityRow,
       (1, TEXT, subject),
       (2, ENUM(Provider), provider),
       (3, ID, account_id),
       (4, NESTED(PasswordHash), verifier));
TABLE(identities, IdentityRow, .key_columns = 2);

RECORD(AccountIdentityRow,
       (1, ID, account_id),
       (2, ID, id),
       (3, ENUM(Provider), provider),
       (4, TEXT, subject),
       (5, TEXT, name),
       (6, LONG, added_at_ms));
TABLE(account_identities, AccountIdentityRow, .key_columns = 2);

RECORD(PlayerRow,
       (1, ID, id),
       (2, ID, account_id),
       (3, TEXT, world),
       (4, TEXT, name));
TABLE(players, PlayerRow, .key_columns = 1);

RECORD(AccountPlayerRow,
       (1, ID, account_id),
       (2, INT, number),
       (3, ID, player),
       (4, TEXT, world));
TABLE(account_players, AccountPlayerRow, .key_columns = 2);

RECORD(SessionRow,
       (1, ID, id),
       (2, ID, player_id),
       (3, LONG, opened_at_ms),
       (4, LONG, generation),
       (5, LONG, token_expires_at_ms),
       (6, LONG, previous_token_expires_at_ms),
       (7, LONG, expires_at_ms),
       (8, LONG, refreshed_at_ms),
       (9, ID, account_id),
       (10, LONG, epoch));
TABLE(sessions, SessionRow, .key_columns = 1, .expires = "expires_at_ms");
