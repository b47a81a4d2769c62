#include "services/accounts/password.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    KIB = 1024,
    PASSES = 2,
    MEMORY_KIB = 19 * KIB,
};

_Static_assert(PASSWORD_SALT_SIZE == crypto_pwhash_argon2id_SALTBYTES, "libsodium fixes the size");

bool password_is_long_enough(const char *password)
{
    const uint8_t *cursor = (const uint8_t *)password;
    int length = 0;
    for (int32_t character; *cursor; length++)
        cursor += utf8proc_iterate(cursor, -1, &character);
    return length >= PASSWORD_LEAST_LENGTH;
}

PasswordHash password_recipe(Bytes salt)
{
    return (PasswordHash){.salt = salt, .passes = PASSES, .memory_kib = MEMORY_KIB};
}

bool password_digest(const char *password, const PasswordHash *recipe,
                     uint8_t digest[PASSWORD_DIGEST_SIZE])
{
    if (recipe->salt.size != PASSWORD_SALT_SIZE)
        return false;
    char *normal = (char *)utf8proc_NFKC((const uint8_t *)password);
    if (!normal)
        return false;
    size_t size = strlen(normal);
    int status = crypto_pwhash(digest, PASSWORD_DIGEST_SIZE, normal, size, recipe->salt.data,
                               (unsigned)recipe->passes, (size_t)recipe->memory_kib * KIB,
                               crypto_pwhash_ALG_ARGON2ID13);
    sodium_memzero(normal, size);
    free(normal);
    return status == 0;
}

bool password_matches(const PasswordHash *stored, const uint8_t digest[PASSWORD_DIGEST_SIZE])
{
    return stored->digest.size == PASSWORD_DIGEST_SIZE &&
           sodium_memcmp(stored->digest.data, digest, PASSWORD_DIGEST_SIZE) == 0;
}
