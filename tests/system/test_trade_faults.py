"""A trade, an evolution and a breeding end whole or not at all, whatever dies or races them."""

import itertools
import random
from concurrent.futures import wait
from contextlib import ExitStack

import pytest
from harness.database import Postgres
from harness.economy import Economy, ReplicatedEconomy, TableLock
from harness.keeper import Keeper
from harness.pack import Pack
from harness.pals import party
from harness.paths import CONTENT
from harness.waiting import wait_until

ITEM_RIVALS = ["discard", "store", "take items", "craft"]
CREATURE_RIVALS = ["summon", "deposit", "release", "evolve", "remove"]
MOMENTS = ["before", "with", "reserved"]


@pytest.fixture(scope="module")
def mortal(tmp_path_factory):
    """An economy whose database may be killed, and whose eggs hatch in a moment."""
    pack = Pack(tmp_path_factory.mktemp("quick_eggs"))
    pack.set("rules", "breeding.hatch_s", 0.2)
    server = Postgres()
    try:
        with Economy(server.create_database(), pack.folder) as economy:
            economy.server = server
            yield economy
    finally:
        server.remove()


def kill(economy, victim, lock):
    if victim == "postgres":
        economy.server.stop()
        economy.server.start()
    else:
        economy.restart(victim)
    lock.thing.close()
    economy.wait_until_ready(*economy.processes)


def count(economy, rows):
    return economy.sql(f"SELECT count(*) FROM {rows}")[0][0]


def hold_at(economy, step, send):
    """Sends the three ops, and returns a lock that holds them at that step."""
    if step in ("reserve", "dex", "feed"):
        table = {"reserve": "pals.exchanges", "dex": "quests.dex", "feed": "world.events"}[step]
        lock = TableLock(economy, table)
        send()
    else:
        lock = TableLock(economy, "inventory.ledger")
        send()
        wait_until(lambda: count(economy, "pals.exchanges") == 4, "all to be reserved")
    if step == "settle":
        moving, lock = lock, TableLock(economy, "pals.ledger")
        moving.thing.close()
        answers = "inventory.outbox WHERE method = 'pals.exchanged'"
        wait_until(lambda: count(economy, answers) == 3, "all the items to move")
    lock.wait_for_writer()
    return lock


# TRADE-3, EVO-1, BREED-2
@pytest.mark.parametrize(
    "step, victim",
    [
        *(
            (step, victim)
            for step in ("reserve", "move", "settle")
            for victim in ("pals", "inventory", "postgres")
        ),
        ("dex", "quests"),
        ("feed", "world"),
    ],
)
def test_each_happens_once_when_a_process_dies_at_any_step(mortal, step, victim):
    ann, bob, cat, dan = (Keeper(mortal, berry=20, wood=5) for _ in range(4))
    hers, his, sprout = ann.adopt("ember"), bob.adopt("fleece"), cat.adopt(level=5)
    ops = [
        (ann, "trade", {"one": ann.offer(hers, berry=20), "other": bob.offer(his, wood=5)}),
        (cat, "evolve", {"pal": sprout["id"]}),
        (dan, "breed", dan.adopt_pair()),
    ]
    mortal.wait_until_delivered()
    replies = []

    def send():
        replies.extend(keeper.send(verb, **body) for keeper, verb, body in ops)

    kill(mortal, victim, hold_at(mortal, step, send))
    *_, egg = (reply.result().ok() for reply in replies)  # the bus repeats each until it is told
    assert (ann.creatures(), ann.bag()) == ({his["id"]: his}, {"wood": 10})
    assert (bob.creatures(), bob.bag()) == ({hers["id"]: hers}, {"berry": 40})
    assert cat.creatures() == {sprout["id"]: sprout | {"species": "bramble"}}
    assert (cat.bag()["berry"], dan.bag()["berry"]) == (10, 17)
    wait_until(lambda: egg["id"] in dan.creatures(), "the egg to hatch")
    assert [move["kind"] for move in dan.moves()] == ["grant", "grant", "breeding", "birth"]
    mortal.assert_audit_clean()
    assert count(mortal, f"world.events WHERE player_id = {ann.id}") == 1


@pytest.fixture(scope="module")
def mortal_world(start_module_world):
    world = start_module_world()
    world.spawn("sandbox", "station", "nest", [0, 0, 1])
    return world


def new_keeper(world, *gifts):
    """A player by the nest, with 20 berries. `pals` has their creatures' ids."""
    player = world.new_player()
    player.grant("berry", 20)
    player.teleport("sandbox", [0, 0, 0])
    path = f"/admin/v1/players/{player.id}/pals"
    player.pals = [world.admin.post(path, gift).ok()["id"] for gift in gifts]
    return player


def holdings(player):
    """Their berries, their wood, their party's species, and how many eggs they have."""
    view = party(player)
    assert not any(pal.get("reserved") for pal in view["pals"])
    species = [pal["species"] for pal in view["pals"]]
    return player.bag()["berry"], player.bag()["wood"], species, len(view.get("eggs", []))


def open_window(one, other, one_offer, other_offer):
    """Leaves only `other` to accept, and returns the revision."""
    one.do("trade", target=other.joined["entity"])
    other.do("trade", target=one.joined["entity"])
    opened = one.wait_for_event("trade", state="open")["revision"]
    one.do("trade_offer", **one_offer)
    other.do("trade_offer", **other_offer)
    one.wait_for_event("trade", revision=opened + 2)
    one.do("trade_accept", revision=opened + 2)
    return opened + 2


