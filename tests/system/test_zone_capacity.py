"""A zone that is full."""

from harness.play import Play
from harness.waiting import wait_until


def test_a_full_zone_says_so_and_lets_the_next_in_once_there_is_room(start_world):
    world = start_world("--zone-capacity", 1)
    first, second = world.new_player(), world.new_player()
    with first.play() as inside:
        waiting = Play(world.url, second.device_id)
        try:
            ended = "paddock_udp_sessions_ended_total"
            wait_until(lambda: world.admin.metric(ended, reason="zone_full"), "a refusal")
            assert waiting.lines == []
            first.teleport("sandbox", [0, 0, 0])
            assert waiting.wait_for_event("joined")["zone"] == "meadow"

            def counts():
                zones = [world.zones()[name] for name in ("meadow", "sandbox")]
                return {(zone["players"], zone["capacity"]) for zone in zones}

            wait_until(lambda: counts() == {(1, 1)}, "both zones to be full")
            inside.wait_for_event("joined", count=2)
            way_back = {"zone": "meadow", "position": [0, 0, 0]}
            refused = world.admin.post(f"/admin/v1/players/{first.id}/teleport", way_back)
            assert refused.problem == (503, "zone_full")
            first.teleport("sandbox", [5, 0, 5])
            assert inside.wait_for_event("joined", count=3)["zone"] == "sandbox"
            assert inside.events("disconnected") == []
        finally:
            waiting.kill()
