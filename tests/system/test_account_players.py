"""An account's several players: their worlds, names, bans and erasure."""

import uuid

import pytest
from harness.admin import new_admin, pages, tables_holding
from harness.api import Api
from harness.bus import Cluster
from harness.database import query
from harness.paths import ROOT
from harness.programs import run_paddock
from harness.release import Release
from harness.waiting import wait_until


def unique(prefix=""):
    return prefix + uuid.uuid4().hex[:16]


def add_player(player, name=None, world="main", **options):
    return player.post("/v1/me/players", {"world": world, "name": name or unique()}, **options)


def switch(player, player_id):
    tokens = player.post("/v1/sessions/player", {"player_id": player_id}).ok()
    assert tokens["player_id"] == player_id
    return Api(player.port, tokens["token"])


def names_of(player):
    return [each["name"] for each in player.get("/v1/me/players").ok()["players"]]


def rename(player, name):
    return player.post("/v1/me/rename", {"name": name})


def test_world_4_an_account_has_three_players_each_with_their_own_progress(world, player):
    name, key = unique(), unique()
    second = add_player(player, name, key=key).ok()["player_id"]
    assert add_player(player, name, key=key).ok() == {"player_id": second}
    third = add_player(player, name).ok()["player_id"]
    assert add_player(player).problem == (409, "too_many_players")
    listed = player.get("/v1/me/players").ok()["players"]
    assert [each["player_id"] for each in listed] == [player.id, second, third]
    assert listed[1] == {"player_id": second, "name": name, "world": "main"}

    player.grant("wood", 3)
    assert switch(player, second).get("/v1/me/inventory").ok()["bag"] == []
    assert player.bag() == {"wood": 3}
    assert world.new_player(player.device_id).id == player.id
    others = world.admin.get(f"/admin/v1/players/{second}").ok()["other_players"]
    assert others == [listed[0], listed[2]]
    found = pages(world.admin, "/admin/v1/players", "players", q=name, limit=1)
    assert sorted(each["player_id"] for each in found) == sorted([second, third])
    world.assert_audit_clean()


def test_world_4_another_accounts_player_and_a_strange_world_do_not_exist(world, player):
    for stranger in world.new_player().id, "0", str(2**63 - 1):
        reply = player.post("/v1/sessions/player", {"player_id": stranger})
        assert reply.problem == (404, "no_such_player")
    assert add_player(player, world="12345678").problem == (404, "no_such_world")
    assert add_player(player, " ").problem == (400, "bad_name")


def test_world_4_a_name_is_one_accounts_until_its_last_player_gives_it_up(world, player):
    other, name = world.new_player(), unique("Alice")
    alike = "\u0410" + name[1:]
    rename(player, name).ok()
    assert player.get("/v1/me").ok()["name"] == name
    second = switch(player, add_player(player, alike).ok()["player_id"])
    for holder in player, second:
        for wanted in name.upper(), alike:
            assert rename(other, wanted).problem == (409, "name_taken")
            assert add_player(other, wanted).problem == (409, "name_taken")
        rename(holder, unique()).ok()
    rename(other, name).ok()
    assert rename(player, alike).problem == (409, "name_taken")
    world.assert_audit_clean()


def test_world_4_a_rename_leaves_the_name_that_signs_in_and_keeps_it_reserved(world, player):
    credentials = {"name": unique("Olga"), "password": "long enough"}
    session = world.api.post("/v1/accounts", credentials).ok()
    owner, shown = Api(world.port, session["token"]), unique()
    rename(owner, shown).ok()
    assert world.api.post("/v1/sessions", credentials).ok()["player_id"] == session["player_id"]
    assert world.api.post("/v1/sessions", credentials | {"name": shown}).status == 401
    for wanted in credentials["name"], "OI" + credentials["name"][2:]:
        assert rename(player, wanted).problem == (409, "name_taken")
    (found,) = pages(world.admin, "/admin/v1/players", "players", q=credentials["name"])
    assert (found["name"], found["identities"][0]["name"]) == (shown, credentials["name"])
    world.assert_audit_clean()


def test_world_4_a_moderator_renames_every_player_who_has_the_name(world, player):
    rude, mild, better = unique(), unique(), unique()
    rename(player, rude).ok()
    second = add_player(player, rude).ok()["player_id"]
    add_player(player, mild).ok()
    moderator = new_admin(world, "moderator")
    moderator.post(f"/admin/v1/players/{second}/rename", {"name": better}).ok()
    assert names_of(player) == [better, better, mild]
    (entry,) = pages(world.admin, "/admin/v1/log", "entries", player=better)
    assert entry["player_id"] == second


