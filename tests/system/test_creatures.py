"""Individuals, evolution, breeding and trade as they are stored, with no zone."""

import json
import random
import time
import uuid
from contextlib import closing, contextmanager
from functools import partial

import psycopg2
import pytest
from harness.admin import tables_holding
from harness.economy import STACK_CAP, Economy, TableLock, fill_bag
from harness.keeper import Keeper, traits
from harness.pack import Pack
from harness.paths import ROOT
from harness.waiting import wait_until

ROOM = 5 + 2  # in the party and the box
GIFTED = {"sex": "male", "talents": {"hp": 7, "attack": 100, "defence": 0}}
GIFTED["traits"] = traits("swift", "frail")
FIVE_MINUTES_MS = 300_000


@pytest.fixture(scope="module")
def economy(postgres, tmp_path_factory):
    pack = Pack(tmp_path_factory.mktemp("small_box"))
    pack.set("rules", "partners.box_size", 2)
    with Economy(postgres.create_database(), pack.folder) as started:
        yield started
        started.assert_audit_clean()


def trade(keeper, one, other):
    return keeper.ask("trade", one=one, other=other)


def fill(keeper, room=0):
    """Grants creatures until only so much room is left."""
    return [keeper.adopt("fleece") for _ in range(ROOM - room - len(keeper.creatures()))]


def pass_minutes(keeper, minutes):
    """Brings their eggs, their alarm and their parents' rest so much nearer."""
    keeper.economy.sql(
        f"""UPDATE pals.creatures
            SET rests_until_ms = greatest(rests_until_ms - {minutes} * 60000, 0),
                hatches_at_ms = greatest(hatches_at_ms - {minutes} * 60000, 0)
            WHERE player_id = {keeper.id};
            UPDATE pals.alarms SET at_ms = at_ms - {minutes} * 60000 WHERE subject = {keeper.id}"""
    )


@contextmanager
def pending(keeper, verb, **body):
    """Holds an op for the block, with its creatures reserved and its items unmoved."""
    with TableLock(keeper.economy, "inventory.ledger") as lock:
        reply = keeper.send(verb, **body)
        lock.wait_for_writer()
        yield reply
    reply.result()


def export(keeper):
    document = keeper.economy.call("world.export_player", subject=keeper.id).ok()["json"]
    return json.loads(document)["tables"]


# IND-1
def test_ind_1_a_capture_keeps_the_individual_and_a_bare_grant_is_plain(economy):
    keeper = Keeper(economy)
    claim = {"claim": "wild/1", "species": "ember", "level": 3, "individual": GIFTED}
    caught = keeper.ask("capture", **claim).ok()
    keeper.ask("deposit", pal=caught["id"]).ok()
    assert keeper.creatures() == {caught["id"]: caught | GIFTED}
    for plain in keeper.adopt(), keeper.adopt():
        assert plain["sex"] == ["male", "female"][int(plain["id"]) % 2]
        assert (set(plain["talents"].values()), plain["traits"]) == ({0}, [])
    economy.call("inventory.transact", {"pals": [{"species": "gloam"} | GIFTED]}, subject=keeper.id)
    assert "gloam" in keeper.dex() and GIFTED.items() <= keeper.party()["pals"][-1].items()


# IND-2
def test_ind_2_talents_and_traits_can_be_set_within_their_limits(economy):
    keeper = Keeper(economy)
    pal = keeper.adopt(sex="male")
    keeper.ask("set_talents", pal=pal["id"], talents=GIFTED["talents"]).ok()
    keeper.ask("set_traits", pal=pal["id"], traits=GIFTED["traits"]).ok()
    for keys, refusal in (["wood"], "unknown_trait"), (["swift", "swift"], "duplicate_trait"):
        assert keeper.ask("set_traits", pal=pal["id"], traits=traits(*keys)).refusal == refusal
        assert keeper.ask("grant", species="sprout", traits=traits(*keys)).refusal == refusal
    assert Keeper(economy).ask("set_traits", pal=pal["id"]).refusal == "no_such_pal"
    assert keeper.ask("find", pals=[{"pal": pal["id"]}]).ok()["pals"] == [pal | GIFTED]


