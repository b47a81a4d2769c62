"""`paddock play`, and through it libpaddock, against a real world."""

import itertools
import json
import math
import os
import signal
import uuid

import pytest
from harness.ports import free_port
from harness.programs import frozen, run_paddock
from harness.waiting import wait_until

# Each test that uses the sandbox gets a patch of its own, along one edge.
PATCHES = itertools.count(-90, 20)


def run_script(world, script, *arguments):
    """Pipes `script` through a client, and returns the process and the lines that it printed."""
    process = run_paddock("play", "--url", world.url, *arguments, input=script, timeout=240)
    return process, [json.loads(line) for line in process.stdout.splitlines()]


def outcomes(lines):
    """(verb, code) of each `done`, where the code of a success is None."""
    return [(line["done"], line.get("code")) for line in lines if "done" in line]


@pytest.fixture
def patch(player):
    """Puts the player on empty ground, and gives the place `dx` and `dz` from them."""
    x = next(PATCHES)
    player.teleport("sandbox", [x, 0, -90])
    return lambda dx, dz: [x + dx, 0, -90 + dz]


def test_each_bad_line_gets_a_code_and_play_goes_on(world, player):
    cases = [
        ("not json", "", "bad_json"),
        ("[]", "", "missing_field"),
        ("x" * 100_000, "", "body_too_large"),
        ('{"do": "fly"}', "fly", "unknown_command"),
        ('{"do": "acept_quest"}', "acept_quest", "unknown_command"),
        ("{\0}\0", "", "bad_json"),
        ('{"do": "walk"}', "walk", "missing_field"),
        ('{"do": "walk", "to": [1]}', "walk", "wrong_type"),
        ('{"do": "walk", "to": [1e30, 0]}', "walk", "out_of_range"),
        ('{"do": "wait", "seconds": -1}', "wait", "out_of_range"),
        ('{"do": "look", "at": "me"}', "look", "unknown_field"),
        ('{"do": "attack", "target": 5}', "attack", "wrong_type"),
        ('{"do": "attack", "target": "unicorn"}', "attack", "no_such_target"),
        ('{"do": "split", "index": 0}', "split", "missing_field"),
        ('{"do": "discard", "index": 0, "count": 1}', "discard", "no_such_slot"),
        ('\ufeff{"do": "look"}\r', "look", None),
    ]
    script = "\n\n".join(line for line, _, _ in cases)
    process, lines = run_script(world, script, "--device", player.device_id)
    assert process.returncode == 0
    assert outcomes(lines) == [(verb, code) for _, verb, code in cases]
    details = " ".join(line.get("detail", "") for line in lines)
    assert 'did you mean "accept_quest"?' in details and "save it as UTF-8" in details


def test_the_server_agrees_with_a_walk_and_a_jump(world, player, patch):
    x, _, z = goal = patch(2, 3)
    with player.play() as play:
        play.do("walk", to=[x, z])
        [avatar] = world.entities("sandbox", id=play.joined["entity"])
        assert math.dist(avatar["position"], goal) < 0.05
        assert play.do("jump")["peak"][1] == pytest.approx(2.5, abs=0.2)
        assert math.dist(play.do("look")["position"], goal) < 0.05


def test_a_walk_gets_round_a_wall(player):
    player.teleport("meadow", [5, 0, -45])
    with player.play() as play:
        x, _, z = play.do("walk", to=[5, -51])["position"]
        assert (x, z) == pytest.approx((5, -51), abs=0.05)


# INT-3
def test_int_3_a_released_hold_has_no_effect(world, player, patch):
    with player.play() as play:
        bench = world.spawn("sandbox", "station", "workbench", patch(0, 2))
        assert play.attempt("interact", target=bench, seconds=0.1)["code"] == "interrupted"
        assert not play.events("menu", station=bench)
        play.do("interact", target="workbench")
        play.wait_for_event("menu", station=bench)
        play.do("close_menu")


def test_repeated_attacks_stop_with_the_node_and_gather_takes_its_drops(world, player, patch):
    with player.play() as play:
        tree = world.spawn("sandbox", "node", "tree", patch(0, 1.2), hp=20)
        assert play.do("attack", target=tree, times=9)["times"] == 2
        assert play.do("gather")["left"] == 0
        assert player.bag()["wood"] > 0


# CAP-2
def test_cap_2_the_client_shows_the_odds_that_the_server_rolls(world, player, patch):
    player.grant("sphere", 1)
    with player.play() as play:
        sprout = world.spawn("sandbox", "creature", "sprout", patch(0, 1.5), hp=65)
        [seen] = play.wait_to_see(id=sprout)
        play.send("capture", target=sprout)
        assert play.wait_for_event("reveal", target=sprout)["chance"] == pytest.approx(0.8)
        assert seen["capture_chance"] == pytest.approx(0.8)
        play.process.terminate()


def test_capture_waits_while_another_player_is_nearer_to_the_only_creature(start_world):
    world = start_world()
    player, rival = world.new_player(), world.new_player()
    player.grant("sphere", 2)
    player.teleport("sandbox", [0, 0, -90])
    rival.teleport("sandbox", [0, 0, -70])
    with player.play() as play:
        with rival.play() as other:
            sprout = world.spawn("sandbox", "creature", "sprout", [0, 0, -70])
            wait_until(lambda: play.seen(id=sprout), "the sprout to be in view")
            play.send("capture", target="sprout", hp=0.3)
            other.do("wait", seconds=5)
            assert other.events("damage") == []
        world.spawn("sandbox", "creature", "sprout", [0, 0, -45])  # in case a punch kills
        assert play.next_done() == {"done": "capture", "ok": True, "caught": True}


