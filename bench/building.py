"""What do 100,000 pieces cost: to load, to keep, to arrive among, and as a tower falls?"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from harness.pack import Pack
from harness.play import Play
from harness.player import Player
from harness.waiting import wait_until
from harness.world import World
from measuring.metrics import read_metrics
from measuring.report import Target, report
from measuring.towns import Town, tower
from measuring.usage import read_usage
from measuring.worlds import running_world

TARGETS = {
    "load_s": Target(at_most=2),
    "load_late_ticks": Target(at_most=0),
    "quiet_added_ms": Target(at_most=0.2),
    "arrival_s": Target(at_most=2),
    "collapse_worst_tick_ms": Target(at_most=16),
    "collapse_kbit_per_s": Target(at_most=256),
}
ZONE = "sandbox"
NODE = "sim-node-1"
PIECES, VILLAGE_PIECES, TOWER_PIECES = 100_000, 5000, 2000
TOWN, VILLAGE, TOWER, NOWHERE = (-500, -500), (300, -500), (400, 400), [-400, 0, 400]
QUIET_S = 3
COLLAPSE_S = 4
SAMPLE_S = 0.25
KILOBITS_A_BYTE = 8 / 1000


def change_pack(pack: Pack) -> None:
    """A wide map, and wood on which a tower can stand."""
    pack.set("maps/sandbox", "size_m", 1200)
    pack.set("materials", "wood.support", 10_000)


def store_town(world: World, owner: Player) -> None:
    """The tower's one foundation has almost no HP left."""
    town = Town()
    foot = town.add(*TOWER, tower(TOWER_PIECES))
    town.add_houses(*VILLAGE, VILLAGE_PIECES, across=7)
    town.add_houses(*TOWN, PIECES - VILLAGE_PIECES - TOWER_PIECES, across=30)
    town.store(world, ZONE, owner.id)
    world.sql("UPDATE inventory.pieces SET hp_lost = 199.9 WHERE number = %s", foot)


@contextmanager
def watching_ticks(world: World) -> Iterator[dict[str, float]]:
    """Gives a dictionary, which has the node's ticks in the block once that has ended."""
    ticks: dict[str, float] = {}
    before = read_metrics(world.health(NODE))
    yield ticks
    node = read_metrics(world.health(NODE)) - before
    ticks["late"] = node.total("paddock_late_ticks_total")
    ticks["mean_ms"] = node.mean_ms("paddock_tick_seconds")
    ticks["worst_ms"] = node.percentile_ms("paddock_tick_seconds", 100)


def quiet_tick_ms(world: World) -> float:
    """The mean."""
    time.sleep(1)
    with watching_ticks(world) as ticks:
        time.sleep(QUIET_S)
    return ticks["mean_ms"]


def pieces_held(play: Play) -> int:
    """By its client."""
    return int(play.do("statistics")["pieces"])


def time_arrival(player: Player, play: Play, place: list[float], pieces: int) -> float:
    """From the `joined` of a teleport until the client holds that many."""
    joins = len(play.events("joined"))
    player.teleport(ZONE, place)
    joined = play.wait_for_event("joined", count=joins + 1)
    wait_until(lambda: pieces_held(play) == pieces, "the pieces")
    return time.monotonic() - next(
        at for at, line in zip(play.line_times, play.lines) if line is joined
    )


def busiest_second_kbit(play: Play, seconds: float) -> float:
    """Of what its client receives from now on."""
    samples = []
    ends = time.monotonic() + seconds
    while time.monotonic() < ends:
        samples.append((play.do("statistics")["bytes_received"], time.monotonic()))
        time.sleep(SAMPLE_S)
    seconds_apart = zip(samples, samples[round(1 / SAMPLE_S) :])
    return max(KILOBITS_A_BYTE * (b[0] - a[0]) / (b[1] - a[1]) for a, b in seconds_apart)


def measure_collapse(world: World, owner: Player, play: Play, watcher: Play) -> dict[str, float]:
    """The owner strikes the tower's foundation."""
    time_arrival(owner, play, [TOWER[0], 0, TOWER[1] - 2.3], TOWER_PIECES)
    time.sleep(1)
    with watching_ticks(world) as ticks:
        play.send("attack", target="wood_foundation")
        kbit = busiest_second_kbit(watcher, COLLAPSE_S)
    assert play.next_done()["ok"] and pieces_held(watcher) == 0
    return {
        "collapse_shards": len(watcher.seen(kind="shard")),
        "collapse_mean_tick_ms": ticks["mean_ms"],
        "collapse_worst_tick_ms": ticks["worst_ms"],
        "collapse_kbit_per_s": kbit,
    }


def measure(world: World) -> dict[str, float]:
    """The watcher keeps the meadow awake, until the collapse."""
    owner, watcher = world.new_player(), world.new_player()
    owner.teleport(ZONE, NOWHERE)
    with watcher.play() as watching:
        with owner.play():
            empty_ms = quiet_tick_ms(world)
        wait_until(lambda: world.zones()[ZONE]["state"] != "running", "the zone to unload")
        store_town(world, owner)
        owner.teleport(ZONE, [TOWN[0] + 297, 0, TOWN[1] + 297])
        memory_mb = read_usage(world).our_memory_mb()
        with ExitStack() as stack:
            with watching_ticks(world) as loading:
                began = time.monotonic()
                play = stack.enter_context(owner.play())
                figures = {"load_s": time.monotonic() - began}
            time.sleep(QUIET_S)  # for the town to reach the client
            town_ms = quiet_tick_ms(world)
            figures |= {
                "load_late_ticks": loading["late"],
                "load_worst_tick_ms": loading["worst_ms"],
                "added_memory_mb": read_usage(world).our_memory_mb() - memory_mb,
                "quiet_empty_ms": empty_ms,
                "quiet_town_ms": town_ms,
                "quiet_added_ms": town_ms - empty_ms,
            }
            middle = [VILLAGE[0] + 57.0, 0, VILLAGE[1] + 77]
            figures["arrival_s"] = time_arrival(owner, play, middle, VILLAGE_PIECES)
            time_arrival(watcher, watching, [TOWER[0] + 10, 0, TOWER[1] - 12], TOWER_PIECES)
            figures |= measure_collapse(world, owner, play, watching)
    return figures


def main() -> None:
    """`load_s` is a whole join to the unloaded zone, from the start of the client."""
    with running_world(change_pack=change_pack, PADDOCK_ZONE_UNLOAD_S="1") as world:
        figures = measure(world)
    report("building", figures, TARGETS)


if __name__ == "__main__":
    main()
