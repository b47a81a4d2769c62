"""Private and open worlds: their members, settings and deletion."""

import re
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness.admin import new_admin, pages, tables_holding
from harness.openapi import openapi_document
from harness.waiting import PATIENCE_S, wait_until
from harness.worlds import Resident, new_owner

TOO_MANY = (409, "too_many_worlds")
NO_WORLD = (404, "no_such_world")


def join(account, **entrance):
    return account.post("/v1/worlds/join", entrance)


def members_of(api, path):
    return {each["player_id"]: each for each in pages(api, f"{path}/members", "members", limit=2)}


def closing_code(play):
    return play.wait_for_event("disconnected")["code"]


def assert_cannot_play(resident, code):
    play = resident.play()
    assert play.process.wait(PATIENCE_S) == 1 and f"({code})" in play.errors()


def is_refused(api, code):
    return wait_until(lambda: api.get("/v1/me").json.get("code") == code, f"REST to give {code}")


def test_world_1_an_account_owns_three_and_belongs_to_twenty(world, player):
    with ThreadPoolExecutor(6) as pool:
        made = list(pool.map(lambda _: player.post("/v1/worlds", {"name": "Mine"}), range(6)))
    assert sorted(each.status for each in made) == [201] * 3 + [409] * 3
    hosts = [world.new_player() for _ in range(6)]
    invites = [host.post("/v1/worlds", {"name": "A"}).ok()["invite"] for host in hosts * 3]
    for invite in invites[:17]:
        join(player, invite=invite).ok()
    assert join(player, invite=invites[17]).problem == TOO_MANY
    left = join(player, invite=invites[0]).ok()["id"]
    player.post(f"/v1/worlds/{left}/leave").ok()
    join(player, invite=invites[17]).ok()
    listed = player.get("/v1/worlds").ok()["worlds"]
    assert listed[0]["id"] == "main" and sum("player_id" in each for each in listed) == 20
    assert sum("invite" in each for each in listed) == 3


def test_world_1_deleting_makes_room_only_for_so_many_and_a_restore_needs_it_too(player):
    paths = []
    while (made := player.post("/v1/worlds", {"name": "Brief"})).status == 201 and len(paths) < 30:
        paths.append(f"/v1/worlds/{made.ok()['id']}")
        player.post(f"{paths[-1]}/delete").ok()
    assert (made.problem, len(paths)) == (TOO_MANY, 23)
    assert [player.post(f"{path}/restore").status for path in paths[:4]] == [200, 200, 200, 409]


def test_a_world_has_1000_members_and_bans_and_there_are_500_open_ones(world, player):
    owner = new_owner(world)
    guest = owner.invite_guest()
    pad = "UPDATE world.worlds SET members = members + %s, banned = banned + %s WHERE world = %s"
    world.sql(pad, 998, 1000, owner.home)
    world.sql("INSERT INTO world.open_worlds SELECT 'pad' || generate_series(1, 500)")
    answers = [
        join(player, invite=owner.invite),
        owner.post(f"{owner.path}/ban", {"player_id": guest.id}),
        world.admin.post("/admin/v1/worlds", {"name": "One more"}),
    ]
    world.sql(pad, -998, -1000, owner.home)
    world.sql("DELETE FROM world.open_worlds WHERE world LIKE 'pad%'")
    assert [each.problem for each in answers] == [(409, "too_many_members")] * 2 + [TOO_MANY]


def test_a_repeated_creation_makes_one_world(player):
    first, again = (player.post("/v1/worlds", {"name": "Once"}, key="k").ok() for _ in range(2))
    assert first == again and first["player_id"] != player.id and first["members"] == 1


def test_world_1_the_operator_sets_the_limits_or_turns_private_worlds_off(start_world):
    world = start_world("--worlds-owned", "1", "--worlds-joined", "1")
    owner, other = new_owner(world), new_owner(world)
    assert owner.post("/v1/worlds", {"name": "More"}).problem == TOO_MANY
    assert join(owner, invite=other.invite).problem == TOO_MANY
    assert world.stop() == 0
    world.start("--private-worlds", "off")
    stranger, off = world.new_player(), (403, "private_worlds_off")
    assert stranger.post("/v1/worlds", {"name": "New"}).problem == off
    assert join(stranger, invite=owner.invite).problem == off
    assert_cannot_play(owner, "private_worlds_off")


