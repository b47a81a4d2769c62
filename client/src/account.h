/* An account's credentials, and the tokens that they are traded for. It holds one player's tokens
 * at a time. A `player_id` of 0 stands for the player that signing in gives. */
#pragma once

#include "client/src/outcome.h"
#include "messages/accounts.h"
#include "paddock.h"

enum { IDEMPOTENCY_KEY_SIZE = 33 };

typedef enum {
    SIGN_IN_DEVICE,
    SIGN_IN_REGISTER,
    SIGN_IN_PASSWORD,
    SIGN_IN_STEAM,
    SIGN_IN_OIDC,
    SIGN_IN_RESET,
    SIGN_IN_REFRESH,
    SIGN_IN_SWITCH, /* to another player, with a token */
} SignInWay;

/* The texts are the holder's, and NULL where not given. */
typedef struct {
    SignInWay way;
    char *secret; /* the device id, ticket, ID token or reset code */
    char *name;
    char *password;
} SignInCredentials;

/* A request for tokens. It is kept, with its key, until it has a clear answer. */
typedef struct {
    SignInWay way;
    uint64_t player_id; /* of a switch */
    WebTransfer *transfer;
    char key[IDEMPOTENCY_KEY_SIZE]; /* empty while there is no request */
} TokenRequest;

typedef struct {
    SignInCredentials credentials;
    SessionTokens tokens; /* either token is NULL while there is none to use */
    Arena arena;          /* of the tokens */
    uint64_t first_player_id;
    char *spare; /* that player's refresh token, while `tokens` are another's; or NULL */
    TokenRequest request;
    bool was_renewed_to_switch;
} Account;

void idempotency_key_draw(char key[IDEMPOTENCY_KEY_SIZE]);

/* A zeroed account needs them once. They serve whenever it cannot refresh. */
bool account_set_credentials(Account *account, const paddock_client_options *options,
                             Failure *failure);

/* It has changed. Credentials that have no password stay as they are. */
void account_note_password(Account *account, const char *password);

void account_free(Account *account);

/* NULL unless it has one for that player. */
const char *account_token(const Account *account, uint64_t player_id);

/* Call while that token is wanted and there is none. It refreshes or signs in, and then switches if
 * need be. An attempt that has just failed is returned, with its texts in `arena`. */
Outcome account_seek_token(Account *account, uint64_t player_id, Web *web, Arena *arena);
