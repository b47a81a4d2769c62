"""Fighting over the network."""

import pytest
from harness.pack import Pack
from harness.proxy import LossyProxy, Weather
from harness.waiting import wait_until

SHOTS = 12
THROWS = 30


def shooting_range(folder):
    """A gun of one exact ray, and creatures that never stop running or fight back."""
    pack = Pack(folder)
    pack.set("skills", "shotgun.rays.count", 1)
    pack.set("skills", "shotgun.rays.half_angle_degrees", 0)
    pack.set("skills", "shotgun.rays.range_m", 40)
    pack.set("species", "sprout.hp", 10000)
    pack.set("species", "sprout.speed", 6)
    pack.set("rules", "creatures.drop_target_m", 0)
    pack.set("rules", "creatures.patrol_min_s", 0.4)
    pack.set("rules", "creatures.patrol_max_s", 0.4)
    pack.set("rules", "creatures.patrol_radius_m", 12)
    return pack


@pytest.mark.alone  # the round trip leaves 50 ms of what the server will rewind
def test_a_shot_at_a_running_creature_hits_over_a_bad_network(start_world, tmp_path):
    world = start_world("--content", shooting_range(tmp_path).folder)
    player = world.new_player()
    player.grant("shotgun", 1)
    player.grant("shell", SHOTS)
    player.teleport("sandbox", [0, 0, 0])
    weather = Weather(loss=0.05, duplication=0, round_trip_s=0.150, jitter_s=0.005)
    with (
        LossyProxy(world.port, seed=3, weather=weather) as proxy,
        player.play("--udp-address", proxy.address) as hero,
    ):
        world.spawn("sandbox", "creature", "sprout", [0, 0, 15])
        hero.do("wait", seconds=1)
        hero.do("attack", target="sprout", times=SHOTS)
        hero.do("look")
        hits = hero.events("damage")
    assert proxy.counts["lost"] > 10
    assert player.bag()["shell"] == 0
    assert len({tuple(hit["position"]) for hit in hits}) == len(hits)
    # A stall of the machine can still age a shot beyond the limit.
    assert len(hits) >= SHOTS * 3 / 4


# SKL-5, NET-2
def test_skl_5_and_net_2_others_see_a_granted_skill_cool(world, player):
    friend = world.new_player()
    player.grant("sphere", THROWS)
    for each in player, friend:
        each.teleport("sandbox", [-70, 0, 85])
    with player.play() as hero, friend.play() as witness:
        assert hero.attempt("use_skill", name="shotgun")["code"] == "not_granted"
        assert hero.attempt("use_skill", name="no_such_skill")["code"] == "not_granted"
        hero.do("use_skill", name="punch")

        for _ in range(THROWS):  # one is over in a second, which a stalled witness would miss
            hero.send("use_skill", name="throw")
        witness.wait_to_see(player_id=player.id, skill="throw")
        cooling = wait_until(lambda: witness.seen(player_id=player.id)[0].get("cooldowns"))
        assert hero.next_done()["ok"]
        assert 0 < cooling["throw"] <= 1
        hero.process.terminate()
        hero.process.wait()


# DMG-5
def test_dmg_5_a_plain_attack_with_the_shotgun_hits_at_long_range(world, player):
    player.grant("shotgun", 1)
    player.grant("shell", 1)
    player.teleport("sandbox", [-85, 0, 60])
    with player.play() as hero:
        world.spawn("sandbox", "creature", "sprout", [-85, 0, 72], hp=5000)
        hero.do("attack", target="sprout")
        assert any(0 < each["hp"] < 5000 for each in hero.seen(type="sprout", max_hp=5000))
