"""Waiting on conditions."""

import time

PATIENCE_S = 60
POLL_INTERVAL_S = 0.05


def wait_until(condition, what="the condition", timeout=PATIENCE_S):
    """Calls `condition` until it gives something true, and returns that."""
    deadline = time.monotonic() + timeout
    while True:
        result = condition()
        if result:
            return result
        assert time.monotonic() < deadline, f"waited {timeout} s for {what}"
        time.sleep(POLL_INTERVAL_S)
