"""One run, from an empty database to its report."""

import math
import time
from collections import Counter
from contextlib import ExitStack
from itertools import islice

from harness.waiting import PATIENCE_S

from .callers import now_ms
from .cluster import Cluster
from .faults import inflict_faults, optional_faults, plan_faults
from .links import Network
from .players import Players
from .postgres import DatabaseOptions
from .verdict import judge, too_little_work, try_plants, work_among, work_done
from .yards import make_yards

FAULTS_PER_ROUND = 10
WORK_PER_ROUND = 10


def _paced(faults, players, seconds):
    """Holds each round back until the bots have got something done since the last began.

    Otherwise a slow machine would never recover, and its faults would meet nothing under way.
    """
    ends_at = time.monotonic() + seconds
    wanted = 0
    for number, fault in enumerate(faults):
        if number % FAULTS_PER_ROUND == 0:
            gives_up_at = min(time.monotonic() + PATIENCE_S, ends_at)
            while (done := players.acknowledged_count()) < wanted:
                if time.monotonic() > gives_up_at:
                    break
                time.sleep(0.5)
            wanted = done + WORK_PER_ROUND
        if time.monotonic() > ends_at:
            return
        yield fault


def run_chaos(folder, seed, bots, seconds=math.inf, fault_count=None, options=DatabaseOptions()):
    """Faults end at the first limit. The logs and the bots' record go to `folder`."""
    pack = make_yards(folder)
    with ExitStack() as stack:
        cluster = Cluster(stack, stack.enter_context(Network()), folder, pack, options)
        players = Players(stack, folder, cluster.urls, cluster.admins, bots, seed)
        cluster.database.flush()
        targets = cluster.servers | cluster.links
        plan = islice(plan_faults(seed, list(targets), options), fault_count)

        began_ms = now_ms()
        with open(folder / "faults.log", "w", buffering=1) as log:
            faults = inflict_faults(_paced(plan, players, seconds), targets, log)
        healed_ms = now_ms()

        cluster.wait_until_ready()
        problems, checker = judge(cluster, players, pack)
        seconds = (healed_ms - began_ms) / 1000
        work = work_done(players, began_ms, healed_ms)
        problems += too_little_work(players, len(faults), began_ms, healed_ms)
        for kinds in optional_faults(options):
            if not any(fault.kind in kinds for fault in faults):
                problems.append(f"idle: there was no {next(iter(kinds))}")
        problems += [f"died: {each}" for each in cluster.mishaps()]
        caught = {}
        if problems:
            cluster.dump(folder / "database.sql")
        else:
            problems, caught = try_plants(cluster, players, pack, checker)
    return {
        "seed": seed,
        "seconds": round(seconds),
        "bots": bots,
        "faults": dict(Counter(fault.kind for fault in faults).most_common()),
        "targets": dict(Counter(_family(fault.target) for fault in faults).most_common()),
        "acknowledged": dict(work.most_common()),
        "among them": dict(work_among(players, began_ms, healed_ms)),
        "slack": checker.slack(),
        "plants_caught": caught,
        "problems": problems,
    }


def _family(target):
    """Of a server, its role. Of a link, what it carries."""
    return target.split()[0].rstrip("-12")
