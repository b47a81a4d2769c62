"""Props and shards as real clients get them, over UDP."""

import math
import time
from contextlib import ExitStack

from harness.pack import Pack
from harness.proxy import LossyProxy
from harness.waiting import wait_until

MUGS = 44
SHARDS = MUGS * 23 + 10  # and the barrel's
IP_AND_UDP_HEADERS = 28
TICKS_PER_SECOND = 30
SETTLING_PATIENCE_S = 180
TIP = [[0, 0, 0], [0.1, 0, 0], [0, 0.5, 0], [0, 0, 0.1]]


def degrees_between(one, other):
    apart = min(math.dist(one, other), math.dist(one, [-part for part in other]))
    return math.degrees(4 * math.asin(apart / 2))


def watch(stack, world, seed):
    player = world.new_player()
    player.teleport("sandbox", [-10, 0, -10 - 2 * seed])
    proxy = stack.enter_context(LossyProxy(world.port, seed))
    return stack.enter_context(player.play("--udp-address", proxy.address)), proxy


def at_rest(play):
    bodies = [each for each in play.seen() if each["kind"] != "player"]
    resting = len(bodies) == SHARDS + 1 and all(each.get("asleep") for each in bodies)
    return resting and {each["id"]: each for each in bodies}


def yard_pack(folder):
    """Mugs and a can, all of which one blast reaches but does not throw about."""
    pack = Pack(folder)
    rules = {"shard_lifetime_s": 0, "return_broken_s": 1e6, "blast_radius_m": 20, "blast_speed": 0}
    for name, value in rules.items():
        pack.set("rules", f"physics.{name}", value)
    pack.set("props", "signpost.shards", [{"points": TIP}])
    places = [("mug", [2 * (mug % 7), 2 * (mug // 7)]) for mug in range(MUGS)] + [("can", [5, 7])]
    props = [
        {"key": f"prop_{index}", "type": type, "position": position}
        for index, (type, position) in enumerate(places)
    ]
    pack.set("maps/sandbox", "props", props)
    return pack


def test_through_loss_every_client_agrees_on_shards_and_dents(start_world, tmp_path):
    """PROP-1, FRAC-3, DENT-3"""
    world = start_world("--content", yard_pack(tmp_path).folder)
    (own,) = world.api.get("/v1/content").ok()["prop_geometry"]["signpost"]["shards"]
    assert sorted(own["vertices"]) == sorted(TIP) and len(own["faces"]) == 4
    with ExitStack() as stack:
        (first, proxy), (second, _) = watch(stack, world, 1), watch(stack, world, 2)
        can = world.entities("sandbox", type="can")[0]["id"]
        whole = first.do("mesh", target=can)
        began, before = time.monotonic(), proxy.counts.copy()
        world.spawn("sandbox", "prop", "barrel", [5, 4, 5])
        first.wait_for_event("break", MUGS, type="mug")
        wait_until(lambda: at_rest(first), "the shards to sleep", SETTLING_PATIENCE_S, interval_s=1)
        sent = proxy.counts - before
        bits = 8 * (sent["bytes down"] + IP_AND_UDP_HEADERS * sent["packets down"])
        # On a slow machine the ticks, at one packet each, take less zone time than real time.
        seconds = min(time.monotonic() - began, sent["packets down"] / TICKS_PER_SECOND)
        assert bits / seconds <= 256_000 and sent["lost"] > 0

        late, _ = watch(stack, world, 3)
        views = [
            wait_until(lambda p=play: at_rest(p), "all", interval_s=0.5)
            for play in (first, second, late)
        ]
        for truth in world.entities("sandbox", kind="shard"):
            copies = [view[truth["id"]] for view in views]
            assert all(math.dist(each["position"], truth["position"]) < 0.01 for each in copies)
            assert all(
                degrees_between(each["rotation"], copies[0]["rotation"]) < 1 for each in copies
            )

        dented = first.do("mesh", target=can)
        assert late.do("mesh", target=can) == dented and views[2][can]["mesh_version"] > 0
        assert whole["triangles"] == dented["triangles"]
        assert 0.005 < max(map(math.dist, whole["vertices"], dented["vertices"])) < 0.082
        assert len(late.do("mesh", target="shard")["vertices"]) >= 4
        assert late.attempt("mesh", target=late.joined["entity"])["code"] == "no_such_target"
