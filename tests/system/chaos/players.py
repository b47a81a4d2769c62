"""Those who use the world while it suffers: bots, and an admin who hands things out."""

import http.client
import itertools
import json
import random
import subprocess
import threading
import time
import uuid
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlsplit

from harness.api import Api
from harness.paths import BIN
from harness.programs import assert_no_faults, environment
from harness.testimony import read_testimonies
from harness.waiting import PATIENCE_S, wait_until

from .yards import MIDDLE, YARDS

KIT = {"wood": 8, "stone": 4, "sphere": 4, "axe": 1}
GIFTS = ("wood", "stone", "sphere")
GIFT_INTERVAL_S = 0.4
GIFTS_PER_JOURNEY = 20
RETRY_INTERVAL_S = 0.1
BOT_SEED = 7


def now_ms():
    return int(time.time() * 1000)


class Steward:
    """Grants items as docs/reference/http.md says, and at times sends a bot to the other yard.

    `grants` has, by player, (item, count, when first asked, when acknowledged), and `answers`
    counts HTTP statuses.
    """

    def __init__(self, admins, seed):
        self.grants = defaultdict(list)
        self.answers = Counter()
        self._admins = itertools.cycle(admins)
        self._dice = random.Random(seed)
        self._stopping = threading.Event()
        self._abandoned = False

    def _post(self, path, body, key=None):
        """The status, or None if no answer came."""
        status = None
        with suppress(OSError, http.client.HTTPException):
            status = next(self._admins).post(path, body, key=key).status
        self.answers[status] += 1
        return status

    def grant(self, player, item, count):
        """Whether it was done. A first 503 is taken at its word, and so must have had no effect."""
        order = f"/admin/v1/players/{player}/items", {"item": item, "count": count}
        key, asked_ms = str(uuid.uuid4()), now_ms()
        status = self._post(*order, key)
        if status == 503:
            return False
        while status in (None, 503, 504) and not self._abandoned:
            time.sleep(RETRY_INTERVAL_S)
            status = self._post(*order, key)
        assert status == 200, f"a grant to player {player} was answered with {status}"
        self.grants[player].append((item, count, asked_ms, now_ms()))
        return True

    def teleport(self, player, zone):
        body = {"zone": zone, "position": MIDDLE}
        return self._post(f"/admin/v1/players/{player}/teleport", body) == 200

    def work(self, players):
        for turn in itertools.count(1):
            if self._stopping.wait(GIFT_INTERVAL_S):
                return
            self.grant(self._dice.choice(players), self._dice.choice(GIFTS), 1)
            if turn % GIFTS_PER_JOURNEY == 0:
                self.teleport(self._dice.choice(players), self._dice.choice(YARDS))

    def stop(self, abandon=False):
        """`work` returns after its grant is answered, or at once if that is abandoned."""
        self._abandoned = abandon
        self._stopping.set()


class Players:
    """They play from the start, until `finish` or until the ExitStack closes."""

    def __init__(self, stack, folder, urls, admins, count, seed):
        self.steward = Steward(admins, seed)
        self.ids = [self._prepare_bot(urls[0], number) for number in range(count)]
        self._record = folder / "record.jsonl"
        self._record.touch()
        self._errors = folder / "bots.log"
        command = [BIN / "paddock", "bots", "--url", ",".join(urls), "--count", count]
        command += ["--seconds", 0, "--seed", BOT_SEED, "--record", self._record]
        with open(self._errors, "w") as errors:
            options = {"stdout": subprocess.PIPE, "stderr": errors, "env": environment()}
            self._bots = stack.enter_context(subprocess.Popen(map(str, command), **options))
        stack.callback(self._bots.kill)
        wait_until(lambda: len(self.testimonies()) == count, "every bot to join")
        pool = stack.enter_context(ThreadPoolExecutor(1))
        stack.callback(self.steward.stop, abandon=True)
        self._stewarding = pool.submit(self.steward.work, self.ids)

    def _prepare_bot(self, url, number):
        device = {"device_id": f"paddock-bot-{BOT_SEED}-{number:04}"}
        player = Api(urlsplit(url).port).post("/v1/sessions/device", device).ok()["player_id"]
        yard = YARDS[number % len(YARDS)]
        wait_until(lambda: self.steward.teleport(player, yard), "a teleport")
        for item, count in KIT.items():
            wait_until(lambda: self.steward.grant(player, item, count), "a grant")
        return player

    def testimonies(self):
        return read_testimonies(self._record)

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
        self.steward.stop()
        self._stewarding.result(PATIENCE_S)
        self._record.with_name("grants.json").write_text(json.dumps(self.steward.grants))
        deadline = time.monotonic() + 2 * PATIENCE_S
        while (idle := self._idle_since(healed_ms)) and time.monotonic() < deadline:
            time.sleep(1)
        self._bots.terminate()
        output, _ = self._bots.communicate(timeout=PATIENCE_S)
        assert_no_faults(self._errors.read_text())
        assert self._bots.returncode == 0, f"the bots ended with status {self._bots.returncode}"
        self.summary = json.loads(output.splitlines()[-1])
        stuck = [f"player {player} got nothing done after the last fault" for player in idle]
        for player, testimony in self.testimonies().items():
            if testimony.told("left") != [{"settled": True}]:
                stuck.append(f"player {player} was not playing at the end, or had no answer")
        if self.summary["stalled"]:
            stuck.append(f"{self.summary['stalled']} requests were never answered")
        return stuck
