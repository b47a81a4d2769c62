"""The game port, as a client that follows docs/reference/protocol.md sees it."""

import os
import signal
import subprocess
from contextlib import contextmanager

import pytest
from harness.api import Api
from harness.paths import BIN
from harness.ports import free_port
from harness.programs import assert_no_faults, environment
from harness.raw_client import (
    ANSWER,
    CHALLENGE,
    CLOSE,
    COOKIE,
    KEEP_ALIVE,
    PAYLOAD,
    RawClient,
    Refused,
)
from harness.waiting import PATIENCE_S, wait_until


def ticket_for(player):
    return player.post("/v1/join").ok()


def connect(player):
    return RawClient(ticket_for(player)).connect()


def avatars(player, zone="meadow"):
    listing = player.world.admin.get(f"/admin/v1/zones/{zone}/entities")
    entities = listing.json["entities"] if listing.status == 200 else []
    return [each for each in entities if each.get("player_id") == player.id]


def wait_for_avatar(player, client, zone="meadow"):
    def found():
        client.keep_alive()
        return avatars(player, zone)

    return wait_until(found, f"an avatar in {zone}")


def drops(world, reason):
    return world.admin.metric("paddock_udp_dropped_total", reason=reason)


@contextmanager
def dropping(world, reason, count=1):
    """Fails unless the gateway drops `count` datagrams of the block's for this reason."""
    before = drops(world, reason)
    yield
    wait_until(lambda: drops(world, reason) >= before + count, f"a drop as {reason}", timeout=15)
    assert drops(world, reason) == before + count


def with_flipped_bit(datagram, index):
    changed = bytearray(datagram)
    changed[index] ^= 1
    return bytes(changed)


@pytest.fixture
def client(player):
    """The player's open session, with its avatar in the zone."""
    with connect(player) as connected:
        wait_for_avatar(player, connected)
        yield connected


@pytest.fixture
def other_gateway(world, tmp_path):
    """The port of a second gateway in the shared world."""
    port = free_port()
    flags = {
        "--name": "gateway-2",
        "--port": port,
        "--world-bus": world.run_file("world.bus"),
        "--cluster-key-file": world.data / "cluster-key",
        "--admin-token-file": world.data / "admin-token",
    }
    command = [BIN / "paddock-gateway", *(f"{flag}={value}" for flag, value in flags.items())]
    log_path = tmp_path / "gateway.log"
    with open(log_path, "wb") as log:
        gateway = subprocess.Popen(command, stderr=log, env=environment())
    try:
        wait_until(Api(port).is_ready, f"the second gateway (see {log_path})")
        yield port
    finally:
        gateway.terminate()
        gateway.wait(PATIENCE_S)
    assert_no_faults(log_path.read_text())


def test_a_session_has_an_avatar_until_the_client_closes_it(world, player, client):
    assert client.version == 1
    assert client.wait_for(PAYLOAD)
    client.send(CLOSE)
    # Sooner than a time-out would.
    wait_until(lambda: not avatars(player), "the avatar to leave", timeout=8)


def test_forged_replayed_and_truncated_packets_are_dropped_and_counted(world, player, client):
    close = client.seal(CLOSE)
    keep_alive = client.seal(KEEP_ALIVE, bytes(8))
    with dropping(world, "forged", 3):
        client.socket.send(with_flipped_bit(close, 9))
        client.socket.send(with_flipped_bit(close, -1))
        client.socket.send(bytes([CLOSE]) + keep_alive[1:])
    with dropping(world, "truncated", len(close)):
        for size in range(len(close)):
            client.socket.send(close[:size])
    with dropping(world, "replayed", 2):
        for _ in range(3):
            client.socket.send(keep_alive)
    with dropping(world, "too_old"):
        client.sequence += 256
        client.keep_alive()
        client.socket.send(close)
    with dropping(world, "oversized"):
        client.send(PAYLOAD, bytes(1172))
    with dropping(world, "malformed"):
        client.socket.send(b"GET / HTTP/1.1\r\n\r\n")

    client.drain()
    assert client.wait_for(PAYLOAD)
    assert len(avatars(player)) == 1


