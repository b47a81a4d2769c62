"""Scripts in a running world: the guide's code, the default pack's, and the author's loop. The
zone's unit tests have the rules themselves."""

import json
import re
import subprocess

import pytest
from harness.manual import orders
from harness.pack import Pack
from harness.paths import BIN, CONTENT, ROOT
from harness.programs import environment
from harness.waiting import wait_until

GUIDE = ROOT / "docs/making/scripts.md"
SHOP, FIRE_PIT, BEACON = [-8, 0, 8], [9, 0, 10.5], [-3, 0, 14]


def paddock(*arguments):
    command = [BIN / "paddock", *arguments]
    return subprocess.run(command, env=environment(), capture_output=True, text=True)


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return Pack(tmp_path_factory.mktemp("lua"))


@pytest.fixture(scope="module")
def world(start_module_world, pack):
    started = start_module_world("--content", pack.folder)
    yield started
    started.assert_audit_clean()


def player_at(world, position, **items):
    player = world.new_player()
    player.teleport("meadow", position)
    for item, count in items.items():
        player.grant(item, count)
    return player


def own(play, player):
    return play.wait_to_see(player_id=player.id, kind="player")[0]


def test_the_shopkeeper_buys_and_sells_for_gold(world):
    """SCRIPT-3, SCRIPT-4, SCRIPT-6"""
    player = player_at(world, SHOP, wood=30)
    with player.play() as play:
        assert play.do("prompt", target="shopkeeper")["action"] == "Trade"
        play.do("interact", target="shopkeeper")
        assert {"item": "sphere", "price": 12} in play.events("script", name="shop")[0]["data"][
            "sells"
        ]
        play.do("command", name="sell", args={"item": "wood", "count": 25})
        play.do("command", name="buy", args={"item": "sphere", "count": 2})
        for args, code in [
            ({"item": "sphere"}, "not_enough_items"),
            ({"item": "gold"}, "out_of_range"),
        ]:
            assert play.attempt("command", name="buy", args=args)["code"] == code
        misspelt = play.attempt("command", name="buy", args={"itme": "sphere"})
        assert misspelt["code"] == "unknown_field" and '"itme"' in misspelt["detail"]
        play.do("walk", to=[0, 0])
        assert play.attempt("command", name="sell", args={"item": "wood"})["code"] == "out_of_reach"
    assert player.bag() == {"wood": 5, "gold": 1, "sphere": 2}
    moves = world.admin.get(f"/admin/v1/players/{player.id}/history").body.decode()
    assert "script:shop.lua" in moves


def test_the_gift_is_paid_once_a_day(world):
    """SCRIPT-5"""
    player = world.new_player()
    for code in ("", "already_claimed"):
        with player.play() as play:
            assert play.attempt("command", name="claim_gift").get("code", "") == code
    assert player.bag() == {"gold": 20, "berry": 3}


def test_others_see_a_players_look_and_none_of_their_own_data(world):
    """DATA-1"""
    ann, ben = player_at(world, [3, 0, -8]), player_at(world, [5, 0, -8])
    with ann.play() as anns, ben.play() as bens:
        anns.do("command", name="claim_gift")
        anns.do("set_data", key="look", value={"hat": 2})
        assert anns.attempt("set_data", key="title", value="King")["code"] == "not_writable"
        wait_until(lambda: own(bens, ann)["data"] == {"look": {"hat": 2}}, "the look to be seen")
        assert own(anns, ann)["data"] == anns.do("fetch", name="data")["data"]
        assert own(anns, ann)["data"].keys() == {"look", "last_gift"}


def test_a_fire_pit_takes_wood_warms_those_near_and_burns_on_through_a_restart(world):
    """SCRIPT-6, SCRIPT-7, DATA-2"""
    player = player_at(world, FIRE_PIT, wood=4)
    with player.play() as play:
        assert play.do("prompt", target="fire_pit")["action"] == "Light with 3 wood"
        play.do("interact", target="fire_pit")
        assert play.attempt("interact", target="fire_pit")["code"] == "not_enough_items"
        wait_until(lambda: own(play, player)["effects"], "the warmth")
        world.admin.post("/admin/v1/zones/meadow/save").ok()
        world.kill("sim-node-1")
        play.wait_for_event("joined", count=2)
        wait_until(lambda: play.seen(type="fire_pit", mode=2), "the fire")
    assert player.bag() == {"wood": 1}


def test_the_beacon_pays_each_helper_once_when_all_together_have_brought_enough(world):
    """DATA-2"""
    ann, ben, idler = (player_at(world, BEACON, wood=90) for _ in range(3))

    def set_hour(hour, mode):
        world.admin.post("/admin/v1/clock", {"hour": hour}).ok()
        wait_until(lambda: anns.seen(type="beacon", mode=mode), "the beacon to follow the clock")

    with ann.play() as anns, ben.play() as bens, idler.play() as idlers:
        set_hour(12, mode=1)
        assert anns.attempt("interact", target="beacon")["code"] == "not_usable"
        set_hour(18, mode=2)
        for _ in range(5):
            anns.send("interact", target="beacon")
            assert bens.do("interact", target="beacon") and anns.next_done()["ok"]
        idlers.wait_for_event(
            "script", name="beacon", data={"open": True, "wood": 100, "goal": 100}
        )
        codes = [
            play.attempt("interact", target="beacon").get("code") for play in (anns, anns, idlers)
        ]
        assert codes == [None, "already_claimed", "goal_reached"]
        set_hour(1, mode=1)
    assert ann.bag() == {"wood": 40, "gold": 50, "sphere": 2}
    wait_until(
        lambda: not world.admin.get("/admin/v1/world/data").ok()["entries"], "the clearing up"
    )


