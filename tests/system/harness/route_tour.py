"""One call that succeeds for every route, for the test of the description and for a benchmark.

`call(api, verb, path, body=None, succeeds=True)` makes a request and returns its parsed answer. It
fills in the path from its `parameters`, which the tour sets.
"""

import uuid

import yaml

from .tours import call_feature_routes


def call_session_routes(call, api):
    """Signs in by every means."""
    credentials = {"name": uuid.uuid4().hex[:20], "password": "long enough"}
    session = call(api, "POST", "/v1/accounts", credentials)
    call(api, "POST", "/v1/accounts", credentials, succeeds=False)
    call(api, "POST", "/v1/sessions", credentials)
    call(api, "POST", "/v1/sessions/device", {"device_id": uuid.uuid4().hex})
    call(api, "POST", "/v1/sessions/refresh", {"refresh_token": session["refresh_token"]})


def call_inventory_routes(call, player):
    """Fills the bag, the equipment and what is owed, so that each part of the schema is met."""
    admin, grant = player.world.admin, "/admin/v1/players/{id}/items"
    call(admin, "POST", grant, {"item": "wood", "count": 10})
    call(admin, "POST", grant, {"item": "axe", "count": 1})
    for action, body in [
        ("split", {"index": 0, "count": 4}),
        ("swap", {"from": 0, "to": 1}),
        ("move", {"from": 0, "to": 1}),
        ("merge", {"from": 1, "to": 0}),
        ("unequip", {"slot": "weapon_1"}),
        ("equip", {"index": 1}),
        ("discard", {"index": 0, "count": 1}),
    ]:
        call(player, "POST", f"/v1/me/inventory/{action}", body)
    assert call(admin, "POST", grant, {"item": "stone", "count": 1000000})["owed"]


def call_zone_routes(call, player):
    """Plays for a moment, so that there is a quest to track and a player to list."""
    admin = player.world.admin
    giver = player.world.entities("meadow", kind="giver")[0]
    call(
        admin,
        "POST",
        "/admin/v1/players/{id}/teleport",
        {"zone": "meadow", "position": giver["position"]},
    )
    with player.play() as play:
        play.do("interact", target=giver["id"])
        quest = play.wait_for_event("offers")["offers"][0]["quest"]
        play.do("accept_quest", quest=quest)
        call(admin, "GET", "/admin/v1/zones/{zone}/entities")
        call(admin, "GET", "/admin/v1/zones/{zone}/scripts")
    call(player, "POST", "/v1/me/quests/track", {"quest": quest, "tracked": True})
    call(player, "POST", "/v1/me/quests/abandon", {"quest": quest})
    rock = {"kind": "node", "type": "rock", "position": [91, 0, 91], "hp": 5}
    call.parameters["zone"] = "sandbox"
    spawned = call(admin, "POST", "/admin/v1/zones/{zone}/entities", rock)
    call.parameters["entity"] = spawned["id"]
    call(admin, "DELETE", "/admin/v1/zones/{zone}/entities/{entity}")


def call_player_admin_routes(call, player):
    """Reads while there is a ban to show."""
    admin, path = player.world.admin, "/admin/v1/players/{id}"
    pal = call(admin, "POST", f"{path}/pals", {"species": "fleece", "level": 2})
    for action, body in [
        ("pals/talents", {"pal": pal["id"], "talents": {"hp": 1, "attack": 2, "defence": 3}}),
        ("pals/traits", {"pal": pal["id"], "traits": [{"trait": "swift"}]}),
        ("pals/remove", {"pal": pal["id"]}),
        ("items/remove", {"item": "wood", "count": 1}),
        ("xp", {"xp": 5}),
        ("xp/remove", {"xp": 5}),
        ("quests", {"quest": "the_lookout", "state": "active"}),
        ("kick", {"reason": "A test"}),
        ("ban", {"reason": "A test", "duration_s": 60}),
    ]:
        call(admin, "POST", f"{path}/{action}", body)
    assert call(admin, "GET", path)["ban"]
    call(player.world.api, "POST", "/v1/sessions/device", {"device_id": player.device_id}, False)
    call(admin, "DELETE", f"{path}/ban")
    call(admin, "POST", "/admin/v1/announcements", {"text": "A test", "zone": "sandbox"})
    hour = call(admin, "GET", "/admin/v1/clock")["hour"]
    call(admin, "POST", "/admin/v1/clock", {"hour": hour})
    order = {"name": uuid.uuid4().hex[:20], "role": "viewer"}
    call.parameters["token"] = call(admin, "POST", "/admin/v1/tokens", order)["id"]
    call(admin, "DELETE", "/admin/v1/tokens/{token}")


