/* A player's credentials, and the tokens that they are traded for. */
#pragma once

#include "client/src/outcome.h"
#include "messages/accounts.h"
#include "paddock.h"

enum { IDEMPOTENCY_KEY_SIZE = 33 };

typedef enum {
    SIGN_IN_DEVICE,
    SIGN_IN_REGISTER,
    SIGN_IN_PASSWORD,
    SIGN_IN_REFRESH,
} SignInWay;

typedef struct {
    SignInWay way;     /* to try next */
    char *credentials; /* as a request's body */
    bool is_device;
    SessionTokens tokens; /* `token` is NULL while there is none to use */
    Arena arena;          /* of the tokens */
    WebTransfer *transfer;
    char key[IDEMPOTENCY_KEY_SIZE]; /* kept until a request has a clear answer */
} Account;

void idempotency_key_draw(char key[IDEMPOTENCY_KEY_SIZE]);

bool account_init(Account *account, const paddock_client_options *options, Failure *failure);
void account_free(Account *account);

/* Call while a token is wanted and there is none. It refreshes if it can, and signs in otherwise.
 * An attempt that has just failed is returned, with its texts in `arena`. */
Outcome account_seek_token(Account *account, Web *web, Arena *arena);
