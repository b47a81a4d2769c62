"""Old history goes, the audit still holds and still bites, and nothing can be paid again."""

import subprocess
import uuid

import pytest
from harness.economy import STACK_CAP, Bench, Character, Economy, fill_bag
from harness.paths import BIN
from harness.structures import BuildingZone
from harness.keeper import Keeper
from harness.trainer import Trainer
from harness.waiting import wait_until

DAY_MS = 86_400_000
PAST_RETENTION_DAYS = 91
LEDGERS = {
    "ledger": "from_holder, to_holder, item, count, instance, reason, op, {}",
    "xp_ledger": "player_id, amount, level, xp, reason, op, {}, nullif(bonus, 0)",
    "score_ledger": "player_id, amount, reason, op, {}",
}
TIMES = {
    "inventory.claims": "claimed_at_ms",
    "inventory.claim_floors": "raised_at_ms",
    "pals.ledger": "at_ms",
    "world.claims": "claimed_at_ms",
    "world.run_rewards": "at_ms",
}


@pytest.fixture(scope="module")
def economy(postgres):
    with Economy(postgres.create_database()) as started:
        yield started


def pass_days(economy, days):
    """Makes all that is stored so much older. A checksum that was right stays right."""
    shift = days * DAY_MS
    statements = [f"UPDATE {table} SET {time} = {time} - {shift}" for table, time in TIMES.items()]
    for table, columns in LEDGERS.items():
        checksum = f"inventory.checksum_of(concat_ws(E'\\n', {columns}))".format
        statements.append(
            f"""UPDATE inventory.{table} SET at_ms = at_ms - {shift}, checksum = CASE checksum
                WHEN {checksum("at_ms")} THEN {checksum(f"at_ms - {shift}")} ELSE checksum END"""
        )
    economy.sql(";".join(statements))


def count(economy, rows):
    return economy.sql(f"SELECT count(*) FROM {rows}")[0][0]


def wait_until_gone(economy, *rows):
    wait_until(lambda: not any(count(economy, each) for each in rows), f"{rows} to be pruned")


def reward_for_run(economy, player, run):
    """As the world service leaves it."""
    reason = f"dungeon:old_barrow:{run}:0"
    economy.sql("INSERT INTO world.run_rewards VALUES (%s, %s, 'ruby', 2)", player, reason)
    economy.sql("INSERT INTO world.claims VALUES (%s, 'op', world.unix_ms())", reason)
    reward = {"reason": reason, "items": [{"item": "ruby", "count": 2}]}
    economy.effect("inventory.pay_reward", reward, player)


def play(economy, trainer):
    """Leaves a row of most kinds."""
    trainer.ready_first_catch()
    trainer.visit("warden")
    trainer.call("quests.turn_in", quest="first_catch").ok()
    trainer.grant(wood=9, stone=4, axe=2)
    trainer.call("inventory.claim_score", claim=f"wild/{uuid.uuid4().hex}", score=7).ok()
    trainer.kill("sprout")
    trainer.kill("sprout")
    trainer.call("pals.release", pal=trainer.capture().ok()["id"]).ok()
    reward_for_run(economy, trainer.id, run=900)
    assert Bench(economy, station="77").start(Character(economy, str(trainer.id)), units=1) == ""


def test_world_3_scaled_xp_balances_before_and_after_pruning(database_url):
    with Economy(database_url) as economy:
        for rate in (0, 2.5):
            economy.effect("inventory.set_world_settings", {"xp_rate": rate}, 0)
            trainer = Trainer(economy)
            trainer.ready_first_catch()
            trainer.visit("warden")
            trainer.call("quests.turn_in", quest="first_catch").ok()
            trainer.kill("sprout")
            economy.assert_audit_clean()
            [(due,)] = economy.sql("SELECT DISTINCT xp FROM quests.completions")
            total = "SELECT total_xp FROM inventory.characters WHERE player_id = %s"
            assert economy.sql(total, trainer.id) == [(int(due * rate) + int(rate),)]
        forged = "UPDATE {table} SET bonus = 2 * bonus"
        assert "inventory_ledger_rows" in economy.failed_checks_after("inventory.xp_ledger", forged)

        pass_days(economy, PAST_RETENTION_DAYS)
        wait_until_gone(economy, "inventory.xp_ledger")
        economy.assert_audit_clean()
        assert economy.failed_checks_after("inventory.carried_xp", forged) == {"quests_rewards"}


TAMPERINGS = [
    ("inventory_holdings", "inventory.stacks", "UPDATE {table} SET count = 3 WHERE item = 'wood'"),
    ("inventory_holdings", "inventory.carried_holdings", "DELETE FROM {table} WHERE instance = 0"),
    ("inventory_gear_instances", "inventory.stacks", "UPDATE {table} SET instance = 2 * instance"),
    ("inventory_xp", "inventory.characters", "UPDATE {table} SET level = level + 1"),
    ("inventory_score", "inventory.characters", "UPDATE {table} SET score = score + 1"),
    ("quests_kills", "quests.dex", "UPDATE {table} SET kills = kills + 1"),
    ("quests_dex", "pals.carried_captures", "DELETE FROM {table}"),
    ("quests_rewards", "quests.completions", "UPDATE {table} SET xp = xp + 1"),
    ("quests_rewards", "inventory.carried_dealings", "UPDATE {table} SET count = 2 * count"),
    ("world_runs", "world.carried_rewards", "UPDATE {table} SET count = count + 1"),
]


