"""Building in a whole world: crashes, races, erasure and restores lose and double nothing."""

import itertools
import re
import signal
from contextlib import ExitStack
from functools import partial

import pytest
from harness.economy import STACK_CAP, TableLock, at_once
from harness.pack import Pack
from harness.programs import descendants, frozen, run_paddock, signal_all
from harness.social import form_group
from harness.waiting import wait_until
from harness.worlds import new_owner

ZONE = "sandbox"
WOOD = 30
CHEST = {"jade": STACK_CAP, "ruby": STACK_CAP}
plots = itertools.product(range(-90, 91, 22), repeat=2)


@pytest.fixture(scope="module")
def world(start_module_world, tmp_path_factory):
    """Its wood breaks at one blow, and its chests have two slots, and nothing takes a hold."""
    pack = Pack(tmp_path_factory.mktemp("pack"))
    pack.set("materials", "wood.hp", 1)
    pack.set("containers", "chest.slots", len(CHEST))
    pack.set("containers", "chest.hold_s", 0)
    pack.set("rules", "interaction.station_hold_s", 0)
    pack.set("rules", "piles.hold_s", 0)
    return start_module_world("--content", pack.folder)


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


class Builder:
    """A player with WOOD wood, who is playing and stands on a foundation of their own."""

    def __init__(self, stack, player, zone=ZONE, plot=None):
        self.player, self.world, self.zone = player, player.world, zone
        self.x, self.z = plot or next(plots)
        player.grant("wood", WOOD)
        self.go(0, 0, 3)
        self.play = stack.enter_context(player.play())
        position = [self.x, 0, self.z]
        self.foundation = self.play.do("build", piece="wood_foundation", position=position)
        self.structure = self.foundation["structure"]

    def go(self, x, y, z):
        """Has the admin move them, relative to their foundation."""
        self.player.teleport(self.zone, [self.x + x, y, self.z + z])

    def order(self, piece="wood_wall", level=0, side="north"):
        """The arguments of a `build` in the first cell, or above it."""
        return {"piece": piece, "structure": self.structure, "cell": [0, level, 0], "side": side}

    def furnish(self, piece, x, y):
        """Places furniture at that height, and returns its id."""
        return self.play.do("build", piece=piece, position=[self.x + x, y, self.z])["id"]

    def stored(self):
        """The types of the pieces that they built."""
        statement = "SELECT type FROM inventory.pieces WHERE builder = %s ORDER BY number"
        return [type for (type,) in self.world.sql(statement, self.player.id)]

    def standing(self, kind="piece"):
        """What the zone has of that kind on their plot."""
        return [
            each
            for each in self.world.entities(self.zone, kind=kind)
            if max(abs(each["position"][0] - self.x), abs(each["position"][2] - self.z)) < 8
        ]

    def assert_has(self, types, wood):
        """The store and the zone agree on the pieces, and the bag has that much wood."""
        assert self.stored() == [each["type"] for each in self.standing()] == types
        assert self.player.bag()["wood"] == wood


class Tower(Builder):
    """One wall carries a floor, which has a full chest and a workbench with a job on it."""

    PIECES = ["wood_foundation", "wood_wall", "wood_floor", "chest", "workbench"]
    WOOD_LEFT = WOOD - 14

    def __init__(self, stack, player):
        for item, count in (CHEST | {"stone": 1}).items():
            player.grant(item, count)
        super().__init__(stack, player)
        self.wall = self.play.do("build", **self.order())["id"]
        self.play.do("build", **self.order("wood_floor", level=1))
        chest, bench = self.furnish("chest", -0.95, 3.2), self.furnish("workbench", 0.65, 3.2)
        self.go(-0.9, 3.3, 1.1)
        self.play.do("interact", target=chest)
        for count in CHEST.values():
            self.play.do("deposit", index=0, count=count)
        self.play.do("interact", target=bench)
        self.play.do("craft", station=bench, recipe="sphere", units=1)
        self.go(0, 0, 2.6)

    def take_piles(self):
        """Picks up the chest's pile and the workbench's, and must then have all that they held."""
        wait_until(lambda: len(self.standing("item")) == 2, "two piles")
        self.go(0, 0.3, 0)
        for pile in self.standing("item"):
            wait_until(partial(self.play.seen, id=pile["id"]), "the pile to be seen")
            self.play.do("interact", target=pile["id"])
        bag = self.player.bag()
        assert {item: bag[item] for item in bag if item != "wood"} == CHEST | {"stone": 1}


def count_pending(world):
    """How many commands inventory has yet to answer."""
    metrics = world.health("inventory").get("/metrics").body.decode()
    return float(re.search(r"^paddock_service_commands_pending (\S+)", metrics, re.M)[1])


