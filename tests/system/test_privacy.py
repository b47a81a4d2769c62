"""What a second client is told, and what a client gains by asking for the impossible."""

import math
import struct

import pytest
from harness.raw_client import CLOSE
from harness.spec_client import ENTITY_FIELDS
from harness.waiting import wait_until

SPRINT_M_A_TICK = 12 / 30
SPRINT, ALL_BUTTONS = 2, 0xFFFF
PARTY_SPECIES = "ember"

# Fields that NET-2 lets a player show who stands still after a throw. Any other must be zero.
PUBLIC_FIELDS = {
    *("x", "y", "z", "yaw", "id", "player_id", "name", "hp", "max_hp", "stamina", "level", "xp"),
    *("stats", "gear", "weapon", "action_start", "cast_start", "cooldowns", "effects", "rotation"),
}


def overhear(client):
    """From now on, the bytes of every payload that the client receives are added to the result."""
    heard = bytearray()
    receive = client.session.wait_for

    def wait_for(kind):
        payload = receive(kind)
        heard.extend(payload)
        return payload

    client.session.wait_for = wait_for
    return heard


def ask(client, command, **values):
    """The code that a command is done with."""
    return client.wait_for_done(client.link.queue_command(command, **values))["code"]


# NET-1
def test_net_1_nothing_private_reaches_a_second_client(world, player, join):
    items = {item["key"]: item["id"] for item in player.get("/v1/content").ok()["items"]}
    watcher = join(world.new_player(), 92, 80)  # too far off, wherever the creature strolls (DEX-4)
    watcher.play_until(lambda link: link.records("dex"))
    own_events = len(watcher.link.events)
    heard = overhear(watcher)

    player.teleport("sandbox", [92, 0, 50])
    for item, count in {"club": 1, "iron_maul": 1, "jade_amulet": 1, "iron_helm": 1}.items():
        player.grant(item, count)
    player.grant("sphere", 5)
    with player.play() as hero:
        target = world.spawn("sandbox", "creature", PARTY_SPECIES, [92, 0, 46], hp=1)
        hero.send("capture", target=target)
        watcher.play_until(lambda _: hero.events("captured") and hero.events("dex")[-1]["entries"])
        assert hero.next_done()["ok"]
        player.grant("stone", 4321)
        player.grant("straw_hat", 1)
        player.grant("padded_vest", 1)
        entity = int(hero.joined["entity"])
        gear = items["iron_helm"] | items["padded_vest"] << 32
        watcher.play_until(lambda link: link.entities()[entity]["gear"] == gear)
    seen = watcher.link.entities()[entity]

    assert seen["weapon"] == items["club"]
    assert {name for name, value in seen.items() if value} <= PUBLIC_FIELDS
    assert all(held.keys() == ENTITY_FIELDS.keys() for held in watcher.link.places.values())
    assert {name for name, _ in watcher.link.events[own_events:]} <= {"reveal", "damage"}
    assert watcher.link.records("reveal")
    for secret in ("iron_maul", "jade_amulet", "straw_hat", "sphere", "stone", PARTY_SPECIES):
        assert secret.encode() not in heard


# NET-3
def test_net_3_a_hit_is_told_to_those_in_range_and_a_latecomer_gets_its_result(world, player, join):
    rock = int(world.spawn("sandbox", "node", "rock", [95, 0, 71]))
    near, far = join(world.new_player(), 95, 75), join(world.new_player(), 95, -20)
    hitter = join(player, 95, 70)
    assert ask(hitter, "attack") == ""

    def hits(link):
        return [hit for hit in link.records("damage") if hit["target"] == rock]

    told = near.play_until(lambda link: len(hits(link)) == 2 and hits(link))
    assert told == hits(hitter.link)
    late = join(world.new_player(), 95, 76)
    seen = late.play_until(lambda link: link.entities().get(rock))
    assert seen["hp"] == pytest.approx(seen["max_hp"] - sum(hit["amount"] for hit in told))
    for client in (far, late):
        assert ask(client, "release") == ""  # whatever was sent before its `done` has come
        assert not hits(client.link)


@pytest.mark.parametrize("command", ["attack", "throw_sphere"])
def test_an_aim_that_is_not_a_number_or_absurd_is_refused(player, join, command):
    player.grant("sphere", 1)
    client = join(player, 92, 30)
    for field in ("yaw", "pitch", "view_tick"):
        for value in (math.nan, math.inf, -math.inf, -1e30):
            assert ask(client, command, **{field: value}) == "out_of_range", (field, value)
    assert ask(client, command, pitch=1e30) == "out_of_range"
    assert client.link.own["stamina"]["missing"] == 0
    assert player.bag()["sphere"] == 1


# ACT-1
def test_act_1_commands_that_the_state_forbids_are_refused(player, join):
    client = join(player, 92, 20)
    assert ask(client, "respawn") == "wrong_state"
    assert ask(client, "craft", station=1, recipe="sphere", units=2**31 - 1) == "out_of_range"
    assert ask(client, "switch_weapon", step=10**9) == "out_of_range"

    client.link.queue_command("attack")
    forbidden = [
        client.link.queue_command("attack"),
        client.link.queue_command("throw_sphere"),
        client.link.queue_command("switch_weapon", step=1),
        client.link.queue_command("interact", target=1),
        client.link.queue_command("accept_quest", quest="first_catch"),
    ]
    assert {client.wait_for_done(op)["code"] for op in forbidden} == {"wrong_state"}


def test_absurd_inputs_gain_no_speed_and_leaving_refills_nothing(world, player, join):
    client = join(player, 92, 0)
    first_tick, start = client.link.tick, client.link.own["motion"]["position"]

    def is_tired(link):
        for buttons in (SPRINT, SPRINT, ALL_BUTTONS):
            link.inputs.append(struct.pack("<bbHhH", -128, -128, 0xFFFF, -32768, buttons))
        return link.own["stamina"]["value"] < 50

    client.play_until(is_tired)
    distance = math.dist(start, client.link.own["motion"]["position"])
    assert 0 < distance <= (client.link.tick - first_tick) * SPRINT_M_A_TICK

    entity = str(client.link.records("joined")[0]["entity"])
    client.session.send(CLOSE)
    stored = "SELECT 1 FROM world.players WHERE player_id = %s AND stamina_missing > 50"
    wait_until(lambda: not world.entities("sandbox", id=entity), "the avatar to leave")
    wait_until(lambda: world.sql(stored, int(player.id)), "the departure to be stored")
    assert join(player, 92, 0).link.own["stamina"]["value"] < 90
