/* Sealing a batch with XChaCha20-Poly1305. Its first byte, the version, stays readable and is
 * authenticated. The tag and a random nonce follow the rest. */
#pragma once

#include "bus/bus.h"

typedef struct {
    uint8_t bytes[BUS_KEY_SIZE];
} SealKey;

SealKey seal_derive_key(const uint8_t *cluster_key);

/* Both work in place. Opening shortens `*size`, and fails for anything forged or damaged. */
void seal_batch(const SealKey *key, Buffer *batch);
bool seal_open(const SealKey *key, uint8_t *batch, size_t *size);

/* Never 0. */
uint64_t seal_random_id(void);
