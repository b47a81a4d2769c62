"""Times every route, UDP command and subcommand of `paddock` in one world."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from harness.api import Api
from harness.paths import CONTENT, ROOT
from harness.player import Player
from harness.programs import run_paddock
from harness.route_tour import call_every_route
from harness.waiting import wait_until
from harness.world import World

from .command_tour import add_kill_zone, play_every_command
from .population import populate
from .worlds import running_world

MILLISECONDS = 1000
MOVES_PER_ACCOUNT = 10  # in the history of the player who makes the calls
ACCOUNTS_PER_ROCK = 20  # in the zone where the commands are played
PATIENCE_S = 600

NAMES_ARE_INDEXED = """
    SELECT count(DISTINCT player_id) = (SELECT count(*) FROM accounts.names)
    FROM accounts.name_skeletons"""

# Wood that came and went, so that the audit still balances.
HISTORY = """
    INSERT INTO inventory.ledger
        (from_holder, to_holder, item, count, instance, reason, op, at_ms, checksum)
    SELECT *, inventory.checksum_of(
        concat_ws(E'\\n', giver, taker, item, count, instance, reason, op, at_ms))
    FROM (SELECT giver, taker, 'wood' AS item, 1 AS count, 0 AS instance, 'grant' AS reason,
                 'admin ' || number AS op, inventory.unix_ms() AS at_ms
          FROM generate_series(1, %s / 2) AS number,
               (VALUES ('source:admin', %s), (%s, 'sink:discard')) AS ends (giver, taker)
         ) AS moves"""


class Timings:
    """Seconds by name. It is also the `call` of the route tour."""

    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.parameters: dict[str, str] = {}

    @contextmanager
    def of(self, name: str) -> Iterator[None]:
        """Times a block."""
        began = time.monotonic()
        yield
        self.seconds[name].append(time.monotonic() - began)

    def __call__(
        self, api: Api, verb: str, path: str, body: object = None, succeeds: bool = True
    ) -> Any:
        with self.of(f"{verb} {path}" + ("" if succeeds else ", refused")):
            response = api.request(verb, path.format(**self.parameters), body)
        assert (response.status < 400) == succeeds, (path, response.body)
        return response.json if "json" in response.headers.get_content_type() else None

    def run(self, name: str, *arguments: object, **options: object) -> None:
        """Times `paddock NAME ARGUMENT...`."""
        with self.of(f"paddock {name}"):
            result = run_paddock(*name.split(), *arguments, timeout=PATIENCE_S, **options)
        assert result.returncode == 0, result.stderr


def new_veteran(world: World, accounts: int) -> Player:
    """A guest whose item history is in proportion to the world."""
    player = world.new_player()
    bag = f"player:{player.id}/bag"
    world.sql(HISTORY, MOVES_PER_ACCOUNT * accounts, bag, bag)
    return player


def run_every_subcommand(timings: Timings, world: World, veteran: Player) -> None:
    """Leaves the world running, restored from its own backup."""
    folder = world.data.parent
    data, backup, url = ("--data", world.data), folder / "world.backup", ("--url", world.url)
    timings.run("probe", f"{world.url}/readyz")
    timings.run("play", *url, "--device", veteran.device_id, input="")
    timings.run("bots", *url, "--count", 5, "--seconds", 0.1)
    timings.run("content new", folder / "new-pack")
    timings.run("content schema", folder / "new-pack/schemas")
    timings.run("content check", CONTENT)
    timings.run("content import", "--table", "items", ROOT / "tests/system/tables/items.csv")
    timings.run("content reload", *data, "--port", world.port)
    timings.run("backup", *data, backup)
    timings.run("backup --verify", backup)
    assert world.stop() == 0
    timings.run("restore", "--force", *data, backup)
    with timings.of("paddock up"):
        world.start()


def time_everything(accounts: int, rounds: int) -> dict[str, float]:
    """The median of each in ms. Only the routes are gone through `rounds` times."""
    timings = Timings()
    with running_world(change_pack=add_kill_zone) as world:
        populate(world, accounts)
        world.kill("accounts")  # it indexes the new names as it starts
        wait_until(lambda: world.sql(NAMES_ARE_INDEXED) == [(True,)], "the names to be indexed")
        world.wait_until_ready()
        for number in range(accounts // ACCOUNTS_PER_ROCK):
            world.spawn("sandbox", "node", "rock", [20 + number % 25 * 2, 0, number // 25 * 2 % 80])
        for _ in range(rounds):
            call_every_route(timings, new_veteran(world, accounts))
        veteran = new_veteran(world, accounts)
        for command, seconds in play_every_command(veteran):
            timings.seconds[f"UDP {command}"].append(seconds)
        run_every_subcommand(timings, world, veteran)
    return {name: MILLISECONDS * statistics.median(each) for name, each in timings.seconds.items()}
