"""Testing services by themselves: starting them, and calling their methods over the bus.

with Cluster(database_url, "world", "pals") as cluster:
    party = cluster.call("pals.get", subject=7).ok()
    assert cluster.call("pals.capture", claim, subject=7, op="first").refusal == ""
"""

import itertools
import json
import secrets
import shutil
import signal
import subprocess
import tempfile
import threading
import uuid
from collections import Counter
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path

from . import database
from .api import Api
from .paths import BIN, CONTENT
from .programs import assert_no_faults, environment
from .waiting import PATIENCE_S, wait_until


@dataclass
class Reply:
    """An answer. `refusal` is a code, and empty for a success."""

    refusal: str
    detail: str
    body: dict | None

    def ok(self):
        """The body of what must have been a success."""
        assert not self.refusal, f"{self.refusal}: {self.detail}"
        return self.body


class Peer:
    """A process on the bus that calls others. `notices` has the (method, body) of each it got."""

    def __init__(self, address):
        self.address = address
        self.notices = []
        self._tags = itertools.count(1)
        self._futures = {}
        self._process = subprocess.Popen(
            [BIN / "paddock-test-call", address],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in map(json.loads, self._process.stdout):
            if "notice" in line:
                self.notices.append((line["notice"], line["body"]))
            else:
                self._futures.pop(line.pop("tag")).set_result(Reply(**line))

    def latest_views(self):
        """The first view of the last push, by method. Other notices are left out."""
        return {method: body["views"][0] for method, body in list(self.notices) if "views" in body}

    def latest_versions(self):
        """The version that was last pushed, whole or as a delta, by (service, subject)."""
        services = {"sim.characters_changed": "inventory", "sim.stations_changed": "crafting"}
        versions = {}
        for method, body in list(self.notices):
            for view in body.get("views", []) + body.get("deltas", []):
                subject = next(iter(view.values()))
                versions[body.get("service") or services.get(method), subject] = view["version"]
        return versions

    def send(self, address, method, body=None, subject=0, op=None, fence=None, **more):
        """Starts a call, and returns a Future of its Reply. Fields left out of `body` are zero.

        `op` is a key, or (caller, key); each call gets a new one by default. `fence` is (zone,
        epoch). `more` may have `world`, `recall` and `timeout_s`, and for an effect `sender` and
        `number`.
        """
        caller, key = op if isinstance(op, tuple) else ("test", op or uuid.uuid4().hex)
        envelope = {"subject": str(subject), "op": {"caller": caller, "key": key}}
        envelope["recall"] = more.pop("recall", False)
        if "world" in more:
            envelope["world"] = more.pop("world")
        if fence:
            envelope["fence"] = {"zone": fence[0], "epoch": fence[1]}
        tag = next(self._tags)
        future = self._futures[tag] = Future()
        line = {"tag": tag, "address": address, "method": method, "timeout_s": PATIENCE_S}
        line |= {"envelope": envelope, "body": body or {}} | more
        self._process.stdin.write(json.dumps(line) + "\n")
        self._process.stdin.flush()
        return future

    def close(self):
        """Ends it."""
        self._process.stdin.close()
        assert self._process.wait(PATIENCE_S) == 0


class Cluster:
    """Some services on one database, and a Peer. Include "world" if they must find each other."""

    def __init__(self, database_url, *services, content=CONTENT):
        self.database_url = database_url
        self.folder = Path(tempfile.mkdtemp(prefix="paddock-bus-"))
        self.processes = {}
        self._services = services
        self._content = content
        self._key = secrets.token_hex(32)
        self._effect_numbers = Counter()

    def __enter__(self):
        self.peer = Peer(self.address("peer"))
        try:
            for service in self._services:
                self.launch(service)
            self.wait_until_ready(*self._services)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        running = [name for name, process in self.processes.items() if process.poll() is None]
        statuses = {name: self.stop(name) for name in sorted(running, key="world".__eq__)}
        self.peer.close()
        logs = "".join(map(self.log, self.processes))
        shutil.rmtree(self.folder)
        assert_no_faults(logs)
        assert not any(statuses.values()), f"{statuses}: {logs[-4000:]}"

    def address(self, name):
        """Where the process of that name listens."""
        return f"ipc://{self.folder}/{name}.sock"

    def launch(self, name, *arguments, program=None, **variables):
        """Starts `paddock-NAME`, or `program` under that name, without waiting."""
        health_file = self.folder / f"{name}.health"
        health_file.unlink(missing_ok=True)
        flags = {
            "name": name,
            "content": self._content,
            "content-revision": secrets.token_hex(8),
            "bus-listen": self.address(name),
            "world-bus": self.address("world"),
            "cluster-key": self._key,
            "health-listen": "127.0.0.1:0",
            "health-address-file": health_file,
            "database-url": self.database_url,
        }
        command = [BIN / (program or f"paddock-{name}")]
        command += [f"--{flag}={value}" for flag, value in flags.items()] + list(arguments)
        with open(self.folder / f"{name}.log", "ab") as log:
            self.processes[name] = subprocess.Popen(
                command, stdout=log, stderr=log, env=environment(**variables)
            )

    def log(self, name):
        """All that the process has printed, over its restarts too."""
        return (self.folder / f"{name}.log").read_text(errors="replace")

    def health(self, name):
        """A client for its health and metrics port."""
        return Api(int((self.folder / f"{name}.health").read_text().rpartition(":")[2]))

    def is_ready(self, name):
        """Whether its /readyz says so. It must be running."""
        assert self.processes[name].poll() is None, self.log(name)
        return (self.folder / f"{name}.health").exists() and self.health(name).is_ready()

    def wait_until_ready(self, *names):
        """Waits for each."""
        wait_until(lambda: all(map(self.is_ready, names)), f"{names} to be ready")

    def stop(self, name, how=signal.SIGTERM):
        """Signals the process, and returns its exit status."""
        self.processes[name].send_signal(how)
        return self.processes[name].wait(PATIENCE_S)

    def send(self, method, body=None, to=None, **envelope):
        """As Peer.send, to the process named `to`, or else named after the method's receiver."""
        address = self.address(to or method.partition(".")[0])
        return self.peer.send(address, method, body, **envelope)

    def call(self, method, body=None, **options):
        """The same, and waits for the Reply."""
        return self.send(method, body, **options).result(2 * PATIENCE_S)

    def subscribe(self, to, subject, cancel=False):
        """Has the peer follow the subject's view at the process of that name, for a few seconds."""
        changes = [{"subject": str(subject), "cancel": cancel}]
        self.call("service.subscribe", {"changes": changes}, to=to).ok()

    def effect(self, method, body, subject, **more):
        """Delivers an effect as the next from a sender of its own, and waits until it applies."""
        line = method.partition(".")[0], subject
        self._effect_numbers[line] += 1
        number = self._effect_numbers[line]
        self.call(method, body, subject=subject, sender="test", number=number, **more).ok()

    def sql(self, statement, *parameters):
        """Runs a statement on the database."""
        return database.query(self.database_url, statement, *parameters)

    def wait_until_delivered(self):
        """Waits until every outbox is empty."""
        schemas = self.sql("SELECT schemaname FROM pg_tables WHERE tablename = 'outbox'")
        rows = " UNION ALL ".join(
            f"SELECT '{schema}', method, subject, number FROM {schema}.outbox"
            for (schema,) in schemas
        )
        try:
            wait_until(lambda: not self.sql(rows), "the outboxes to empty")
        except AssertionError as error:
            logs = "".join(f"\n{name}:\n{self.log(name)[-1500:]}" for name in self.processes)
            sessions = self.sql("SELECT application_name, state, wait_event FROM pg_stat_activity")
            raise AssertionError(f"{error}: {self.sql(rows)}\n{sessions}{logs}") from None