def test_world_1_anyone_joins_a_world_that_an_admin_has_opened(world, player):
    made = world.admin.post("/admin/v1/worlds", {"name": "Season two"}).ok()
    assert made["is_open"] and "invite" not in made and made["settings"]["max_players"] == 0
    assert made["id"] in [each["id"] for each in player.get("/v1/worlds").ok()["worlds"]]
    resident = Resident(player, join(player, world=made["id"]).ok())
    assert resident.post(f"{resident.path}/delete").problem == (403, "not_world_owner")
    with resident.play() as play:
        assert play.joined["zone"] == resident.zone("meadow")
        assert world.entities(play.joined["zone"], player_id=resident.id)
    assert world.admin.request("DELETE", "/admin/v1/worlds/main").problem == (409, "world_is_main")


@pytest.mark.parametrize("name", [" ", "a\nb", "a\u202eb", "x" * 49, "\u0344" * 30])
def test_a_bad_name_makes_no_world(player, name):
    assert player.post("/v1/worlds", {"name": name}).status == 400
    assert not any(each["is_owner"] for each in player.get("/v1/worlds").ok()["worlds"])


def test_world_2_an_invite_is_read_as_people_type_it_until_it_is_replaced(world, player):
    owner = new_owner(world)
    assert re.fullmatch(r"[0-9A-HJKMNP-TV-Z]{5}-[0-9A-HJKMNP-TV-Z]{5}", owner.invite)
    wide = "".join(chr(ord(each) + 0xFEE0) for each in owner.invite)
    misread = owner.invite.replace("0", "o").replace("1", "l").replace("-", " \u2013 ")
    for typed in (owner.invite.lower(), f" {owner.invite.replace('-', '')}\n", misread, wide):
        assert join(player, invite=typed).ok()["id"] == owner.home
    assert "invite" not in player.get(owner.path).ok()
    assert player.post(f"{owner.path}/invite").problem == (403, "not_world_owner")
    fresh = owner.post(f"{owner.path}/invite").ok()["invite"]
    stranger = world.new_player()
    assert join(stranger, invite=owner.invite).problem == (404, "bad_invite")
    assert join(stranger, world=owner.home).problem == NO_WORLD
    assert join(stranger, invite=fresh).ok()["members"] == 3


def test_world_2_a_removed_member_is_out_and_their_player_is_kept(world):
    owner = new_owner(world)
    guest = owner.invite_guest()
    guest.grant("wood", 7)
    choice = {"player_id": guest.id}
    assert guest.post(f"{owner.path}/remove", {"player_id": owner.id}).status == 403
    assert owner.post(f"{owner.path}/remove", {"player_id": owner.id}).status == 409
    assert owner.post(f"{owner.path}/remove", {"player_id": guest.account.id}).status == 404
    with guest.play() as play:
        assert members_of(owner, owner.path)[guest.id]["is_online"]
        owner.post(f"{owner.path}/remove", choice).ok()
        assert closing_code(play) == "not_a_member"
    is_refused(guest, "not_a_member")
    assert guest.account.get(owner.path).problem == NO_WORLD
    back = owner.invite_guest(guest.account)
    assert back.id == guest.id and back.bag()["wood"] == 7

    with guest.account.play() as in_main:
        owner.post(f"{owner.path}/ban", choice).ok()
        in_main.do("say", channel="world", text="Still here")
    owner.post(f"{owner.path}/remove", choice).ok()
    assert owner.post(f"{owner.path}/transfer", choice).problem == (404, "no_such_player")
    assert join(guest.account, invite=owner.invite).problem == (403, "banned_from_world")
    third = owner.invite_guest()
    owner.post(f"{owner.path}/unban", {"player_id": third.id}).ok()
    assert members_of(owner, owner.path)[guest.id]["is_banned"]
    assert members_of(third, owner.path).keys() == {owner.id, third.id}
    owner.post(f"{owner.path}/unban", choice).ok()
    assert owner.invite_guest(guest.account).id == guest.id
    world.assert_audit_clean()


def test_world_2_the_owner_renames_it_and_hands_it_over(world):
    owner = new_owner(world)
    heir, full = owner.invite_guest(), owner.invite_guest()
    for _ in range(3):
        full.post("/v1/worlds", {"name": "Theirs"}).ok()
    assert owner.post(f"{owner.path}/rename", {"name": "Cafe\u0301"}).ok()["name"] == "Caf\u00e9"
    assert owner.post(f"{owner.path}/leave").problem == (409, "is_world_owner")
    assert owner.post(f"{owner.path}/transfer", {"player_id": full.id}).problem == TOO_MANY
    view = owner.post(f"{owner.path}/transfer", {"player_id": heir.id}).ok()
    assert (view["is_owner"], view["owner_player_id"], view.get("invite")) == (False, heir.id, None)
    assert owner.post(f"{owner.path}/rename", {"name": "No"}).problem == (403, "not_world_owner")
    heir.post(f"{owner.path}/remove", {"player_id": owner.id}).ok()


