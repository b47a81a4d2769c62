#include "wire/transport/handshake.h"

#include "core/reader.h"

#include <sodium.h>
#include <string.h>

enum {
    PROOF_SIZE = crypto_auth_hmacsha256_BYTES,
    ECHO_SIZE = 16,
};

_Static_assert((int)PROOF_SIZE == AEAD_KEY_SIZE, "a keyed hash serves as a key");

static const char magic[] = "PDCK";

/* HMAC-SHA-256 of a label and a message, under a ticket's secret. */
static void keyed_hash(const uint8_t *secret, const char *label, Bytes message, uint8_t *hash)
{
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, secret, TRANSPORT_SECRET_SIZE);
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)label, strlen(label));
    crypto_auth_hmacsha256_update(&state, message.data, message.size);
    crypto_auth_hmacsha256_final(&state, hash);
}

static bool ends_with_proof(Bytes datagram, const uint8_t *proof)
{
    return sodium_memcmp(datagram.data + datagram.size - PROOF_SIZE, proof, PROOF_SIZE) == 0;
}

static Reader reader_after_type(Bytes datagram)
{
    return reader_of((Bytes){datagram.data + 1, datagram.size - 1});
}

static void read_array(Reader *reader, uint8_t *array, size_t size)
{
    memcpy(array, reader_bytes(reader, size).data, size);
}

static void append_versions(Buffer *buffer, VersionRange versions)
{
    buffer_append_u16(buffer, versions.oldest);
    buffer_append_u16(buffer, versions.newest);
}

static VersionRange read_versions(Reader *reader)
{
    uint16_t oldest = reader_u16(reader);
    return (VersionRange){oldest, reader_u16(reader)};
}

static void append_offer(Buffer *buffer, const Offer *offer)
{
    buffer_append_u8(buffer, PACKET_HELLO);
    buffer_append_text(buffer, magic);
    append_versions(buffer, offer->versions);
    buffer_append(buffer, (Bytes){offer->ticket, sizeof offer->ticket});
    buffer_append(buffer, (Bytes){offer->random, sizeof offer->random});
}

static void append_welcome(Buffer *buffer, const Welcome *welcome)
{
    buffer_append_u8(buffer, PACKET_WELCOME);
    buffer_append_u16(buffer, welcome->version);
    buffer_append_u64(buffer, welcome->connection);
    buffer_append(buffer, (Bytes){welcome->random, sizeof welcome->random});
}

/* Covers all that both ends said, so that tampering with either gives the two different keys. */
static void hash_transcript(const Offer *offer, const Welcome *welcome, const uint8_t *secret,
                            const char *label, uint8_t *hash)
{
    Buffer transcript = {0};
    append_offer(&transcript, offer);
    append_welcome(&transcript, welcome);
    keyed_hash(secret, label, buffer_bytes(&transcript), hash);
    buffer_free(&transcript);
}

static void prove_hello(Bytes datagram, const uint8_t *secret, uint8_t *proof)
{
    keyed_hash(secret, "paddock hello", (Bytes){datagram.data, HELLO_SIZE - PROOF_SIZE}, proof);
}

static void prove_welcome(const Welcome *welcome, const Offer *offer, const uint8_t *secret,
                          uint8_t *proof)
{
    hash_transcript(offer, welcome, secret, "paddock welcome", proof);
}

void hello_write(const Hello *hello, const uint8_t *secret, Buffer *datagram)
{
    buffer_clear(datagram);
    append_offer(datagram, &hello->offer);
    buffer_append(datagram, (Bytes){hello->cookie, sizeof hello->cookie});
    uint8_t *proof = buffer_extend(datagram, PROOF_SIZE);
    prove_hello(buffer_bytes(datagram), secret, proof);
}

DropReason hello_read(Bytes datagram, Hello *hello)
{
    Reader reader = reader_after_type(datagram);
    if (!bytes_equal(reader_bytes(&reader, strlen(magic)), bytes_of_text(magic)))
        return DROP_MALFORMED;
    hello->offer.versions = read_versions(&reader);
    read_array(&reader, hello->offer.ticket, sizeof hello->offer.ticket);
    read_array(&reader, hello->offer.random, sizeof hello->offer.random);
    read_array(&reader, hello->cookie, sizeof hello->cookie);
    return DROP_NONE;
}