def test_world_4_a_ban_covers_the_account(world, player):
    second_id, third_id = (add_player(player).ok()["player_id"] for _ in range(2))
    third = switch(player, third_id)
    world.admin.post(f"/admin/v1/players/{second_id}/ban", {"reason": "Spam"}).ok()
    assert third.get("/v1/me").problem == (403, "banned")
    device = {"device_id": player.device_id}
    assert world.api.post("/v1/sessions/device", device).problem == (403, "banned")
    assert world.admin.get(f"/admin/v1/players/{third_id}").ok()["ban"] == {"reason": "Spam"}
    barred = "SELECT count(*) FROM world.bars WHERE player_id IN %s"
    world.assert_audit_clean()
    assert world.sql(barred, (player.id, second_id, third_id)) == [(3,)]

    world.admin.request("DELETE", f"/admin/v1/players/{third_id}/ban").ok()
    third.get("/v1/me").ok()
    world.assert_audit_clean()
    assert world.sql(barred, (player.id, second_id, third_id)) == [(0,)]


def test_world_4_erasing_any_player_erases_the_account(world, player):
    name = "zqxkjvwzqxkjvw"
    second = add_player(player, name).ok()["player_id"]
    rename(player, name + "z").ok()
    player.grant("wood", 3)
    player.post("/v1/me/identities", {"provider": "password", "name": name, "password": name}).ok()
    account = world.admin.get(f"/admin/v1/players/{second}").ok()["account_id"]
    world.admin.request("DELETE", f"/admin/v1/players/{second}").ok()
    world.assert_audit_clean()
    assert world.admin.get(f"/admin/v1/players/{player.id}").problem == (404, "no_such_player")
    assert world.sql("SELECT 1 FROM inventory.stacks WHERE owner = %s", f"player:{player.id}") == []
    assert world.sql("SELECT 1 FROM accounts.ops WHERE op LIKE %s", f"account:{account} %") == []
    assert world.sql("SELECT 1 FROM accounts.known_addresses WHERE account_id = %s", account) == []
    assert tables_holding(world, name) == []


class Member:
    """A guest of a lone accounts service, which keeps what it sends to others in its outbox."""

    def __init__(self, cluster):
        self.cluster = cluster
        self.tokens = cluster.call("accounts.sign_in_device", {"device_id": unique()}).ok()
        self.first = self.authenticate(self.tokens).ok()
        self.id = self.first["account_id"]

    def authenticate(self, tokens):
        return self.cluster.call("accounts.authenticate", {"token": tokens["token"]})

    def call(self, verb, **body):
        return self.cluster.call(f"accounts.{verb}", body, subject=self.id)

    def players(self):
        return self.call("list_players").ok()["players"]

    def switch(self, player_id):
        origin = {"session_id": self.first["session_id"]}
        return self.call("switch_player", player_id=player_id, origin=origin)


@pytest.fixture
def accounts(database_url):
    with Cluster(database_url, "world", "accounts") as cluster:
        yield cluster


def test_world_2_and_6_a_player_is_kept_but_unusable_while_out_of_their_world(accounts):
    member = Member(accounts)
    accounts.effect("accounts.admit", {}, member.id, world="77")
    _, there = member.players()
    assert (there["world"], there["name"]) == ("77", member.first["name"])
    tokens = member.switch(there["player_id"]).ok()

    for out, back, subject, code in [
        ("expel", "admit", member.id, "not_a_member"),
        ("close_world", "open_world", 77, "world_closed"),
    ]:
        accounts.effect(f"accounts.{out}", {}, subject, world="77")
        refresh = {"refresh_token": tokens["refresh_token"]}
        assert member.authenticate(tokens).refusal == code
        assert accounts.call("accounts.refresh", refresh).refusal == code
        assert member.switch(there["player_id"]).refusal == code
        created = member.call("create_player", world="77", name=unique())
        assert created.refusal == code.replace("not_a_member", "no_such_world")
        assert len(member.players()) == 1

        accounts.effect(f"accounts.{back}", {}, subject, world="77")
        assert member.players()[1:] == [there]
        tokens = accounts.call("accounts.refresh", refresh).ok()
        assert member.authenticate(tokens).ok()["world"] == "77"


def test_world_6_a_purge_erases_every_player_of_the_world_and_no_other(accounts):
    members = [Member(accounts) for _ in range(23)]  # whose players are more than one batch
    for member in members:
        accounts.effect("accounts.admit", {}, member.id, world="77")
        for _ in range(2):
            member.call("create_player", world="77", name=unique()).ok()
    accounts.effect("accounts.admit", {}, members[0].id, world="78")
    doomed = accounts.sql("SELECT id FROM accounts.players WHERE world = '77' ORDER BY id")
    freed = members[1].players()[-1]["name"]

    accounts.effect("accounts.purge_world", {}, 77, world="77")
    purging = "SELECT 1 FROM accounts.outbox WHERE method = 'accounts.purge_world'"
    wait_until(lambda: not accounts.sql(purging), "the purge to end")
    accounts.effect("accounts.open_world", {}, 77, world="77")
    accounts.effect("accounts.admit", {}, members[0].id, world="77")

    left = "SELECT world, count(*) FROM accounts.players GROUP BY world ORDER BY world"
    assert accounts.sql(left) == [("78", 1), ("main", 23)]
    assert accounts.sql("SELECT world FROM accounts.memberships") == [("78",)]
    for method in "inventory.erase", "pals.erase":
        sent = "SELECT subject FROM accounts.outbox WHERE method = %s AND world = '77' ORDER BY 1"
        assert accounts.sql(sent, method) == doomed
    members[0].call("create_player", world="main", name=freed).ok()


