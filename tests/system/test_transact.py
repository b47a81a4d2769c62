"""inventory.transact, custom data and script objectives, on two replicas of each service."""

import itertools
import signal
import uuid

import pytest
from harness.admin import new_admin, pages
from harness.economy import Economy, ReplicatedEconomy, TableLock, at_once, fill_bag
from harness.pack import Pack
from harness.waiting import wait_until

KEYS = {
    "skin": {"shown_to": "everyone", "client_writes": True},
    "note": {},
    "visits": {},
    "secret": {"shown_to": "nobody"},
    **{f"big_{number}": {"max_bytes": 16384} for number in range(4)},
}
FIRES = {"kind": "script", "signal": "lit_fire", "count": 3}
PURCHASE = {"take": {"gold": 5}, "give": {"sphere": 1}}


def add_rows(pack, table, rows):
    known = pack.read(table) if (pack.folder / f"{table}.json").exists() else []
    numbered = [row | {"id": 900 + index, "name": "A test"} for index, row in enumerate(rows)]
    pack.write(table, known + numbered)


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    pack = Pack(tmp_path_factory.mktemp("transact"))
    add_rows(pack, "data", [{"key": f"t_{key}"} | row for key, row in KEYS.items()])
    add_rows(pack, "quests", [{"key": "t_fires", "steps": [{"key": "a", "objectives": [FIRES]}]}])
    return pack


@pytest.fixture(scope="module")
def economy(postgres, pack):
    with ReplicatedEconomy(postgres.create_database(), pack.folder, seed=17) as started:
        yield started
        started.assert_audit_clean()


def transact(player, **order):
    return player.call("transact", **order).refusal


def data_of(player):
    return player.call("get_data").ok()["data"]


def world_value(economy, key):
    return economy.call("inventory.get_world_data", {"key": key}).ok()["value"]


def creatures_of(economy, player):
    economy.wait_until_delivered()
    return economy.sql("SELECT species, level FROM pals.creatures WHERE player_id = %s", player.id)


def test_script_4_all_of_it_happens_or_none(economy):
    player, key = economy.new_player(gold=7), uuid.uuid4().hex
    order = PURCHASE | {
        "pals": [{"species": "ember", "level": 3}],
        "xp": 4,
        "set": {"t_note": {"b": 1, "a": [0.1]}},
        "add": {"t_visits": 2},
        "world_add": {key: 5},
        "emit": [{"name": f"e{key}"}],
        "once": "k",
        "script": "shop.lua",
    }
    for change, code in [
        ({"take": {"gold": 8}}, "not_enough_items"),
        ({"expect": {"t_note": 1}}, "stale_version"),
        ({"world_expect": {key: 0}}, "stale_version"),
        ({"give": {"nothing": 1}}, "unknown_item"),
        ({"give": {"wood": 1_000_001}}, "out_of_range"),
        ({"pals": [{"species": "nothing"}]}, "unknown_species"),
        ({"pals": [{"species": "ember", "level": 999}]}, "out_of_range"),
        ({"set": {"nothing": 1}}, "unknown_data_key"),
        ({"expect": {"nothing": None}}, "unknown_data_key"),
        ({"set": {"t_skin": "x" * 255}}, "value_too_large"),
        ({"set": {"t_visits": 1}}, "duplicate_key"),
        ({"emit": [{"name": "player.ban"}]}, "bad_event_name"),
    ]:
        assert transact(player, **order | change) == code, change
    assert (player.bag(), data_of(player), player.progress()["xp"]) == ({"gold": 7}, {}, 0)
    assert creatures_of(economy, player) == [] and world_value(economy, key) is None

    assert transact(player, **order) == ""
    assert player.bag() == {"gold": 2, "sphere": 1} and player.progress()["xp"] == 4
    assert data_of(player) == {"t_note": {"a": [0.1], "b": 1}, "t_visits": 2}
    assert creatures_of(economy, player) == [("ember", 3)] and world_value(economy, key) == 5
    assert economy.sql("SELECT count(*) FROM world.events WHERE name = %s", f"e{key}") == [(1,)]
    bag = f"player:{player.id}/bag"
    moves = "SELECT from_holder, to_holder FROM inventory.ledger WHERE reason = 'script:shop.lua'"
    assert economy.sql(f"{moves} ORDER BY id") == [(bag, "sink:transact"), ("source:transact", bag)]
    assert transact(player, expect={"t_note": {"a": [0.1], "b": 1.0}}, set={"t_note": None}) == ""
    assert data_of(player) == {"t_visits": 2}


