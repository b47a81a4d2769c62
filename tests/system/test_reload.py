"""Reloading the content pack across a cluster. The tests share one world, and each leaves its
folder valid and reloaded."""

import json
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

import pytest
from harness.bus import Cluster
from harness.pack import REMOVED, Pack
from harness.programs import frozen, run_paddock
from harness.waiting import wait_until
from harness.world import World


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return Pack(tmp_path_factory.mktemp("reload"))


@pytest.fixture(scope="module")
def world(pack):
    started = World(pack.folder.parent, "--content", pack.folder, "--sim-nodes", 2, "--gateways", 2)
    try:
        started.start()
        yield started
        started.assert_audit_clean()
    finally:
        started.close()
        shutil.rmtree(started.data / "postgres", ignore_errors=True)


@contextmanager
def changes_undone(pack):
    files = {path: path.read_bytes() for path in pack.folder.rglob("*.json")}
    try:
        yield
    finally:
        for path, text in files.items():
            path.write_bytes(text)


def reload(world):
    return world.admin.post("/admin/v1/content/reload")


def hashes(world):
    """What each process tells the registry."""
    return {node["content"] for node in world.nodes().values()}


def add_item(pack, id, key):
    pack.write("items", [{"id": id, "key": key, "name": key, "weight": 1}, *pack.read("items")])


def test_new_numbers_reach_everyone_and_disconnect_nobody(world, pack):
    player = world.new_player()
    player.teleport("sandbox", [0, 0, 0])
    sprout = world.spawn("sandbox", "creature", "sprout", [30, 0, 0], hp=50)
    assert reload(world).ok()["changed"] is False
    with player.play() as play:
        pack.set("rules", "player.base_stats.hp", 777)
        pack.set("species", "sprout.hp", 400)
        answer = reload(world).ok()
        assert answer["changed"] and len(answer["running"] + answer["behind"]) == 11

        play.wait_for_event("content", hash=answer["hash"])
        wait_until(
            lambda: play.events("progress")[-1]["stats"]["hp"] == 777, "the player's new stats"
        )
        assert world.entities("sandbox", id=sprout)[0]["hp"] == 200
        play.do("walk", to=[2, 0])
        assert len(play.events("joined")) == 1 and not play.events("disconnected")

    wait_until(lambda: hashes(world) == {answer["hash"]}, "the registry to have the hash")
    assert world.api.get("/v1/content").ok()["hash"] == answer["hash"]
    assert world.health("pals").get("/healthz").ok()["content"] == answer["hash"]
    metric = f'paddock_content_pack{{hash="{answer["hash"]}"}} 1'
    assert metric.encode() in world.health("sim-node-2").get("/metrics").body


def test_a_bad_pack_is_refused_whole_with_each_line(world, pack):
    before = world.api.get("/v1/content").ok()["hash"]
    with changes_undone(pack):
        pack.set("items", "axe.wieght", 1)
        pack.set("recipes", "sphere.materials.1.item", "stoen")
        for file in ("items", "recipes"):
            (pack.folder / f"{file}.json").write_text(json.dumps(pack.read(file), indent=1))
        (pack.folder / "sites.json").write_text('[\n{"id": 1,\n oops}]')
        answer = reload(world)
        assert (answer.status, answer.json["code"]) == (422, "bad_pack")
        command = ("content", "reload", "--port", str(world.port), "--data")
        checked = run_paddock("content", "check", pack.folder).stderr.splitlines()
        [misspelt] = [line for line in checked if line.startswith("items.json")]
        assert misspelt in run_paddock(*command, world.data).stderr.splitlines()
        assert "the same --data" in run_paddock(*command, pack.folder).stderr
        blamed = {
            each["file"]: (pack.folder / each["file"]).read_text().splitlines()[each["line"] - 1]
            for each in answer.json["problems"]
        }
    assert {file: line.strip(" ,") for file, line in blamed.items()} == {
        "items.json": '"wieght": 1',
        "recipes.json": '"item": "stoen"',
        "sites.json": "oops}]",
    }
    assert world.api.get("/v1/content").ok()["hash"] == before


def test_a_reload_warns_as_a_check_does_whether_or_not_it_is_refused(world, pack):
    def warnings(status, *arguments):
        result = run_paddock("content", *arguments)
        assert result.returncode == status
        return [line for line in result.stderr.splitlines() if ": warning: " in line]

    command = ("reload", "--port", str(world.port), "--data", world.data)
    unread = pack.folder / "scripts/fishing.lua.txt"
    unread.touch()
    try:
        [warning] = warnings(0, "check", pack.folder)
        assert warning.startswith("scripts/fishing.lua.txt: ")
        assert warnings(0, *command) == [warning]
        with changes_undone(pack):
            pack.set("items", "axe.wieght", 1)
            assert warnings(1, *command) == [warning]
    finally:
        unread.unlink()


