/* Passwords as they are stored: Argon2id hashes, each with its own salt and costs. */
#pragma once

#include "core/record.h"

enum {
    PASSWORD_LEAST_LENGTH = 8, /* characters */
    PASSWORD_SALT_SIZE = 16,
    PASSWORD_DIGEST_SIZE = 32,
};

RECORD(PasswordHash,
       (1, BYTES, salt, .max = PASSWORD_SALT_SIZE),
       (2, INT, passes),
       (3, INT, memory_kib),
       (4, BYTES, digest, .max = PASSWORD_DIGEST_SIZE));

bool password_is_long_enough(const char *password);

/* Today's costs with this salt, and no digest yet. */
PasswordHash password_recipe(Bytes salt);

/* Hashes the password's NFKC form with the recipe's salt and costs. Slow: keep it off the loop.
 * Fails for want of memory. */
bool password_digest(const char *password, const PasswordHash *recipe,
                     uint8_t digest[PASSWORD_DIGEST_SIZE]);

bool password_matches(const PasswordHash *stored, const uint8_t digest[PASSWORD_DIGEST_SIZE]);
