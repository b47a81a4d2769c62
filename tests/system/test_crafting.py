"""Crafting and inventory together, on PostgreSQL, called as a sim-node calls them."""

import json
import shutil
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest

from harness.economy import STACK_CAP, Bench, Economy, TableLock, at_once, describe_bag, fill_bag
from harness.paths import CONTENT
from harness.waiting import wait_until


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    """A copy of the default pack, with one more item."""
    folder = shutil.copytree(CONTENT, tmp_path_factory.mktemp("crafting") / "pack")
    relic = {"id": 60000, "key": "relic", "name": "Relic", "weight": 1}
    rewrite(folder / "items.json", lambda items: [*items, relic])
    return folder


@pytest.fixture(scope="module")
def economy(postgres, pack):
    """Services that this file's tests share."""
    with Economy(postgres.create_database(), pack) as started:
        yield started


@pytest.fixture
def bench(economy):
    """A new shared station. Whatever the test does there, the audit must end clean."""
    yield Bench(economy)
    economy.assert_audit_clean()


@pytest.fixture
def player(economy):
    """One who has nothing."""
    return economy.new_player()


def supplied(economy, units):
    """A new player who has the materials for so many spheres."""
    return economy.new_player(wood=2 * units, stone=units)


def rewrite(path, change):
    """Replaces a table of a pack with what `change` makes of its rows."""
    path.write_text(json.dumps(change(json.loads(path.read_text()))))


# CRAFT-1, CRAFT-3
def test_a_job_is_as_long_as_the_starter_can_pay_for_craft_1_craft_3(bench, player):
    player.grant("wood", 7)
    assert bench.start(player, 5) == "not_enough_items"
    assert bench.start(player, 5, "moon") == "unknown_recipe"
    assert (bench.state(), player.bag()) == (None, {"wood": 7})

    player.grant("stone", 9)
    assert bench.start(player, 5) == ""
    assert (bench.state(), player.bag()) == ((3, 0, 0), {"wood": 1, "stone": 6})
    assert bench.start(player, 1) == "station_busy"


# CRAFT-5, CRAFT-6
def test_work_becomes_output_that_anyone_collects_craft_5_craft_6(economy, bench, player):
    starter = supplied(economy, 3)
    bench.start(starter, 2)
    job = bench.view()["job"]
    assert bench.collect(player) == "nothing_to_collect"
    assert [bench.work(units) for units in (1.5, 1.5, 0.5)] == [""] * 3
    assert (bench.state(), bench.view()["work"]) == ((2, 1, 1), 450)

    assert bench.work(99) == ""
    assert (bench.view()["job"], bench.view()["output"]) == ("0", 2)
    assert bench.start(starter, 1) == "station_busy"
    assert bench.collect(player) == ""
    assert (bench.state(), player.bag()) == (None, {"sphere": 2})

    assert bench.start(starter, 1) == ""
    assert bench.work(99, job) == "no_such_job"


# CRAFT-6
def test_output_that_does_not_fit_stays_craft_6(bench, player):
    player.grant("ore", 2)
    player.grant("crystal", 2)
    player.grant("shell", STACK_CAP - 3)
    bench.start(player, 2, "shell")
    bench.work(2)
    fill_bag(player)

    assert bench.collect(player) == ""
    assert bench.collect(player) == "bag_full"
    assert (bench.view()["output"], player.bag()["shell"]) == (5, STACK_CAP)


# INV-9
def test_crafted_gear_is_put_on_inv_9(bench, player):
    player.grant("wood", 10)
    bench.start(player, 2, "club")
    bench.work(3)
    bench.collect(player)
    inventory = player.inventory()
    assert (inventory["equipment"]["weapon_1"]["item"], describe_bag(inventory)) == (
        "club",
        "club 1",
    )


# CRAFT-7
def test_cancel_keeps_output_and_refunds_unfinished_units_craft_7(economy, bench, player):
    starter = supplied(economy, 5)
    bench.start(starter, 5)
    bench.work(2.5)
    assert bench.cancel(player) == "not_your_job"
    assert bench.cancel(starter) == ""
    assert (bench.state(), starter.bag()) == ((0, 0, 2), {"wood": 6, "stone": 3})
    assert bench.cancel(starter) == "no_such_job"


# CRAFT-7
def test_anyone_cancels_an_old_job_and_the_starter_is_owed_the_rest_craft_7(economy, bench, player):
    starter = supplied(economy, 1)
    bench.start(starter, 1)
    fill_bag(starter)
    age = "UPDATE crafting.benches SET started_at_ms = started_at_ms - 600000 WHERE station = %s"
    economy.sql(age, bench.station)

    assert bench.cancel(player) == ""
    owed = {each["item"]: each["count"] for each in starter.inventory()["owed"]}
    assert (owed, player.bag()) == ({"wood": 2, "stone": 1}, {})


