"""PAL-1 to PAL-5 and LVL-3, through REST and real clients."""

import math

import pytest
from harness.bus import Cluster
from harness.pack import Pack
from harness.pals import give_pals, party, party_ids
from harness.trainer import Trainer
from harness.waiting import wait_until

ROW = -48


def change(player, verb, pal, key=None, **more):
    return player.post(f"/v1/me/pals/{verb}", {"pal": pal, **more}, key=key)


def box(player, query=""):
    return player.get(f"/v1/me/pals/box{query}").ok()


# PAL-1
def test_pal_1_the_selection_wraps_and_stays_on_its_creature(player):
    def select(step):
        return player.post("/v1/me/pals/select", {"step": step})

    assert select(1).problem == (404, "no_such_pal")
    first, _, third = give_pals(player, "sprout", "fleece", "ember")
    assert [select(step).ok()["selected"] for step in (-1, 1, 1, 1)] == [2, 0, 1, 2]
    assert select(2).status == 400
    assert change(player, "deposit", first).ok()["selected"] == 1
    assert change(player, "release", third).ok()["selected"] == 0


# PAL-1
def test_pal_1_the_box_is_paged_and_a_release_leaves_the_dex(world, player):
    boxed = give_pals(player, *["sprout"] * 5)
    for pal in reversed(boxed):
        change(player, "deposit", pal).ok()
    members = give_pals(player, *["fleece"] * 5)
    first = box(player, "?limit=3")
    second = box(player, f"?limit=3&cursor={first['next_cursor']}")
    assert [pal["id"] for pal in first["pals"] + second["pals"]] == sorted(boxed, key=int)
    assert "next_cursor" not in second and second["total"] == 5
    for query in ("limit=0", "limit=513", "cursor=x"):
        assert player.get(f"/v1/me/pals/box?{query}").problem == (400, "out_of_range")

    assert change(player, "withdraw", boxed[0]).problem == (422, "party_full")
    stranger = world.new_player()
    for verb, pal in ("deposit", members[0]), ("withdraw", boxed[0]), ("release", boxed[0]):
        assert change(stranger, verb, pal).problem == (404, "no_such_pal")
    released = change(player, "release", members[0], key="once").ok()
    assert change(player, "release", members[0], key="once").ok() == released
    assert change(player, "release", members[0]).problem == (404, "no_such_pal")
    change(player, "release", boxed[1]).ok()
    change(player, "withdraw", boxed[0]).ok()
    assert party_ids(player) == [*members[1:], boxed[0]] and box(player)["total"] == 3
    world.assert_audit_clean()
    assert [entry["captures"] for entry in player.get("/v1/me/dex").ok()["entries"]] == [5, 5]


# PAL-1
def test_pal_1_a_name_is_only_text(player):
    [pal] = give_pals(player, "sprout")
    for name in ("'); DROP TABLE pals;--", '<b>"{a,b}"\\', "芽" * 32):
        assert change(player, "rename", pal, name=name).ok()["pals"][0]["name"] == name
        change(player, "deposit", pal).ok()
        assert box(player)["pals"][0]["name"] == name
        change(player, "withdraw", pal).ok()
    for name in ("x" * 33, "two\nlines", "\u202eback", " "):
        assert change(player, "rename", pal, name=name).status == 400
    change(player, "deposit", pal).ok()
    change(player, "rename", pal, name="").ok()
    assert "name" not in box(player)["pals"][0]


