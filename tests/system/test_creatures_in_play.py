"""A creature's life through real clients. The zone's unit tests have the rules themselves."""

from collections import Counter

import pytest
from harness.bots import holdings, running_bots
from harness.pack import Pack
from harness.pals import grant_pal, party
from harness.testimony import read_testimonies
from harness.waiting import wait_until

NEST = [40, 0, 42]
PASTURE = [-40, 0, -40]


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    """Its sandbox has a nest, and far off a wild sprout of level 5 that has traits."""
    pack = Pack(tmp_path_factory.mktemp("nursery"))
    placed = {
        "stations": [{"key": "nest", "type": "nest", "position": NEST, "public": True}],
        "creatures": [{"key": "sprout", "type": "sprout", "position": PASTURE, "level": 5}],
    }
    pack.write("maps/sandbox", pack.read("maps/sandbox") | placed)
    pack.set("species", "sprout.capture", {"base": 1, "threshold": 1})
    pack.set("rules", "individuals", {"trait_count_weights": [0, 0, 1]})
    pack.set("rules", "breeding.hatch_s", 1)
    for part in ("intro", "outro"):
        pack.set("rules", f"capture.reveal_{part}_s", 0.1)
    return pack


@pytest.fixture(scope="module")
def world(start_module_world, pack):
    return start_module_world("--content", pack.folder)


def individual(pal):
    return {field: pal[field] for field in ("id", "level", "sex", "talents", "traits")}


def owned(player):
    return {pal["id"]: pal for pal in party(player)["pals"]}


def capture(player, play):
    """IND-1, IND-2: the partner is the one that was seen, down to the HP that its talent gives."""
    [wild] = wait_until(lambda: play.seen(type="sprout"), "the sprout")
    assert len(wild["traits"]) == 2 and "talents" not in wild
    play.do("capture", target=wild["id"])
    [pal] = owned(player).values()
    assert (pal["sex"], pal["traits"]) == (wild["sex"], wild["traits"])
    play.do("summon")
    [partner] = play.wait_to_see(owner=play.joined["entity"])
    for field in "level", "sex", "traits", "max_hp":
        assert partner[field] == wild[field]
    return pal


def evolve(player, play, pal):
    """EVO-1"""
    assert play.attempt("evolve", pal=pal["id"])["code"] == "not_enough_items"
    player.grant("berry", 10)
    play.do("evolve", pal=pal["id"])
    evolved = owned(player)[pal["id"]]
    assert (evolved["species"], individual(evolved)) == ("bramble", individual(pal))
    wait_until(lambda: play.seen(owner=play.joined["entity"], type="bramble"), "the new form")


def breed(player, play, pal):
    """BREED-1, BREED-2"""
    is_female = pal["sex"] == "female"
    mate = grant_pal(player, "bramble", sex="male" if is_female else "female")
    mother, father = (pal["id"], mate["id"])[:: 1 if is_female else -1]
    player.grant("berry", 3)
    [nest] = wait_until(lambda: play.seen(type="nest"), "the nest")
    assert play.do("prompt", target=nest["id"])["action"] == "breed"
    pairing = {"station": nest["id"], "mother": mother, "father": father}
    assert play.attempt("breed", **pairing)["code"] == "pal_is_out"
    play.do("summon", pal=pal["id"])
    play.do("breed", **pairing)
    child = play.wait_for_event("hatched", species="bramble", level=1)
    assert individual(owned(player)[child["id"]]) == individual(child)
    return child