# CRAFT-8
def test_a_public_station_keeps_a_bench_for_each_starter_craft_8(economy, bench):
    first, second = supplied(economy, 1), supplied(economy, 2)
    firsts, seconds = (Bench(economy, each.id, bench.station) for each in (first, second))
    assert firsts.start(second, 1) == "not_your_job"
    assert (firsts.start(first, 9), seconds.start(second, 9)) == ("", "")
    seconds.work(1)
    assert (firsts.state(), seconds.state()) == ((1, 0, 0), (2, 1, 1))
    assert (seconds.collect(first), seconds.cancel(first)) == ("not_your_job", "not_your_job")
    assert seconds.collect(second) == ""


def test_a_bench_works_among_70000_that_others_have_left_output_on(economy, bench):
    starter = supplied(economy, 2)
    own = Bench(economy, starter.id, bench.station)
    assert own.start(starter, 1) == ""
    others = f"crafting.benches WHERE station = {bench.station} AND owner <> {starter.id}"
    economy.sql(
        """INSERT INTO crafting.benches
           SELECT (jsonb_populate_record(own, jsonb_build_object(
               'owner', n, 'key', station || ':' || n, 'job', 0, 'output', 1))).*
           FROM crafting.benches AS own, generate_series(1000000001, 1000070000) AS n
           WHERE station = %s""",
        bench.station,
    )
    try:
        held = {"held": [{"subject": bench.station, "version": 0}]}
        views = economy.call("crafting.refresh", held).ok()["views"]
        assert [view["benches"] for view in views] == [[]]
        assert (own.work(1), own.state(), own.collect(starter)) == ("", (0, 0, 1), "")
        assert starter.bag()["sphere"] == 1
    finally:
        economy.sql(f"DELETE FROM {others}")


def test_of_many_starts_with_materials_for_one_only_one_runs(economy, bench):
    starter = supplied(economy, 1)
    benches = [bench, *(Bench(economy) for _ in range(7))]
    codes = at_once([partial(each.start, starter, 1) for each in benches * 2])
    assert set(codes) <= {"", "not_enough_items", "station_busy"} and codes.count("") == 1
    assert Counter(each.state() for each in benches) == {(1, 0, 0): 1, None: 7}
    assert starter.bag() == {}


def test_racing_collectors_share_one_output(economy, bench):
    bench.start(supplied(economy, 3), 3)
    bench.work(3)
    rivals = [economy.new_player() for _ in range(4)]
    codes = at_once([partial(bench.collect, rival) for rival in rivals * 2])
    assert codes.count("") == 1
    assert sum(rival.bag()["sphere"] for rival in rivals) == 3


def test_cancel_racing_with_completion_gives_the_refund_or_the_result(economy, bench):
    starter = supplied(economy, 5)
    for _ in range(5):
        assert bench.start(starter, 1) == ""
        job = bench.view()["job"]
        codes = at_once([partial(bench.work, 1, job), partial(bench.cancel, starter)])
        assert sorted(codes) == ["", "no_such_job"]
        bench.collect(starter)
    bag = starter.bag()
    assert (bag["wood"], bag["stone"]) == (2 * (5 - bag["sphere"]), 5 - bag["sphere"])


def test_a_subscriber_gets_the_station_before_the_reply_and_the_bag_too(economy, bench):
    starter = supplied(economy, 2)
    economy.subscribe("inventory", starter.id)
    economy.subscribe("crafting", bench.station)
    assert bench.start(starter, 1) == ""
    pushed = economy.peer.latest_versions()
    held = [{"subject": str(bench.station), "version": pushed["crafting", bench.station]}]
    assert economy.call("crafting.refresh", {"held": held}).ok()["views"] == []
    bag = ("inventory", starter.id), starter.inventory()["version"]
    wait_until(lambda: bag in economy.peer.latest_versions().items(), "inventory's own push")


def test_a_recalled_start_gives_its_outcome_whatever_station_it_names(economy, bench):
    def recall(op):
        order = {"recipe": "sphere", "units": 1}
        return economy.call("crafting.start", order, subject=0, op=op, recall=True).refusal

    assert bench.start(supplied(economy, 1), 1, op="started") == ""
    assert (recall("started"), recall("never sent")) == ("", "interrupted")


BENCH = "station = {station}"
JOB = "job = (SELECT job FROM crafting.benches WHERE station = {station})"
TAMPERINGS = [
    ("items", "benches", "UPDATE {table} SET output = output + 1 WHERE " + BENCH),
    ("items", "benches", "UPDATE {table} SET units = units + 1 WHERE " + BENCH),
    ("items", "benches", "DELETE FROM {table} WHERE " + BENCH),
    ("items", "materials", "UPDATE {table} SET count = count + 1 WHERE " + JOB),
    ("flows", "materials", "DELETE FROM {table} WHERE " + JOB),
    ("flows", "benches", "UPDATE {table} SET awaits = 'collection' WHERE " + BENCH),
]


