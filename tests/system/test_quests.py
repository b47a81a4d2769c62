"""The pals and quests services, with inventory beside them, over the bus and on PostgreSQL."""

import signal
from collections import Counter
from contextlib import closing, contextmanager

import psycopg2
import pytest
from harness.bus import Cluster
from harness.pack import REMOVED, Pack
from harness.paths import ROOT
from harness.trainer import Trainer
from harness.waiting import wait_until

SERVICES = ("world", "inventory", "pals", "quests", "crafting")
AUDITS = [*ROOT.glob("schemas/audit/pals_*.sql"), *ROOT.glob("schemas/audit/quests_*.sql")]


def audit(cluster, tampering="SELECT 1", player=None):
    """The problems that these services' audits find after `tampering`, which is then undone."""
    with closing(psycopg2.connect(cluster.database_url)) as connection:
        cursor = connection.cursor()
        cursor.execute(tampering, {"player": player})
        problems = []
        for path in AUDITS:
            cursor.execute(path.read_text())
            problems += [detail for (detail,) in cursor.fetchall()]
        return problems


@contextmanager
def killed(cluster, name):
    """The service is down for the block."""
    cluster.stop(name, signal.SIGKILL)
    try:
        yield
    finally:
        cluster.launch(name)
        cluster.wait_until_ready(name)


def restart_quests(cluster, *arguments):
    """With these flags, and after the world service, which says what pack it runs."""
    for name in ("world", "quests"):
        assert cluster.stop(name) == 0
        cluster.launch(name, *arguments)
        cluster.wait_until_ready(name)


@pytest.fixture(scope="module")
def cluster(postgres):
    with Cluster(postgres.create_database(), *SERVICES) as started:
        yield started


@pytest.fixture
def trainer(cluster):
    yield Trainer(cluster)
    assert audit(cluster) == []


@pytest.fixture(scope="module")
def veteran(cluster):
    """One who has been paid for a quest, and has two creatures and a kill."""
    made = Trainer(cluster)
    made.ready_first_catch()
    made.call("quests.turn_in", quest="first_catch").ok()
    made.capture("ember").ok()
    made.kill("fleece")
    cluster.wait_until_delivered()
    return made


# CAP-7, DEX-1
def test_cap_7_a_capture_is_stored_last_and_dex_1_counts_it(trainer):
    assert trainer.call("pals.get").ok()["version"] == 1
    first = trainer.capture("ember", level=4).ok()
    second = trainer.capture("sprout").ok()
    trainer.kill("sprout")
    trainer.kill("sprout")
    assert (first["species"], first["level"]) == ("ember", 4) and first["id"] != second["id"]
    assert trainer.pals() == [first, second]
    assert trainer.dex() == {"ember": (0, 1), "sprout": (2, 1)}


def test_a_retried_capture_gives_the_same_creature_after_a_crash(cluster, trainer):
    first = trainer.capture(claim="retried", op="retried").ok()
    with killed(cluster, "pals"):
        pass
    assert trainer.capture(claim="retried", op="retried").ok() == first
    assert trainer.pals() == [first] and trainer.dex() == {"sprout": (0, 1)}


def test_one_wild_creature_goes_to_one_of_many_players(cluster, trainer):
    rivals = [trainer] + [Trainer(cluster) for _ in range(15)]
    replies = [rival.send_capture(claim="contested") for rival in rivals]
    assert Counter(reply.result().refusal for reply in replies) == {"": 1, "already_claimed": 15}
    assert sum(len(rival.pals()) for rival in rivals) == 1


def test_pal_1_and_cap_6_what_a_full_party_cannot_take_goes_to_the_box(trainer):
    replies = [trainer.send_capture(claim=f"crowd-{n}") for n in range(8)]
    assert [reply.result().refusal for reply in replies] == [""] * 8
    assert len(trainer.pals()) == 5
    assert trainer.call("pals.list_box", limit=9).ok()["total"] == 3
    assert trainer.dex() == {"sprout": (0, 8)}


