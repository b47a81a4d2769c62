#include "wire/transport/aead.h"

#include <limits.h>
#include <sodium.h>
#include <string.h>

enum {
    BLOCK_SIZE = 64,
    VECTOR_SIZE = 4 * BLOCK_SIZE, /* the least that libsodium's SSSE3 and AVX2 code takes */
    MAC_ALIGNMENT = 16,
};

typedef struct {
    uint8_t mac_key[BLOCK_SIZE]; /* only its first half is used */
    uint8_t mask[AEAD_MESSAGE_LIMIT];
} Keystream;

_Static_assert(sizeof(Keystream) % VECTOR_SIZE == 0, "there is room to round up");

static size_t padding_for(size_t size, size_t unit)
{
    return (unit - size % unit) % unit;
}

static void make_keystream(const AeadContext *context, size_t message_size, Keystream *stream)
{
    ASSERT(message_size <= AEAD_MESSAGE_LIMIT);
    size_t size = BLOCK_SIZE + message_size;
    if (sodium_runtime_has_ssse3())
        size += padding_for(size, VECTOR_SIZE);
    crypto_stream_chacha20_ietf((uint8_t *)stream, size, context->nonce, context->key);
}

static void apply_mask(const Keystream *stream, Bytes input, uint8_t *output)
{
    size_t done = 0;
    for (uint64_t word, mask; done + sizeof word <= input.size; done += sizeof word) {
        memcpy(&word, input.data + done, sizeof word);
        memcpy(&mask, stream->mask + done, sizeof mask);
        word ^= mask;
        memcpy(output + done, &word, sizeof word);
    }
    for (; done < input.size; done++)
        output[done] = input.data[done] ^ stream->mask[done];
}

static void authenticate_padded(crypto_onetimeauth_poly1305_state *state, Bytes part)
{
    static const uint8_t zeros[MAC_ALIGNMENT];
    crypto_onetimeauth_poly1305_update(state, part.data, part.size);
    crypto_onetimeauth_poly1305_update(state, zeros, padding_for(part.size, MAC_ALIGNMENT));
}

/* Wipes the key, which is for this one tag. */
static void make_tag(Keystream *stream, Bytes header, Bytes ciphertext, uint8_t *tag)
{
    uint8_t sizes[2][sizeof(uint64_t)];
    for (size_t index = 0; index < sizeof(uint64_t); index++) {
        sizes[0][index] = (uint8_t)((uint64_t)header.size >> index * CHAR_BIT);
        sizes[1][index] = (uint8_t)((uint64_t)ciphertext.size >> index * CHAR_BIT);
    }
    crypto_onetimeauth_poly1305_state state;
    crypto_onetimeauth_poly1305_init(&state, stream->mac_key);
    sodium_memzero(stream->mac_key, sizeof stream->mac_key);
    authenticate_padded(&state, header);
    authenticate_padded(&state, ciphertext);
    crypto_onetimeauth_poly1305_update(&state, (const uint8_t *)sizes, sizeof sizes);
    crypto_onetimeauth_poly1305_final(&state, tag);
}

void aead_seal(const AeadContext *context, Bytes message, uint8_t *sealed)
{
    Keystream stream;
    make_keystream(context, message.size, &stream);
    apply_mask(&stream, message, sealed);
    make_tag(&stream, context->header, (Bytes){sealed, message.size}, sealed + message.size);
}

bool aead_open(const AeadContext *context, Bytes sealed, uint8_t *message)
{
    ASSERT(sealed.size >= AEAD_TAG_SIZE);
    Bytes ciphertext = {sealed.data, sealed.size - AEAD_TAG_SIZE};
    Keystream stream;
    uint8_t tag[AEAD_TAG_SIZE];
    make_keystream(context, ciphertext.size, &stream);
    make_tag(&stream, context->header, ciphertext, tag);
    bool is_genuine = crypto_verify_16(tag, sealed.data + ciphertext.size) == 0;
    sodium_memzero(tag, sizeof tag);
    if (is_genuine)
        apply_mask(&stream, ciphertext, message);
    return is_genuine;
}