# EVO-1
def test_evo_1_a_creature_keeps_all_but_its_species_and_pays_or_stays(economy):
    keeper = Keeper(economy, berry=9)
    young, pal = (keeper.adopt(level=level, **GIFTED)["id"] for level in (4, 5))
    keeper.ask("rename", pal=pal, name="Burr").ok()
    keeper.ask("deposit", pal=pal).ok()
    economy.effect("pals.gain_xp", {"pal": pal, "xp": 3}, keeper.id)
    before = keeper.creatures()
    assert keeper.ask("evolve", pal=young).refusal == "level_too_low"
    assert keeper.ask("evolve", pal=pal, into="pyrelisk").refusal == "no_evolution"
    assert keeper.ask("evolve", pal=pal).refusal == "not_enough_items"
    assert (keeper.creatures(), keeper.bag()) == (before, {"berry": 9})

    keeper.grant("berry", 12)
    evolved = before[pal] | {"species": "bramble"}
    for _ in range(2):
        assert keeper.ask("evolve", "once", pal=pal).ok() == {"pal": evolved, "from": "sprout"}
    assert (keeper.creatures()[pal], keeper.bag()) == (evolved, {"berry": 11})
    assert (evolved["name"], evolved["xp"]) == ("Burr", 3)
    assert keeper.dex() == {"sprout": 2, "bramble": 0}


# BREED-1
def test_breed_1_takes_an_idle_rested_female_and_male_and_the_cost(economy):
    keeper = Keeper(economy, berry=2)
    pair = keeper.adopt_pair()
    strangers = Keeper(economy).adopt_pair()
    for body, refusal in [
        (pair, "not_enough_items"),
        ({"mother": pair["father"], "father": pair["mother"]}, "wrong_sex"),
        (pair | {"father": pair["mother"]}, "wrong_sex"),
        (pair | {"father": strangers["father"]}, "no_such_pal"),
        (pair | {"father": keeper.adopt("spark", sex="male")["id"]}, "no_child"),
    ]:
        assert keeper.ask("breed", **body).refusal == refusal
    keeper.grant("berry", 5)
    keeper.summon(pair["father"]).result()
    assert keeper.ask("breed", **pair).refusal == "pal_is_out"
    keeper.summon("0", number=2).result()

    before_ms = time.time() * 1000
    egg = keeper.ask("breed", **pair).ok()
    assert before_ms - 1000 < egg["hatches_at_ms"] - FIVE_MINUTES_MS < time.time() * 1000 + 1000
    assert (keeper.party()["eggs"], keeper.bag()) == ([egg], {"berry": 4})
    assert {keeper.creatures()[pal]["rests_until_ms"] for pal in pair.values()} == {
        egg["hatches_at_ms"]
    }
    assert keeper.ask("breed", **pair).refusal == "pal_is_resting"
    pass_minutes(keeper, 5)
    keeper.ask("breed", **pair).ok()


# BREED-1, BREED-2
def test_breed_1_ten_eggs_wait_for_room_and_an_eleventh_is_refused(economy):
    keeper = Keeper(economy, berry=99)
    pair, other_pair = keeper.adopt_pair(), keeper.adopt_pair()
    spare = fill(keeper)
    for _ in range(9):
        keeper.ask("breed", **pair).ok()
        pass_minutes(keeper, 5)
    with pending(keeper, "breed", **pair):
        assert keeper.ask("breed", **other_pair).refusal == "too_many_eggs"
    assert keeper.ask("breed", **other_pair).refusal == "too_many_eggs"
    first, *rest = keeper.party()["eggs"]
    assert (len(rest), keeper.bag()) == (9, {"berry": 69})

    view = keeper.ask("release", pal=spare[0]["id"]).ok()
    assert (view["pals"][-1]["id"], view["eggs"]) == (first["id"], rest)