def test_what_the_pack_lacks_is_refused_and_changes_nothing(trainer):
    assert trainer.capture("wood").refusal == "unknown_species"
    assert trainer.capture(level=51).refusal == "out_of_range"
    assert trainer.call("quests.accept", quest="'; DROP TABLE dex").refusal == "unknown_quest"
    assert trainer.call("quests.visit_giver", giver="nobody").refusal == "unknown_giver"
    assert (trainer.pals(), trainer.quests(), trainer.dex()) == ([], {}, {})


# QST-1
def test_qst_1_to_5_the_first_quest_from_offer_to_payment(cluster, trainer):
    assert trainer.visit("warden") == (["first_catch"], [])
    assert trainer.call("quests.accept", quest="proper_tools").refusal == "quest_locked"
    trainer.grant(wood=1)
    trainer.capture().ok()
    cluster.wait_until_delivered()
    trainer.call("quests.accept", quest="first_catch").ok()
    assert trainer.quests() == {"first_catch": ("active", 0, [1, 0])}
    trainer.call("inventory.discard", index=0, count=1).ok()
    trainer.grant(stone=1)
    assert trainer.quests() == {"first_catch": ("active", 0, [0, 1])}
    trainer.grant(wood=2)
    trainer.craft("sphere")
    assert trainer.quests() == {"first_catch": ("active", 2, [0])}
    assert trainer.call("quests.turn_in", quest="first_catch").refusal == "quest_not_ready"
    trainer.capture().ok()
    assert trainer.visit("warden") == ([], ["first_catch"])
    assert trainer.visit("prospector") == ([], [])

    turn_in = {"quest": "first_catch"}
    replies = [cluster.send("quests.turn_in", turn_in, subject=trainer.id) for _ in range(8)]
    assert Counter(reply.result().refusal for reply in replies) == {"": 1, "quest_completed": 7}
    assert trainer.quests() == {"first_catch": ("completed", 3, [])}
    progress = trainer.call("inventory.get_progress").ok()
    assert trainer.bag() == {"sphere": 4} and (progress["level"], progress["xp"]) == (2, 12)
    assert trainer.visit("warden") == (["side_by_side"], [])


# QST-8
def test_qst_8_a_giver_has_a_line_for_each_state(cluster, trainer):
    def says(giver):
        return trainer.call("quests.visit_giver", giver=giver).ok()["says"]

    trainer.ready_first_catch()
    assert says("warden").startswith("It likes you")
    assert says("prospector").startswith("Plenty left in these hills")
    trainer.call("quests.turn_in", quest="first_catch").ok()
    assert says("warden").startswith("A friend in a sphere")


# QST-8
def test_qst_8_the_player_sets_the_tracked_flag(trainer):
    assert trainer.call("quests.track", quest="first_catch").refusal == "quest_not_taken"
    trainer.call("quests.accept", quest="first_catch").ok()
    assert trainer.call("quests.get_log").ok()["quests"][0]["tracked"]
    log = trainer.call("quests.track", quest="first_catch", tracked=False).ok()
    assert log == trainer.call("quests.get_log").ok() and not log["quests"][0]["tracked"]


def test_steps_done_while_quests_is_down_count_in_their_order(cluster, trainer):
    trainer.call("quests.accept", quest="first_catch").ok()
    with killed(cluster, "quests"):
        trainer.do_first_catch_steps()
        trainer.kill("sprout")
        assert audit(cluster) == []
    assert trainer.quests() == {"first_catch": ("ready", 3, [])}


def test_a_reward_and_a_capture_wait_for_inventory_through_crashes(cluster, trainer):
    trainer.ready_first_catch()
    with killed(cluster, "inventory"):
        trainer.call("quests.turn_in", quest="first_catch").ok()
        trainer.capture().ok()
        with killed(cluster, "quests"), killed(cluster, "pals"):
            assert audit(cluster) == []
            for schema in ("quests", "pals"):
                assert audit(cluster, f"DELETE FROM {schema}.outbox")
    assert trainer.dex() == {"sprout": (0, 2)} and trainer.bag() == {"sphere": 4}


