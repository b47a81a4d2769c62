"""Private worlds for bots to play in."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

from harness.world import World
from harness.worlds import Resident, new_owner

from .swarm import SEED, running_swarm
from .wilds import KIT

BOTS_IN_A_WORLD = 4
VISIT_S = 8
WORLDS_IN_TURN = 6  # so that each has long been unloaded when its turn comes again


def make_world(world: World, number: int, seed: int = SEED) -> list[Resident]:
    """Makes one for the next four bots of that seed, and gives each the KIT."""
    first = number * BOTS_IN_A_WORLD
    accounts = [
        world.new_player(f"paddock-bot-{seed}-{bot:04}")
        for bot in range(first, first + BOTS_IN_A_WORLD)
    ]
    owner = new_owner(world, f"World {number}", accounts[0])
    residents = [owner, *map(owner.invite_guest, accounts[1:])]
    for resident in residents:
        world.admin.post(f"/admin/v1/players/{resident.id}/transact", {"give": KIT}).ok()
    return residents


def _visit_in_turn(world: World, seeds: range, stop: threading.Event) -> int:
    """Each seed has a world. Returns how many times their zones were loaded."""
    listings: dict[int, Path] = {seed: world.data.parent / f"players-{seed}" for seed in seeds}
    homes = []
    for seed, listing in listings.items():
        residents = make_world(world, 0, seed)
        listing.write_text("".join(f"{resident.id}\n" for resident in residents))
        homes.append(residents[0].home)
    for seed in cycle(seeds):
        with running_swarm(world, BOTS_IN_A_WORLD, "--players", listings[seed], seed=seed):
            if stop.wait(VISIT_S):
                break
    lists = (world.admin.get(f"/admin/v1/zones?world={home}").ok()["zones"] for home in homes)
    return sum(int(zone["epoch"]) for zones in lists for zone in zones)


@contextmanager
def visiting_worlds(world: World, at_once: int) -> Iterator[dict[str, float]]:
    """Has bots come and go in private worlds. What it gives has `zone_loads` after the block."""
    stop = threading.Event()
    figures: dict[str, float] = {}
    starts = (SEED + 1 + turn * WORLDS_IN_TURN for turn in range(at_once))
    with ThreadPoolExecutor(at_once) as pool:
        visitors = [
            pool.submit(_visit_in_turn, world, range(start, start + WORLDS_IN_TURN), stop)
            for start in starts
        ]
        try:
            yield figures
        finally:
            stop.set()
        figures["zone_loads"] = sum(visitor.result() for visitor in visitors)