def test_script_4_a_purchase_needs_room_after_its_take_and_a_gift_is_owed(economy):
    player = economy.new_player(gold=10)
    fill_bag(player)
    assert transact(player, **PURCHASE) == "bag_full"
    assert transact(player, take={"gold": 10}, give={"sphere": 1}) == ""
    assert transact(player, give={"wood": 3}) == ""
    assert player.inventory()["owed"] == [{"item": "wood", "count": 3}]


def test_script_4_a_creature_is_kept_when_the_party_and_the_box_are_full(economy, pack):
    player, rules = economy.new_player(), pack.read("rules")
    room = rules["capture"]["party_size"] + rules["partners"]["box_size"]
    batches = room // 16 + 1
    for _ in range(batches):
        assert transact(player, pals=[{"species": "sprout"}] * 16) == ""
    assert len(creatures_of(economy, player)) == 16 * batches > room


def test_script_4_purchases_at_once_never_overspend(economy):
    player = economy.new_player(gold=52)
    codes = at_once([lambda: transact(player, **PURCHASE)] * 30)
    assert sorted(codes) == [""] * 10 + ["not_enough_items"] * 20
    assert player.bag() == {"gold": 2, "sphere": 10}


@pytest.mark.parametrize("order", [PURCHASE, {"give": {"sphere": 1}}])
def test_script_5_a_once_key_pays_once_and_says_so_first(economy, order):
    player, other, key = economy.new_player(gold=5), economy.new_player(gold=5), uuid.uuid4().hex
    codes = at_once([lambda: transact(player, once=key, **order)] * 8)
    assert sorted(codes) == [""] + ["already_claimed"] * 7 and player.bag()["sphere"] == 1
    assert transact(player, once=key, take={"nothing": 1}) == "already_claimed"
    assert transact(other, once=key, world_once=key, **order) == ""
    assert transact(player, world_once=key, **order) == "already_claimed"
    assert economy.call("inventory.transact", {"world_once": key}).refusal == "already_claimed"


def test_script_5_an_expired_key_is_free_at_once(economy):
    player = economy.new_player(gold=5)
    row = f"inventory.once_keys WHERE name = 'player:{player.id}/day'"
    assert transact(player, once="day", keep_days=2) == ""
    left_days = f"SELECT round((expires_at_ms - inventory.unix_ms()) / 864e5) FROM {row}"
    assert economy.sql(left_days) == [(2,)]
    economy.sql(f"UPDATE {row.replace('WHERE', 'SET expires_at_ms = 1 WHERE')}")
    assert transact(player, once="day", **PURCHASE) == ""
    assert economy.sql(f"SELECT expires_at_ms FROM {row}") == [(2**63 - 1,)]


def test_script_5_a_recall_gives_the_outcome_whatever_the_subject(economy):
    player = economy.new_player(gold=5)
    for code in ("", "not_enough_items"):
        op = uuid.uuid4().hex
        assert (
            economy.call("inventory.transact", PURCHASE, subject=player.id, op=op).refusal == code
        )
        for subject in (0, player.id, 999_999):
            recalled = economy.call("inventory.transact", subject=subject, op=op, recall=True)
            assert recalled.refusal == code
    assert player.bag() == {"sphere": 1}


