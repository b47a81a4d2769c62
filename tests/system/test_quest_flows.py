"""Deliveries, build sites, abandoning and dex claims, also with a service killed at each step."""

import uuid
from collections import Counter
from contextlib import ExitStack

import pytest
from harness.economy import Economy, TableLock
from harness.pack import Pack
from harness.trainer import Trainer
from harness.waiting import wait_until


def quest(key, *steps, **fields):
    """Each step is a list of objectives. The reward is 2 amber and 5 XP."""
    listed = [{"key": f"step_{n}", "objectives": step} for n, step in enumerate(steps)]
    reward = {"items": [{"item": "amber", "count": 2}], "xp": 5}
    return {"key": key, "name": key, "steps": listed, "reward": reward} | fields


def deliver(item, count, **recipient):
    """An objective."""
    return {"kind": "deliver", "item": item, "count": count} | recipient


KILL = {"kind": "kill"}
CLEAR = {"kind": "clear_dungeon", "dungeon": "old_barrow"}
QUESTS = [
    quest("hunt", [KILL | {"count": 2}], [{"kind": "possess", "item": "wood", "count": 5}]),
    quest("build", [deliver("wood", 10, site="lookout")]),
    quest("guard", [deliver("stone", 1, site="lookout"), KILL], [KILL]),
    quest("supply", [deliver("wood", 4, giver="warden"), deliver("axe", 1, giver="warden")]),
    quest("errand", [{"kind": "talk", "giver": "warden"}], [deliver("wood", 3, giver="warden")]),
    quest("post", [deliver("wood", 3, giver="warden")], giver="keeper", receiver="warden"),
    quest("roam", [{"kind": "reach", "region": "diggings"}], [CLEAR]),
]


@pytest.fixture(scope="module")
def cluster(postgres, tmp_path_factory):
    pack = Pack(tmp_path_factory.mktemp("quests"))
    pack.write("quests", [each | {"id": n + 1} for n, each in enumerate(QUESTS)])
    with Economy(postgres.create_database(), pack.folder) as started:
        yield started


@pytest.fixture
def trainer(cluster):
    yield Trainer(cluster)
    cluster.assert_audit_clean()


@pytest.fixture
def zone():
    """A name under which no site is built yet."""
    return uuid.uuid4().hex


def use_site(trainer, zone):
    """Whether it stands built afterwards."""
    return trainer.call("quests.visit_site", site="lookout", zone=zone).ok()["built"]


def built_sites(cluster, zone):
    """As a sim-node would learn them."""
    cluster.wait_until_delivered()
    listing = cluster.call("quests.list_built_sites", {"zone": zone}).ok()
    return [each["site"] for each in listing["sites"]]


# QST-2
def test_qst_2_two_kills_complete_a_quest_whose_wood_is_already_held(trainer):
    trainer.grant(wood=5)
    trainer.call("quests.accept_anywhere", quest="hunt").ok()
    trainer.kill("sprout")
    assert trainer.quests() == {"hunt": ("active", 0, [1])}
    trainer.kill("ember")
    assert trainer.quests() == {"hunt": ("completed", 2, [])}
    assert trainer.bag() == {"wood": 5, "amber": 2}


# QST-1
def test_qst_1_a_quest_with_a_giver_is_not_accepted_from_afar(trainer):
    assert trainer.call("quests.accept_anywhere", quest="post").refusal == "out_of_reach"
    assert trainer.call("quests.accept_anywhere", quest="none").refusal == "unknown_quest"
    assert trainer.quests() == {}


# QST-7
def test_qst_7_a_site_takes_what_is_needed_and_is_built_for_all(cluster, trainer, zone):
    other = Trainer(cluster)
    assert other.call("quests.visit_site", site="lookout", zone=zone).refusal == "not_usable"
    for each in (trainer, other):
        each.accept("build")
    other.grant(wood=1)
    trainer.grant(wood=6)
    assert not use_site(other, zone) and not use_site(trainer, zone)
    assert trainer.bag() == {} and built_sites(cluster, zone) == []
    trainer.grant(wood=9)
    assert use_site(trainer, zone)
    assert trainer.quests() == {"build": ("completed", 1, [])} and trainer.bag()["wood"] == 5
    assert built_sites(cluster, zone) == ["lookout"] and built_sites(cluster, "elsewhere") == []
    assert other.quests() == {"build": ("active", 0, [1])}
    other.grant(wood=2)
    assert use_site(other, zone) and other.quests() == {"build": ("active", 0, [3])}


# QST-7
def test_qst_7_a_site_is_built_by_whichever_objective_ends_its_step(cluster, trainer, zone):
    trainer.accept("guard")
    trainer.grant(stone=1)
    assert not use_site(trainer, zone)
    trainer.kill("sprout")
    assert built_sites(cluster, zone) == ["lookout"]