# BREED-2, BREED-3, BREED-4
def test_breed_2_the_child_is_fixed_and_hidden_until_the_service_hatches_it(economy):
    keeper = Keeper(economy, berry=9)
    pair = keeper.adopt_pair("ember", "dabbler", level=9, traits=traits("peerless"))
    egg = keeper.ask("breed", "twice", **pair).ok()
    child_of = "SELECT sex, hp_talent, attack_talent, defence_talent, traits FROM pals.creatures"
    [stored] = economy.sql(f"{child_of} WHERE id = %s", egg["id"])
    assert keeper.ask("breed", "twice", **pair).ok() == egg and keeper.bag() == {"berry": 6}
    pass_minutes(keeper, 4)
    keeper.ask("hatch").ok()
    assert keeper.ask("find", pals=[{"pal": egg["id"]}]).refusal == "no_such_pal"
    assert "gloam" not in str([keeper.party(), keeper.creatures(), keeper.dex(), export(keeper)])
    assert "talent" not in str(export(keeper)["pals.creatures"][-1])

    economy.stop("pals")
    pass_minutes(keeper, 1)
    economy.launch("pals")
    economy.wait_until_ready("pals")
    wait_until(lambda: "eggs" not in keeper.party(), "the egg to hatch")
    view = keeper.party()
    child = view["pals"][-1]
    assert (child["id"], child["species"], child["level"]) == (egg["id"], "gloam", 1)
    keys = ",".join(each["trait"] for each in child["traits"])
    assert (child["sex"], *child["talents"].values(), keys) == stored
    assert "peerless" in keys and 0 in child["talents"].values()
    assert keeper.dex()["gloam"] == 0
    assert economy.sql("SELECT at_ms FROM pals.alarms WHERE subject = %s", keeper.id) == []

    assert view["has_births"] and keeper.ask("take_births").ok()["pals"] == [child]
    assert "has_births" not in keeper.party() and keeper.ask("take_births").ok()["pals"] == []


# TRADE-3, TRADE-5
def test_trade_3_items_and_creatures_change_hands_both_ways(economy):
    ann, bob = Keeper(economy, wood=9, axe=2), Keeper(economy, stone=4)
    hers, his = ann.adopt("ember", **GIFTED), bob.adopt("fleece")
    bob.ask("deposit", pal=his["id"]).ok()
    [axe] = [stack for stack in ann.inventory()["bag"] if stack["item"] == "axe"]
    order = {"one": ann.offer(hers, wood=5, axe=1), "other": bob.offer(his, stone=4)}
    receipt = ann.ask("trade", "again", **order).ok()
    assert ann.ask("trade", "again", **order).ok() == receipt
    assert (ann.creatures(), ann.bag()) == ({his["id"]: his}, {"wood": 4, "stone": 4})
    assert (bob.creatures(), bob.bag()) == ({hers["id"]: hers}, {"wood": 5, "axe": 1})
    assert axe["instance"] and axe in bob.inventory()["bag"]
    assert bob.call("read_history").ok()["moves"][0]["reason"] == f"trade:{receipt['trade_id']}"
    assert (ann.dex(), bob.dex()) == ({"ember": 1, "fleece": 0}, {"ember": 0, "fleece": 1})

    [(name, data)] = economy.sql(
        "SELECT name, data::json FROM world.events WHERE player_id IN %s", (ann.id, bob.id)
    )
    assert (name, data["other_player_id"]) == ("player.trade", bob.id)
    assert data["got"] == {"items": order["other"]["items"], "pals": [{"pal": his["id"]}]}


