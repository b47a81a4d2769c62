"""The world service by itself. The tests play its sim-nodes and gateways."""

import itertools
import json
import time

import pytest
from harness.bus import Cluster
from harness.paths import CONTENT
from harness.waiting import wait_until

DUNGEON_MAPS = {row["map"] for row in json.loads((CONTENT / "dungeons.json").read_text())}
ZONES = sorted({path.stem for path in (CONTENT / "maps").glob("*.json")} - DUNGEON_MAPS)
PLAYER = 7
FIXTURE_LIMIT = 2048
RUN_MEMBER_LIMIT = 32
instances = itertools.count(1)


class Node:
    """A sim-node, as far as the registry can tell. `held` maps its zones to their epochs."""

    def __init__(self, cluster, name):
        self.cluster = cluster
        self.address = cluster.address(name)
        self.entry = {"role": "sim-node", "name": name, "address": self.address, "ready": True}
        self.entry["instance"] = str(next(instances))
        self.held = {}
        self.players = 1

    def try_renew(self, number=0):
        report = {"running": True, "players": self.players}
        held = [{"zone": zone, "epoch": at} | report for zone, at in self.held.items()]
        renewal = {"node": self.entry, "held": held, "number": number}
        return self.cluster.call("world.renew_leases", renewal)

    def leaving(self):
        """The zones that it is told to hand over."""
        return [lease["zone"] for lease in self.try_renew().ok()["zones"] if "leaving" in lease]

    def renew(self):
        self.held = {lease["zone"]: lease["epoch"] for lease in self.try_renew().ok()["zones"]}
        return self.held

    def run(self):
        """Takes its leases and reports them running."""
        self.renew()
        self.renew()
        return self

    def call(self, method, zone, body=None, **options):
        self.renew()
        return self.cluster.call(method, body, fence=(zone, self.held[zone]), **options)

    def save(self, zone, tick, presence, position, has_left=False, **more):
        """Saves PLAYER, and returns the stale presences."""
        whereabouts = {"has_position": True, "position": position, "has_hp": True, "hp": 12.5}
        player = {"player_id": str(PLAYER), "presence": presence, "has_left": has_left}
        players = [player | {"whereabouts": whereabouts | more}]
        return self.call("world.save_zone", zone, {"tick": tick, "players": players}).ok()["stale"]


@pytest.fixture
def cluster(database_url):
    with Cluster(database_url, "world") as started:
        yield started


@pytest.fixture
def node(cluster):
    """It runs every zone, with a player in each."""
    node = Node(cluster, "one")
    node.renew()
    open_zones(cluster)
    return node.run()


def open_zones(cluster):
    for zone in ZONES:
        cluster.call("world.open_zone", {"zone": zone}).ok()


def directory(cluster):
    entry = {"role": "gateway", "name": "gate", "instance": "1", "address": cluster.peer.address}
    return cluster.call("world.announce", entry).ok()


def enter(cluster, **fields):
    body = {"world": "main", "gateway": cluster.peer.address} | fields
    return cluster.call("world.enter", body, subject=PLAYER)


def place(cluster, zone, position):
    return cluster.call("world.place", {"zone": zone, "position": position}, subject=PLAYER)


def test_an_entry_loads_its_zone_and_no_other(cluster):
    assert enter(cluster).refusal == "zone_unavailable"
    node = Node(cluster, "one").run()
    assert node.held == {} and directory(cluster)["zones"] == []
    entry = {"world": "main", "gateway": cluster.peer.address}
    for expected in "zone_unavailable", "":
        assert cluster.call("world.enter", entry, subject=PLAYER, op="same").refusal == expected
        assert node.run().held == {"meadow": 1}
    listed = directory(cluster)
    assert {"one", "gate"} <= {process["name"] for process in listed["processes"]}
    assert listed["zones"] == [
        dict(zone="meadow", world="main", map="meadow", epoch=1, node=node.address, running=True)
    ]


def test_nodes_that_start_together_share_the_zones(cluster):
    nodes = [Node(cluster, "one"), Node(cluster, "two")]
    for node in nodes:
        cluster.call("world.announce", node.entry).ok()
    open_zones(cluster)
    first, second = (node.renew() for node in nodes)
    assert sorted([*first, *second]) == ZONES
    assert abs(len(first) - len(second)) <= 1


