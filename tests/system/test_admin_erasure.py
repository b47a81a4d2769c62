"""Exporting an account, and erasing it."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg2
from harness.admin import tables_holding
from harness.api import Api
from harness.economy import Bench, Economy
from harness.paths import ROOT
from harness.programs import freeze
from harness.waiting import wait_until


def test_the_export_reads_every_table_that_names_players(world):
    statement = (ROOT / "schemas/statements/export_player.sql").read_text()
    naming = world.sql(
        "SELECT table_schema || '.' || table_name FROM information_schema.columns"
        " NATURAL JOIN information_schema.tables"
        " WHERE column_name = 'player_id' AND table_type = 'BASE TABLE'"
    )
    assert {name for (name,) in naming} - set(re.findall(r"FROM (\w+\.\w+)", statement)) == set()


def test_a_slow_export_is_not_queued_again_for_each_resend(world):
    path = f"/admin/v1/players/{world.new_player().id}/export"
    service = world.health("world")
    # Two resends come within 1.5 s. After 10 s the service gives up on a statement, and its queue.
    has_waited = (
        "SELECT pid FROM pg_stat_activity WHERE application_name = 'paddock statements'"
        " AND wait_event_type = 'Lock' AND now() - query_start BETWEEN '1.5 s' AND '9 s'"
    )

    def waits_alone():
        return world.sql(has_waited) and service.metric("paddock_service_commands_pending") == 1

    with ThreadPoolExecutor(1) as pool:
        with closing(psycopg2.connect(world.database_url)) as blocker:
            blocker.cursor().execute("LOCK TABLE inventory.carried_score")
            export = pool.submit(world.admin.get, path)
            wait_until(waits_alone, "the export to wait with no copy behind it")
        assert export.result().ok()["tables"]["accounts.players"]


def make_veteran(world, mark):
    """A player with `mark` in their name, their creature's, and the reason for their ban."""
    credentials = {"name": f"n{mark}", "password": "long enough"}
    session = world.api.post("/v1/accounts", credentials).ok()
    player = Api(world.port, session["token"])
    path = f"/admin/v1/players/{session['player_id']}"
    world.admin.post(f"{path}/items", {"item": "axe", "count": 2}).ok()
    world.admin.post(f"{path}/xp", {"xp": 500}).ok()
    world.admin.post(f"{path}/teleport", {"zone": "sandbox", "position": [1, 0, 1]}).ok()
    pal = world.admin.post(f"{path}/pals", {"species": "fleece"}).ok()["id"]
    player.post("/v1/me/pals/rename", {"pal": pal, "name": f"p{mark}"}).ok()
    player.post("/v1/me/pals/deposit", {"pal": pal}).ok()
    world.admin.post(f"{path}/ban", {"reason": f"b{mark}"}).ok()
    return credentials, session, path


def test_an_erasure_leaves_no_trace_even_if_services_die_in_it(start_world):
    world = start_world()
    mark, others_mark = "qzxjkvwqzxjkvw", "wvkjxzqwvkjxzq"  # each is its own skeleton
    credentials, session, path = make_veteran(world, mark)
    make_veteran(world, others_mark)
    world.assert_audit_clean()
    holding = tables_holding(world, mark)
    assert {"accounts.admin_log", "accounts.ops", "pals.creatures"} <= set(holding)
    assert "accounts.name_skeletons" in holding

    export = world.admin.get(f"{path}/export")
    tables = export.ok()["tables"]
    assert tables["accounts.players"][0]["name"] == credentials["name"]
    assert tables["pals.creatures"][0]["name"] == f"p{mark}"
    assert len(tables["inventory.ledger"]) == 2
    assert others_mark.encode() not in export.body and b"verifier" not in export.body

    freeze(world.pid("pals"))
    world.admin.request("DELETE", path, key="erase").ok()
    assert "pals.creatures" in tables_holding(world, mark)
    world.kill_everything()
    world.start()
    world.admin.request("DELETE", path, key="erase").ok()
    world.admin.post(f"{path}/ban", {"reason": mark})
    world.assert_audit_clean()

    assert tables_holding(world, mark) == []
    assert tables_holding(world, others_mark) == holding
    owner = f"player:{session['player_id']}"
    assert world.sql("SELECT item FROM inventory.stacks WHERE owner = %s", owner) == []
    assert world.admin.get(path).problem == (404, "no_such_player")
    assert Api(world.port, session["token"]).get("/v1/me").problem == (401, "bad_token")
    refresh = {"refresh_token": session["refresh_token"]}
    assert world.api.post("/v1/sessions/refresh", refresh).problem == (401, "bad_token")
    assert world.api.post("/v1/accounts", credentials).ok()["player_id"] != session["player_id"]


def test_erasing_a_player_who_is_playing_ends_their_session(world, player):
    with player.play() as play:
        world.admin.request("DELETE", f"/admin/v1/players/{player.id}").ok()
        play.wait_for_event("disconnected", code="kicked", reconnecting=False)
        assert play.leave() == 1
    world.assert_audit_clean()


def test_what_reaches_an_erased_player_late_goes_too(database_url):
    with Economy(database_url) as economy:
        player, other = economy.new_player(wood=9, stone=4), economy.new_player()
        bench = Bench(economy)
        assert bench.start(player, units=2) == bench.work(spheres=1) == ""
        player.call("claim_score", claim="before", score=5).ok()
        other.call("claim_score", claim="another", score=1).ok()
        for service in ("inventory", "pals"):
            economy.effect(f"{service}.erase", {}, player.id)

        assert player.pick_up(claim="loot", item="axe") == ""
        player.call("claim_xp", claim="xp", xp=500).ok()
        for claim in ("late", "later"):
            player.call("claim_score", claim=claim, score=7).ok()
        shares = [{"player_id": each.id} for each in (player, other)]
        other.call("claim_kill", claim="kill", species="sprout", xp=3, shares=shares).ok()
        reward = {"reason": "gift", "xp": 9, "items": [{"item": "ruby", "count": 2}]}
        economy.effect("inventory.pay_reward", reward, player.id)
        assert bench.collect(player) == bench.cancel(player) == ""
        catch = {"claim": "wild", "species": "sprout", "level": 1}
        assert economy.call("pals.capture", catch, subject=player.id).refusal == "no_such_player"
        gift = economy.call("pals.grant", {"species": "sprout"}, subject=player.id)
        assert gift.refusal == "no_such_player"
        economy.call("pals.capture", catch, subject=other.id).ok()

        economy.assert_audit_clean()
        assert economy.sql("SELECT * FROM inventory.stacks") == []
        earned = "SELECT level, total_xp, score FROM inventory.characters ORDER BY player_id"
        assert economy.sql(earned) == [(1, 0, 0), (1, 3, 1)]
        board = other.call("get_standings", limit=10).ok()["entries"]
        assert [entry["player_id"] for entry in board] == [other.id]
