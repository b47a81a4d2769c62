"""The clock, loot, money, sightings and the arena, with real processes. The zone's unit tests have
the rules themselves."""

import time

import pytest
from harness.economy import BAG_SLOTS, STACK_CAP
from harness.pack import Pack
from harness.waiting import wait_until

BILLION = 1_000_000_000
DAY_S = 1440


def test_the_hour_that_is_set_holds_in_every_zone_and_across_a_restart(start_world):
    """CLOCK-1, AI-9: duskmaws are out from 20 to 5."""
    world = start_world()
    ann, ben = world.new_player(), world.new_player()
    ben.teleport("sandbox", [0, 0, 0])

    def set_hour(hour):
        """Gives a check that an hour which is read later has run on from there."""
        began = time.time()
        answer = world.admin.post("/admin/v1/clock", {"hour": hour}).ok()
        assert answer == {"hour": pytest.approx(hour, abs=0.001), "day_s": DAY_S}
        return lambda read: hour - 0.02 <= read <= hour + 0.02 + (time.time() - began) * 24 / DAY_S

    with ann.play() as anns, ben.play() as bens:
        runs_on = set_hour(9)
        assert runs_on(anns.do("look")["hour"]) and runs_on(bens.do("look")["hour"])
        wait_until(lambda: not world.entities("meadow", type="duskmaw"), "the day")
        runs_on = set_hour(20)
        wait_until(lambda: world.entities("meadow", type="duskmaw"), "the night")
    world.kill_everything()
    world.start()
    with ann.play() as anns:
        assert runs_on(anns.do("look")["hour"])
    assert runs_on(world.admin.get("/admin/v1/clock").ok()["hour"])
    assert world.entities("meadow", type="duskmaw")
    assert world.admin.post("/admin/v1/clock", {"hour": 24.5}).status == 400


def test_a_kills_loot_is_stored_once_and_what_does_not_fit_is_owed(start_world, tmp_path):
    """LOOT-1"""
    pack = Pack(tmp_path)
    pack.set("species", "sprout.drops", [{"item": "jade", "chance_percent": 100, "min_count": 5}])
    pack.set("rules", "harvest.drop_radius_m", 0.1)  # or it may fall underfoot, and go unseen
    world = start_world("--content", pack.folder)
    player = world.new_player()
    player.teleport("sandbox", [0, 0, 0])
    player.grant("jade", BAG_SLOTS * STACK_CAP - 2)
    with player.play() as play:
        play.do("attack", target=world.spawn("sandbox", "creature", "sprout", [0, 0, 1], hp=1))
        [drop] = wait_until(lambda: play.seen(kind="item"), "the loot")
        assert (drop["count"], drop["player_id"]) == (5, player.id)
        play.do("gather")
        assert [each["count"] for each in play.events("picked_up", item="jade")] == [5]
    assert player.inventory()["owed"] == [{"item": "jade", "count": 3}]
    world.assert_audit_clean()


def test_money_stacks_to_its_own_cap_and_its_sums_do_not_overflow(world, player):
    """INV-11"""
    for _ in range(5):
        player.grant("gold", BILLION)
    player.grant("gold", 1)
    assert [stack["count"] for stack in player.inventory()["bag"]] == [BILLION] * 5 + [1]
    player.post("/v1/me/inventory/split", {"index": 0, "count": BILLION - 1}).ok()
    player.post("/v1/me/inventory/discard", {"index": 1, "count": BILLION}).ok()
    items = f"/admin/v1/players/{player.id}/items"
    world.admin.post(f"{items}/remove", {"item": "gold", "count": BILLION}).ok()
    assert player.bag() == {"gold": 3 * BILLION + 1}

    player.teleport("sandbox", [-70, 0, 70])
    with player.play() as play:
        index = [stack["count"] for stack in player.inventory()["bag"]].index(BILLION)
        play.do("drop", index=index, count=BILLION)
        [pile] = wait_until(lambda: play.seen(type="gold", count=BILLION), "the pile")
        play.do("interact", target=pile["id"])
    assert player.bag() == {"gold": 3 * BILLION + 1}
    for item, count in [("gold", BILLION + 1), ("wood", 1_000_001)]:
        refused = world.admin.post(items, {"item": item, "count": count})
        assert refused.problem == (400, "out_of_range")
    world.assert_audit_clean()


def test_a_species_that_was_only_seen_shows_its_name_and_counts_toward_nothing(world, player):
    """DEX-4"""
    seen = {"species": "dabbler", "name": "Dabbler"}
    player.teleport("arena", [0, 0, -45])
    with player.play() as play:
        dabbler = world.spawn("arena", "creature", "dabbler", [0, 0, -44], hp=1)
        play.wait_for_event("dex", seen=[seen], entries=[])
        dex = player.get("/v1/me/dex").ok()
        assert (dex["seen"], dex["entries"], dex["totals"]["discovered"]) == ([seen], [], 0)
        assert play.attempt("claim_tier", species="dabbler", tier=0)["code"] == "tier_not_ready"
        play.do("hunt", target=dabbler)
        dex = wait_until(lambda: (dex := player.get("/v1/me/dex").ok())["entries"] and dex)
    assert "seen" not in dex and dex["entries"][0]["kills"] == 1


def test_anyone_can_travel_to_the_arena_and_fight_there_beyond_its_spawn(world):
    """PVP-1, MAP-3"""
    ann, ben = world.new_player(), world.new_player()
    ben.teleport("arena", [30, 0, 1])
    with ann.play() as anns, ben.play() as bens:
        anns.do("fast_travel", stone="arena_stone")
        anns.wait_for_event("joined", zone="arena")
        ann.teleport("arena", [30, 0, 0])
        target = bens.joined["entity"]
        wait_until(lambda: anns.seen(id=target), "Ben to be seen")
        anns.do("attack", target=target)
        assert 4 <= bens.wait_for_event("damage", target=target)["amount"] <= 4.5
        assert anns.attempt("fast_travel", stone="home_stone")["code"] == "in_combat"