def test_a_zone_goes_to_the_node_with_least_load_however_many_zones_that_has(cluster):
    busy, quiet = Node(cluster, "one"), Node(cluster, "two")
    busy.players = 100
    busy.renew()
    cluster.call("world.open_zone", {"zone": ZONES[0]}).ok()
    busy.run()
    quiet.renew()
    open_zones(cluster)
    assert (sorted(busy.renew()), sorted(quiet.renew())) == (ZONES[:1], ZONES[1:])
    assert len(ZONES) > 2


def test_a_new_node_takes_empty_zones_at_once_and_busy_ones_once_it_has_settled(cluster, node):
    node.players = 3
    node.renew()
    newcomer = Node(cluster, "two").run()
    assert node.leaving() == []
    cluster.sql("UPDATE world.processes SET settles_at_ms = 1 WHERE name = 'two'")
    assert newcomer.renew() == {}
    [zone] = node.leaving()
    del node.held[zone]
    assert zone not in node.renew()
    assert newcomer.renew() == {zone: 2}

    cluster.call("world.withdraw", newcomer.entry).ok()
    node.players = 0
    open_zones(cluster)
    assert sorted(node.run().held) == ZONES
    Node(cluster, "three").run()
    assert len(node.leaving()) == 1


def test_a_move_is_refused_with_a_reason(cluster, node):
    def move(zone, **fields):
        return cluster.call("world.move_zone", {"zone": zone} | fields).refusal

    assert move("nowhere") == "no_such_zone"
    assert move("meadow") == "no_other_node"
    assert move("meadow", to="world") == "no_such_node"
    assert cluster.call("world.set_draining", {"name": "world"}).refusal == "no_such_node"
    cluster.call("world.set_draining", {"name": "one", "draining": True}).ok()
    assert move("meadow", to="one") == "node_draining"
    assert node.leaving() == []


def test_a_renewal_that_was_overtaken_drops_nothing(node):
    leases = node.try_renew(number=5).ok()
    held, node.held = node.held, {}
    assert node.try_renew(number=4).refusal == "out_of_order"
    node.held = held
    assert node.try_renew(number=6).ok() == leases


def test_a_silent_node_loses_its_zones_under_new_epochs(cluster, node):
    rival = Node(cluster, "two")
    assert rival.renew() == {}
    assert wait_until(rival.renew, "the leases to run out") == dict.fromkeys(ZONES, 2)
    assert "one" not in [process["name"] for process in directory(cluster)["processes"]]
    rival.renew()
    assert node.renew() == {}


@pytest.mark.parametrize("restarts", [False, True])
def test_a_drain_outlasts_a_silence_but_not_a_restart(cluster, node, restarts):
    def states():
        nodes = cluster.call("world.list_nodes").ok()["nodes"]
        return {each["name"]: each["state"] for each in nodes}

    def is_struck_off():
        cluster.sql("UPDATE world.processes SET expires_at_ms = 1 WHERE name = 'one'")
        rival.renew()
        return "one" not in states()

    rival = Node(cluster, "two").run()
    cluster.call("world.set_draining", {"name": "one", "draining": True}).ok()
    wait_until(is_struck_off, "the listing to run out")
    rival.players = 0
    assert sorted(rival.run().held) == ZONES
    (Node(cluster, "one") if restarts else node).renew()
    assert states()["one"] == ("live" if restarts else "drained")
    assert bool(rival.leaving()) == restarts


def test_a_silent_process_is_listed_as_down_until_it_returns(cluster, node):
    def down():
        listing = cluster.call("world.list_nodes").ok()
        return [(each["name"], each["role"]) for each in listing["down"]]

    def is_struck_off():
        cluster.sql("UPDATE world.processes SET expires_at_ms = 1 WHERE name = 'one'")
        rival.renew()
        return ("one", "sim-node") in down()

    rival = Node(cluster, "two").run()
    wait_until(is_struck_off, "the listing to run out")
    node.renew()
    assert ("one", "sim-node") not in down()
    cluster.call("world.withdraw", node.entry).ok()
    assert ("one", "sim-node") not in down()


def test_a_drain_says_when_no_node_can_take_the_zones(cluster, node):
    def drain():
        return cluster.call("world.set_draining", {"name": "one", "draining": True}).ok()

    assert drain()["no_other_node"] and node.leaving() == []
    Node(cluster, "two").run()
    assert "no_other_node" not in drain() and sorted(node.leaving()) == ZONES