# TRADE-2, TRADE-3
def test_trade_3_what_has_gone_or_changed_cancels_all_of_it(economy):
    ann, bob = Keeper(economy, wood=9), Keeper(economy, stone=4)
    hers, his, out = ann.adopt(**GIFTED), bob.adopt(), bob.adopt()
    bob.summon(out["id"]).result()
    before = [(each.creatures(), each.bag()) for each in (ann, bob)]
    changes = [{"species": "ember"}, {"level": 2}, {"traits": traits("swift")}]
    changes += [{"name": "Burr"}, {"sex": "female" if his["sex"] == "male" else "male"}]
    changes += [{"talents": {talent: 1}} for talent in ("hp", "attack", "defence")]
    for offer, refusal in [
        *((bob.offer(his | change), "pal_has_changed") for change in changes),
        (bob.offer(his, stone=5), "not_enough_items"),
        (bob.offer(his, moonlight=1), "unknown_item"),
        (bob.offer(hers), "no_such_pal"),
        (bob.offer(out), "pal_is_out"),
        (bob.offer(his, his), "bad_trade"),
        (bob.offer() | {"items": 2 * bob.offer(stone=3)["items"]}, "bad_trade"),
        (ann.offer(), "bad_trade"),
        (bob.offer(*[his] * 6), "out_of_range"),
        (bob.offer(**{f"item_{number}": 1 for number in range(13)}), "out_of_range"),
    ]:
        assert trade(ann, ann.offer(hers, wood=1), offer).refusal == refusal, offer
    assert [(each.creatures(), each.bag()) for each in (ann, bob)] == before


# TRADE-3
def test_trade_3_a_creature_that_was_bred_or_killed_since_it_was_shown_has_changed(economy):
    ann, bob = Keeper(economy, berry=3), Keeper(economy)
    pair, victim = ann.adopt_pair(), ann.adopt()
    mother = ann.creatures()[pair["mother"]]
    ann.ask("breed", **pair).ok()
    death = {"pal": victim["id"], "hp_lost": 100, "revives_at_ms": 2**50}
    ann.ask("save_condition", presence=1, number=1, out="0", pals=[death]).ok()
    for shown in mother, victim:
        assert trade(ann, ann.offer(shown), bob.offer()).refusal == "pal_has_changed"
    resting, dead = (ann.creatures()[pal["id"]] for pal in (mother, victim))
    pass_minutes(ann, 5)
    trade(ann, ann.offer(resting, dead), bob.offer()).ok()


def test_xp_that_is_paid_late_follows_a_traded_creature(economy):
    ann, bob, cat = Keeper(economy), Keeper(economy), Keeper(economy)
    pal, released, never_hers = ann.adopt(), ann.adopt(), cat.adopt()
    trade(ann, ann.offer(pal, released), bob.offer()).ok()
    trade(bob, bob.offer(pal), cat.offer()).ok()
    bob.ask("release", pal=released["id"]).ok()
    for each in pal, released, never_hers:
        economy.effect("pals.gain_xp", {"pal": each["id"], "xp": 3}, ann.id)
    economy.wait_until_delivered()
    assert list(cat.creatures().values()) == [never_hers, pal | {"xp": 3}]


def test_an_erasure_takes_the_names_that_the_player_gave_to_traded_creatures(economy):
    ann, bob = Keeper(economy), Keeper(economy, berry=10)
    kept, boxed, renamed = ids = [ann.adopt(level=5)["id"] for _ in range(3)]
    for pal in ids:
        ann.ask("rename", pal=pal, name="Annabel").ok()
    trade(ann, ann.offer(*ann.creatures().values()), bob.offer()).ok()
    bob.ask("deposit", pal=boxed).ok()
    bob.ask("rename", pal=renamed, name="Bobbin").ok()
    evolve = partial(bob.ask, "evolve", op=uuid.uuid4().hex, pal=kept)
    assert evolve().ok()["pal"]["name"] == bob.creatures()[kept]["name"] == "Annabel"
    economy.effect("pals.erase", {}, ann.id)
    economy.wait_until_delivered()
    assert [bob.creatures()[pal].get("name") for pal in ids] == [None, None, "Bobbin"]
    assert "name" not in evolve().ok()["pal"]
    assert tables_holding(economy, "Annabel") == []


