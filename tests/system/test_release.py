"""What release 0.1.0 stored, and what was written for it, still works."""

import signal
import time
from operator import itemgetter

import pytest
from harness.api import Api
from harness.bus import Cluster
from harness.database import query
from harness.economy import TableLock
from harness.programs import run_paddock
from harness.release import Release, ask_everything, sign_in
from harness.waiting import wait_until
from harness.world import World

RELEASE = Release("1")
FACTS = RELEASE.facts()
PEOPLE = FACTS["people"]


@pytest.fixture(scope="module")
def restored(postgres, tmp_path_factory):
    """The release's world, as if its backup had been taken a moment ago. It keeps its own pack."""
    url = postgres.create_database()
    result = run_paddock("restore", "--database-url", url, RELEASE.backup)
    assert result.returncode == 0, result.stderr
    age_ms = int(time.time() * 1000) - FACTS["taken_at_ms"]
    for table in ("inventory.piles", "inventory.ops"):
        query(url, f"UPDATE {table} SET expires_at_ms = expires_at_ms + %s", age_ms)
    assert query(url, "SELECT method FROM inventory.outbox") == [("quests.captured",)]

    world = World(tmp_path_factory.mktemp("world"), "--database-url", url, "--keep-history-days", 0)
    try:
        world.start()
        world.assert_audit_clean()
        world.first_answers = ask_everything(world, PEOPLE)
        yield world
    finally:
        world.close()


def as_shown_then(now, then):
    """`now`, without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_shown_then(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_shown_then, now, then))
    return now


def as_moved_to_the_ledger(tables):
    """Rewrites an export's creatures as they are now stored. All are plain."""
    plain = {"hp_talent": 0, "attack_talent": 0, "defence_talent": 0, "traits": ""}
    for table, place in ("pals.pals", "party"), ("pals.boxed", "box"):
        for row in tables.pop(table, []):
            more = {"place": place, "sex": "female" if row["id"] % 2 else "male"}
            tables.setdefault("pals.creatures", []).append(row | plain | more)
    for row in tables.pop("pals.captures", []):
        row["to_player"], row["at_ms"] = row.pop("player_id"), row.pop("captured_at_ms")
        kind = {"kind": "grant", "claim": ""} if "grant/" in row["claim"] else {"kind": "capture"}
        tables.setdefault("pals.ledger", []).append(row | kind)
    for row in tables.pop("pals.releases", []):
        row["from_player"], row["at_ms"] = row.pop("player_id"), row.pop("released_at_ms")
        row.pop("xp")
        tables["pals.ledger"].append(row | {"kind": "release", "to_player": 0})


def in_order(table, rows):
    keys = {"pals.creatures": ["id"], "pals.ledger": ["pal_id", "kind"]}.get(table)
    return sorted(rows, key=itemgetter(*keys) if keys else str)


def lasting(answer):
    """Without sessions, which a restore ends, entity ids, which a zone gives as it starts, and
    props, which go back to their places by the clock."""
    if "entities" in answer:
        entities = [each | {"id": None} for each in answer["entities"] if each["kind"] != "prop"]
        return sorted(entities, key=lambda each: (each["type"], each["position"]))
    if "tables" in answer:
        tables = {name: rows for name, rows in answer["tables"].items() if "sessions" not in name}
        as_moved_to_the_ledger(tables)
        log = tables.get("accounts.admin_log", [])
        tables["accounts.admin_log"] = [row for row in log if "export" not in row["route"]]
        for row in tables.get("inventory.piles", []):
            row.pop("expires_at_ms")
        for row in tables.get("world.players", []):
            row.pop("presence"), row.pop("may_save")
        return answer | {"tables": {name: in_order(name, tables[name]) for name in tables}}
    return answer


def test_every_route_answers_as_it_did(restored):
    expected = {asked: lasting(answer) for asked, answer in FACTS["answers"].items()}
    assert len(expected.pop("admin tokens")["tokens"]) == 1
    for asked, then in expected.items():
        assert as_shown_then(lasting(restored.first_answers[asked]), then) == then, asked
    assert {each["type"] for each in restored.entities("sandbox", kind="prop")} == {"mug", "can"}


