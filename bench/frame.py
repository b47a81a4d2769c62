"""A frame's CPU time in the SDK, with 500 running players in view: an update, and a walk."""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path

from harness.pack import Pack
from harness.paths import BIN, ROOT
from harness.sdk import Dotnet, Mono, run
from measuring.report import Target, report
from measuring.swarm import running_swarm, scatter_bots
from measuring.worlds import running_world

ZONE = "sandbox"
SIDE_M = 50  # so that each is always in view
FRAMES_PER_S = 60
WARM_UP_FRAMES = 3 * FRAMES_PER_S  # for the join, and for .NET to optimise
US_PER_MS = 1000


def frame_figures(name: str, output: str, count: int) -> dict[str, float]:
    """The means, since only every other frame has a snapshot, and the 99th percentile."""
    frames = [list(map(float, line.split())) for line in output.splitlines()[WARM_UP_FRAMES:]]
    updates, walks, seen = zip(*frames)
    assert min(seen) >= count, f"{name} had only {min(seen)} in view"
    whole = [update + walk for update, walk in zip(updates, walks)]
    return {
        f"{name}_frame_ms": statistics.mean(whole) / US_PER_MS,
        f"{name}_walk_ms": statistics.mean(walks) / US_PER_MS,
        f"{name}_median_ms": statistics.median(whole) / US_PER_MS,
        f"{name}_p99_ms": statistics.quantiles(whole, n=100)[-1] / US_PER_MS,
    }


def main() -> None:
    """In C, on Mono, and on .NET if `dotnet` is on PATH."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=10, help="for each language")
    options = parser.parse_args()

    def resize(pack: Pack) -> None:
        pack.set(f"maps/{ZONE}", "size_m", SIDE_M)

    figures: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder, running_world(change_pack=resize) as world:
        games: dict[str, tuple[list[Path], dict[str, str]]] = {
            "c": ([BIN / "paddock-bench-frame_walk"], {})
        }
        for name, runtime in {"mono": Mono, "dotnet": Dotnet}.items():
            if shutil.which(name):
                csharp = runtime(Path(folder) / name)
                command = csharp.program("FrameWalk", ROOT / "bench/frame_walk/FrameWalk.cs")
                games[name] = (command, csharp.variables)
        scatter_bots(world, options.count - 1, ZONE, SIDE_M)
        player = world.new_player()
        player.teleport(ZONE, [0, 0, 0])
        arguments = (world.url, player.device_id, WARM_UP_FRAMES + options.seconds * FRAMES_PER_S)
        with running_swarm(world, options.count - 1, "--scenario", "crowd"):
            for name, (command, variables) in games.items():
                figures |= frame_figures(
                    name, run(*command, *arguments, **variables), options.count
                )
    limits = {name: 0.1 if name == "c" else 0.2 for name in games}
    report(
        "frame", figures, {f"{name}_frame_ms": Target(at_most=ms) for name, ms in limits.items()}
    )


if __name__ == "__main__":
    main()