# TRADE-3
def test_trade_3_it_must_fit_in_the_room_that_the_offers_leave(economy):
    ann, bob = Keeper(economy, wood=9), Keeper(economy)
    hers, his = ann.adopt(), fill(bob)[-1]
    fill_bag(bob)
    assert trade(ann, ann.offer(hers), bob.offer()).refusal == "box_full"
    assert trade(ann, ann.offer(hers, wood=9), bob.offer(his, jade=1)).refusal == "bag_full"
    trade(ann, ann.offer(hers, wood=9), bob.offer(his, jade=STACK_CAP)).ok()
    assert len(bob.creatures()) == ROOM and bob.bag()["wood"] == 9
    trade(ann, ann.offer(his), bob.offer(hers)).ok()
    assert list(ann.creatures()) == [hers["id"]]


# TRADE-3
def test_trade_3_nothing_else_can_use_what_is_reserved(economy):
    ann, bob, cat = Keeper(economy, berry=99), Keeper(economy, berry=3), Keeper(economy)
    pair = ann.adopt_pair(level=5)
    ann.ask("deposit", pal=pair["father"]).ok()
    mother, father = map(ann.creatures().get, pair.values())
    egg = bob.ask("breed", **bob.adopt_pair()).ok()
    fill(bob, room=2)
    with pending(ann, "trade", one=ann.offer(mother, father, berry=1), other=bob.offer()) as reply:
        assert all(pal["reserved"] for pal in ann.creatures().values())
        replies = [
            ann.ask("deposit", pal=mother["id"]),
            ann.ask("withdraw", pal=father["id"]),
            ann.ask("breed", **pair),
            trade(ann, ann.offer(mother), cat.offer()),
        ]
        for verb in "release rename evolve set_talents set_traits remove".split():
            replies += [ann.ask(verb, pal=pal) for pal in pair.values()]
        assert {each.refusal for each in replies} == {"pal_is_reserved"}

        assert trade(cat, cat.offer(cat.adopt()), bob.offer()).refusal == "box_full"
        assert bob.ask("grant", species="sprout").refusal == "box_full"
        pass_minutes(bob, 5)
        bob.ask("hatch").ok()
        assert economy.failed_checks() == set()
    reply.result().ok()
    assert len(bob.creatures()) == ROOM and [each["id"] for each in bob.party()["eggs"]] == [
        egg["id"]
    ]
    assert [bob.creatures()[pal] for pal in pair.values()] == [mother, father]


@pytest.mark.parametrize("inventory_hears_first", [False, True])
def test_an_erasure_in_mid_trade_leaves_the_other_side_whole(economy, inventory_hears_first):
    ann, bob = Keeper(economy, wood=9, berry=3), Keeper(economy, stone=4)
    ann.ask("breed", **ann.adopt_pair()).ok()
    hers, his = ann.adopt("ember"), bob.adopt("fleece")
    order = {"one": ann.offer(hers, wood=9), "other": bob.offer(his, stone=4)}
    if inventory_hears_first:
        economy.effect("inventory.erase", {}, ann.id)
        assert ann.ask("trade", **order).refusal == "no_such_player"
        economy.effect("pals.erase", {}, ann.id)
    else:
        with pending(ann, "trade", **order):
            economy.effect("pals.erase", {}, ann.id)
        economy.effect("inventory.erase", {}, ann.id)
    pal, bag = (his, {"stone": 4}) if inventory_hears_first else (hers, {"wood": 9})
    assert (bob.creatures(), bob.bag()) == ({pal["id"]: pal}, bag)
    assert (ann.creatures(), ann.bag()) == ({}, {}) and "eggs" not in ann.party()
    assert trade(bob, bob.offer(pal), ann.offer()).refusal == "no_such_player"


# BREED-2
def test_breed_2_a_waiting_egg_hatches_when_a_new_pack_enlarges_the_box(database_url, tmp_path):
    pack = Pack(tmp_path)
    pack.set("rules", "partners.box_size", 2)
    with Economy(database_url, pack.folder) as economy:
        keeper = Keeper(economy, berry=3)
        egg = keeper.ask("breed", **keeper.adopt_pair()).ok()
        fill(keeper)
        pass_minutes(keeper, 5)
        keeper.ask("hatch").ok()
        assert egg["id"] not in keeper.creatures()
        economy.assert_audit_clean()

        pack.set("rules", "partners.box_size", 3)
        economy.restart("world")  # which makes its folder the pack of all
        wait_until(lambda: egg["id"] in keeper.creatures(), "the egg to hatch")
        assert economy.sql("SELECT subject FROM pals.alarms") == []


