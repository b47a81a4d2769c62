"""Building through every real process: a group's access, a collapse, and their replay."""

import shutil
import subprocess
from types import SimpleNamespace

import pytest

from harness.pack import Pack
from harness.paths import BIN
from harness.programs import environment
from harness.social import form_group
from harness.waiting import PATIENCE_S, wait_until

ZONE = "sandbox"
WOOD = 20


@pytest.fixture(scope="module")
def site(start_module_world, tmp_path_factory):
    """A recorded world in which one punch sets off a barrel, and that destroys any wood near it."""
    folder = tmp_path_factory.mktemp("houses")
    pack = Pack(folder)
    pack.set("materials", "wood.hp", 5)
    pack.set("props", "barrel.threshold", 2000)
    zones = folder / "zones"
    world = start_module_world("--content", pack.folder, PADDOCK_RECORD_ZONES=str(zones))
    return SimpleNamespace(world=world, pack=pack.folder, zones=zones)


def arrive(world, position):
    player = world.new_player()
    player.teleport(ZONE, position)
    player.grant("wood", WOOD)
    return player


def build_loft(play, player, x, z):
    """A floor on one wall, with a chest on it that holds 5 wood. Gives the structure."""
    player.grant("stone", 2)
    structure = play.do("build", piece="stone_foundation", position=[x, 0, z])["structure"]
    play.do("build", piece="wood_wall", structure=structure, cell=[0, 0, 0], side="north")
    play.do("build", piece="wood_floor", structure=structure, cell=[0, 1, 0])
    chest = play.do("build", piece="chest", position=[x, 3.2, z - 1])
    player.teleport(ZONE, [x, 3.2, z + 0.5])
    wait_until(lambda: play.seen(id=chest["id"]), "the chest")
    play.do("interact", target=chest["id"])
    play.do("deposit", index=0, count=5)
    player.teleport(ZONE, [x, 0, z + 4])
    return structure


def test_build_8_a_group_shares_an_absent_owners_house_and_the_zone_replays(site, tmp_path):
    world = site.world
    ann, ben = arrive(world, [60, 0, 64]), arrive(world, [64, 0, 60])
    with ann.play() as play:
        structure = build_loft(play, ann, 60, 60)
    wall = {"piece": "wood_wall", "structure": structure, "cell": [0, 0, 0], "side": "east"}
    with ben.play() as play:
        assert play.attempt("build", **wall)["code"] == "no_access"
        group = form_group(ben, ann)
        built = wait_until(lambda: play.attempt("build", **wall).get("id"), "the group's access")
        ann.post(f"/v1/groups/{group}/leave", {}).ok()
        wait_until(lambda: play.attempt("repair", target=built)["code"] == "no_access", "its end")
    world.admin.request("DELETE", f"/admin/v1/zones/{ZONE}/entities/{built}").ok()
    assert ben.bag()["wood"] == WOOD

    with ann.play() as play:
        barrel = world.spawn(ZONE, "prop", "barrel", [60, 0, 63])
        wait_until(lambda: play.seen(id=barrel), "the barrel")
        play.do("attack", target=barrel)
        wait_until(lambda: play.seen(kind="item", type="wood"), "the chest to fall and spill")
    world.assert_audit_clean()

    for recording in site.zones.glob(f"{ZONE}.*"):
        copy = shutil.copy(recording, tmp_path)
        result = subprocess.run(
            [BIN / "paddock-sim-node", "replay", copy, "--content", site.pack],
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
            env=environment(MALLOC_PERTURB_="165"),
        )
        assert result.returncode == 0, result.stdout + result.stderr