# QST-6
@pytest.mark.parametrize("path", ["first_catch.steps.gather", "first_catch"])
def test_qst_6_a_record_that_the_pack_lost_is_kept_untouched(cluster, trainer, tmp_path, path):
    trainer.call("quests.accept", quest="first_catch").ok()
    trainer.grant(wood=1)
    before = trainer.quests()
    pack = Pack(tmp_path)
    pack.set("quests", path, REMOVED)
    pack.set("quests", "side_by_side.prerequisites", [])
    restart_quests(cluster, f"--content={pack.folder}", "--force-content")
    try:
        trainer.accept("side_by_side")
        trainer.grant(wood=1)
        trainer.capture().ok()
        assert list(trainer.quests()) == ["side_by_side"]
        stranded = trainer.call("quests.get_log").ok()["stranded"]
        assert stranded == [{"quest": "first_catch", "state": "active", "step": "gather"}]
    finally:
        restart_quests(cluster)
    assert trainer.quests()["first_catch"] == before["first_catch"] == ("active", 0, [1, 0])


def test_a_step_finds_items_held_before_any_quest_counted_them(cluster, trainer):
    trainer.grant(wood=2)
    cluster.wait_until_delivered()
    cluster.sql("DELETE FROM quests.holdings WHERE player_id = %s", trainer.id)
    trainer.call("quests.accept", quest="first_catch").ok()
    assert trainer.quests() == {"first_catch": ("active", 0, [2, 0])}


def test_refresh_returns_only_the_views_that_changed(cluster, trainer):
    def refreshed(service):
        held = [{"subject": str(trainer.id), "version": 1}]
        return cluster.call(f"{service}.refresh", {"held": held}).ok()["views"]

    trainer.grant(wood=1)
    trainer.visit("warden")
    assert refreshed("pals") == refreshed("quests") == []
    pal = trainer.capture().ok()
    assert refreshed("pals")[0]["pals"] == [pal]
    [journal] = wait_until(lambda: refreshed("quests"), "the dex to change")
    assert journal["version"] == 2 and journal["dex"]["entries"][0]["captures"] == 1


def test_a_subscriber_is_pushed_the_party_and_the_journal(cluster):
    catcher = Trainer(cluster)
    cluster.subscribe("pals", catcher.id)
    cluster.subscribe("quests", catcher.id)
    catcher.capture("ember").ok()
    wait_until(lambda: "sim.journals_changed" in cluster.peer.latest_views(), "the journal")
    views = cluster.peer.latest_views()
    assert [pal["species"] for pal in views["sim.parties_changed"]["pals"]] == ["ember"]
    dex = views["sim.journals_changed"]["dex"]
    assert dex["entries"] == [{"species": "ember", "kills": 0, "captures": 1, "owned": True}]


OWN = "WHERE player_id = %(player)s"


@pytest.mark.parametrize(
    "tampering, expected",
    [
        (f"UPDATE quests.dex SET captures = captures + 1 {OWN}", "disagrees with their captures"),
        (f"UPDATE quests.dex SET species = 'x' || species {OWN}", "disagrees with their captures"),
        (f"UPDATE quests.dex SET kills = 0 {OWN}", "has 0 kills, but was paid for 1"),
        (f"DELETE FROM quests.dex {OWN}", "disagrees with their captures"),
        (f"UPDATE quests.records SET state = 'ready' {OWN}", "does not match its completion"),
        (f"UPDATE quests.completions SET xp = 21 {OWN}", "is due 21 XP"),
        (f"DELETE FROM quests.completion_items {OWN}", "is due 0 sphere"),
        ("DELETE FROM inventory.ledger WHERE from_holder = 'source:reward'", "but was paid 0"),
    ],
)
def test_the_audit_finds_a_tampered_row(cluster, veteran, tampering, expected):
    assert audit(cluster) == []
    assert any(expected in problem for problem in audit(cluster, tampering, veteran.id))
