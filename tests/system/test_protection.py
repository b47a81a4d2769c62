"""Rate limits, proxies, connection caps and shedding, in a world where loopback is not exempt."""

import itertools
import json
import shutil
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from harness.api import Api
from harness.http_relay import HttpRelay
from harness.play import Play
from harness.programs import frozen
from harness.waiting import PATIENCE_S, wait_until
from harness.world import World

LIMITS = {
    "address-rate": 40,
    "account-rate": 20,
    "sign-in-rate": 5,
    "sign-up-rate": 1,
    "password-rate": 2,
    "invite-rate": 2,
    "admin-failure-rate": 3,
    "address-connection-limit": 4,
    "request-limit": 4,
    "request-timeout": 2,
}
LIMITED = (429, "rate_limited")
_numbers = itertools.count(1)


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """It takes 127.0.0.1 for a proxy, so a test names its own client address."""
    flags = [f"--{name}={value}" for name, value in LIMITS.items()]
    flags += ["--trusted-proxies=127.0.0.1", "--limit-exempt=127.0.0.1"]
    world = World(tmp_path_factory.mktemp("guarded"), *flags)
    with closing(world):
        world.start()
        yield world
    shutil.rmtree(world.data / "postgres")


def as_from(address=None):
    """The header by which the proxy names a client; a new one by default."""
    return {"X-Forwarded-For": address or f"2001:db8:{next(_numbers)}::1"}


def assert_limited(world, limit, send):
    """`send` must get its allowance, at once, and then be told to wait."""
    allowance = LIMITS[f"{limit}-rate"]
    began = time.monotonic()
    responses = (send(number) for number in range(10 * allowance))
    passed, refused = next(each for each in enumerate(responses) if each[1].status == 429)
    assert allowance <= passed <= allowance * (1 + (time.monotonic() - began) / 60)
    assert refused.problem == LIMITED
    [wait_s] = refused.headers.get_all("Retry-After")
    assert 1 <= int(wait_s) <= 60 / allowance + 1
    assert world.admin.metric("paddock_http_rate_limited_total", limit=limit.replace("-", "_"))


def test_an_ipv6_network_shares_one_allowance_and_cannot_name_another(guarded):
    def send(number):
        claimed_and_seen = f"198.51.100.{number}, 2001:db8:ffff::{number:x}"
        return guarded.api.get("/nothing", headers=as_from(claimed_and_seen))

    assert_limited(guarded, "address", send)
    assert guarded.api.get("/healthz", headers=as_from("2001:db8:ffff::1")).status == 200
    assert guarded.api.get("/nothing", headers=as_from("2001:db8:ffff:1::1")).status == 404


def test_only_the_proxy_is_believed(guarded):
    def status():
        source = ("127.0.0.2", 0)
        with closing(HTTPConnection("127.0.0.1", guarded.port, PATIENCE_S, source)) as direct:
            direct.request("POST", "/v1/accounts", "{}", as_from())
            return direct.getresponse().status

    assert [status(), status()] == [400, 429]


@pytest.mark.parametrize(
    "header, value",
    [
        ("X-Forwarded-For", "127.0.0.1"),
        ("X-Forwarded-For", "unknown"),
        ("forwarded", "for=198.51.100.7"),
        ("X-Real-IP", "198.51.100.7"),
        ("X-Forwarded-Proto", "https"),
        ("Via", "1.1 proxy"),
    ],
)
def test_a_forwarded_request_is_never_exempt(guarded, header, value):
    player = guarded.new_player()
    responses = (player.get("/v1/me/pals", headers={header: value}) for _ in range(100))
    assert LIMITED in (each.problem for each in responses if each.status != 200)
    player.get("/v1/me/pals").ok()


def test_the_clients_of_an_undeclared_proxy_share_its_allowance(world):
    def send():
        return world.api.post("/v1/accounts", {}, headers=as_from()).status

    assert 429 in (send() for _ in range(100))
    assert world.api.post("/v1/accounts", {}).status == 400
    wait_until(lambda: "--trusted-proxies" in world.log(), "the warning")


def test_an_account_is_limited_from_any_address_but_an_exempt_one(guarded):
    player = guarded.new_player()
    assert_limited(guarded, "account", lambda _: player.get("/v1/me/pals", headers=as_from()))
    player.get("/v1/me/pals").ok()
    guarded.new_player().get("/v1/me/pals", headers=as_from()).ok()


def test_signing_in_has_a_stricter_limit(guarded):
    client, device = as_from(), {"device_id": "a-device-that-insists"}
    assert_limited(
        guarded,
        "sign-in",
        lambda _: guarded.api.post("/v1/sessions/device", device, headers=client),
    )