def test_a_restarted_node_takes_its_zones_back_at_once(cluster, node):
    restarted = Node(cluster, "one")
    assert restarted.renew() == dict.fromkeys(ZONES, 2)
    assert node.try_renew().refusal == "process_replaced"
    cluster.call("world.withdraw", node.entry).ok()
    assert restarted.renew() == dict.fromkeys(ZONES, 2)


def test_leases_end_with_a_withdrawal(cluster, node):
    cluster.call("world.withdraw", node.entry).ok()
    assert {(zone["node"], zone["running"]) for zone in directory(cluster)["zones"]} == {
        ("", False)
    }
    assert enter(cluster).refusal == "zone_unavailable"
    assert Node(cluster, "two").renew() == dict.fromkeys(ZONES, 2)
    assert cluster.sql("SELECT * FROM world.players") == []


def test_an_outage_is_not_held_against_an_owner(cluster, node):
    rival = Node(cluster, "two").run()
    cluster.stop("world")
    cluster.sql(
        "UPDATE world.processes"
        " SET seen_at_ms = seen_at_ms - 60000, expires_at_ms = expires_at_ms - 60000"
    )
    cluster.launch("world")
    assert rival.renew() == {}
    assert node.renew() == dict.fromkeys(ZONES, 1)


def test_an_epoch_never_goes_back(node):
    node.held = dict.fromkeys(ZONES, 40)
    assert node.renew() == dict.fromkeys(ZONES, 41)


def test_a_dropped_zone_comes_back_under_a_new_epoch(node):
    del node.held["meadow"]
    assert node.renew() == dict.fromkeys(ZONES, 1) | {"meadow": 2}
    assert node.renew()["meadow"] == 2


@pytest.mark.parametrize("how", ["dropped", "restarted"])
def test_an_empty_zone_is_not_loaded_again_until_it_is_needed(cluster, node, how):
    node.players = 0
    node.renew()
    node = Node(cluster, "one") if how == "restarted" else node
    node.held = {}
    assert node.renew() == {} and directory(cluster)["zones"] == []
    listed = cluster.call("world.list_zones").ok()["zones"]
    assert [(zone["zone"], zone["state"], zone["epoch"]) for zone in listed] == [
        (zone, "unloaded", 1) for zone in ZONES
    ]
    assert cluster.call("world.move_zone", {"zone": "sandbox"}).ok()["state"] == "loading"
    assert node.renew() == {"sandbox": 2}


def test_an_epoch_never_goes_back_for_a_zone_that_the_database_takes_for_unloaded(cluster):
    node = Node(cluster, "one")
    node.held = {"meadow": 40}
    assert node.renew() == {}
    assert cluster.call("world.open_zone", {"zone": "meadow"}).ok()["epoch"] == 41


def pass_from_the_meadow(node, player, method, **passage):
    """Brings a player to the meadow, and gives the Reply to their start or join."""
    cluster = node.cluster
    cluster.call("world.place", {"zone": "meadow"}, subject=player).ok()
    entry = {"world": "main", "gateway": cluster.peer.address}
    presence = cluster.call("world.enter", entry, subject=player).ok()["presence"]
    return node.call(method, "meadow", passage | {"presence": presence}, subject=player)


def start_run(node, owner):
    pass_from_the_meadow(node, owner, "world.start_run", dungeon="old_barrow").ok()
    ((run,),) = node.cluster.sql("SELECT id FROM world.runs WHERE owner = %s", owner)
    return str(run)


@pytest.mark.parametrize(("entrance", "limit"), [("meadow", 128), ("7-meadow", 2048)])
def test_runs_are_limited_for_each_zone_and_for_the_cluster(cluster, node, entrance, limit):
    cluster.sql(
        "INSERT INTO world.runs SELECT 1000000 + n, '', 'old_barrow', %s, 0, '', 0, '', false"
        " FROM generate_series(2, %s) n",
        entrance,
        limit,
    )
    start_run(node, PLAYER)
    refused = pass_from_the_meadow(node, 1, "world.start_run", dungeon="old_barrow")
    assert refused.refusal == "too_many_runs"


