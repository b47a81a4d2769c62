"""A world that has lost its database or a message, and how it recovers."""

import math
from contextlib import closing

import pytest
from harness.bus import Peer
from harness.database import Postgres
from harness.programs import descendants, frozen, is_running
from harness.waiting import wait_until


@pytest.fixture
def own_postgres():
    server = Postgres()
    yield server
    server.remove()


def test_players_fight_on_while_the_database_is_away_for_longer_than_a_lease(
    own_postgres, start_world
):
    world = start_world("--database-url", own_postgres.create_database())
    player = world.new_player()
    player.teleport("sandbox", [0, 0, 0])

    def refused_without_waiting():
        response = player.get("/v1/me/inventory")
        assert response.problem == (503, "unavailable")
        return "has been away" in response.json["detail"]

    with player.play() as hero:
        prey = world.spawn("sandbox", "creature", "sprout", [5, 0, 0], hp=1)
        own_postgres.stop()
        try:
            wait_until(refused_without_waiting, "the gateway to stop waiting for the services")
            assert "cannot renew leases" in world.log()
            hero.do("walk", to=[4, 0])
            assert math.dist(hero.do("look")["position"], [4, 0, 0]) < 1
            hero.do("hunt", target=prey, hp=0)
        finally:
            own_postgres.start()
        world.wait_until_ready()
        [entry] = wait_until(lambda: player.get("/v1/me/dex").ok()["entries"], "the kill to count")
        assert (entry["species"], entry["kills"]) == ("sprout", 1)
        assert len(hero.events("joined")) == 1
    assert "dropping a zone" not in world.log()
    world.assert_audit_clean()


def test_a_frozen_database_does_not_outlive_a_stop(start_world):
    world = start_world()
    player = world.new_player()
    player.grant("wood", 3)
    processes = descendants(world.process.pid)
    with frozen(world.pid("postgres"), *descendants(world.pid("postgres"))):
        assert world.stop() == 0
        assert not any(map(is_running, processes))
    world.start()
    assert player.bag() == {"wood": 3}


def test_a_player_whom_the_zone_let_go_unannounced_enters_again(world, player, tmp_path):
    with player.play() as hero, closing(Peer(f"ipc://{tmp_path}/peer")) as peer:
        leave = {"zone": hero.joined["zone"], "player_id": player.id, "presence": 1}
        peer.send(world.run_file("sim-node-1.bus"), "sim.leave", leave, timeout_s=5)
        hero.wait_for_event("joined", count=2)
        hero.do("walk", to=[2, -2])
        assert hero.events("disconnected") == []
