"""A run of `paddock bots` against a world, measured from both sides."""

import json
import random
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from harness.paths import BIN
from harness.world import World

from .metrics import Reading, read_metrics
from .usage import read_usage

SEED = 1
SIGN_INS_AT_ONCE = 16
SETTLING_S = 3  # for everyone's first snapshots, which carry whole entities


@dataclass
class SwarmRun:
    """What happened in `seconds`, which began once all had joined."""

    seconds: float
    summary: dict[str, float]  # the bots' own
    cores: dict[str, float]  # by process
    memory_mb: float  # of all our processes, at the end
    node: Reading
    gateway: Reading


def scatter_bots(world: World, count: int, zone: str, side_m: float) -> list[str]:
    """Has the bots of `run_swarm` start anywhere in a square around the origin. Returns ids."""
    dice = random.Random(SEED)
    places = [[(dice.random() - 0.5) * side_m for _ in "xz"] for _ in range(count)]

    def place(number: int) -> str:
        device = {"device_id": f"paddock-bot-{SEED}-{number:04}"}
        player = world.api.post("/v1/sessions/device", device).ok()["player_id"]
        x, z = places[number]
        move = {"zone": zone, "position": [x, 0, z]}
        world.admin.post(f"/admin/v1/players/{player}/teleport", move).ok()
        return str(player)

    with ThreadPoolExecutor(SIGN_INS_AT_ONCE) as pool:
        return list(pool.map(place, range(count)))


@contextmanager
def running_swarm(
    world: World, count: int, *arguments: object, seed: int = SEED
) -> Iterator[dict[str, float]]:
    """Begins once the bots are all in. What it gives holds their summary after the block."""
    command = [str(BIN / "paddock"), "bots", "--url", world.url, "--seed", str(seed)]
    command += ["--count", str(count), "--seconds", "0", *map(str, arguments)]
    summary: dict[str, float] = {}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bots:
        assert bots.stdout
        try:
            started = json.loads(bots.stdout.readline())
            assert started["joined"] == count, started
            yield summary
        finally:
            bots.send_signal(signal.SIGTERM)
        summary.update(json.loads(bots.stdout.readlines()[-1]))


def run_swarm(
    world: World,
    count: int,
    scenario: str,
    seconds: float,
    warm_up_s: float = SETTLING_S,
    before_leaving: Callable[[], None] = lambda: None,
) -> SwarmRun:
    """Runs the bots until they have been measured for `seconds`."""
    node = world.health("sim-node-1")
    with running_swarm(world, count, "--scenario", scenario, "--warm-up", warm_up_s) as summary:
        usage, ticks, packets = read_usage(world), read_metrics(node), read_metrics(world.admin)
        time.sleep(seconds)
        final_usage = read_usage(world)
        ticks = read_metrics(node) - ticks
        packets = read_metrics(world.admin) - packets
        before_leaving()
    return SwarmRun(
        seconds=final_usage.time - usage.time,
        summary=summary,
        cores=final_usage.cores_since(usage),
        memory_mb=final_usage.our_memory_mb(),
        node=ticks,
        gateway=packets,
    )