def call_data_routes(call, player):
    """Leaves the player and the world with some data, and the feed with a custom event."""
    admin = player.world.admin
    call(player, "POST", "/v1/me/data", {"key": "look", "value": {"hair": 2}})
    order = {"take": {"wood": 1}, "give": {"wood": 1}, "once": "tour", "emit": [{"name": "toured"}]}
    call(admin, "POST", "/admin/v1/players/{id}/transact", order)
    call(admin, "POST", "/admin/v1/world/transact", {"world_add": {"tours": 1}})


def call_cluster_routes(call, admin):
    """With one sim-node, none of these moves anything."""
    call.parameters["node"] = "sim-node-1"
    call(admin, "POST", "/admin/v1/zones/{zone}/save")
    call(admin, "POST", "/admin/v1/zones/{zone}/drain", {"to": "sim-node-1"})
    call(admin, "POST", "/admin/v1/nodes/{node}/drain")
    call(admin, "POST", "/admin/v1/nodes/{node}/undrain")
    call(admin, "POST", "/admin/v1/content/reload")


def call_pal_routes(call, player):
    """Leaves a named creature in the box, and another in the party."""
    named, released, _ = (
        call(player.world.admin, "POST", "/admin/v1/players/{id}/pals", {"species": species})["id"]
        for species in ("fleece", "fleece", "ember")
    )
    for action, body in [
        ("select", {"step": 1}),
        ("rename", {"pal": named, "name": "Tuft"}),
        ("deposit", {"pal": named}),
        ("deposit", {"pal": released}),
        ("withdraw", {"pal": released}),
        ("release", {"pal": released}),
    ]:
        call(player, "POST", f"/v1/me/pals/{action}", body)


def call_veteran_routes(call, player):
    """These need more play than a test has time for, so the past is written, and then removed."""
    sql = player.world.sql
    sql(
        "INSERT INTO quests.records VALUES (%s, 'the_lookout', 'completed', '', '', false)",
        player.id,
    )
    call(player, "POST", "/v1/me/quests/accept", {"quest": "the_diggings"})
    sql("DELETE FROM quests.records WHERE player_id = %s AND quest = 'the_lookout'", player.id)
    sql(
        "INSERT INTO quests.dex VALUES (%s, 'sprout', 3, 0)"
        " ON CONFLICT (player_id, species) DO UPDATE SET kills = 3",
        player.id,
    )
    call(player, "POST", "/v1/me/dex/claim", {"species": "sprout", "tier": 0})
    sql("UPDATE quests.dex SET kills = 0 WHERE player_id = %s", player.id)


def call_every_route(call, player):
    """The player is erased at the end."""
    world = player.world
    spec = yaml.safe_load(world.admin.get("/openapi.yaml").body)
    read = call_feature_routes(call, world)
    call.parameters |= {"id": player.id, "zone": "meadow", "file": "main.js"}
    call.parameters["name"] = world.api.get("/v1/content/manifest").ok()["tables"][0]["chunks"][0]
    call_session_routes(call, world.api)
    call_inventory_routes(call, player)
    call_data_routes(call, player)
    call_zone_routes(call, player)
    call_cluster_routes(call, world.admin)
    call_veteran_routes(call, player)
    call_pal_routes(call, player)
    call_player_admin_routes(call, player)
    call(player, "POST", "/v1/join")
    for path, item in spec["paths"].items():
        if "get" in item and path not in read:
            call(world.admin if "servers" in item else player, "GET", path)
    call(world.admin, "DELETE", "/admin/v1/players/{id}")