# TRADE-3, EVO-1, BREED-2
@pytest.mark.parametrize("step", ["reserve", "move", "settle"])
@pytest.mark.parametrize("victim", ["gateway", "sim-node-1"])
def test_each_is_whole_or_undone_when_the_front_dies_at_any_step(mortal_world, step, victim):
    world = mortal_world
    players = ann, bob, cat, dan = [
        new_keeper(world, {"species": "ember"}),
        new_keeper(world, {"species": "fleece"}),
        new_keeper(world, {"species": "sprout", "level": 5}),
        new_keeper(world, *({"species": "gloam", "sex": sex} for sex in ("female", "male"))),
    ]
    bob.grant("wood", 5)
    before = list(map(holdings, players))
    with ExitStack() as stack:
        plays = [stack.enter_context(player.play()) for player in players]
        [nest] = world.entities("sandbox", type="nest")
        offers = [
            {"items": [{"item": item, "count": 5}], "pals": [{"pal": player.pals[0]}]}
            for player, item in ((ann, "berry"), (bob, "wood"))
        ]
        revision = open_window(plays[0], plays[1], *offers)

        def send():
            plays[1].send("trade_accept", revision=revision)
            plays[2].send("evolve", pal=cat.pals[0])
            plays[3].send("breed", station=nest["id"], mother=dan.pals[0], father=dan.pals[1])

        with hold_at(world, step, send):
            world.kill(victim)
        for play in plays:
            play.wait_for_event("joined", count=2)
    world.wait_until_ready()
    world.assert_audit_clean()

    after = list(map(holdings, players))
    whole = [(15, 5, ["fleece"], 0), (25, 0, ["ember"], 0), (10, 0, ["bramble"], 0)]
    whole.append((17, 0, ["gloam", "gloam"], 1))
    for part in slice(0, 2), slice(2, 3), slice(3, 4):
        # Only before it has reserved can an op have died with its sender.
        assert after[part] == whole[part] or (step == "reserve" and after[part] == before[part])


def rivals_of(economy, ann, pal):
    """Each starts something that wants her offered wood or creature."""
    station, box = economy.new_id(), economy.new_box("meadow")

    def to_inventory(verb, **body):
        return lambda: economy.send(f"inventory.{verb}", body, subject=ann.id)

    job = {"player_id": ann.id, "recipe": "sphere", "units": 1}
    return {
        "discard": to_inventory("discard", index=0, count=1),
        "store": to_inventory("deposit", container=box, part={"index": 0, "count": 1}),
        "take items": to_inventory("remove", item="wood", count=1),
        "craft": lambda: economy.send("crafting.start", job, subject=station),
        "summon": lambda: ann.summon(pal),
        **{
            verb: lambda verb=verb: ann.send(verb, pal=pal)
            for verb in ("deposit", "release", "evolve", "remove")
        },
    }


def race(economy, dice, moments):
    """One trade against some rivals, each sent before it, with it, or once it has reserved."""
    ann, bob = Keeper(economy, wood=9, stone=9, berry=10), Keeper(economy, jade=2)
    hers, his = ann.adopt(level=5), bob.adopt("fleece")
    order = {"one": ann.offer(hers, wood=9), "other": bob.offer(his, jade=2)}
    starts = rivals_of(economy, ann, hers["id"]) | {"trade": lambda: ann.send("trade", **order)}
    replies = {}

    def start(moment):
        names = [name for name, when in (moments | {"trade": "with"}).items() if when == moment]
        replies.update({name: starts[name]() for name in dice.sample(names, len(names))})

    start("before")
    wait(replies.values())
    with TableLock(economy, "inventory.ledger") as lock:
        if "reserved" not in moments.values():
            lock.release()
        start("with")
        reserved = f"pals.exchanges WHERE player_id = {bob.id}"
        wait_until(lambda: replies["trade"].done() or count(economy, reserved), "the reservation")
        start("reserved")
    won = {name for name, reply in replies.items() if not reply.result().refusal}

    if "trade" in won:
        assert (bob.creatures(), bob.bag()) == ({hers["id"]: hers}, {"wood": 9})
        assert (ann.creatures(), ann.bag()["jade"]) == ({his["id"]: his}, 2)
        assert not won & {"release", "evolve", "remove", "take items", "craft"}
        assert "wood" not in ann.bag() and "out" not in ann.party()
    else:
        assert any(moments[name] != "reserved" or name in ITEM_RIVALS for name in won)
        assert (bob.creatures(), bob.bag()) == ({his["id"]: his}, {"jade": 2})
        assert len(ann.creatures()) == (0 if won & {"release", "remove"} else 1)
        assert "reserved" not in str(ann.creatures()) and "jade" not in ann.bag()


# TRADE-3
def test_trade_3_nobody_gets_less_than_they_accepted_whatever_races_the_commit(database_url):
    dice, rivals = random.Random(20), ITEM_RIVALS + CREATURE_RIVALS
    with ReplicatedEconomy(database_url, CONTENT, seed=20) as economy:
        for rival, moment in itertools.product(rivals, MOMENTS):
            others = {
                name: dice.choice(MOMENTS) for name in dice.sample(rivals, dice.randint(0, 2))
            }
            race(economy, dice, others | {rival: moment})
        race(economy, dice, dict.fromkeys(CREATURE_RIVALS, "reserved"))
        race(economy, dice, dict.fromkeys(rivals, "with"))
        economy.assert_audit_clean()
