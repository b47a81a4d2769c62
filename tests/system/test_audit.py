"""The audit runner, and its checks of the outboxes and of the world service."""

import pytest
from harness.bus import Cluster
from harness.world import SERVICES

HEAD = "INSERT INTO world.outbox_heads VALUES (5, 'pals', {})"
APPLIED = "INSERT INTO pals.inbox VALUES (5, 'world', {})"
# No release has this method, so the row stays where it is.
WAITING = "INSERT INTO world.outbox VALUES ('pals', 5, {}, 'pals.unheard_of', '', '', '', 0)"


@pytest.fixture(scope="module")
def services(postgres):
    """All seven, started together on an empty database."""
    with Cluster(postgres.create_database(), *SERVICES) as cluster:
        yield cluster


@pytest.fixture
def audit_after(services):
    def run(*statements):
        for statement in statements:
            services.sql(statement)
        return services.call("world.audit").ok()

    yield run
    services.sql("DELETE FROM world.outbox_heads; DELETE FROM world.outbox; DELETE FROM pals.inbox")
    services.sql("DELETE FROM world.checkpoints")
    assert run() == {"ok": True, "problems": [], "pending": 0}


def test_an_effect_on_its_way_is_pending_and_no_problem(audit_after):
    report = audit_after(HEAD.format(2), APPLIED.format(1), WAITING.format(2))
    assert report == {"ok": True, "problems": [], "pending": 1}


@pytest.mark.parametrize(
    "statements, detail",
    [
        ([HEAD.format(2), APPLIED.format(1)], "2 written, 1 applied, 0 waiting"),
        ([HEAD.format(1), APPLIED.format(2)], "1 written, 2 applied, 0 waiting"),
        ([APPLIED.format(1)], "0 written, 1 applied, 0 waiting"),
        ([HEAD.format(1), WAITING.format(2)], "1 written, 0 applied, 1 waiting"),
    ],
)
def test_a_lost_or_invented_effect_is_found(audit_after, statements, detail):
    report = audit_after(*statements)
    assert not report["ok"]
    assert report["problems"] == [
        {"check": "outbox", "detail": f"world to pals, subject 5: {detail}"}
    ]


def test_a_checkpoint_from_an_epoch_never_granted_is_found(audit_after, services):
    services.call("world.place", {"zone": "sandbox"}, subject=5).ok()
    report = audit_after("INSERT INTO world.checkpoints VALUES ('sandbox', 9, 1, '')")
    assert [problem["check"] for problem in report["problems"]] == ["world"]


def test_very_many_problems_are_counted(audit_after):
    report = audit_after("INSERT INTO pals.inbox SELECT generate_series(1, 1500), 'world', 1")
    assert len(report["problems"]) == 101
    assert report["problems"][-1] == {"check": "outbox", "detail": "and 1400 more"}


def test_a_check_that_cannot_run_fails_the_audit_and_the_rest_still_run(audit_after, services):
    report = audit_after("ALTER TABLE pals.inbox RENAME TO mislaid", WAITING.format(1))
    services.sql("ALTER TABLE pals.mislaid RENAME TO inbox")
    assert not report["ok"] and report["pending"] == 1
    failure = {"check": "outbox", "detail": 'cannot run: relation "pals.inbox" does not exist'}
    assert failure in report["problems"]


def test_audits_asked_for_together_are_all_answered(services):
    calls = [services.send("world.audit") for _ in range(10)]
    assert all(call.result().ok()["ok"] for call in calls)
