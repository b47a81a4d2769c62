"""Two of every process and one PostgreSQL, with a link in front of all that listens."""

import itertools
import random
import secrets
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

from harness import database
from harness.api import Api
from harness.paths import BIN
from harness.programs import FAULT, descendants, environment, freeze, is_running, signal_all
from harness.waiting import PATIENCE_S, wait_until
from harness.world import SERVICES

from .links import LOOPBACK, TcpLink, UdpLink

ROLES = (*SERVICES, "sim-node", "gateway")
NAMES = {f"{role}-{number}": role for role in ROLES for number in (1, 2)}

# Apart from harness.ports, whose users would take the port of a process that is down.
PORT_BLOCKS = range(10000, 20000, 50)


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
                self._command, stdin=subprocess.DEVNULL, stderr=log, **self._options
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


def _reserve_ports(stack):
    """Ports that are ours for as long as the stack holds the first of their block."""
    holder = stack.enter_context(socket.socket())
    for first in random.SystemRandom().sample(PORT_BLOCKS, len(PORT_BLOCKS)):
        with suppress(OSError):
            holder.bind((LOOPBACK, first))
            return itertools.count(first + 1)
    raise AssertionError("no free ports")


class Cluster:
    """`servers` and `links` are by name. `urls` and `admins` lead through links to each gateway.

    It runs until the ExitStack closes.
    """

    def __init__(self, stack, network, folder, pack):
        self.servers, self.links, self.urls, self.admins = {}, {}, [], []
        self._network = network
        self._ports = _reserve_ports(stack)
        self._log_path = folder / "servers.log"
        self._variables = environment(
            PADDOCK_CONTENT=str(pack.folder),
            PADDOCK_CLUSTER_KEY=secrets.token_hex(32),
            PADDOCK_ADMIN_TOKEN=secrets.token_hex(16),
        )
        self._start_postgres(stack, folder)
        buses = {name: self._link(f"bus to {name}", TcpLink, next(self._ports)) for name in NAMES}
        for name, role in NAMES.items():
            command = [BIN / f"paddock-{role}", "--name", name, *self._own_flags(name, role)]
            command += ["--bus-listen", f"tcp://{LOOPBACK}:{buses[name].destination}"]
            command += ["--bus-advertise", f"tcp://{LOOPBACK}:{buses[name].port}"]
            command += ["--world-bus", f"tcp://{LOOPBACK}:{buses['world-1'].port}"]
            self._start(stack, Server(name, command, self._log_path, env=self._variables))
        self.admin = self.admins[0]
        self.wait_until_ready()

    def _start(self, stack, server):
        server.start()
        stack.callback(server.stop, signal.SIGKILL)
        self.servers[server.name] = server

    def _link(self, name, kind, destination):
        self.links[name] = self._network.open(kind, destination)
        return self.links[name]

    def _start_postgres(self, stack, folder):
        """Its default is not to wait for the log, so a crash finds any writer that accepts that."""
        self._postgres = postgres = database.Postgres()
        stack.callback(postgres.remove)
        postgres.stop()
        command = [*postgres.command, "-c", "synchronous_commit=off"]
        self._start(
            stack, Server("postgres", command, folder / "postgres.log", **postgres.identity)
        )

    def _own_flags(self, name, role):
        if role in SERVICES:
            socket_path = str(self._postgres.folder / ".s.PGSQL.5432")
            link = self._link(f"database of {name}", TcpLink, socket_path)
            return ["--database-url", f"postgresql://paddock@{LOOPBACK}:{link.port}/postgres"]
        return self._gateway_flags(name) if role == "gateway" else []

    def _gateway_flags(self, name):
        port, admin_port = next(self._ports), next(self._ports)
        rest = self._link(f"REST of {name}", TcpLink, port)
        udp = self._link(f"UDP of {name}", UdpLink, port)
        admin = self._link(f"admin of {name}", TcpLink, admin_port)
        self.urls.append(f"http://{LOOPBACK}:{rest.port}")
        self.admins.append(Api(admin.port, self._variables["PADDOCK_ADMIN_TOKEN"]))
        flags = ["--port", port, "--admin-port", admin_port, "--limit-exempt", f"{LOOPBACK}/32"]
        return [*flags, "--advertise", f"{LOOPBACK}:{udp.port}"]

    def wait_until_ready(self):
        def is_ready():
            if not all(admin.is_ready() for admin in self.admins):
                return False
            nodes = self.admin.get("/admin/v1/nodes").json.get("nodes", [])
            return {node["name"] for node in nodes if node["ready"]} == set(NAMES)

        wait_until(is_ready, f"every process to be ready (see {self._log_path})", 3 * PATIENCE_S)

    def sql(self, statement, *parameters):
        return database.query(self._postgres.url(), statement, *parameters)

    def dump(self, path):
        subprocess.run([database.program("pg_dump"), "-f", path, self._postgres.url()], check=True)

    def mishaps(self):
        """Each end of a process that was not our doing, and each report of a bug in the log."""
        lines = self._log_path.read_text(errors="replace").splitlines()
        found = [line for line in lines if FAULT.search(line)]
        for server in self.servers.values():
            found += server.mishaps + server.sudden_end()
        return found
