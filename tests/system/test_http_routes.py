"""The routes that do more than pass a request on."""

import pytest
from harness.api import Api

ENTITIES = "/admin/v1/zones/sandbox/entities"


def test_me_joins_the_identity_and_the_progress(player):
    me = player.get("/v1/me").ok()
    assert (me["player_id"], me["level"], me["xp"], me["score"]) == (player.id, 1, 0, 0)
    assert me["name"] and me["stats"]["hp"] > 0


def test_content_is_sent_only_to_a_client_that_lacks_it(world):
    first = world.api.get("/v1/content")
    assert first.ok()
    etag = first.headers["ETag"]
    for held in [etag, f'"older", W/{etag}']:
        again = world.api.get("/v1/content", headers={"If-None-Match": held})
        assert (again.status, again.body, again.headers["ETag"]) == (304, b"", etag)
    assert world.api.get("/v1/content", headers={"If-None-Match": '"older"'}).body == first.body


@pytest.mark.parametrize(
    "header, host",
    [("localhost:443", "localhost"), ("[::1]:80", "::1"), ("not a host", "127.0.0.1")],
)
def test_join_names_the_host_that_the_client_used(world, player, header, host):
    ticket = player.post("/v1/join", headers={"Host": header}).ok()
    assert (ticket["host"], ticket["port"]) == (host, world.port)


def test_pages_of_entities_add_up_to_the_listing(world):
    rocks = [world.spawn("sandbox", "node", "rock", [70 + 4 * n, 0, -91]) for n in range(5)]
    paged, cursor = [], str(int(rocks[0]) - 1)
    while cursor is not None:
        page = world.admin.get(f"{ENTITIES}?limit=2&cursor={cursor}").ok()
        assert 1 <= len(page["entities"]) <= 2
        paged += [entity["id"] for entity in page["entities"]]
        cursor = page.get("next_cursor")
    assert [each for each in paged if each in rocks] == rocks
    assert "next_cursor" not in world.admin.get(ENTITIES).ok()
    for query in ["limit=0", "limit=65537", "limit=many", "cursor=x"]:
        assert world.admin.get(f"{ENTITIES}?{query}").problem == (400, "out_of_range")


def test_a_teleport_is_answered_once_the_player_has_arrived(world, player):
    with player.play():
        for position in [[-80, 0, -80], [-60, 0, -80]]:
            order = {"zone": "sandbox", "position": position}
            world.admin.post(f"/admin/v1/players/{player.id}/teleport", order).ok()
            [avatar] = world.entities("sandbox", player_id=player.id)
            assert avatar["position"] == pytest.approx(position, abs=0.1)


def test_health_is_on_both_ports_and_answers_are_counted(world):
    admin = Api(world.admin.port)
    for api in (world.api, admin):
        assert api.get("/healthz").status == api.request("HEAD", "/readyz").status == 200
    before = admin.metric("paddock_http_responses_total", status="404")
    world.api.get("/nothing")
    assert admin.metric("paddock_http_responses_total", status="404") == before + 1