def test_guesses_at_one_name_are_limited_however_it_is_spelt(guarded):
    def guess(number):
        body = {"name": ["ada", "ADA", "Ａda"][number % 3], "password": "is it this one?"}
        return guarded.api.post("/v1/sessions", body, headers=as_from())

    assert_limited(guarded, "password", guess)


def exhaust_guesses(guess):
    """From new addresses, until the password's shared allowance is spent."""
    assert LIMITED in (guess(as_from()).problem for _ in range(10 * LIMITS["password-rate"]))


def test_id_5_guesses_do_not_lock_the_owner_out_where_they_have_signed_in(start_world):
    flags = ["--trusted-proxies=127.0.0.1", "--password-rate=1", "--gateways", 2]
    world = start_world(*flags)
    right = {"name": "Grace", "password": "the right one"}
    home, work, cafe = (as_from(f"198.51.100.{number}") for number in (1, 2, 3))
    world.api.post("/v1/accounts", right, headers=home).ok()
    owner, device = Api(world.port, world.api.post("/v1/sessions", right).ok()["token"]), "d" * 16
    owner.post("/v1/me/identities", {"provider": "device", "device_id": device}).ok()
    world.api.post("/v1/sessions/device", {"device_id": device}, headers=work).ok()
    world.kill("gateway")
    world.wait_until_ready()

    for api in map(Api, world.ports):

        def sign_in(client, api=api, **changes):
            return api.post("/v1/sessions", right | changes, headers=client)

        exhaust_guesses(lambda client: sign_in(client, password="a wrong one"))
        forged = sign_in(cafe, origin={"needs_known_address": False})
        assert forged.problem == (400, "unknown_field")
        refused = sign_in(cafe)
        assert refused.problem == LIMITED and refused.headers["Retry-After"] == "60"
        sign_in(home).ok()
        assert sign_in(work, password="a wrong one").problem == (401, "bad_credentials")
        assert sign_in(work).problem == LIMITED
    stored = str(world.sql("SELECT * FROM accounts.known_addresses"))
    assert "198.51" not in stored and "c63364" not in stored


def test_id_5_only_the_latest_addresses_are_kept_and_none_for_a_guest(guarded):
    player = guarded.new_player()
    kept = (
        "SELECT digest FROM accounts.known_addresses JOIN accounts.accounts ON id = account_id"
        " WHERE player_id = %s"
    )
    assert guarded.sql(kept, player.id) == []
    added = {"provider": "password", "name": f"n{player.id}", "password": "long enough"}
    player.post("/v1/me/identities", added).ok()
    (first,) = guarded.sql(kept, player.id)
    for _ in range(16):
        device = {"device_id": player.device_id}
        guarded.api.post("/v1/sessions/device", device, headers=as_from()).ok()
    latest = guarded.sql(kept, player.id)
    assert len(latest) == 16 and first not in latest


@pytest.mark.parametrize("path", ["/v1/me/password", "/v1/me/identities/remove"])
def test_id_2_guesses_at_the_old_password_are_limited(guarded, path):
    player = guarded.new_player()
    added = {"provider": "password", "name": f"n{player.id}", "password": "long enough"}
    identities = player.post("/v1/me/identities", added).ok()["identities"]
    (password,) = [each["id"] for each in identities if each["provider"] == "password"]
    body = {"id": password} if "remove" in path else {"old_password": "a wrong one"}
    body["password"] = "another wrong one"
    assert_limited(guarded, "password", lambda _: player.post(path, body, headers=as_from()))


def test_id_2_guesses_at_reset_codes_are_limited(guarded):
    client, body = as_from(), {"code": "00000-00000-00000", "password": "long enough"}
    assert_limited(
        guarded, "sign-in", lambda _: guarded.api.post("/v1/sessions/reset", body, headers=client)
    )


def test_world_2_wrong_invites_are_limited_for_an_account_and_for_an_address(guarded):
    def join(player, client, invite="00000-00000"):
        return player.post("/v1/worlds/join", {"invite": invite}, headers=client)

    guesser, client = guarded.new_player(), as_from()
    invite = guarded.new_player().post("/v1/worlds", {"name": "Ours"}).ok()["invite"]
    for _ in range(LIMITS["invite-rate"] + 1):
        join(guesser, client, invite).ok()
    assert_limited(guarded, "invite", lambda _: join(guesser, as_from()))
    assert_limited(guarded, "invite", lambda _: join(guarded.new_player(), client))
    assert join(guarded.new_player(), client, invite).problem == LIMITED


