"""Can one small machine host 250 private worlds at once, and store 100,000 more?"""

import argparse
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from harness.raw_client import RawClient
from harness.spec_client import SpecClient
from harness.waiting import wait_until
from harness.world import SERVICES, World
from harness.worlds import Resident, new_owner
from measuring.metrics import MILLISECONDS, read_metrics, tick_figures
from measuring.private_worlds import BOTS_IN_A_WORLD, make_world
from measuring.report import Target, report
from measuring.swarm import SIGN_INS_AT_ONCE, running_swarm
from measuring.usage import read_usage, server_processes
from measuring.worlds import running_world

PLAYING_TARGETS = {
    "ticks_per_s": Target(at_least=29.9),
    "input_delay_p99_ms": Target(at_most=100),
    "server_cores": Target(at_most=1.1),
    "memory_mb": Target(at_most=800),
    "join_p99_ms": Target(at_most=500),
    "recovery_s": Target(at_most=10),
}
STORED_TARGETS = {"idle_growth": Target(at_most=1.2), "join_growth": Target(at_most=1.2)}
WARM_UP_S = 20
JOINS = 100
SETTLING_S = 10  # for zones to unload, and the database to finish what a bulk insert began
SEEN_BY_BOTS = (
    *("connected", "in_view", "snapshots_per_s", "input_delay_ms", "input_delay_p99_ms"),
    *("hits", "kills", "captured", "picked_up", "jobs_started", "orders_done", "orders_failed"),
)


def time_join(resident: Resident) -> float:
    """From asking for a ticket to the first snapshot, in ms."""
    began = time.monotonic()
    with RawClient(resident.post("/v1/join").ok()) as session:
        SpecClient(session.connect()).wait_for_join()
        return MILLISECONDS * (time.monotonic() - began)


def time_joins(world: World) -> list[float]:
    """Of worlds that are not loaded, one after another. Sorted."""
    return sorted(time_join(new_owner(world)) for _ in range(JOINS))


def time_recovery(world: World, count: int) -> float:
    """From the sim-node's death until it has all the players again."""
    began = time.monotonic()
    world.kill("sim-node-1")

    def players() -> float:
        with suppress(OSError):
            return read_metrics(world.health("sim-node-1")).total("paddock_players")
        return 0

    wait_until(lambda: players() >= count, "the players to be back")
    return time.monotonic() - began


def measure_play(world: World, arguments: list[object], count: int, seconds: float) -> dict:
    """The steady state, with no joins or faults among the bots' figures."""
    node = world.health("sim-node-1")
    with running_swarm(world, count, *arguments, "--warm-up", WARM_UP_S) as summary:
        usage, ticks = read_usage(world), read_metrics(node)
        time.sleep(seconds)
        final_usage, ticks = read_usage(world), read_metrics(node) - ticks
        zones = sum(each["state"] == "running" for each in world.zones().values())
    cores = final_usage.cores_since(usage)
    return {
        "zones": zones,
        **{name: summary[name] for name in SEEN_BY_BOTS},
        **tick_figures(ticks, final_usage.time - usage.time),
        "gateway_cores": cores["gateway"],
        "sim_node_cores": cores["sim-node-1"],
        "postgres_cores": cores["postgres"],
        "services_cores": sum(cores[name] for name in SERVICES),
        "server_cores": sum(cores.values()),
        "memory_mb": final_usage.our_memory_mb(),
    }


def bench_playing(worlds: int, seconds: float) -> None:
    """Measures the bots at play. They then play again, through the joins and the fault."""
    count = worlds * BOTS_IN_A_WORLD
    with running_world() as world, tempfile.NamedTemporaryFile("w") as listing:
        with ThreadPoolExecutor(SIGN_INS_AT_ONCE) as pool:
            for residents in pool.map(lambda number: make_world(world, number), range(worlds)):
                print(*(each.id for each in residents), sep="\n", file=listing, flush=True)
        arguments: list[object] = ["--scenario", "world", "--players", listing.name]
        figures = measure_play(world, arguments, count, seconds)
        with running_swarm(world, count, *arguments):
            joins = time_joins(world)
            figures["recovery_s"] = time_recovery(world, count)
    figures |= {"join_ms": statistics.median(joins), "join_p99_ms": joins[JOINS * 99 // 100 - 1]}
    report("worlds", figures, PLAYING_TARGETS)


def scheduled_s(world: World) -> float:
    """CPU time so far, by the scheduler's count: an idle world uses too little for clock ticks."""
    nanoseconds = 0
    for pids in server_processes(world).values():
        for pid in pids:
            with suppress(FileNotFoundError, ProcessLookupError):
                for thread in Path(f"/proc/{pid}/task").iterdir():
                    nanoseconds += int((thread / "schedstat").read_text().split()[0])
    return nanoseconds / 1e9


def measure_idle(world: World, seconds: float) -> tuple[float, float]:
    """The median join in ms, and then the cores that are used once every zone has unloaded."""
    join_ms = statistics.median(time_joins(world))
    time.sleep(SETTLING_S)
    before = scheduled_s(world)
    time.sleep(seconds)
    return join_ms, (scheduled_s(world) - before) / seconds


def bench_stored(worlds: int, seconds: float) -> None:
    """Compares a cluster before and after it has stored the worlds."""
    script = (Path(__file__).parent / "measuring/stored_worlds.sql").read_text()
    with running_world(PADDOCK_ZONE_UNLOAD_S="1") as world:
        join_ms, idle_cores = measure_idle(world, seconds)
        world.sql(script % {"count": worlds})
        world.sql("VACUUM ANALYZE")
        world.sql("CHECKPOINT")
        stored_join_ms, stored_idle_cores = measure_idle(world, seconds)
    figures = {
        "join_ms": join_ms,
        "stored_join_ms": stored_join_ms,
        "join_growth": stored_join_ms / join_ms,
        "idle_millicores": 1000 * idle_cores,
        "stored_idle_millicores": 1000 * stored_idle_cores,
        "idle_growth": stored_idle_cores / idle_cores,
    }
    report("worlds", figures, STORED_TARGETS)


def main() -> None:
    """Runs one of the two parts."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--worlds", type=int, default=250)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--stored", type=int, metavar="WORLDS", help="store these, and play none")
    options = parser.parse_args()
    if options.stored:
        bench_stored(options.stored, options.seconds)
    else:
        bench_playing(options.worlds, options.seconds)


if __name__ == "__main__":
    main()
