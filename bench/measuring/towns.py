"""Structures that are put straight into the database, having cost nothing."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from harness.world import World

Piece = tuple[str, str, int, int, int]  # type, slot, x, level, z
HOUSE_CELLS = 5
HOUSE_PIECES = 4 * HOUSE_CELLS**2
HOUSE_SPACING_M = 20
LIFT_M = 0.2


def house() -> Iterator[Piece]:
    """One storey of small rooms."""
    for x, z in itertools.product(range(HOUSE_CELLS), repeat=2):
        yield "stone_foundation", "slab", x, 0, z
        yield "stone_wall", "north_wall", x, 0, z
        yield "stone_doorway", "east_wall", x, 0, z
        yield "stone_roof", "slab", x, 1, z


def tower(count: int) -> Iterator[Piece]:
    """It all rests on its first piece, in its south-west corner, given strong enough wood."""
    cells = itertools.product(range(count), range(8), range(8))
    pieces = (
        (kind, slot, x, level, z)
        for level, x, z in cells
        for kind, slot in (("wood_floor", "slab"), ("wood_wall", "north_wall"))
    )
    yield "wood_foundation", "slab", 0, 0, 0
    yield from itertools.islice(pieces, 1, count)


@dataclass
class Town:
    """What is to stand in a zone that has nothing built."""

    structures: list[tuple[int, float, float, int]] = field(default_factory=list)
    pieces: list[tuple[int, int, str, str, int, int, int]] = field(default_factory=list)

    def add(self, x: float, z: float, pieces: Iterator[Piece]) -> int:
        """Gives its number, which is also its first piece's."""
        number = len(self.pieces) + 1
        self.pieces += [(number + at, number, *piece) for at, piece in enumerate(pieces)]
        self.structures.append((number, x, z, len(self.pieces) - number + 1))
        return number

    def add_houses(self, x: float, z: float, pieces: int, across: int) -> None:
        """In rows, from that south-west corner."""
        for index in range(pieces // HOUSE_PIECES):
            row, column = divmod(index, across)
            self.add(x + column * HOUSE_SPACING_M, z + row * HOUSE_SPACING_M, house())

    def store(self, world: World, zone: str, owner: str) -> None:
        """While the zone is not loaded."""
        count = len(self.pieces)
        world.sql("INSERT INTO inventory.built_zones VALUES (%s, %s, %s, 0)", zone, count, count)
        world.sql(
            f"""INSERT INTO inventory.structures
                SELECT inventory.block_of('{zone}', n), n, '{zone}', x, {LIFT_M}, z, 0, {owner},
                       true, size
                FROM unnest(%s, %s, %s, %s) AS each(n, x, z, size)""",
            *map(list, zip(*self.structures)),
        )
        world.sql(
            f"""INSERT INTO inventory.pieces
                SELECT inventory.block_of('{zone}', n), n, '{zone}', structure, type, slot, x,
                       level, z, 0, 0, 0, 0, {owner}, 0, false, false, 0, ''
                FROM unnest(%s, %s, %s::text[], %s::text[], %s, %s, %s)
                     AS each(n, structure, type, slot, x, level, z)""",
            *map(list, zip(*self.pieces)),
        )
        for kind, built in Counter(piece[2] for piece in self.pieces).items():
            world.sql(f"INSERT INTO inventory.piece_counts VALUES ({owner}, %s, %s)", kind, built)
        world.sql("ANALYZE inventory.pieces, inventory.structures")