# LVL-3
def test_lvl_3_a_partner_earns_xp_for_good_and_comes_along_to_another_zone(world, player):
    _, ember = give_pals(player, "sprout", "ember")
    change(player, "rename", ember, name="Wick").ok()
    player.teleport("sandbox", [60, 0, ROW])
    with player.play() as play:
        play.do("select_pal", step=1)
        play.do("summon")
        wait_until(lambda: party(player).get("out"), "the zone to save that it is out")
        assert change(player, "release", ember).problem == (409, "pal_is_out")
        [partner] = play.wait_to_see(owner=play.joined["entity"], name="Wick", type="ember")
        play.do("partner_skill", held=True)
        play.wait_to_see(attached_to=play.joined["entity"], id=partner["id"])  # NET-2
        play.wait_to_see(partner=partner["id"], partner_skill="flame", weapon_hidden=True)
        quarry = [
            world.spawn("sandbox", "creature", "sprout", [60, 0, ROW + 1.5], hp=1) for _ in range(4)
        ]
        play.do("attack", target=quarry[0])
        wait_until(lambda: party(player)["pals"][1]["level"] == 2, "the partner to gain a level")

        player.teleport("meadow", [0, 0, 0])
        joined = play.wait_for_event("joined", count=2)
        [partner] = wait_until(lambda: play.seen(owner=joined["entity"]), "the partner to follow")
        assert (partner["level"], partner["max_hp"], partner["name"]) == (2, 157.5, "Wick")
        assert math.dist(partner["position"], joined["position"]) < 10
        play.do("summon")
        play.do("deposit_pal", pal=ember)
        assert not play.events("captured")  # NET-1: the party's first sync is no capture
    world.assert_audit_clean()
    assert [(pal["level"], pal["xp"]) for pal in box(player)["pals"]] == [(2, 4 * 7 - 25)]
    assert player.get("/v1/me/dex").ok()["totals"]["killed"] == 1  # DEX-1


# PAL-5
def test_pal_5_what_a_worker_carries_reaches_the_store_once(world, player):
    give_pals(player, "sprout")
    player.teleport("sandbox", [85, 0, ROW])
    tree = world.spawn("sandbox", "node", "tree", [90, 0, ROW])
    store = world.spawn("sandbox", "container", "small_box", [84, 0, ROW + 2])
    with player.play() as play:
        play.do("summon")
        play.do("order_work", item="wood", store=store, hurry=True)

        def load():
            return play.wait_to_see(owner=play.joined["entity"])[0].get("count")

        carried = wait_until(load, "a load")
        wait_until(lambda: not load(), "the unloading")
        play.do("stop_work")
        play.do("interact", target=store)
        contents = play.wait_for_event("container", container=store)
        [struck] = play.seen(id=tree)
    [stack] = contents["stacks"]
    dropped = math.ceil((struck["max_hp"] - struck["hp"]) / 100)
    assert stack["item"] == "wood" and carried <= stack["count"] <= dropped
    world.assert_audit_clean()


@pytest.fixture(scope="module")
def cluster(postgres, tmp_path_factory):
    """The pals service alone, with a box for one."""
    pack = Pack(tmp_path_factory.mktemp("small_box"))
    pack.set("rules", "partners.box_size", 1)
    with Cluster(postgres.create_database(), "world", "pals", content=pack.folder) as started:
        yield started


def test_a_full_box_refuses_and_a_boxed_creature_still_gets_its_xp(cluster):
    trainer = Trainer(cluster)
    first, second = (trainer.capture().ok()["id"] for _ in range(2))
    trainer.call("pals.deposit", pal=first).ok()
    assert trainer.call("pals.deposit", pal=second).refusal == "box_full"
    trainer.call("pals.release", pal=second).ok()
    for pal in (second, first):
        cluster.effect("pals.gain_xp", {"pal": pal, "xp": 90}, trainer.id)
    [pal] = trainer.call("pals.withdraw", pal=first).ok()["pals"]
    assert (pal["level"], pal["xp"]) == (3, 7)


def test_a_late_save_of_the_partys_condition_is_ignored(cluster):
    trainer = Trainer(cluster)
    pal = trainer.capture().ok()["id"]
    for presence, number, hp_lost, kept in (
        (2, 5, 10, 10),
        (2, 4, 20, 10),
        (1, 9, 30, 10),
        (3, 1, 5, 5),
    ):
        pals = [{"pal": pal, "hp_lost": hp_lost}]
        trainer.call("pals.save_condition", presence=presence, number=number, pals=pals).ok()
        assert trainer.call("pals.get").ok()["pals"][0]["hp_lost"] == kept
