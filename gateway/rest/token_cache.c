#include "gateway/rest/token_cache.h"

#include "core/memory.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROW_COUNT = 512,
    SLOTS_PER_ROW = 8,
    CHARACTER_SIZE_LIMIT = 4,
};

typedef struct {
    TokenDigest token;
    int64_t stored_at_ms;
} Key;

typedef struct {
    PlayerIdentity player;
    char name[PLAYER_NAME_LIMIT * CHARACTER_SIZE_LIMIT + 1];
    char world[KEY_LIMIT * CHARACTER_SIZE_LIMIT + 1];
} Slot;

/* A token has one row, and takes the place of the oldest there. The keys lie apart from the slots,
 * so that a search reads little memory. */
struct TokenCache {
    Key keys[ROW_COUNT][SLOTS_PER_ROW];
    Slot slots[ROW_COUNT][SLOTS_PER_ROW];
};

bool token_is_well_formed(const char *token)
{
    size_t size = 0;
    while (token[size] > ' ' && token[size] <= '~')
        size++;
    return token[size] == '\0' && size > 0 && size <= TOKEN_LIMIT;
}

TokenDigest token_digest(const char *token)
{
    TokenDigest digest;
    crypto_generichash(digest.bytes, sizeof digest.bytes, (const uint8_t *)token, strlen(token),
                       NULL, 0);
    return digest;
}

bool token_digest_equal(const TokenDigest *left, const TokenDigest *right)
{
    return sodium_memcmp(left->bytes, right->bytes, sizeof left->bytes) == 0;
}

TokenCache *token_cache_create(void)
{
    return NEW(TokenCache);
}

void token_cache_destroy(TokenCache *cache)
{
    free(cache);
}

static size_t row_index(const TokenDigest *token)
{
    return (size_t)(token->bytes[0] << 8 | token->bytes[1]) % ROW_COUNT;
}

/* Like the choice of a row, the time that this takes tells only of digests, never of tokens. */
static bool is_key_of(const Key *key, const TokenDigest *token)
{
    return memcmp(&key->token, token, sizeof *token) == 0;
}

/* The token's place in its row, or else the oldest place there. */
static size_t find_place(const Key *row, const TokenDigest *token)
{
    size_t oldest = 0;
    for (size_t place = 0; place < SLOTS_PER_ROW; place++) {
        if (is_key_of(&row[place], token))
            return place;
        if (row[place].stored_at_ms < row[oldest].stored_at_ms)
            oldest = place;
    }
    return oldest;
}

void token_cache_put(TokenCache *cache, const TokenDigest *token, const PlayerIdentity *player,
                     int64_t now_ms)
{
    size_t row = row_index(token);
    size_t place = find_place(cache->keys[row], token);
    cache->keys[row][place] = (Key){*token, now_ms};
    Slot *slot = &cache->slots[row][place];
    slot->player = *player;
    text_copy(slot->name, sizeof slot->name, player->name);
    text_copy(slot->world, sizeof slot->world, player->world);
    slot->player.name = slot->name;
    slot->player.world = slot->world;
    slot->player.ban = (Ban){0};
}

const PlayerIdentity *token_cache_get(const TokenCache *cache, const TokenDigest *token,
                                      int64_t now_ms)
{
    size_t row = row_index(token);
    size_t place = find_place(cache->keys[row], token);
    const Key *key = &cache->keys[row][place];
    const PlayerIdentity *player = &cache->slots[row][place].player;
    int64_t age_ms = now_ms - key->stored_at_ms;
    bool is_fresh = age_ms >= 0 && age_ms < TOKEN_CACHE_MS;
    return is_fresh && is_key_of(key, token) && now_ms < player->token_expires_at_ms ? player
                                                                                     : NULL;
}

void token_cache_forget(TokenCache *cache, uint64_t account_id)
{
    for (size_t row = 0; row < ROW_COUNT; row++) {
        for (size_t place = 0; place < SLOTS_PER_ROW; place++) {
            if (cache->slots[row][place].player.account_id == account_id)
                cache->keys[row][place] = (Key){0};
        }
    }
}

void token_cache_clear(TokenCache *cache)
{
    memset(cache->keys, 0, sizeof cache->keys);
}
