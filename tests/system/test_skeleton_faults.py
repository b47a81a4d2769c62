"""What the service skeleton promises when processes and the database come and go."""

import json
import signal

import pytest
from harness.bank import add, entries, launch_branch, launch_office
from harness.bus import Cluster
from harness.database import Postgres, query
from harness.paths import ROOT
from harness.waiting import PATIENCE_S, wait_until

PLAYER = 7
HELD_COMMITS = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


@pytest.fixture
def own_server():
    server = Postgres()
    yield server
    server.remove()


def test_replicas_that_start_together_migrate_once(database_url):
    names = [f"pals-{number}" for number in range(4)]
    with Cluster(database_url) as cluster:
        for name in names:
            launch_office(cluster, name)
        cluster.wait_until_ready(*names)
        applied = cluster.sql("SELECT series, number FROM pals.migrations ORDER BY 1, 2")
        files = sorted((ROOT / "schemas/migrations/skeleton").iterdir())
        assert applied == [("service", 1), *(("skeleton", int(file.name[:3])) for file in files)]
        assert [add(cluster, PLAYER, 1, to=name).ok()["coins"] for name in names] == [1, 2, 3, 4]


@pytest.mark.parametrize("series", ["service", "skeleton"])
def test_a_newer_schema_is_refused(database_url, series):
    with Cluster(database_url) as cluster:
        launch_office(cluster)
        cluster.wait_until_ready("pals")
        assert cluster.stop("pals") == 0
        cluster.sql("INSERT INTO pals.migrations VALUES (%s, 999, 'future.sql')", series)
        launch_office(cluster)
        assert cluster.processes["pals"].wait(PATIENCE_S) == 1
        lines = map(json.loads, cluster.log("pals").splitlines())
        (error,) = [str(line) for line in lines if line["level"] == "error"]
        assert f"newer than this release: it has {series} migration 999" in error


def test_a_bad_database_url_is_refused_without_being_quoted():
    with Cluster("postgresql://me:hunter2@[broken") as cluster:
        launch_office(cluster)
        assert cluster.processes["pals"].wait(PATIENCE_S) == 1
        assert "database URL" in cluster.log("pals") and "hunter2" not in cluster.log("pals")


def test_the_outbox_and_an_open_op_outlive_their_process(database_url):
    with Cluster(database_url, "world") as cluster:
        launch_office(cluster)
        add(cluster, PLAYER, 100).ok()
        for coins in (1, 2, 3):
            cluster.call("pals.bank_send", {"coins": coins}, subject=PLAYER).ok()
        fetch = {"body": {"coins": 6}, "subject": PLAYER, "op": "fetch"}
        assert cluster.call("pals.bank_fetch", timeout_s=0.3, **fetch).refusal == "outcome_unknown"
        wait_until(lambda: len(cluster.sql("SELECT 1 FROM pals.outbox")) == 4, "the fetch")
        cluster.stop("pals", signal.SIGKILL)

        launch_branch(cluster)
        launch_office(cluster, "pals-2")
        assert cluster.call("pals.bank_fetch", to="pals-2", **fetch).ok()["coins"] == 100
        cluster.wait_until_delivered()
        assert entries(cluster, PLAYER, "quests") == [1, 2, 3, -6]


def test_kills_under_load_lose_and_double_nothing(database_url):
    with Cluster(database_url, "world") as cluster:
        launch_office(cluster)
        launch_branch(cluster)
        add(cluster, PLAYER, 1000).ok()
        calls = []
        for victim, launch in [("pals", launch_office), ("quests", launch_branch)] * 2:
            wave = [cluster.send("pals.bank_send", {"coins": 1}, subject=PLAYER) for _ in range(99)]
            wave[0].result().ok()
            cluster.stop(victim, signal.SIGKILL)
            launch(cluster)
            calls += wave
        assert not any(call.result().refusal for call in calls)
        cluster.wait_until_ready("pals", "quests")
        cluster.wait_until_delivered()
        assert entries(cluster, PLAYER) == [1000] + [-1] * len(calls)
        assert entries(cluster, PLAYER, "quests") == [1] * len(calls)


def test_with_the_database_away_it_is_unready_and_then_recovers(own_server):
    with Cluster(own_server.create_database()) as cluster:
        launch_office(cluster)
        add(cluster, PLAYER, 1, op="before").ok()
        own_server.stop()
        wait_until(lambda: not cluster.is_ready("pals"), "the service to notice")
        waiting = cluster.send("pals.bank_add", {"coins": 2}, subject=PLAYER)
        refused = {"name": "paddock_service_commands_total", "outcome": "refused"}
        wait_until(lambda: cluster.health("pals").metric(**refused), "a copy to be turned away")
        own_server.start()
        assert waiting.result().ok()["coins"] == 3
        assert add(cluster, PLAYER, 1, op="before").ok()["coins"] == 1
        cluster.wait_until_ready("pals")
        assert entries(cluster, PLAYER) == [1, 2]

        own_server.stop()
        assert cluster.stop("pals") == 0


def require_standby(server, name):
    """A standby that never answers holds each durable commit after it has taken effect."""
    query(server.url(), "ALTER SYSTEM SET synchronous_standby_names = %s", name)
    query(server.url(), "SELECT pg_reload_conf()")


def send_until_held(cluster, **options):
    """Adds a coin until the setting has taken hold, and returns the calls."""
    calls = []

    def is_held():
        calls.append(cluster.send("pals.bank_add", {"coins": 1}, subject=PLAYER, **options))
        wait_until(lambda: calls[-1].done() or cluster.sql(HELD_COMMITS), "the commit")
        return not calls[-1].done()

    wait_until(is_held, "a commit to be held")
    return calls


def test_commits_are_durable_and_one_whose_answer_is_lost_applies_once(own_server):
    url = own_server.create_database() + "&options=-csynchronous_commit%3Doff"
    with Cluster(url) as cluster:
        launch_office(cluster)
        cluster.wait_until_ready("pals")
        require_standby(own_server, "absent")
        calls = send_until_held(cluster)
        cluster.sql(f"SELECT pg_terminate_backend(pid) FROM ({HELD_COMMITS}) AS held")
        retries = "paddock_service_retries_total"
        wait_until(lambda: cluster.health("pals").metric(retries), "the connection to break")
        require_standby(own_server, "")
        assert [call.result().ok()["coins"] for call in calls] == list(range(1, len(calls) + 1))
        assert entries(cluster, PLAYER) == [1] * len(calls)


def test_a_repeat_waits_for_the_standby_too(own_server):
    with Cluster(own_server.create_database()) as cluster:
        launch_office(cluster)
        add(cluster, PLAYER, 1, op="once").ok()
        require_standby(own_server, "absent")
        calls = send_until_held(cluster, op="once")
        require_standby(own_server, "")
        assert {call.result().ok()["coins"] for call in calls} == {1}
