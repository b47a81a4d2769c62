"""Whom the world service lets in. A gateway refuses most of these first, but from what it knew up
to 2 s ago, and a ticket lasts longer still. So the tests play the gateway."""

import subprocess
import time
import uuid

import pytest
from harness.bus import Cluster
from harness.waiting import PATIENCE_S, wait_until

ADMITTED = "zone_unavailable"  # which is looked at last, and no sim-node runs


@pytest.fixture(scope="module")
def cluster(postgres):
    with Cluster(postgres.create_database(), "world", "accounts", "social") as started:
        yield started


def now_ms():
    return int(time.time() * 1000)


class Owner:
    """A new account, and a world that it has made."""

    def __init__(self, cluster):
        self.cluster = cluster
        first = cluster.call("accounts.sign_in_device", {"device_id": uuid.uuid4().hex}).ok()
        found = cluster.call("accounts.find_player", subject=first["player_id"]).ok()
        self.id, self.first = found["account_id"], found["player_id"]
        self.made = self.call("create_world", name="Ours").ok()
        self.home = self.made["id"]

    def call(self, verb, **body):
        return self.cluster.call(f"world.{verb}", body, subject=self.id)

    def enter(self, view=None, **fields):
        """The refusal of an entry to the world of that view, by default their own."""
        view = view or self.made
        body = {"world": view["id"], "gateway": "ipc://gate", "account_id": self.id} | fields
        return self.cluster.call("world.enter", body, subject=view["player_id"]).refusal


def test_world_2_and_6_a_ticket_is_no_use_once_its_holder_is_out_or_the_world_deleted(cluster):
    owner, guest = Owner(cluster), Owner(cluster)
    joined = guest.call("join_world", invite=owner.made["invite"]).ok()
    assert guest.enter(joined) == owner.enter() == ADMITTED
    owner.call("remove_member", world=owner.home, account_id=guest.id).ok()
    assert guest.enter(joined) == "not_a_member"
    owner.call("delete_world", world=owner.home).ok()
    assert owner.enter() == "world_closed"


def test_id_2_a_ticket_of_a_session_that_has_been_ended_is_no_use(cluster):
    owner = Owner(cluster)
    cluster.effect("world.end_other_sessions", {"session_id": "5", "at_ms": 1000}, owner.id)
    assert owner.enter(sign_in="6", signed_in_at_ms=999) == "bad_token"
    assert owner.enter(sign_in="5", signed_in_at_ms=999) == ADMITTED
    assert owner.enter(sign_in="7", signed_in_at_ms=1000) == ADMITTED


def test_world_4_an_entry_that_was_held_up_does_not_replace_a_later_players(cluster):
    owner, at_ms = Owner(cluster), now_ms()
    playing = "INSERT INTO world.account_play VALUES (%s, %s, 'main', %s, 0, 0, 0, 0)"
    cluster.sql(playing, owner.id, owner.first, at_ms)
    assert owner.enter(opened_at_ms=at_ms - 5000) == "stale_presence"
    assert owner.enter(opened_at_ms=at_ms + 1) == ADMITTED


def test_ops_1_the_last_minute_stops_joins_but_not_travel(cluster):
    owner = Owner(cluster)
    cluster.sql("INSERT INTO world.schedule VALUES ('shutdown', %s, 'Bye', 60)", now_ms() + 59000)
    joining, travelling = owner.enter(), owner.enter(previous_presence=1)
    cluster.call("world.cancel_shutdown").ok()
    assert (joining, travelling) == ("closed_for_shutdown", "stale_presence")


def test_world_6_a_join_that_arrives_after_the_purge_costs_the_account_nothing(cluster):
    owner = Owner(cluster)
    cluster.effect("accounts.purge_world", {}, 999999, world="999999")
    cluster.effect("accounts.admit", {}, owner.id, world="999999")
    cluster.wait_until_delivered()
    assert owner.call("get_world", world=owner.home).ok() == owner.made


def test_world_2_the_players_that_an_account_keeps_count_toward_its_8000(cluster):
    owner, other, rover = Owner(cluster), Owner(cluster), Owner(cluster)
    cluster.sql(
        "WITH made AS (INSERT INTO accounts.players"
        "  SELECT 9000000000 + n, %s, (9000000000 + n)::text, 'Ada' FROM generate_series(3, 7999) n"
        "  RETURNING *)"
        " INSERT INTO accounts.account_players"
        " SELECT account_id, id - 9000000000, id, world FROM made",
        rover.id,
    )
    last = rover.call("join_world", invite=owner.made["invite"]).ok()
    rover.call("leave_world", world=owner.home).ok()

    draft = {"world": "main", "name": uuid.uuid4().hex[:20]}
    refused = [
        rover.call("join_world", invite=other.made["invite"]),
        rover.call("create_world", name="More"),
        cluster.call("accounts.create_player", draft, subject=rover.id),
    ]
    assert [each.refusal for each in refused] == ["too_many_players"] * 3
    cluster.wait_until_delivered()
    for table in ("world.members", "accounts.memberships"):
        worlds = cluster.sql(f"SELECT world FROM {table} WHERE account_id = %s", rover.id)
        assert worlds == [(rover.home,)]
    assert other.call("get_world", world=other.home).ok()["members"] == 1
    assert cluster.sql("SELECT 1 FROM world.worlds WHERE name = 'More' AND purge_at_ms = 0") == []
    again = rover.call("join_world", invite=owner.made["invite"]).ok()
    assert again["player_id"] == last["player_id"]


def test_ops_1_a_shutdown_that_is_past_does_not_stop_the_next_start(database_url):
    """Other processes wait for the service, and may be heard from before it is."""
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as supervisor:
        with Cluster(database_url, "world") as cluster:
            assert cluster.stop("world") == 0
            cluster.sql("INSERT INTO world.schedule VALUES ('shutdown', 1, 'Bye', 0)")
            entry = {"role": "gateway", "name": "gateway", "instance": "1", "address": "ipc://a"}
            cluster.launch("world", f"--supervisor-pid={supervisor.pid}")
            wait_until(lambda: not cluster.call("world.announce", entry).refusal, "the service")
            wait_until(lambda: cluster.call("world.get_shutdown").body == {}, "it to be forgotten")
        supervisor.stdin.close()
        assert supervisor.wait(PATIENCE_S) == 0
