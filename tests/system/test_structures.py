"""What is stored of building, on PostgreSQL, called as a sim-node calls it."""

import itertools
from functools import partial

import pytest
from harness.economy import STACK_CAP, Bench, Economy, TableLock, at_once, fill_bag
from harness.pack import Pack
from harness.structures import BuildingZone, store_town, sunk

PIECES_PER_PLAYER = 6
PIECES_PER_ZONE = 10_002
DAY_MS = 86_400_000
zone_numbers = itertools.count(100)


@pytest.fixture(scope="module")
def services(postgres, tmp_path_factory):
    pack = Pack(tmp_path_factory.mktemp("pack"))
    limits = {"pieces_per_player": PIECES_PER_PLAYER, "pieces_per_zone": PIECES_PER_ZONE}
    pack.set("rules", "building", pack.read("rules").get("building", {}) | limits)
    with Economy(postgres.create_database(), pack.folder) as started:
        yield started


@pytest.fixture
def zone(economy):
    """One that is empty, in a world of its own."""
    return BuildingZone(economy, f"{next(zone_numbers)}-sandbox")


def test_build_4_a_piece_is_paid_for_and_stored_or_neither(economy, zone):
    player = economy.new_player(wood=3, stone=1)
    order = zone.order(player, position=[1, 2, 3], yaw=0.5)
    first = zone.call("place_piece", order, player, op="first").ok()
    assert zone.call("place_piece", order, player, op="first").ok() == first
    assert zone.call("place_piece", order, player).refusal == "out_of_range"
    unpaid = zone.try_place(player, first, cost={"stone": 1, "wood": 2})
    assert unpaid.refusal == "not_enough_items"
    assert zone.try_place(player, {"structure": 2}, cost={}).refusal == "no_such_structure"

    [structure], pieces = zone.load()
    assert (pieces, first["builder"], structure["owner"]) == ([first], player.id, player.id)
    assert (first["position"], player.bag()) == ([1, 2, 3], {"wood": 1, "stone": 1})


def test_a_zone_with_an_older_epoch_changes_nothing(economy, zone):
    player = economy.new_player(wood=4)
    piece = zone.place(player)
    economy.call("service.raise_fence", {"zone": zone.name, "epoch": 2}, to="inventory").ok()
    assert zone.try_place(player).refusal == zone.remove(piece).refusal == "stale_epoch"


def test_build_9_each_builder_is_refunded_their_share_rounded_down(economy, zone):
    ann, ben = economy.new_player(wood=5), economy.new_player(stone=3, wood=1)
    first = zone.place(ann, cost={"wood": 5})
    second = zone.place(ben, first, cost={"stone": 3, "wood": 1})
    fill_bag(ben)
    zone.remove(first, second, second, health={"hp": 200, "max_hp": 300}).ok()
    assert ann.bag() == {"wood": 3}
    assert ben.inventory()["owed"] == [{"item": "stone", "count": 2}]
    assert sunk(economy, "destruction", zone.name) == {"wood": 3, "stone": 1}
    assert zone.load() == [[], []] and zone.pages()[0]["last_number"] == second["number"]


def test_a_removal_takes_all_its_pieces_or_none(economy, zone):
    player = economy.new_player(wood=6)
    first, other = zone.place(player), zone.place(player)
    gone = zone.place(player, first)
    zone.remove(gone).ok()
    assert zone.remove(first, gone).refusal == "no_such_target"
    assert zone.remove(first, other).refusal == "no_such_target"
    assert BuildingZone(economy, "sandbox").remove(first).refusal == "no_such_target"
    assert (zone.load()[1], player.bag()) == ([first, other], {"wood": 2})


