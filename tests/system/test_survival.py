"""Effects, meters, using items and stat points, with real processes. The zone's unit tests have the
rules themselves."""

import os
import signal
from contextlib import closing

import psycopg2
import pytest
from harness.pack import Pack
from harness.waiting import wait_until

WAITS_FOR_A_LOCK = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


@pytest.fixture(scope="module")
def world(start_module_world, tmp_path_factory):
    """Hunger does not drift here, so it counts the berries that have had their effect."""
    pack = Pack(tmp_path_factory.mktemp("survival"))
    pack.set("attributes", "hunger.rate_per_s", 0)
    started = start_module_world("--content", pack.folder, "--sim-nodes", 2)
    yield started
    started.assert_audit_clean()


def own(play, player):
    return wait_until(lambda: play.seen(player_id=player.id, kind="player"), "their character")[0]


def hunger(play, player):
    return own(play, player).get("attributes", {}).get("hunger")


def order(play, player, action, **body):
    path = f"/admin/v1/zones/sandbox/characters/{own(play, player)['id']}/{action}"
    return player.world.admin.post(path, body)


def in_sandbox(world):
    player = world.new_player()
    player.teleport("sandbox", [0, 0, 0])
    return player


def test_an_owners_attribute_reaches_no_other_client(world):
    """ATTR-1"""
    ann, ben = in_sandbox(world), in_sandbox(world)
    with ann.play() as anns, ben.play() as bens:
        order(anns, ann, "meters", meter="hunger", value=42).ok()
        order(anns, ann, "effects", effect="chill").ok()
        wait_until(lambda: hunger(anns, ann) == 42, "the meter")
        wait_until(lambda: own(bens, ann).get("effects"), "the effect to be seen")
        assert hunger(bens, ann) is None and hunger(bens, ben) == 100
        assert order(anns, ann, "effects", effect="nothing").json["code"] == "unknown_effect"


@pytest.mark.parametrize("victim", ["sim-node", "inventory", "gateway", "world", "client"])
def test_a_kill_while_the_cost_is_being_stored_gives_one_effect_for_one_item(world, victim):
    """USE-1. A lock holds the transaction, which may still commit once the victim is dead."""
    player = in_sandbox(world)
    player.grant("berry", 3)
    with player.play() as play:
        order(play, player, "meters", meter="hunger", value=20).ok()
        world.admin.post("/admin/v1/zones/sandbox/save").ok()
        name = world.zones()["sandbox"]["node"] if victim == "sim-node" else victim
        with closing(psycopg2.connect(world.database_url)) as lock:
            lock.cursor().execute("LOCK inventory.characters IN EXCLUSIVE MODE")
            play.send("use_item", index=0)
            wait_until(lambda: world.sql(WAITS_FOR_A_LOCK), "the cost to be on its way")
            if victim == "client":
                play.process.terminate()
            else:
                os.kill(world.pid(name), signal.SIGKILL)
        world.wait_until_ready()
        wait_until(lambda: player.bag()["berry"] == 2, "the cost")
        play.kill()
    with player.play() as play:
        wait_until(lambda: hunger(play, player) == 30, "the effect")
        play.do("use_item", index=0)
        assert (hunger(play, player), player.bag()["berry"]) == (40, 1)


def test_signing_out_travelling_and_a_zones_move_neither_cure_nor_restart(world):
    """FX-7"""
    player = in_sandbox(world)
    player.grant("berry_stew", 1)

    def remaining(play):
        [effect] = wait_until(lambda: own(play, player).get("effects"), "the effect")
        assert (effect["effect"], effect["stacks"]) == ("well_fed", 1)
        return effect["remaining_s"]

    with player.play() as play:
        order(play, player, "meters", meter="hunger", value=10).ok()
        play.do("use_item", index=0)
        wait_until(lambda: remaining(play) < 298, "the effect to have run a little")
    stored = wait_until(
        lambda: (found := world.admin.get(f"/admin/v1/players/{player.id}").ok())["online"] is False
        and found["location"]["status"]
    )
    assert stored["attributes"] == [{"attribute": "hunger", "value": 50, "max": 100}]
    with player.play() as play:
        assert remaining(play) < 298.5
        world.admin.post("/admin/v1/zones/sandbox/drain").ok()
        play.wait_for_event("joined", count=2)
        assert remaining(play) < 298.5
        player.teleport("meadow", [0, 0, 0])
        play.wait_for_event("joined", zone="meadow")
        assert remaining(play) < 298.5 and hunger(play, player) == 50


def test_stat_points_are_stored_audited_exported_and_erased(world):
    """ATTR-4: level 2 has earned three."""
    player = world.new_player()
    path = f"/admin/v1/players/{player.id}"
    world.admin.post(f"{path}/xp", {"xp": 8}).ok()
    with player.play() as play:
        play.do("spend_points", stat="hp", points=2)
        wait_until(lambda: own(play, player)["max_hp"] == 330, "the zone to know")
    for stat, code in [("hp", "not_enough_points"), ("defence", "unknown_stat")]:
        refused = player.post("/v1/me/stats/spend", {"stat": stat, "points": 2})
        assert refused.json["code"] == code
    spent = [{"stat": "hp", "points": 2}]
    assert player.get("/v1/me").ok()["stat_points"] == 1
    assert world.admin.get(path).ok()["progress"]["spent_points"] == spent
    assert b"hp 2" in world.admin.get(f"{path}/export").body

    world.sql(
        "UPDATE inventory.characters SET spent_points = 'hp 4' WHERE player_id = %s", player.id
    )
    assert "has spent 4 stat points, but has earned 3" in str(world.audit()["problems"])
    world.admin.request("DELETE", path).ok()
    rows = "SELECT 1 FROM inventory.spent_points WHERE player_id = %s"
    wait_until(lambda: not world.sql(rows, player.id), "the points to be erased")