def test_feed_1_a_clear_appears_once_for_each_member(cluster, node):
    result = {"run": start_run(node, PLAYER), "cleared": True, "time_ms": 9000}
    result["members"] = [{"player_id": str(player)} for player in (PLAYER, 1)]
    node.run().call("world.finish_run", "main-run-1", result).ok()
    assert node.call("world.finish_run", "main-run-1", result).refusal == "run_over"
    wait_until(lambda: not cluster.sql("SELECT 1 FROM world.outbox WHERE receiver = 'world'"))
    events = cluster.call("world.read_feed").ok()["events"]
    assert sorted(event["data"].pop("player_id") for event in events) == ["1", str(PLAYER)]
    data = {"dungeon": "old_barrow", "run_id": result["run"], "time_ms": 9000}
    assert [(each["name"], each["data"]) for each in events] == [("player.dungeon_clear", data)] * 2


def test_a_run_whose_zone_was_dropped_is_void(cluster, node):
    """GEN-2."""
    start_run(node, PLAYER)
    del node.run().held["main-run-1"]
    assert sorted(node.renew()) == ZONES
    assert cluster.sql("SELECT id FROM world.runs") == []


def test_a_draining_node_keeps_its_runs_until_they_end(cluster, node):
    def state():
        nodes = cluster.call("world.list_nodes").ok()["nodes"]
        return next(each["state"] for each in nodes if each["name"] == "one")

    run = start_run(node, 1)
    node.run()
    other = Node(cluster, "two").run()
    cluster.call("world.set_draining", {"name": "one", "draining": True}).ok()
    assert cluster.call("world.move_zone", {"zone": "main-run-1"}).refusal == "run_cannot_move"
    assert sorted(node.leaving()) == ZONES
    assert enter(cluster).refusal == "zone_unavailable"
    node.held = {"main-run-1": node.held["main-run-1"]}
    assert list(node.renew()) == ["main-run-1"] and sorted(other.renew()) == ZONES
    assert state() == "draining"
    node.call("world.close_run", "main-run-1", {"run": run}).ok()
    assert state() == "drained"


def test_an_erasure_takes_dungeon_records_and_keeps_nothing_that_comes_late(cluster, node):
    def finish(run, zone):
        members = [{"player_id": str(player)} for player in (PLAYER, 1)]
        result = {"run": run, "kills": 1, "members": members}
        node.call("world.finish_run", zone, result).ok()

    def players_in(table):
        return cluster.sql(f"SELECT player_id FROM world.{table}")

    first, second = start_run(node, PLAYER), start_run(node, 1)
    cluster.sql("UPDATE world.runs SET owner_name = 'Ann'")
    finish(first, "main-run-1")
    assert len(players_in("dungeon_records")) == 2
    cluster.effect("world.erase", {}, PLAYER)
    assert cluster.sql("SELECT owner FROM world.runs WHERE owner_name = 'Ann'") == [(1,)]

    reward = {"items": {"item": "ruby", "count": 1}, "members": [{"player_id": str(PLAYER)}]}
    node.call("world.reward_run", "main-run-2", reward | {"run": second}).ok()
    finish(second, "main-run-2")
    fogs = [{"player_id": str(player), "fog": "AAAA"} for player in (PLAYER, 1)]
    node.call("world.reveal_fog", "meadow", {"map": "meadow", "players": fogs}).ok()
    found = node.call("world.discover", "meadow", {"kind": "region", "key": "a"}, subject=PLAYER)
    assert found.refusal == place(cluster, "meadow", [0, 0, 0]).refusal == "no_such_player"
    assert players_in("dungeon_records") == players_in("fogs") == players_in("players") == [(1,)]
    assert players_in("discoveries") == players_in("run_rewards") == []


def test_a_late_entry_does_not_replace_a_newer_session(cluster, node):
    now_ms = round(time.time() * 1000)
    presence = enter(cluster, opened_at_ms=now_ms).ok()["presence"]
    assert enter(cluster, opened_at_ms=now_ms - 1).refusal == "stale_presence"
    assert enter(cluster, opened_at_ms=now_ms - 9000, gateway="other").refusal == "stale_presence"
    assert enter(cluster, opened_at_ms=now_ms + 1).ok()["presence"] == presence + 1