def test_a_ticket_is_good_for_one_session(player):
    ticket = ticket_for(player)
    with RawClient(ticket).connect(), RawClient(ticket) as second:
        with pytest.raises(Refused, match="bad_ticket"):
            second.connect()


def test_a_ticket_is_no_use_without_its_secret(world, player):
    ticket = ticket_for(player)
    with RawClient(ticket | {"secret": "00" * 32}) as onlooker:
        onlooker.fetch_cookie()
        with dropping(world, "forged"):
            onlooker.socket.send(onlooker.hello())
        assert onlooker.drain() == []
    with RawClient(ticket).connect() as owner:
        assert owner.connection


def test_an_unknown_version_is_told_to_update(player):
    ticket = ticket_for(player)
    with RawClient(ticket, versions=(2, 9)) as client, pytest.raises(Refused) as refusal:
        client.connect()
    assert (refusal.value.code, refusal.value.versions) == ("update_required", (1, 1))
    with RawClient(ticket, versions=(1, 9)).connect() as client:
        assert client.version == 1


def test_an_unproven_address_gets_only_a_smaller_cookie(world, player):
    with RawClient(ticket_for(player)) as client:
        client.fetch_cookie()
        hello = client.hello()
        client.socket = client.open_socket()
        reply = client.exchange(hello)
        assert reply[0] == COOKIE and len(reply) < len(hello)
        with dropping(world, "truncated"):
            client.socket.send(hello[:-1])
        assert client.drain() == []
        assert avatars(player) == []


def test_a_session_moves_only_to_an_address_that_answers(world, client):
    first = client.socket
    second = client.socket = client.open_socket()
    client.keep_alive()
    kind, challenge = client.receive()
    assert kind == CHALLENGE
    with dropping(world, "bad_answer"):
        client.send(ANSWER, with_flipped_bit(challenge, 0))

    client.socket = first
    client.drain()
    assert client.wait_for(PAYLOAD)
    client.socket = second
    assert client.drain() == []

    client.send(ANSWER, challenge)
    assert client.wait_for(PAYLOAD)


def test_packets_beyond_the_rate_are_dropped_and_the_session_lives(world, client):
    before = drops(world, "rate_limited")

    def limited():
        for _ in range(100):
            client.keep_alive()
        return drops(world, "rate_limited") > before

    wait_until(limited, "the rate limit", timeout=15)
    client.drain()
    assert client.wait_for(PAYLOAD)


def test_a_second_login_replaces_the_first(player, client):
    with connect(player) as second:
        assert client.wait_for(CLOSE) == b"replaced"
        assert second.wait_for(PAYLOAD)
        assert len(avatars(player)) == 1


def test_a_login_at_another_gateway_replaces_the_first(other_gateway, player, client):
    with connect(Api(other_gateway, player.token)) as second:
        assert client.wait_for(CLOSE) == b"replaced"
        assert second.wait_for(PAYLOAD)
        assert len(avatars(player)) == 1


def test_a_session_follows_its_player_to_another_zone(player, client):
    player.teleport("sandbox", [5, 0, 5])
    wait_for_avatar(player, client, "sandbox")
    wait_until(lambda: not avatars(player, "meadow"), "the old avatar to leave", timeout=8)
    client.drain()
    assert client.wait_for(PAYLOAD)


def test_a_session_outlives_its_sim_node_and_is_told_of_a_stop(start_world):
    world = start_world()
    player = world.new_player()
    with connect(player) as client:
        wait_for_avatar(player, client)
        world.kill("sim-node-1")
        wait_for_avatar(player, client)
        client.drain()
        assert client.wait_for(PAYLOAD)

        os.kill(world.pid("gateway"), signal.SIGTERM)
        assert client.wait_for(CLOSE) == b"shutting_down"
