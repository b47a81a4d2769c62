/* Tokens: "SESSION.GENERATION.HASH", where the hash is keyed and covers the session's row. So none
 * is stored, and a repeated request can still be given the same ones. */
#pragma once

#include "services/accounts/accounts.h"

typedef enum {
    TOKEN_ACCESS,
    TOKEN_REFRESH,
} TokenKind;

/* For the session's current generation. */
const char *token_make(Work *work, TokenKind kind, const SessionRow *session);

/* The session that made the token, expired or not, and the generation that it had then. NULL if the
 * token is not a true one of this kind. */
SessionRow *token_find_session(Work *work, TokenKind kind, const char *token, int64_t *generation);