@pytest.mark.parametrize(
    "file, path, value, place",
    [
        ("containers", "small_box.slots", 1, "small_box.slots"),
        ("items", "wood.id", 4242, "wood.id"),
        ("maps/sandbox", "size_m", 300, "size_m"),
        ("maps/sandbox", "key", "beach", ""),
        ("quests", "first_catch.steps.craft", REMOVED, "first_catch.steps"),
        ("quests", "first_catch.steps.0.objectives.0", REMOVED, "first_catch.steps[0].objectives"),
        ("rules", "inventory.bag_slots", 2, "inventory.bag_slots"),
        ("species", "sprout.dex_tiers.0", REMOVED, "sprout.dex_tiers"),
    ],
)
def test_a_change_that_would_orphan_stored_data_is_refused(world, pack, file, path, value, place):
    with changes_undone(pack):
        pack.set(file, path, value)
        (problem,) = reload(world).json["problems"]
    assert (problem["file"], problem["place"]) == (f"{file}.json", place)
    assert problem["cause"].startswith("can")


def test_script_7_an_objective_cannot_change_its_signal(world, pack):
    step = {"key": "light", "objectives": [{"kind": "script", "signal": "lit"}]}
    quest = {"id": 900, "key": "signalled", "name": "Signalled", "steps": [step]}
    pack.write("quests", [*pack.read("quests"), quest])
    reload(world).ok()
    with changes_undone(pack):
        pack.set("quests", "signalled.steps.0.objectives.0.signal", "doused")
        (problem,) = reload(world).json["problems"]
    assert problem["place"] == "signalled.steps[0].objectives"


def test_new_ground_restarts_the_zone_and_keeps_the_session(world, pack):
    player = world.new_player()
    player.teleport("sandbox", [-20, 0, 7])
    with player.play() as play:
        pack.set("maps/sandbox", "obstacles", [{"position": [-40, 0, 0], "size": [2, 2, 2]}])
        answer = reload(world).ok()
        again = play.wait_for_event("joined", count=2)
        play.wait_for_event("content", hash=answer["hash"])
        assert again["position"] == pytest.approx([-20, 0, 7], abs=0.1)
        assert not play.events("disconnected")


def test_a_changed_file_restarts_only_the_zones_that_use_it(world, pack):
    def restarted_by(file, contents):
        for name in lasting:
            world.admin.post(f"/admin/v1/zones/{name}/save").ok()
        before = world.zones()
        (pack.folder / file).write_bytes(contents)
        reload(world).ok()
        for name in lasting:
            world.admin.post(f"/admin/v1/zones/{name}/save").ok()
        return {name for name in lasting if world.zones()[name]["epoch"] != before[name]["epoch"]}

    lasting = {name for name, zone in world.zones().items() if not zone["is_instance"]}
    house = (pack.folder / "meshes/house.obj").read_bytes()
    assert restarted_by("meshes/house.obj", house + b"v 0 9 0\nf 1 2 -1\n") == {"meadow"}
    ground = {"file": "ground.r16", "preset": "plain", "size": {"x": 200, "y": 1, "z": 200}}
    pack.set("maps/sandbox", "heightmap", ground)
    assert restarted_by("ground.r16", bytes(2 * 3 * 3)) == {"sandbox"}
    assert restarted_by("ground.r16", b"\1" + bytes(2 * 3 * 3 - 1)) == {"sandbox"}


def test_an_op_waits_for_a_service_that_slept_through_the_reload(world, pack):
    player = world.new_player()
    add_item(pack, 3001, "late_item")
    path = f"/admin/v1/players/{player.id}/items"

    def grant():
        """Nothing if the gateway gave up on the service, as it does once that has slept for 5 s."""
        response = world.admin.post(path, {"item": "late_item", "count": 3}, key="late")
        return None if response.status in (503, 504) else response

    def is_logged():
        """An admin's op is sent as soon as it is in the log."""
        return world.sql("SELECT id FROM accounts.admin_log WHERE path = %s", path)

    with ThreadPoolExecutor() as pool:
        with frozen(world.pid("inventory")):
            answer = reload(world).ok()
            granted = pool.submit(wait_until, grant, "an answer to the grant")
            wait_until(is_logged, "the op to be sent")
        assert "inventory" in answer["behind"]
        granted.result().ok()
    assert player.bag() == {"late_item": 3}


