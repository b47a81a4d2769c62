"""Driving `paddock play`."""

import json
import subprocess
import tempfile
import threading
import time

from .paths import BIN
from .programs import assert_no_faults, environment
from .waiting import PATIENCE_S, wait_until

COMMAND_PATIENCE_S = 180


class Play:
    """One running client. `lines` is all that it has printed, `line_times` when, and `joined` its
    first event."""

    def __init__(self, url, device_id, *arguments):
        self.lines = []
        self.line_times = []
        self._answered = 0
        self._errors = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen(
            [BIN / "paddock", "play", "--url", url, "--device", device_id, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            env=environment(),
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        try:
            self.joined = self.wait_for_event("joined")
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, error_type, *_):
        if error_type is None and self.process.returncode is None:
            self.leave()
        self.kill()

    def _read(self):
        for line in self.process.stdout:
            self.line_times.append(time.monotonic())
            self.lines.append(json.loads(line))

    def errors(self):
        """What it has written to standard error."""
        self._errors.seek(0)
        return self._errors.read()

    def _wait_for(self, find, what, timeout=PATIENCE_S):
        def found():
            ended = not self._reader.is_alive()
            result = find()
            assert result or not ended, f"play ended before {what}: {self.errors()}"
            return result

        return wait_until(found, what, timeout)

    def events(self, name, /, **fields):
        """The events so far that have this name and these values."""
        wanted = (fields | {"event": name}).items()
        return [line for line in list(self.lines) if wanted <= line.items()]

    def wait_for_event(self, name, /, count=1, **fields):
        """Waits until `count` such events have come since the start, and returns the last."""
        found = self._wait_for(lambda: self.events(name, **fields)[count - 1 :], f"event {name}")
        return found[-1]

    def send(self, verb, **arguments):
        """Sends a command without waiting."""
        self.process.stdin.write(json.dumps({"do": verb, **arguments}) + "\n")
        self.process.stdin.flush()

    def next_done(self):
        """Waits for the `done` of the oldest command whose `done` has not been taken."""

        def unanswered():
            return [line for line in list(self.lines) if "done" in line][self._answered :]

        done = self._wait_for(unanswered, "a command to be done", COMMAND_PATIENCE_S)[0]
        self._answered += 1
        return done

    def attempt(self, verb, **arguments):
        """Runs a command, and returns its `done`."""
        self.send(verb, **arguments)
        return self.next_done()

    def do(self, verb, **arguments):
        """Runs a command that must succeed, and returns its `done`."""
        done = self.attempt(verb, **arguments)
        assert done["ok"], f"{verb} {arguments}: {done}"
        return done

    def time(self, verb, code="", **arguments):
        """Runs a command that must end with that code, and returns the seconds until its `done`."""
        began = time.monotonic()
        done = self.attempt(verb, **arguments)
        assert done.get("code", "") == code, f"{verb} {arguments}: {done}"
        return self.time_of(done) - began

    def time_of(self, line):
        """When it printed that one of its `lines`."""
        return next(at for at, each in zip(self.line_times, self.lines) if each is line)

    def seen(self, **fields):
        """The entities that it sees now and that have these values."""
        return [each for each in self.do("look")["entities"] if fields.items() <= each.items()]

    def wait_to_see(self, **fields):
        """The same, once there is one. A snapshot may come later than the answer to its cause."""
        return wait_until(lambda: self.seen(**fields), f"{fields} to be in view")

    def open_trade(self, other):
        """Has the two invite each other."""
        for host, guest in (self, other), (other, self):
            host.do("trade", target=guest.events("joined")[-1]["entity"])

    def leave(self):
        """Ends its input, and returns its exit status."""
        self.process.stdin.close()
        status = self.process.wait(PATIENCE_S)
        assert_no_faults(self.errors())
        return status

    def kill(self):
        """Ends it with no goodbye."""
        self.process.kill()
        self.process.wait()
