"""A whole world under `paddock up`."""

import os
import signal
import subprocess
import time
from functools import partial
from itertools import pairwise

from . import database
from .api import Api
from .paths import BIN
from .player import Player
from .ports import free_port
from .programs import assert_no_faults, descendants, environment, freeze, is_running, signal_all
from .waiting import PATIENCE_S, wait_until

SERVICES = ("accounts", "inventory", "pals", "quests", "crafting", "world", "social")


class World:
    """`arguments` go to `paddock up`, and `variables` to it and every process that it starts.

    `api` makes requests with no token, and `admin` with the admin's, on the admin port. Both go
    to the first gateway; `ports` and `urls` have every gateway's.
    """

    def __init__(self, folder, *arguments, ca_file=None, **variables):
        self.data = folder / "data"
        self.log_path = folder / "up.log"
        gateways = int(dict(pairwise(arguments)).get("--gateways", 1))
        self.port = free_port(gateways)
        self.ports = [self.port + 2 * index for index in range(gateways)]
        self.urls = [f"{'https' if ca_file else 'http'}://127.0.0.1:{port}" for port in self.ports]
        self.url = self.urls[0]
        self.api = Api(self.port, ca_file=ca_file)
        self.process = None
        self._arguments = ["--data", self.data, "--port", self.port, *arguments]
        self._variables = variables

    def start(self, *arguments):
        """Starts it, also after a stop or a kill, and waits until it is ready.

        `arguments` are added for this start alone. `start_s` is how soon a player could join.
        """
        began = time.monotonic()
        with open(self.log_path, "ab") as log:
            self.process = subprocess.Popen(
                [BIN / "paddock", "up", *map(str, [*self._arguments, *arguments])],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=environment(**self._variables),
            )
        self._wait_for(self._takes_players)
        self.start_s = time.monotonic() - began
        self.wait_until_ready()
        token = (self.data / "admin-token").read_text().strip()
        self.admin = Api(self.port + 1, token, self.api.ca_file)

    def wait_until_ready(self):
        """Waits until every process says that it is ready.

        A gateway's word alone is up to a second old, and holds with one replica of each service.
        """
        for path in (self.data / "run").glob("*.pid"):
            if path.stem.startswith((*SERVICES, "sim-node")):
                self._wait_for(partial(self._is_ready, path.stem))
        self._wait_for(self._takes_players)

    def _is_ready(self, name):
        return (self.data / "run" / f"{name}.health").exists() and self.health(name).is_ready()

    def _takes_players(self):
        return self.api.is_ready() and all(Api(port).is_ready() for port in self.ports[1:])

    def _wait_for(self, is_ready):
        def ready():
            assert self.process.poll() is None, self.log()
            return is_ready()

        wait_until(ready, f"the world to be ready (see {self.log_path})")

    def log(self):
        """All that its processes have printed."""
        return self.log_path.read_text(errors="replace")

    def run_file(self, name):
        """A file of the run folder: NAME.pid, NAME.health, NAME.bus or database-url."""
        return (self.data / "run" / name).read_text().strip()

    def pid(self, name):
        """The id of "gateway", "sim-node-1", "postgres", a service, or a replica: "world-2"."""
        return int(self.run_file(f"{name}.pid"))

    def health(self, name):
        """A client for the health and metrics port of a service or sim-node."""
        return Api(int(self.run_file(f"{name}.health").rpartition(":")[2]))

    @property
    def database_url(self):
        """Of its private database."""
        return self.run_file("database-url")

    def sql(self, statement, *parameters):
        """Runs a statement on its private database."""
        return database.query(self.database_url, statement, *parameters)

    def new_player(self, device_id=None):
        """Signs in a new guest, or that of the device."""
        return Player(self, device_id)

    def spawn(self, zone, kind, type, position, **more):
        """Has the admin make an entity, and returns its id."""
        body = {"kind": kind, "type": type, "position": position, **more}
        return self.admin.post(f"/admin/v1/zones/{zone}/entities", body).ok()["id"]

    def entities(self, zone, **fields):
        """The zone's entities that have these values."""
        listing = self.admin.get(f"/admin/v1/zones/{zone}/entities").ok()["entities"]
        return [each for each in listing if fields.items() <= each.items()]

    def zones(self):
        """What the admin API says of each zone, by name."""
        return {each["zone"]: each for each in self.admin.get("/admin/v1/zones").ok()["zones"]}

    def nodes(self):
        """What the admin API says of each process, by name."""
        return {each["name"]: each for each in self.admin.get("/admin/v1/nodes").ok()["nodes"]}

    def audit(self):
        """The audit's report, once no outbox row is pending."""

        def settled():
            response = self.admin.get("/admin/v1/audit")
            return response.status == 200 and response.json["pending"] == 0 and response.json

        return wait_until(settled, "the outboxes to empty", interval_s=0.25)

    def assert_audit_clean(self):
        """Fails unless the audit finds nothing."""
        report = self.audit()
        assert report["ok"] and report["problems"] == [], report

    def kill(self, name):
        """SIGKILLs one process, and waits until `paddock up` has started it again."""
        killed = self.pid(name)
        os.kill(killed, signal.SIGKILL)
        wait_until(lambda: self.pid(name) != killed, f"{name} to be restarted")

    def kill_everything(self):
        """SIGKILLs `paddock up` and every process below it, PostgreSQL's too."""
        freeze(self.process.pid)
        pids = descendants(self.process.pid)
        signal_all(pids, signal.SIGKILL)
        self.process.kill()
        self.process.wait()
        wait_until(lambda: not any(map(is_running, pids)), "every process to be gone")

    def stop(self, how=signal.SIGTERM):
        """Asks it to stop, and returns its exit status."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_S)

    def close(self):
        """Stops it if it runs, and fails if any of its processes met a fault."""
        if self.process is None:
            return
        if self.process.poll() is None:
            assert self.stop() == 0, self.log()[-4000:]
        assert_no_faults(self.log())
