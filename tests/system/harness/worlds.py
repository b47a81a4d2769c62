"""Private worlds, and an account's player in one."""

from .api import Api
from .player import Player


class Resident(Player):
    """`account`'s player in a world, from what making or joining it answered."""

    def __init__(self, account, answer):
        self.world, self.account, self.device_id = account.world, account, account.device_id
        self.id, self.home, self.invite = answer["player_id"], answer["id"], answer.get("invite")
        self.path = f"/v1/worlds/{self.home}"
        session = account.post("/v1/sessions/player", {"player_id": self.id}).ok()
        self._play_arguments = ["--player", self.id]
        Api.__init__(self, account.port, session["token"], account.ca_file)

    def zone(self, map_key):
        """The name of their world's zone of that map."""
        return f"{self.home}-{map_key}"

    def invite_guest(self, account=None):
        """Has an account, by default a new one, join with this owner's invite."""
        account = account or self.world.new_player()
        return Resident(account, account.post("/v1/worlds/join", {"invite": self.invite}).ok())

    def change(self, **settings):
        """Changes their world's settings, and returns them all."""
        return self.post(f"{self.path}/settings", {"settings": settings}).ok()["settings"]


def new_owner(world, name="Our place", account=None, **settings):
    """The owner of a new private world."""
    account = account or world.new_player()
    return Resident(account, account.post("/v1/worlds", {"name": name, "settings": settings}).ok())
