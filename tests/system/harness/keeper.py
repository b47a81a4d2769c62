"""A player who keeps, breeds and trades creatures, for whom the test speaks as a sim-node would."""

from .economy import Character


def traits(*keys):
    """As messages list them."""
    return [{"trait": key} for key in keys]


class Keeper(Character):
    """A new player of an Economy, who has been granted these items. A creature is its view."""

    def __init__(self, economy, **items):
        super().__init__(economy, economy.new_id())
        for item, count in items.items():
            self.grant(item, count)

    def send(self, verb, op=None, **body):
        """A Future of the Reply to one of the pals service's methods."""
        return self.economy.send(f"pals.{verb}", body, subject=self.id, op=op)

    def ask(self, verb, op=None, **body):
        """The same, and waits."""
        return self.send(verb, op, **body).result()

    def adopt(self, species="sprout", **more):
        """Grants them a creature."""
        return self.ask("grant", species=species, **more).ok()

    def adopt_pair(self, mother="sprout", father="sprout", **more):
        """Grants them two parents, and returns the body that breeds those."""
        return {
            "mother": self.adopt(mother, sex="female", **more)["id"],
            "father": self.adopt(father, sex="male", **more)["id"],
        }

    def party(self):
        """The whole view."""
        return self.ask("get").ok()

    def creatures(self):
        """Those of the party and the box, by id."""
        pals = self.party()["pals"] + self.ask("list_box", limit=512).ok()["pals"]
        return {pal["id"]: pal for pal in pals}

    def summon(self, pal_id, number=1):
        """Saves that it is out; "0" recalls it. Each save needs a higher number."""
        return self.send("save_condition", presence=1, number=number, out=pal_id)

    def offer(self, *pals, **items):
        """Their side of a trade."""
        amounts = [{"item": item, "count": count} for item, count in items.items()]
        return {"player_id": self.id, "items": amounts, "pals": list(pals)}

    def moves(self, **query):
        """Their creatures' history, oldest first."""
        return self.ask("read_history", **query).ok()["moves"][::-1]

    def dex(self):
        """The captures of each species that they have owned, once every report has arrived."""
        self.economy.wait_until_delivered()
        entries = self.economy.call("quests.get_dex", subject=self.id).ok()["entries"]
        return {entry["species"]: entry["captures"] for entry in entries if entry.get("owned")}