# QST-3
def test_qst_3_quests_share_the_bag_and_worn_gear_is_not_delivered(trainer):
    trainer.accept("supply", "post", "build")
    trainer.grant(wood=5, axe=1)
    trainer.visit("prospector")
    assert trainer.bag() == {"wood": 5}
    assert trainer.visit("warden") == ([], ["post"])
    assert trainer.bag() == {} and trainer.quests() == {
        "build": ("active", 0, [0]),
        "post": ("ready", 1, []),
        "supply": ("active", 0, [2, 0]),
    }


# QST-2
def test_qst_2_one_visit_counts_for_one_step(trainer):
    trainer.accept("errand")
    trainer.grant(wood=3)
    trainer.visit("warden")
    assert trainer.quests() == {"errand": ("active", 1, [0])} and trainer.bag() == {"wood": 3}
    trainer.visit("warden")
    assert trainer.quests()["errand"][0] == "completed" and trainer.bag() == {"amber": 2}


# QST-3
def test_qst_3_reach_needs_its_region_and_a_clear_counts_in_its_step(cluster, trainer):
    trainer.accept("roam")
    trainer.call("quests.reached", region="camp").ok()
    cluster.effect("quests.dungeon_cleared", {"dungeon": "old_barrow"}, trainer.id)
    assert trainer.quests() == {"roam": ("active", 0, [0])}
    trainer.call("quests.reached", region="diggings").ok()
    cluster.effect("quests.dungeon_cleared", {"dungeon": "another"}, trainer.id)
    assert trainer.quests() == {"roam": ("active", 1, [0])}
    cluster.effect("quests.dungeon_cleared", {"dungeon": "old_barrow"}, trainer.id)
    assert trainer.quests()["roam"][0] == "completed"


# QST-6
def test_qst_6_abandoning_refunds_nothing_and_the_quest_starts_afresh(trainer, zone):
    assert trainer.call("quests.abandon", quest="build").refusal == "quest_not_taken"
    trainer.accept("build")
    trainer.grant(wood=6)
    use_site(trainer, zone)
    assert trainer.call("quests.abandon", quest="build").ok()["quests"] == []
    trainer.accept("build")
    assert trainer.quests() == {"build": ("active", 0, [0])} and trainer.bag() == {}
    trainer.grant(wood=10)
    use_site(trainer, zone)
    assert trainer.call("quests.abandon", quest="build").refusal == "quest_completed"


def test_a_delivery_under_way_holds_off_a_second_and_an_abandon(cluster, trainer, zone):
    trainer.accept("build")
    trainer.grant(wood=30)
    visit = {"site": "lookout", "zone": zone}
    with TableLock(cluster, "inventory.ledger") as lock:
        first = cluster.send("quests.visit_site", visit, subject=trainer.id)
        lock.wait_for_writer()
        assert trainer.call("quests.visit_site", **visit).refusal == "delivery_under_way"
        assert trainer.call("quests.abandon", quest="build").refusal == "delivery_under_way"
        assert cluster.failed_checks() == set()
    assert first.result().ok()["built"] and trainer.bag()["wood"] == 20


# DEX-2
def test_dex_2_a_species_shows_once_discovered_and_totals_count_species(trainer):
    book = trainer.call("quests.get_dex").ok()
    assert book["entries"] == [] and book["totals"]["discovered"] == 0
    for species in ("sprout", "sprout", "fleece"):
        trainer.kill(species)
    trainer.capture("sprout").ok()
    trainer.capture("ember").ok()
    assert trainer.dex().keys() == {"sprout", "fleece", "ember"}
    found = trainer.call("quests.get_dex").ok()
    assert found["totals"] == book["totals"] | {"discovered": 3, "killed": 2, "captured": 2}
    ember = found["entries"][0]
    assert (ember["name"], ember["elements"]) == ("Ember", [{"element": "fire"}])
    assert ember["description"].startswith("Warm company") and found["totals"]["species"] > 3