def test_capture_gives_up_a_target_that_another_player_hits(world, player, patch):
    """A tree stands in for the creature, as it lasts and neither moves nor hits back."""
    rival = world.new_player()
    rival.teleport("sandbox", patch(0, 6))
    tree = world.spawn("sandbox", "node", "tree", patch(0, 1.2))
    with player.play() as play, rival.play() as other:
        play.send("capture", target=tree, hp=0.9)
        play.wait_for_event("damage", target=tree)
        other.do("walk", to=patch(0, 2.4))
        other.do("attack", target=tree)
        assert play.next_done()["code"] == "no_such_target"


def test_capture_goes_on_after_a_death(world, player):
    player.grant("sphere", 2)
    player.teleport("sandbox", [0, 0, 0])
    world.sql("UPDATE world.players SET has_hp = true, hp = 0 WHERE player_id = %s", player.id)
    sprout = world.spawn("sandbox", "creature", "sprout", [0, 0, 1.2])
    with player.play() as play:
        assert play.attempt("hunt", target=sprout)["code"] == "dead"
        assert play.do("capture", target="sprout", hp=0.3)["caught"]


def test_inventory_changes_follow_each_other_by_version(player):
    player.grant("wood", 10)
    with player.play() as play:
        play.do("split", index=0, count=3)
        play.do("swap", **{"from": 0, "to": 1})
        play.do("discard", index=0, count=1)
        assert play.attempt("discard", index=0, count=1, version=1)["code"] == "stale_version"
        assert [stack["count"] for stack in play.do("fetch", name="inventory")["bag"]] == [2, 7]


def test_a_password_account_is_made_once_and_guarded(world):
    account = ["--name", f"Åsa {uuid.uuid4().hex[:8]}", "--password"]
    ids = {
        run_script(world, "", *account, "correct horse", *more)[1][0]["player_id"]
        for more in (["--register"], ["--register"], [])
    }
    assert len(ids) == 1
    process, lines = run_script(world, "", *account, "wrong horse")
    assert (process.returncode, lines) == (1, [])
    [complaint] = process.stderr.splitlines()
    assert "bad_credentials" in complaint and "horse" not in complaint


def test_a_replaced_client_says_so_and_does_not_come_back(player):
    with player.play() as first, player.play() as second:
        assert first.wait_for_event("disconnected", code="replaced")["reconnecting"] is False
        assert first.process.wait(60) == 1
        assert len(second.seen(player_id=player.id)) == 1


def test_no_server_is_one_clear_line():
    url = f"http://127.0.0.1:{free_port()}"
    process = run_paddock("play", "--url", url, "--device", "d" * 16, input="")
    assert (process.returncode, process.stdout) == (1, "")
    [complaint] = process.stderr.splitlines()
    assert complaint.startswith(f"paddock play: cannot join {url}")


def test_it_outlives_its_token_and_its_gateway_and_recalls_a_command(start_world):
    world = start_world(PADDOCK_TOKEN_LIFETIME="2")

    def packets():
        return world.admin.metric("paddock_udp_packets_total")

    with world.new_player().play() as play:
        later = world.new_player()
        wait_until(lambda: later.get("/v1/me").status == 401, "a newer token to expire")
        assert play.do("fetch", name="me")["player_id"] == play.joined["player_id"]

        with frozen(world.pid("inventory")):
            play.send("switch_weapon", step=1)
            before = packets()
            wait_until(lambda: packets() > before + 30, "the command to reach the zone")
            os.kill(world.pid("gateway"), signal.SIGTERM)
            assert play.wait_for_event("disconnected")["reconnecting"] is True
        assert play.next_done() == {"done": "switch_weapon", "ok": True}
        assert len(play.events("joined")) == 2
        assert play.do("fetch", name="inventory")["active_weapon"] == "weapon_2"


def test_it_makes_a_world_and_plays_on_there_and_back(player):
    with player.play() as play:
        made = play.do("create_world", name="Hollow", settings={"xp_rate": 2})
        assert play.do("fetch", name="world", world=made["id"])["settings"]["xp_rate"] == 2
        assert play.attempt("play", player_id="1000000000")["code"] == "no_such_player"
        play.do("play", player_id=made["player_id"])
        assert play.do("fetch", name="me")["world"] == made["id"]
        play.do("play")
        players = [each["player_id"] for each in play.events("joined")]
        assert players == [player.id, made["player_id"], player.id]


def test_chat_1_a_message_that_a_new_presence_repeats_is_heard_once(world, player):
    with player.play() as hearer, world.new_player().play() as speaker:
        speaker.do("say", channel="direct", text="before", to=player.id)
        hearer.wait_for_event("chat", text="before")
        player.teleport("sandbox", [70, 0, -70])
        hearer.wait_for_event("joined", count=2)
        speaker.do("say", channel="direct", text="after", to=player.id)
        hearer.wait_for_event("chat", text="after")
        assert [each["text"] for each in hearer.events("chat", channel="direct")] == [
            "before",
            "after",
        ]
