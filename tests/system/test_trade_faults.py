"""A trade, an evolution and a breeding end whole or not at all, whatever dies or races them."""

import random
from collections import Counter

import pytest
from harness.database import Postgres
from harness.economy import Economy, ReplicatedEconomy, TableLock
from harness.keeper import Keeper
from harness.pack import Pack
from harness.paths import CONTENT
from harness.waiting import wait_until

ASK_AGAIN = {"outcome_unknown", "unavailable", "timeout"}


def outcome_of(keeper, verb, op, body, reply):
    """Repeats the op, as a zone does, until it is told how it ended."""
    replies = [reply.result()]

    def is_known():
        if replies[-1].refusal in ASK_AGAIN:
            replies.append(keeper.ask(verb, op, **body))
        return replies[-1].refusal not in ASK_AGAIN

    wait_until(is_known, f"the outcome of {verb}")
    return replies[-1]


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
        lock.thing.close()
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
        replies.extend(keeper.send(verb, keeper.id, **body) for keeper, verb, body in ops)

    kill(mortal, victim, hold_at(mortal, step, send))
    *_, egg = (
        outcome_of(keeper, verb, keeper.id, body, reply).ok()
        for (keeper, verb, body), reply in zip(ops, replies, strict=True)
    )
    assert (ann.creatures(), ann.bag()) == ({his["id"]: his}, {"wood": 10})
    assert (bob.creatures(), bob.bag()) == ({hers["id"]: hers}, {"berry": 40})
    assert cat.creatures() == {sprout["id"]: sprout | {"species": "bramble"}}
    assert (cat.bag()["berry"], dan.bag()["berry"]) == (10, 17)
    wait_until(lambda: egg["id"] in dan.creatures(), "the egg to hatch")
    assert [move["kind"] for move in dan.moves()] == ["grant", "grant", "breeding", "birth"]
    mortal.assert_audit_clean()
    assert count(mortal, f"world.events WHERE player_id = {ann.id}") == 1


def rivals_of(economy, ann, pal, box):
    """Each starts something that wants her offered wood or creature."""
    station = economy.new_id()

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


def race(economy, dice, box):
    """One trade against some rivals, sent before it, with it, or once it has reserved."""
    ann, bob = Keeper(economy, wood=9, stone=9, berry=10), Keeper(economy, jade=2)
    hers, his = ann.adopt(level=5), bob.adopt("fleece")
    order = {"one": ann.offer(hers, wood=9), "other": bob.offer(his, jade=2)}
    rivals = rivals_of(economy, ann, hers["id"], box)
    times = {name: dice.choice(["before", "with", "reserved"]) for name in dice.sample([*rivals], 2)}
    replies = {name: rivals[name]() for name in times if times[name] == "before"}
    for reply in replies.values():
        reply.result()
    starts = {name: rivals[name] for name in times if times[name] == "with"}
    starts["trade"] = lambda: ann.send("trade", ann.id, **order)
    with TableLock(economy, "inventory.ledger") as lock:
        if "reserved" not in times.values():
            lock.release()
        replies |= {name: starts[name]() for name in dice.sample([*starts], len(starts))}
        reserved = f"pals.exchanges WHERE player_id = {bob.id}"
        wait_until(lambda: replies["trade"].done() or count(economy, reserved), "the reservation")
        replies |= {name: rivals[name]() for name in times if times[name] == "reserved"}
    traded = not outcome_of(ann, "trade", ann.id, order, replies.pop("trade")).refusal
    won = {name for name, reply in replies.items() if not reply.result().refusal}
    economy.wait_until_delivered()

    if traded:
        assert (bob.creatures(), bob.bag()) == ({hers["id"]: hers}, {"wood": 9}), times
        assert (ann.creatures(), ann.bag()["jade"]) == ({his["id"]: his}, 2), times
        assert not won & {"release", "evolve", "remove", "take items", "craft"}, times
        assert "wood" not in ann.bag() and "out" not in ann.party()
    else:
        assert won, times
        assert (bob.creatures(), bob.bag()) == ({his["id"]: his}, {"jade": 2}), times
        assert len(ann.creatures()) == (not won & {"release", "remove"}), times
        assert "reserved" not in str(ann.creatures()) and "jade" not in ann.bag()
    return traded


# TRADE-3
def test_trade_3_nobody_gets_less_than_they_accepted_whatever_races_the_commit(database_url):
    dice = random.Random(20)
    with ReplicatedEconomy(database_url, CONTENT, seed=20) as economy:
        outcomes = Counter(race(economy, dice, economy.new_box("meadow")) for _ in range(40))
        assert outcomes[True] and outcomes[False]
        economy.assert_audit_clean()