def test_a_bosss_fall_reaches_the_feed_and_the_25th_kill_earns_a_title(world):
    """SCRIPT-2, FEED-1"""
    player = world.new_player()
    player.teleport("sandbox", [0, 0, 0])
    world.admin.post(f"/admin/v1/players/{player.id}/transact", {"set": {"kills": 24}}).ok()

    def events():
        found = world.admin.get("/admin/v1/events?last=50").ok()["events"]
        return {each["name"]: each["data"] for each in found}

    with player.play() as play:
        play.do("hunt", target=world.spawn("sandbox", "creature", "barrowhorn", [0, 0, 3], hp=1))
        play.wait_for_event("script", name="achievement")
        wait_until(
            lambda: own(play, player)["data"] == {"kills": 25, "title": "Hunter"}, "the title"
        )
    wait_until(lambda: {"boss_down", "achievement"} <= events().keys(), "the feed")
    assert events()["boss_down"] == {"species": "barrowhorn", "level": 1, "hunters": 1}


def test_an_error_shows_in_the_log_and_to_admins_and_a_bad_script_refuses_the_reload(world, pack):
    """SCRIPT-1, SCRIPT-8"""
    script = pack.folder / "scripts/oops.lua"
    with world.new_player().play() as play:
        script.write_text('paddock.command("oops", {}, function()\n  return nothing.here\nend)\n')
        assert world.admin.post("/admin/v1/content/reload").ok()["changed"]
        play.wait_for_event("content")
        for _ in range(3):
            assert play.attempt("command", name="oops")["code"] == "script_error"
        script.write_text("\npaddock.on('jion', print)")
        refused = world.admin.post("/admin/v1/content/reload")
        script.unlink()
    assert refused.problem[1] == "bad_pack"
    assert '"file":"scripts/oops.lua","line":2' in refused.body.decode()
    [error] = world.admin.get("/admin/v1/zones/meadow/scripts").ok()["errors"]
    assert (error["file"], error["line"], error["count"]) == ("scripts/oops.lua", 2, 3)
    [logged] = [line for line in world.log().splitlines() if "a script failed" in line]
    assert "nothing" in logged and "stack traceback" in logged
    assert "nothing.here" not in world.api.get("/v1/content").body.decode()


def test_the_guides_code_does_what_the_guide_says(world, pack):
    """The last of this file's tests on its world, since it changes the pack."""
    pack.add_from_page(GUIDE)
    world.admin.post("/admin/v1/content/reload").ok()
    player = world.new_player()
    with player.play() as play:
        play.wait_for_event("script", name="welcome")
        for order in orders(GUIDE):
            play.do(order.pop("do"), **order)
        play.wait_for_event("script", name="thanks", data={"count": 2})
        play.wait_for_event("script", name="wish", data={"total": 1})
        assert play.attempt("interact", target="well")["code"] == "not_ready"
    assert player.bag() == {"gold": 9, "sphere": 2}


def test_a_new_pack_has_the_annotations_and_the_reference_is_current(tmp_path):
    assert paddock("content", "new", tmp_path / "pack").returncode == 0
    assert (tmp_path / "pack/schemas/paddock.lua").read_text() == paddock(
        "content", "annotations"
    ).stdout
    assert json.loads((tmp_path / "pack/.luarc.json").read_text())
    assert (tmp_path / "pack/scripts/shop.lua").read_bytes() == (
        CONTENT / "scripts/shop.lua"
    ).read_bytes()
    current = paddock("content", "reference").stdout
    assert (ROOT / "docs/reference/script-reference.md").read_text() == current


def test_a_script_counts_in_the_hash_however_it_was_saved(tmp_path):
    """SCRIPT-1"""
    pack = Pack(tmp_path)
    text = "-- Żółw\nlocal words = [[a\nb]]\nassert(#words == 3)\n"

    def check(saved):
        (pack.folder / "scripts/extra.lua").write_bytes(saved)
        result = paddock("content", "check", pack.folder)
        return (result.stdout + result.stderr).splitlines()[0]

    clean = check(text.encode())
    assert clean.startswith("ok") and check(f"{text}\n".encode()) != clean
    for encoding in ("utf-8-sig", "utf-16"):
        assert check(text.replace("\n", "\r\n").encode(encoding)) == clean
    assert check(b"\n-- caf\xe9\n").startswith("scripts/extra.lua: line 2")
    [shown] = re.findall(r"^scripts/welcome.lua(.*)", GUIDE.read_text(), re.MULTILINE)
    assert check(b'paddock.on("jion", print)') == f"scripts/extra.lua{shown}"