def test_a_run_counts_each_player_once(node):
    def join(player, run):
        return pass_from_the_meadow(node, player, "world.join_run", run=run).refusal

    first, second = start_run(node, 1), start_run(node, 2)
    for run in first, second, first:
        assert join(PLAYER, run) == ""
    room = RUN_MEMBER_LIMIT - 2
    assert [join(100 + guest, first) for guest in range(room + 1)] == [""] * room + ["run_full"]
    assert [join(PLAYER, second), join(PLAYER, first)] == ["", ""]


def test_only_the_newest_presence_saves(cluster, node):
    first = enter(cluster).ok()
    assert (first["presence"], first["zone"]["zone"]) == (1, "meadow")
    assert not first["whereabouts"]["has_position"] and first["previous_gateway"] == ""
    assert node.save("meadow", 10, 1, [1, 2, 3]) == []
    assert node.save("meadow", 9, 1, [9, 9, 9]) == []

    second = enter(cluster).ok()
    assert (second["whereabouts"]["position"], second["whereabouts"]["hp"]) == ([1, 2, 3], 12.5)
    assert (second["previous_gateway"], second["previous_zone"]) == (cluster.peer.address, "meadow")
    assert node.save("meadow", 11, 1, [8, 8, 8]) == [{"player_id": str(PLAYER), "presence": 1}]
    assert node.save("sandbox", 11, 2, [8, 8, 8]) != []
    assert enter(cluster, previous_presence=1).refusal == "stale_presence"
    assert enter(cluster, world="elsewhere").refusal == "world_closed"
    third = enter(cluster, previous_presence=2).ok()
    assert (third["presence"], third["whereabouts"]["position"]) == (3, [1, 2, 3])


def test_a_last_save_is_stored_until_a_later_presence_has_saved(cluster, node):
    enter(cluster).ok()
    enter(cluster).ok()
    node.save("meadow", 10, 1, [1, 2, 3], has_left=True, hp=3)
    third = enter(cluster).ok()["whereabouts"]
    assert (third["position"], third["hp"]) == ([1, 2, 3], 3)

    node.save("meadow", 11, 3, [4, 5, 6], hp=7)
    node.save("meadow", 12, 2, [8, 8, 8], has_left=True, hp=8)
    fourth = enter(cluster).ok()["whereabouts"]
    assert (fourth["position"], fourth["hp"]) == ([4, 5, 6], 7)

    place(cluster, "meadow", [9, 0, 9]).ok()
    enter(cluster).ok()
    node.save("meadow", 13, 4, [8, 8, 8], has_left=True, hp=1)
    placed = enter(cluster).ok()["whereabouts"]
    assert (placed["position"], placed["hp"]) == ([9, 0, 9], 1)


def test_place_moves_a_player_and_outlasts_their_last_save(cluster, node):
    enter(cluster).ok()
    assert place(cluster, "nowhere", [0, 0, 0]).refusal == "no_such_zone"
    assert place(cluster, "sandbox", [100.5, 0, 0]).refusal == "outside_zone"
    assert cluster.peer.notices == []
    place(cluster, "sandbox", [100, 0, -5]).ok()
    assert ("gateway.reenter", {"player_id": str(PLAYER), "presence": 1}) in cluster.peer.notices
    assert node.save("meadow", 1, 1, [8, 8, 8]) != []
    node.save("meadow", 2, 1, [8, 8, 8], has_left=True, hp=3, carryover="0801")

    moved = enter(cluster, previous_presence=1).ok()
    assert (moved["whereabouts"]["hp"], moved["whereabouts"]["carryover"]) == (3, "0801")
    assert (moved["zone"]["zone"], moved["previous_zone"]) == ("sandbox", "meadow")
    assert moved["whereabouts"]["placed"] and moved["whereabouts"]["position"] == [100, 0, -5]
    assert node.save("sandbox", 1, 2, [4, 0, 4]) == []
    assert not enter(cluster).ok()["whereabouts"]["placed"]


def test_another_zone_waits_for_the_last_save_but_not_for_ever(cluster, node):
    enter(cluster).ok()
    place(cluster, "sandbox", [0, 0, 0]).ok()
    ((ends_at_ms,),) = cluster.sql("SELECT handover_ends_at_ms FROM world.players")
    cluster.sql("UPDATE world.players SET handover_ends_at_ms = %s", ends_at_ms + 3_600_000)
    node.renew()
    assert enter(cluster).refusal == "zone_unavailable"
    cluster.sql("UPDATE world.players SET handover_ends_at_ms = %s", ends_at_ms - 3000)
    assert enter(cluster).ok()["zone"]["zone"] == "sandbox"


