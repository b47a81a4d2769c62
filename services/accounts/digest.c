#include "services/accounts/digest.h"

#include <sodium.h>
#include <string.h>

Digest digest_of_texts(const Digest *key, const char *const *texts)
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, key ? key->bytes : NULL, key ? DIGEST_SIZE : 0, DIGEST_SIZE);
    for (; *texts; texts++)
        crypto_generichash_update(&state, (const uint8_t *)*texts, strlen(*texts) + 1);
    Digest digest;
    crypto_generichash_final(&state, digest.bytes, DIGEST_SIZE);
    return digest;
}

Digest digest_derive_key(Bytes master_key, const char *purpose)
{
    Digest key;
    crypto_generichash(key.bytes, DIGEST_SIZE, (const uint8_t *)purpose, strlen(purpose),
                       master_key.data, master_key.size);
    return key;
}

const char *digest_hex(Digest digest, Arena *arena)
{
    size_t size = 2 * DIGEST_SIZE + 1;
    return sodium_bin2hex(ARENA_ARRAY(arena, char, size), size, digest.bytes, DIGEST_SIZE);
}
