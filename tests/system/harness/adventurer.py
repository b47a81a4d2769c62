"""A bot that reads a quest's objectives from the pack and meets them with player actions."""

import json
import math
from contextlib import suppress

from .paths import ROOT
from .waiting import wait_until

TRIES_PER_QUEST = 25
NEWS_WAIT_S = 3
STONE_DETOUR_M = 8
TRAVEL_GAIN_M = 15
TOOLS = {"tree": ["axe"], "rock": ["pickaxe", "axe"], "ore": ["pickaxe"]}
WEAPONS = ["iron_maul", "axe"]
SOURCES = {"wood": "tree", "stone": "rock", "crystal": "rock", "ore": "ore"}
HABITATS = {"sprout": "camp", "fleece": "diggings"}
HUT = [
    *(("wood_wall", 0, side) for side in ("north", "east", "west")),
    ("wood_doorway", 0, "south"),
    ("wood_door", 0, "south"),
    ("wood_roof", 1, "north"),
]
DUNGEON_SCRIPT = ROOT / "examples" / "dungeon.jsonl"


# What can go wrong in honest play. Any other refusal fails the test.
MISHAPS = {"dead", "wrong_state", "stuck", "gave_up", "no_such_target", "not_enough_items"}


class Setback(Exception):
    """A command met a mishap. The bot looks afresh at what its quest needs."""


def ground(position):
    """[x, z] of [x, z] or [x, y, z]."""
    return [position[0], position[-1]]