def test_fixtures_are_stored_once_and_keep_their_ids(node):
    meadow = json.loads((CONTENT / "maps" / "meadow.json").read_text())
    placed = meadow["stations"] + meadow.get("containers", [])
    loaded = node.call("world.load_zone", "meadow").ok()["fixtures"]
    assert sorted(each["placement"] for each in loaded) == sorted(each["key"] for each in placed)

    bench = {"placement": "~new", "kind": "station", "type": "workbench", "position": [1, 0, 2]}
    added = node.call("world.add_fixture", "meadow", bench, op="add").ok()
    assert node.call("world.add_fixture", "meadow", bench, op="add").ok() == added
    for change, refusal in [
        ({}, "placement_taken"),
        ({"kind": "container"}, "not_a_fixture"),
        ({"position": [9000, 0, 0]}, "outside_zone"),
    ]:
        assert node.call("world.add_fixture", "meadow", bench | change).refusal == refusal
    assert node.call("world.load_zone", "meadow").ok()["fixtures"] == loaded + [added]
    assert len({each["id"] for each in loaded + [added]}) == len(loaded) + 1


def test_a_removed_fixture_is_not_spawned_again_and_its_row_is_pruned(cluster, node):
    def add(placement):
        box = {"placement": f"spawned:{placement}", "kind": "container", "type": "small_box"}
        return node.call("world.add_fixture", "sandbox", box)

    old, recent, standing = (add(name).ok() for name in ("old", "recent", "standing"))
    assert add("standing").ok() == standing
    for fixture in (old, recent):
        node.call("world.remove_fixture", "sandbox", subject=int(fixture["id"])).ok()
    assert add("old").refusal == "placement_taken"

    year_ms = 365 * 86_400_000
    aging = "UPDATE world.fixtures SET removed_at_ms = removed_at_ms - %s WHERE id = %s"
    cluster.sql(aging, year_ms, old["id"])
    stored = "SELECT id::text FROM world.fixtures ORDER BY id"
    wait_until(lambda: (old["id"],) not in cluster.sql(stored), "the row to be pruned")
    assert sorted(cluster.sql(stored)) == sorted([(recent["id"],), (standing["id"],)])


def test_a_fixture_stands_where_the_pack_now_puts_it_and_keeps_its_id(cluster, node):
    loaded = node.call("world.load_zone", "meadow").ok()["fixtures"]
    cluster.sql("UPDATE world.fixtures SET position_x = position_x + 7, yaw = yaw + 0.5")
    assert loaded and node.call("world.load_zone", "meadow").ok()["fixtures"] == loaded


def test_a_full_zone_takes_no_more_fixtures_and_still_loads(cluster, node):
    cluster.sql(
        "INSERT INTO world.fixtures SELECT 'meadow', n, 1000000 + n, 'station', 'workbench',"
        " 0, 0, 0, 0, 0 FROM generate_series(1, %s) AS n",
        FIXTURE_LIMIT,
    )
    bench = {"placement": "~new", "kind": "station", "type": "workbench"}
    assert node.call("world.add_fixture", "meadow", bench).refusal == "too_many_fixtures"
    assert len(node.call("world.load_zone", "meadow").ok()["fixtures"]) == FIXTURE_LIMIT


def test_checkpoints_are_ordered_by_epoch_then_tick(cluster, node):
    def save(epoch, tick, checkpoint):
        body = {"tick": tick, "checkpoint": checkpoint}
        refusal = cluster.call("world.save_zone", body, fence=("sandbox", epoch)).refusal
        loaded = cluster.call("world.load_zone", fence=("sandbox", 2)).ok()
        return refusal or loaded["checkpoint"]

    largest = "ab" * 4 * 1024 * 1024
    assert save(1, 40, largest) == largest
    assert save(1, 50, "01") == "01"
    assert save(1, 49, "02") == "01"
    assert save(1, 51, "") == "01"
    assert save(2, 1, "03") == "03"
    assert save(1, 99, "04") == "03"
    cluster.call("service.raise_fence", {"zone": "sandbox", "epoch": 2}, to="world").ok()
    assert save(1, 99, "05") == "stale_epoch"
    assert cluster.call("world.load_zone", fence=("nowhere", 1)).refusal == "no_such_zone"
