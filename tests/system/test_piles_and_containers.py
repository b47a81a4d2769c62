"""Inventory's side of piles and containers, on PostgreSQL, called as a sim-node calls it."""

from functools import partial

from harness.economy import STACK_CAP, Bench, at_once, fill_bag

ZONE = "sandbox"


def call(player, verb, zone=ZONE, **body):
    """One of inventory's methods, from a zone."""
    return player.economy.call(f"inventory.{verb}", body, subject=player.id, fence=(zone, 1))


def drop(player, count=1, zone=ZONE):
    """Drops from the first stack."""
    return call(player, "drop", zone, part={"index": 0, "count": count}, position=[1, 2, 3])


def piles_of(player, zone=ZONE):
    """As a zone that starts would find them."""
    piles = call(player, "list_piles", zone).ok()["piles"]
    return [pile for pile in piles if pile["id"]["dropper"] == player.id]


def test_a_player_has_twenty_piles_at_most_for_300_seconds(economy):
    """INV-5, INV-6."""
    player = economy.new_player(wood=25)
    assert [drop(player, zone="meadow").refusal for _ in range(20)] == [""] * 20
    assert (drop(player).refusal, player.bag()) == ("too_many_piles", {"wood": 5})
    lifetimes = (
        "SELECT DISTINCT expires_at_ms - at_ms FROM inventory.piles JOIN inventory.ledger"
        " ON to_holder = 'pile:' || number || '/ground' WHERE dropper = %s"
    )
    assert economy.sql(lifetimes, player.id) == [(300000,)]

    age = "UPDATE inventory.piles SET expires_at_ms = expires_at_ms - 300000 WHERE dropper = %s"
    economy.sql(age, player.id)
    pile = drop(player, 99).ok()
    assert (pile["count"], pile["position"]) == (5, [1, 2, 3])
    assert (piles_of(player), piles_of(player, "meadow")) == ([pile], [])


def test_what_does_not_fit_stays_in_the_pile(economy):
    """ITEM-2."""
    dropper, taker = economy.new_player(wood=5), economy.new_player(wood=STACK_CAP - 2)
    fill_bag(taker)
    pile = drop(dropper, 5).ok()
    assert call(taker, "take_pile", "meadow", **pile["id"]).refusal == "no_such_target"
    assert call(taker, "take_pile", **pile["id"]).ok() == {"taken": 2, "left": 3}
    assert call(taker, "take_pile", **pile["id"]).refusal == "bag_full"
    assert piles_of(dropper) == [pile | {"count": 3}]


def test_a_repeated_drop_reports_its_pile_as_it_now_is(economy):
    dropper, taker = economy.new_player(wood=5), economy.new_player(wood=STACK_CAP - 2)
    fill_bag(taker)

    def send(zone=ZONE):
        body = {"part": {"index": 0, "count": 5}}
        envelope = {"subject": dropper.id, "fence": (zone, 1), "op": "one drop"}
        return economy.call("inventory.drop", body, **envelope).ok()

    pile = send()
    assert (pile["count"], send(), send("meadow")["count"]) == (5, pile, 0)
    call(taker, "take_pile", **pile["id"]).ok()
    assert send() == pile | {"count": 3}
    call(dropper, "take_pile", **pile["id"]).ok()
    assert send() == pile | {"count": 0}


def test_of_takers_and_an_expiry_racing_for_a_pile_one_wins(economy):
    """ITEM-1."""
    rivals = [economy.new_player() for _ in range(3)]
    for _ in range(5):
        before = sum(rival.bag()["wood"] for rival in rivals)
        pile = drop(economy.new_player(wood=5), 5).ok()["id"]
        tries = [partial(call, rival, "take_pile", **pile) for rival in rivals * 2]
        *takes, expiry = at_once([*tries, partial(call, rivals[0], "expire_pile", **pile)])
        assert [reply.refusal for reply in (*takes, expiry)].count("") == 1
        gained = sum(rival.bag()["wood"] for rival in rivals) - before
        assert gained == (5 if expiry.refusal else 0)