def test_a_creature_is_captured_evolved_bred_and_its_child_traded(world):
    """TRADE-1 to TRADE-3, at the end."""
    ann, ben = world.new_player(), world.new_player()
    ann.grant("sphere", 20)
    ann.grant("wood", 5)
    ann.teleport("sandbox", [-40, 0, -44])
    ben.teleport("sandbox", [44, 0, 40])
    ben.grant("axe", 2)
    [axe] = ben.inventory()["bag"]
    ember = grant_pal(ben, "ember", talents={"hp": 90, "attack": 80, "defence": 70})
    with ann.play() as anns, ben.play() as bens:
        pal = capture(ann, anns)
        evolve(ann, anns, pal)
        ann.teleport("sandbox", [40, 0, 40])
        wait_until(lambda: bens.seen(player_id=ann.id), "Ann to come")
        child = breed(ann, anns, pal)

        bens.do("say", channel="near", text="Swap?")  # so the zone knows that he has no blocks
        anns.open_trade(bens)
        bens.wait_for_event("trade_invitation", player_id=ann.id)
        anns.do("trade_offer", items=[{"item": "wood", "count": 2}], pals=[{"pal": child["id"]}])
        anns.do("trade_accept", revision=2)
        bens.do("trade_offer", items=[{"item": "axe", "count": 1}], pals=[{"pal": ember["id"]}])
        window = anns.wait_for_event("trade", state="open", revision=3)
        assert individual(window["theirs"]["pals"][0]) == individual(ember)
        assert anns.attempt("trade_accept", revision=2)["code"] == "stale_version"
        for play in anns, bens:
            play.do("trade_accept", revision=3)
        for play in anns, bens:
            play.wait_for_event("trade", state="completed", revision=3)
        anns.wait_for_event("script", name="fine_creature")

        anns.open_trade(bens)
        bens.do("trade_cancel")
        anns.wait_for_event("trade", state="cancelled", code="trade_cancelled")
    assert [individual(each) for each in owned(ben).values()] == [individual(child)]
    assert individual(owned(ann)[ember["id"]]) == individual(ember)
    assert (ann.bag()["wood"], ben.bag()) == (3, {"wood": 2})
    assert axe in ann.inventory()["bag"]
    world.assert_audit_clean()


def test_capture_stops_short_of_an_attack_that_would_kill(world):
    """Only a killing attack could bring it down to the HP that is asked for."""
    player = world.new_player()
    player.grant("sphere", 5)
    player.teleport("sandbox", [0, 0, -90])
    sprout = world.spawn("sandbox", "creature", "sprout", [0, 0, -88.8])
    with player.play() as play:
        assert play.do("capture", target=sprout, hp=0.0001)["caught"]
        assert play.events("damage", target=sprout)


def everything_of(player):
    """How many of each item, and of each creature's id."""
    pals = party(player)["pals"] + player.get("/v1/me/pals/box").ok()["pals"]
    return holdings(player.inventory()) + Counter(pal["id"] for pal in pals)


def run_bots(bots, pack, record, activities, has_done):
    """Until each has done that. What each then has must be what it was told."""
    before = [everything_of(bot) for bot in bots]
    record.touch()
    arguments = ("--count", len(bots), "--seed", 7, "--only", activities, "--record", record)
    with running_bots(bots[0].world, *arguments):
        wait_until(lambda: all(has_done(read_testimonies(record)[bot.id]) for bot in bots))
    bots[0].world.assert_audit_clean()
    for bot, expected in zip(bots, before):
        testimony = read_testimonies(record)[bot.id]
        expected.update(testimony.item_changes(pack))
        expected.update(testimony.pal_changes())
        with_the_doubtful = expected.copy()
        for trade in testimony.trades():
            for thing, count in [] if trade.is_certain else trade.items() + trade.pals():
                with_the_doubtful[thing] += count
        assert everything_of(bot) in (expected, with_the_doubtful)


def test_bots_evolve_breed_and_trade_and_their_record_adds_up(world, pack, tmp_path):
    bots = [world.new_player(f"paddock-bot-7-{number:04}") for number in range(2)]
    for bot, item in zip(bots, ("wood", "stone")):
        bot.teleport("sandbox", [40, 0, 40])
        bot.grant("berry", 13)
        bot.grant(item, 50)
        grant_pal(bot, "sprout", sex="female", level=5)
        grant_pal(bot, "sprout", sex="male")

    def has_raised(testimony):
        deeds = {done["deed"] for done in testimony.deeds("ok")}
        return deeds == {"evolve", "breed"} and testimony.told("hatched")

    def has_traded(testimony):
        return any(trade.is_certain and trade.items() for trade in testimony.trades())

    run_bots(bots, pack, tmp_path / "raising.jsonl", "evolve,breed", has_raised)
    run_bots(bots, pack, tmp_path / "trading.jsonl", "trade", has_traded)