@pytest.fixture(scope="module")
def veteran(economy):
    """One whose child was hatched, evolved and traded away, and who has an egg."""
    ann, bob = Keeper(economy, berry=99), Keeper(economy, wood=2)
    pair = ann.adopt_pair()
    ann.ask("capture", claim="wild/2", species="ember", level=2).ok()
    ann.child = ann.ask("breed", **pair).ok()["id"]
    pass_minutes(ann, 5)
    ann.ask("breed", **pair).ok()
    economy.effect("pals.gain_xp", {"pal": ann.child, "xp": 5000}, ann.id)
    trade(ann, ann.offer(ann.ask("evolve", pal=ann.child).ok()["pal"]), bob.offer(wood=2)).ok()
    bob.ask("release", pal=ann.child).ok()
    economy.assert_audit_clean()
    return ann


# TRADE-5
def test_trade_5_a_creatures_history_follows_it_from_owner_to_owner(veteran):
    moves = veteran.moves(pal=veteran.child)
    ann, bob = veteran.id, moves[-1]["from"]
    assert [
        (move["kind"], move.get("from"), move.get("to"), move["species"]) for move in moves
    ] == [
        ("breeding", None, ann, "sprout"),
        ("birth", ann, ann, "sprout"),
        ("evolution", ann, ann, "bramble"),
        ("trade", ann, bob, "bramble"),
        ("release", bob, None, "bramble"),
    ]
    own = veteran.moves()
    assert [move["kind"] for move in own[:3]] == ["grant", "grant", "capture"]
    assert (moves[0]["mother"], moves[0]["father"]) == (own[0]["pal"], own[1]["pal"])
    cursor = veteran.ask("read_history", limit=3).ok()["next_cursor"]
    assert veteran.moves(cursor=int(cursor)) == own[:-3]


OWN = "player_id = %(player)s"
CHILDS = "pal_id = %(child)s AND kind"
PENDING = "INSERT INTO pals.exchanges VALUES (%(player)s, 1, 'trade', 99999, '', '', 0)"
DAMAGE = [
    (f"DELETE FROM pals.creatures WHERE {OWN} AND slot = 2", "does not match its last move"),
    (f"UPDATE pals.creatures SET species = 'spark' WHERE {OWN}", "does not match its last move"),
    (f"UPDATE pals.creatures SET level = 1 WHERE {OWN}", "does not match its last move"),
    (f"UPDATE pals.creatures SET holder = '99999/box' WHERE {OWN}", "does not match its last move"),
    (f"UPDATE pals.creatures SET holder = player_id || '/box' WHERE {OWN}", "its last move"),
    (f"DELETE FROM pals.ledger WHERE {CHILDS} = 'release'", "does not match its last move"),
    *(
        (f"DELETE FROM pals.ledger WHERE {CHILDS} = '{kind}'", "does not follow")
        for kind in ("breeding", "birth", "evolution", "trade")
    ),
    ("DELETE FROM pals.claims", "does not match one capture"),
    ("INSERT INTO pals.claims VALUES ('spare', 'op', 0)", "does not match one capture"),
    (f"UPDATE pals.creatures SET slot = slot + 2 WHERE {OWN}", "has a gap"),
    (f"UPDATE pals.creatures SET slot = 2 WHERE {OWN}", "has a gap"),
    (f"UPDATE pals.parties SET selected = 3 WHERE {OWN}", "wrong selection"),
    (f"UPDATE pals.parties SET out_id = %(child)s WHERE {OWN}", "not in their party"),
    (f"UPDATE pals.parties SET is_erased = true WHERE {OWN}", "is erased, but has"),
    ("DELETE FROM pals.alarms", "has no alarm"),
    (f"UPDATE pals.creatures SET reserved_by = 1 WHERE {OWN}", "reserved by no exchange"),
    (PENDING, "is not under way"),
    (PENDING, "lacks the side"),
    (f"UPDATE pals.item_totals SET gave = gave + 1 WHERE {OWN}", "by exchanges, but inventory"),
    ("DELETE FROM inventory.ledger WHERE from_holder LIKE 'trade:%%'", "but inventory took"),
    (f"UPDATE quests.dex SET is_owned = false WHERE {OWN}", "does not have bramble as owned"),
]


