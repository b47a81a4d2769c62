"""The installed C# package in a real world, on Mono. `scripts/check dotnet` runs this on .NET."""

import re

import pytest
from harness.pack import Pack
from harness.pals import party
from harness.paths import ROOT
from harness.sdk import chosen_runtime

SCENES = ROOT / "tests/csharp/Scenes.cs"
CAMP = {
    "no_building_m": 12,
    "givers": [{"key": "warden", "type": "warden", "position": [0, 4]}],
    "objects": [{"key": "shop", "type": "shopkeeper", "position": [-4, 4]}],
    "stations": [{"key": "bench", "type": "workbench", "position": [4, 4], "public": True}],
    "creatures": [{"key": "sprout", "type": "sprout", "position": [3, -6]}],
    "nodes": [
        {"key": "tree", "type": "tree", "position": [-3, 0]},
        {"key": "rock", "type": "rock", "position": [3, 0]},
    ],
}


@pytest.fixture(scope="module")
def csharp(tmp_path_factory):
    return chosen_runtime(tmp_path_factory.mktemp("csharp"))


@pytest.fixture(scope="module")
def world(start_module_world, tmp_path_factory):
    """New players start at a small camp, where all is quick and the sprout is sure to be caught."""
    pack = Pack(tmp_path_factory.mktemp("camp"))
    pack.write("maps/sandbox", pack.read("maps/sandbox") | CAMP)
    pack.set("species", "sprout.capture", {"base": 1, "threshold": 1})
    pack.set("recipes", "sphere.work", 30)
    pack.set("nodes", "berry_bush.hp", 1000000)
    for node, item, count in (("tree", "wood", 25), ("rock", "stone", 3)):
        drop = {"item": item, "chance_percent": 100, "min_count": count, "max_count": count}
        pack.set("nodes", f"{node}.drops", [drop])
        pack.set("nodes", f"{node}.hp", 1)
    for rule, value in {
        "world.start_map": "sandbox",
        "creatures.patrol_max_s": 600,
        "creatures.patrol_min_s": 600,
        "harvest.rolls_per_node": 1,
        "harvest.drop_delay_s": 0.1,
        "interaction.station_hold_s": 0.1,
        "capture.reveal_intro_s": 0.1,
        "capture.reveal_outro_s": 0.1,
    }.items():
        pack.set("rules", rule, value)
    return start_module_world("--content", pack.folder)


def test_the_console_client_captures_shops_builds_chats_and_trades(csharp, world):
    hero, friend = world.new_player(), world.new_player()
    output = csharp.run(csharp.example(), world.url, hero.device_id, friend.device_id)
    assert "captured a sprout\n" in output
    assert "heard on Near: A sprout for you, café friend?\n" in output

    [quest] = hero.get("/v1/me/quests").ok()["quests"]
    assert (quest["quest"], quest["state"]) == ("first_catch", "completed")
    [hut] = world.admin.get("/admin/v1/zones/sandbox/structures").ok()["structures"]
    assert (hut["owner"], hut["pieces"]) == (hero.id, 7)
    assert (hero.bag()["berry"], party(hero)["pals"], friend.bag()) == (0, [], {"berry": 1})
    assert [pal["species"] for pal in party(friend)["pals"]] == ["sprout"]
    world.assert_audit_clean()


@pytest.fixture(scope="module")
def scenes(csharp, world):
    world.spawn("sandbox", "prop", "crate", [60, 0, 66])
    world.spawn("sandbox", "node", "berry_bush", [58.8, 0, 60])
    return csharp.program("Scenes", SCENES)


@pytest.mark.parametrize("scene", re.findall(r"public static void (\w+)", SCENES.read_text()))
def test_a_scene(csharp, scenes, world, player, scene):
    player.grant("wood", 5)
    player.teleport("sandbox", [60, 0, 60])
    assert f"{scene} passed" in csharp.run(scenes, world.url, player.device_id, scene)
