"""CAP-1 to CAP-7 over the network, with something going wrong during the reveal."""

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


# CAP-6
def test_cap_6_the_last_slot_fills_during_the_reveal(world):
    player = thrower_at(world, -40)
    *kept, spare = give_pals(player, *["fleece"] * 5)
    player.post("/v1/me/pals/deposit", {"pal": spare}).ok()
    with player.play() as play:
        sprout = begin_reveal(world, play, -40)
        player.post("/v1/me/pals/withdraw", {"pal": spare}).ok()
        assert not play.next_done()["caught"]
        assert play.events("notice", code="party_full") and not announced(play)
        [freed] = play.seen(id=sprout)
    assert freed["hp"] == 10 and "hidden" not in freed
    assert party_ids(player) == [*kept, spare]
    world.assert_audit_clean()


# CAP-6
def test_cap_6_a_thrower_who_leaves_during_the_reveal_gets_nothing(world):
    player, witness = thrower_at(world, -20), thrower_at(world, -22)
    with witness.play() as watch:
        with player.play() as play:
            sprout = begin_reveal(world, play, -20)
            play.process.send_signal(signal.SIGTERM)
            play.process.wait()
        watch.wait_for_event("reveal", target=sprout)
        wait_until(lambda: "hidden" not in watch.seen(id=sprout)[0], "the creature to be free")
    assert party_ids(player) == [] and player.bag()["sphere"] == 0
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
    waiting = "SELECT 1 FROM pg_locks WHERE relation = 'pals.captures'::regclass AND NOT granted"
    with storing.play() as first, revealing.play() as second:
        with closing(psycopg2.connect(world.run_file("database-url"))) as blocker:
            blocker.cursor().execute("LOCK TABLE pals.captures IN EXCLUSIVE MODE")
            begin_reveal(world, first, 20)
            wait_until(lambda: world.sql(waiting), "the capture to reach the database")
            begin_reveal(world, second, 40)
            world.kill("sim-node-1")
        for play in (first, second):
            assert play.next_done()["code"] == "interrupted"
            play.wait_for_event("joined", count=2)
            assert not announced(play)
    assert len(party_ids(storing)) <= 1 and party_ids(revealing) == []
    assert world.entities("sandbox", kind="creature") == []


def test_no_creature_is_lost_or_doubled_when_a_process_dies_during_a_reveal(start_world):
    world = start_world()
    owner = pals_is_killed_during_the_reveal(world)
    owned = party_ids(owner)
    the_sim_node_is_killed_with_one_capture_revealing_and_one_being_stored(world)
    assert party_ids(owner) == owned
    world.assert_audit_clean()
