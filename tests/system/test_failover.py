"""Bots on two sim-nodes and two gateways, while one part after another fails or is drained.

`scripts/check failover` runs this with a crowd, and holds it to the promised recovery time.
"""

import json
import math
import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from harness.api import Api
from harness.pals import give_pals
from harness.paths import BIN
from harness.play import Play
from harness.programs import assert_no_faults, environment, frozen
from harness.waiting import PATIENCE_S, wait_until
from harness.world import SERVICES, World

BOTS = int(os.environ.get("TEST_BOTS", 4))
PLAYERS = BOTS + 1
TICKS_BETWEEN_SAVES = 60
SETTLED_STATES = ("running", "asleep", "unloaded")


@contextmanager
def bots(urls, count):
    """Plays them for the length of the block, and checks that all are connected at its end."""
    command = [BIN / "paddock", "bots", "--url", ",".join(urls), "--count", count, "--seconds", 0]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    process = subprocess.Popen(map(str, command), env=environment(), **pipes)
    try:
        yield
    finally:
        process.terminate()
        output, errors = process.communicate(timeout=PATIENCE_S)
    assert_no_faults(errors)
    assert json.loads(output.splitlines()[-1])["connected"] == count


class Drill:
    """The world and its players. `hero` is a client in the meadow, on the second gateway."""

    def __init__(self, world, player, hero):
        self.world = world
        self.player = player
        self.hero = hero
        self.gateways = [Api(port + 1) for port in world.ports]

    def zone(self, name="meadow"):
        return self.world.zones()[name]

    def wait_until_all_play(self, meadow_epoch_above=0):
        def all_play():
            listing = self.world.admin.get("/admin/v1/zones")
            zones = listing.json["zones"] if listing.status == 200 else []
            return (
                all(zone["state"] in SETTLED_STATES for zone in zones)
                and all(z["epoch"] > meadow_epoch_above for z in zones if z["zone"] == "meadow")
                and sum(zone["players"] for zone in zones) == PLAYERS
            )

        wait_until(all_play, "everyone to be playing")

    def spread_out(self):
        """Waits until every process is back, with the two zones on different nodes."""

        def all_ready():
            nodes = self.world.admin.get("/admin/v1/nodes").json.get("nodes", [])
            return sum(node["ready"] for node in nodes) == 2 * (len(SERVICES) + 2)

        wait_until(all_ready, "every process to be ready")
        self.wait_until_all_play()
        if self.zone("sandbox")["node"] == self.zone("meadow")["node"]:
            self.world.admin.post("/admin/v1/zones/sandbox/drain").ok()
            self.wait_until_all_play()
        assert self.zone("sandbox")["node"] != self.zone("meadow")["node"]

    @contextmanager
    def recovery(self, what, moves_meadow=True):
        """Times the block, and the wait after it until everyone is playing again."""
        epoch = self.zone()["epoch"] if moves_meadow else 0
        joins = len(self.hero.events("joined"))
        began = time.monotonic()
        yield
        self.hero.wait_for_event("joined", count=joins + 1)
        self.wait_until_all_play(meadow_epoch_above=epoch)
        self.took_s = time.monotonic() - began
        print(f"\n{what}: {PLAYERS} players are playing again after {self.took_s:.1f} s")

    @contextmanager
    def nobody_disconnected(self):
        def count():
            ended = [each.metric("paddock_udp_sessions_ended_total") for each in self.gateways]
            return ended, len(self.hero.events("disconnected"))

        before = count()
        yield
        self.assert_hero_can_act()
        assert count() == before

    def assert_hero_can_act(self):
        """Something durable goes the whole way from the client to the database."""
        had = self.player.bag()["wood"]
        self.hero.do("discard", index=0, count=1)
        assert self.player.bag()["wood"] == had - 1

    def lose_second_gateway(self):
        survivor = self.gateways[0]
        with frozen(self.world.process.pid), self.recovery("gateway killed", moves_meadow=False):
            os.kill(self.world.pid("gateway-2"), signal.SIGKILL)
            wait_until(lambda: survivor.metric("paddock_udp_sessions") == PLAYERS, "all to rejoin")

    def partners(self):
        return self.hero.seen(owner=self.hero.events("joined")[-1]["entity"], type="fleece")


