/* Fast hashes (BLAKE2b) of texts, for secrets that are too random to guess. Never for passwords. */
#pragma once

#include "core/arena.h"

enum { DIGEST_SIZE = 32 };

typedef struct {
    uint8_t bytes[DIGEST_SIZE];
} Digest;

/* Of all the texts, each told from the next. The first should name the purpose. `key` may be NULL.
 */
#define DIGEST_OF(key, ...) digest_of_texts(key, (const char *const[]){__VA_ARGS__, NULL})

Digest digest_of_texts(const Digest *key, const char *const *texts);
Digest digest_derive_key(Bytes master_key, const char *purpose);

const char *digest_hex(Digest digest, Arena *arena);