# TRADE-5
def test_trade_5_the_audit_finds_planted_damage(economy, veteran):
    checks = [*ROOT.glob("schemas/audit/pals_*.sql"), ROOT / "schemas/audit/quests_dex.sql"]
    economy.assert_audit_clean()
    with closing(psycopg2.connect(economy.database_url)) as connection:
        cursor = connection.cursor()
        for damage, expected in DAMAGE:
            cursor.execute(damage, {"player": veteran.id, "child": veteran.child})
            cursor.execute(" UNION ALL ".join(f"({check.read_text()})" for check in checks))
            assert expected in str(cursor.fetchall()), damage
            connection.rollback()


def test_the_box_is_sorted_filtered_and_paged(world, player):
    dice, keys = random.Random(1), ["swift", "hardy", "meek"]
    species = ["sprout", "fleece", "ember"]  # in the pack's order
    box = []
    for _ in range(5 + 24):
        gift = {"species": dice.choice(species), "level": dice.randint(1, 4)}
        gift["talents"] = {name: dice.randint(0, 100) for name in ("hp", "attack", "defence")}
        gift["traits"] = traits(*dice.sample(keys, dice.randint(0, 3)))
        box.append(world.admin.post(f"/admin/v1/players/{player.id}/pals", gift).ok())
    box = sorted(box[5:], key=lambda pal: int(pal["id"]))

    def pages(query):
        page = player.get(f"/v1/me/pals/box?limit=7&{query}").ok()
        yield page
        while "next_cursor" in page:
            page = player.get(f"/v1/me/pals/box?limit=7&{query}&cursor={page['next_cursor']}").ok()
            yield page

    def listed(query):
        return [pal for page in pages(query) for pal in page["pals"]]

    orders = {
        "species": lambda pal: species.index(pal["species"]),
        "level": lambda pal: -pal["level"],
        "sex": lambda pal: pal["sex"],
        "hp": lambda pal: -pal["talents"]["hp"],
        "attack": lambda pal: -pal["talents"]["attack"],
        "defence": lambda pal: -pal["talents"]["defence"],
        "talents": lambda pal: -sum(pal["talents"].values()),
        "traits": lambda pal: -len(pal["traits"]),
    }
    for order, key in orders.items():
        assert listed(f"sort={order}") == sorted(box, key=key), order
        assert listed(f"sort={order}&reverse=true") == sorted(box, key=key)[::-1], order
    filters = {
        "species=ember": lambda pal: pal["species"] == "ember",
        "sex=female": lambda pal: pal["sex"] == "female",
        "min_level=2&max_level=3": lambda pal: 2 <= pal["level"] <= 3,
        "min_hp=30&min_attack=30&min_defence=30": lambda pal: min(pal["talents"].values()) >= 30,
        "traits=meek,swift": lambda pal: all(t in pal["traits"] for t in traits("meek", "swift")),
    }
    for query, passes in filters.items():
        expected, first = list(filter(passes, box)), next(pages(query))
        assert expected and listed(query) == expected, query
        assert (first["matches"], first["total"]) == (len(expected), len(box))
    for query in "species=wood", "traits=wood", "sort=name", "reverse=1", "min_hp=101":
        assert player.get(f"/v1/me/pals/box?{query}").status == 400

    by_level = pages("sort=level")
    player.post("/v1/me/pals/release", {"pal": next(by_level)["pals"][-1]["id"]}).ok()
    assert next(by_level)["pals"] == sorted(box, key=orders["level"])[7:14]