def kill(world, names):
    """All at once, with their children. Gives the ids that they had."""
    pids = {name: world.pid(name) for name in names}
    doomed = [each for pid in pids.values() for each in (pid, *descendants(pid))]
    signal_all(doomed, signal.SIGKILL)
    return pids


CRASHES = [
    *itertools.product(["inventory", "sim-node-1", "postgres"], ["sent", "committed"]),
    ("gateway", "committed"),  # it holds no op, and a client takes 10 s to notice that it has gone
    ("crafting quests world", "sent"),
]


@pytest.mark.parametrize(("victims", "step"), CRASHES)
def test_a_crash_while_building_demolishing_and_collapsing(world, stack, victims, step):
    """BUILD-4, BUILD-9, BUILD-12. The three ops are held up in inventory, or their answers are."""
    kinds = [partial(kind, stack, world.new_player()) for kind in (Builder, Builder, Tower)]
    builder, wrecker, tower = at_once(kinds)
    wall = wrecker.play.do("build", **wrecker.order())["id"]
    world.audit()

    with ExitStack() as holds:
        lock = holds.enter_context(TableLock(world, "inventory.ledger"))
        builder.play.send("build", **builder.order())
        wrecker.play.send("demolish", target=wall)
        tower.play.send("attack", target=tower.wall)
        lock.wait_for_writer()
        wait_until(
            lambda: count_pending(world) >= 3 and len(tower.standing()) == 1, "the three ops"
        )
        if step == "committed":
            holds.enter_context(frozen(world.pid("sim-node-1")))
            lock.release()
            wait_until(
                lambda: [len(each.stored()) for each in (builder, wrecker, tower)] == [2, 1, 1]
            )
        killed = kill(world, victims.split())
    wait_until(lambda: all(world.pid(name) != pid for name, pid in killed.items()), "the restarts")
    world.wait_until_ready()
    world.audit()  # which waits for the database

    built, demolished, _ = (each.play.next_done() for each in (builder, wrecker, tower))
    assert built["ok"] and demolished["ok"], (built, demolished)
    builder.assert_has(["wood_foundation", "wood_wall"], WOOD - 4)
    wrecker.assert_has(["wood_foundation"], WOOD - 2)
    tower.take_piles()
    tower.assert_has(["wood_foundation"], Tower.WOOD_LEFT)
    world.assert_audit_clean()


@pytest.fixture
def mates(world, stack):
    """A Builder, and the player and client of someone in their group, who stands by with WOOD."""
    leader, mate = world.new_player(), world.new_player()
    form_group(leader, mate, name=f"Of {leader.id}")
    owner = Builder(stack, leader)
    mate.grant("wood", WOOD)
    mate.teleport(ZONE, [owner.x, 0, owner.z - 2.4])
    play = stack.enter_context(mate.play())
    play.wait_for_event("group")
    return owner, mate, play


def test_build_4_of_two_who_build_in_one_slot_one_pays(world, mates):
    owner, mate, mates_play = mates
    for level in range(5):
        order = owner.order(level=level)
        tries = at_once(
            [partial(play.attempt, "build", **order) for play in (owner.play, mates_play)]
        )
        assert sorted(each.get("code", "") for each in tries) == ["", "slot_taken"]
    assert len(owner.standing()) == 6
    assert owner.player.bag()["wood"] == WOOD - 2 * len(owner.stored())
    assert owner.player.bag()["wood"] + mate.bag()["wood"] == 2 * WOOD - 12
    world.assert_audit_clean()


@pytest.mark.parametrize("first", ["deposit", "demolish"])
def test_build_9_a_demolition_and_a_deposit_that_race_are_never_both_done(world, mates, first):
    owner, mate, mates_play = mates
    chest = owner.furnish("chest", 0, 0.2)
    mates_play.do("interact", target=chest)
    sends = {
        "deposit": partial(mates_play.send, "deposit", index=0, count=5),
        "demolish": partial(owner.play.send, "demolish", target=chest),
    }
    with TableLock(world, "inventory.ledger") as lock:
        sends.pop(first)()
        lock.wait_for_writer()
        sends.popitem()[1]()
        wait_until(lambda: count_pending(world) >= 2, "the second to reach inventory")
    codes = [play.next_done().get("code", "") for play in (mates_play, owner.play)]
    if first == "deposit":
        assert (codes, mate.bag()["wood"]) == (["", "entity_in_use"], WOOD - 5)
        owner.assert_has(["wood_foundation", "chest"], WOOD - 6)
    else:
        assert (codes, mate.bag()["wood"]) == (["no_such_target", ""], WOOD)
        owner.assert_has(["wood_foundation"], WOOD - 2)
    world.assert_audit_clean()


def structures(world, path):
    return world.admin.get(f"/admin/v1/{path}").ok()["structures"]


