"""Running the programs under test, and noticing when they go wrong."""

import os
import re
import subprocess
from pathlib import Path

from .paths import BIN
from .waiting import PATIENCE_S

FAULT = re.compile(r"\w+Sanitizer|runtime error:|assertion failed")


def environment(**extra):
    """This process's environment without any Paddock option, plus `extra`."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PADDOCK_")}
    return kept | extra


def assert_no_faults(output):
    """Fails if `output` holds a sanitizer's report or a failed assertion."""
    fault = FAULT.search(output)
    assert not fault, output[max(fault.start() - 200, 0) : fault.start() + 4000]


def run_paddock(*arguments, timeout=PATIENCE_S, **options):
    """Runs `paddock` to its end, and returns the CompletedProcess with its output as text."""
    options.setdefault("env", environment())
    command = [BIN / "paddock", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=timeout, **options)
    assert_no_faults(result.stderr)
    return result


def is_running(pid):
    """Whether the process exists and is not merely waiting to be reaped."""
    try:
        status = Path(f"/proc/{pid}/stat").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False
    return status.rpartition(")")[2].split()[0] != "Z"


def descendants(pid):
    """The ids of every process below `pid`."""
    children = []
    for task in Path(f"/proc/{pid}/task").glob("*/children"):
        try:
            children += map(int, task.read_text().split())
        except (FileNotFoundError, ProcessLookupError):
            continue
    return children + [below for child in children for below in descendants(child)]
