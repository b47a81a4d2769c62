"""Do memory and descriptors stay flat while players join and leave, and worlds load and unload?

The first third of the run fills caches and pools. The verdict is on the rest: each process's
median over the last third is compared with that over the middle one. Memory here is what a process
has allocated and touched, without the pages of its code.
"""

import argparse
import statistics
import sys
import time

from harness.pack import Pack
from harness.world import World
from measuring.metrics import read_metrics
from measuring.private_worlds import VISIT_S, visiting_worlds
from measuring.report import Target, report
from measuring.survival import spread_objects
from measuring.swarm import running_swarm
from measuring.usage import Usage, read_usage, server_processes
from measuring.wilds import Wilds
from measuring.worlds import running_world

SAMPLES = 120
NODE = "sim-node-1"
MB = 1e6
CACHES = ("postgres", "navigation")
GROWTH_MB = 0.5  # allowed in each process, or this share of its size if that is more:
GROWTH_SHARE = 0.02
GROWTH_DESCRIPTORS = 2
DROP_LIFETIME_S = 20  # a zone is not unloaded while loot lies in it

# At its default size, a service's cache of rows would still be filling at the end.
SETTINGS = {"PADDOCK_ZONE_UNLOAD_S": "1", "PADDOCK_CACHE_MB": "1"}
SEEN_BY_BOTS = (
    *("arrivals", "departures", "disconnections", "stalled"),
    *("kills", "captured", "picked_up", "jobs_started", "breaks"),
)


def take_samples(world: World, seconds: float) -> list[Usage]:
    """At even intervals. The sim-node's navigation mesh is set apart as if it were a process."""
    samples = []
    for _ in range(SAMPLES):
        time.sleep(seconds / SAMPLES)
        usage = read_usage(world)
        cache_mb = read_metrics(world.health(NODE)).total("paddock_navigation_bytes") / MB
        usage.heap_mb[NODE] -= cache_mb
        usage.heap_mb["navigation"] = cache_mb
        usage.descriptors["navigation"] = 0
        samples.append(usage)
    return samples


def medians_of_thirds(series: list[float]) -> tuple[float, float]:
    """Of the middle third, and of the last."""
    third = len(series) // 3
    return statistics.median(series[third:-third]), statistics.median(series[-third:])


def judge(samples: list[Usage]) -> tuple[dict[str, float], dict[str, Target]]:
    """Each process's size and growth, and how much it may grow.

    The CACHES are shown but not judged. PostgreSQL fills its buffers and opens files as the tables
    grow, and the navigation mesh fills up to its limit as creatures roam.
    """
    figures: dict[str, float] = {}
    targets: dict[str, Target] = {}
    for name in samples[0].heap_mb:
        middle_mb, last_mb = medians_of_thirds([each.heap_mb[name] for each in samples])
        middle_open, last_open = medians_of_thirds([each.descriptors[name] for each in samples])
        figures[f"{name}_mb"] = last_mb
        figures[f"{name}_growth_mb"] = last_mb - middle_mb
        figures[f"{name}_descriptors"] = last_open
        figures[f"{name}_growth_descriptors"] = last_open - middle_open
        if name not in CACHES:
            allowed_mb = round(max(GROWTH_MB, GROWTH_SHARE * middle_mb), 1)
            targets[f"{name}_growth_mb"] = Target(at_most=allowed_mb)
            targets[f"{name}_growth_descriptors"] = Target(at_most=GROWTH_DESCRIPTORS)
    return figures, targets


def main() -> None:
    """Exits with 1 unless all is flat."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=1200)
    parser.add_argument("--stay", type=float, default=30, help="the mean, in seconds")
    parser.add_argument("--worlds", type=int, default=4, help="private worlds in play at once")
    options = parser.parse_args()
    wilds = Wilds(options.count)

    def make_pack(pack: Pack) -> None:
        wilds.make(pack)
        spread_objects(pack, wilds)
        pack.set("rules", "harvest.drop_lifetime_s", DROP_LIFETIME_S)

    with running_world(change_pack=make_pack, **SETTINGS) as world:
        wilds.outfit_bots(world)
        began = server_processes(world)
        with (
            running_swarm(world, options.count, "--churn", options.stay) as summary,
            visiting_worlds(world, options.worlds) as visits,
        ):
            samples = take_samples(world, options.seconds)
        restarts = sum(pids[0] != began[name][0] for name, pids in server_processes(world).items())
        players = world.sql("SELECT count(*) FROM accounts.players")[0][0]

    figures, targets = judge(samples)
    figures |= {name: summary[name] for name in SEEN_BY_BOTS} | visits
    figures |= {"seconds": options.seconds, "players": players, "restarts": restarts}
    targets |= {
        "departures": Target(at_least=options.count * options.seconds / options.stay // 2),
        "zone_loads": Target(at_least=options.worlds * options.seconds / VISIT_S // 2),
        "restarts": Target(at_most=0),
        "stalled": Target(at_most=0),
    }
    report("soak", figures, targets)
    sys.exit(not all(target.is_met(figures[name]) for name, target in targets.items()))


if __name__ == "__main__":
    main()
