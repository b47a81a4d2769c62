"""CAP-1 to CAP-7 over the network, with something going wrong during the reveal."""

import os
import signal
from contextlib import closing

import psycopg2
from harness.pals import give_pals, party_ids
from harness.programs import freeze
from harness.waiting import wait_until

ROW = -48


def thrower_at(world, x):
    """A new player with one sphere."""
    player = world.new_player()
    player.grant("sphere", 1)
    player.teleport("sandbox", [x, 0, ROW])
    return player


def spawn_sure_catch(world, x):
    return world.spawn("sandbox", "creature", "sprout", [x, 0, ROW + 3], hp=10)


def begin_reveal(world, play, x):
    """Returns the creature once the sphere has it."""
    sprout = spawn_sure_catch(world, x)
    play.send("throw_sphere", target=sprout)
    assert play.wait_for_event("reveal", target=sprout)["caught"]
    return sprout


def announced(play):
    return [event["pal_id"] for event in play.events("captured")]


def test_of_two_spheres_at_one_creature_one_owns_it(world):
    rivals = [thrower_at(world, x) for x in (-61, -59)]
    with rivals[0].play() as first, rivals[1].play() as second:
        sprout = spawn_sure_catch(world, -60)
        for play in (first, second):
            play.send("throw_sphere", target=sprout)
        caught = [play.next_done()["caught"] for play in (first, second)]
    assert sorted(caught) == [False, True]
    assert [party_ids(rival) for rival in rivals] == [announced(first), announced(second)]
    assert [len(party_ids(rival)) for rival in rivals] == caught
    assert [rival.bag()["sphere"] for rival in rivals] == [0, 0]
    assert world.entities("sandbox", id=sprout) == []
    world.assert_audit_clean()


def test_cap_6_a_catch_goes_to_the_box_if_the_last_slot_fills_first(world):
    player = thrower_at(world, -40)
    *kept, spare = give_pals(player, *["fleece"] * 5)
    player.post("/v1/me/pals/deposit", {"pal": spare}).ok()
    with player.play() as play:
        with closing(psycopg2.connect(world.database_url)) as blocker:
            blocker.cursor().execute("LOCK TABLE inventory.ledger IN EXCLUSIVE MODE")  # the spend
            begin_reveal(world, play, -40)
            player.post("/v1/me/pals/withdraw", {"pal": spare}).ok()
        assert play.next_done()["caught"]
    assert party_ids(player) == [*kept, spare]
    assert [pal["id"] for pal in player.get("/v1/me/pals/box").ok()["pals"]] == announced(play)
    world.assert_audit_clean()


def test_cap_6_a_thrower_who_leaves_during_the_reveal_gets_the_catch(world):
    player = thrower_at(world, -20)
    with player.play() as play:
        sprout = begin_reveal(world, play, -20)
        play.process.send_signal(signal.SIGTERM)
        play.process.wait()
    wait_until(lambda: not world.entities("sandbox", id=sprout), "the creature to be gone")
    assert len(party_ids(player)) == 1 and player.bag()["sphere"] == 0
    world.assert_audit_clean()


def pals_is_killed_during_the_reveal(world):
    player = thrower_at(world, 0)
    with player.play() as play:
        freeze(world.pid("pals"))  # so that the capture cannot beat the kill
        sprout = begin_reveal(world, play, 0)
        world.kill("pals")
        assert play.next_done()["caught"]
    assert party_ids(player) == announced(play) and len(announced(play)) == 1
    assert world.entities("sandbox", id=sprout) == []
    return player


def the_sim_node_is_killed_with_one_capture_revealing_and_one_being_stored(world):
    storing, revealing = thrower_at(world, 20), thrower_at(world, 40)
    waiting = "SELECT 1 FROM pg_locks WHERE relation = 'pals.ledger'::regclass AND NOT granted"
    with storing.play() as first, revealing.play() as second:
        begin_reveal(world, second, 40)
        caught = wait_until(lambda: party_ids(revealing), "the catch to be stored")
        with closing(psycopg2.connect(world.database_url)) as blocker:
            blocker.cursor().execute("LOCK TABLE pals.ledger IN EXCLUSIVE MODE")
            begin_reveal(world, first, 20)
            wait_until(lambda: world.sql(waiting), "the capture to reach the database")
            world.kill("sim-node-1")
        assert first.next_done()["code"] == "interrupted"
        for play in (first, second):
            play.wait_for_event("joined", count=2)
        assert not announced(first)
    assert len(party_ids(storing)) <= 1 and party_ids(revealing) == caught
    assert world.entities("sandbox", kind="creature") == []


def the_sim_node_stops_during_the_reveal(world):
    player = thrower_at(world, 60)
    with player.play() as play:
        begin_reveal(world, play, 60)
        os.kill(world.pid("sim-node-1"), signal.SIGTERM)
        wait_until(lambda: len(party_ids(player)) == 1, "the catch to be stored")


def test_no_creature_is_lost_or_doubled_when_a_process_dies_during_a_reveal(start_world):
    world = start_world()
    owner = pals_is_killed_during_the_reveal(world)
    owned = party_ids(owner)
    the_sim_node_is_killed_with_one_capture_revealing_and_one_being_stored(world)
    the_sim_node_stops_during_the_reveal(world)
    assert party_ids(owner) == owned
    world.assert_audit_clean()