def test_wrong_admin_tokens_shut_their_address_out(guarded):
    client, path = as_from(), "/admin/v1/zones/sandbox/entities"
    for _ in range(LIMITS["admin-failure-rate"] + 1):
        guarded.admin.get(path, headers=client).ok()
    wrong = client | {"Authorization": "Bearer not-the-admin-token"}
    assert_limited(guarded, "admin-failure", lambda _: guarded.admin.get(path, headers=wrong))
    assert guarded.admin.get(path, headers=client).problem == LIMITED
    guarded.admin.get(path, headers=as_from()).ok()


def connect(world, source):
    """A TCP connection to REST from another loopback address."""
    return socket.create_connection(("127.0.0.1", world.port), PATIENCE_S, (source, 0))


def drops(world, reason):
    """How many connections the gateway has closed for this reason."""
    return world.admin.metric("paddock_http_connections_dropped_total", reason=reason)


def test_one_address_gets_only_so_many_connections(guarded):
    def is_served():
        with suppress(ConnectionError), connect(guarded, "127.0.0.3") as connection:
            connection.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
            return b" 200 " in connection.recv(100)

    with ExitStack() as held:
        for _ in range(LIMITS["address-connection-limit"] + 1):
            held.enter_context(connect(guarded, "127.0.0.3"))
        wait_until(lambda: drops(guarded, "address_limit") == 1, "one too many to be closed")
        assert guarded.api.is_ready()
    wait_until(is_served, "the places to be free again")


def test_a_request_that_trickles_is_cut_off(guarded):
    before = drops(guarded, "too_slow")
    with connect(guarded, "127.0.0.4") as connection:
        connection.sendall(b"POST /v1/join HTTP/1.1\r\nHost: x\r\nContent-Length: 60000\r\n\r\n")
        with pytest.raises(ConnectionError):
            wait_until(lambda: connection.sendall(b" "), "the cut", timeout=25)
    assert drops(guarded, "too_slow") == before + 1


def test_requests_beyond_the_bound_are_shed_while_the_rest_still_wait(guarded):
    player, limit, surplus = guarded.new_player(), LIMITS["request-limit"], 12
    player.grant("wood", 100)

    def discard():
        return player.post("/v1/me/inventory/discard", {"index": 0, "count": 1})

    with ThreadPoolExecutor(limit + surplus) as pool:
        with frozen(guarded.pid("inventory")):
            answers = as_completed([pool.submit(discard) for _ in range(limit + surplus)])
            shed = [next(answers).result() for _ in range(surplus)]
            assert guarded.admin.metric("paddock_http_requests_in_flight") == limit
            assert guarded.api.get("/healthz").status == 200
        assert [each.result().status for each in answers] == [200] * limit
    assert {each.problem for each in shed} == {(503, "overloaded")}
    assert shed[0].headers["Retry-After"] == "1"
    assert guarded.admin.metric("paddock_http_shed_total") == surplus
    assert guarded.admin.metric("paddock_http_requests_in_flight") == 0
    assert player.bag() == {"wood": 100 - limit}


def test_the_client_library_waits_as_long_as_it_is_told():
    arrivals = []

    class Busy(BaseHTTPRequestHandler):
        def do_POST(self):
            arrivals.append(time.monotonic())
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(429)
            self.send_header("Retry-After", "2")
            self.end_headers()
            self.wfile.write(json.dumps({"code": "rate_limited"}).encode())

    with HTTPServer(("127.0.0.1", 0), Busy) as server:
        threading.Thread(target=server.serve_forever).start()
        play = Play(f"http://127.0.0.1:{server.server_port}", "a-device-with-patience")
        try:
            wait_until(lambda: len(arrivals) >= 2, "a second attempt")
        finally:
            play.kill()
            server.shutdown()
    assert arrivals[1] - arrivals[0] >= 2


def test_play_waits_for_a_pack_that_is_still_arriving(world):
    """A relay passes the pack on in 30 parts, over longer than the join timeout."""

    def trickle(path, body, write):
        step = len(body) // (30 if path.endswith(slow_chunk) else 1) + 1
        for start in range(0, len(body), step):
            time.sleep(0.3 if start else 0)
            write(body[start : start + step])

    world.entities("meadow")  # which loads it
    slow_chunk = world.api.get("/v1/content/manifest").ok()["tables"][1]["chunks"][0]
    with HttpRelay(world.port, trickle) as relay:
        with Play(relay.url, "a-device-on-a-slow-link", "--join-timeout=8") as play:
            assert play.leave() == 0
