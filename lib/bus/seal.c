#include "bus/seal.h"

#include "bus/batch.h"

#include <sodium.h>

enum {
    VERSION_SIZE = 1,
    TAG_SIZE = crypto_aead_xchacha20poly1305_ietf_ABYTES,
    NONCE_SIZE = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
};

SealKey seal_derive_key(const uint8_t *cluster_key)
{
    SealKey key;
    crypto_kdf_derive_from_key(key.bytes, sizeof key.bytes, BATCH_VERSION, "bus seal", cluster_key);
    return key;
}

void seal_batch(const SealKey *key, Buffer *batch)
{
    size_t secret_size = batch->size - VERSION_SIZE;
    uint8_t *tag = buffer_extend(batch, TAG_SIZE + NONCE_SIZE);
    uint8_t *nonce = tag + TAG_SIZE;
    uint8_t *secret = batch->data + VERSION_SIZE;
    randombytes_buf(nonce, NONCE_SIZE);
    crypto_aead_xchacha20poly1305_ietf_encrypt_detached(
        secret, tag, NULL, secret, secret_size, batch->data, VERSION_SIZE, NULL, nonce, key->bytes);
}

bool seal_open(const SealKey *key, uint8_t *batch, size_t *size)
{
    if (*size < VERSION_SIZE + TAG_SIZE + NONCE_SIZE)
        return false;
    *size -= TAG_SIZE + NONCE_SIZE;
    const uint8_t *tag = batch + *size;
    const uint8_t *nonce = tag + TAG_SIZE;
    uint8_t *secret = batch + VERSION_SIZE;
    return crypto_aead_xchacha20poly1305_ietf_decrypt_detached(
               secret, NULL, secret, *size - VERSION_SIZE, tag, batch, VERSION_SIZE, nonce,
               key->bytes) == 0;
}

uint64_t seal_random_id(void)
{
    uint64_t id = 0;
    while (id == 0)
        randombytes_buf(&id, sizeof id);
    return id;
}