def test_its_named_admin_token_is_revoked(restored):
    assert restored.first_answers["admin tokens"] == {"tokens": []}
    admin = Api(restored.admin.port, FACTS["admin_token"])
    assert admin.get("/admin/v1/me").problem == (401, "bad_token")


def test_a_request_that_it_had_applied_is_not_applied_again(restored):
    path = f"/admin/v1/players/{PEOPLE['named']['id']}/items"
    restored.admin.post(path, {"item": "wood", "count": 3}, key="a-gift").ok()
    token = sign_in(restored, PEOPLE["named"]["credentials"]).ok()["token"]
    bag = Api(restored.port, token).get("/v1/me/inventory").ok()["bag"]
    assert bag == [{"item": "wood", "count": 3}]


def returning(world, who):
    return world.new_player(PEOPLE[who]["credentials"]["device_id"])


def test_a_player_takes_up_their_pile_box_and_job(restored):
    crafter = returning(restored, "crafter")
    with crafter.play() as play:
        assert play.joined["zone"] == "sandbox"
        play.do("interact", target="item")
        play.do("walk", to=[0, 0])
        play.do("interact", target="medium_box")
        stacks = play.events("container")[-1]["stacks"]
        assert [(each["item"], each["count"]) for each in stacks] == [
            ("wood", 7),
            ("jade_amulet", 1),
        ]
        play.do("withdraw", index=0, count=7)
        play.do("close_container")
        for _ in ("collect", "work", "collect"):
            play.do("interact", target="workbench")
    assert crafter.bag() == {"wood": 30, "stone": 15, "sphere": 5, "jade_amulet": 1}
    restored.assert_audit_clean()


def test_what_was_owed_arrives_and_a_quest_goes_on(restored):
    hoarder = returning(restored, "hoarder")
    for _ in range(9):
        hoarder.post("/v1/me/inventory/discard", {"index": 0, "count": 1}).ok()
    assert hoarder.inventory()["owed"] == [] and hoarder.bag()["ruby"] == 5

    hero = returning(restored, "hero")
    hero.teleport("sandbox", [50, 0, 50])
    sprout = restored.spawn("sandbox", "creature", "sprout", [50, 0, 53])
    with hero.play() as play:
        play.do("hunt", target=sprout)
        wait_until(lambda: "ready" in str(hero.get("/v1/me/quests").ok()), "the kill to count")
    restored.assert_audit_clean()


def test_a_migration_that_is_killed_half_way_finishes_at_the_next_start(database_url):
    """The lock stops it once it has made the holders and dropped the table of stacks."""
    assert run_paddock("restore", "--database-url", database_url, RELEASE.backup).returncode == 0
    every_stack = "SELECT * FROM inventory.stacks ORDER BY owner, place, position"
    stacks = query(database_url, every_stack)
    ops = [op for (op,) in query(database_url, "SELECT op FROM inventory.ops")]
    with Cluster(database_url) as cluster:
        with TableLock(cluster, "inventory.characters") as lock:
            cluster.launch("inventory")
            lock.wait_for_writer()
            cluster.stop("inventory", signal.SIGKILL)
        cluster.launch("inventory")
        cluster.wait_until_ready("inventory")
    assert len(stacks) > len(query(database_url, "SELECT owner FROM inventory.holders")) > 8
    assert query(database_url, every_stack) == stacks
    receipts = (
        "SELECT op FROM inventory.ops, unnest(%s) name WHERE op = inventory.receipt_key(name)"
    )
    found = {op for (op,) in query(database_url, receipts, ops)}
    assert len(found) == len(ops) and found != set(ops)


def test_its_default_pack_loads_unchanged_and_a_world_plays_on_it(start_world):
    pack = RELEASE.folder / "content"
    check = run_paddock("content", "check", pack)
    assert (check.returncode, check.stderr) == (0, "")
    world = start_world("--content", pack)
    player = world.new_player()
    with player.play() as play:
        play.do("harvest", target="tree", item="wood", count=1)
    assert wait_until(lambda: player.bag()["wood"])
