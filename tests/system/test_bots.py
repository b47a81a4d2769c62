"""`paddock bots` against a real world."""

import json
import random
import shutil
from collections import Counter

import pytest

from harness.bots import (
    KIT,
    equip_bots,
    holdings,
    place,
    running_bots,
    sign_in_bot,
    things_done,
    yard_pack,
)
from harness.pack import REMOVED
from harness.programs import run_paddock
from harness.testimony import read_testimonies
from harness.waiting import wait_until

EVERYTHING = (
    *("accept_quest", "craft", "collect", "picked_up", "captured", "claim_tier", "break"),
    *("deposit", "withdraw", "drop", "equip", "claim_gift", "buy", "sell", "light_fire"),
    *("build", "demolish"),
)


def test_a_crowd_joins_walks_and_is_summed_up(world):
    process = run_paddock(
        "bots", "--url", world.url, "--count", "40", "--seconds", "2", "--scenario", "crowd"
    )
    assert process.returncode == 0, process.stderr
    summary = json.loads(process.stdout.splitlines()[-1])
    assert (summary["connected"], summary["disconnections"]) == (40, 0)
    assert summary["min_snapshots_per_s"] > 0
    assert summary["kbit_per_s_down"] > summary["kbit_per_s_up"] > 0
    assert summary["in_view"] > summary["near_players"] > 20
    assert summary["near_fresh_percent"] > 0


@pytest.fixture
def yard(tmp_path):
    """No loot changes hands by the clock, which it could do just as a bot leaves, untold."""
    pack = yard_pack(tmp_path)
    pack.set("rules", "harvest.earner_only_s", 0)
    return pack


def remove_scripts(pack):
    """Leaves nothing that came with them."""
    shutil.rmtree(pack.folder / "scripts")
    pack.write("data", [])


def assert_stored_as_told(world, testimony, pack):
    _, api = sign_in_bot(world, testimony.bot)
    expected = testimony.item_changes(pack)
    expected.update(KIT)
    assert holdings(api.get("/v1/me/inventory").ok()) == expected
    pals = api.get("/v1/me/pals").ok()["pals"] + api.get("/v1/me/pals/box").ok()["pals"]
    assert Counter(pal["id"] for pal in pals) == testimony.pal_changes()
    assert api.get("/v1/me").ok()["score"] == 100 * len(testimony.told("break"))


def test_world_bots_play_everything_and_their_record_adds_up_to_what_is_stored(
    start_world, yard, tmp_path
):
    dice = random.Random(2)
    objects = place("shopkeeper", 2, dice) + place("fire_pit", 4, dice)
    yard.write("maps/sandbox", yard.read("maps/sandbox") | {"objects": objects})
    world = start_world("--content", yard.folder)
    equip_bots(world, 24)
    record = tmp_path / "record.jsonl"
    record.touch()
    with running_bots(world, "--count", 24, "--seed", 7, "--record", record) as summary:
        for thing in EVERYTHING:
            wait_until(lambda: thing in things_done(record), f"a bot to be told of {thing}")

    world.assert_audit_clean()
    certain = [each for each in read_testimonies(record).values() if each.is_certain()]
    assert len(certain) > 12
    for testimony in certain:
        assert_stored_as_told(world, testimony, yard)
    assert summary["connected"] == 24 and summary["orders_done"] > summary["orders_failed"]
    assert 0 < summary["succeeded"]["set_look"] <= 24
    assert 0 < summary["input_delay_ms"] <= summary["input_delay_p99_ms"]
    spared = min(world.entities("sandbox", type="tree"), key=lambda tree: tree["position"][0])
    assert spared["hp"] == 2000


def test_a_hungry_bot_forages_and_eats_and_spends_its_points(start_world, yard, tmp_path):
    remove_scripts(yard)
    yard.set("attributes", "hunger.rate_per_s", -25)
    bushes = place("berry_bush", 30, random.Random(1))
    yard.write("maps/sandbox", yard.read("maps/sandbox") | {"nodes": bushes, "creatures": []})
    world = start_world("--content", yard.folder)
    equip_bots(world, 12)
    veteran, api = sign_in_bot(world, 0)
    world.admin.post(f"/admin/v1/players/{veteran}/xp", {"xp": 8}).ok()
    record = tmp_path / "record.jsonl"
    record.touch()
    with running_bots(world, "--count", 12, "--seed", 7, "--record", record) as summary:
        wait_until(lambda: "use_item" in things_done(record), "a bot to eat")
        wait_until(lambda: api.get("/v1/me").ok().get("spent_points"), "a bot to spend")
    tried = {deed.partition(":")[0] for deed in (*summary["succeeded"], *summary["failed"])}
    assert not tried & {"set_look", "claim_gift"}
    world.assert_audit_clean()


def night_yard(yard, creatures, hp):
    """Nothing but these creatures, which cannot be captured, so no bot hunts them unprovoked."""
    remove_scripts(yard)
    placed = {"creatures": place("duskmaw", creatures, random.Random(1)), "props": []}
    yard.write("maps/sandbox", yard.read("maps/sandbox") | placed)
    yard.set("species", "duskmaw.hp", hp)
    yard.set("species", "duskmaw.capture", REMOVED)
    return yard.folder


def test_an_attacked_bot_fights_back_and_takes_the_loot(start_world, yard):
    world = start_world("--content", night_yard(yard, creatures=6, hp=10))
    equip_bots(world, 3)
    apis = [sign_in_bot(world, number)[1] for number in range(3)]

    def has_gold(api):
        return holdings(api.get("/v1/me/inventory").ok())["gold"]

    with running_bots(world, "--count", 3, "--seed", 7):
        wait_until(lambda: any(map(has_gold, apis)), "a bot to pick up a duskmaw's gold")


def test_churning_bots_leave_and_return_and_outlast_the_gateway(start_world, tmp_path):
    def stays():
        return [len(each.told("left")) for each in read_testimonies(record).values()]

    world = start_world()
    record = tmp_path / "record.jsonl"
    record.touch()
    arguments = ("--count", 6, "--churn", 1, "--newcomers", 50, "--seed", 7, "--record", record)
    with running_bots(world, *arguments) as summary:
        wait_until(lambda: len(stays()) > 6 and max(stays()) > 1, "a newcomer, and a second stay")
        world.kill("gateway")
        world.wait_until_ready()
        known = len(stays())
        wait_until(lambda: len(stays()) > known, "another newcomer")
    assert summary["arrivals"] > summary["count"] == 6
    assert summary["departures"] > 0


def test_a_record_that_cannot_be_written_is_refused(tmp_path):
    process = run_paddock("bots", "--record", tmp_path / "missing" / "record.jsonl")
    assert process.returncode == 1
    assert "cannot write" in process.stderr


def test_an_unknown_activity_is_refused():
    process = run_paddock("bots", "--only", "trade,stampede")
    assert process.returncode == 2
    assert '"stampede"' in process.stderr


def test_an_unknown_scenario_is_refused():
    process = run_paddock("bots", "--scenario", "stampede")
    assert process.returncode == 2
    assert "crowd" in process.stderr
