"""Everything that is checked once the faults are over."""

import time
from collections import Counter

from harness.waiting import PATIENCE_S

from .checker import Checker
from .plants import plant_damage
from .stored import unfinished_flows
from .yards import BOSS

# A long run must have acknowledged each of these while the faults lasted.
EVERYTHING = (
    *("grant", "picked_up", "captured", "throw_sphere", "craft", "collect", "deposit", "withdraw"),
    *("drop", "discard", "accept_quest", "deliver", "turn_in_quest", "claim_tier", "equip"),
    *("fast_travel", "clear", "use_item", "buy", "sell", "build", "demolish", "collapse"),
    *("breed", "hatched", "evolve", "trade", "traded_creature", "boss_kill"),
    *("create_world", "join_world", "in_private_world"),
)
LONG_RUN_FAULTS = 500
LEAST_WORK_PER_FAULT = 0.6


def _count(told, since_ms, until_ms):
    return Counter(kind for at_ms, kind in told if since_ms <= at_ms <= until_ms)


def _told_to_bots(players):
    return [each for one in players.testimonies().values() for each in one.acknowledgements()]


def work_done(players, since_ms, until_ms):
    """How many changes of each kind were acknowledged between two times."""
    told = _told_to_bots(players)
    told += [each for caller in players.callers for each in caller.acknowledgements]
    told += [(at, "boss_kill") for one in players.testimonies().values() for at in one.kills(BOSS)]
    return _count(told, since_ms, until_ms)


def work_among(players, since_ms, until_ms):
    """How many of those changes were of two sorts that no kind tells apart."""
    told = []
    for player, testimony in players.testimonies().items():
        trades = [each for each in testimony.trades() if each.is_certain and each.pals()]
        told += [(each.until_ms, "traded_creature") for each in trades]
        if player in players.residents:
            told += [(at_ms, "in_private_world") for at_ms, _ in testimony.acknowledgements()]
    return _count(told, since_ms, until_ms)


def too_little_work(players, fault_count, *period):
    least = round(LEAST_WORK_PER_FAULT * fault_count)
    by_bots = _count(_told_to_bots(players), *period).total()
    found = [f"bots got {by_bots} things done, not {least}"] if by_bots < least else []
    if fault_count >= LONG_RUN_FAULTS:
        work = work_done(players, *period) + work_among(players, *period)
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
    problems = [f"stuck: {each}" for each in stuck]
    problems += [f"refused: {each}" for caller in players.callers for each in caller.refusals]
    return problems + checker.problems() + _audit(world), checker


def try_plants(world, players, pack, checker):
    """Damages a sound world. Returns (problems, the checker's reports of each plant)."""
    expected = plant_damage(players, checker, world.sql)
    reports = Checker(players, pack, world.sql).problems()
    caught, missed = {}, []
    for plant, starts in expected.items():
        caught[plant] = [report for report in reports if report.startswith(tuple(starts))]
        missed += [each for each in starts if not any(one.startswith(each) for one in reports)]
    problems = [f"the checker missed a plant: {each}" for each in missed]
    return problems + [f"a plant was not self-consistent: {each}" for each in _audit(world)], caught
