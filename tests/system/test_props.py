"""Props in a real world: carrying and throwing them, and what survives a crash."""

import math

from harness.programs import freeze
from harness.waiting import wait_until


def score(player):
    return player.get("/v1/me").ok()["score"]


def enter_sandbox(player, play, position):
    player.teleport("sandbox", position)
    play.wait_for_event("joined", zone="sandbox")


def spawn_in_sight(world, play, type, position):
    prop = world.spawn("sandbox", "prop", type, position)
    wait_until(lambda: play.seen(id=prop), f"the {type} to be seen")
    return prop


def wait_for_checkpoint(world):
    """Waits for a save that began after now."""

    def saved_tick():
        return world.sql("SELECT tick FROM world.checkpoints WHERE zone = 'sandbox'")

    for _ in range(2):
        last = saved_tick()
        wait_until(lambda: saved_tick() != last, "a checkpoint")


def test_a_thrown_mug_breaks_for_everyone_and_pays_its_thrower(world, player):
    """PROP-3, HOLD-1, THROW-1, FRAC-4, SCORE-1"""
    friend = world.new_player()
    with player.play() as play, friend.play() as witness:
        enter_sandbox(player, play, [-85, 0, 85])
        enter_sandbox(friend, witness, [-85, 0, 80])
        mug = spawn_in_sight(world, play, "mug", [-84, 0, 85])
        assert play.attempt("throw", at=[0, 0, 0])["code"] == "hands_empty"
        assert play.attempt("throw", at=[0, 0])["code"] == "wrong_type"

        play.do("take", target=mug)
        play.do("put_down")
        play.do("take")
        wait_until(lambda: witness.seen(carried=mug), "the friend to see it carried")
        play.do("throw", at=[-83, 0, 85])

        broken = witness.wait_for_event("break", prop=mug)
        assert math.dist(broken["position"], [-83, 0, 85]) < 0.6
        wait_until(lambda: score(player) == 100, "the score to be paid")
        assert world.entities("sandbox", id=mug) == []
        assert score(friend) == 0


def smash(play, mug):
    """Throws it at the thrower's own feet."""
    x, _, z = play.do("look")["position"]
    play.do("take", target=mug)
    play.do("throw", at=[x, 0, z + 0.5])
    play.wait_for_event("break", prop=mug)


def test_dents_breaks_and_score_survive_a_crash_and_nothing_is_paid_twice(start_world):
    """PROP-5, DENT-3, SCORE-1"""
    world = start_world()
    player = world.new_player()
    with player.play() as play:
        enter_sandbox(player, play, [0, 0, 0])
        smash(play, spawn_in_sight(world, play, "mug", [1, 0, 0]))
        spawn_in_sight(world, play, "can", [0, 3, 10])
        second = spawn_in_sight(world, play, "mug", [-1, 0, 0])
        [can] = wait_until(lambda: play.seen(type="can", asleep=True), "the can to land")
        assert can["mesh_version"]
        wait_for_checkpoint(world)

        # With the world service stopped, this break is paid and never reaches a checkpoint.
        freeze(world.pid("world"))
        try:
            smash(play, second)
            wait_until(lambda: score(player) == 200, "both breaks to be paid")
        finally:
            world.kill_everything()
        world.start()
        play.wait_for_event("joined", count=2, zone="sandbox")

        assert score(player) == 200
        assert world.entities("sandbox", kind="shard") == []
        [restored] = wait_until(lambda: play.seen(type="can"), "the can to be seen")
        assert restored["mesh_version"] == can["mesh_version"]
        assert math.dist(restored["position"], can["position"]) < 0.02
        [mug] = world.entities("sandbox", kind="prop", type="mug")

        smash(play, mug["id"])
        crate = spawn_in_sight(world, play, "crate", [0, 0, -1.2])
        smash(play, crate)
        wait_until(lambda: score(player) > 200, "the crate to be paid")
        assert score(player) == 450
    world.assert_audit_clean()
