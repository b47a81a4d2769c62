"""Dungeon runs, each in a zone instance of its own."""

import json
import math

from harness.pack import Pack
from harness.paths import CONTENT
from harness.waiting import wait_until

WAY_BACK = (-20, -66)


def at_the_entrance(world):
    player = world.new_player()
    player.grant("iron_maul", 1)
    player.teleport("meadow", [WAY_BACK[0], 0, WAY_BACK[1]])
    return player


def is_outside(joined):
    x, _, z = joined["position"]
    return joined["map"] == "meadow" and math.dist((x, z), WAY_BACK) < 0.1


# DUN-1, DUN-9, GEN-2
def test_dun_1_dun_9_and_gen_2_a_clear_is_recorded_and_a_crashed_run_is_not(start_world, tmp_path):
    pack = Pack(tmp_path)
    pack.set("dungeons", "old_barrow.required_level", 1)
    pack.make_creatures_plain()
    pack.set("species", "barrowhorn.hp", 120)
    pack.set("species", "fleece.hp", 50)
    pack.set("rules", "player.combat_s", 0)  # so that the owner can go straight back in
    world = start_world("--content", pack.folder)
    owner, guest = at_the_entrance(world), at_the_entrance(world)
    script = (CONTENT.parent / "examples/dungeon.jsonl").read_text().splitlines()
    enter, *rest = [json.loads(line) for line in script]

    with owner.play() as ann, guest.play() as ben:
        assert ann.do(enter.pop("do"), **enter)["map"] == "old_barrow"
        wait_until(lambda: ben.seen(kind="portal"), "a portal")
        ben.do("travel", target="portal")
        assert ben.events("joined")[-1]["zone"] == ann.events("joined")[-1]["zone"]
        for order in rest:
            ann.do(order.pop("do"), **order)
        assert is_outside(ann.events("joined")[-1])
        assert ben.wait_for_event("run", status="succeeded")["branch"] == "shortcut"
        ben.do("travel", target="portal")
        wait_until(lambda: not world.sql("SELECT id FROM world.runs"), "the instance to close")

        ann.do("travel", target="entrance")
        joins = len(ann.events("joined"))
        world.kill("sim-node-1")
        assert is_outside(ann.wait_for_event("joined", count=joins + 1))

    world.assert_audit_clean()
    for member in owner, guest:
        (record,) = member.get("/v1/me/dungeons").ok()["records"]
        assert record.pop("best_time_s") > 0
        assert record == {
            "dungeon": "old_barrow",
            "clears": 1,
            "fails": 0,
            "kills": 3,
            "rewards": 3,
            "last_branch": "shortcut",
        }
        assert member.bag()["crystal"] == 3


def test_a_client_predicts_a_barrier_that_stood_before_it_came(start_world, tmp_path):
    pack = Pack(tmp_path)
    pack.set("dungeons", "old_barrow.required_level", 1)
    world = start_world("--content", pack.folder)
    with at_the_entrance(world).play() as ann:
        ann.do("travel", target="entrance")
        ann.do("walk", to=[0, -4])
        before = ann.do("statistics")["large_corrections"]
        assert ann.attempt("walk", to=[0, 8])["code"] == "stuck"
        # A client that lacked the gate would be put back at each of some 30 snapshots a second.
        assert ann.do("statistics")["large_corrections"] - before < 10
