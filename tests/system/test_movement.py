"""Sprinting, rolling, gliding and aiming, as `paddock play` does them and as others see them."""

import math

import pytest
from harness.proxy import LossyProxy, Weather
from harness.waiting import wait_until


def seen_while(watcher, player, **fields):
    """Waits until the watcher sees the player with these values, and returns what it sees."""
    return wait_until(lambda: watcher.seen(player_id=player.id, **fields), f"to see {fields}")[0]


# NET-2
def test_net_2_others_see_gear_stats_and_stance(world, player):
    onlooker = world.new_player()
    onlooker.teleport("sandbox", [62, 0, -85])
    player.teleport("sandbox", [60, 0, -85])
    for item in ("straw_hat", "padded_vest", "club", "swift_charm"):
        player.grant(item, 1)
    stats = player.get("/v1/me").ok()["stats"]
    with onlooker.play() as watcher, player.play() as hero:
        seen = seen_while(watcher, player, weapon="club")
        assert seen["gear"] == {"head": "straw_hat", "body": "padded_vest"}
        assert seen["stats"] | {"hp": seen["max_hp"]} == pytest.approx(stats, abs=1e-3)
        assert "swift_charm" not in str(seen)  # NET-1

        hero.do("lock_on", to=[90, -85])
        hero.do("walk", to=[60, -83])
        seen_while(watcher, player, locked_on=True, yaw=pytest.approx(math.pi / 2, abs=0.01))
        hero.do("aim_throw")
        assert "locked_on" not in seen_while(watcher, player, aiming_throw=True)
        hero.do("end_aim")

        hero.send("walk", to=[90, -83], sprint=True)
        assert "aiming_throw" not in seen_while(watcher, player, sprinting=True)
        assert hero.next_done()["ok"]

        player.teleport("sandbox", [60, 60, -85])  # a fall of over 3 s, in which to open it
        hero.send("glide", to=[0, -85], seconds=4)
        assert "action_age_s" in seen_while(watcher, player, action="glide", weapon_hidden=True)
        assert hero.next_done()["position"][0] < 40


def test_a_sprint_a_glide_and_a_roll_arrive_over_a_poor_link(world, player):
    """How seldom the prediction is corrected is tested in sim_node/prediction_test.c."""
    player.teleport("sandbox", [-20, 0, 92])
    weather = Weather(loss=0.05, duplication=0, round_trip_s=0.150, jitter_s=0.005)
    with (
        LossyProxy(world.port, seed=11, weather=weather) as proxy,
        player.play("--udp-address", proxy.address) as hero,
    ):
        hero.do("walk", to=[25, 92], sprint=True)
        hero.do("jump")
        hero.do("glide", to=[0, 92])
        hero.do("roll", to=[25, 92])
        end = hero.do("walk", to=[20, 90])["position"]
        statistics = hero.do("statistics")
        (on_the_server,) = world.entities("sandbox", kind="player", player_id=player.id)
    assert proxy.counts["lost"] > 0
    assert statistics["input_delay_s"] > weather.round_trip_s
    assert statistics["snapshots"] > statistics["corrections"] >= statistics["large_corrections"]
    assert on_the_server["position"] == pytest.approx(end, abs=0.01)