def test_build_10_a_repair_costs_its_share_and_a_destroyed_piece_refunds_nothing(economy, zone):
    player, poor = economy.new_player(wood=9), economy.new_player(wood=1)
    piece = zone.place(player, cost={"wood": 4})
    state = {"number": piece["number"], "hp_lost": 51, "is_open": True, "is_public": True}
    access = {"number": piece["structure"], "owner": poor.id, "is_shared": False}
    zone.call(
        "save_pieces", {"pieces": [state | {"number": 99}, state], "structures": [access]}
    ).ok()
    health = {"number": piece["number"], "hp": 149, "max_hp": 200}
    assert zone.call("repair_piece", health, poor).refusal == "not_enough_items"
    [structure], [stored] = zone.load()
    assert stored == piece | state and access.items() <= structure.items()

    zone.call("repair_piece", health, player).ok()
    assert (zone.load()[1][0]["hp_lost"], player.bag()) == (0, {"wood": 3})
    assert not zone.destroy(piece)
    assert (player.bag(), sunk(economy, "destruction", zone.name)) == ({"wood": 3}, {"wood": 4})


def test_build_13_a_players_limit_covers_every_zone_and_type(economy, zone):
    player, elsewhere = economy.new_player(), BuildingZone(economy, f"{zone.name}_2")
    pieces = [zone.place(player, cost={}) for _ in range(PIECES_PER_PLAYER - 1)]
    elsewhere.place(player, type="chest", cost={})
    assert zone.try_place(player, cost={}).refusal == "too_many_pieces"
    zone.remove(pieces[0]).ok()
    zone.place(player, cost={})


def test_build_13_a_full_structure_and_zone_load_in_pages_and_go_in_one_op(economy, zone):
    store_town(economy, zone.name, economy.new_id(), pieces=10_000, size=10_000)
    zone, player = BuildingZone(economy, zone.name, first=2**28 - 9), economy.new_player()
    assert zone.try_place(player, {"structure": 1}, cost={}).refusal == "structure_full"
    last = [zone.place(player, cost={}) for _ in range(2)]
    assert zone.try_place(player, cost={}).refusal == "too_many_zone_pieces"

    structures, pieces = zone.load()
    numbers = [piece["number"] for piece in last]
    assert [each["number"] for each in structures] == [1, *numbers]
    assert [each["number"] for each in pieces] == [*range(1, 10_001), *numbers]
    assert not zone.destroy(*pieces[:-2])
    assert zone.load()[1] == last


def test_build_12_a_chest_that_holds_anything_is_kept_or_spills(economy, zone):
    owner = economy.new_player(wood=9)
    floor = zone.place(owner)
    chest = zone.place(owner, floor, "chest", position=[1, 3, 2], is_public=True)
    packer = economy.new_player(stone=5, axe=2)
    axe = packer.inventory()["bag"][1]
    zone.deposit(packer, chest, 5).ok()
    zone.deposit(packer, chest).ok()
    assert zone.remove(floor, chest).refusal == "entity_in_use"
    assert (len(zone.load()[1]), zone.spilt(), owner.bag()) == (2, [], {"wood": 5})

    assert zone.destroy(floor, chest)
    assert zone.deposit(owner, chest).refusal == "no_such_target"
    assert zone.call("list_piles").ok() == {"piles": [], "has_unlisted": True}
    [pile] = zone.spilt()
    assert (pile["item"], pile["count"], pile["position"]) == ("stone", 5, [1, 3, 2])
    assert pile["access"] == {"owner": owner.id, "is_shared": True, "is_public": True}
    assert pile["expires_at_ms"] == 0

    laden = economy.new_player(stone=STACK_CAP - 2)
    fill_bag(laden)
    assert BuildingZone(economy, "sandbox").take(laden, pile).refusal == "no_such_target"
    taking = zone.take(laden, pile).ok()
    assert taking["taken"] == [{"item": "stone", "count": 2}, {"item": "axe", "count": 1}]
    assert taking["left"] == pile | {"count": 3}
    assert zone.take(laden, pile).refusal == "bag_full"
    assert zone.take(owner, pile).ok()["left"]["count"] == 0
    assert laden.inventory()["equipment"]["weapon_1"]["instance"] == axe["instance"]
    assert zone.call("list_piles").ok()["has_unlisted"] is False


