#include "wire/transport/cipher.h"

#include "core/reader.h"

enum {
    CONNECTION_OFFSET = 1,
    SEQUENCE_OFFSET = 9,
    HEADER_SIZE = 13,
};

_Static_assert(HEADER_SIZE + AEAD_TAG_SIZE == TRANSPORT_OVERHEAD,
               "the overhead is a header and a tag");
_Static_assert(HEADER_SIZE - CONNECTION_OFFSET == AEAD_NONCE_SIZE,
               "the connection id and the sequence number together are the nonce");
_Static_assert((int)TRANSPORT_PAYLOAD_LIMIT <= AEAD_MESSAGE_LIMIT, "any payload can be sealed");

static AeadContext context_for(const uint8_t *key, const uint8_t *header)
{
    return (AeadContext){key, .nonce = header + CONNECTION_OFFSET, {header, HEADER_SIZE}};
}

static Reader reader_at(Bytes datagram, size_t offset)
{
    return reader_of((Bytes){datagram.data + offset, datagram.size - offset});
}

bool cipher_seal(Cipher *cipher, PacketType type, Bytes body, Buffer *datagram)
{
    ASSERT(body.size <= TRANSPORT_PAYLOAD_LIMIT);
    if (cipher->sent_count > UINT32_MAX)
        return false;
    buffer_clear(datagram);
    buffer_append_u8(datagram, type);
    buffer_append_u64(datagram, cipher->connection);
    buffer_append_u32(datagram, (uint32_t)cipher->sent_count++);
    uint8_t *sealed = buffer_extend(datagram, body.size + AEAD_TAG_SIZE);
    AeadContext context = context_for(cipher->send_key, datagram->data);
    aead_seal(&context, body, sealed);
    return true;
}

uint64_t sealed_connection(Bytes datagram)
{
    Reader reader = reader_at(datagram, CONNECTION_OFFSET);
    return reader_u64(&reader);
}

DropReason cipher_open(Cipher *cipher, Bytes datagram, uint8_t *plaintext, OpenedPacket *packet)
{
    AeadContext context = context_for(cipher->receive_key, datagram.data);
    Bytes sealed = {datagram.data + HEADER_SIZE, datagram.size - HEADER_SIZE};
    if (!aead_open(&context, sealed, plaintext))
        return DROP_FORGED;

    Reader reader = reader_at(datagram, SEQUENCE_OFFSET);
    uint32_t sequence = reader_u32(&reader);
    *packet = (OpenedPacket){
        .type = packet_type(datagram),
        .body = {plaintext, datagram.size - TRANSPORT_OVERHEAD},
        .is_newest = sequence >= cipher->window.end,
    };
    return replay_window_admit(&cipher->window, sequence);
}

Bytes keep_alive_body(void)
{
    static const uint8_t padding[CHALLENGE_SIZE];
    return (Bytes){padding, sizeof padding};
}
