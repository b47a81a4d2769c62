"""A bad request gets a 4xx that names its cause, and changes nothing."""

import pytest
from harness.api import Api

DISCARD = "/v1/me/inventory/discard"
BODY_LIMIT = 64 * 1024


@pytest.fixture(scope="module")
def owner(world):
    """A player with ten wood, which no test here may change."""
    player = world.new_player()
    inventory = player.grant("wood", 10)
    yield player
    assert player.inventory() == inventory


@pytest.mark.parametrize(
    "body, code, cause",
    [
        (b'{"index": 0, "count": ', "bad_json", ""),
        (b'{"index": 0, "count": 1} more', "bad_json", ""),
        (b'{"index": 0, "count": 1, "count": 2}', "bad_json", "duplicate"),
        (b'{"index": 0, "count": NaN}', "bad_json", ""),
        (b'{"\xff": 1}', "bad_json", ""),
        pytest.param(b"[" * 50000, "bad_json", "", id="deep"),
        ([0, 1], "wrong_type", "object"),
        ({"index": 0, "count": "1"}, "wrong_type", "count"),
        ({"index": 0, "count": True}, "wrong_type", "count"),
        ({"index": 0, "count": 1.5}, "wrong_type", "count"),
        ({"index": 0, "count": 0}, "out_of_range", "count"),
        ({"index": 0, "count": -1}, "out_of_range", "count"),
        ({"index": 0, "count": 2**32 + 1}, "out_of_range", "count"),
        ({"index": -1, "count": 1}, "out_of_range", "index"),
        ({"index": 0}, "missing_field", "count"),
        (b"", "missing_field", "index"),
        ({"index": 0, "count": 1, "verison": 1}, "unknown_field", "verison"),
    ],
)
def test_a_bad_body_is_named(owner, body, code, cause):
    response = owner.post(DISCARD, body)
    assert response.problem == (400, code)
    assert cause in response.json["detail"]
    assert response.headers["Content-Type"] == "application/problem+json"


@pytest.mark.parametrize("size", [BODY_LIMIT + 1, 8 << 20])
def test_an_oversized_body_is_refused(owner, size):
    body = b'{"index": 0, "count": 1}'.ljust(size)
    assert owner.post(DISCARD, body).problem == (413, "body_too_large")


def test_a_body_at_the_limit_is_read_whatever_its_content_type(player):
    player.grant("wood", 2)
    body = b'{"index": 0, "count": 1}'.ljust(BODY_LIMIT)
    inventory = player.post(DISCARD, body, headers={"Content-Type": "text/plain"}).ok()
    assert inventory["bag"] == [{"item": "wood", "count": 1}]


@pytest.mark.parametrize("key", ["", "k" * 129, "cl\xe9"])
def test_a_bad_idempotency_key_is_refused(owner, key):
    response = owner.post(DISCARD, {"index": 0, "count": 1}, key=key)
    assert response.problem == (400, "bad_idempotency_key")


@pytest.mark.parametrize(
    "authorization, code",
    [
        (None, "missing_token"),
        ("Bearer ", "missing_token"),
        ("Basic YTpi", "missing_token"),
        ("Bearer made-up", "bad_token"),
        ("Bearer \xff", "bad_token"),
        pytest.param("Bearer " + "a" * 1000, "bad_token", id="long"),
    ],
)
def test_both_ports_need_a_real_token(world, authorization, code):
    headers = {"Authorization": authorization} if authorization else {}
    for port, path in [(world.port, "/v1/me"), (world.admin.port, "/admin/v1/audit")]:
        response = Api(port).get(path, headers=headers)
        assert response.problem == (401, code)
        assert response.headers["WWW-Authenticate"] == "Bearer"


def test_tokens_and_routes_do_not_cross_between_the_ports(world, owner):
    grant = (f"/admin/v1/players/{owner.id}/items", {"item": "wood", "count": 1})
    assert Api(world.admin.port, owner.token).post(*grant).problem == (403, "forbidden")
    assert owner.post(*grant).problem == (404, "not_found")
    assert Api(world.port, world.admin.token).post(*grant).problem == (404, "not_found")
    assert Api(world.port, world.admin.token).get("/v1/me").problem == (401, "bad_token")
    assert world.api.get("/metrics").problem == (404, "not_found")


def test_the_wrong_verb_is_told_the_right_one(owner):
    response = owner.get(DISCARD)
    assert response.problem == (405, "method_not_allowed")
    assert response.headers["Allow"] == "POST"


@pytest.mark.parametrize("player_id", ["999999999", "0", "-1", "ada", "9" * 19, "9" * 30, "%ff"])
def test_admin_routes_need_a_real_player(world, player_id):
    path = f"/admin/v1/players/{player_id}"
    grant = world.admin.post(f"{path}/items", {"item": "wood", "count": 1})
    teleport = world.admin.post(f"{path}/teleport", {"zone": "sandbox", "position": [0, 0, 0]})
    assert grant.problem == teleport.problem == (404, "no_such_player")


def test_a_refusal_from_a_service_or_zone_keeps_its_code(world, owner):
    admin, path = world.admin, f"/admin/v1/players/{owner.id}"
    assert admin.post(f"{path}/items", {"item": "mud", "count": 1}).problem == (400, "unknown_item")
    nowhere = {"zone": "nowhere", "position": [0, 0, 0]}
    assert admin.post(f"{path}/teleport", nowhere).problem == (404, "no_such_zone")
    for zone in ("nowhere", "%ff"):
        assert admin.get(f"/admin/v1/zones/{zone}/entities").problem == (404, "no_such_zone")
    unicorn = {"kind": "creature", "type": "unicorn", "position": [0, 0, 0]}
    assert admin.post("/admin/v1/zones/sandbox/entities", unicorn).problem == (400, "unknown_type")
    stale = {"index": 0, "count": 1, "version": 1}
    assert owner.post(DISCARD, stale).problem == (409, "stale_version")