def test_build_13_an_admin_lists_exports_and_removes_a_structure(world, stack):
    tower = Tower(stack, world.new_player())
    second = tower.play.do("build", piece="chest", position=[tower.x + 5, 0, tower.z + 5])
    path = f"players/{tower.player.id}/structures"
    page = world.admin.get(f"/admin/v1/{path}?limit=1").ok()
    [listed] = page["structures"]
    [later] = structures(world, f"{path}?cursor={page['next_cursor']}")
    assert (listed["id"], listed["pieces"], listed["furniture"]) == (tower.structure, 5, 2)
    assert listed["owner_name"] == tower.player.get("/v1/me").ok()["name"]
    assert (listed["greatest_cell"]["level"], later["id"]) == (1, second["structure"])
    assert structures(world, f"zones/{ZONE}/structures?limit=1000")[-2:] == [listed, later]
    assert world.admin.get(f"/admin/v1/{path}?cursor=x").problem == (400, "out_of_range")
    assert world.admin.get("/admin/v1/zones/nowhere/structures").problem == (404, "no_such_zone")

    removal = f"/admin/v1/zones/{ZONE}/structures/{tower.structure}"
    world.admin.request("DELETE", removal).ok()
    for missing in (removal, f"{removal}x"):
        assert world.admin.request("DELETE", missing).problem == (404, "no_such_structure")
    tables = world.admin.get(f"/admin/v1/players/{tower.player.id}/export").ok()["tables"]
    sizes = [len(tables[f"inventory.{name}"]) for name in ("structures", "pieces", "spilt_piles")]
    assert sizes == [1, 1, 2]
    tower.take_piles()
    tower.assert_has(["chest"], WOOD - 4)
    world.assert_audit_clean()


def test_qst_3_a_hut_of_fourteen_wood_meets_the_wardens_quest(world, stack):
    builder = Builder(stack, world.new_player())
    setting = {"quest": "four_walls", "state": "active"}
    world.admin.post(f"/admin/v1/players/{builder.player.id}/quests", setting).ok()
    for side in ("east", "south", "west"):
        builder.play.do("build", **builder.order(side=side))
    for piece, level in (("wood_doorway", 0), ("wood_door", 0), ("wood_roof", 1)):
        builder.play.do("build", **builder.order(piece, level))
    world.assert_audit_clean()
    [quest] = builder.player.get("/v1/me/quests").ok()["quests"]
    assert (quest["state"], builder.player.bag()) == ("ready", {"wood": WOOD - 14})


def test_world_5_each_world_has_its_own_structures(world, stack):
    owners = [new_owner(world) for _ in range(2)]
    ours, theirs = (Builder(stack, each, each.zone(ZONE), (30, 30)) for each in owners)
    wall = theirs.play.do("build", **theirs.order())["id"]
    assert ours.structure == theirs.structure
    assert ours.play.attempt("demolish", target=wall)["code"] == "no_such_target"
    assert len(ours.play.seen(kind="piece")) == 1
    assert [each["owner"] for each in structures(world, f"zones/{ours.zone}/structures")] == [
        ours.player.id
    ]
    world.admin.request("DELETE", f"/admin/v1/zones/{ours.zone}/structures/{ours.structure}").ok()
    ours.assert_has([], WOOD)
    theirs.assert_has(["wood_foundation", "wood_wall"], WOOD - 4)
    world.assert_audit_clean()


def test_build_13_a_restored_zone_has_its_structures_but_those_of_owners_who_are_gone(
    start_world, tmp_path
):
    world = start_world()
    erased, heir, away, regular = (world.new_player() for _ in range(4))
    form_group(erased, heir)
    heir.grant("wood", 2)
    with ExitStack() as stack:
        left, *_ = at_once([partial(Builder, stack, each) for each in (erased, away, regular)])
        heir.teleport(ZONE, [left.x, 0, left.z - 4])
        with heir.play() as play:
            play.wait_for_event("group")
            play.do("build", **left.order())
    world.admin.request("DELETE", f"/admin/v1/players/{erased.id}").ok()
    wait_until(lambda: not world.sql("SELECT FROM world.sessions WHERE session <> 0"))
    world.audit()
    world.sql("UPDATE world.sessions SET left_at_ms = 0 WHERE player_id = %s", away.id)
    assert run_paddock("backup", "--data", world.data, tmp_path / "backup").returncode == 0
    assert world.stop() == 0
    restoring = run_paddock("restore", "--data", world.data, "--force", tmp_path / "backup")
    assert restoring.returncode == 0, restoring.stderr

    world.start("--absent-owner-days", 30)

    def owners():
        world.entities(ZONE)
        found = structures(world, f"zones/{ZONE}/structures")
        return {each["owner"]: each["pieces"] for each in found}

    wait_until(lambda: owners() == {heir.id: 2, regular.id: 1}, "the zone to deal with the owners")
    assert world.new_player(away.device_id).bag() == {"wood": WOOD}
    world.assert_audit_clean()