def test_a_creature_keeps_its_history_while_it_lives_and_exchanges_still_balance(database_url):
    with Economy(database_url) as economy:
        ann, bob = Keeper(economy, berry=12), Keeper(economy, wood=3)
        kept, released = ann.adopt(level=5), ann.adopt("ember")
        kept = ann.ask("evolve", pal=kept["id"]).ok()["pal"]
        ann.ask("trade", one=ann.offer(kept, released, berry=2), other=bob.offer(wood=3)).ok()
        bob.ask("release", pal=released["id"]).ok()
        pass_days(economy, PAST_RETENTION_DAYS)
        wait_until_gone(economy, "inventory.ledger", f"pals.ledger WHERE pal_id = {released['id']}")
        assert [move["kind"] for move in ann.moves()] == ["grant", "evolution", "trade"]
        economy.assert_audit_clean()
        forged = "UPDATE {table} SET count = count + 1"
        assert economy.failed_checks_after("inventory.carried_exchanges", forged) == {
            "pals_exchanges"
        }


def test_old_history_is_folded_and_the_audit_still_catches_faults(economy):
    trainer = Trainer(economy)
    play(economy, trainer)
    economy.assert_audit_clean()
    history = [f"inventory.{table}" for table in LEDGERS]
    history += ["pals.ledger WHERE to_player = 0", "world.claims", "world.run_rewards"]
    assert all(count(economy, table) for table in history)

    pass_days(economy, PAST_RETENTION_DAYS - 2)
    trainer.grant(jade=1)
    pass_days(economy, 2)
    wait_until_gone(economy, "inventory.ledger WHERE item <> 'jade'", *history[1:])
    assert count(economy, "inventory.ledger") == 1
    assert count(economy, "pals.ledger") == count(economy, "pals.claims") == len(trainer.pals())
    economy.assert_audit_clean()
    for check, table, statement in TAMPERINGS:
        assert check in economy.failed_checks_after(table, statement), (table, statement)

    trainer.kill("sprout")
    reward_for_run(economy, trainer.id, run=901)
    for _ in trainer.call("inventory.get").ok()["bag"]:
        first = trainer.call("inventory.get").ok()["bag"][0]
        trainer.call("inventory.discard", index=0, count=first["count"]).ok()
    economy.assert_audit_clean()
    pass_days(economy, PAST_RETENTION_DAYS)
    wait_until_gone(economy, *history, "inventory.carried_holdings WHERE holder LIKE '%/bag'")
    economy.assert_audit_clean()


def test_gear_that_got_its_number_while_owed_leaves_no_carried_rows_behind(economy):
    player = Character(economy, "400")

    def call(verb, **body):
        return economy.call(f"inventory.{verb}", body, subject=player.id, fence=("sandbox", 1)).ok()

    def prune():
        pass_days(economy, PAST_RETENTION_DAYS)
        wait_until_gone(economy, "inventory.ledger")
        economy.assert_audit_clean()

    fill_bag(player)
    pieces = 8  # more than can be worn at once
    player.grant("pickaxe", pieces)
    assert count(economy, "inventory.stacks WHERE item = 'pickaxe' AND place = 'owed'")
    for _ in range(pieces):
        call("discard", index=0, count=STACK_CAP)
    items = [stack["item"] for stack in player.inventory()["bag"]]
    pile = call("drop", part={"index": items.index("pickaxe"), "count": 1})
    prune()
    call("take_pile", **pile["id"])
    assert economy.failed_checks() == set()
    prune()
    assert count(economy, "inventory.carried_holdings WHERE item = 'pickaxe'") == pieces


def test_a_forgotten_claim_that_a_checkpoint_could_bring_back_is_still_refused(economy):
    player = Character(economy, "500")

    def claim(key):
        return player.pick_up(claim=key, item="wood")

    passed = ["node/vale/oak/0/0.0", "node/vale/oak/9/0.0", "prop/vale/urn/0"]
    standing = ["node/vale/oak/10/0.0", "node/vale/elm/0/0.0", "prop/vale/urn/1", "another-kind"]
    fleeting = ["wild/vale/3/17/0.0", "prop/main-run-1/urn/4/12", "node/main-run-1/oak/2/12/0.0"]
    assert not any(map(claim, passed + standing + fleeting))
    theirs = "inventory.claims WHERE claim ~ 'vale|main-run|another'"
    for days in (PAST_RETENTION_DAYS, 2):
        pass_days(economy, days)
        is_due = f"claimed_at_ms + put_off_ms < inventory.unix_ms() - {90 * DAY_MS}"
        wait_until_gone(economy, f"inventory.claims WHERE {is_due}")

    assert {key for (key,) in economy.sql(f"SELECT claim FROM {theirs}")} == set(standing)
    assert set(map(claim, passed + standing)) == {"already_claimed"}
    assert not claim("node/main-run-1/oak/0/13/0.0"), "a later run starts from generation 0"
    assert not any(map(claim, ["node/vale/oak/10/1.0", "node/vale/oak/11/0.0", "prop/vale/urn/2"]))
    economy.assert_audit_clean()