def test_world_3_settings_change_one_at_a_time_within_the_packs_bounds(world):
    owner = new_owner(world, xp_rate=2)
    usual = new_owner(world).change()
    assert usual["max_players"] == 32 and owner.change() == usual | {"xp_rate": 2}
    for settings, code in [
        ({"xp_rate": 1e6}, "out_of_range"),
        ({"drop_rate": -1}, "out_of_range"),
        ({"max_players": 0}, "out_of_range"),
        ({"day_s": 0}, "out_of_range"),
        ({"pvp": "yes"}, "wrong_type"),
        ({"pvp": True, "xp": None}, "unknown_field"),
        ([1], "wrong_type"),
    ]:
        assert owner.post(f"{owner.path}/settings", {"settings": settings}).problem == (400, code)
    assert owner.change(drop_rate=0) == usual | {"xp_rate": 2, "drop_rate": 0}
    assert owner.change(xp_rate=None, drop_rate=None) == usual


def test_world_3_the_xp_rate_reaches_the_service_that_pays(world):
    owner = new_owner(world, xp_rate=2)
    rates = "SELECT xp_rate FROM inventory.world_rates WHERE world = %s"
    wait_until(lambda: world.sql(rates, owner.home) == [(2,)], "inventory to have the rate")
    owner.change(xp_rate=None)
    wait_until(lambda: world.sql(rates, owner.home) == [], "inventory to have the usual one")


def test_world_3_a_change_reaches_the_zone_and_each_world_has_its_own_clock(world):
    owner = new_owner(world)
    clock = f"/admin/v1/clock?world={owner.home}"
    hour = (world.admin.get("/admin/v1/clock").ok()["hour"] + 12) % 24
    with owner.play() as play:
        usual_s = world.admin.post(clock, {"hour": hour}).ok()["day_s"]
        settings = owner.change(day_s=usual_s * 2, pvp=True)
        wait_until(lambda: play.do("look")["settings"] == settings, "the client to be told")
        for reading in (play.do("look"), world.admin.get(clock).ok()):
            assert (reading["hour"] - hour + 0.1) % 24 < 1
    assert world.admin.get(clock).ok()["day_s"] == usual_s * 2
    assert 10 < (world.admin.get("/admin/v1/clock").ok()["hour"] - hour) % 24 < 14
    assert world.admin.get("/admin/v1/clock?world=1").problem == NO_WORLD


def test_world_3_no_more_play_at_once_than_max_players(world):
    owner = new_owner(world, max_players=1)
    guest = owner.invite_guest()
    second = owner.post("/v1/me/players", {"world": owner.home, "name": uuid.uuid4().hex}).ok()
    with owner.play() as first:
        assert_cannot_play(guest, "world_full")
        with owner.play() as again:
            assert closing_code(first) == "replaced"
            with Resident(owner.account, second | {"id": owner.home}).play():
                assert closing_code(again) == "replaced"
    wait_until(lambda: owner.get(owner.path).ok()["online"] == 0, "the owner to have left")
    with guest.play():
        owner.change(max_players=2)
        with owner.play():
            assert owner.get(owner.path).ok()["online"] == 2


def test_world_4_one_player_of_an_account_plays_at_a_time(world, player):
    resident = new_owner(world, account=player)
    with player.play() as in_main, resident.play() as at_home:
        assert closing_code(in_main) == "replaced"
        wait_until(lambda: not world.entities("meadow", player_id=player.id), "the first to go")
        with player.play():
            assert closing_code(at_home) == "replaced"


def test_travel_dungeons_and_announcements_stay_in_the_world(world, player):
    owner = new_owner(world)
    [entrance] = world.entities(owner.zone("meadow"), kind="entrance")[:1]
    world.admin.post(f"/admin/v1/players/{owner.id}/xp", {"xp": 5000}).ok()
    with owner.play() as play, player.play() as elsewhere:
        for text, more in (("Ours", {"world": owner.home}), ("All", {})):
            world.admin.post("/admin/v1/announcements", {"text": text} | more).ok()
        play.wait_for_event("announcement", text="Ours")
        elsewhere.wait_for_event("announcement", text="All")
        assert not elsewhere.events("announcement", text="Ours")
        play.do("fast_travel", stone="arena_stone")
        play.wait_for_event("joined", zone=owner.zone("arena"))
        owner.teleport(owner.zone("meadow"), entrance["position"])
        play.wait_for_event("joined", count=2, zone=owner.zone("meadow"))
        play.do("travel", target=entrance["id"])
        play.wait_for_event("joined", zone=owner.zone("run-1"))
    listed = world.admin.get(f"/admin/v1/zones?world={owner.home}").ok()["zones"]
    assert {each["world"] for each in listed} == {owner.home}
    assert owner.zone("sandbox") in [each["zone"] for each in listed]
    assert world.admin.get(f"/admin/v1/zones/{owner.zone('sandbox')}/terrain").status == 200
    for zone in ("main-meadow", "1-meadow", owner.zone("nowhere")):
        assert world.admin.get(f"/admin/v1/zones/{zone}/entities").problem == (404, "no_such_zone")


