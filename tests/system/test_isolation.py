"""WORLD-5: every route and command is tried with another world's ids, which must do exactly what an
id that nothing has does. The cases come from the descriptions, so a new one cannot be left out."""

import re

import pytest
from harness.openapi import openapi_document
from harness.raw_client import RawClient
from harness.spec_client import COMMANDS, SpecClient
from harness.spec_records import RECORDS
from harness.waiting import wait_until
from harness.worlds import new_owner

NOTHING = "999999999"
DIRECT = 3  # the channel, as it is on the wire
ID = {"$ref": "#/components/schemas/Id"}
ROUTE_FILLING = {"name": "Plain", "step": 1, "settings": {"pvp": True}}

# What each whole number of a command is: the name of one of a player's ids, or None for no id.
COMMAND_IDS = {"target": "entity", "station": "station", "store": "entity", "to": "player_id"}
COMMAND_IDS |= {"starter": "player_id", "pal": "pal", "from": "pal", "instance": None}
COMMAND_FILLING = {"channel": DIRECT, "text": "Hi", "recipe": "sphere", "units": 1}
COMMAND_FILLING |= {"item": "wood", "step": 1}
COMMAND_FILLING |= {"piece": "wood_wall"}
COMMAND_IDS |= {"structure": "structure", "mother": "pal", "father": "pal"}


def settle(world, player, zone, rocks=0):
    """Gives a player one of each thing that has an id, and returns those by the names of fields."""
    admin = f"/admin/v1/players/{player.id}"
    player.teleport(zone, [50, 0, 50])
    player.grant("wood", 20)
    pal = world.admin.post(f"{admin}/pals", {"species": "fleece"}).ok()["id"]
    for _ in range(rocks):  # an entity's id is its zone's own, so these put it past any other's
        world.spawn(zone, "node", "rock", [-50, 0, -50])
    ids = {"player_id": player.id, "pal": pal, "from": pal}
    ids["entity"] = world.spawn(zone, "container", "small_box", [51, 0, 50])
    ids["station"] = world.spawn(zone, "station", "workbench", [50, 0, 51])
    ids["group"] = player.post("/v1/groups", {"name": "Ours"}).ok()["id"]
    ids["world"] = player.get("/v1/me").ok()["world"]
    ids["id"] = player.get("/v1/me/identities").ok()["identities"][0]["id"]
    with player.play() as play:
        play.do("say", channel="world", text=f"From {player.id}")
        if rocks:  # so are a structure's and a piece's, so nobody else builds
            built = play.do("build", piece="wood_foundation", position=[44, 0, 42])
            ids |= {"structure": built["structure"], "piece": built["id"]}
    ids["message_id"] = player.get("/v1/me/messages?channel=world").ok()["messages"][0]["id"]
    return ids


@pytest.fixture(scope="module")
def world(start_module_world):
    return start_module_world()


@pytest.fixture(scope="module")
def victim(world):
    owner = new_owner(world)
    owner.ids = settle(world, owner, owner.zone("sandbox"), rocks=20)
    wait_until(lambda: owner.get(owner.path).ok()["online"] == 0, "the victim to have left")
    return owner


@pytest.fixture(scope="module", params=["another world", "main", "their own account"])
def intruder(request, world, victim):
    if request.param == "another world":
        player = new_owner(world)
    else:
        player = world.new_player() if request.param == "main" else victim.account
    zone = player.zone("sandbox") if request.param == "another world" else "sandbox"
    player.ids = settle(world, player, zone)
    return player


def stored(world, victim):
    """All that is the victim's own, without what is their account's."""
    world.audit()
    tables = world.admin.get(f"/admin/v1/players/{victim.id}/export").ok()["tables"]
    shared = ("accounts.", "world.account_play", "social.accounts")
    views = [victim.get(path).ok() for path in (victim.path, "/v1/me/group", "/v1/me/blocks")]
    return views, {name: rows for name, rows in tables.items() if not name.startswith(shared)}