def test_racing_withdrawals_share_one_stack(economy):
    box = economy.new_box(ZONE)
    whole = {"container": box, "part": {"index": 0, "count": 5}}
    call(economy.new_player(wood=5), "deposit", **whole).ok()
    rivals = [economy.new_player() for _ in range(4)]
    replies = at_once([partial(call, rival, "withdraw", **whole) for rival in rivals * 2])
    assert [reply.refusal for reply in replies].count("") == 1
    assert sum(rival.bag()["wood"] for rival in rivals) == 5


def test_a_request_for_an_older_version_moves_nothing(economy):
    player, box = economy.new_player(wood=5), economy.new_box(ZONE)
    call(player, "deposit", container=box, part={"index": 0, "count": 1}).ok()
    part = {"index": 0, "count": 1, "version": 1}
    split = {"how": "split", "from": 0, "count": 1, "version": 1}
    replies = [
        call(player, "drop", part=part),
        call(player, "deposit", container=box, part=part),
        call(player, "withdraw", container=box, part=part),
        call(player, "arrange_container", container=box, arrangement=split),
    ]
    assert [reply.refusal for reply in replies] == ["stale_version"] * 4


def test_materials_go_one_way_when_a_craft_races_other_uses(economy):
    box = economy.new_box(ZONE)
    wood = {"index": 0, "count": 2}
    for _ in range(5):
        player, bench = economy.new_player(wood=2, stone=1), Bench(economy)
        wood["version"] = player.inventory()["version"]
        uses = [
            partial(call, player, "discard", **wood),
            partial(call, player, "drop", part=wood),
            partial(call, player, "deposit", container=box, part=wood),
        ]
        code, *replies = at_once([partial(bench.start, player, 1), *uses])
        assert [code, *(reply.refusal for reply in replies)].count("") == 1


TAMPERINGS = [
    ("piles", "inventory.piles", "DELETE FROM {table}"),
    ("piles", "inventory.droppers", "DELETE FROM {table}"),
    ("piles", "inventory.droppers", "INSERT INTO {table} VALUES ('moon', 1)"),
    ("piles", "inventory.stacks", "DELETE FROM {table} WHERE place = 'ground'"),
    ("holdings", "inventory.stacks", "UPDATE {table} SET count = 99 WHERE place = 'ground'"),
    ("holdings", "inventory.stacks", "UPDATE {table} SET count = 99 WHERE place = 'contents'"),
    ("containers", "inventory.containers", "DELETE FROM {table}"),
    ("containers", "world.fixtures", "DELETE FROM {table}"),
]


def test_the_audit_catches_tampering(economy):
    player = economy.new_player(wood=5)
    drop(player).ok()
    call(player, "deposit", container=economy.new_box(ZONE), part={"index": 0, "count": 1}).ok()
    for check, table, statement in TAMPERINGS:
        assert f"inventory_{check}" in economy.failed_checks_after(table, statement), statement


def test_box_4_each_player_has_their_own_contents_until_they_are_erased(economy):
    box, ann, ben = economy.new_box(ZONE), economy.new_player(wood=5), economy.new_player(stone=2)

    def transfer(player, verb, count, **part):
        own = box | {"owner": player.id}
        return call(player, verb, container=own, part={"index": 0, "count": count} | part)

    def contents(**owner):
        view = call(ann, "get_container", **box, **owner).ok()
        return {stack["item"]: stack["count"] for stack in view["stacks"]}

    version = transfer(ann, "deposit", 5).ok()["version"]
    assert transfer(ben, "withdraw", 5).refusal == "no_such_slot"
    transfer(ben, "deposit", 2).ok()
    transfer(ann, "withdraw", 1, version=version).ok()
    assert [contents(owner=ann.id), contents(owner=ben.id), contents()] == [
        {"wood": 4},
        {"stone": 2},
        {},
    ]
    unversioned = "DELETE FROM {table}"
    failed = economy.failed_checks_after("inventory.personal_containers", unversioned)
    assert failed == {"inventory_containers"}

    economy.effect("inventory.erase", {}, ann.id)
    assert contents(owner=ann.id) == {}
    loot = {"claim": "late", "item": "wood", "count": 1}
    call(ann, "stow_loot", container=box | {"owner": ann.id}, loot=loot).ok()
    assert (contents(owner=ann.id), contents(owner=ben.id)) == ({}, {"stone": 2})
