"""Waiting on conditions."""

import time
from contextlib import closing, contextmanager
from contextvars import ContextVar

PATIENCE_S = 60
POLL_INTERVAL_S = 0.05
LONGEST_POLL_INTERVAL_S = 1
REST_PER_WORK = 5

_kept = ContextVar("connections that the present wait keeps open", default=None)


def wait_until(condition, what="the condition", timeout=PATIENCE_S, interval_s=POLL_INTERVAL_S):
    """Calls `condition` until it gives something true, and returns that.

    One that costs this thread much is called less often, to leave the cores to what it waits for.
    """
    deadline = time.monotonic() + timeout
    token = _kept.set({})
    try:
        began = time.thread_time()
        while not (result := condition()):
            assert time.monotonic() < deadline, f"waited {timeout} s for {what}"
            rest_s = min(REST_PER_WORK * (time.thread_time() - began), LONGEST_POLL_INTERVAL_S)
            time.sleep(max(interval_s, rest_s))
            began = time.thread_time()
        return result
    finally:
        for connection in _kept.get().values():
            connection.close()
        _kept.reset(token)


@contextmanager
def connected(connect, address):
    """Gives `connect(address)`. The polls of one wait share it, for as long as it works."""
    kept = _kept.get()
    if kept is None:
        with closing(connect(address)) as connection:
            yield connection
        return
    if address not in kept:
        kept[address] = connect(address)
    try:
        yield kept[address]
    except Exception:
        kept.pop(address).close()
        raise