def routes_with_ids():
    """(verb, path, its id fields, its other fields) for each player route that takes an id."""
    for path, item in openapi_document()["paths"].items():
        for verb, operation in item.items() if path.startswith("/v1/") else ():
            content = operation.get("requestBody", {}).get("content", {})
            body = content.get("application/json", {}).get("schema", {})
            fields = {each["name"]: each["schema"] for each in operation["parameters"]}
            fields |= body.get("properties", {})
            ids = {name for name, schema in fields.items() if ID.items() <= schema.items()}
            ids |= fields.keys() & {"world"} | set(re.findall(r"{(\w+)}", path))
            if ids and operation["security"]:
                yield verb.upper(), path, ids, set(body.get("required", ())) - ids


def test_world_5_no_route_knows_another_worlds_ids(world, victim, intruder):
    before, tried = stored(world, victim), 0
    is_same_account = intruder is victim.account
    for verb, path, ids, others in routes_with_ids():
        if is_same_account and re.match("/v1/(worlds|sessions|me/players|me/identities)", path):
            continue  # those are the account's, in whichever world it is
        for name in ids:

            def attempt(value):
                values = {each: intruder.ids[each] for each in ids} | {name: value}
                body = {each: values[each] for each in ids if f"{{{each}}}" not in path}
                body |= {each: ROUTE_FILLING[each] for each in others}
                url = path.format(**values)
                answer = intruder.request(verb, url, None if verb == "GET" else body)
                return answer.status, answer.json | {"version": None}

            foreign, unknown = attempt(victim.ids[name]), attempt(NOTHING)
            assert foreign == unknown, (path, name)
            assert foreign[0] not in (400, 429) and foreign[0] < 500, (path, name, foreign)
            tried += 1
    assert tried > 20 and stored(world, victim) == before


def test_world_5_no_list_shows_another_worlds_things(world, victim, intruder):
    marks = [f'"player_id":"{victim.id}"'.encode(), f'"From {victim.id}"'.encode()]
    paths = ["/v1/leaderboards/score", "/v1/me/group", "/v1/me/blocks"]
    paths += [f"/v1/me/messages?channel={channel}" for channel in ("world", "group", "direct")]
    for path in paths:
        answer = intruder.get(path)
        assert answer.status == 200 and not any(mark in answer.body for mark in marks), path


def test_world_5_no_command_knows_another_worlds_ids(world, victim, intruder):
    before, tried = stored(world, victim), 0
    with RawClient(intruder.post("/v1/join").ok()) as session:
        client = SpecClient(session.connect())
        client.wait_for_join()
        for command, (_, record) in COMMANDS.items():
            fields = dict(RECORDS.get(record, {}).values())
            ids = [name for name, kind in fields.items() if kind == "uint" and COMMAND_IDS[name]]
            for name in ids[:1]:

                def attempt(value):
                    values = {
                        each: COMMAND_FILLING[each] for each in COMMAND_FILLING & fields.keys()
                    }
                    op = client.link.queue_command(command, **values | {name: int(value)})
                    return client.wait_for_done(op)["code"]

                is_for_piece = command in ("demolish", "repair", "set_access")
                foreign = attempt(victim.ids["piece" if is_for_piece else COMMAND_IDS[name]])
                assert foreign == attempt(NOTHING), (command, name)
                assert foreign not in ("out_of_range", "malformed"), (command, name)
                tried += 1
    assert tried >= 7 and stored(world, victim) == before


def test_nobody_plays_as_or_is_moved_among_another_accounts_or_worlds_players(world, victim):
    neighbour = victim.invite_guest()
    refused = neighbour.post("/v1/sessions/player", {"player_id": victim.id})
    assert refused.problem == (404, "no_such_player")
    for player, zone in ((neighbour, "sandbox"), (neighbour.account, victim.zone("sandbox"))):
        order = {"zone": zone, "position": [0, 0, 0]}
        refused = world.admin.post(f"/admin/v1/players/{player.id}/teleport", order)
        assert refused.problem == (404, "no_such_zone")
    victim.post(f"{victim.path}/remove", {"player_id": neighbour.id}).ok()
