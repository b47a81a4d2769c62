"""Running the programs under test, and noticing when they go wrong."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from .paths import BIN
from .waiting import PATIENCE_S, wait_until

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


def _status(pid):
    """(state, parent's id), or None for a process that is gone."""
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except (FileNotFoundError, ProcessLookupError):
        return None
    return state, int(parent)


def is_running(pid):
    """Whether the process exists and is not merely waiting to be reaped."""
    status = _status(pid)
    return status is not None and status[0] != "Z"


def descendants(ancestor):
    """The ids of every process below `ancestor`."""
    statuses = {int(entry): _status(entry) for entry in os.listdir("/proc") if entry.isdigit()}
    found = [ancestor]
    for parent in found:
        found += [pid for pid, status in statuses.items() if status and status[1] == parent]
    return found[1:]


def signal_all(pids, how):
    """Signals those of the processes that still exist."""
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, how)


def _stands_still(pid):
    """Whether each of its threads is stopped or over."""
    try:
        statuses = [_status(thread) for thread in os.listdir(f"/proc/{pid}/task")]
    except (FileNotFoundError, ProcessLookupError):
        return True
    return all(status is None or status[0] in "TZ" for status in statuses)


def freeze(*pids):
    """SIGSTOPs them, and waits for that: threads run on until one has taken the signal."""
    signal_all(pids, signal.SIGSTOP)
    wait_until(lambda: all(map(_stands_still, pids)), f"{pids} to stand still")


@contextmanager
def frozen(*pids):
    """Keeps them frozen for the length of the block."""
    try:
        freeze(*pids)
        yield
    finally:
        signal_all(pids, signal.SIGCONT)
