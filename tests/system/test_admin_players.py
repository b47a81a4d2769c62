"""What admins see of players and zones, and do to them."""

import re
import uuid

import pytest
from harness.admin import new_admin, pages
from harness.api import Api
from harness.raw_client import CLOSE, RawClient
from harness.waiting import wait_until


def act(player, action, **body):
    return player.world.admin.post(f"/admin/v1/players/{player.id}/{action}", body)


def inspect(player):
    return player.world.admin.get(f"/admin/v1/players/{player.id}").ok()


def remove(world, zone, entity):
    return world.admin.request("DELETE", f"/admin/v1/zones/{zone}/entities/{entity}")


def test_players_are_found_by_id_and_by_the_start_of_their_name(world, player):
    def found(q, **query):
        listed = pages(world.admin, "/admin/v1/players", "players", q=q, **query)
        return [each["name"] for each in listed]

    stem = f"Åsa{uuid.uuid4().hex[:8]}"
    names = [f"{stem} b", f"{stem}%", f"{stem}c"]
    for name in names:
        world.api.post("/v1/accounts", {"name": name, "password": "long enough"}).ok()
    assert found(stem.upper(), limit=1) == names
    assert found(f"{stem}%") == [f"{stem}%"]
    assert found(f"{stem}_") == []
    assert found(player.id)[0] == player.get("/v1/me").ok()["name"]
    assert world.admin.get("/admin/v1/players/999999999").problem == (404, "no_such_player")


def test_items_are_taken_all_or_none_and_the_history_shows_it(world, player):
    player.grant("wood", 5)
    assert player.grant("axe", 1)["equipment"]
    assert act(player, "items/remove", item="wood", count=6).problem == (422, "not_enough_items")
    act(player, "items/remove", item="wood", count=2).ok()
    assert act(player, "items/remove", item="axe", count=1).ok()["equipment"] == {}
    assert player.bag() == {"wood": 3}
    moves = pages(world.admin, f"/admin/v1/players/{player.id}/history", "moves", limit=3)
    own = f"player:{player.id}"
    assert [(move["from"], move["to"], move["item"], move["count"]) for move in moves] == [
        (f"{own}/equipment", "sink:admin", "axe", 1),
        (f"{own}/bag", "sink:admin", "wood", 2),
        ("source:admin", f"{own}/equipment", "axe", 1),
        ("source:admin", f"{own}/bag", "wood", 5),
    ]
    world.assert_audit_clean()


def test_a_player_in_the_world_sees_xp_and_creatures_come_and_go(world, player):
    assert not inspect(player)["online"]
    player.teleport("sandbox", [-88, 0, 61])
    with player.play() as play:
        seen = inspect(player)
        assert seen["online"] and seen["location"]["zone"] == "sandbox"
        before = act(player, "xp", xp=7).ok()
        risen = act(player, "xp", xp=900).ok()
        assert risen["level"] > before["level"]
        play.wait_for_event("progress", level=risen["level"])
        assert act(player, "xp/remove", xp=908).problem == (422, "not_enough_xp")
        assert act(player, "xp/remove", xp=900).ok() == before

        pal = act(player, "pals", species="fleece", level=3).ok()
        wait_until(lambda: play.events("party")[-1]["pals"] == [pal], "the creature to come")
        play.do("summon")
        wait_until(lambda: inspect(player)["party"].get("out"), "the creature to be out")
        act(player, "pals/remove", pal=pal["id"]).ok()
        wait_until(lambda: not play.seen(owner=play.joined["entity"]), "the creature to go")
    wait_until(lambda: not inspect(player)["online"], "the player to be offline")
    world.assert_audit_clean()


def test_a_creature_for_a_full_party_goes_to_the_box(world, player):
    while not (box := player.get("/v1/me/pals/box").ok()["pals"]):
        last = act(player, "pals", species="ember").ok()
    assert box == [last]
    act(player, "pals/remove", pal=last["id"]).ok()
    assert act(player, "pals/remove", pal=last["id"]).json["code"] == "no_such_pal"
    assert act(player, "pals", species="dragon").json["code"] == "unknown_species"


def test_a_quest_is_set_to_any_state_and_pays_once(world, player):
    def set_to(state, **more):
        return act(player, "quests", quest="the_diggings", state=state, **more)

    assert set_to("active").ok()["quests"][0]["state"] == "active"
    assert set_to("active", step=99).problem == (400, "out_of_range")
    assert set_to("not_taken").ok()["quests"] == []
    assert set_to("completed").ok()["quests"][0]["state"] == "completed"
    for state in ("completed", "active", "not_taken"):
        assert set_to(state).json["code"] == "quest_completed"
    world.assert_audit_clean()
    progress = inspect(player)["progress"]
    assert (progress["level"], progress["xp"]) > (1, 0)


def test_an_announcement_is_heard_once_and_a_kick_is_final(world, player):
    player.teleport("sandbox", [-88, 0, 65])
    with player.play() as play:
        key = uuid.uuid4().hex
        for _ in range(2):
            world.admin.post("/admin/v1/announcements", {"text": "Rain <soon>"}, key=key).ok()
        for zone in ("meadow", "sandbox"):
            world.admin.post("/admin/v1/announcements", {"text": zone, "zone": zone}).ok()
        play.wait_for_event("announcement", text="sandbox")
        assert [each["text"] for each in play.events("announcement")] == ["Rain <soon>", "sandbox"]

        longest = "\N{SHEEP}" * 200
        assert act(player, "kick", reason=longest + "!").problem == (400, "out_of_range")
        act(player, "kick", reason=longest).ok()
        play.wait_for_event("disconnected", code="kicked", detail=longest, reconnecting=False)
        assert play.leave() == 1
    with player.play():
        pass


