"""The command line of scripts/chaos."""

import argparse
import json
import math
import os
import shutil
import signal
import sys
import tempfile
import textwrap
from pathlib import Path

from .postgres import DatabaseOptions
from .run import run_chaos

DEFAULT_SECONDS = 60


def positive(text):
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def read_arguments():
    parser = argparse.ArgumentParser(
        "scripts/chaos", description="Breaks a world full of bots, and checks that nothing is lost."
    )
    parser.add_argument("--seed", type=int, default=1, help="fixes the faults and their times")
    parser.add_argument(
        "--seconds", type=positive, help="how long faults come; 60 if neither is given"
    )
    parser.add_argument(
        "--faults", type=positive, help="how many come at most, at about one a second"
    )
    parser.add_argument("--bots", type=positive, default=16)
    parser.add_argument("--keep", action="store_true", help="keep the logs of a run that passes")
    parser.add_argument(
        "--power-cuts", action="store_true", help="also cut the power of PostgreSQL's disk; as root"
    )
    parser.add_argument(
        "--failovers", action="store_true", help="also fail over to a synchronous standby"
    )
    parser.add_argument(
        "--unsafe",
        action="store_true",
        help="turn fsync off for power cuts, and make the standby asynchronous: expect losses",
    )
    arguments = parser.parse_args()
    if arguments.power_cuts and os.geteuid() != 0:
        parser.error("--power-cuts mounts a file system, which needs root")
    if arguments.unsafe and not (arguments.power_cuts or arguments.failovers):
        parser.error("--unsafe needs --power-cuts or --failovers")
    if not arguments.seconds:
        arguments.seconds = math.inf if arguments.faults else DEFAULT_SECONDS
    return arguments


def print_report(report):
    for heading in "faults", "targets", "acknowledged", "among them", "slack":
        counts = report[heading]
        total = "" if heading in ("among them", "slack") else f" ({sum(counts.values())})"
        listing = ", ".join(f"{name}={count}" for name, count in counts.items())
        print(textwrap.fill(f"{heading}{total}: {listing}", 100, subsequent_indent="    "))
    for plant, reports in report["plants_caught"].items():
        print(f"planted a {plant}; the checker said: {next(iter(reports), 'nothing')}")
    print("\n".join(report["problems"]) or "nothing lost, nothing doubled, nothing stuck")
    print(json.dumps(report))


def main():
    arguments = read_arguments()
    # A shell has a background job ignore the last two, and so would PostgreSQL while it starts.
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, signal.default_int_handler)
    folder = Path(tempfile.mkdtemp(prefix="paddock-chaos-"))
    print(f"the logs and the bots' record are in {folder}", file=sys.stderr)
    options = DatabaseOptions(arguments.power_cuts, arguments.failovers, arguments.unsafe)
    limits = arguments.seconds, arguments.faults
    report = run_chaos(folder, arguments.seed, arguments.bots, *limits, options)
    print_report(report)
    if not report["problems"] and not arguments.keep:
        shutil.rmtree(folder)
    return 1 if report["problems"] else 0


sys.exit(main())
