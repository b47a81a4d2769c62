/* ChaCha20-Poly1305 (RFC 8439) for one datagram, from libsodium's two primitives. It gives the same
 * bytes as crypto_aead_chacha20poly1305_ietf, in half the time for a snapshot: that call makes a
 * short keystream one block after another, and this has the vector code make four at once. */
#pragma once

#include "core/basics.h"

enum { AEAD_KEY_SIZE = 32, AEAD_NONCE_SIZE = 12, AEAD_TAG_SIZE = 16, AEAD_MESSAGE_LIMIT = 1216 };

typedef struct {
    const uint8_t *key;
    const uint8_t *nonce;
    Bytes header; /* authenticated, but not encrypted */
} AeadContext;

/* Writes the ciphertext, and then the tag. */
void aead_seal(const AeadContext *context, Bytes message, uint8_t *sealed);

/* `sealed` ends with its tag. False, with nothing written, if that is wrong. */
bool aead_open(const AeadContext *context, Bytes sealed, uint8_t *message);
