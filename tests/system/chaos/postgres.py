"""The cluster's database: a primary, with a disk and a standby if its faults need them."""

import itertools
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

import psycopg2

from harness.database import Postgres, program, query
from harness.waiting import wait_until

from .disk import Disk
from .links import LOOPBACK, TcpLink, Trouble
from .server import Server

# For long enough that changes are under way when the primary dies.
STALL_BEFORE_FAILOVER_S = 1.5


@dataclass(frozen=True)
class DatabaseOptions:
    """`unsafe` turns fsync off and makes the standby asynchronous, so that a run should fail."""

    power_cuts: bool = False
    failovers: bool = False
    unsafe: bool = False

    def settings(self):
        """Its default is not to wait for the log, so a crash finds any writer that accepts that."""
        settings = {"synchronous_commit": "off"}
        if self.power_cuts and self.unsafe:
            settings["fsync"] = "off"
        if self.failovers:
            settings |= {"wal_keep_size": "256MB", "wal_retrieve_retry_interval": "200ms"}
            settings["synchronous_standby_names"] = "" if self.unsafe else "*"
        return settings


@dataclass
class Instance:
    """One server. Closing `stack` ends it, and deletes its data."""

    server: Server
    disk: Disk | None
    socket: str
    url: str
    stack: ExitStack


class Database:
    """A target of faults, which befall whichever server is the primary."""

    def __init__(self, stack, network, folder, options):
        self._stack, self._network, self._folder, self._options = stack, network, folder, options
        self._ports = itertools.count(5432)
        self._links, self._servers = [], []
        self._template = Postgres()
        stack.callback(self._template.remove)
        self._template.stop()
        if options.power_cuts:
            folder.chmod(0o711)
        self._primary = self._start(self._copy_template)
        self._standby = None
        if options.failovers:
            self._replication = self.open_link()
            wait_until(lambda: self._ask(self._primary, "SELECT 1"), "PostgreSQL to start")
            self._add_standby()

    @property
    def url(self):
        return self._primary.url

    def open_link(self):
        """A new link, which always leads to the primary."""
        self._links.append(self._network.open(TcpLink, self._primary.socket))
        return self._links[-1]

    def _run(self, *command):
        subprocess.run(command, check=True, **self._template.identity)

    def _copy_template(self, data):
        self._run("mv", self._template.folder / "data", data)

    def _copy_primary(self, data):
        self._run(program("pg_basebackup"), "-d", self.url, "-D", data, "-c", "fast", "--no-sync")
        self._run("touch", data / "standby.signal")

    def _start(self, fill, **settings):
        """`fill` makes its data folder."""
        port, sockets, identity = next(self._ports), self._template.folder, self._template.identity
        stack = self._stack.enter_context(ExitStack())
        home = (self._folder if self._options.power_cuts else sockets) / f"postgres-{port}"
        home.mkdir()
        stack.callback(shutil.rmtree, home)
        disk = Disk(stack, home) if self._options.power_cuts else None
        if "user" in identity:
            shutil.chown(home, identity["user"])
        fill(home / "data")
        if disk:
            disk.flush()
        command = [program("postgres"), "-D", home / "data", "-k", sockets, "-h", "", "-p", port]
        for name, value in (self._options.settings() | settings).items():
            command += ["-c", f"{name}={value}"]
        server = Server("postgres", command, self._folder / f"{home.name}.log", **identity)
        server.start()
        stack.callback(server.stop, signal.SIGKILL)
        self._servers.append(server)
        url = f"{self._template.url()}&port={port}"
        return Instance(server, disk, str(sockets / f".s.PGSQL.{port}"), url, stack)

    @staticmethod
    def _ask(instance, statement):
        """Its rows, or None while the server is not up."""
        with suppress(psycopg2.OperationalError):
            return query(instance.url, statement)
        return None

    def _add_standby(self):
        source = f"host={LOOPBACK} port={self._replication.port} user=paddock"
        self._standby = self._start(self._copy_primary, primary_conninfo=source)
        streaming = "SELECT 1 FROM pg_stat_wal_receiver WHERE status = 'streaming'"
        wait_until(lambda: self._ask(self._standby, streaming), "the standby to follow")

    def flush(self):
        """So that even without fsync, what is stored by now outlasts a power cut."""
        if self._primary.disk:
            self._primary.disk.flush()

    def stopped(self, how):
        return self._primary.server.stopped(how)

    def frozen(self):
        return self._primary.server.frozen()

    @contextmanager
    def without_power(self):
        """The server is frozen first, so that it never runs on a disk that is gone."""
        server, disk = self._primary.server, self._primary.disk
        with server.frozen():
            disk.cut_power()
            server.stop(signal.SIGKILL)
        try:
            with disk.unmounted():
                yield
        finally:
            if self._options.unsafe:  # it may be empty, which PostgreSQL refuses
                (disk.folder / "data" / "postmaster.pid").unlink(missing_ok=True)
            server.start()

    @contextmanager
    def failing_over(self, blocks):
        """Replication is blocked in those directions, and what it held dies with the primary."""
        with self._replication.suffering(Trouble(blocks=blocks, ends_in_reset=True)):
            time.sleep(STALL_BEFORE_FAILOVER_S)
            self._primary.stack.close()
        try:
            yield
        finally:
            assert query(self._standby.url, "SELECT pg_promote()") == [(True,)]
            self._primary = self._standby
            for link in self._links:
                link.destination = self._primary.socket
            self._add_standby()

    def all_mishaps(self):
        living = (each.server for each in (self._primary, self._standby) if each)
        found = [mishap for server in self._servers for mishap in server.mishaps]
        return found + [end for server in living for end in server.sudden_end()]
