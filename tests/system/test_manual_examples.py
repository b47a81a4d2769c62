"""Plays the rows and scripts that the manual adds to the default pack, after a reload."""

import pytest
from harness.manual import orders
from harness.pack import Pack
from harness.paths import ROOT
from harness.waiting import wait_until

CONTENT_PAGE = ROOT / "docs/making/content.md"
EXAMPLES_PAGE = ROOT / "docs/making/script-examples.md"


@pytest.fixture(scope="module")
def world(start_module_world, tmp_path_factory):
    pack = Pack(tmp_path_factory.mktemp("examples"))
    pack.set("maps/meadow", "creatures", [])
    started = start_module_world("--content", pack.folder)
    with started.new_player().play():  # so that the zone is running as the pack changes
        pack.add_from_page(CONTENT_PAGE)
        pack.add_from_page(EXAMPLES_PAGE)
        pack.set("stations", "workbench.recipes.0", "quick_club")
        assert started.admin.post("/admin/v1/content/reload").ok()["changed"]
    yield started
    started.assert_audit_clean()


def quest_of(player, key):
    [quest] = [each for each in player.get("/v1/me/quests").ok()["quests"] if each["quest"] == key]
    return quest


def test_a_new_recipe_species_and_quest_can_be_played(world):
    player = world.new_player()
    player.grant("wood", 1)
    player.teleport("meadow", [4, 0, 2])
    with player.play() as play:
        play.do("accept_quest", quest="batter_up")
        play.do("interact", target="workbench")
        play.do("craft", station="workbench", recipe="quick_club")
        play.do("interact", target="workbench")
        play.do("interact", target="workbench")
        wait_until(lambda: quest_of(player, "batter_up")["step"] == 1, "the second step")
        world.spawn("meadow", "creature", "mossling", [3, 0, 1], hp=1)
        play.do("hunt", target="mossling")
        wait_until(lambda: player.bag().get("sphere") == 4, "the reward")
    assert quest_of(player, "batter_up")["state"] == "completed"


def test_the_fishing_spot_and_the_shrine_do_what_the_page_says(world):
    player = world.new_player()
    with player.play() as play:
        wait_until(lambda: "bait" in player.bag(), "the starter kit")
        for order in orders(EXAMPLES_PAGE):
            play.do(order.pop("do"), **order)
        play.wait_for_event("script", name="bite")
        assert player.bag() in ({"bait": 2, "perch": 1}, {"bait": 2, "golden_carp": 1})

        def effects():
            [me] = play.wait_to_see(player_id=player.id, kind="player")
            return [each["effect"] for each in me.get("effects", [])]

        wait_until(lambda: "blessed" in effects(), "the blessing")
        counted = [{"progress": 1, "required": 3}]
        wait_until(lambda: quest_of(player, "pilgrim")["objectives"] == counted, "the signal")
        assert play.wait_for_event("script", name="prayed")["data"] == {"prayers": 1}
        assert play.do("prompt", target="shrine")["action"] == "Pray"
        assert play.attempt("interact", target="shrine")["code"] == "already_claimed"

        stranger = world.new_player()
        stranger.teleport("meadow", [34, 0, 20])
        with stranger.play() as strangers:
            strangers.wait_to_see(kind="object", type="shrine")
            assert "action" not in strangers.do("prompt", target="shrine")
            assert strangers.attempt("interact", target="shrine")["code"] == "no_access"
            play.do("set_access", target="shrine", access="everyone")
            wait_until(lambda: "action" in strangers.do("prompt", target="shrine"), "a prompt")

        play.do("demolish", target="shrine")
        assert not world.entities("meadow", type="shrine")
