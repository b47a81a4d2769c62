"""The OpenAPI document, the console's types and the gateway's real answers agree."""

import re
import runpy

import jsonschema
import yaml
from harness.admin import new_admin
from harness.api import Api
from harness.openapi import openapi_document
from harness.paths import ROOT
from harness.route_tour import call_every_route

SPEC = openapi_document()
DESCRIBED = {
    (verb.upper(), path)
    for path, item in SPEC["paths"].items()
    for verb in item
    if verb != "servers"
}
ROLES = ["viewer", "moderator", "admin"]

# Who may call what, stated apart from the route tables. Any other route is for a player if its path
# starts with /v1/, and otherwise for the role "admin".
OPEN_TO = {
    None: """getHealth getReadiness getMetrics getDescription getConsole getConsoleFile getContent
        getContentManifest getContentChunk
        register signIn signInDevice refreshSession resetPassword signInSteam signInOidc""",
    "viewer": """getAdmin findPlayers inspectPlayer readItemHistory readPalHistory listPlayerBox
        listKeys getClock
        getPackHash getTerrain listEntities getStatus listZones listNodes audit listWorldData
        getScripts readEvents getWebhook findWorlds inspectWorld listAnyMembers getShutdown
        getMute inspectGroupStanding listAnyBlocks findGroups inspectGroup
        listStructures listPlayerStructures""",
    "moderator": """readLog kick ban unban teleport announce renameAnyPlayer renameAnyWorld
        mutePlayer unmutePlayer readPlayerMessages deleteMessage listReports dismissReports
        disbandAnyGroup""",
}
FOR_BACKENDS = """findPlayers inspectPlayer readItemHistory readPalHistory listPlayerBox
    readEvents transact transactForWorld""".split()


def least_role(verb, path):
    """The role that the description asks for, "player", or None for a public route."""
    security = SPEC["paths"][path][verb.lower()]["security"]
    if not security:
        return None
    (role,) = security[0].get("adminToken", ["player"])
    return role


def resolved(node):
    """The node with each $ref replaced, and no room for fields that are not described."""
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, components, kind, name = node["$ref"].split("/")
        beside = {key: value for key, value in node.items() if key != "$ref"}
        return resolved(SPEC[components][kind][name] | beside)
    closed = {"additionalProperties": False} if "properties" in node else {}
    return closed | {key: resolved(value) for key, value in node.items()}


class CheckedCalls:
    """Makes requests, holds each against the description, and notes which routes succeeded."""

    def __init__(self, world):
        self.admins = {role: new_admin(world, role) for role in ROLES}
        self.parameters = {}
        self.succeeded = set()

    def __call__(self, api, verb, path, body=None, succeeds=True):
        """Returns the parsed answer. An admin route is called with the least role it states."""
        api = self.admins.get(least_role(verb, path), api)
        operation = resolved(SPEC["paths"][path][verb.lower()])
        if body is not None:
            jsonschema.validate(
                body, operation["requestBody"]["content"]["application/json"]["schema"]
            )
        response = api.request(verb, path.format(**self.parameters), body)
        assert (response.status < 400) == succeeds, (path, response.body)
        described = operation["responses"][str(response.status) if succeeds else "default"]
        media_type = response.headers.get_content_type()
        answer = response.json if "json" in media_type else response.body.decode("latin-1")
        jsonschema.validate(answer, described["content"][media_type]["schema"])
        if succeeds:
            self.succeeded.add((verb, path))
        return answer


def test_each_route_has_its_own_name_and_the_role_that_is_meant():
    meant = {name: role for role, names in OPEN_TO.items() for name in names.split()}
    names = {
        SPEC["paths"][path][verb.lower()]["operationId"]: (verb, path) for verb, path in DESCRIBED
    }
    assert len(names) == len(DESCRIBED)
    assert meant.keys() <= names.keys()
    for name, (verb, path) in names.items():
        usual = "player" if path.startswith("/v1/") else "admin"
        assert least_role(verb, path) == meant.get(name, usual), name


def test_a_request_is_described_with_its_records_limits():
    discard = SPEC["paths"]["/v1/me/inventory/discard"]["post"]
    body = discard["requestBody"]["content"]["application/json"]["schema"]
    assert (body["required"], body["additionalProperties"]) == (["index", "count"], False)
    assert body["properties"]["count"] == {"type": "integer", "minimum": 1, "maximum": 10**9}
    assert [each["name"] for each in discard["parameters"]] == ["Idempotency-Key"]
    cursor, limit, *_ = SPEC["paths"]["/v1/me/pals/box"]["get"]["parameters"]
    assert (cursor["name"], cursor["in"], cursor["schema"]) == (
        "cursor",
        "query",
        {"type": "string"},
    )
    assert limit["schema"] == {"type": "integer", "minimum": 1, "maximum": 512, "default": 50}
    for schema in SPEC["components"]["schemas"].values():
        jsonschema.Draft202012Validator.check_schema(schema)


def test_the_consoles_types_are_current():
    script = runpy.run_path(str(ROOT / "gateway/console/make_types.py"))
    remedy = "build/bin/paddock-gateway --openapi | python3 gateway/console/make_types.py"
    assert script["TARGET"].read_text() == script["declarations"](SPEC), f"run `{remedy}`"


def test_every_route_answers_as_described(world, player):
    call = CheckedCalls(world)
    call_every_route(call, player)
    assert (
        call.succeeded == DESCRIBED
    ), "every route needs a call in harness/route_tour.py that succeeds"


def test_each_route_refuses_whoever_it_is_not_for(world, player):
    tokens = {role: new_admin(world, role).token for role in ROLES} | {"player": player.token}
    for verb, path in sorted(DESCRIBED):
        role = least_role(verb, path)
        if role is None:
            assert not path.startswith("/admin/v1/"), path
            continue
        if role == "player":
            port, other_port = world.port, world.admin.port
            refusals = {"admin": (401, "bad_token")}
        else:
            port, other_port = world.admin.port, world.port
            refusals = dict.fromkeys(["player", *ROLES[: ROLES.index(role)]], (403, "forbidden"))
        url = re.sub(r"\{\w+\}", "0", path)
        for who, problem in (refusals | {None: (401, "missing_token")}).items():
            assert Api(port, tokens.get(who)).request(verb, url).problem == problem, (path, who)
        assert Api(other_port, tokens[role]).request(verb, url).problem == (404, "not_found"), path


def test_feed_3_a_backend_reads_players_and_the_feed_and_transacts_and_no_more(world):
    backend = new_admin(world, "backend")
    for verb, path in sorted(DESCRIBED):
        operation = SPEC["paths"][path][verb.lower()]
        is_meant = operation["operationId"] in FOR_BACKENDS
        assert ({"adminToken": ["backend"]} in operation["security"]) == is_meant, path
        url = re.sub(r"\{\w+\}", "0", path)
        if least_role(verb, path) == "player":
            assert Api(world.port, backend.token).request(verb, url).status == 401, path
        elif least_role(verb, path):
            status = backend.request(verb, url).status
            assert status in ((200, 404) if is_meant else (403,)), path


def test_no_path_serves_a_verb_that_is_not_described(world):
    for path, item in SPEC["paths"].items():
        api = Api(world.admin.port if "servers" in item else world.port)
        url = re.sub(r"\{\w+\}", "0", path)
        matching = {
            verb for verb, each in DESCRIBED if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", each), url)
        }
        assert set(api.request("OPTIONS", url).headers["Allow"].split(", ")) <= matching


def test_the_server_gives_out_this_description(world):
    assert yaml.safe_load(Api(world.admin.port).get("/openapi.yaml").body) == SPEC