@pytest.fixture(scope="module")
def started_drill(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    world = World(folder, "--sim-nodes", 2, "--gateways", 2, "--replicas", 2)
    with ExitStack() as stack:
        stack.callback(world.close)
        world.start()
        second_first = world.urls[::-1]
        stack.enter_context(bots(world.urls, BOTS - BOTS // 2))
        stack.enter_context(bots(second_first, BOTS // 2))
        player = world.new_player()
        player.grant("wood", 20)
        give_pals(player, "fleece")
        hero = stack.enter_context(Play(",".join(second_first), player.device_id))
        drill = Drill(world, player, hero)
        drill.wait_until_all_play()
        others = [each["player_id"] for each in world.entities("meadow", kind="player")]
        for bot in [each for each in others if each != player.id][: BOTS // 4]:
            body = {"zone": "sandbox", "position": [0, 0, 0]}
            world.admin.post(f"/admin/v1/players/{bot}/teleport", body).ok()
        yield drill
        drill.wait_until_all_play()


@pytest.fixture
def drill(started_drill):
    started_drill.spread_out()
    yield started_drill
    started_drill.world.assert_audit_clean()


def test_a_player_travels_to_another_node_with_their_partner(drill):
    assert all(each.metric("paddock_udp_sessions") > 0 for each in drill.gateways)
    drill.hero.do("summon")
    with drill.nobody_disconnected():
        for zone in "sandbox", "meadow":
            with drill.recovery(f"travel to the {zone}", moves_meadow=False):
                drill.player.teleport(zone, [0, 0, 0])
            assert drill.hero.events("joined")[-1]["zone"] == zone
            wait_until(drill.partners, "the partner to follow")


def test_a_drained_node_hands_over_its_zones_as_they_are(drill):
    world, name = drill.world, drill.zone()["node"]
    assert world.nodes()[name]["tick_worst_ms"] > world.nodes()[name]["tick_mean_ms"] > 0
    drill.hero.do("walk", to=[3, 4])
    stood_at = drill.hero.do("look")["position"]
    with drill.nobody_disconnected(), drill.recovery("drain"):
        world.spawn("meadow", "prop", "crate", [-90, 0, 90])
        assert world.admin.post(f"/admin/v1/nodes/{name}/drain").ok()["state"] == "draining"
    assert drill.hero.events("joined")[-1]["position"] == pytest.approx(stood_at, abs=0.5)
    crates = [each["position"] for each in world.entities("meadow", kind="prop", type="crate")]
    assert sum(math.dist((x, z), (-90, 90)) < 10 for x, _, z in crates) == 1  # bots break others
    wait_until(drill.partners, "the partner to follow")
    node = world.nodes()[name]
    assert (node["state"], node["zones"], node["players"]) == ("drained", 0, 0)

    assert world.admin.post(f"/admin/v1/nodes/{name}/undrain").ok()["state"] == "live"
    wait_until(lambda: drill.zone("sandbox")["node"] == name, "the emptier zone to come back")


def test_a_node_that_is_stopped_hands_over_its_zones(drill):
    world, name = drill.world, drill.zone()["node"]
    with drill.nobody_disconnected(), frozen(world.process.pid), drill.recovery("SIGTERM"):
        os.kill(world.pid(name), signal.SIGTERM)
    assert drill.zone()["node"] != name


def test_a_killed_nodes_players_play_on_elsewhere_without_waiting_for_its_lease(drill):
    """`up` is held, because a restarted node would take its zones back."""
    world, name = drill.world, drill.zone()["node"]
    with drill.nobody_disconnected(), frozen(world.process.pid), drill.recovery("SIGKILL"):
        os.kill(world.pid(name), signal.SIGKILL)
        world.sql("UPDATE world.processes SET expires_at_ms = 1e15 WHERE name = %s", name)
    assert drill.zone()["node"] != name


def test_a_frozen_nodes_stale_writes_do_not_land(drill):
    world, old = drill.world, drill.zone()
    node = world.health(old["node"])
    box = {"kind": "container", "type": "small_box", "position": [90, 0, 90]}
    own_ops = f"zone:meadow {old['epoch']}.%"

    def stored():
        """What the old owner has written: its ops in each service, and any container."""
        ops = [
            world.sql(f"SELECT op FROM {service}.ops WHERE op LIKE %s ORDER BY op", own_ops)
            for service in SERVICES
        ]
        return ops, world.sql("SELECT count(*) FROM world.fixtures WHERE zone = 'meadow'")

    def refused():
        names = [service + replica for service in SERVICES for replica in ("", "-2")]
        return sum(world.health(n).metric("paddock_service_stale_writes_total") for n in names)

    with drill.nobody_disconnected(), ThreadPoolExecutor() as pool, ExitStack() as stack:
        with frozen(world.pid(old["node"])):
            with drill.recovery("SIGSTOP"):
                late = pool.submit(world.admin.post, "/admin/v1/zones/meadow/entities", box)
            assert late.result().status >= 500
            stored_before, refused_before = stored(), refused()
            # With the world service silent, no renewal tells the node before it has written.
            stack.enter_context(frozen(world.pid("world"), world.pid("world-2")))
        saved_by = node.metric("paddock_ticks_total") + TICKS_BETWEEN_SAVES

        def has_written():
            """A refused write makes it drop the zone, and then it stops ticking."""
            return node.metric("paddock_ticks_total") > saved_by or not node.metric("paddock_zones")

        wait_until(has_written, "the node to write")
        stack.close()
        wait_until(lambda: node.metric("paddock_zones") == 0, "the node to drop the zone")
        wait_until(lambda: refused() > refused_before or stored() != stored_before, "the writes")
        drill.wait_until_all_play()
    print(f"{refused() - refused_before:.0f} stale writes were refused")
    assert stored() == stored_before
    assert not world.sql(
        "SELECT 1 FROM world.players WHERE presence_zone = 'meadow' AND saved_epoch = %s",
        old["epoch"],
    )
    assert world.admin.post("/admin/v1/zones/meadow/save").ok()["tick"] > 0
    saved = world.sql("SELECT epoch FROM world.checkpoints WHERE zone = 'meadow'")
    assert saved == [(drill.zone()["epoch"],)]


def test_nobody_is_disconnected_when_the_database_restarts(drill):
    world = drill.world
    started = world.sql("SELECT pg_postmaster_start_time()")
    with drill.nobody_disconnected():
        postgres = world.pid("postgres")
        os.kill(postgres, signal.SIGINT)
        wait_until(lambda: world.pid("postgres") != postgres, "PostgreSQL to be restarted")
        drill.spread_out()
    assert world.sql("SELECT pg_postmaster_start_time()") > started


def test_play_goes_on_with_one_replica_of_each_service(drill):
    with drill.nobody_disconnected(), frozen(drill.world.process.pid):
        for service in SERVICES:
            os.kill(drill.world.pid(service), signal.SIGKILL)
        drill.assert_hero_can_act()
        drill.wait_until_all_play()


def test_a_killed_gateways_clients_rejoin_through_the_other(drill):
    drill.lose_second_gateway()
    drill.assert_hero_can_act()
    assert drill.gateways[0].metric("paddock_udp_sessions_ended_total") == 0
