"""Does a world hold its tick under `paddock bots`, with the bots on the same machine?"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from harness.paths import BIN
from harness.programs import descendants
from harness.waiting import wait_until
from harness.world import World

TICK_GOAL_S = "0.016"
WIND_DOWN_S = 2


@dataclass
class Sample:
    """The server's running totals at one moment."""

    time: float
    cpu_s: float
    ticks: float
    tick_s: float
    ticks_within_goal: float
    late_ticks: float


def cpu_seconds(pid: int) -> float:
    """User and system time so far."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def take_sample(world: World, servers: list[int]) -> Sample:
    """Reads the sim-node's metrics and the servers' CPU time."""
    node = world.health("sim-node-1")
    return Sample(
        time=time.monotonic(),
        cpu_s=sum(map(cpu_seconds, servers)),
        ticks=node.metric("paddock_ticks_total"),
        tick_s=node.metric("paddock_tick_seconds_sum"),
        ticks_within_goal=node.metric("paddock_tick_seconds_bucket", le=TICK_GOAL_S),
        late_ticks=node.metric("paddock_late_ticks_total"),
    )


def compare(first: Sample, last: Sample) -> dict[str, float]:
    """The server's figures between two samples."""
    seconds = last.time - first.time
    ticks = last.ticks - first.ticks
    return {
        "ticks_per_s": ticks / seconds,
        "mean_tick_ms": 1000 * (last.tick_s - first.tick_s) / ticks,
        "ticks_over_16_ms": ticks - (last.ticks_within_goal - first.ticks_within_goal),
        "late_ticks": last.late_ticks - first.late_ticks,
        "server_cores": (last.cpu_s - first.cpu_s) / seconds,
    }


def measure(world: World, options: argparse.Namespace) -> dict[str, float]:
    """Runs the bots, and measures from when all are in."""
    command = [str(BIN / "paddock"), "bots", "--url", world.url, "--seed", "1"]
    command += ["--count", str(options.count), "--scenario", options.scenario]
    command += ["--seconds", str(options.seconds + WIND_DOWN_S)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bots:
        node = world.health("sim-node-1")
        wait_until(lambda: node.metric("paddock_players") >= options.count, "every bot to join")
        servers = descendants(world.process.pid)
        first = take_sample(world, servers)
        time.sleep(options.seconds)
        figures = compare(first, take_sample(world, servers))
        summary = json.loads(bots.communicate()[0].splitlines()[-1])
    world.assert_audit_clean()
    wanted = ["connected", "snapshots_per_s", "min_snapshots_per_s", "kbit_per_s_down"]
    return {name: summary[name] for name in wanted} | figures


def main() -> None:
    """Prints a table and one line of JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--scenario", default="world")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="paddock-bench-") as folder:
        world = World(Path(folder))
        try:
            world.start()
            figures = {name: round(value, 2) for name, value in measure(world, options).items()}
            began = time.monotonic()
        finally:
            world.close()
        figures["stop_s"] = round(time.monotonic() - began, 2)
    for name, value in figures.items():
        print(f"{name:24}{value:>10}")
    print(json.dumps({"benchmark": "bots", **vars(options), **figures}))


if __name__ == "__main__":
    main()
