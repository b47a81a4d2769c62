/* Bearer tokens, and whose they lately were, so that a burst of requests asks the accounts service
 * once. The cache has a fixed size and holds digests, never tokens. */
#pragma once

#include "messages/accounts.h"

/* A token that is revoked goes on working for at most this long. */
enum { TOKEN_CACHE_MS = 2000 };

typedef struct {
    uint8_t bytes[32];
} TokenDigest;

/* Visible ASCII, from 1 to TOKEN_LIMIT characters. */
bool token_is_well_formed(const char *token);

TokenDigest token_digest(const char *token);

/* In constant time. */
bool token_digest_equal(const TokenDigest *left, const TokenDigest *right);

typedef struct TokenCache TokenCache;

TokenCache *token_cache_create(void);
void token_cache_destroy(TokenCache *cache);

void token_cache_put(TokenCache *cache, const TokenDigest *token, const PlayerIdentity *player,
                     int64_t now_ms);

/* NULL once TOKEN_CACHE_MS have passed or the token has expired. Holds until the next put. */
const PlayerIdentity *token_cache_get(const TokenCache *cache, const TokenDigest *token,
                                      int64_t now_ms);

void token_cache_forget(TokenCache *cache, uint64_t account_id);
void token_cache_clear(TokenCache *cache);
