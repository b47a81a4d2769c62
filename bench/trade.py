"""How long does a trade take to be stored among 100 bots, and a full box to be listed?"""

import argparse
import http.client
import json
import random
import statistics
import time
from contextlib import closing

from harness.pals import grant_pal
from harness.play import Play
from harness.player import Player
from harness.world import World
from measuring.report import Target, report
from measuring.swarm import SEED, run_swarm
from measuring.wilds import ZONE, Wilds
from measuring.worlds import running_world

WARM_UP_S = 10
MILLISECONDS = 1000
TALENTS = ("hp", "attack", "defence")
TARGETS = {"trade_median_ms": Target(at_most=200), "box_median_ms": Target(at_most=10)}


def new_trader(world: World, item: str, count: int) -> tuple[Player, str]:
    """One who stands at the spawn with that many of the item, and the id of their creature."""
    player = world.new_player()
    player.teleport(ZONE, [0, 0, 0])
    player.grant(item, count)
    return player, grant_pal(player, "sprout")["id"]


def time_trade(first: Play, second: Play, pals: list[str]) -> float:
    """From giving the second acceptance to `paddock play` until both have printed the outcome."""
    ended = len(first.events("trade", state="completed"))
    first.open_trade(second)
    for play, item, pal in zip((first, second), ("wood", "stone"), pals):
        play.do("trade_offer", items=[{"item": item, "count": 1}], pals=[{"pal": pal}])
    first.do("trade_accept", revision=3)
    time.sleep(random.random() / 30)  # so as not to keep step with the ticks
    began = time.monotonic()
    second.do("trade_accept", revision=3)
    outcomes = [
        play.time_of(play.wait_for_event("trade", count=ended + 1, state="completed"))
        for play in (first, second)
    ]
    return MILLISECONDS * (max(outcomes) - began)


def time_trades(world: World, count: int) -> list[float]:
    """An item and a creature go each way, which is three commits: in pals, inventory and pals."""
    (ann, anns), (ben, bens) = (new_trader(world, item, count) for item in ("wood", "stone"))
    with ann.play() as first, ben.play() as second:
        return [
            time_trade(first, second, [bens, anns] if number % 2 else [anns, bens])
            for number in range(count)
        ]


def fill_box(player: Player) -> int:
    """Gives them all the creatures that they can hold, no two alike. Returns the box's size."""
    pack, dice = player.get("/v1/content").ok(), random.Random(SEED)
    size: int = player.get("/v1/me/pals/box").ok()["capacity"]
    for _ in range(pack["rules"]["capture"]["party_size"] + size):
        traits = dice.sample(pack["traits"], dice.randrange(5))
        grant_pal(
            player,
            dice.choice(pack["species"])["key"],
            talents={talent: dice.randint(0, 100) for talent in TALENTS},
            traits=[{"trait": trait["key"]} for trait in traits],
        )
    return size


def time_listings(player: Player, query: str, size: int, count: int) -> list[float]:
    """Of the whole box as one page, on one connection, until its last byte."""
    waits = []
    headers = {"Authorization": f"Bearer {player.token}"}
    with closing(http.client.HTTPConnection("127.0.0.1", player.port)) as connection:
        for _ in range(count):
            began = time.monotonic()
            connection.request("GET", f"/v1/me/pals/box?limit={size}{query}", headers=headers)
            body = connection.getresponse().read()
            waits.append(MILLISECONDS * (time.monotonic() - began))
            assert len(json.loads(body)["pals"]) == size
    return waits


def summarise(name: str, waits: list[float]) -> dict[str, float]:
    """The median and the 99th percentile."""
    p99 = statistics.quantiles(waits, n=100, method="inclusive")[-1]
    return {f"{name}_median_ms": statistics.median(waits), f"{name}_p99_ms": p99}


def main() -> None:
    """The bots play on until the last listing is done."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=100)
    parser.add_argument("--trades", type=int, default=100)
    parser.add_argument("--listings", type=int, default=100)
    options = parser.parse_args()
    wilds = Wilds(options.bots)
    figures: dict[str, float] = {}
    with running_world(change_pack=wilds.make) as world:
        wilds.outfit_bots(world)
        collector = world.new_player()
        size = fill_box(collector)

        def measure() -> None:
            figures.update(summarise("trade", time_trades(world, options.trades)))
            for name, query in ("box", ""), ("sorted_box", "&sort=talents"):
                waits = time_listings(collector, query, size, options.listings)
                figures.update(summarise(name, waits))

        run_swarm(world, options.bots, "world", 1, warm_up_s=WARM_UP_S, before_leaving=measure)
    report("trade", figures | {"box_size": size}, TARGETS)


if __name__ == "__main__":
    main()
