/* Cookies and challenges: a token that only someone who receives at an address can know. It is a
 * keyed hash, so nothing is stored for the address. One holds for 10 to 20 seconds. */
#pragma once

#include "wire/transport/server.h"

enum {
    ADDRESS_PROOF_KEY_SIZE = 32,
    ADDRESS_PROOF_SIZE = 16,
};

typedef struct {
    const uint8_t *key;
    const NetworkPath *path;
    Bytes subject; /* ties the token to one handshake or one session */
} AddressClaim;

void address_proof_make(AddressClaim claim, double now, uint8_t proof[ADDRESS_PROOF_SIZE]);

/* `proof` may be the first bytes of one. */
bool address_proof_holds(AddressClaim claim, double now, Bytes proof);

bool path_has_same_remote(const NetworkPath *left, const NetworkPath *right);
