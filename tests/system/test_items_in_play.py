"""Piles, containers and prompts through real clients, and the tricks that would double an item."""

from functools import partial

import pytest

from harness.economy import TableLock, at_once
from harness.waiting import wait_until

ZONE = "sandbox"


def arrive(world, x, **items):
    """A new player in this file's row of the sandbox, with these items."""
    player = world.new_player()
    player.teleport(ZONE, [x, 0, 40])
    for item, count in items.items():
        player.grant(item, count)
    return player


def stacks_in_box(play):
    """As last shown to this client."""
    return [(each["item"], each["count"]) for each in play.events("container")[-1]["stacks"]]


def test_two_players_reach_for_one_dropped_piece_of_gear(world):
    """INV-6, INV-9, INT-1, ITEM-1."""
    ann, ben = arrive(world, -90, iron_helm=2), arrive(world, -90)
    (piece,) = ann.inventory()["bag"]
    with ann.play() as anns, ben.play() as bens:
        anns.do("drop", index=0, count=1)
        pile = bens.wait_to_see(kind="item", type="iron_helm")[0]["id"]
        prompt = bens.do("prompt", target=pile)
        assert (prompt["target"], prompt["action"]) == (pile, "pick_up")
        assert prompt["hold_s"] == pytest.approx(0.4)
        anns.wait_to_see(id=pile)
        tries = at_once([partial(play.attempt, "interact", target=pile) for play in (anns, bens)])
    assert [each["ok"] for each in tries].count(True) == 1
    holdings = [*ann.inventory()["bag"], *ben.inventory()["equipment"].values()]
    assert [each["instance"] for each in holdings] == [piece["instance"]]
    world.assert_audit_clean()


def test_two_players_reach_for_one_container(world):
    """BOX-2, BOX-3, INT-1, INT-3."""
    box = world.spawn(ZONE, "container", "medium_box", [-70, 0, 42])
    players = [arrive(world, -70, wood=9) for _ in range(2)]
    with players[0].play() as first, players[1].play() as second:
        for play in (first, second):
            play.wait_to_see(id=box)
        assert first.do("prompt", target=box)["action"] == "open"
        assert 0 < first.attempt("interact", target=box, seconds=0.1)["progress"] < 1

        tries = at_once([partial(play.attempt, "interact", target=box) for play in (first, second)])
        assert sorted(each.get("code", "") for each in tries) == ["", "container_locked"]
        user, other = (first, second) if tries[0]["ok"] else (second, first)
        user.do("deposit", index=0, count=5)
        user.do("arrange_container", how="split", count=2, **{"from": 0})
        assert stacks_in_box(user) == [("wood", 3), ("wood", 2)]
        assert other.attempt("withdraw", index=0, count=5)["code"] == "container_not_open"
        other.wait_to_see(id=box, player_id=user.joined["player_id"])
        assert "action" not in other.do("prompt", target=box)
        assert other.events("container") == []

        user.do("close_container")
        other.do("interact", target=box)
        other.do("withdraw", index=0, count=99)
        assert stacks_in_box(other) == [("wood", 2)]
    assert sorted(player.bag()["wood"] for player in players) == [4, 12]
    world.assert_audit_clean()


def race_with_discard(player, play, verb, **arguments):
    """Gives them 2 wood, then discards those over REST as the client uses them. True if it did."""
    version = player.grant("wood", 2)["version"]
    play.wait_for_event("inventory", version=version)
    index = len(player.inventory()["bag"]) - 1
    discard = partial(player.post, "/v1/me/inventory/discard", {"index": index, "count": 2})
    response, done = at_once([discard, partial(play.attempt, verb, **arguments)])
    assert (response.status == 200) != done["ok"]
    assert player.bag()["wood"] == 0
    return done["ok"]


def test_discarding_over_rest_races_with_depositing_and_crafting_over_udp(world):
    box = world.spawn(ZONE, "container", "small_box", [-50, 0, 42])
    bench = world.spawn(ZONE, "station", "workbench", [-50, 0, 38])
    player = arrive(world, -50)
    with player.play() as play:
        play.wait_to_see(id=box)
        play.do("interact", target=box)
        race = partial(race_with_discard, player, play)
        deposits = sum(race("deposit", index=0, count=2) for _ in range(5))
        assert sum(count for _, count in stacks_in_box(play)) == 2 * deposits

        player.grant("stone", 1)
        play.do("interact", target=bench)
        race("craft", station=bench, recipe="sphere")
    world.assert_audit_clean()


def test_transfers_and_piles_outlive_the_client_and_the_sim_node(start_world):
    """GEN-2, BOX-3, INV-6."""
    world = start_world()
    world.spawn(ZONE, "container", "small_box", [0, 0, 42])
    ann, ben = arrive(world, 0, wood=9), arrive(world, 0)

    with ann.play() as play:
        play.do("drop", index=0, count=2)
        play.do("interact", target=play.wait_to_see(kind="container")[0]["id"])
        with TableLock(world, "inventory.ledger") as lock:
            play.send("deposit", index=0, count=5)
            lock.wait_for_writer()
            play.kill()
    wait_until(lambda: ann.bag() == {"wood": 2}, "the deposit to be stored")

    with ann.play() as play:
        play.do("interact", target=play.wait_to_see(kind="container")[0]["id"])
        assert stacks_in_box(play) == [("wood", 5)]
        with TableLock(world, "inventory.ledger") as lock:
            play.send("withdraw", index=0, count=3)
            lock.wait_for_writer()
            world.kill("sim-node-1")
        assert play.next_done()["ok"]
    assert ann.bag() == {"wood": 5}

    with ben.play() as play:
        play.do("interact", target=play.wait_to_see(kind="item", count=2)[0]["id"])
        play.do("interact", target=play.wait_to_see(kind="container")[0]["id"])
        play.do("withdraw", index=0, count=99)
    assert ben.bag() == {"wood": 4}
    world.assert_audit_clean()


def test_box_4_two_players_have_the_camps_personal_box_open_at_once(world):
    players = [world.new_player() for _ in range(2)]
    for count, player in enumerate(players, 1):
        player.grant("wood", count)
        player.teleport("meadow", [-3.5, 0, 6.5])
    boxes = world.entities("meadow", kind="container")
    [box] = [each["id"] for each in boxes if each["position"][0] == -3.5]
    with players[0].play() as first, players[1].play() as second:
        for play in (first, second):
            play.wait_to_see(id=box)
            assert play.do("prompt", target=box)["action"] == "open_personal"
            play.do("interact", target=box)
            play.do("deposit", index=0, count=9)
        first.do("withdraw", index=0, count=9)
        assert (stacks_in_box(first), stacks_in_box(second)) == ([], [("wood", 2)])
    assert [player.bag()["wood"] for player in players] == [1, 0]
    world.assert_audit_clean()
