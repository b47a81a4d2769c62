/* libsodium's own ChaCha20-Poly1305 is the reference. */
#include "core/rng.h"
#include "wire/transport/aead.h"

#include <limits.h>
#include <setjmp.h>
#include <sodium.h>
#include <stdarg.h>

#include <cmocka.h>

enum { HEADER_LIMIT = 33, SEALED_LIMIT = AEAD_MESSAGE_LIMIT + AEAD_TAG_SIZE };

typedef struct {
    uint8_t key[AEAD_KEY_SIZE];
    uint8_t nonce[AEAD_NONCE_SIZE];
    uint8_t header[HEADER_LIMIT];
    uint8_t message[AEAD_MESSAGE_LIMIT];
} Sample;

static AeadContext draw(Rng *rng, size_t header_size, Sample *sample)
{
    for (size_t index = 0; index < sizeof *sample; index++)
        ((uint8_t *)sample)[index] = (uint8_t)rng_next(rng);
    return (AeadContext){sample->key, sample->nonce, {sample->header, header_size}};
}

static void every_size_is_sealed_as_libsodium_does_and_opens_again(UNUSED void **state)
{
    Rng rng = rng_seeded(1);
    for (size_t size = 0; size <= AEAD_MESSAGE_LIMIT; size++) {
        Sample sample;
        AeadContext context = draw(&rng, size % HEADER_LIMIT, &sample);
        uint8_t expected[SEALED_LIMIT];
        crypto_aead_chacha20poly1305_ietf_encrypt(expected, NULL, sample.message, size,
                                                  sample.header, context.header.size, NULL,
                                                  sample.nonce, sample.key);
        uint8_t sealed[SEALED_LIMIT];
        aead_seal(&context, (Bytes){sample.message, size}, sealed);
        assert_memory_equal(sealed, expected, size + AEAD_TAG_SIZE);

        uint8_t opened[AEAD_MESSAGE_LIMIT];
        assert_true(aead_open(&context, (Bytes){expected, size + AEAD_TAG_SIZE}, opened));
        assert_memory_equal(opened, sample.message, size);
    }
}

static void assert_each_flip_is_refused(const AeadContext *context, Bytes sealed, uint8_t *part,
                                        size_t size)
{
    for (size_t bit = 0; bit < size * CHAR_BIT; bit++) {
        uint8_t opened[AEAD_MESSAGE_LIMIT] = {0};
        part[bit / CHAR_BIT] ^= 1 << bit % CHAR_BIT;
        assert_false(aead_open(context, sealed, opened));
        assert_true(sodium_is_zero(opened, sizeof opened));
        part[bit / CHAR_BIT] ^= 1 << bit % CHAR_BIT;
    }
}

static void one_changed_bit_anywhere_is_refused_with_nothing_written(UNUSED void **state)
{
    enum { SIZE = 70, HEADER_SIZE = 13 };
    Rng rng = rng_seeded(2);
    Sample sample;
    AeadContext context = draw(&rng, HEADER_SIZE, &sample);
    uint8_t sealed[SIZE + AEAD_TAG_SIZE];
    aead_seal(&context, (Bytes){sample.message, SIZE}, sealed);
    Bytes whole = {sealed, sizeof sealed};
    assert_each_flip_is_refused(&context, whole, sealed, sizeof sealed);
    assert_each_flip_is_refused(&context, whole, sample.header, HEADER_SIZE);
    assert_each_flip_is_refused(&context, whole, sample.nonce, sizeof sample.nonce);
    assert_each_flip_is_refused(&context, whole, sample.key, sizeof sample.key);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_is_sealed_as_libsodium_does_and_opens_again),
        cmocka_unit_test(one_changed_bit_anywhere_is_refused_with_nothing_written),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
