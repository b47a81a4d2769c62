"""The failover tests' cluster, held to the promised times. These need the machine to themselves."""

import os
import signal
import time

import pytest
from harness.programs import frozen
from harness.proxy import LossyProxy, Weather
from test_failover import drill, started_drill  # noqa: F401

STALL_S = 2
LOSSY_PLAY_S = 30
SIM_NODE_LIMIT_S = 3
GATEWAY_LIMIT_S = 4


@pytest.mark.parametrize("role", ["sim-node", "gateway"])
def test_a_stall_raises_no_alarm(drill, role):  # noqa: F811
    zone = drill.zone()
    with drill.nobody_disconnected():
        for _ in range(5):
            with frozen(drill.world.pid(zone["node"] if role == "sim-node" else "gateway-2")):
                time.sleep(STALL_S)
            time.sleep(1.3)
    assert drill.zone()["epoch"] == zone["epoch"]


def test_loss_raises_no_alarm_even_while_the_zone_is_silent(drill):  # noqa: F811
    world = drill.world
    with (
        LossyProxy(world.port, seed=1, weather=Weather(loss=0.1)) as proxy,
        world.new_player().play("--udp-address", proxy.address) as play,
    ):
        for _ in range(LOSSY_PLAY_S // 3):
            with frozen(world.pid(drill.zone()["node"])):
                time.sleep(STALL_S)
            play.do("wait", seconds=1)
        assert not play.events("disconnected")
    assert proxy.counts["lost"] > 50


@pytest.mark.parametrize("attempt", range(3))
def test_a_dead_sim_nodes_players_are_back_in_time(drill, attempt):  # noqa: F811
    world = drill.world
    with frozen(world.process.pid), drill.recovery("sim-node killed"):
        os.kill(world.pid(drill.zone()["node"]), signal.SIGKILL)
    assert drill.took_s < SIM_NODE_LIMIT_S


def test_a_dead_gateways_players_are_back_in_time(drill):  # noqa: F811
    drill.lose_second_gateway()
    assert drill.took_s < GATEWAY_LIMIT_S
