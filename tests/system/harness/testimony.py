"""The record that `paddock bots --record` writes, and what follows from it."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field

# A pickup is told by an event of its own, and a hold at a station may only open its menu.
STORING_NOTHING_MORE = ("take_pile", "take_loot", "use_station")

# What the default pack's scripts take and give, which they do not tell a client.
SCRIPTED_CHANGES = {
    "claim_gift": {"gold": 20, "berry": 3},
    "light_fire": {"wood": -3},
    "tend_beacon": {"wood": -10},  # until its goal is reached
}


def change_of(done):
    """What the request adds to all that the player owns, if it succeeds."""
    return done.get("change", SCRIPTED_CHANGES.get(done["deed"], {}))


@dataclass
class Trade:
    """A window's last view, when it opened, and when it ended or the bot lost sight of it."""

    view: dict
    since_ms: float
    until_ms: float

    @property
    def is_certain(self):
        """If not, the connection ended while it was open."""
        return self.view["state"] == "completed"

    def items(self):
        """(item, what it adds to the player's) for each that moves."""
        return [(each["item"], sign * each["count"]) for each, sign in self._goods("items")]

    def pals(self):
        """(id, 1 or -1) for each creature that the player gets or gives."""
        return [(each["id"], sign) for each, sign in self._goods("pals")]

    def _goods(self, kind):
        sides = ("mine", -1), ("theirs", 1)
        return [(each, sign) for side, sign in sides for each in self.view[side][kind]]


@dataclass
class Testimony:
    """All that one player was told: `lines` are (event, data), in order, at `times_ms`."""

    bot: int = 0
    lines: list = field(default_factory=list)
    times_ms: list = field(default_factory=list)

    def told(self, event):
        """The data of each such event."""
        return [data for name, data in self.lines if name == event]

    def timed(self, event):
        """(time, data) of each such event."""
        return [(at, data) for at, (name, data) in zip(self.times_ms, self.lines) if name == event]

    def acknowledgements(self):
        """(time, deed or event) each time that they heard of something stored."""
        events = "picked_up", "captured", "hatched"
        gains = [(at, event) for event in events for at, _ in self.timed(event)]
        gains += [(trade.until_ms, "trade") for trade in self.trades() if trade.is_certain]
        gains += [(at, "clear") for at in self.clears().values()]
        return gains + [
            (at, done["deed"])
            for at, done in self.timed("done")
            if done["outcome"] == "ok" and done["deed"] not in STORING_NOTHING_MORE
        ]

    def clears(self):
        """When each was told, by (dungeon, its time). One who rejoins may be told twice."""
        runs = [(at, run) for at, run in self.timed("run") if run["status"] == "succeeded"]
        return {(run["dungeon"], run["time_s"]): at for at, run in runs}

    def kills(self, species):
        """When the dex showed each."""
        times_ms = []
        for at_ms, dex in self.timed("dex"):
            count = sum(each["kills"] for each in dex["entries"] if each["species"] == species)
            times_ms += [at_ms] * (count - len(times_ms))
        return times_ms

    def trades(self):
        """Those that were completed, or may have been."""
        found, window, opened_ms = [], None, 0
        for at_ms, (event, data) in zip(self.times_ms, self.lines):
            if event == "trade":
                opened_ms = at_ms if data["revision"] == 1 and not window else opened_ms
                window = data if data["state"] == "open" else None
                if data["state"] == "completed":
                    found.append(Trade(data, opened_ms, at_ms))
            elif event in ("joined", "left") and window:
                found.append(Trade(window, opened_ms, at_ms))
                window = None
        return found

    def deeds(self, outcome):
        """The requests that ended "ok", "refused" or "unknown"."""
        return [done for done in self.told("done") if done["outcome"] == outcome]

    def is_certain(self):
        """Whether they heard of everything: one whole stay, and no unknown outcome."""
        stays = (len(self.told("joined")), self.told("left"))
        is_in_doubt = self.deeds("unknown") or not all(each.is_certain for each in self.trades())
        return stays == (1, [{"settled": True}]) and not is_in_doubt

    def item_changes(self, pack):
        """What they gained and lost in all, by item, with the rewards of a Pack."""
        changes = Counter()
        for pickup in self.told("picked_up"):
            changes[pickup["item"]] += pickup["count"]
        for done in self.deeds("ok"):
            changes.update(change_of(done))
        for trade in self.trades():
            for item, count in trade.items() if trade.is_certain else []:
                changes[item] += count
        for reward in self._rewards(pack):
            changes.update({each["item"]: each["count"] for each in reward.get("items", [])})
        return changes

    def pal_changes(self):
        """By id: 1 for a creature that they gained in all, and -1 for one that they lost."""
        changes = Counter(each["pal_id"] for each in self.told("captured"))
        changes.update(each["id"] for each in self.told("hatched"))
        released = (done for done in self.deeds("ok") if done["deed"] == "release_pal")
        changes.subtract(done["pal_id"] for done in released)
        for trade in self.trades():
            for pal, count in trade.pals() if trade.is_certain else []:
                changes[pal] += count
        return changes

    def _rewards(self, pack):
        log = self.told("quests")[-1]["quests"]
        completed = {entry["quest"] for entry in log if entry["state"] == "completed"}
        yield from (row["reward"] for row in pack.read("quests") if row["key"] in completed)
        species = {row["key"]: row for row in pack.read("species")}
        for done in self.deeds("ok"):
            if done["deed"] == "claim_tier":
                yield species[done["species"]]["dex_tiers"][done["tier"]]["reward"]


class Record:
    """A file that may still be growing. Each line is parsed once."""

    def __init__(self, path):
        self.path = path
        self._offset = 0
        self._players = defaultdict(Testimony)

    def read(self):
        """The testimonies so far, by player id. A later call adds to them."""
        with open(self.path, "rb") as file:
            file.seek(self._offset)
            *lines, unfinished = file.read().split(b"\n")
            self._offset = file.tell() - len(unfinished)
        for line in map(json.loads, lines):
            if line["player_id"] != "0":
                testimony = self._players[line["player_id"]]
                testimony.bot = line["bot"]
                testimony.lines.append((line["event"], line["data"]))
                testimony.times_ms.append(line["time_ms"])
        return self._players.copy()


def read_testimonies(path):
    """By player id."""
    return Record(path).read()
