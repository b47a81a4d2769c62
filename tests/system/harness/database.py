"""PostgreSQL for tests: queries, and a server for tests that start services themselves."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg2

from .waiting import PATIENCE_S, connected, wait_until


def query(url, statement, *parameters):
    """Runs and commits one statement, and returns its rows, if it has any."""
    with connected(psycopg2.connect, url) as connection:
        connection.autocommit = True
        cursor = connection.cursor()
        cursor.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else None


def on_stacks(statement):
    """Makes a statement that changes `{table}` as if each stack were a row of its own."""
    return f"""
        CREATE TEMP TABLE loose ON COMMIT DROP AS TABLE inventory.stacks;
        {statement.replace("{table}", "loose")};
        DELETE FROM inventory.holders;
        INSERT INTO inventory.holders
        SELECT owner, place,
            string_agg(concat_ws(' ', item, count, instance, nullif(slot, '')), ','
                       ORDER BY position)
        FROM loose GROUP BY owner, place"""


def program(name):
    """The newest installed copy of one of PostgreSQL's programs."""
    installed = Path("/usr/lib/postgresql").glob(f"*/bin/{name}")
    return max(installed, key=lambda path: int(path.parents[1].name))


class Postgres:
    """A private server on a Unix socket, with fsync on."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="paddock-postgres-"))
        self.version = int(program("postgres").parents[1].name)
        self._numbers = itertools.count(1)
        self.identity = {"cwd": "/"}
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres", "postgres")
            self.identity |= {"user": "postgres", "group": "postgres", "extra_groups": []}
        settings = ["--username=paddock", "--auth=trust", "--locale=C", "--encoding=UTF8"]
        command = [program("initdb"), "--no-sync", *settings, self.folder / "data"]
        subprocess.run(command, check=True, capture_output=True, **self.identity)
        places = ["-D", self.folder / "data", "-k", self.folder, "-h", ""]
        self.command = [program("postgres"), *places]
        self.start()

    def url(self, database="postgres"):
        """The URL of one of its databases."""
        return f"postgresql://paddock@/{database}?host={self.folder}"

    def create_database(self):
        """Makes an empty database, and returns its URL."""
        name = f"test_{next(self._numbers)}"
        query(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def _accepts_queries(self):
        try:
            return query(self.url(), "SELECT 1")
        except psycopg2.OperationalError:
            return False

    def start(self):
        """Starts the server, and waits until it answers."""
        with open(self.folder / "log", "ab") as log:
            self._server = subprocess.Popen(self.command, stderr=log, **self.identity)
        wait_until(self._accepts_queries, "PostgreSQL to start")

    def stop(self):
        """Stops the server with no checkpoint, as a crash would."""
        self._server.send_signal(signal.SIGQUIT)
        self._server.wait(PATIENCE_S)

    def remove(self):
        """Stops the server and deletes its data."""
        self.stop()
        shutil.rmtree(self.folder)