def test_the_audit_catches_tampering(economy, bench):
    bench.start(supplied(economy, 3), 3)
    bench.work(1)
    economy.assert_audit_clean()
    for check, table, statement in TAMPERINGS:
        tampering = statement.replace("{station}", bench.station)
        failed = economy.failed_checks_after(f"crafting.{table}", tampering)
        assert f"crafting_bench_{check}" in failed, tampering


# Each step of a flow, as the tables at which to stall it in turn to get there.
STEPS = {
    "crafting records the request": ["crafting.benches"],
    "inventory moves the items": ["inventory.ledger"],
    "crafting notes that inventory has": ["inventory.ledger", "crafting.outbox"],
    "crafting ends the flow": ["inventory.ledger", "crafting.benches"],
}


def kill_during(economy, victim, step, request):
    """SIGKILLs `victim` while that step of `request` is being written.

    The request is then repeated, and must have been applied.
    """
    request = partial(request, op=economy.new_id())
    first, *later = STEPS[step]
    economy.wait_until_delivered()
    with ThreadPoolExecutor() as pool:
        with ExitStack() as locks:
            lock = locks.enter_context(TableLock(economy, first))
            pool.submit(request)
            lock.wait_for_writer()
            for table in later:
                passed, lock = lock, locks.enter_context(TableLock(economy, table))
                passed.release()
                lock.wait_for_writer()
            assert economy.failed_checks() == set()
            economy.restart(victim)
        economy.wait_until_ready(victim)
        assert request() == ""


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("victim", ["inventory", "crafting"])
def test_each_flow_finishes_once_when_a_service_dies_in_it(economy, bench, victim, step):
    player = supplied(economy, 4)
    kill_during(economy, victim, step, partial(bench.start, player, 3))
    assert (bench.state(), player.bag()) == ((3, 0, 0), {"wood": 2, "stone": 1})
    bench.work(1)
    kill_during(economy, victim, step, partial(bench.collect, player))
    kill_during(economy, victim, step, partial(bench.cancel, player))
    assert (bench.state(), player.bag()) == (None, {"sphere": 1, "wood": 6, "stone": 3})


def test_quests_hears_of_a_collection_once_when_it_dies_in_it(economy, bench):
    player = supplied(economy, 1)
    bench.start(player, 1)
    bench.work(1)
    economy.wait_until_delivered()
    heard = "SELECT coalesce(sum(number), 0) FROM quests.inbox WHERE subject = %s"
    sent = (
        "SELECT sum(number) FROM inventory.outbox_heads WHERE receiver = 'quests' AND subject = %s"
    )
    with TableLock(economy, "quests.inbox") as lock:
        assert bench.collect(player) == ""
        lock.wait_for_writer()
        economy.restart("quests")
    economy.wait_until_delivered()
    assert player.bag() == {"sphere": 1}
    assert economy.sql(heard, player.id) == economy.sql(sent, player.id)


def test_units_finished_while_inventory_is_dead_are_collected_after(economy, bench):
    player = supplied(economy, 2)
    bench.start(player, 2)
    economy.stop("inventory", signal.SIGKILL)
    assert (bench.work(1), bench.work(2)) == ("", "")
    assert economy.failed_checks() == set()
    economy.launch("inventory")
    assert bench.collect(player) == ""
    assert player.bag() == {"sphere": 2}


# QST-6
def test_a_new_pack_changes_no_running_job_and_takes_no_item_qst_6(economy, pack, bench):
    def restart():
        for name in ("world", "inventory", "crafting"):
            economy.stop(name)
            economy.launch(name, "--force-content")
            economy.wait_until_ready(name)
        hashes = "SELECT DISTINCT content FROM world.processes WHERE role <> 'sim-node'"
        wait_until(lambda: len(economy.sql(hashes)) == 1, "every service to run one pack")

    player = economy.new_player(relic=7, wood=4, stone=2)
    bench.start(player, 2)
    dearer = {"materials": [{"item": "iron", "count": 9}], "result": "jade", "yield": 5, "work": 1}
    rewrite(pack / "recipes.json", lambda recipes: [each | dearer for each in recipes])
    shutil.copy(CONTENT / "items.json", pack)
    restart()
    shutil.copy(CONTENT / "recipes.json", pack)

    assert player.call("grant", item="relic", count=1).refusal == "unknown_item"
    assert (bench.work(1.5), bench.collect(player), bench.cancel(player)) == ("", "", "")
    assert player.bag() == {"relic": 7, "sphere": 1, "wood": 2, "stone": 1}
    restart()
