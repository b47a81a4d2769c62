"""The sim-node, as a client written from docs/reference/replication.md meets it."""

import math
import os
import signal
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness.programs import frozen
from harness.raw_client import CLOSE, KEEP_ALIVE, PAYLOAD
from harness.spec_client import INPUTS, section
from harness.spec_records import encode, varint
from harness.waiting import wait_until

TICKS_PER_SECOND = 30
FULL_SPEED = 127


def position_of(client):
    """Where the last snapshot put the client's own character."""
    return client.link.own["motion"]["position"]


def run_east(client, ticks, inputs_per_tick=1):
    """Runs toward +X for this many of the server's ticks, and returns the metres a tick."""
    first_tick, first_x = client.link.tick, position_of(client)[0]
    while client.link.tick < first_tick + ticks:
        for _ in range(inputs_per_tick):
            client.link.queue_input(move_x=FULL_SPEED)
            if len(client.link.inputs) % 5 == 0:
                client.send()
        client.send()
        client.receive()
    return (position_of(client)[0] - first_x) / (client.link.tick - first_tick)


def stand_still(client):
    """Stops, and returns the position at rest."""
    last_moving_input = len(client.link.inputs)

    def at_rest(link):
        link.queue_input()
        caught_up = link.own["last_input"] > last_moving_input
        return caught_up and not any(link.own["motion"]["velocity"])

    client.play_until(at_rest)
    return position_of(client)


def close_code(client, each_packet=lambda: None):
    """Reads packets until the session is closed, and returns the code."""
    for _ in range(60 * TICKS_PER_SECOND):
        kind, body = client.session.receive()
        if kind == CLOSE:
            return body.decode()
        each_packet()
    raise AssertionError("the session was never closed")


# NET-1, NET-2
def test_net_1_net_2_others_see_a_player_and_only_the_owner_sees_the_bag(world, player, join):
    player.grant("wood", 3)
    watcher = join(world.new_player(), -60, 63)
    runner = join(player, -60, 60)
    joined = runner.link.events[0][1]
    assert (joined["player_id"], joined["zone"]) == (int(player.id), "sandbox")
    inventory = runner.play_until(lambda link: link.records("inventory"))[0]
    assert [(stack["item"], stack["count"]) for stack in inventory["bag"]] == [("wood", 3)]

    run_east(runner, 15)
    resting = stand_still(runner)

    def seen_at_rest(link):
        seen = link.entities().get(joined["entity"])
        return seen and math.dist([seen[axis] for axis in "xyz"], resting) < 0.005 and seen

    seen = watcher.play_until(seen_at_rest)
    me = player.get("/v1/me").ok()
    assert (seen["player_id"], seen["name"]) == (int(player.id), me["name"])
    assert seen["hp"] == me["stats"]["hp"]
    assert seen["yaw"] == pytest.approx(runner.link.own["motion"]["yaw"] % math.tau, abs=0.01)
    assert [view["bag"] for view in watcher.link.records("inventory")] == [[]]

    runner.session.send(CLOSE)
    watcher.play_until(lambda link: joined["entity"] not in link.entities())


def test_only_entities_in_range_are_sent(world, player, join):
    client = join(player, -90, -90)
    far = int(world.spawn("sandbox", "node", "rock", [-90, 0, -5]))
    near = int(world.spawn("sandbox", "node", "rock", [-90, 0, -15]))
    client.play_until(lambda link: near in link.entities())
    assert far not in client.link.entities()


def test_inputs_sent_ten_times_too_fast_move_no_faster(player, join):
    client = join(player, -90, 90)
    limit = client.link.own["limits"]["run_speed"] / TICKS_PER_SECOND
    ticks = 5 * TICKS_PER_SECOND  # so that a stall of this test is well under half of them
    assert limit / 2 < run_east(client, ticks, inputs_per_tick=10) <= limit * 1.001
    assert client.link.own["last_input"] > 3 * ticks


