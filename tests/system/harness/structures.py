"""Inventory's side of building, called as a zone calls it."""

import itertools
from collections import Counter

WHOLE = {"hp": 200, "max_hp": 200}


def store_town(database, zone, owner, pieces, size):
    """Stores foundations that cost nothing, in structures of `size`, in a zone that has none."""
    database.sql(
        f"""
        INSERT INTO inventory.built_zones VALUES ('{zone}', {pieces}, {pieces}, 0);
        INSERT INTO inventory.structures
        SELECT inventory.block_of('{zone}', n), n, '{zone}', 0, 0, 0, 0, {owner}, true, {size}
        FROM generate_series(1, {pieces}, {size}) AS n;
        INSERT INTO inventory.pieces
        SELECT inventory.block_of('{zone}', n), n, '{zone}', n - mod(n - 1, {size}),
               'wood_foundation', 'slab', -mod(n, {size}), 0, 0, 0, 0, 0, 0, {owner}, 0, false,
               false, 0, ''
        FROM generate_series(1, {pieces}) AS n;
        INSERT INTO inventory.piece_counts VALUES ({owner}, 'wood_foundation', {pieces})"""
    )


class BuildingZone:
    """A zone of that name, which numbers its pieces from `first`."""

    def __init__(self, economy, name, first=1):
        self.economy = economy
        self.name = name
        self._numbers = itertools.count(first)

    def call(self, verb, body=None, player=None, **more):
        """The Reply to one of inventory's methods."""
        subject = player.id if player else 0
        fence = (self.name, 1)
        return self.economy.call(f"inventory.{verb}", body, subject=subject, fence=fence, **more)

    def order(self, player, on=None, type="wood_foundation", cost=None, **piece):
        """A PieceOrder for a slab in the structure of the piece `on`, or else in a new one."""
        number = next(self._numbers)
        is_furniture = type in ("chest", "workbench")
        piece |= {"number": number, "structure": on["structure"] if on else number, "type": type}
        piece |= {"slot": "free" if is_furniture else "slab", "x": number % 1000}
        cost = {"wood": 2} if cost is None else cost
        return {
            "piece": piece,
            "new_structure": []
            if on
            else [{"number": number, "owner": player.id, "is_shared": True}],
            "cost": [{"item": item, "count": count} for item, count in cost.items()],
            "holds_items": is_furniture,
        }

    def try_place(self, player, *arguments, **options):
        """The Reply to such an order."""
        return self.call("place_piece", self.order(player, *arguments, **options), player)

    def place(self, *arguments, **options):
        """The piece that such an order stores."""
        return self.try_place(*arguments, **options).ok()

    def remove(self, *pieces, may_spill=False, health=WHOLE, **more):
        """Demolishes pieces of one structure, or with no `health` destroys them."""
        listed = [{"number": piece["number"]} | health for piece in pieces]
        body = {"structure": pieces[0]["structure"], "pieces": listed, "may_spill": may_spill}
        return self.call("remove_pieces", body, **more)

    def destroy(self, *pieces):
        """As a collapse does. Gives whether anything spilt."""
        return self.remove(*pieces, may_spill=True, health={}).ok()["has_spilt"]

    def deposit(self, player, chest, count=1):
        """From the player's first stack."""
        container = {"id": chest["durable_id"], "type": "small_box"}
        body = {"container": container, "part": {"index": 0, "count": count}}
        return self.call("deposit", body, player)

    def pages(self):
        """Each page of a load."""
        pages = []
        while not pages or pages[-1]["next"]:
            query = {"zone": self.name, "after": pages[-1]["next"] if pages else 0}
            pages.append(self.call("load_pieces", query).ok())
        return pages

    def load(self):
        """(structures, pieces)."""
        pages = self.pages()
        return [
            [each for page in pages for each in page[name]] for name in ("structures", "pieces")
        ]

    def spilt(self):
        """The piles that it would show."""
        return self.call("list_spilt_piles", {"zone": self.name}).ok()["piles"]

    def take(self, player, pile):
        """The Reply to a pickup."""
        return self.call("take_spilt_pile", {"number": pile["id"]["number"]}, player)


def sunk(database, sink, zone):
    """What the zone's structures have lost to a sink."""
    rows = database.sql(
        "SELECT item, sum(count) FROM inventory.ledger"
        " WHERE to_holder = %s AND starts_with(from_holder, %s) GROUP BY item",
        f"sink:{sink}",
        f"structure:{zone}:",
    )
    return Counter(dict(rows))
