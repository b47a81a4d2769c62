"""A new player's first quest from end to end, and what a crash leaves of it."""

import json
import math

import pytest
from harness.pack import Pack
from harness.paths import CONTENT, ROOT
from harness.proxy import LossyProxy
from harness.waiting import wait_until

QUEST = "first_catch"
SPHERES_CRAFTED = 2
SCRIPT = ROOT / "examples" / "first-capture.jsonl"


@pytest.fixture
def plain_world(start_world, tmp_path):
    """A rolled sprout may break free, and a punch may then kill it, which pays XP."""
    pack = Pack(tmp_path)
    pack.make_creatures_plain()
    return start_world("--content", pack.folder)


def quest_reward():
    quests = json.loads((CONTENT / "quests.json").read_text())
    return next(quest["reward"] for quest in quests if quest["key"] == QUEST)


def run_script(play, before_verb):
    """Plays the README's script. `before_verb` maps a verb to what happens just before it."""
    for line in SCRIPT.read_text().splitlines():
        arguments = json.loads(line)
        verb = arguments.pop("do")
        before_verb.pop(verb, lambda: None)()
        play.do(verb, **arguments)
    assert not before_verb


def assert_sees(viewer, other):
    """The viewer comes to show the other's avatar, once, where the other stands."""

    def agrees():
        position = other.do("look")["position"]
        avatars = viewer.seen(kind="player", player_id=other.joined["player_id"])
        return len(avatars) == 1 and math.dist(avatars[0]["position"], position) < 0.05

    wait_until(agrees, "one player to see the other")


def progress_of(player):
    routes = ["", "/inventory", "/pals", "/dex", "/quests"]
    return {route: player.get(f"/v1/me{route}").ok() for route in routes}


def assert_first_quest_is_paid(player):
    progress = progress_of(player)
    assert [pal["species"] for pal in progress["/pals"]["pals"]] == ["sprout"]
    dex = [(entry["species"], entry["captures"]) for entry in progress["/dex"]["entries"]]
    assert dex == [("sprout", 1)]
    quests = [(quest["quest"], quest["state"]) for quest in progress["/quests"]["quests"]]
    assert quests == [(QUEST, "completed")]
    assert quest_reward() == {"items": [{"item": "sphere", "count": 3}], "xp": 20}
    spent = "SELECT sum(count) FROM inventory.ledger WHERE to_holder = 'sink:skill'"
    ((thrown,),) = player.world.sql(spent)
    assert player.bag()["sphere"] == SPHERES_CRAFTED - thrown + 3
    # Level 2 costs 8 XP. An unlucky punch may have killed a sprout, which pays 7.
    kills = progress["/dex"]["entries"][0]["kills"]
    assert (progress[""]["level"], progress[""]["xp"]) == (2, 20 - 8 + 7 * kills)


def play_together(world, hero, friend, before_verb):
    """The hero plays the script while the friend watches."""
    friend.do("walk", to=[2, -2])
    assert_sees(hero, friend)
    run_script(hero, before_verb)
    assert_sees(friend, hero)
    assert friend.wait_for_event("reveal", thrower=hero.joined["entity"])["caught"]
    assert len(hero.events("captured")) == 1
    assert friend.events("captured") == []
    assert len(hero.events("joined")) == 1
    world.assert_audit_clean()


def wait_for_checkpoint(world, player, position):
    def saved():
        columns = "position_x, position_y, position_z"
        rows = world.sql(f"SELECT {columns} FROM world.players WHERE player_id = %s", player.id)
        return math.dist(rows[0], position) < 0.05

    wait_until(saved, "the player's position to be saved")


def damaged_nodes(world):
    nodes = world.entities("meadow", kind="node")
    full = {node["key"]: node["hp"] for node in json.loads((CONTENT / "nodes.json").read_text())}
    hurt = [node for node in nodes if node["hp"] < full[node["type"]]]
    return sorted((node["type"], node["position"], node["hp"]) for node in hurt)


def crash_and_compare(world, player, play, others):
    """Kills everything while the players are connected, and finds it all again."""
    position = play.do("look")["position"]
    wait_for_checkpoint(world, player, position)
    before = progress_of(player), damaged_nodes(world)
    assert {"tree", "rock"} == {node[0] for node in before[1]}

    world.kill_everything()
    world.start()

    assert (progress_of(player), damaged_nodes(world)) == before
    assert math.dist(play.wait_for_event("joined", count=2)["position"], position) < 0.05
    for other in others:
        other.wait_for_event("joined", count=2)
        assert_sees(other, play)
    world.assert_audit_clean()


def test_the_slice_survives_killing_every_process(plain_world):
    world, player = plain_world, plain_world.new_player()
    with player.play() as hero, world.new_player().play() as friend:
        play_together(world, hero, friend, before_verb={})
        assert_first_quest_is_paid(player)
        crash_and_compare(world, player, hero, [friend])


def test_the_slice_survives_a_bad_network_and_a_change_of_address(plain_world):
    world, player = plain_world, plain_world.new_player()
    with (
        LossyProxy(world.port, seed=1) as proxy,
        LossyProxy(world.port, seed=2) as friends_proxy,
        player.play("--udp-address", proxy.address) as hero,
        world.new_player().play("--udp-address", friends_proxy.address) as friend,
    ):
        moves = {"craft": proxy.change_address, "capture": proxy.change_address}
        play_together(world, hero, friend, before_verb=moves)
        assert_first_quest_is_paid(player)
        crash_and_compare(world, player, hero, [friend])
    assert proxy.counts["address changes"] == 2
    assert min(proxy.counts[harm] for harm in ["lost", "duplicated", "reordered"]) > 20


def test_a_second_login_replaces_the_first(world, player):
    with player.play() as first, world.new_player().play() as witness:
        first.do("walk", to=[-2, -2])
        position = first.do("look")["position"]
        with player.play() as second:
            assert first.wait_for_event("disconnected")["code"] == "replaced"
            assert math.dist(second.joined["position"], position) < 0.05
            second.do("walk", to=[1, -1])
            assert_sees(witness, second)
            assert len(world.entities("meadow", player_id=player.id)) == 1
            assert len(first.events("joined")) == 1