def test_a_ban_holds_on_rest_and_udp_at_every_gateway(start_world):
    world = start_world("--gateways", 2)
    player = world.new_player()
    other_admin = Api(world.ports[1] + 1, new_admin(world, "moderator").token)
    sign_in = {"device_id": player.device_id}
    refresh = {
        "refresh_token": world.api.post("/v1/sessions/device", sign_in).ok()["refresh_token"]
    }
    path = f"/admin/v1/players/{player.id}/ban"
    with player.play() as play:
        assert other_admin.get(f"/admin/v1/players/{player.id}").ok()["online"]
        clients = [Api(port, player.token) for port in world.ports]
        assert all(client.get("/v1/me").ok() for client in clients)
        early_ticket = clients[1].post("/v1/join").ok()
        ban = other_admin.post(path, {"reason": "Spam", "duration_s": 3600}).ok()["ban"]
        told = play.wait_for_event("disconnected", code="banned", reconnecting=False)
        assert re.fullmatch(r"Banned until \d{4}-.*Z: Spam", told["detail"])
        assert play.leave() == 1
    with RawClient(early_ticket) as latecomer:
        assert latecomer.connect().wait_for(CLOSE) == b"banned"
    for client in clients:
        wait_until(lambda client=client: client.get("/v1/me").status == 403, "the ban", 5)
    for refused in (
        player.post("/v1/join"),
        world.api.post("/v1/sessions/device", sign_in),
        world.api.post("/v1/sessions/refresh", refresh),
    ):
        assert refused.problem == (403, "banned") and ban.items() <= refused.json.items()
    assert inspect(player)["ban"] == ban

    other_admin.request("DELETE", path).ok()
    world.api.post("/v1/sessions/refresh", refresh).ok()
    other_admin.post(path, {"reason": "Briefly", "duration_s": 1}).ok()
    wait_until(lambda: "ban" not in inspect(player), "the ban to run out")
    world.assert_audit_clean()
    with player.play():
        pass


@pytest.mark.parametrize(
    ("kind", "type"),
    [
        ("creature", "fleece"),
        ("node", "rock"),
        ("prop", "crate"),
        ("station", "workbench"),
        ("container", "small_box"),
    ],
)
def test_what_was_spawned_can_be_removed(world, kind, type):
    entity = world.spawn("sandbox", kind, type, [-88, 0, 75])
    assert remove(world, "sandbox", entity).ok() == {"id": entity}
    assert world.entities("sandbox", id=entity) == []
    assert remove(world, "sandbox", entity).problem == (404, "no_such_target")


def test_what_players_rely_on_is_not_removed(world, player):
    for kind in ("giver", "station"):
        entity = world.entities("meadow", kind=kind)[0]["id"]
        assert remove(world, "meadow", entity).problem == (422, "not_removable")
        assert world.entities("meadow", id=entity)
    box = world.spawn("sandbox", "container", "small_box", [-88, 0, 85])
    player.grant("wood", 1)
    player.teleport("sandbox", [-88, 0, 84])
    with player.play() as play:
        play.do("interact", target=box)
        play.do("deposit", index=0, count=1)
        play.do("close_container")
    assert remove(world, "sandbox", box).problem == (409, "entity_in_use")
    assert world.entities("sandbox", id=box)


def test_a_console_gets_ground_keys_and_only_the_kinds_it_asks_for(world):
    flat = world.admin.get("/admin/v1/zones/sandbox/terrain").ok()
    assert flat["size_m"] == 200 and set(flat["heights_cm"]) == {0}
    hilly = world.admin.get("/admin/v1/zones/meadow/terrain").ok()
    assert len(hilly["heights_cm"]) == hilly["samples"] ** 2 and len(set(hilly["heights_cm"])) > 9
    assert "wood" in world.admin.get("/admin/v1/keys").ok()["items"]
    path = "/admin/v1/zones/meadow/entities"
    listed = list(pages(world.admin, path, "entities", kinds="giver,station", limit=2))
    assert listed == [e for e in world.entities("meadow") if e["kind"] in ("giver", "station")]
    assert world.admin.get(f"{path}?kinds=give").problem == (400, "out_of_range")


def test_no_health_and_the_origin_are_shown_as_zeros(world, player):
    player.teleport("sandbox", [0, 0, 0])
    world.sql("UPDATE world.players SET has_hp = true, hp = 0 WHERE player_id = %s", player.id)
    location = world.admin.get(f"/admin/v1/players/{player.id}").ok()["location"]
    assert (location.get("position"), location.get("hp")) == ([0, 0, 0], 0)
    with player.play():
        (listed,) = world.entities("sandbox", kind="player", player_id=player.id)
    assert (listed.get("hp"), listed["max_hp"]) == (0, 300)
    assert "hp" not in world.entities("meadow", kind="giver")[0]
