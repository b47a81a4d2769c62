"""Adding and removing identities, and changing and resetting passwords."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor

from harness.admin import new_admin, tables_holding
from harness.api import Api

PASSWORD, NEW_PASSWORD = "correct horse battery", "a different staple"
BAD_CREDENTIALS, BAD_TOKEN = (401, "bad_credentials"), (401, "bad_token")


def unique():
    return uuid.uuid4().hex[:20]


def add(player, provider, key=None, **fields):
    return player.post("/v1/me/identities", {"provider": provider, **fields}, key=key)


def identity_ids(player):
    listed = player.get("/v1/me/identities").ok()["identities"]
    return {each["provider"]: each["id"] for each in listed}


def remove(player, identity, key=None, **fields):
    return player.post("/v1/me/identities/remove", {"id": identity, **fields}, key=key)


def sign_in(world, name, password=PASSWORD, **options):
    return world.api.post("/v1/sessions", {"name": name, "password": password}, **options)


def named(world):
    """A guest who has added a password, and its `name`."""
    player = world.new_player()
    player.name = unique()
    add(player, "password", name=player.name, password=PASSWORD).ok()
    return player


def assert_ended(world, session):
    assert Api(world.port, session["token"]).get("/v1/me").problem == BAD_TOKEN
    refresh = {"refresh_token": session["refresh_token"]}
    assert world.api.post("/v1/sessions/refresh", refresh).problem == BAD_TOKEN


def test_id_1_a_guest_who_adds_a_password_takes_its_name_and_keeps_all(world, player):
    guest_name, name, key = player.get("/v1/me").ok()["name"], f"Ada {unique()}", unique()
    player.grant("wood", 7)
    for each in guest_name, name[:-1]:
        player.post("/v1/me/players", {"world": "main", "name": each}).ok()
    listed = add(player, "password", key, name=name, password=PASSWORD).ok()
    assert add(player, "password", key, name=name, password=PASSWORD).ok() == listed
    assert {each["provider"]: each.get("name") for each in listed["identities"]} == {
        "device": None,
        "password": name,
    }
    assert player.get("/v1/me").ok()["name"] == name
    players = player.get("/v1/me/players").ok()["players"]
    assert [each["name"] for each in players] == [name, name, name[:-1]]

    session = sign_in(world, name).ok()
    assert session["player_id"] == world.new_player(player.device_id).id == player.id
    bag = Api(world.port, session["token"]).get("/v1/me/inventory").ok()["bag"]
    assert bag == [{"item": "wood", "count": 7}]
    world.api.post("/v1/accounts", {"name": guest_name, "password": PASSWORD}).ok()
    world.assert_audit_clean()


def test_id_1_another_accounts_identity_and_a_second_password_are_refused(world, player):
    other = named(world)
    assert add(player, "device", device_id=other.device_id).problem == (409, "identity_taken")
    taken = add(player, "password", name=other.name.upper(), password=PASSWORD)
    assert taken.problem == (409, "name_taken")
    assert add(other, "password", name=unique(), password=PASSWORD).problem == (409, "has_password")
    assert len(add(player, "device", device_id=player.device_id).ok()["identities"]) == 1
    assert world.new_player(other.device_id).id == other.id


def test_id_1_an_identity_needs_the_fields_of_its_provider(player):
    for provider, fields, problem in [
        ("password", {"password": PASSWORD}, (400, "missing_field")),
        ("password", {"name": unique()}, (400, "missing_field")),
        ("password", {"name": " ", "password": PASSWORD}, (400, "bad_name")),
        ("password", {"name": unique(), "password": "short"}, (400, "password_too_short")),
        ("device", {"ticket": "00"}, (400, "missing_field")),
        ("device", {"device_id": "short"}, (400, "out_of_range")),
        ("steam", {"ticket": "00"}, (403, "provider_off")),
        ("oidc", {"id_token": "a.b.c"}, (403, "provider_off")),
    ]:
        assert add(player, provider, **fields).problem == problem, (provider, fields)
    assert identity_ids(player).keys() == {"device"}


def test_id_1_an_account_has_16_identities_and_keeps_one_however_removals_race(world, player):
    with ThreadPoolExecutor(8) as pool:
        added = list(pool.map(lambda _: add(player, "device", device_id=unique()), range(17)))
        refused = [each.problem for each in added if each.status != 200]
        assert refused == [(409, "too_many_identities")] * 2
        ids = [each["id"] for each in player.get("/v1/me/identities").ok()["identities"]]
        removed = list(pool.map(lambda each: remove(player, each), ids))
    assert [each.problem for each in removed if each.status != 200] == [(409, "last_identity")]
    world.assert_audit_clean()


def test_id_1_a_removed_identity_no_longer_signs_in_and_its_sessions_end(world):
    player, other = named(world), world.new_player()
    ids, session = identity_ids(player), sign_in(world, player.name).ok()
    player.post("/v1/me/rename", {"name": unique()}).ok()
    assert remove(other, ids["device"]).problem == (404, "no_such_identity")
    for wrong in {}, {"password": NEW_PASSWORD}:
        assert remove(player, ids["password"], **wrong).problem == BAD_CREDENTIALS

    key = unique()
    left = remove(player, ids["password"], key, password=PASSWORD).ok()
    assert remove(player, ids["password"], key, password=PASSWORD).ok() == left
    assert remove(player, ids["device"]).problem == (409, "last_identity")
    assert sign_in(world, player.name).problem == BAD_CREDENTIALS
    assert_ended(world, session)
    add(other, "password", name=player.name, password=PASSWORD).ok()
    remove(other, identity_ids(other)["device"]).ok()
    assert world.new_player(other.device_id).id != other.id
    world.assert_audit_clean()


def change(player, old=PASSWORD, new=NEW_PASSWORD, key=None):
    return player.post("/v1/me/password", {"old_password": old, "password": new}, key=key)


def test_id_2_a_change_needs_the_old_password_and_ends_the_other_sessions(world):
    player, key, sign_in_key = named(world), unique(), unique()
    other = sign_in(world, player.name, key=sign_in_key).ok()
    assert change(player, old=NEW_PASSWORD).problem == BAD_CREDENTIALS
    assert change(player, new="short").problem == (400, "password_too_short")
    assert change(world.new_player()).problem == (409, "no_password")
    Api(world.port, other["token"]).get("/v1/me").ok()

    for _ in range(2):
        change(player, key=key).ok()
    assert_ended(world, other)
    player.get("/v1/me").ok()
    assert sign_in(world, player.name).problem == BAD_CREDENTIALS
    again = sign_in(world, player.name, NEW_PASSWORD, key=sign_in_key).ok()
    Api(world.port, again["token"]).get("/v1/me").ok()
    assert_ended(world, other)


def test_id_2_a_change_ends_play_under_another_session(world):
    player = named(world)
    with player.play() as play:
        change(player).ok()
        play.wait_for_event("disconnected", reconnecting=False)
        assert play.leave() == 1


def issue(world, player, **options):
    return world.admin.post(f"/admin/v1/players/{player.id}/password-reset", **options).ok()


def reset(world, code, password=NEW_PASSWORD, key=None):
    return world.api.post("/v1/sessions/reset", {"code": code, "password": password}, key=key)


def test_id_2_a_reset_code_works_once_and_is_kept_nowhere(world):
    player, issue_key, key = named(world), unique(), unique()
    session = sign_in(world, player.name).ok()
    refused = new_admin(world, "moderator").post(f"/admin/v1/players/{player.id}/password-reset")
    assert refused.problem == (403, "forbidden")
    issued = issue(world, player, key=issue_key)
    assert issue(world, player, key=issue_key) == issued
    assert abs(issued["expires_at_ms"] / 1000 - time.time() - 24 * 3600) < 600
    code = issued["code"]
    sign_in(world, player.name).ok()

    assert reset(world, code, "short").problem == (400, "password_too_short")
    tokens = reset(world, code.lower().replace("-", " ").replace("0", "o"), key=key).ok()
    assert reset(world, code, key=key).ok() == tokens
    assert reset(world, code, PASSWORD, key).problem == BAD_CREDENTIALS
    assert reset(world, code).problem == BAD_CREDENTIALS
    assert Api(world.port, tokens["token"]).get("/v1/me").ok()["player_id"] == player.id
    assert_ended(world, session)
    assert sign_in(world, player.name).problem == BAD_CREDENTIALS
    sign_in(world, player.name, NEW_PASSWORD).ok()
    for secret in code, code.replace("-", ""), NEW_PASSWORD:
        assert tables_holding(world, secret) == [] and secret not in world.log()


def test_id_2_a_reset_code_ends_with_a_newer_one_a_change_or_its_day(world):
    player = named(world)
    replaced, changed = (issue(world, player)["code"] for _ in range(2))
    assert reset(world, replaced).problem == BAD_CREDENTIALS
    change(player).ok()
    assert reset(world, changed).problem == BAD_CREDENTIALS
    late = issue(world, player)
    world.sql(
        "UPDATE accounts.reset_codes SET expires_at_ms = expires_at_ms - 86400000 WHERE id = %s",
        late["id"],
    )
    assert reset(world, late["code"]).problem == BAD_CREDENTIALS


def test_id_2_one_of_many_who_use_a_code_gives_a_guest_a_password(world, player):
    code, name = issue(world, player)["code"], player.get("/v1/me").ok()["name"]
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda number: reset(world, code, f"password {number}"), range(4)))
    (winner,) = [number for number, reply in enumerate(replies) if reply.status == 200]
    assert sign_in(world, name, f"password {winner}").ok()["player_id"] == player.id
    world.assert_audit_clean()