class Adventurer:
    """Plays `player` through `play`. It never holds the admin's token."""

    def __init__(self, player, play):
        self.player = player
        self.play = play
        self.pack = player.get("/v1/content").ok()
        self.meadow = self.row("maps", "meadow")
        self.setbacks = []

    def row(self, table, key):
        """Of the pack."""
        return next(row for row in self.pack[table] if row["key"] == key)

    def do(self, verb, **arguments):
        """Runs a command, and raises a Setback if it meets a mishap."""
        done = self.play.attempt(verb, **arguments)
        if not done["ok"]:
            assert done["code"] in MISHAPS, f"{verb} {arguments}: {done}"
            raise Setback(f"{verb} {arguments}: {done['code']}")
        return done

    def record(self, quest):
        """Its line in the quest log, or None."""
        log = self.player.get("/v1/me/quests").ok()["quests"]
        return next((each for each in log if each["quest"] == quest["key"]), None)

    def complete(self, quest):
        """Takes the quest from its offer to its reward."""
        for _ in range(TRIES_PER_QUEST):
            record = self.record(quest)
            if record and record["state"] == "completed":
                return
            try:
                self._advance(quest, record)
            except Setback as setback:
                self.setbacks.append(f"{quest['key']}: {setback}")
                self.play.attempt("respawn")
                continue
            with suppress(AssertionError):
                wait_until(lambda seen=record: self.record(quest) != seen, timeout=NEWS_WAIT_S)
        raise AssertionError(f"{quest['key']} is stuck at {self.record(quest)}: {self.setbacks}")

    def _advance(self, quest, record):
        if not record:
            if "giver" in quest:
                self.visit(quest["giver"])
            self.do("accept_quest", quest=quest["key"])
        elif record["state"] == "ready":
            self.visit(quest["receiver"])
            self.do("turn_in_quest", quest=quest["key"])
        else:
            objectives = quest["steps"][record["step"]]["objectives"]
            for objective, view in zip(objectives, record["objectives"]):
                if view["progress"] < view["required"]:
                    meet = getattr(self, f"_{objective['kind']}")
                    meet(objective, view["required"] - view["progress"])

    def position(self):
        """Where it stands."""
        return ground(self.do("look")["position"])

    def go(self, goal, within=2):
        """By a stone if that is shorter, and touching any new stone that lies on the way."""
        goal, here = ground(goal), self.position()
        known = {each["key"] for each in self.player.get("/v1/me/map").ok()["stones"]}
        stones = {stone["key"]: ground(stone["position"]) for stone in self.pack["stones"]}
        best = min(known, key=lambda key: math.dist(stones[key], goal), default=None)
        if best and math.dist(stones[best], goal) + TRAVEL_GAIN_M < math.dist(here, goal):
            done = self.play.attempt("fast_travel", stone=best)
            assert done.get("code") in (None, "in_combat", "wrong_state"), done
            here = stones[best] if done["ok"] else here
        for key in stones.keys() - known:
            way = math.dist(here, stones[key]) + math.dist(stones[key], goal)
            if way - math.dist(here, goal) < STONE_DETOUR_M:
                self.do("walk", to=stones[key], within=2)
                self.do("interact", target=key)
        self.do("walk", to=goal, within=within)

    def _nearest(self, placements, type):
        here = self.position()
        places = [
            ground(each["position"]) for each in self.meadow[placements] if each["type"] == type
        ]
        return min(places, key=lambda place: math.dist(place, here))

    def visit(self, giver):
        """Goes to a giver and talks."""
        self.go(self._nearest("givers", giver))
        self.do("interact", target=giver)

    def wield(self, wanted):
        """The first of these weapons that it wears, if any."""
        inventory = self.player.inventory()
        slots = {worn["item"]: slot for slot, worn in inventory["equipment"].items()}
        slot = next((slots[item] for item in wanted if item in slots), inventory["active_weapon"])
        steps = int(slot[-1]) - int(inventory["active_weapon"][-1])
        for _ in range(abs(steps)):
            self.do("switch_weapon", step=1 if steps > 0 else -1)

    def obtain(self, item, count):
        """Harvests or crafts until the bag holds that many."""
        if self.player.bag()[item] >= count:
            return
        if item not in SOURCES:
            self.make(item)
            return
        node = SOURCES[item]
        self.wield(TOOLS[node])
        self.go(self._nearest("nodes", node))
        self.do("harvest", target=node, item=item, count=count)

    def make(self, item):
        """One unit. A hold at the bench opens its menu, works or collects, whichever is due."""
        recipe = next(each for each in self.pack["recipes"] if each["result"] == item)
        for material in recipe["materials"]:
            self.obtain(material["item"], material["count"])
        self.go(self._nearest("stations", "workbench"))
        self.do("interact", target="workbench")
        if self.play.attempt("craft", station="workbench", recipe=recipe["key"])["ok"]:
            self.do("interact", target="workbench")
        self.do("interact", target="workbench")

    def _possess(self, objective, _):
        self.obtain(objective["item"], objective["count"])

    def _craft(self, objective, _):
        self.make(objective["item"])

    def _talk(self, objective, _):
        self.visit(objective["giver"])

    def _reach(self, objective, _):
        region = self.row("regions", objective["region"])
        self.go(region["position"], within=region["radius_m"] / 2)

    def _deliver(self, objective, missing):
        self.obtain(objective["item"], missing)
        if "giver" in objective:
            self.visit(objective["giver"])
        else:
            self.go(self.row("sites", objective["site"])["position"], within=3)
            self.do("interact", target=objective["site"])

    def _find_site(self):
        """Goes to the nearest ground that may be built on, and returns its place."""
        here = self.position()
        closed = [ground(each["position"]) for each in self.meadow["givers"] + self.pack["stones"]]
        sites = [[x, 0, z] for x in range(-40, 41, 5) for z in range(-40, 41, 5)]
        for site in sorted(sites, key=lambda site: math.dist(ground(site), here)):
            if all(math.dist(ground(site), each) > 25 for each in [*closed, self.meadow["spawn"]]):
                self.go(site, within=10)
                if not self.do("preview", piece="wood_foundation", position=site)["verdict"]:
                    return site
        raise AssertionError("there is nowhere to build")

    def _build(self, *_):
        """Finishes its hut, whichever piece of that is asked for."""
        standing = self.play.seen(kind="piece", owner=self.player.id)
        self.obtain("wood", 2 * (1 + len(HUT) - len(standing)))
        if not standing:
            self.do("build", piece="wood_foundation", position=self._find_site())
            return
        self.go(standing[0]["position"], within=10)
        for piece, level, side in HUT[len(standing) - 1 :]:
            self.do("build", piece=piece, structure="last", cell=[0, level, 0], side=side)

    def _find(self, species):
        region = self.row("regions", HABITATS[species])
        self.go(region["position"], within=region["radius_m"])

    def _capture(self, objective, _):
        species = objective.get("species", "sprout")
        self.obtain("sphere", 1)
        self._find(species)
        self.do("hunt", target=species, hp=0.3)
        self.do("capture", target="last")

    def summon(self):
        """Calls its partner out, if it can."""
        if not self.play.seen(kind="creature", player_id=self.player.id):
            self.play.attempt("summon")

    def _kill(self, objective, missing):
        self._find(objective["species"])
        self.wield(WEAPONS)
        self.summon()
        for _ in range(missing):
            self.do("hunt", target=objective["species"])

    def do_at_peace(self, verb, **arguments):
        """Runs a command once its last fight has stopped counting."""

        def answer():
            done = self.play.attempt(verb, **arguments)
            return done.get("code") != "in_combat" and done

        if not (done := wait_until(answer, "the fight to be over"))["ok"]:
            raise Setback(f"{verb}: {done['code']}")

    def enter_dungeon(self):
        """Goes in by the entrance."""
        self.do_at_peace("travel", target="entrance")

    def _clear_dungeon(self, *_):
        self.wield(WEAPONS)
        if self.play.events("joined")[-1]["zone"] != "meadow":
            self.do("travel", target="portal")
        self.visit("keeper")
        self.enter_dungeon()
        for line in DUNGEON_SCRIPT.read_text().splitlines()[1:]:
            order = json.loads(line)
            verb = order.pop("do")
            # The partner may have finished a guard first.
            run = self.play.attempt if verb == "hunt" else self.do
            run(verb, **order)
