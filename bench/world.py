"""Does a zone keep its tick while a thousand players play the whole game in it?"""

import argparse
import math
import time
from collections import Counter

from harness.pack import Pack
from harness.waiting import wait_until
from harness.world import SERVICES, World
from measuring.metrics import read_metrics, tick_figures
from measuring.report import Target, report
from measuring.survival import (
    keep_script_load,
    keep_survival_load,
    remove_scripts,
    remove_survival,
    spread_objects,
)
from measuring.swarm import SwarmRun, run_swarm
from measuring.usage import read_usage
from measuring.wilds import ZONE, Wilds
from measuring.worlds import running_world

TARGETS = {
    "tick_p99_ms": Target(at_most=16),
    "input_delay_p99_ms": Target(at_most=100),
    "memory_mb": Target(at_most=400),
}
SETTLING_S = 5  # for the props to fall asleep
WARM_UP_S = 20  # for the bots to be in the middle of all sorts of things
SEEN_BY_BOTS = (
    *("connected", "rejoins", "in_view", "snapshots_per_s", "kbit_per_s_down"),
    *("input_delay_ms", "input_delay_p99_ms"),
    *("hits", "kills", "captured", "picked_up", "jobs_started", "breaks"),
    *("orders_done", "orders_failed"),
)


def keep_awake(world: World, seconds: float) -> None:
    """Loads the zone, and asks it something small each second, so that it goes on ticking."""
    for _ in range(math.ceil(seconds)):
        world.admin.get(f"/admin/v1/zones/{ZONE}/entities?kinds=player").ok()
        time.sleep(1)


def measure_empty(world: World, seconds: float) -> dict[str, float]:
    """The baseline: the same zone with nobody in it."""
    keep_awake(world, SETTLING_S)
    node = world.health("sim-node-1")
    usage, ticks = read_usage(world), read_metrics(node)
    keep_awake(world, seconds)
    final_usage, ticks = read_usage(world), read_metrics(node) - ticks
    return {
        "empty_tick_mean_ms": ticks.mean_ms("paddock_tick_seconds"),
        "empty_tick_p99_ms": ticks.percentile_ms("paddock_tick_seconds", 99),
        "empty_server_cores": sum(final_usage.cores_since(usage).values()),
        "empty_memory_mb": final_usage.our_memory_mb(),
    }


def take_census(world: World) -> dict[str, float]:
    """What is in the zone. Partners count as creatures there, so the wild are told apart."""
    path = f"/admin/v1/zones/{ZONE}/entities"
    entities = wait_until(lambda: world.admin.get(path).json.get("entities"), "the zone's entities")
    kinds = Counter(entity["kind"] for entity in entities)
    owned = sum(each["kind"] == "creature" and "player_id" in each for each in entities)
    return {
        "wild_creatures": kinds["creature"] - owned,
        "partners": owned,
        **{f"{kind}s": kinds[kind] for kind in ("prop", "shard", "node", "item")},
    }


def playing_figures(run: SwarmRun) -> dict[str, float]:
    """What the bots did, and what that cost."""
    return {
        **{name: run.summary[name] for name in SEEN_BY_BOTS},
        **tick_figures(run.node, run.seconds),
        "gateway_cores": run.cores["gateway"],
        "sim_node_cores": run.cores["sim-node-1"],
        "postgres_cores": run.cores["postgres"],
        "storage_cores": sum(run.cores[name] for name in ("postgres", *SERVICES)),
        "server_cores": sum(run.cores.values()),
        "memory_mb": run.memory_mb,
    }


def main() -> None:
    """Measures the zone empty, and then full."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60)
    load = parser.add_mutually_exclusive_group()
    load.add_argument("--survival", action="store_true", help="add hunger and effects")
    load.add_argument("--scripts", action="store_true", help="add the default pack's scripts")
    load.add_argument("--whole", action="store_true", help="leave nothing of the default pack out")
    options = parser.parse_args()
    wilds = Wilds(options.count)
    census: dict[str, float] = {}

    def make_pack(pack: Pack) -> None:
        wilds.make(pack)
        if options.whole:
            spread_objects(pack, wilds)
        elif options.scripts:
            keep_script_load(pack, wilds)
        elif options.survival:
            remove_scripts(pack)
            keep_survival_load(pack, wilds.side_m)
        else:
            remove_scripts(pack)
            remove_survival(pack)

    with running_world(change_pack=make_pack) as world:
        baseline = measure_empty(world, options.seconds / 6)
        wilds.outfit_bots(world)
        run = run_swarm(
            world,
            options.count,
            "world",
            options.seconds,
            warm_up_s=WARM_UP_S,
            before_leaving=lambda: census.update(take_census(world)),
        )
    report("world", {"seconds": run.seconds} | census | playing_figures(run) | baseline, TARGETS)


if __name__ == "__main__":
    main()