bool hello_is_authentic(Bytes datagram, const uint8_t *secret)
{
    uint8_t proof[PROOF_SIZE];
    prove_hello(datagram, secret, proof);
    return ends_with_proof(datagram, proof);
}

static void begin_echo(PacketType type, const Offer *offer, Buffer *datagram)
{
    buffer_clear(datagram);
    buffer_append_u8(datagram, type);
    buffer_append(datagram, (Bytes){offer->random, ECHO_SIZE});
}

static bool read_echo(Reader *reader, const Offer *offer)
{
    return sodium_memcmp(reader_bytes(reader, ECHO_SIZE).data, offer->random, ECHO_SIZE) == 0;
}

void cookie_write(const Offer *offer, const uint8_t *cookie, Buffer *datagram)
{
    begin_echo(PACKET_COOKIE, offer, datagram);
    buffer_append(datagram, (Bytes){cookie, COOKIE_SIZE});
}

DropReason cookie_read(Bytes datagram, const Offer *offer, uint8_t *cookie)
{
    Reader reader = reader_after_type(datagram);
    if (!read_echo(&reader, offer))
        return DROP_FORGED;
    read_array(&reader, cookie, COOKIE_SIZE);
    return DROP_NONE;
}

void refusal_write(const Offer *offer, VersionRange spoken, Refusal reason, Buffer *datagram)
{
    begin_echo(PACKET_REFUSAL, offer, datagram);
    append_versions(datagram, spoken);
    buffer_append_text(datagram, refusal_code(reason));
}

DropReason refusal_read(Bytes datagram, const Offer *offer, Refusal *reason)
{
    Reader reader = reader_after_type(datagram);
    if (!read_echo(&reader, offer))
        return DROP_FORGED;
    read_versions(&reader);
    *reason = close_code_read(reader.rest);
    return DROP_NONE;
}

void welcome_write(const Welcome *welcome, const Offer *offer, const uint8_t *secret,
                   Buffer *datagram)
{
    buffer_clear(datagram);
    append_welcome(datagram, welcome);
    prove_welcome(welcome, offer, secret, buffer_extend(datagram, PROOF_SIZE));
}

DropReason welcome_read(Bytes datagram, const Offer *offer, const uint8_t *secret, Welcome *welcome)
{
    Reader reader = reader_after_type(datagram);
    welcome->version = reader_u16(&reader);
    welcome->connection = reader_u64(&reader);
    read_array(&reader, welcome->random, sizeof welcome->random);

    uint8_t proof[PROOF_SIZE];
    prove_welcome(welcome, offer, secret, proof);
    if (!ends_with_proof(datagram, proof))
        return DROP_FORGED;
    VersionRange chosen = {welcome->version, welcome->version};
    return handshake_agree_version(offer->versions, chosen) ? DROP_NONE : DROP_MALFORMED;
}

uint16_t handshake_agree_version(VersionRange ours, VersionRange theirs)
{
    uint16_t newest = ours.newest < theirs.newest ? ours.newest : theirs.newest;
    return newest >= ours.oldest && newest >= theirs.oldest ? newest : 0;
}

Cipher handshake_cipher(const Offer *offer, const Welcome *welcome, const uint8_t *secret,
                        Sender sender)
{
    Cipher cipher = {.connection = welcome->connection};
    uint8_t *client_key = sender == FROM_CLIENT ? cipher.send_key : cipher.receive_key;
    uint8_t *server_key = sender == FROM_SERVER ? cipher.send_key : cipher.receive_key;
    hash_transcript(offer, welcome, secret, "paddock client key", client_key);
    hash_transcript(offer, welcome, secret, "paddock server key", server_key);
    return cipher;
}

Refusal close_code_read(Bytes code)
{
    char text[CLOSE_CODE_LIMIT + 1] = "";
    ASSERT(code.size <= CLOSE_CODE_LIMIT);
    memcpy(text, code.data, code.size);
    return text[0] ? refusal_from_code(text) : REFUSE_OTHER;
}
