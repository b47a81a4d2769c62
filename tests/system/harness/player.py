"""One player, as a test sees them from outside."""

import copy
import uuid
from collections import Counter

from .api import Api
from .play import Play


class Player(Api):
    """A guest, new unless `device_id` is given, signed in: requests carry their token."""

    _client = None  # the latest that `play` has started

    def __init__(self, world, device_id=None):
        self.world = world
        self.device_id = device_id or f"device-{uuid.uuid4()}"
        session = world.api.post("/v1/sessions/device", {"device_id": self.device_id}).ok()
        self.id = session["player_id"]
        self._play_arguments = []
        super().__init__(world.port, session["token"], world.api.ca_file)

    def as_player(self, player_id):
        """Another player of the same account, with a token of their own, who plays as that one."""
        other = copy.copy(self)
        other.id = player_id
        other.token = self.post("/v1/sessions/player", {"player_id": player_id}).ok()["token"]
        other._client = None
        other._play_arguments = ["--player", player_id]
        return other

    def inventory(self):
        """GET /v1/me/inventory."""
        return self.get("/v1/me/inventory").ok()

    def bag(self):
        """How many of each item the bag holds."""
        counts = Counter()
        for stack in self.inventory()["bag"]:
            counts[stack["item"]] += stack["count"]
        return counts

    def grant(self, item, count):
        """Has the admin give them items, and returns the inventory."""
        path = f"/admin/v1/players/{self.id}/items"
        return self.world.admin.post(path, {"item": item, "count": count}).ok()

    def teleport(self, zone, position):
        """Has the admin move them, and waits until their client, if it is playing, is there."""
        is_playing = self._client and self._client.process.poll() is None
        joins = len(self._client.events("joined")) if is_playing else 0
        path = f"/admin/v1/players/{self.id}/teleport"
        answer = self.world.admin.post(path, {"zone": zone, "position": position}).ok()
        if joins:
            self._client.wait_for_event("joined", count=joins + 1)
        return answer

    def play(self, *arguments):
        """Their client, for a `with` block, which begins once it has joined."""
        self._client = Play(self.world.url, self.device_id, *self._play_arguments, *arguments)
        return self._client
