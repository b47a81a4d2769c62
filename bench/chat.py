"""Does chat reach a crowd on two nodes and two gateways quickly, once and in order?"""

import argparse
import random
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast

from harness.pack import Pack
from harness.social import form_group
from harness.world import World
from measuring.crowds import side_for
from measuring.metrics import read_metrics, tick_figures
from measuring.report import Target, report
from measuring.swarm import SEED, SETTLING_S, SIGN_INS_AT_ONCE, running_swarm
from measuring.usage import read_usage
from measuring.worlds import running_world

ZONES = ("sandbox", "annex")
NODES = ("sim-node-1", "sim-node-2")
IN_VIEW = 50
GROUP_SIZE = 5
NONE = Target(at_most=0)
TARGETS = {
    "delay_p99_ms": Target(at_most=150),
    **dict.fromkeys(("refused", "missing", "repeated", "out_of_order", "late_ticks"), NONE),
}


def settle_bots(world: World, count: int, side_m: int) -> None:
    """Bots take the gateways by turns, and here the zones in pairs, so each group spans all."""

    def settle_group(first: int) -> None:
        dice = random.Random(first)
        members = []
        for number in range(first, min(first + GROUP_SIZE, count)):
            members.append(world.new_player(f"paddock-bot-{SEED}-{number:04}"))
            x, z = ((dice.random() - 0.5) * side_m for _ in "xz")
            members[-1].teleport(ZONES[number // 2 % len(ZONES)], [x, 0, z])
        form_group(*members)

    with ThreadPoolExecutor(SIGN_INS_AT_ONCE) as pool:
        list(pool.map(settle_group, range(0, count, GROUP_SIZE)))


def measure(world: World, count: int, rate: float, seconds: float) -> dict[str, float]:
    """Runs the bots, and reads both nodes' clocks meanwhile."""
    flags = ["--url", ",".join(world.urls), "--scenario", "crowd", "--warm-up", str(SETTLING_S)]
    with running_swarm(world, count, *flags, "--chat-rate", rate) as summary:
        zones = world.zones()
        assert len({zones[zone]["node"] for zone in ZONES}) == len(NODES), zones
        usage, before = read_usage(world), [read_metrics(world.health(node)) for node in NODES]
        time.sleep(seconds)
        final_usage = read_usage(world)
        ticks = [
            tick_figures(read_metrics(world.health(node)) - first, final_usage.time - usage.time)
            for node, first in zip(NODES, before)
        ]
    cores = final_usage.cores_since(usage)
    return {
        "connected": summary["connected"],
        **cast(dict[str, Any], summary["chat"]),
        "late_ticks": sum(each["late_ticks"] for each in ticks),
        "tick_p99_ms": max(each["tick_p99_ms"] for each in ticks),
        "input_delay_p99_ms": summary["input_delay_p99_ms"],
        "social_cores": cores["social"],
        "postgres_cores": cores["postgres"],
        "server_cores": sum(cores.values()),
    }


def main() -> None:
    """5 in 100 messages go to the world, and the rest to those near, a group or one player."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=100, help="messages a second")
    parser.add_argument("--seconds", type=float, default=30)
    options = parser.parse_args()
    side_m = side_for(options.count // len(ZONES), IN_VIEW) if options.count > 200 else 100

    def add_a_map(pack: Pack) -> None:
        pack.set(f"maps/{ZONES[0]}", "size_m", side_m)
        pack.write(f"maps/{ZONES[1]}", pack.read(f"maps/{ZONES[0]}") | {"id": 99, "key": ZONES[1]})

    with running_world("--sim-nodes", 2, "--gateways", 2, change_pack=add_a_map) as world:
        settle_bots(world, options.count, side_m)
        figures = measure(world, options.count, options.rate, options.seconds)
    report("chat", figures, TARGETS)


if __name__ == "__main__":
    main()