def test_a_process_that_leaves_the_registry_during_a_reload_is_still_accounted_for(world, pack):
    add_item(pack, 3004, "missed_item")
    world.wait_until_ready()
    names = sorted(world.nodes())
    # The silent service draws the reload out, and a frozen `up` restarts nothing.
    with ThreadPoolExecutor() as pool, frozen(world.process.pid, world.pid("inventory")):
        # Once one is refused, the other is known to be under way.
        rivals = as_completed([pool.submit(reload, world) for _ in range(2)])
        assert next(rivals).result().problem == (409, "pack_conflict")
        leaver = world.pid("crafting")
        os.kill(leaver, signal.SIGTERM)
        answer = next(rivals).result().ok()
    wait_until(lambda: world.pid("crafting") != leaver, "it to be restarted")
    world.wait_until_ready()
    assert sorted(answer["running"] + answer["behind"]) == names
    assert "inventory" in answer["behind"]
    wait_until(lambda: hashes(world) == {answer["hash"]}, "both to catch up")


def test_children_that_restart_on_a_half_edited_folder_run_the_clusters_pack(world, pack):
    current = reload(world).ok()["hash"]
    with changes_undone(pack):
        pack.set("rules", "player.base_stats.hp", 1)
        world.kill("world")
        world.kill("inventory")
        wait_until(lambda: world.log().count("folder differs") == 2, "both to set the folder aside")
        (pack.folder / "items.json").write_text("[{")
        for name in ("world", "gateway", "sim-node-1"):
            world.kill(name)
        world.wait_until_ready()
        wait_until(lambda: hashes(world) == {current}, "everyone to run the stored pack")
        assert world.api.get("/v1/content").ok()["hash"] == current
        assert world.new_player().get("/v1/me").ok()["stats"]["hp"] > 1
    assert "cannot start" not in world.log()


def test_a_restart_that_would_orphan_stored_data_must_be_forced(world, pack):
    player = world.new_player()
    with changes_undone(pack):
        add_item(pack, 3002, "passing_item")
        with_item = reload(world).ok()["hash"]
        player.grant("passing_item", 3)
    assert "cannot be removed" in reload(world).json["problems"][0]["cause"]

    world.stop()
    with changes_undone(pack):
        pack.set("dungeons", "0.id", 4242)
        pack.set("maps/sandbox", "id", 4242)
        refused = run_paddock(
            "up", "--data", world.data, "--port", world.port, "--content", pack.folder
        )
    said = refused.stdout + refused.stderr
    assert refused.returncode == 1 and "--force-content" in said
    assert "passing_item: cannot be removed" in said
    assert f"{pack.read('dungeons')[0]['key']}.id: cannot change" in said
    assert "maps/sandbox.json: id: cannot change" in said

    world.start("--force-content")
    assert world.api.get("/v1/content").ok()["hash"] != with_item
    add_item(pack, 3002, "passing_item")
    assert reload(world).ok()["hash"] == with_item
    assert player.bag() == {"passing_item": 3}
    assert world.sql("SELECT count(*) FROM world.pack_parts") == world.sql(
        "SELECT parts FROM world.packs"
    )


def test_a_backup_carries_the_pack(world, pack, database_url, tmp_path):
    add_item(pack, 3003, "saved_item")
    saved = reload(world).ok()["hash"]
    file = tmp_path / "world.backup"
    assert run_paddock("backup", "--data", world.data, file).returncode == 0
    assert run_paddock("restore", "--database-url", database_url, file).returncode == 0
    with Cluster(database_url) as cluster:
        cluster.launch("world", "--content-revision=")
        cluster.wait_until_ready("world")
        assert cluster.health("world").get("/healthz").ok()["content"] == saved


def test_what_players_have_saved_under_an_attribute_or_points_is_kept(world, pack):
    luck = {"id": 50, "key": "luck", "name": "Luck", "kind": "stat"}
    with changes_undone(pack):
        pack.write("attributes", [*pack.read("attributes"), luck])
        reload(world).ok()
        pack.write(
            "attributes", [*pack.read("attributes")[:-1], luck | {"kind": "meter", "max": 1}]
        )
        pack.set("levels", "stat_points", 2)
        pack.set("items", "gold.stack_cap", 5)
        refusal = reload(world).body.decode()
        for part in ("luck.kind", "cannot change", "stat_points", "gold.stack_cap", "be lowered"):
            assert part in refusal
    pack.write("attributes", [*pack.read("attributes"), luck])
    reload(world).ok()