def test_data_1_sizes_and_counts_have_limits(economy):
    player = economy.new_player()
    assert transact(player, set={f"t_big_{number}": "x" * 16382 for number in range(4)}) == ""
    assert transact(player, set={"t_note": 1}) == "data_full"
    assert transact(player, set={"t_note": 1.5, "t_visits": 2**53 - 1, "t_big_0": None}) == ""
    assert transact(player, add={"t_note": 1}) == "not_an_integer"
    assert transact(player, add={"t_visits": 2}) == "out_of_range"
    assert transact(player, add={"t_visits": 1}) == "" and data_of(player)["t_visits"] == 2**53
    assert economy.call("inventory.transact", {"xp": 1}).refusal == "missing_field"
    wrong = f"UPDATE {{table}} SET value = '10' WHERE player_id = {player.id}"
    assert economy.failed_checks_after("inventory.player_data", wrong) == {"inventory_data"}


def test_data_1_the_view_and_the_owner_get_only_their_keys(economy):
    player = economy.new_player(wood=1)
    assert transact(player, set={"t_secret": 1, "t_note": "n"}) == ""
    economy.sql("INSERT INTO inventory.player_data VALUES (%s, 'lost', '7')", player.id)
    grown = "UPDATE inventory.characters SET data_bytes = data_bytes + 1 WHERE player_id = %s"
    economy.sql(grown, player.id)
    version = player.inventory()["version"]
    economy.subscribe("inventory", player.id)
    skin = {"key": "t_skin", "value": [1]}
    own = economy.call("inventory.set_own_data", skin, subject=player.id, to="inventory").ok()
    assert own == {"data": {"t_note": "n", "t_skin": [1]}}
    view = economy.peer.latest_views()["sim.characters_changed"]
    assert list(view["data"].items()) == [("t_note", "n"), ("t_secret", 1), ("t_skin", [1])]
    assert view["version"] == version + 1
    assert player.call("set_own_data", key="t_note", value=1).refusal == "not_writable"
    assert data_of(player)["lost"] == 7
    assert transact(player, set={"lost": None}) == "" and "lost" not in data_of(player)


def test_data_1_views_that_are_too_large_for_one_message_come_in_several(economy):
    players = [economy.new_player() for _ in range(200)]
    full = {"set": {f"t_big_{number}": "x" * 16382 for number in range(4)}}
    for each in players:
        economy.call("inventory.transact", full, subject=each.id).ok()
    lacking = {each.id for each in players}
    while lacking:
        held = [{"subject": each, "version": 0} for each in lacking]
        views = economy.call("inventory.refresh", {"held": held}).ok()["views"]
        assert 0 < len(views) < len(players)
        lacking -= {view["player_id"] for view in views}


def test_data_2_compare_and_set_has_one_winner_and_no_addition_is_lost(economy):
    keys = [f"{uuid.uuid4().hex}:{number}" for number in range(64)]

    def race(order):
        calls = [lambda: economy.call("inventory.transact", order).refusal] * 8
        return at_once(calls).count("")

    assert race({"world_expect": dict.fromkeys(keys), "world_set": dict.fromkeys(keys, 1)}) == 1
    assert race({"world_add": {keys[0]: -2}}) == 8
    assert world_value(economy, keys[0]) == -15


def test_data_1_an_erased_player_keeps_nothing_and_can_do_nothing(economy):
    player, key = economy.new_player(), uuid.uuid4().hex
    assert transact(player, set={"t_note": key}, once=key) == ""
    economy.effect("inventory.erase", {}, player.id)
    assert transact(player, set={"t_note": key}, once="2", world_add={key: 1}) == "no_such_player"
    assert player.call("set_own_data", key="t_skin", value=1).refusal == "no_such_player"
    economy.wait_until_delivered()
    assert data_of(player) == {} and world_value(economy, key) is None
    assert economy.sql(f"SELECT * FROM inventory.once_keys WHERE name ~ ':{player.id}/'") == []


