"""Those who use REST while the world suffers: an admin who grants, and guests who make worlds."""

import http.client
import itertools
import random
import threading
import time
import uuid
from collections import Counter, defaultdict
from contextlib import suppress
from urllib.parse import urlsplit

from harness.api import Api

from .yards import MIDDLE, YARDS

GIFTS = ("wood", "wood", "stone", "sphere", "berry")
GIFT_INTERVAL_S = 0.4
GIFTS_PER_JOURNEY = 20
WORLD_INTERVAL_S = 2
RETRY_INTERVAL_S = 0.1
SUCCESSES = range(200, 300)
UNAVAILABLE, OUTCOME_UNKNOWN = 503, 504


def now_ms():
    return int(time.time() * 1000)


class Caller:
    """Takes the gateways in turn, and retries as a client should.

    `answers` counts statuses, `refusals` has those that no fault excuses, and `acknowledgements`
    has (time, kind) for each change that was stored.
    """

    def __init__(self, apis):
        self.answers = Counter()
        self.refusals = []
        self.acknowledgements = []
        self._apis = itertools.cycle(apis)
        self._stopping = threading.Event()
        self._abandoned = False

    def _post(self, path, body, token=None, key=None):
        """The Response, or None if none came."""
        api, response = next(self._apis), None
        with suppress(OSError, http.client.HTTPException):
            response = Api(api.port, token or api.token).post(path, body, key=key)
        self.answers[response and response.status] += 1
        return response

    def _store(self, kind, path, body, token=None):
        """The answer, or None. A first 503 is taken at its word, and so must have had no effect."""
        key = str(uuid.uuid4())
        response = self._post(path, body, token, key)
        if response and response.status == UNAVAILABLE:
            return None
        while not response or response.status in (UNAVAILABLE, OUTCOME_UNKNOWN):
            if self._abandoned:
                return None
            time.sleep(RETRY_INTERVAL_S)
            response = self._post(path, body, token, key)
        if response.status not in SUCCESSES:
            self.refusals.append(f"{path} was answered with {response.problem}")
            return None
        self.acknowledgements.append((now_ms(), kind))
        return response.json

    def stop(self, abandon=False):
        """`work` returns after its request is answered, or at once if that is abandoned."""
        self._abandoned = abandon
        self._stopping.set()


class Steward(Caller):
    """Grants things, and now and then sends a bot to the other yard.

    By player, `grants` has (item, count, when first asked, when acknowledged), and `pals` has ids.
    `worlds` has the world of each who is not in `main`.
    """

    def __init__(self, admins, seed):
        super().__init__(admins)
        self.grants = defaultdict(list)
        self.pals = defaultdict(list)
        self.worlds = {}
        self._dice = random.Random(seed)

    def grant(self, player, item, count):
        """Whether it was done."""
        asked_ms, body = now_ms(), {"item": item, "count": count}
        if self._store("grant", f"/admin/v1/players/{player}/items", body) is None:
            return False
        self.grants[player].append((item, count, asked_ms, now_ms()))
        return True

    def grant_pal(self, player, sex):
        body = {"species": "sprout", "sex": sex}
        if pal := self._store("grant_pal", f"/admin/v1/players/{player}/pals", body):
            self.pals[player].append(pal["id"])
        return pal

    def teleport(self, player, map_key, position=MIDDLE):
        zone = f"{self.worlds[player]}-{map_key}" if player in self.worlds else map_key
        body = {"zone": zone, "position": position}
        response = self._post(f"/admin/v1/players/{player}/teleport", body)
        return response and response.status in SUCCESSES

    def work(self, players):
        for turn in itertools.count(1):
            if self._stopping.wait(GIFT_INTERVAL_S):
                return
            self.grant(self._dice.choice(players), self._dice.choice(GIFTS), 1)
            if turn % GIFTS_PER_JOURNEY == 0:
                self.teleport(self._dice.choice(players), self._dice.choice(YARDS))


class Founder(Caller):
    """Has new guests make private worlds and join them. `members` has (world, name, player)."""

    def __init__(self, urls):
        super().__init__([Api(urlsplit(url).port) for url in urls])
        self.members = set()
        self._numbers = itertools.count()

    def sign_in(self, device_id):
        return self._store("sign_in", "/v1/sessions/device", {"device_id": device_id})

    def _enter(self, kind, path, body, session):
        if world := self._store(kind, path, body, session["token"]):
            self.members.add((world["id"], world["name"], world["player_id"]))
        return world

    def create_world(self, session):
        body = {"name": f"World {next(self._numbers)}"}
        return self._enter("create_world", "/v1/worlds", body, session)

    def join_world(self, session, world):
        return self._enter("join_world", "/v1/worlds/join", {"invite": world["invite"]}, session)

    def work(self):
        """Each guest joins the world of the one before."""
        last_world = None
        while not self._stopping.wait(WORLD_INTERVAL_S):
            if session := self.sign_in(f"founder-{uuid.uuid4()}"):
                if last_world:
                    self.join_world(session, last_world)
                last_world = self.create_world(session)
