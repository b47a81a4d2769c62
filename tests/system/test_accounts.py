"""Accounts, guests and sessions, over REST."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness.api import Api
from harness.waiting import wait_until

PASSWORD = "correct horse battery"
REGISTER, SIGN_IN = "/v1/accounts", "/v1/sessions"
DEVICE, REFRESH = "/v1/sessions/device", "/v1/sessions/refresh"


def unique(prefix=""):
    return prefix + uuid.uuid4().hex[:16]


def post_password(world, path, name, password=PASSWORD, key=None):
    return world.api.post(path, {"name": name, "password": password}, key=key)


def post_device(world, device_id, key=None):
    return world.api.post(DEVICE, {"device_id": device_id}, key=key)


def refresh(world, session, key=None):
    return world.api.post(REFRESH, {"refresh_token": session["refresh_token"]}, key=key)


def me(world, token):
    return Api(world.port, token).get("/v1/me")


def at_once(count, request):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(request, range(count)))


def test_an_account_signs_in_with_its_password_only(world):
    name = unique("Ada ")
    created = post_password(world, REGISTER, name).ok()
    session = post_password(world, SIGN_IN, name.upper()).ok()
    assert session["token"] != created["token"]
    for token in created["token"], session["token"]:
        found = me(world, token).ok()
        assert (found["player_id"], found["name"]) == (created["player_id"], name)

    wrong = post_password(world, SIGN_IN, name, PASSWORD.upper())
    unknown = post_password(world, SIGN_IN, unique())
    assert wrong.problem == (401, "bad_credentials")
    assert wrong.json == unknown.json


@pytest.mark.parametrize(
    "name, same",
    [("Straße", "STRASSE"), ("Zoe\u0308", "ZOË"), ("ﾊﾅｺ", "ハナコ"), ("'); --<b>", "'); --<B>")],
)
def test_names_that_read_the_same_are_one_name(world, name, same):
    suffix = unique()
    created = post_password(world, REGISTER, name + suffix).ok()
    assert post_password(world, REGISTER, same + suffix).problem == (409, "name_taken")
    assert post_password(world, SIGN_IN, same + suffix).ok()["player_id"] == created["player_id"]


@pytest.mark.parametrize(
    "name, alike",
    [
        ("Alice", "\u0410lice"),  # Cyrillic A
        ("Bob", "\u0412ob"),  # Cyrillic Ve, which is alike only as a capital
        ("Carol", "\u0441arol"),  # Cyrillic es, and another case
        ("Olga", "OIga"),
    ],
)
def test_a_name_that_looks_like_another_is_refused(world, name, alike):
    suffix = unique()
    post_password(world, REGISTER, name + suffix).ok()
    assert post_password(world, REGISTER, alike + suffix).problem == (409, "name_taken")
    assert post_password(world, SIGN_IN, alike + suffix).problem == (401, "bad_credentials")


def test_names_that_only_resemble_each_other_are_both_free(world):
    suffix = unique()
    for name in "Ian", "Lan", "Zoe", "Zoë":
        session = post_password(world, REGISTER, name + suffix).ok()
        assert me(world, session["token"]).ok()["name"] == name + suffix


def test_one_of_many_look_alikes_gets_the_name_until_it_is_erased(world):
    suffix = unique()
    names = [a + b + suffix for a in "a\u0430" for b in "o\u043e\u03bf"]
    replies = at_once(len(names), lambda index: post_password(world, REGISTER, names[index]))
    (winner,) = [reply.json for reply in replies if reply.status < 300]
    loser = next(name for name, reply in zip(names, replies, strict=True) if reply.status >= 300)
    world.admin.request("DELETE", f"/admin/v1/players/{winner['player_id']}").ok()
    kept = "SELECT count(*) FROM accounts.name_skeletons WHERE player_id = %s"
    assert world.sql(kept, winner["player_id"]) == [(0,)]
    post_password(world, REGISTER, loser).ok()


def test_an_admin_token_cannot_be_named_like_another(world):
    name = unique("ops")
    world.admin.post("/admin/v1/tokens", {"name": name, "role": "viewer"}).ok()
    for alike in "\u043e" + name[1:], "r\u043e\u043et":
        reply = world.admin.post("/admin/v1/tokens", {"name": alike, "role": "viewer"})
        assert reply.problem == (409, "name_taken")


def test_bad_names_and_short_passwords_are_refused(world):
    for name in " ", "a\u200bb", "a\nb", "x" * 33:
        assert post_password(world, REGISTER, name).problem == (400, "bad_name")
    name = unique()
    assert post_password(world, REGISTER, name, "é" * 7).problem == (400, "password_too_short")
    post_password(world, REGISTER, name, "é" * 8).ok()
    post_password(world, SIGN_IN, name, "e\u0301" * 8).ok()


def test_one_of_many_who_want_a_name_gets_it(world):
    name = unique()
    replies = at_once(6, lambda index: post_password(world, REGISTER, name, f"password {index}"))
    assert sorted(reply.status < 300 for reply in replies) == [False] * 5 + [True]
    assert {reply.problem for reply in replies if reply.status >= 300} == {(409, "name_taken")}


def test_concurrent_first_uses_of_a_device_make_one_guest(world):
    device_id = unique("device-")
    sessions = at_once(24, lambda _: post_device(world, device_id).ok())
    assert len({session["player_id"] for session in sessions}) == 1
    assert len({session["token"] for session in sessions}) == 24

    guest = me(world, sessions[0]["token"]).ok()
    other = me(world, post_device(world, unique("device-")).ok()["token"]).ok()
    assert guest["name"] != other["name"]
    assert post_password(world, REGISTER, guest["name"]).problem == (409, "name_taken")
    assert post_password(world, SIGN_IN, guest["name"]).problem == (401, "bad_credentials")


def test_copies_of_a_registration_get_the_same_working_tokens(world):
    name, key = unique(), unique()
    sessions = at_once(6, lambda _: post_password(world, REGISTER, name, key=key).ok())
    sessions.append(post_password(world, REGISTER, name, key=key).ok())
    assert all(session == sessions[0] for session in sessions)
    assert me(world, sessions[0]["token"]).ok()["name"] == name


def test_a_repeat_needs_the_right_credentials(world):
    name, key = unique(), unique()
    replies = at_once(4, lambda index: post_password(world, REGISTER, name, f"secret {index}", key))
    (winner,) = [index for index, reply in enumerate(replies) if reply.status < 300]
    assert post_password(world, REGISTER, name, key=key).problem == (409, "name_taken")

    key = unique()
    first = post_password(world, SIGN_IN, name, f"secret {winner}", key).ok()
    assert post_password(world, SIGN_IN, name, key=key).problem == (401, "bad_credentials")
    assert post_password(world, SIGN_IN, name, f"secret {winner}", key).ok() == first


def test_strangers_who_choose_one_key_do_not_meet(world):
    device_id, key = unique("device-"), unique()
    first = post_device(world, device_id, key).ok()
    assert post_device(world, unique("device-"), key).ok()["player_id"] != first["player_id"]
    assert post_device(world, device_id, key).ok() == first


def test_a_refresh_that_is_repeated_at_once_gets_the_same_tokens(world):
    first, key = post_device(world, unique("device-")).ok(), unique()
    second = refresh(world, first, key).ok()
    assert second["token"] != first["token"]
    assert refresh(world, first, key).ok() == second
    assert refresh(world, first).ok() == second
    assert refresh(world, first, unique()).ok() == second
    for session in first, second:
        assert me(world, session["token"]).ok()["player_id"] == first["player_id"]

    refresh(world, second).ok()
    assert refresh(world, first, key).problem == (401, "bad_token")


def test_refreshes_that_race_all_get_the_one_new_pair(world):
    first = post_device(world, unique("device-")).ok()
    sessions = at_once(6, lambda _: refresh(world, first).ok())
    assert all(session == sessions[0] for session in sessions)
    assert refresh(world, sessions[0]).ok()["token"] != sessions[0]["token"]


@pytest.mark.parametrize("later", ["another refresh", "a minute"])
def test_a_spent_refresh_token_that_comes_back_later_ends_its_session(world, later):
    device_id = unique("device-")
    stolen, elsewhere = post_device(world, device_id).ok(), post_device(world, device_id).ok()
    newest = refresh(world, stolen).ok()
    if later == "another refresh":
        newest = refresh(world, newest).ok()
    else:
        world.sql(
            "UPDATE accounts.sessions SET refreshed_at_ms = refreshed_at_ms - 60000"
            " WHERE player_id = %s",
            stolen["player_id"],
        )
    assert refresh(world, stolen).problem == (401, "bad_token")
    assert refresh(world, newest).problem == (401, "bad_token")
    assert me(world, newest["token"]).problem == (401, "bad_token")
    refresh(world, elsewhere).ok()


def test_only_a_true_token_of_the_right_kind_is_taken(world):
    session = post_device(world, unique("device-")).ok()
    token = session["token"]
    session_id, _, mac = token.split(".")
    changed = token[:-1] + ("1" if token[-1] == "0" else "0")
    for false in session["refresh_token"], changed, token[:-1], f"{session_id}.2.{mac}", "..":
        assert me(world, false).problem == (401, "bad_token")
    assert refresh(world, {"refresh_token": token}).problem == (401, "bad_token")


def test_no_secret_is_stored_or_logged(world):
    device_id, password = unique("device-"), unique("password-")
    sessions = [post_device(world, device_id).ok()]
    sessions.append(post_password(world, REGISTER, unique(), password).ok())
    sessions.append(refresh(world, sessions[0]).ok())
    secrets = [device_id, password]
    secrets += [each[kind][-32:] for each in sessions for kind in ("token", "refresh_token")]

    kept = world.log()
    for (table,) in world.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'accounts'"):
        kept += str(world.sql(f"SELECT stored::text FROM accounts.{table} stored"))
    assert sessions[0]["player_id"] in kept
    for secret in secrets:
        assert secret not in kept and secret.encode().hex() not in kept


def test_names_stored_without_these_skeletons_work_and_are_protected(start_world):
    world = start_world()
    players = {}
    for name in "Alice", "\u0410lice", "Bob":
        players[name] = post_password(world, REGISTER, name).ok()["player_id"]
        world.sql("DELETE FROM accounts.name_skeletons")
    bob = Api(world.port, post_password(world, SIGN_IN, "Bob").ok()["token"])
    bob.post("/v1/me/rename", {"name": "Robert"}).ok()
    world.sql("DELETE FROM accounts.name_skeletons")
    world.sql("UPDATE accounts.names SET skeleton_version = DEFAULT")
    world.sql("UPDATE accounts.names SET skeleton_version = 9900 WHERE folded = 'bob'")
    world.sql(
        "WITH numbers AS (SELECT generate_series(1000001, 1002500) AS id),"
        " a AS (INSERT INTO accounts.accounts SELECT id, id, 0 FROM numbers),"
        " i AS (INSERT INTO accounts.identities SELECT id, 'device', id, '' FROM numbers),"
        " p AS (INSERT INTO accounts.players SELECT id, id, 'main', 'a' || id FROM numbers)"
        " INSERT INTO accounts.names SELECT 'a' || id, id FROM numbers"
    )
    world.stop()
    world.start()
    for name, player_id in players.items():
        assert post_password(world, SIGN_IN, name).ok()["player_id"] == player_id
    for alike in "AIice", "B\u043eb", "R\u043ebert", "\u04301000001", "\u04301002500":
        assert post_password(world, REGISTER, alike).problem == (409, "name_taken")
    alice = Api(world.port, post_password(world, SIGN_IN, "Alice").ok()["token"])
    alice.post("/v1/me/players", {"world": "main", "name": "Alice"}).ok()


def test_a_session_ends_by_expiry_and_not_by_a_restart(start_world):
    world = start_world(PADDOCK_TOKEN_LIFETIME="1")
    session = post_device(world, unique("device-")).ok()
    assert session["expires_in_s"] == 1
    wait_until(lambda: me(world, session["token"]).problem == (401, "token_expired"), "expiry")
    session = refresh(world, session).ok()

    world.sql("UPDATE accounts.sessions SET expires_at_ms = 1")
    assert refresh(world, session).problem in {(401, "token_expired"), (401, "bad_token")}
    kept = post_device(world, unique("device-")).ok()
    remaining = "SELECT player_id::text FROM accounts.sessions"
    wait_until(lambda: world.sql(remaining) == [(kept["player_id"],)], "the pruning")

    world.kill("accounts")
    world.wait_until_ready()
    refresh(world, kept).ok()
