"""A UDP client that follows docs/reference/protocol.md and shares no code with the server.

Each step is a method of its own, so that a test can leave one out, repeat it or spoil it.
"""

import hmac
import os
import socket
import struct
import time

from nacl.bindings import (
    crypto_aead_chacha20poly1305_ietf_decrypt,
    crypto_aead_chacha20poly1305_ietf_encrypt,
)

HELLO, COOKIE, WELCOME, REFUSAL, PAYLOAD, KEEP_ALIVE, CHALLENGE, ANSWER, CLOSE = range(1, 10)
SEALED_HEADER = struct.Struct("<BQI")
PATIENCE_S = 15


class Refused(Exception):
    """The gateway refused the hello with `code`, and speaks the range `versions`."""

    def __init__(self, packet):
        self.versions = struct.unpack_from("<HH", packet, 17)
        self.code = packet[21:].decode("ascii")
        super().__init__(self.code)


class RawClient:
    """One attempt to use a ticket, which is the JSON that POST /v1/join answers."""

    def __init__(self, ticket, versions=(1, 1)):
        self.address = (ticket["host"], ticket["port"])
        self.secret = bytes.fromhex(ticket["secret"])
        self.random = os.urandom(32)
        self.offer = (
            struct.pack("<B4sHH", HELLO, b"PDCK", *versions)
            + bytes.fromhex(ticket["ticket"])
            + self.random
        )
        self.cookie = bytes(16)
        self.version = self.connection = self.client_key = self.server_key = None
        self.sequence = 0
        self.sockets = []
        self.socket = self.open_socket()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.connection:
            self.send(CLOSE)
        for each in self.sockets:
            each.close()

    def open_socket(self):
        """A socket with a new address, which hears only the address that the ticket names."""
        family = socket.AF_INET6 if ":" in self.address[0] else socket.AF_INET
        opened = socket.socket(family, socket.SOCK_DGRAM)
        opened.settimeout(PATIENCE_S)
        opened.connect(self.address)
        self.sockets.append(opened)
        return opened

    def keyed_hash(self, label, message):
        """The protocol's HMAC(label, message)."""
        return hmac.digest(self.secret, label + message, "sha256")

    def hello(self):
        """A hello with the latest cookie."""
        unsigned = self.offer + self.cookie
        return unsigned + self.keyed_hash(b"paddock hello", unsigned)

    def exchange(self, datagram):
        """Sends a datagram and returns the next that arrives."""
        self.socket.send(datagram)
        return self.socket.recv(2048)

    def fetch_cookie(self):
        """The first half of the handshake."""
        packet = self.exchange(self.hello())
        assert (packet[0], packet[1:17], len(packet)) == (COOKIE, self.random[:16], 33)
        self.cookie = packet[17:]

    def connect(self):
        """The whole handshake. Raises Refused."""
        self.fetch_cookie()
        packet = self.exchange(self.hello())
        if packet[0] == REFUSAL:
            assert packet[1:17] == self.random[:16]
            raise Refused(packet)
        transcript = self.offer + packet[:43]
        assert packet[0] == WELCOME
        assert packet[43:] == self.keyed_hash(b"paddock welcome", transcript)
        self.version, self.connection = struct.unpack_from("<HQ", packet, 1)
        self.client_key = self.keyed_hash(b"paddock client key", transcript)
        self.server_key = self.keyed_hash(b"paddock server key", transcript)
        self.keep_alive()
        return self

    def seal(self, kind, body=b""):
        """The next sealed packet."""
        header = SEALED_HEADER.pack(kind, self.connection, self.sequence)
        self.sequence += 1
        return header + crypto_aead_chacha20poly1305_ietf_encrypt(
            body, header, header[1:], self.client_key
        )

    def send(self, kind, body=b""):
        """Seals and sends a packet."""
        self.socket.send(self.seal(kind, body))

    def keep_alive(self):
        """Sends a keep-alive."""
        self.send(KEEP_ALIVE, bytes(8))

    def receive(self):
        """The type and body of the next packet, which must be sealed and authentic."""
        packet = self.socket.recv(2048)
        assert len(packet) <= 1200
        header, sealed = packet[: SEALED_HEADER.size], packet[SEALED_HEADER.size :]
        kind, connection, _ = SEALED_HEADER.unpack(header)
        assert connection == self.connection
        return kind, crypto_aead_chacha20poly1305_ietf_decrypt(
            sealed, header, header[1:], self.server_key
        )

    def wait_for(self, wanted):
        """The body of the next packet of this type. Keeps the session alive meanwhile."""
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            kind, body = self.receive()
            if kind == wanted:
                return body
            assert kind != CLOSE, f"closed with {body}"
            if kind == KEEP_ALIVE:
                self.keep_alive()
        raise TimeoutError(f"no packet of type {wanted}")

    def drain(self):
        """Takes every datagram that has already arrived."""
        datagrams = []
        self.socket.setblocking(False)
        try:
            while True:
                datagrams.append(self.socket.recv(2048))
        except BlockingIOError:
            return datagrams
        finally:
            self.socket.settimeout(PATIENCE_S)
