"""The executables find each other over tcp:// as they would on several machines."""

import subprocess

import pytest
from harness.api import Api
from harness.paths import BIN
from harness.ports import free_port
from harness.programs import assert_no_faults, environment
from harness.waiting import PATIENCE_S, wait_until
from harness.world import SERVICES

ADMIN_TOKEN = "a-long-enough-admin-token"


class TcpCluster:
    """All nine processes, told only where the world service listens."""

    def __init__(self, log, database_url):
        self.port = free_port()
        self.processes = {}
        self._log = log
        self._variables = environment(
            PADDOCK_WORLD_BUS=f"tcp://127.0.0.1:{free_port()}",
            PADDOCK_CLUSTER_KEY="ab" * 32,
            PADDOCK_DATABASE_URL=database_url,
            PADDOCK_PORT=str(self.port),
            PADDOCK_ADMIN_TOKEN=ADMIN_TOKEN,
        )

    def launch(self, role):
        """Starts the role's process, after killing the one that it had."""
        if role in self.processes:
            self.processes[role].kill()
            self.processes[role].wait()
        command = [BIN / f"paddock-{role}"]
        self.processes[role] = subprocess.Popen(command, stderr=self._log, env=self._variables)

    def stop(self):
        """Stops them all at once, and returns their exit statuses."""
        for process in self.processes.values():
            process.terminate()
        return {process.wait(PATIENCE_S) for process in self.processes.values()}


@pytest.fixture
def cluster(tmp_path, database_url):
    """A TcpCluster that is ready for players."""
    log_path = tmp_path / "cluster.log"
    with open(log_path, "ab") as log:
        started = TcpCluster(log, database_url)
        try:
            for role in ("gateway", "sim-node", *SERVICES):
                started.launch(role)
            wait_until(Api(started.port).is_ready, f"the cluster (see {log_path})")
            yield started
        finally:
            statuses = started.stop()
    assert_no_faults(log_path.read_text())
    assert statuses == {0}


def test_a_service_that_comes_back_on_another_port_is_found_again(cluster):
    session = Api(cluster.port).post("/v1/sessions/device", {"device_id": "d" * 16}).ok()
    admin = Api(cluster.port + 1, ADMIN_TOKEN)

    def grant(key):
        path = f"/admin/v1/players/{session['player_id']}/items"
        response = admin.post(path, {"item": "wood", "count": 1}, key=key)
        return response.status < 500 and response.ok()

    assert grant("first")["bag"] == [{"item": "wood", "count": 1}]
    cluster.launch("world")
    cluster.launch("inventory")
    inventory = wait_until(lambda: grant("second"), "the inventory service")
    assert inventory["bag"] == [{"item": "wood", "count": 2}]
