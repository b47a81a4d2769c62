#include "wire/transport/address_proof.h"

#include <sodium.h>
#include <string.h>

enum { PERIOD_S = 10 };

static void absorb(crypto_generichash_state *state, const void *data, size_t size)
{
    crypto_generichash_update(state, data, size);
}

static void make_for_period(AddressClaim claim, int64_t period, uint8_t *proof)
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, claim.key, ADDRESS_PROOF_KEY_SIZE, ADDRESS_PROOF_SIZE);
    absorb(&state, &period, sizeof period);
    absorb(&state, claim.path->remote_ip, sizeof claim.path->remote_ip);
    absorb(&state, &claim.path->remote_port, sizeof claim.path->remote_port);
    absorb(&state, &claim.path->scope, sizeof claim.path->scope);
    absorb(&state, claim.subject.data, claim.subject.size);
    crypto_generichash_final(&state, proof, ADDRESS_PROOF_SIZE);
}

static int64_t period_at(double now)
{
    return (int64_t)(now / PERIOD_S);
}

static bool holds_for_period(AddressClaim claim, int64_t period, Bytes proof)
{
    uint8_t expected[ADDRESS_PROOF_SIZE];
    make_for_period(claim, period, expected);
    return sodium_memcmp(expected, proof.data, proof.size) == 0;
}

void address_proof_make(AddressClaim claim, double now, uint8_t proof[ADDRESS_PROOF_SIZE])
{
    make_for_period(claim, period_at(now), proof);
}

bool address_proof_holds(AddressClaim claim, double now, Bytes proof)
{
    ASSERT(proof.size > 0 && proof.size <= ADDRESS_PROOF_SIZE);
    return holds_for_period(claim, period_at(now), proof) ||
           holds_for_period(claim, period_at(now) - 1, proof);
}

bool path_has_same_remote(const NetworkPath *left, const NetworkPath *right)
{
    return left->remote_port == right->remote_port && left->scope == right->scope &&
           memcmp(left->remote_ip, right->remote_ip, sizeof left->remote_ip) == 0;
}
