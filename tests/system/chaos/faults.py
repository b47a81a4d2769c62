"""Which faults there are, a seeded plan of them, and carrying it out."""

import random
import signal
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from harness.world import SERVICES

from .links import BACK, FORTH, Trouble

MEAN_GAP_S = 1.0

# (least, most, weight). The longer ones outlast a lease, and then a client's patience.
DURATIONS_S = ((0.05, 1, 60), (1, 3, 28), (4, 7, 10), (10, 13, 2))

PROCESS_FAULTS = {
    "kill": lambda server: server.stopped(signal.SIGKILL),
    "restart": lambda server: server.stopped(signal.SIGTERM),
    "freeze": lambda server: server.frozen(),
}
POSTGRES_FAULTS = PROCESS_FAULTS | {
    "restart": lambda server: server.stopped(signal.SIGINT),
    "crash": lambda server: server.stopped(signal.SIGQUIT),
}
TROUBLES = {
    "cut": Trouble(refuses=True),
    "delay": Trouble(delay_s=0.25),
    "stall": Trouble(blocks=(FORTH, BACK)),
    "partition": Trouble(blocks=(FORTH, BACK), spares_half=True),
    "lose requests": Trouble(blocks=(FORTH,), ends_in_reset=True),
    "lose answers": Trouble(blocks=(BACK,), ends_in_reset=True),
}
LINK_FAULTS = {
    name: lambda link, trouble=trouble: link.suffering(trouble)
    for name, trouble in TROUBLES.items()
}

# A bus connection carries messages one way: answers come on the asker's own link.
BUS_FAULTS = {name: fault for name, fault in LINK_FAULTS.items() if name != "lose answers"}

# (how the targets' names start, what can befall them, weight)
GROUPS = (
    (SERVICES, PROCESS_FAULTS, 20),
    (("inventory", "crafting"), PROCESS_FAULTS, 8),
    ("sim-node", PROCESS_FAULTS, 8),
    ("gateway", PROCESS_FAULTS, 3),
    ("postgres", POSTGRES_FAULTS, 5),
    ("bus", BUS_FAULTS, 16),
    (("bus to sim-node", "bus to inventory"), BUS_FAULTS, 8),
    ("database", LINK_FAULTS, 12),
    ("database of inventory", LINK_FAULTS, 8),
    (("REST", "admin"), LINK_FAULTS, 6),
    ("UDP", LINK_FAULTS, 6),
)

POWER_CUTS = {"power cut": lambda database: database.without_power()}

# The standby lacks the last changes, or has them and cannot say so.
FAILOVERS = {
    "failover": lambda database: database.failing_over((FORTH, BACK)),
    "failover with lost answers": lambda database: database.failing_over((FORTH,)),
}
OPTIONAL_WEIGHT = 5


def optional_faults(options):
    """The tables of faults that these DatabaseOptions ask for."""
    return [POWER_CUTS] * options.power_cuts + [FAILOVERS] * options.failovers


@dataclass
class Fault:
    at_s: float
    lasts_s: float
    kind: str
    target: str
    inflict: object


def plan_faults(seed, targets, options):
    """Faults without end. They overlap, but never on one target."""
    dice = random.Random(seed)
    groups = [*GROUPS, *(("postgres", each, OPTIONAL_WEIGHT) for each in optional_faults(options))]
    free_at_s = dict.fromkeys(targets, 0)
    at_s = 0
    while True:
        prefixes, kinds, _ = dice.choices(groups, [group[-1] for group in groups])[0]
        free = [name for name in targets if name.startswith(prefixes) and free_at_s[name] <= at_s]
        if not free:
            continue
        least, most, _ = dice.choices(DURATIONS_S, [row[-1] for row in DURATIONS_S])[0]
        kind, target = dice.choice(list(kinds)), dice.choice(free)
        fault = Fault(at_s, dice.uniform(least, most), kind, target, kinds[kind])
        free_at_s[target] = at_s + fault.lasts_s
        yield fault
        at_s += dice.expovariate(1 / MEAN_GAP_S)


def inflict_faults(faults, targets, log):
    """Returns them, once all have come and been healed. Each is written to `log` as it strikes.

    If `faults` is slow to give one, the rest come that much later.
    """
    locks = defaultdict(threading.Lock)

    def suffer(fault, lock):
        with lock:
            now_ms = round(time.time() * 1000)
            log.write(f"{now_ms} {fault.kind} {fault.target} for {fault.lasts_s:.2f} s\n")
            with fault.inflict(targets[fault.target]):
                time.sleep(fault.lasts_s)

    inflicted, outcomes = [], []
    with ThreadPoolExecutor(len(targets)) as pool:
        for fault in faults:
            time.sleep(fault.at_s - inflicted[-1].at_s if inflicted else 0)
            inflicted.append(fault)
            outcomes.append(pool.submit(suffer, fault, locks[fault.target]))
    for outcome in outcomes:
        outcome.result()
    return inflicted