def test_build_12_a_station_spills_its_job_even_with_steps_under_way(economy, zone):
    player = economy.new_player(wood=10, stone=3)
    station = zone.place(player, type="workbench")
    bench = Bench(economy, station=station["durable_id"])
    assert Bench(economy, player.id, bench.station).start(player, 1) == "not_enough_items"
    assert bench.start(player, units=3) == bench.work(1) == ""
    economy.wait_until_delivered()
    assert zone.remove(station).refusal == "entity_in_use"

    job = bench.view()["job"]
    with TableLock(economy, "crafting.outbox") as lock:
        report = {"owner": "0", "job": job, "work": 600}
        working = economy.send("crafting.report_work", report, subject=bench.station)
        lock.wait_for_writer()
        assert zone.destroy(station)
    working.result().ok()
    economy.wait_until_delivered()
    assert bench.view() is None
    made = "SELECT sum(count) FROM inventory.ledger WHERE to_holder = %s"
    assert economy.sql(made, f"bench:{bench.station}:0/output") == [(1,)]
    zone.take(player, zone.spilt()[0]).ok()
    assert player.bag() == {"wood": 6, "stone": 2, "sphere": 1}
    assert bench.start(player, units=1) == "not_enough_items"


def test_a_deposit_that_races_a_demolition_stops_it_or_is_refused(economy, zone):
    player = economy.new_player(stone=20)
    for _ in range(10):
        chest = zone.place(player, type="chest", cost={})
        before = player.bag()["stone"]
        replies = at_once([partial(zone.deposit, player, chest), partial(zone.remove, chest)])
        codes = [reply.refusal for reply in replies]
        assert codes in (["", "entity_in_use"], ["no_such_target", ""])
        if codes[1]:
            zone.destroy(chest)
            zone.take(player, zone.spilt()[0]).ok()
        assert player.bag()["stone"] == before


def test_build_12_one_owners_many_piles_hide_nobody_elses(economy, zone):
    hoarder, other = economy.new_player(wood=1), economy.new_player(wood=1)
    for player in (hoarder, other):
        chest = zone.place(player, type="chest", cost={})
        zone.deposit(player, chest).ok()
        zone.destroy(chest)
    older = "FROM generate_series(1, 2100) AS n"
    economy.sql(
        f"""
        INSERT INTO inventory.spilt_piles
        SELECT 9000000000 + n, '{zone.name}', 0, 0, 0, {hoarder.id}, false, false {older};
        UPDATE inventory.spilt_piles SET number = number + 9100000000 WHERE owner = {other.id};
        UPDATE inventory.built_zones SET spilt_piles = 2102 WHERE zone = '{zone.name}'"""
    )
    listing = zone.call("list_spilt_piles", {"zone": zone.name}).ok()
    owners = [pile["access"]["owner"] for pile in listing["piles"]]
    assert (len(owners), owners.count(other.id), listing["has_unlisted"]) == (2048, 1, True)
    economy.sql(
        f"""
        UPDATE inventory.spilt_piles SET number = number - 9100000000 WHERE owner = {other.id};
        DELETE FROM inventory.spilt_piles WHERE number > 9000000000;
        UPDATE inventory.built_zones SET spilt_piles = 2 WHERE zone = '{zone.name}'"""
    )
    zone.call("expire_pile", zone.spilt()[0]["id"]).ok()
    assert [pile["access"]["owner"] for pile in zone.spilt()] == [other.id]


FAULTS = [
    ("pieces", "DELETE FROM {table} WHERE {here} AND slot = 'slab'", "structure_materials pieces"),
    ("pieces", "UPDATE {table} SET paid = 'wood 3' WHERE {here}", "structure_materials"),
    ("pieces", "UPDATE {table} SET x = 0, slot = 'slab' WHERE {here}", "pieces"),
    ("pieces", "UPDATE {table} SET builder = 0 WHERE {here}", "pieces"),
    ("structures", "UPDATE {table} SET pieces = 1 WHERE {here}", "pieces"),
    ("built_zones", "UPDATE {table} SET last_number = 1 WHERE {here}", "pieces"),
    ("built_zones", "UPDATE {table} SET spilt_piles = 0 WHERE {here}", "piles"),
    ("spilt_piles", "DELETE FROM {table} WHERE {here}", "piles"),
    ("furniture", "DELETE FROM {table}", "pieces containers"),
    ("ledger", "DELETE FROM {table} WHERE to_holder = 'sink:destruction'", "holdings"),
]


