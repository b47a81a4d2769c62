"""All who use the world while it suffers: bots, and the callers of REST."""

import json
import subprocess
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

from harness.paths import BIN
from harness.programs import assert_no_faults, environment
from harness.testimony import Record
from harness.waiting import PATIENCE_S, wait_until

from .callers import Founder, Steward, now_ms
from .yards import FEED, MIDDLE, PLOT, PLOT_SITES, YARDS

KIT = {"wood": 20, "stone": 4, "sphere": 4, "axe": 1, "berry": 2, "gold": 20, FEED: 500}
BOTS_PER_RESIDENT = 3  # of the private world

# By the seed of each `paddock bots`. A bot that draws from everything seldom gets to these.
SPECIALITIES = "capture,herd,shop,collapse,build,evolve,breed,trade,boss"
GENERALISTS, SPECIALISTS, SETTLERS = 7, 8, 9
FLAGS = {
    GENERALISTS: (),
    SPECIALISTS: ("--thorough", "--only", SPECIALITIES),
    SETTLERS: ("--thorough", "--only", "build"),
}
MIX = (SPECIALISTS, GENERALISTS, GENERALISTS)

# A settler can pay for one foundation, and gets the rest when it has left.
SETTLER_KIT = {"wood": 2}
SETTLER_GRANTS = (("wood", 4), *[("stone", 1)] * 2)


class Bots:
    """One `paddock bots`, which runs until `finish` or until the ExitStack closes."""

    def __init__(self, stack, folder, urls, seed, players):
        stem = folder / f"bots-{seed}"
        self._record, self._errors = Record(stem.with_suffix(".jsonl")), stem.with_suffix(".log")
        self._record.path.touch()
        stem.with_suffix(".ids").write_text("\n".join(players))
        command = [BIN / "paddock", "bots", "--url", ",".join(urls), "--count", len(players)]
        command += ["--seconds", 0, "--seed", seed, "--record", self._record.path]
        command += ["--players", stem.with_suffix(".ids"), *FLAGS[seed]]
        with open(self._errors, "w") as errors:
            options = {"stdout": subprocess.PIPE, "stderr": errors, "env": environment()}
            self._process = stack.enter_context(subprocess.Popen(map(str, command), **options))
        stack.callback(self._process.kill)

    def testimonies(self):
        return self._record.read()

    def finish(self):
        """Returns their summary."""
        self._process.terminate()
        output, _ = self._process.communicate(timeout=PATIENCE_S)
        assert_no_faults(self._errors.read_text())
        assert self._process.returncode == 0, f"bots ended with status {self._process.returncode}"
        summary = output.splitlines()[-1]
        self._record.path.with_suffix(".json").write_bytes(summary)
        return json.loads(summary)


class Players:
    """They play from the start, until `finish` or until the ExitStack closes.

    Two `settlers` each build a foundation and leave before the faults, so that there is always a
    piece, a creature and an item to plant damage in.
    """

    def __init__(self, stack, folder, urls, admins, count, seed):
        self.steward, self.founder = Steward(admins, seed), Founder(urls)
        self.callers = self.steward, self.founder
        self._folder = folder
        self.settlers = [each["player_id"] for each in self._sign_in([SETTLERS] * len(PLOT_SITES))]
        for player, site in zip(self.settlers, PLOT_SITES):
            self._equip(player, PLOT, site, SETTLER_KIT)
        self._settlers = Bots(stack, folder, urls, SETTLERS, self.settlers)
        seeds = list(islice(cycle(MIX), count))
        self.ids = self._choose_worlds(self._sign_in(seeds))
        teams = defaultdict(list)
        for number, player in enumerate(self.ids):
            self._equip(player, YARDS[number % len(YARDS)], MIDDLE, KIT)
            teams[seeds[number]].append(player)
        self._teams = [Bots(stack, folder, urls, *team) for team in teams.items()]
        self._finish_settling()
        wait_until(lambda: self.testimonies().keys() >= set(self.ids), "every bot to join")
        pool = stack.enter_context(ThreadPoolExecutor(len(self.callers)))
        for caller in self.callers:
            stack.callback(caller.stop, abandon=True)
        self._calling = pool.submit(self.steward.work, self.ids), pool.submit(self.founder.work)

    def _sign_in(self, seeds):
        """As the next bot of each seed."""
        devices = (f"paddock-bot-{seed}-{seeds[:n].count(seed):04}" for n, seed in enumerate(seeds))
        return [wait_until(lambda: self.founder.sign_in(each), "a sign-in") for each in devices]

    def _choose_worlds(self, sessions):
        """Returns their players. The first few share a private world."""
        owner, *guests = sessions[: max(len(sessions) // BOTS_PER_RESIDENT, 1)]
        world = wait_until(lambda: self.founder.create_world(owner), "a world")
        joins = [
            wait_until(lambda: self.founder.join_world(each, world), "a join") for each in guests
        ]
        self.residents = [each["player_id"] for each in (world, *joins)]
        self.steward.worlds = dict.fromkeys(self.residents, world["id"])
        return self.residents + [each["player_id"] for each in sessions[len(self.residents) :]]

    def _grant(self, player, grants):
        for item, count in grants:
            wait_until(lambda: self.steward.grant(player, item, count), "a grant")

    def _equip(self, player, map_key, position, kit):
        wait_until(lambda: self.steward.teleport(player, map_key, position), "a teleport")
        self._grant(player, kit.items())
        for sex in "female", "male":
            wait_until(lambda: self.steward.grant_pal(player, sex), "a creature")

    def _finish_settling(self):
        for player in self.settlers:
            wait_until(lambda: self._settlers.testimonies()[player].deeds("ok"), "a foundation")
        self._settlers.finish()
        for player in self.settlers:
            self._grant(player, SETTLER_GRANTS)

    def testimonies(self):
        found = self._settlers.testimonies()
        for team in self._teams:
            found |= team.testimonies()
        return found

    def acknowledged_count(self):
        return sum(len(each.acknowledgements()) for each in self.testimonies().values())

    def _idle_since(self, since_ms):
        testimonies = self.testimonies()
        return [
            player
            for player in self.ids
            if not any(at_ms > since_ms for at_ms, _ in testimonies[player].acknowledgements())
        ]

    def finish(self):
        """In a healed world, waits for each to get something stored. Returns what is stuck."""
        healed_ms = now_ms()
        for caller in self.callers:
            caller.stop()
        for calling in self._calling:
            calling.result(PATIENCE_S)
        told = {"grants": self.steward.grants, "members": sorted(self.founder.members)}
        (self._folder / "callers.json").write_text(json.dumps(told))
        deadline = time.monotonic() + 2 * PATIENCE_S
        while (idle := self._idle_since(healed_ms)) and time.monotonic() < deadline:
            time.sleep(1)
        with ThreadPoolExecutor() as pool:
            stalled = sum(summary["stalled"] for summary in pool.map(Bots.finish, self._teams))
        stuck = [f"player {player} got nothing done after the last fault" for player in idle]
        for player, testimony in self.testimonies().items():
            if testimony.told("left") != [{"settled": True}]:
                stuck.append(f"player {player} was not playing at the end, or had no answer")
        if stalled:
            stuck.append(f"{stalled} requests were never answered")
        return stuck
