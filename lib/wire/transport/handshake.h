/* The four packets that begin a session, and the keys that come of them. Each writer replaces what
 * `datagram` held. Each reader takes a datagram of its type that has passed packet_check. */
#pragma once

#include "core/buffer.h"
#include "core/refusal.h"
#include "wire/transport/cipher.h"

enum {
    HANDSHAKE_RANDOM_SIZE = 32,
    COOKIE_SIZE = 16,
};

/* What every hello of one attempt repeats. */
typedef struct {
    VersionRange versions;
    uint8_t ticket[TRANSPORT_TICKET_SIZE];
    uint8_t random[HANDSHAKE_RANDOM_SIZE];
} Offer;

typedef struct {
    Offer offer;
    uint8_t cookie[COOKIE_SIZE]; /* zero until the server has sent one */
} Hello;

typedef struct {
    uint16_t version;
    uint64_t connection;
    uint8_t random[HANDSHAKE_RANDOM_SIZE];
} Welcome;

void hello_write(const Hello *hello, const uint8_t *secret, Buffer *datagram);
DropReason hello_read(Bytes datagram, Hello *hello);
bool hello_is_authentic(Bytes datagram, const uint8_t *secret);

/* A cookie or a refusal echoes part of the offer, so only one who saw that can make them. */
void cookie_write(const Offer *offer, const uint8_t *cookie, Buffer *datagram);
DropReason cookie_read(Bytes datagram, const Offer *offer, uint8_t *cookie);

void refusal_write(const Offer *offer, VersionRange spoken, Refusal reason, Buffer *datagram);
DropReason refusal_read(Bytes datagram, const Offer *offer, Refusal *reason);

void welcome_write(const Welcome *welcome, const Offer *offer, const uint8_t *secret,
                   Buffer *datagram);
DropReason welcome_read(Bytes datagram, const Offer *offer, const uint8_t *secret,
                        Welcome *welcome);

/* The newest version in both ranges, or 0. */
uint16_t handshake_agree_version(VersionRange ours, VersionRange theirs);

/* The cipher for the end that sends as `sender`. */
Cipher handshake_cipher(const Offer *offer, const Welcome *welcome, const uint8_t *secret,
                        Sender sender);

/* The refusal that a close or a refusal packet names. */
Refusal close_code_read(Bytes code);
