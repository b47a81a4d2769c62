"""Inventory's and crafting's side of worlds: XP rates, leaderboards and the purge."""

import uuid

from harness.economy import Bench, TableLock
from harness.waiting import wait_until


def call(player, world, verb, **body):
    return player.economy.call(f"inventory.{verb}", body, subject=player.id, world=world)


def total_xp(player):
    rows = "SELECT total_xp FROM inventory.characters WHERE player_id = %s"
    return player.economy.sql(rows, player.id)[0][0]


def test_world_3_xp_rate_scales_all_xp_but_an_admins_in_its_own_world(economy):
    economy.effect("inventory.set_world_settings", {"xp_rate": 1.5}, 7, world="7")
    player, outsider = economy.new_player(), economy.new_player()
    capture = {"claim": uuid.uuid4().hex, "species": "sprout", "level": 1}
    pal = economy.call("pals.capture", capture, subject=player.id, world="7").ok()
    shares = [{"player_id": player.id, "pal_id": pal["id"]}]
    payments = [
        ("claim_xp", {"claim": "a", "xp": 3}, 4),
        ("claim_kill", {"claim": "b", "species": "sprout", "xp": 5, "shares": shares}, 7),
        ("transact", {"xp": 10, "script": "shop.lua"}, 15),
        ("transact", {"xp": 10, "role": "admin"}, 10),
        ("grant_xp", {"xp": 10}, 10),
    ]
    expected = 0
    for verb, body, paid in payments:
        call(player, "7", verb, **body).ok()
        expected += paid
        assert total_xp(player) == expected, body
    economy.wait_until_delivered()
    assert economy.call("pals.get", subject=player.id).ok()["pals"][0]["xp"] == 7

    call(outsider, "main", "claim_xp", claim="c", xp=3).ok()
    assert total_xp(outsider) == 3
    economy.effect("inventory.set_world_settings", {"xp_rate": 1}, 7, world="7")
    call(player, "7", "claim_xp", claim="d", xp=3).ok()
    assert total_xp(player) == expected + 3


def test_world_5_each_world_has_its_own_leaderboard(economy):
    scores = [("8", 10), ("main", 500), ("8", 1001), ("9", 1000), ("8", 1000), ("9", 10)]
    players = [economy.new_player() for _ in scores]
    for player, (world, score) in zip(players, scores):
        call(player, world, "claim_score", claim=uuid.uuid4().hex, score=score).ok()

    for asker, world, order, rank in [
        (0, "8", [2, 4, 0], 3),
        (5, "9", [3, 5], 2),
        (1, "9", [3, 5], None),
    ]:
        board = call(players[asker], world, "get_standings", limit=10).ok()
        assert [(entry["rank"], entry["player_id"]) for entry in board["entries"]] == [
            (place, players[index].id) for place, index in enumerate(order, 1)
        ]
        assert board["me"].get("rank") == rank


class Camp:
    """A box, two benches, a pile, data, a once key and a claim, in a world of that number."""

    def __init__(self, economy, number):
        self.economy, self.world = economy, str(number)
        self.player = economy.new_player(axe=6, wood=20, stone=20)
        self.box = economy.new_box("sandbox")
        self.bench = Bench(economy, station=str(1000 + number))
        own_bench = Bench(economy, self.player.id, self.bench.station)
        assert self.bench.start(self.player, 2) == own_bench.start(self.player, 1) == ""
        assert self.bench.work(1) == ""
        places = [stack["item"] for stack in self.player.inventory()["bag"]]
        axe, wood = ({"index": places.index(item), "count": 1} for item in ("axe", "wood"))
        self._from_zone("drop", part=wood, position=[1, 2, 3])
        self._from_zone("deposit", container=self.box, part=axe)
        self._from_zone("claim_xp", claim=f"node/{number}-meadow/oak/1/xp", xp=1)
        self._from_zone("transact", world_once="opened", world_set={"total": 1})

    def _from_zone(self, verb, **body):
        fence = (f"{self.world}-meadow", 1)
        self.economy.call(f"inventory.{verb}", body, subject=self.player.id, fence=fence).ok()

    def purge(self):
        fixtures = [
            {"id": self.box["id"], "kind": "container"},
            {"id": self.bench.station, "kind": "station"},
        ]
        body = {"fixtures": fixtures}
        self.economy.effect("inventory.purge_world", body, self.world, world=self.world)

    def stored(self):
        """How many rows of each kind it has."""
        rows = [
            f"inventory.holders WHERE owner = 'container:{self.box['id']}'",
            f"inventory.holders WHERE owner ~ '^bench:{self.bench.station}:'",
            f"crafting.benches WHERE station = {self.bench.station}",
            f"inventory.piles WHERE dropper = {self.player.id}",
            f"inventory.world_data WHERE name ~ '^{self.world}/'",
            f"inventory.once_keys WHERE name ~ '^world:{self.world}/'",
            f"inventory.claims WHERE claim ~ '^node/{self.world}-'",
        ]
        return [self.economy.sql(f"SELECT count(*) FROM {each}")[0][0] for each in rows]


def test_world_6_a_purge_sends_its_own_worlds_things_through_the_ledger(economy):
    doomed, neighbour = Camp(economy, 1), Camp(economy, 12)
    economy.wait_until_delivered()
    assert doomed.stored() == [1, 3, 2, 1, 1, 1, 1]
    economy.sql(
        "INSERT INTO inventory.world_data SELECT '1/k' || n, '1' FROM generate_series(1, 2500) AS n"
    )
    doomed.purge()
    economy.wait_until_delivered()
    assert doomed.stored() == [0] * 7
    assert neighbour.stored() == [1, 3, 2, 1, 1, 1, 1]
    sunk = """SELECT item, sum(count) FROM inventory.ledger
              WHERE (to_holder, reason) = ('sink:purge', 'purge:1') GROUP BY item"""
    assert dict(economy.sql(sunk)) == {"axe": 1, "wood": 5, "stone": 2, "sphere": 1}


def test_a_purge_waits_for_a_step_that_a_bench_has_under_way(economy):
    camp = Camp(economy, 3)
    economy.wait_until_delivered()
    request = {"owner": "0", "player_id": camp.player.id}
    station = camp.bench.station
    with TableLock(economy, "inventory.ledger") as lock:
        collecting = economy.send("crafting.collect", request, subject=station)
        lock.wait_for_writer()
        economy.effect("crafting.purge_station", {}, station, world=camp.world)
        owners = "SELECT owner FROM crafting.benches WHERE station = %s"
        assert economy.sql(owners, station) == [(0,)]
    assert collecting.result().refusal == ""
    wait_until(lambda: not economy.sql(owners, station), "the last bench to go")
