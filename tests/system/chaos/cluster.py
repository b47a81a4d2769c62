"""Two of every process and a database, with a link in front of all that listens."""

import itertools
import random
import secrets
import signal
import socket
import subprocess
from contextlib import suppress

from harness import database
from harness.api import Api
from harness.paths import BIN
from harness.programs import FAULT, environment
from harness.waiting import PATIENCE_S, wait_until
from harness.world import SERVICES

from .links import LOOPBACK, TcpLink, UdpLink
from .postgres import Database
from .server import Server

ROLES = (*SERVICES, "sim-node", "gateway")
NAMES = {f"{role}-{number}": role for role in ROLES for number in (1, 2)}

# Apart from harness.ports, whose users would take the port of a process that is down.
PORT_BLOCKS = range(10000, 20000, 50)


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

    def __init__(self, stack, network, folder, pack, options):
        self.servers, self.links, self.urls, self.admins = {}, {}, [], []
        self._network = network
        self._ports = _reserve_ports(stack)
        self._log_path = folder / "servers.log"
        self._variables = environment(
            PADDOCK_CONTENT=str(pack.folder),
            PADDOCK_CLUSTER_KEY=secrets.token_hex(32),
            PADDOCK_ADMIN_TOKEN=secrets.token_hex(16),
        )
        self.database = self.servers["postgres"] = Database(stack, network, folder, options)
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

    def _own_flags(self, name, role):
        if role in SERVICES:
            link = self.links[f"database of {name}"] = self.database.open_link()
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
        return database.query(self.database.url, statement, *parameters)

    def dump(self, path):
        subprocess.run([database.program("pg_dump"), "-f", path, self.database.url], check=True)

    def mishaps(self):
        """Each end of a process that was not our doing, and each report of a bug in the log."""
        lines = self._log_path.read_text(errors="replace").splitlines()
        found = [line for line in lines if FAULT.search(line)]
        for server in self.servers.values():
            found += server.all_mishaps()
        return found
