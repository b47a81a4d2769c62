"""Everything that is checked once the faults are over."""

import time
from collections import Counter

from harness.waiting import PATIENCE_S

from .checker import Checker
from .plants import plant_damage
from .stored import unfinished_flows

# A long run must have acknowledged each of these while the faults lasted.
EVERYTHING = (
    *("grant", "picked_up", "captured", "throw_sphere", "craft", "collect", "deposit", "withdraw"),
    *("drop", "discard", "accept_quest", "deliver", "turn_in_quest", "claim_tier", "equip"),
    *("fast_travel", "clear"),
)
LONG_RUN_FAULTS = 300
LEAST_WORK_PER_FAULT = 0.6


def work_done(players, since_ms, until_ms):
    """How many changes of each kind were acknowledged between two times."""
    told = [each for one in players.testimonies().values() for each in one.acknowledgements()]
    told += [(grant[-1], "grant") for one in players.steward.grants.values() for grant in one]
    return Counter(kind for at_ms, kind in told if since_ms <= at_ms <= until_ms)


def too_little_work(work, fault_count):
    least = round(LEAST_WORK_PER_FAULT * fault_count)
    by_bots = work.total() - work["grant"]
    found = [f"bots got {by_bots} things done, not {least}"] if by_bots < least else []
    if fault_count >= LONG_RUN_FAULTS:
        found += [f"no {kind} was acknowledged" for kind in EVERYTHING if not work[kind]]
    return [f"idle: {each}" for each in found]


def _stuck_flows(sql):
    deadline = time.monotonic() + PATIENCE_S
    while (flows := unfinished_flows(sql)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return flows


def _audit(world):
    report = world.admin.get("/admin/v1/audit").ok()
    return [f"audit: {problem}" for problem in report["problems"]]


def judge(world, players, pack):
    """Ends the play in a healed world, which has `sql` and `admin`. Returns (problems, checker)."""
    stuck = players.finish() + _stuck_flows(world.sql)
    checker = Checker(players, pack, world.sql)
    return [f"stuck: {each}" for each in stuck] + checker.problems() + _audit(world), checker


def try_plants(world, players, pack, checker):
    """Damages a sound world. Returns (problems, the checker's reports of the damage)."""
    expected = plant_damage(checker, world.sql)
    reports = Checker(players, pack, world.sql).problems()
    caught = [report for report in reports if report.startswith(tuple(expected))]
    missed = [each for each in expected if not any(one.startswith(each) for one in caught)]
    problems = [f"the checker missed a plant: {each}" for each in missed]
    return problems + [f"a plant was not self-consistent: {each}" for each in _audit(world)], caught