def test_world_6_deleting_closes_it_at_once_and_the_owner_can_bring_it_back(world):
    owner = new_owner(world)
    guest = owner.invite_guest()
    guest.grant("wood", 3)
    with guest.play() as play:
        view = owner.account.post(f"{owner.path}/delete").ok()
        assert closing_code(play) == "world_closed"
    assert round((view["restorable_until_ms"] - view["created_at_ms"]) / 86_400_000) == 7
    is_refused(guest, "world_closed")
    assert guest.account.get(owner.path).problem == NO_WORLD
    assert guest.account.post(f"{owner.path}/restore").problem == NO_WORLD
    assert join(guest.account, invite=owner.invite).problem == (404, "bad_invite")
    handing = owner.account.post(f"{owner.path}/transfer", {"player_id": guest.id})
    assert handing.json["code"] == "world_closed"
    assert "restorable_until_ms" not in owner.account.post(f"{owner.path}/restore").ok()
    assert owner.invite_guest(guest.account).bag()["wood"] == 3

    world.admin.request("DELETE", f"/admin/v1/worlds/{owner.home}").ok()
    assert owner.account.post(f"{owner.path}/restore").problem == (403, "forbidden")
    world.sql("UPDATE world.worlds SET purge_at_ms = 1 WHERE world = %s", owner.home)
    assert world.admin.post(f"/admin/v1/worlds/{owner.home}/restore").problem == NO_WORLD
    purge(world, owner.home)


def purge(world, home):
    world.sql("UPDATE world.schedule SET at_ms = 0 WHERE task = 'purge'")
    path = f"/admin/v1/worlds/{home}"
    wait_until(lambda: world.admin.get(path).status == 404, "the world to be purged")
    world.assert_audit_clean()


def test_world_6_after_seven_days_its_things_leave_through_the_ledgers(world):
    owner, kept = new_owner(world), new_owner(world)
    guest = owner.invite_guest()
    for resident in (owner, guest, kept):
        resident.grant("wood", 9)
    order = {"world_set": {"score": 1}, "world_once": "opening"}
    world.admin.post(f"/admin/v1/world/transact?world={owner.home}", order).ok()
    chest = world.spawn(owner.zone("sandbox"), "container", "small_box", [1, 0, 0])
    owner.teleport(owner.zone("sandbox"), [0, 0, 0])
    with owner.play() as play:
        play.do("drop", index=0, count=2)
        play.do("interact", target=chest)
        play.do("deposit", index=0, count=3)
    for each in (owner, kept):
        each.account.post(f"{each.path}/delete").ok()
    world.sql("UPDATE world.worlds SET purge_at_ms = 1 WHERE world = %s", owner.home)
    [(before,)] = world.sql("SELECT max(id) FROM inventory.ledger")
    purge(world, owner.home)

    sunk = "SELECT sum(count) FROM inventory.ledger WHERE id > %s AND to_holder IN %s"
    sinks = ("sink:purge", "sink:erasure")  # another test's pile may expire meanwhile
    assert world.sql(f"{sunk} AND item = 'wood'", before, sinks) == [(18,)]
    for table in ("world.zones", "world.members", "world.players", "accounts.players"):
        assert not world.sql(f"SELECT FROM {table} WHERE world = %s", owner.home), table
    assert [each["world"] for each in guest.account.get("/v1/me/players").ok()["players"]] == [
        "main"
    ]
    kept.account.post(f"{kept.path}/restore").ok()
    assert kept.invite_guest(kept.account).bag()["wood"] == 9


def test_world_6_the_longest_standing_member_takes_over_from_an_erased_owner(world):
    owner = new_owner(world)
    lone = new_owner(world, name := uuid.uuid4().hex, account=owner.account)
    banned, first, second = (owner.invite_guest() for _ in range(3))
    owner.post(f"{owner.path}/ban", {"player_id": banned.id}).ok()
    world.admin.request("DELETE", f"/admin/v1/players/{owner.account.id}").ok()
    wait_until(lambda: first.get(owner.path).ok()["is_owner"], "the first member to own it")
    assert members_of(second, owner.path).keys() == {first.id, second.id}
    purge(world, lone.home)
    assert tables_holding(world, name) == []


