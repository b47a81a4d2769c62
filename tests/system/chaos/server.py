"""One process that can be stopped, killed and frozen."""

import signal
import subprocess
from contextlib import contextmanager

from harness.programs import descendants, freeze, is_running, signal_all
from harness.waiting import PATIENCE_S, wait_until


class Server:
    """One process, with its children. `mishaps` lists each end that no signal of ours explains."""

    def __init__(self, name, command, log_path, **options):
        self.name = name
        self.mishaps = []
        self._command = [str(part) for part in command]
        self._log_path = log_path
        self._options = options

    def start(self):
        with open(self._log_path, "ab") as log:
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self._options
            )

    def _freeze(self):
        """The parent first, so that it starts no child unseen. Returns all their ids."""
        if self._process.poll() is not None:
            return []
        freeze(self._process.pid)
        children = descendants(self._process.pid)
        signal_all(children, signal.SIGSTOP)
        return [self._process.pid, *children]

    def sudden_end(self):
        """A list that says so, if it is gone."""
        status = self._process.poll()
        return [] if status is None else [f"{self.name} ended by itself, with status {status}"]

    def all_mishaps(self):
        return self.mishaps + self.sudden_end()

    def stop(self, how):
        if ended := self.sudden_end():
            self.mishaps += ended
            return
        pids = self._freeze() if how == signal.SIGKILL else [self._process.pid]
        signal_all(pids, how)
        try:
            status = self._process.wait(PATIENCE_S)
        except subprocess.TimeoutExpired:
            self.mishaps.append(f"{self.name} ignored {how.name}")
            return self.stop(signal.SIGKILL)
        wait_until(lambda: not any(map(is_running, pids)), f"{self.name} to be gone")
        if status not in (0, -how):
            self.mishaps.append(f"{self.name} answered {how.name} with status {status}")

    @contextmanager
    def stopped(self, how):
        self.stop(how)
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        pids = self._freeze()
        try:
            yield
        finally:
            signal_all(pids, signal.SIGCONT)