def test_every_command_of_a_flood_is_answered_once_and_in_part_refused(player, join):
    client = join(player, -80, 90)
    ops = [client.link.queue_command("close_menu") for _ in range(300)]
    client.play_until(lambda link: len(link.records("done")) >= len(ops))
    answers = client.link.records("done")
    assert Counter(done["op"] for done in answers) == Counter(ops)
    codes = {done["op"]: done["code"] for done in answers}
    assert "too_many_commands" not in [codes[op] for op in ops[:128]]
    assert "too_many_commands" in codes.values()


def test_bad_payloads_are_counted_and_a_bad_frame_ends_the_session(world, player, join):
    client = join(player, -70, 90)
    node = world.health("sim-node-1")
    presence = client.link.presence
    payloads = {
        "malformed": varint(presence) + section(INPUTS, b"\x01\x08\x00"),
        "other_presence": varint(presence + 1),
    }
    for reason, payload in payloads.items():
        before = node.metric("paddock_payloads_dropped_total", reason=reason)
        client.session.send(PAYLOAD, payload)
        wait_until(lambda: node.metric("paddock_payloads_dropped_total", reason=reason) > before)

    client.link.queue_frame(encode("CommandFrame", kind=9999, op=1))
    assert client.wait_for_done(1)["code"] == "unknown_command"
    client.link.queue_frame(b"\xff")
    assert close_code(client, client.send) == "malformed"


def test_a_repeated_spawn_makes_one_entity(world):
    path, key = "/admin/v1/zones/sandbox/entities", str(uuid.uuid4())
    body = {"kind": "node", "type": "tree", "position": [-95, 0, 41]}
    with ThreadPoolExecutor(8) as pool:
        ids = set(pool.map(lambda _: world.admin.post(path, body, key=key).ok()["id"], range(8)))
    assert [each["id"] for each in world.entities("sandbox", position=body["position"])] == [*ids]
    other = world.admin.post(path, body | {"type": "rock"}, key=key)
    assert other.problem == (422, "idempotency_conflict")


def test_a_silent_client_enters_again_and_a_deaf_one_is_closed(world, player, join):
    silent = join(world.new_player(), -60, 90)
    deaf = join(player, -50, 90)
    first_presence = silent.link.presence
    player.grant("wood", 1)

    def stay_connected():
        deaf.send()
        silent.session.drain()
        silent.session.send(KEEP_ALIVE, bytes(8))

    assert close_code(deaf, stay_connected) == "too_slow"
    silent.wait_for_join(after_presence=first_presence)


def test_play_goes_on_without_the_world_service_and_a_stop_saves(world, player, join):
    client = join(player, -90, 80)
    presence = client.link.presence
    log_start = len(world.log())

    def renewal_failed():
        run_east(client, 5)
        return "cannot renew leases" in world.log()[log_start:]

    with frozen(world.pid("world")):
        wait_until(renewal_failed)
        assert run_east(client, 10) > 0
        resting = stand_still(client)
        assert client.link.presence == presence

        # An older save is still unanswered, so the last one cannot leave at once.
        node = world.health("sim-node-1")
        assert node.metric("paddock_pool_used", pool="player") > 0
        os.kill(world.pid("sim-node-1"), signal.SIGTERM)
        wait_until(lambda: node.metric("paddock_pool_used", pool="player") == 0)
    assert client.wait_for_join(after_presence=presence)["position"] == pytest.approx(resting)
    world.wait_until_ready()


def test_a_node_that_wakes_after_losing_its_lease_drops_the_zone(start_world, join):
    world = start_world("--sim-nodes", 2)
    client = join(world.new_player(), 0, 0)
    names = ("sim-node-1", "sim-node-2")
    owner = next(name for name in names if world.health(name).metric("paddock_players"))
    with frozen(world.pid(owner)):
        client.wait_for_join(after_presence=client.link.presence)
        wait_until(lambda: world.zones()["sandbox"]["players"], "the new owner's report")

    def dropped():
        run_east(client, 2)
        words = owner, "dropping a zone", "sandbox"
        return any(all(word in line for word in words) for line in world.log().splitlines())

    presence = client.link.presence
    wait_until(dropped)
    assert run_east(client, 10) > 0
    assert client.link.presence == presence
    assert len(world.entities("sandbox", kind="player")) == 1