# DEX-3
def test_dex_3_a_tier_needs_its_kills_and_pays_one_of_many_claims(cluster, trainer):
    def states():
        cluster.wait_until_delivered()
        return [t["state"] for t in trainer.call("quests.get_dex").ok()["entries"][0]["tiers"]]

    def claim(tier):
        body = {"species": "sprout", "tier": tier}
        return cluster.send("quests.claim_tier", body, subject=trainer.id)

    trainer.kill("sprout")
    trainer.kill("sprout")
    trainer.capture("sprout").ok()
    assert states() == ["in_progress", "ready", "in_progress"]
    refusals = [claim(tier).result().refusal for tier in (0, 1, 2, 3, 32)]
    assert refusals == ["tier_not_ready", "", "tier_not_ready", "unknown_tier", "unknown_tier"]
    trainer.kill("sprout")
    assert states() == ["ready", "claimed", "in_progress"]
    claims = [claim(0) for _ in range(8)]
    assert Counter(each.result().refusal for each in claims) == {"": 1, "tier_claimed": 7}
    assert states() == ["claimed", "claimed", "in_progress"]
    assert trainer.bag() == {"sphere": 2, "crystal": 1}
    paid = "SELECT amount FROM inventory.xp_ledger WHERE player_id = %s AND reason LIKE 'dex:%%'"
    assert sorted(cluster.sql(paid, trainer.id)) == [(20,), (30,)]


# DEX-3
def test_dex_3_both_minimums_must_be_met(trainer):
    for _ in range(10):
        trainer.kill("sprout")
    for refusal in ("tier_not_ready", ""):
        trainer.capture("sprout").ok()
        trainer.dex()
        assert trainer.call("quests.claim_tier", species="sprout", tier=2).refusal == refusal


def kill_at_step(trainer, victim, steps, method, body):
    """Stalls the op's flow at the write to the last of `steps`, and SIGKILLs `victim` there.

    Then repeats the op as its caller would, and returns the reply.
    """
    cluster, op = trainer.cluster, uuid.uuid4().hex
    cluster.wait_until_delivered()
    with ExitStack() as stack:
        lock = stack.enter_context(TableLock(cluster, steps[0]))
        cluster.send(method, body, subject=trainer.id, op=op)
        lock.wait_for_writer()
        for table in steps[1:]:
            passed, lock = lock, stack.enter_context(TableLock(cluster, table))
            passed.release()
            lock.wait_for_writer()
        cluster.restart(victim)
        assert cluster.failed_checks() == set()
    cluster.wait_until_ready(victim)

    def settled():
        reply = cluster.call(method, body, subject=trainer.id, op=op)
        return reply.refusal not in ("unavailable", "outcome_unknown") and [reply]

    return wait_until(settled, "the op to be answered")[0].ok()


DELIVERY_STEPS = ["quests.builders", "inventory.ledger", "quests.deliveries", "inventory.xp_ledger"]


@pytest.mark.parametrize("victim", ["quests", "inventory"])
@pytest.mark.parametrize("step", range(len(DELIVERY_STEPS)))
def test_a_delivery_and_its_reward_end_whole_after_a_kill(trainer, zone, victim, step):
    trainer.accept("build")
    trainer.grant(wood=25)
    visit = {"site": "lookout", "zone": zone}
    reply = kill_at_step(trainer, victim, DELIVERY_STEPS[: step + 1], "quests.visit_site", visit)
    assert reply["built"] and trainer.quests() == {"build": ("completed", 1, [])}
    assert trainer.bag() == {"wood": 15, "amber": 2}


@pytest.mark.parametrize("victim", ["quests", "inventory"])
@pytest.mark.parametrize("table", ["quests.outbox_heads", "inventory.xp_ledger"])
@pytest.mark.parametrize("method", ["quests.turn_in", "quests.claim_tier"])
def test_a_reward_is_paid_once_after_a_kill(trainer, victim, table, method):
    if method == "quests.turn_in":
        trainer.accept("post")
        trainer.grant(wood=3)
        trainer.visit("warden")
        body, reward = {"quest": "post"}, {"amber": 2}
    else:
        trainer.capture("sprout").ok()
        body, reward = {"species": "sprout", "tier": 1}, {"crystal": 1}
    kill_at_step(trainer, victim, [table], method, body)
    trainer.cluster.wait_until_delivered()
    assert trainer.bag() == reward


@pytest.mark.parametrize(
    "table, tampering, check",
    [
        ("quests.deliveries", "UPDATE {table} SET count = count + 1", "quests_deliveries"),
        ("quests.visits", "INSERT INTO {table} VALUES (999999, 'warden', '', '')", "quests_visits"),
        ("quests.dex", "UPDATE {table} SET claimed_tiers = 0", "quests_tier_claims"),
        ("quests.tier_claims", "UPDATE {table} SET xp = xp + 1", "quests_rewards"),
        ("quests.tier_claim_items", "DELETE FROM {table}", "quests_rewards"),
    ],
)
def test_the_audit_finds_a_tampered_delivery_or_claim(cluster, trainer, table, tampering, check):
    trainer.accept("post")
    trainer.grant(wood=1)
    trainer.capture("sprout").ok()
    trainer.visit("warden")
    trainer.call("quests.claim_tier", species="sprout", tier=1).ok()
    cluster.wait_until_delivered()
    assert cluster.failed_checks_after(table, tampering) == {check}
