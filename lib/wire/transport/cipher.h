/* One end's keys for a session: seals what it sends, and opens each packet at most once. */
#pragma once

#include "core/buffer.h"
#include "wire/transport/aead.h"
#include "wire/transport/packet.h"
#include "wire/transport/replay_window.h"

typedef struct {
    uint64_t connection;
    uint8_t send_key[AEAD_KEY_SIZE];
    uint8_t receive_key[AEAD_KEY_SIZE];
    uint64_t sent_count;
    ReplayWindow window;
} Cipher;

typedef struct {
    PacketType type;
    Bytes body;
    bool is_newest; /* no packet that was sent later has arrived */
} OpenedPacket;

/* Replaces what `datagram` held. Fails once the sequence numbers are spent, rather than use a nonce
 * again: the session then falls silent, and times out. */
bool cipher_seal(Cipher *cipher, PacketType type, Bytes body, Buffer *datagram);

/* Both take a sealed datagram that has passed packet_check. The body is put in `plaintext`, which
 * has room for TRANSPORT_PAYLOAD_LIMIT bytes. */
uint64_t sealed_connection(Bytes datagram);
DropReason cipher_open(Cipher *cipher, Bytes datagram, uint8_t *plaintext, OpenedPacket *packet);

Bytes keep_alive_body(void);