def test_the_audit_finds_each_planted_fault(economy, zone):
    player = economy.new_player(wood=8)
    floor = zone.place(player)
    chests = [zone.place(player, floor, "chest") for _ in range(2)]
    for chest in chests:
        zone.deposit(player, chest).ok()
    zone.destroy(chests[0])
    economy.assert_audit_clean()
    for table, statement, checks in FAULTS:
        statement = statement.replace("{here}", f"zone = '{zone.name}'")
        failed = economy.failed_checks_after(f"inventory.{table}", statement)
        assert failed == {f"inventory_{check}" for check in checks.split()}, statement


def test_world_6_a_purge_takes_its_own_worlds_buildings_through_the_ledger(economy, zone):
    world = zone.name.partition("-")[0]
    neighbour = BuildingZone(economy, f"{world}0-sandbox")
    for each in (zone, neighbour):
        player = economy.new_player(wood=12, stone=1)
        chests = [each.place(player, type="chest") for _ in range(2)]
        bench = Bench(economy, station=each.place(player, chests[1], "workbench")["durable_id"])
        assert bench.start(player, units=1) == ""
        for chest in chests:
            each.deposit(player, chest).ok()
        each.destroy(chests[0])
    store_town(economy, f"{world}-meadow", economy.new_id(), pieces=2500, size=500)

    economy.effect("inventory.purge_world", {}, world, world=world)
    economy.wait_until_delivered()
    for table in ("built_zones", "structures", "pieces", "spilt_piles"):
        assert not economy.sql(f"SELECT FROM inventory.{table} WHERE zone ~ '^{world}-'")
    assert (len(neighbour.load()[1]), len(neighbour.spilt())) == (2, 1)
    purged = """SELECT item, sum(count) FROM inventory.ledger
                WHERE (to_holder, reason) = ('sink:purge', %s) GROUP BY item"""
    assert dict(economy.sql(purged, f"purge:{world}")) == {"wood": 8, "stone": 1}


def test_build_13_owners_are_absent_once_erased_or_away_for_the_operators_days(economy):
    erased, away, lately, playing, _ = players = [economy.new_id() for _ in range(5)]
    economy.effect("world.erase", {}, erased)
    row = "INSERT INTO world.sessions VALUES (%s, %s, 0, 0, 'main', world.unix_ms() - %s)"
    for player, session, days in ((away, 0, 3.1), (lately, 0, 2.9), (playing, 1, 9)):
        economy.sql(row, player, session, int(days * DAY_MS))

    def absent(replica):
        asked = {"owners": [{"player_id": player} for player in players]}
        found = economy.call("world.find_absent_owners", asked, to=replica).ok()["owners"]
        return {each["player_id"]: each["is_erased"] for each in found}

    economy.launch("world-2", "--absent-owner-days=3", program="paddock-world")
    economy.wait_until_ready("world-2")
    assert absent("world") == {erased: True}
    assert absent("world-2") == {erased: True, away: False}
    assert economy.stop("world-2") == 0
    economy.sql("DELETE FROM world.sessions")


def test_qst_3_a_build_objective_counts_the_players_own_pieces_that_stand(economy, zone):
    player, friend = economy.new_player(), economy.new_player()
    setting = {"quest": "four_walls", "state": "active", "step": 1}
    economy.call("quests.set_state", setting, subject=player.id).ok()

    def walls():
        economy.wait_until_delivered()
        [quest] = economy.call("quests.get_log", subject=player.id).ok()["quests"]
        return quest["objectives"][0]["progress"]

    kept = zone.place(player, type="wood_wall", cost={})
    zone.place(friend, kept, "wood_wall", cost={})
    for _ in range(3):
        wall = zone.place(player, kept, "wood_wall", cost={})
        assert walls() == 2
        zone.remove(wall).ok()
    assert walls() == 1