def test_a_row_that_was_tampered_with_is_not_pruned_out_of_sight(economy):
    Character(economy, "600").grant("amber", 1)
    Character(economy, "601").grant("amber", 1)
    forged = "UPDATE inventory.ledger SET reason = %s WHERE to_holder = 'player:600/bag'"
    economy.sql(forged, "luck")
    pass_days(economy, PAST_RETENTION_DAYS)
    wait_until_gone(economy, "inventory.ledger WHERE reason <> 'luck'")
    assert economy.failed_checks() == {"inventory_ledger_rows"}
    economy.sql(f"{forged}; UPDATE inventory.ledger SET at_ms = at_ms + %s", "grant", 91 * DAY_MS)
    economy.assert_audit_clean()


BACKLOG = """
    INSERT INTO inventory.ledger (from_holder, to_holder, item, count, instance, reason, op, at_ms,
                                  checksum)
    SELECT *, inventory.checksum_of(concat_ws(E'\\n', giver, taker, item, n, instance, why, op, at))
    FROM (
        SELECT CASE WHEN is_gain THEN 'source:loot' ELSE bag END AS giver,
               CASE WHEN is_gain THEN bag ELSE 'sink:discard' END AS taker,
               'ore' AS item, n, 0 AS instance, 'old' AS why, 'op' AS op, 1 AS at
        FROM generate_series(1, 6000) AS n, format('player:%s/bag', 700 + n % 40) AS bag,
             unnest(ARRAY[true, false]) AS is_gain
        ORDER BY random()
    ) AS moves"""


def test_two_replicas_prune_a_backlog_beside_play_and_through_crashes(economy):
    def backlog():
        return count(economy, "inventory.ledger WHERE reason = 'old'")

    economy.launch("inventory-2", program="paddock-inventory")
    economy.wait_until_ready("inventory-2")
    economy.sql(BACKLOG)
    before = backlog()
    wait_until(lambda: backlog() < before, "pruning to begin")
    economy.sql(
        """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
           WHERE datname = current_database() AND application_name = 'paddock inventory-2'"""
    )
    economy.restart("inventory")
    assert economy.failed_checks() == set()
    economy.wait_until_ready("inventory")
    player = Character(economy, "700")
    grants = 0
    while grants == 0 or backlog():
        player.grant("ore", 1)
        grants += 1
        assert economy.failed_checks() == set()
        assert grants < 1000
    assert player.bag() == {"ore": grants}
    assert count(economy, "inventory.carried_holdings WHERE item = 'ore'") == 0


def test_retention_is_set_by_flags(economy):
    flags = ["--keep-ops-days=2", "--keep-history-days=3"]
    economy.launch("inventory-3", *flags, program="paddock-inventory")
    economy.wait_until_ready("inventory-3")
    gift = {"item": "shell", "count": 1}
    economy.call("inventory.grant", gift, subject=800, op="brief", to="inventory-3").ok()
    days = f"round((expires_at_ms - inventory.unix_ms()) / {DAY_MS}.0)"
    assert economy.sql(f"SELECT {days} FROM inventory.ops WHERE op = 'test brief'") == [(2,)]
    pass_days(economy, 4)
    wait_until_gone(economy, "inventory.ledger")


def test_history_may_not_be_shorter_than_ops(tmp_path):
    command = [BIN / "paddock", "up", "--data", tmp_path, "--keep-history-days", "6"]
    ended = subprocess.run(command, capture_output=True, text=True, check=False, timeout=20)
    assert ended.returncode == 1
    assert "at least --keep-ops-days (7)" in ended.stderr


def test_build_9_structures_and_spilt_piles_balance_after_pruning(database_url):
    with Economy(database_url) as economy:
        zone, player = BuildingZone(economy, "sandbox"), economy.new_player(axe=5, wood=8)
        floor = zone.place(player)
        chest, refunded, later = (zone.place(player, floor, "chest") for _ in range(3))
        zone.deposit(player, chest).ok()
        zone.destroy(chest)
        zone.remove(refunded).ok()
        pass_days(economy, PAST_RETENTION_DAYS)
        wait_until_gone(economy, "inventory.ledger")
        economy.assert_audit_clean()

        zone.remove(later).ok()
        zone.take(player, zone.spilt()[0]).ok()
        assert player.bag()["wood"] == 4
        economy.assert_audit_clean()
        forged = "UPDATE {table} SET count = count + 2 WHERE starts_with(holder, 'structure:')"
        failed = economy.failed_checks_after("inventory.carried_holdings", forged)
        assert failed == {"inventory_holdings"}