def test_world_4_a_player_who_is_made_during_a_ban_is_barred(accounts):
    member = Member(accounts)
    accounts.call("accounts.ban", {"reason": "Spam"}, subject=member.first["player_id"]).ok()
    accounts.effect("accounts.admit", {}, member.id, world="77")
    barred = "SELECT 1 FROM world.bars WHERE player_id = %s"
    wait_until(lambda: accounts.sql(barred, member.players()[1]["player_id"]), "the bar")


def test_id_2_an_ended_session_that_a_gateway_still_takes_opens_no_way_back(accounts):
    member, password = Member(accounts), "long enough"
    ended = {"session_id": member.first["session_id"]}
    added = {"provider": "password", "name": "Ada", "password": password}
    identity = member.call("add_identity", **added, origin=ended).ok()["identities"][0]["id"]
    kept = member.authenticate(member.switch(member.first["player_id"]).ok()).ok()
    change = {"old_password": password, "password": password}
    member.call("change_password", **change, origin={"session_id": kept["session_id"]}).ok()
    for verb, body in [
        ("switch_player", {"player_id": member.first["player_id"]}),
        ("add_identity", {"provider": "device", "device_id": unique()}),
        ("remove_identity", {"id": identity, "password": password}),
        ("change_password", change),
    ]:
        assert member.call(verb, **body, origin=ended).refusal == "bad_token", verb


def test_a_session_of_the_first_release_is_given_its_account(database_url):
    assert (
        run_paddock("restore", "--database-url", database_url, Release("1").backup).returncode == 0
    )
    query(
        database_url,
        "INSERT INTO accounts.sessions SELECT id, id, 1, 1, 1e15, 0, 1e15 FROM accounts.players",
    )
    with Cluster(database_url) as cluster:
        cluster.launch("accounts")
        cluster.wait_until_ready("accounts")
    sessions = query(database_url, "SELECT player_id, account_id FROM accounts.sessions ORDER BY 1")
    assert sessions == query(database_url, "SELECT id, account_id FROM accounts.players ORDER BY 1")


def test_the_audit_finds_each_kind_of_damage_to_accounts(accounts):
    member, other = Member(accounts), Member(accounts)
    accounts.effect("accounts.admit", {}, member.id, world="77")
    audit = (ROOT / "schemas/audit/accounts.sql").read_text()
    assert accounts.sql(audit) == []
    passwords = "INSERT INTO identities SELECT unnest(ARRAY[{}]), 'password', {}, ''"
    for damage, detail in [
        ("DELETE FROM account_players", "is not listed by their account"),
        ("DELETE FROM account_identities", "does not list one of its identities"),
        ("UPDATE names SET is_shown = false", "has a name that is not reserved"),
        ("UPDATE names SET folded = 'one'", "share a name"),
        (passwords.format("'a'", other.id), "signs in by a name that is not reserved"),
        (passwords.format("'b'", other.id), "has 2 passwords"),
        (
            f"INSERT INTO players SELECT generate_series(1e6, 1e6 + 2), {other.id}, 'main', 'a'",
            "has 4 players",
        ),
        ("UPDATE memberships SET world = '78'", "but has no player there"),
        ("INSERT INTO closed_worlds VALUES ('77', true)", "outlives the world 77"),
    ]:
        accounts.sql(f"SET search_path = accounts; {damage}")
        assert detail in str(accounts.sql(audit))


def test_world_2_each_player_of_a_removed_member_leaves_their_group(world, player):
    made = player.post("/v1/worlds", {"name": "Ours"}).ok()
    owner, member = switch(player, made["player_id"]), world.new_player()
    group = owner.post("/v1/groups", {"name": unique()}).ok()["id"]
    first = member.post("/v1/worlds/join", {"invite": made["invite"]}).ok()["player_id"]
    for each in first, add_player(member, world=made["id"]).ok()["player_id"]:
        owner.post(f"/v1/groups/{group}/invite", {"player_id": each}).ok()
        switch(member, each).post(f"/v1/groups/{group}/join").ok()
    member.post("/v1/groups", {"name": unique()}).ok()

    owner.post(f"/v1/worlds/{made['id']}/remove", {"player_id": first}).ok()
    world.assert_audit_clean()
    ids = [player.id, made["player_id"], member.id, first, each]
    grouped = "SELECT player_id::text FROM social.members WHERE player_id IN %s"
    assert set(world.sql(grouped, tuple(ids))) == {(made["player_id"],), (member.id,)}
