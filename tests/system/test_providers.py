"""Signing in with Steam, against a stand-in, and with a real OpenID provider."""

import hmac
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from harness.admin import tables_holding
from harness.bus import Cluster
from harness.providers import CLIENT_ID, Issuer, Steam, world_with_providers
from harness.waiting import PATIENCE_S

BAD_CREDENTIALS, AWAY = (401, "bad_credentials"), (503, "provider_unavailable")


@pytest.fixture(scope="module")
def world():
    with world_with_providers() as started:
        yield started
        started.assert_audit_clean()


@pytest.fixture
def steam(world):
    yield world.steam
    world.steam.trouble = None


def by_steam(world, ticket, key=None):
    return world.api.post("/v1/sessions/steam", {"ticket": ticket}, key=key)


def by_oidc(world, token):
    return world.api.post("/v1/sessions/oidc", {"id_token": token})


def test_id_3_the_identity_is_the_steam_id_and_not_the_owners(world, steam):
    user = steam.new_user()
    ticket = steam.ticket(user)
    first = by_steam(world, ticket, "a key").ok()
    assert by_steam(world, ticket, "a key").ok() == first
    assert by_steam(world, steam.ticket(user)).ok()["player_id"] == first["player_id"]
    assert by_steam(world, steam.ticket(), "a key").ok()["player_id"] != first["player_id"]
    (identity,) = world.admin.get(f"/admin/v1/players/{first['player_id']}").ok()["identities"]
    assert (identity["provider"], identity["name"]) == ("steam", user)
    assert tables_holding(world, ticket) == [] and ticket not in world.log()


def test_id_3_a_bad_ticket_is_refused_and_cannot_add_to_the_query(world, steam):
    for bad in "00" * 2560, f"00&ticket={steam.ticket()}", f"{steam.ticket()}#", "é \r\n":
        assert by_steam(world, bad).problem == BAD_CREDENTIALS
        assert steam.asked[-1] == bad
    assert by_steam(world, "0" * 5121).problem == (400, "out_of_range")


@pytest.mark.parametrize(
    "answer",
    [
        (None, ""),
        (403, "<html>Forbidden</html>"),
        (429, ""),
        (500, '{"response": {"error": {"errorcode": 101}}}'),
        (200, "<html>Maintenance</html>"),
        (200, '{"response": {}}'),
        (200, '{"response": {"params": {"result": "OK", "ownersteamid": "76561197960287930"}}}'),
        (200, " " * 20000),
    ],
    ids=lambda answer: f"{answer[0]}-{len(answer[1])}",
)
def test_id_3_steam_being_away_is_a_503_and_the_key_stays_out_of_the_log(world, steam, answer):
    ticket, steam.trouble = steam.ticket(), lambda: answer
    assert by_steam(world, ticket, "a key").problem == AWAY
    steam.trouble = None
    by_steam(world, ticket, "a key").ok()
    assert steam.key not in world.log()


def test_id_3_steam_is_asked_once_however_long_it_hangs_and_others_are_served(world, steam):
    asked, released = threading.Event(), threading.Event()

    def hang():
        asked.set()
        released.wait(PATIENCE_S)
        return None, ""

    ticket, steam.trouble = steam.ticket(), hang
    with ThreadPoolExecutor(1) as pool:
        reply = pool.submit(by_steam, world, ticket)
        assert asked.wait(PATIENCE_S)
        world.new_player()
        assert reply.result().problem == AWAY
    released.set()
    assert steam.asked.count(ticket) <= 2  # a resend may cross the answer


def test_id_1_steam_and_oidc_are_added_to_one_account_only(world, steam):
    player, other, user = world.new_player(), world.new_player(), steam.new_user()
    for provider, field, make in [
        ("steam", "ticket", lambda: steam.ticket(user)),
        ("oidc", "id_token", lambda: world.issuer.id_token(user)),
    ]:
        added = {"provider": provider, field: make()}
        assert player.post("/v1/me/identities", added | {field: "00"}).problem == BAD_CREDENTIALS
        player.post("/v1/me/identities", added).ok()
        assert other.post("/v1/me/identities", added).problem == (409, "identity_taken")
        session = world.api.post(f"/v1/sessions/{provider}", {field: make()}).ok()
        assert session["player_id"] == player.id
    world.admin.request("DELETE", f"/admin/v1/players/{player.id}").ok()
    world.assert_audit_clean()
    assert tables_holding(world, user) == []


def test_id_4_a_real_providers_tokens_sign_in_by_their_subject(world):
    token = world.issuer.id_token("grace")
    first = by_oidc(world, token).ok()["player_id"]
    assert by_oidc(world, world.issuer.id_token("grace")).ok()["player_id"] == first
    assert by_oidc(world, world.issuer.id_token("Grace")).ok()["player_id"] != first
    assert by_oidc(world, world.issuer.id_token("grace", "other-game")).problem == BAD_CREDENTIALS
    signature = token.rpartition(".")[2]
    assert tables_holding(world, signature) == [] and signature not in world.log()