def test_world_4_a_block_outlasts_the_world_of_the_player_whom_it_named(world):
    pest = new_owner(world)
    victim = pest.invite_guest()
    victim.post("/v1/me/blocks", {"player_id": pest.id}).ok()
    pest.account.post(f"{pest.path}/delete").ok()
    world.sql("UPDATE world.worlds SET purge_at_ms = 1 WHERE world = %s", pest.home)
    purge(world, pest.home)
    with pest.account.play() as play:
        play.do("say", channel="direct", text="Me again", to=victim.account.id)
    assert victim.account.get("/v1/me/messages?channel=direct").ok()["messages"] == []
    assert victim.account.get("/v1/me/blocks").ok()["players"] == [
        {"player_id": pest.id, "name": ""}
    ]
    world.admin.request("DELETE", f"/admin/v1/players/{pest.account.id}").ok()
    world.assert_audit_clean()
    assert victim.account.get("/v1/me/blocks").ok()["players"] == []


def test_admins_find_worlds_and_only_the_role_admin_sees_an_invite(world):
    owners = [new_owner(world, f"\u00c9{name} Isle") for name in ("bony", "BONY", "cho")]
    viewer = new_admin(world, "viewer")

    def found(**query):
        return [each["id"] for each in pages(viewer, "/admin/v1/worlds", "worlds", **query)]

    assert found(q="\u00e9bo", limit=1) == [owners[1].home, owners[0].home]
    assert found(q=owners[2].home) == [owners[2].home] and found(q="%") == []
    assert found(limit=200)[-1] == "main"
    account = viewer.get(f"/admin/v1/players/{owners[0].id}").ok()["account_id"]
    assert found(account_id=account) == [owners[0].home]
    path = f"/admin/v1/worlds/{owners[0].home}"
    assert world.admin.get(path).ok()["invite"] == owners[0].invite
    assert b"invite" not in viewer.get(path).body + viewer.get("/admin/v1/worlds").body


@pytest.mark.parametrize(
    "damage", ["members = members + 1", "online = online + 1", "owner = owner + 1", "invite = 'X'"]
)
def test_the_audit_finds_a_world_that_disagrees_with_its_rows(world, damage):
    home = new_owner(world).home
    columns = "members, online, owner, invite"
    [sound] = world.sql(f"SELECT {columns} FROM world.worlds WHERE world = %s", home)
    world.sql(f"UPDATE world.worlds SET {damage} WHERE world = %s", home)
    checks = {each["check"] for each in world.audit()["problems"]}
    repair = f"UPDATE world.worlds SET ({columns}) = (%s, %s, %s, %s) WHERE world = %s"
    world.sql(repair, *sound, home)
    assert checks == {"world_members"}


def test_ops_1_a_shutdown_warns_refuses_joins_in_its_last_minute_and_stops_the_world(start_world):
    world = start_world()
    stayer, latecomer = world.new_player(), world.new_player()

    body = openapi_document()["paths"]["/admin/v1/shutdown"]["post"]["requestBody"]["content"]
    longest = "é" * body["application/json"]["schema"]["properties"]["message"]["maxLength"]

    def schedule(in_s, message="New maps"):
        world.admin.post("/admin/v1/shutdown", {"in_s": in_s, "message": message}).ok()

    def may_join(status):
        wait_until(lambda: latecomer.post("/v1/join").status == status, f"joins to get {status}")

    with stayer.play() as play:
        schedule(600)
        play.wait_for_event("announcement", text="Closing in 10 min: New maps")
        with latecomer.play():
            schedule(62)
            wait_until(lambda: len(play.events("announcement")) == 3, "the last minute's warning")
        may_join(503)
        assert latecomer.post("/v1/join").problem == (503, "closed_for_shutdown")
        world.admin.request("DELETE", "/admin/v1/shutdown").ok()
        may_join(200)
        play.do("walk", to=[3, 3])
        schedule(1, longest)
        closed = play.wait_for_event("disconnected")
        assert (closed["code"], closed["detail"]) == ("closed_for_shutdown", longest)
        play.kill()
    assert world.process.wait(60) == 0
    world.start()
    assert world.admin.get("/admin/v1/shutdown").ok() == {}
    with stayer.play() as play:
        assert abs(play.do("look")["position"][0] - 3) < 1