def test_script_7_a_signal_advances_only_its_own_objective(economy):
    player = economy.new_id()
    economy.call("quests.accept", {"quest": "t_fires"}, subject=player).ok()
    states = []
    for signal_name, count in [("other", 5), ("lit_fire", 2), ("lit_fire", 2)]:
        economy.call("quests.signal", {"signal": signal_name, "count": count}, subject=player).ok()
        [quest] = economy.call("quests.get_log", subject=player).ok()["quests"]
        states.append((quest["state"], [each["progress"] for each in quest["objectives"]]))
    assert states == [("active", [0]), ("active", [2]), ("completed", [])]


def test_script_5_it_happens_once_when_a_service_dies_at_any_step(database_url):
    with Economy(database_url) as economy:
        player, numbers = economy.new_player(gold=100), itertools.count(1)
        for service, table in [
            ("inventory", "inventory.once_keys"),
            ("inventory", "pals.ledger"),
            ("pals", "pals.ledger"),
            ("world", "world.events"),
        ]:
            number = next(numbers)
            order = {
                "pals": [{"species": "ember"}],
                "emit": [{"name": "sold"}],
                "once": f"{number}",
            }
            with TableLock(economy, table) as lock:
                reply = economy.send("inventory.transact", PURCHASE | order, subject=player.id)
                lock.wait_for_writer()
                economy.restart(service, signal.SIGKILL)
            assert reply.result().refusal == ""
            economy.wait_until_ready(service)
            assert transact(player, **PURCHASE | order) == "already_claimed"
            assert len(creatures_of(economy, player)) == player.bag()["sphere"] == number
        assert player.bag()["gold"] == 80
        assert economy.sql("SELECT count(*) FROM world.events WHERE name = 'sold'") == [(4,)]
        economy.assert_audit_clean()


def test_script_5_it_happens_once_when_the_gateway_or_the_database_dies(start_world, pack):
    world = start_world("--content", pack.folder)
    player, backend = world.new_player(), new_admin(world, "backend")
    path = f"/admin/v1/players/{player.id}"
    player.grant("gold", 100)

    def buy(key):
        try:
            return backend.post(f"{path}/transact", PURCHASE | {"once": key}, key=key).status
        except OSError:
            return None

    def kill_mid_way(name, lock):
        lock.wait_for_writer()
        world.kill(name)
        lock.thing.close()

    for name in ("gateway", "postgres"):
        with TableLock(world, "inventory.once_keys") as lock:
            at_once([lambda: buy(name), lambda: kill_mid_way(name, lock)])
        wait_until(lambda: buy(name) == 200, "the repeat to be answered")
        again = backend.post(f"{path}/transact", PURCHASE | {"once": name})
        assert again.problem == (409, "already_claimed")
    world.wait_until_ready()
    assert player.bag() == {"gold": 90, "sphere": 2}
    assert backend.get(f"{path}/history").ok()["moves"][0]["reason"] == "backend"

    exact = {"n": 0.1 + 0.2, "none": None}
    assert player.post("/v1/me/data", {"key": "t_skin", "value": exact}).ok()
    backend.post(f"{path}/transact", {"set": {"t_secret": True}}).ok()
    assert player.get("/v1/me/data").ok() == {"data": {"t_skin": exact}}
    assert backend.get(path).ok()["data"] == {"t_secret": True, "t_skin": exact}
    tables = world.admin.get(f"{path}/export").ok()["tables"]
    assert len(tables["inventory.player_data"]) == len(tables["inventory.once_keys"]) == 2
    assert backend.post(f"{path}/transact", {"script": "a.lua"}).problem == (400, "unknown_field")

    values = {"a/b": exact, "b": 2, "é": [], "c": "3"}
    backend.post("/admin/v1/world/transact", {"world_set": values}).ok()
    listed = pages(world.admin, "/admin/v1/world/data", "entries", limit=1)
    ours = [(each["key"], each["value"]) for each in listed if each["key"] in values]
    assert ours == sorted(values.items())
    world.assert_audit_clean()