def test_id_4_a_token_with_any_fault_is_refused(world):
    issuer, now = world.issuer, time.time()
    craft = issuer.craft
    issuer.make_key("wrong")
    for good in [
        craft(),
        craft({"kid": None}, nbf=now),
        craft(aud="launcher"),
        craft(aud=["an API", CLIENT_ID], azp=CLIENT_ID),
    ]:
        by_oidc(world, good).ok()

    def with_public_key(text):
        return hmac.digest(issuer.public_key("first"), text, "sha256")

    header, _, signature = craft().split(".")
    faulty = {
        "expired": craft(exp=now - 1),
        "never expires": craft(exp=None),
        "not yet valid": craft(nbf=now + 600),
        "start that is no number": craft(nbf=str(now + 600)),
        "unsigned": craft({"alg": "none"}, sign=lambda _: b""),
        "none, with a signature": craft({"alg": "none"}),
        "no signature": craft(sign=lambda _: b""),
        "HS256 with the public key": craft({"alg": "HS256"}, sign=with_public_key),
        "another algorithm": craft({"alg": "ES256"}),
        "wrong key": craft(key="wrong"),
        "wrong key, unnamed": craft({"kid": None}, key="wrong"),
        "unpublished key": craft({"kid": "wrong"}, key="wrong"),
        "altered": ".".join([header, craft(sub="eve").split(".")[1], signature]),
        "another audience": craft(aud="other-game"),
        "no audience": craft(aud=None),
        "another party": craft(aud=["other-game", CLIENT_ID], azp="other-game"),
        "another issuer": craft(iss=issuer.url + "/"),
        "no subject": craft(sub=None),
        "long subject": craft(sub="a" * 256),
        "access token": craft({"typ": "at+jwt"}),
        "critical extension": craft({"crit": ["unknown"], "unknown": 1}),
        "four parts": craft() + ".AA",
    }
    taken = [fault for fault, token in faulty.items() if by_oidc(world, token).status != 401]
    assert taken == []


def test_id_4_keys_are_refetched_sparingly_and_issuers_stay_apart(database_url, tmp_path):
    folders = [tmp_path / name for name in "abc"]
    for folder in folders:
        folder.mkdir()
    with (
        closing(Issuer(folders[0])) as issuer,
        closing(Issuer(folders[1])) as second,
        closing(Issuer(folders[2])) as away,
        Cluster(database_url, "world") as cluster,
    ):
        listed = f"{issuer.url} game,{second.url} game {second.url}/jwks,{away.url} game"
        cluster.launch("accounts", PADDOCK_OIDC_ISSUERS=listed)
        cluster.wait_until_ready("accounts")

        def sign_in(token):
            return cluster.call("accounts.sign_in_oidc", {"id_token": token})

        old = issuer.id_token("ada")
        player = sign_in(old).ok()["player_id"]
        assert sign_in(second.id_token("ada")).ok()["player_id"] != player
        assert sign_in(second.craft(iss=issuer.url)).refusal == "bad_credentials"
        assert issuer.fetches() == 1

        issuer.make_key("second", elliptic=True)
        issuer.rotate("second")
        new, began = issuer.id_token("ada"), time.monotonic()
        assert sign_in(new).ok()["player_id"] == player
        assert {sign_in(old).refusal for _ in range(5)} == {"bad_credentials"}
        assert 2 <= issuer.fetches() <= 2 + (time.monotonic() - began) // 30

        issuer.close()
        away.close()
        sign_in(new).ok()
        assert sign_in(away.craft()).refusal == "provider_unavailable"


@pytest.mark.parametrize(
    "flags, complaint",
    [
        (["--steam-app-id=480"], "--steam-key-file"),
        (["--steam-app-id=game", "--steam-key=k"], "--steam-app-id"),
        (["--steam-app-id=1", "--steam-key=k", "--steam-url=http://steam.invalid"], "https://"),
        (["--oidc-issuers=https://login.invalid"], "CLIENT_ID"),
        (["--oidc-issuers=http://127.0.0.1.invalid game"], "https://"),
    ],
)
def test_a_bad_setting_stops_the_service_and_is_named(database_url, flags, complaint):
    with Cluster(database_url) as cluster:
        cluster.launch("accounts", *flags)
        assert cluster.processes["accounts"].wait(PATIENCE_S) == 1
        assert complaint in cluster.log("accounts")


def test_id_3_up_keeps_the_key_off_the_services_command_line(start_world):
    with closing(Steam()) as steam:
        flags = [f"--steam-url={steam.url}", f"--steam-app-id={steam.APP_ID}"]
        world = start_world(
            *flags, PADDOCK_STEAM_KEY=steam.key, PADDOCK_STEAM_IDENTITY=steam.IDENTITY
        )
        by_steam(world, steam.ticket()).ok()
        with open(f"/proc/{world.pid('accounts')}/cmdline") as command:
            assert steam.key not in command.read()
