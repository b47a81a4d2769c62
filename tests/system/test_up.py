"""`paddock up`: starting, refusing to start, restarting and stopping."""

import json
import math
import select
import shutil
import signal
import socket
import stat
from functools import partial
from pathlib import Path

import pytest
from harness.paths import CONTENT
from harness.ports import free_port
from harness.programs import descendants, freeze, is_running, run_paddock
from harness.waiting import PATIENCE_S, wait_until
from harness.world import SERVICES, World

PUSH_GREETING = b"\0SP\0\0\x50\0\0"  # these two as nng writes them over ipc://
EMPTY_MESSAGE = b"\1" + bytes(8)
PROCESSES = ("gateway", "sim-node-1", "postgres", *SERVICES)


def refusal_of(data, *arguments, port=None):
    """The one line with which `up` refuses to start."""
    result = run_paddock("up", "--data", data, "--port", port or free_port(), *arguments)
    assert result.returncode == 1
    [line] = (result.stdout + result.stderr).splitlines()
    return line


def test_it_says_where_the_world_is_and_keeps_its_secrets_private(world):
    wait_until(lambda: "paddock play" in world.log(), "the welcome")
    assert world.url in world.log()
    assert world.admin.token not in world.log()
    for secret in ["admin-token", "cluster-key"]:
        assert stat.S_IMODE((world.data / secret).stat().st_mode) == 0o600
    assert all(is_running(world.pid(name)) for name in PROCESSES)


def test_every_process_has_health_endpoints_and_structured_logs(world):
    for name in ["sim-node-1", *SERVICES]:
        for path in ["/healthz", "/readyz", "/metrics"]:
            assert world.health(name).get(path).status == 200, (name, path)
    entries = [json.loads(line) for line in world.log().splitlines() if line.startswith("{")]
    assert {entry["process"] for entry in entries} >= set(PROCESSES) - {"postgres"}


@pytest.mark.parametrize("name", ["world", "sim-node-1"])
def test_a_bus_takes_connections_after_a_peer_hangs_up_in_the_greeting(world, name):
    path = str(world.data / "run" / f"{name}.sock")
    malformed = partial(world.health(name).metric, "paddock_bus_dropped_total", reason="malformed")
    assert malformed() == 0
    with socket.socket(socket.AF_UNIX) as deaf, socket.socket(socket.AF_UNIX) as later:
        deaf.shutdown(socket.SHUT_RD)  # so that the greeting fails, however quick it is
        deaf.connect(path)
        hang_up = select.poll()
        hang_up.register(deaf, select.POLLHUP)
        assert hang_up.poll(PATIENCE_S * 1000)
        later.connect(path)
        later.sendall(PUSH_GREETING + EMPTY_MESSAGE)
        wait_until(lambda: malformed() == 1, "the message to be read")


def test_the_private_database_is_durable_unprivileged_and_off_the_network(world):
    assert world.sql("SHOW fsync") == [("on",)]
    assert world.sql("SHOW listen_addresses") == [("",)]
    assert Path(f"/proc/{world.pid('postgres')}").stat().st_uid != 0


@pytest.mark.parametrize(
    "kind, offset, protocol",
    [(socket.SOCK_STREAM, 0, "TCP"), (socket.SOCK_DGRAM, 0, "UDP"), (socket.SOCK_STREAM, 1, "TCP")],
)
def test_a_busy_port_gets_one_line(tmp_path, kind, offset, protocol):
    port = free_port()
    with socket.socket(socket.AF_INET, kind) as squatter:
        squatter.bind(("127.0.0.1", port + offset))
        line = refusal_of(tmp_path, port=port)
    assert f"{protocol} port {port + offset} is already in use" in line


def test_a_data_directory_in_use_gets_one_line_and_is_left_alone(world):
    assert f"{world.data} is in use" in refusal_of(world.data)
    assert is_running(world.pid("gateway"))
    assert world.api.is_ready()


@pytest.mark.parametrize(
    "url, cause",
    [
        ("postgresql://paddock:hunter2@127.0.0.1:{port}/paddock", "cannot reach the database"),
        ("postgresql://paddock:hunter2@[broken", "URL is not valid"),
    ],
)
def test_a_bad_database_gets_one_line_without_its_password(tmp_path, url, cause):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = url.format(port=not_listening.getsockname()[1])
        line = refusal_of(tmp_path, "--database-url", url)
    assert cause in line
    assert "hunter2" not in line


def test_a_broken_pack_gets_one_line(tmp_path):
    pack = shutil.copytree(CONTENT, tmp_path / "pack")
    (pack / "items.json").write_text("[")
    assert "items.json" in refusal_of(tmp_path / "data", "--content", pack)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_saves_and_leaves_no_process(start_world, database_url, how):
    """The search for leaks at each exit, which other tests make, could use up the stop's time."""
    flags = ["--database-url", database_url] if how == signal.SIGINT else []
    world = start_world(*flags, ASAN_OPTIONS="detect_leaks=0")
    player = world.new_player()
    with player.play() as play:
        play.do("walk", to=[2, -2])
        position = play.do("look")["position"]
        processes = descendants(world.process.pid)
        assert world.stop(how) == 0
        assert not any(map(is_running, processes))
        assert "did not stop" not in world.log()
        play.kill()
    world.start()
    with player.play() as play:
        assert math.dist(play.joined["position"], position) < 0.05


def test_a_frozen_child_does_not_prevent_a_stop(start_world, database_url):
    world = start_world("--database-url", database_url)
    processes = descendants(world.process.pid)
    freeze(world.pid("inventory"))
    assert world.stop() == 0
    assert not any(map(is_running, processes))


def test_each_killed_child_comes_back_while_a_player_plays_on(start_world):
    world = start_world()
    player = world.new_player()
    with player.play() as play:
        for name in PROCESSES:
            world.kill(name)
            path = f"/admin/v1/players/{player.id}/items"
            world.wait_until_ready()
            wait_until(
                lambda: world.admin.post(path, {"item": "wood", "count": 1}, key=name).status < 300,
                f"a grant to succeed after {name} was killed",
            )
        play.wait_for_event("inventory", bag=[{"item": "wood", "count": len(PROCESSES)}])
        play.do("walk", to=[2, -2])
    world.assert_audit_clean()


def test_children_end_with_a_killed_supervisor_and_an_odd_path_works(tmp_path):
    folder = tmp_path / ("a long, odd name with spaces & a % " * 3)
    folder.mkdir()
    world = World(folder)
    try:
        world.start()
        player = world.new_player()
        player.grant("wood", 3)
        processes = descendants(world.process.pid)
        world.stop(signal.SIGKILL)
        world.start()
        assert not any(map(is_running, processes))
        assert player.bag() == {"wood": 3}
    finally:
        world.close()
