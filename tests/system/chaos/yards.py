"""A pack whose two yards have some of everything, close together, quickly done and soon back."""

import random

from harness.pack import Pack

YARDS = ("sandbox", "backyard")
MIDDLE = [32, 0, 32]
ERRANDS = 40
BOSS = "barrowhorn"
FEED = "feed"  # pays for breeding and evolving, and for nothing else

# A bare map, where a foundation fits anywhere around these.
PLOT = "plot"
PLOT_SITES = ([60, 0, 60], [-60, 0, 60])


def _furnish(name, dice):
    def place(kind, count):
        spots = ([dice.uniform(22, 42), dice.uniform(22, 42)] for _ in range(count))
        return [
            {"key": f"{name}_{kind}_{number}", "type": kind, "position": spot}
            for number, spot in enumerate(spots)
        ]

    return {
        "key": name,
        "size_m": 120,
        "no_building_m": 0,
        "nodes": place("tree", 4) + place("rock", 4),
        "creatures": [*place("sprout", 6), {"key": "boss", "type": BOSS, "position": [50, 50]}],
        "props": place("mug", 8),
        "containers": place("small_box", 2),
        "givers": place("warden", 1),
        "stations": [each | {"public": True} for each in place("workbench", 2) + place("nest", 2)],
        "objects": place("shopkeeper", 1) + place("fire_pit", 3),
    }


def _errand(number):
    """Each waits for the one before."""
    delivery = {"kind": "deliver", "item": "wood", "giver": "warden", "count": 2}
    return {
        "id": 1000 + number,
        "key": f"errand_{number}",
        "name": f"Errand {number}",
        "prerequisites": [f"errand_{number - 1}"] if number else [],
        "giver": "warden",
        "receiver": "warden",
        "steps": [{"key": "fetch", "text": "Bring wood.", "objectives": [delivery]}],
        "reward": {"items": [{"item": "stone", "count": 1}], "xp": 5},
    }


def _stone(number, yard):
    place = {"map": yard, "position": [28, 36], "body": {"radius_m": 0.5, "height_m": 2}}
    return {"id": 1000 + number, "key": f"{yard}_stone", "name": "Yard stone"} | place


def _dig_cellar(pack):
    """A dungeon of one room and one creature, whose every clear pays the same."""
    release = {"on": "entered", "actions": [{"kind": "spawn", "group": "lodger"}]}
    pay = {
        "on": "wave_done",
        "source": "lodger",
        "actions": [{"kind": "reward", "item": "crystal", "count": 1}],
        "transitions": [{"key": "done", "if": [{"kind": "always"}], "to": "won"}],
    }
    cellar = {"id": 1001, "key": "cellar", "name": "Cellar"}
    pack.write("maps/cellar", cellar | {"size_m": 40, "spawn": [0, 0]})
    dungeon = cellar | {
        "map": "cellar",
        "entrance": {"map": YARDS[0], "position": [36, 28]},
        "required_level": 1,
        "portals": [{"key": "stairs", "position": [0, -3]}],
        "groups": [{"key": "lodger", "species": "sprout", "position": [0, 3]}],
        "start": "room",
        "stages": [
            {"key": "room", "rules": [release, pay]},
            {"key": "won", "outcome": "succeeded"},
        ],
        "grades": [{"key": "swept"}],
    }
    pack.write("dungeons", [*pack.read("dungeons"), dungeon])


def _hasten_raising(pack):
    """Creatures evolve back and forth at any level, and an egg hatches within a long fault."""
    pack.write("items", [*pack.read("items"), {"id": 1000, "key": FEED, "name": "Feed"}])
    cost = [{"item": FEED, "count": 2}]
    for species, into in ("sprout", "bramble"), ("bramble", "sprout"):
        pack.set("species", f"{species}.evolutions", [{"into": into, "level": 1, "cost": cost}])
    pack.set("rules", "breeding", {"cost": cost, "rest_s": 20, "hatch_s": 4})


def _weaken_boss(pack):
    """It sleeps until it is hit, falls to a few blows and is soon back.

    The checker allows for untold pickups by the largest drop, so it drops little.
    """
    pack.set("species", f"{BOSS}.drops", [{"item": "iron", "chance_percent": 100}])
    pack.set("species", f"{BOSS}.hp", 60)
    times = {"waking_s": 0.5, "roaring_s": 0.5, "down_s": 1, "resting_s": 1, "respawn_s": 3}
    for field, value in (times | {"wake_within_m": 0, "arena_m": 8}).items():
        pack.set("species", f"{BOSS}.boss.{field}", value)


def _raise_beacon_goal(pack):
    """Its goal is never met, so that tending it always costs wood and pays nothing."""
    script = pack.folder / "scripts/beacon.lua"
    before, goal, after = script.read_text().partition("local GOAL = 100")
    assert goal
    script.write_text(f"{before}{goal}0000{after}")


def make_yards(folder):
    dice = random.Random(1)
    pack = Pack(folder)
    _raise_beacon_goal(pack)
    sandbox = pack.read("maps/sandbox")
    pack.write("maps/sandbox", sandbox | _furnish("sandbox", dice))
    pack.write("maps/backyard", sandbox | _furnish("backyard", dice) | {"id": 1000})
    pack.write("quests", pack.read("quests") + [_errand(number) for number in range(ERRANDS)])
    pack.write("stones", pack.read("stones") + [_stone(*each) for each in enumerate(YARDS)])
    pack.write(f"maps/{PLOT}", sandbox | {"id": 1002, "key": PLOT})
    _dig_cellar(pack)
    _hasten_raising(pack)
    _weaken_boss(pack)

    # Huts stand close together, and no stray blow destroys a piece, of which nobody would be told.
    pack.set("rules", "building", {"claim_m": 0})
    pack.set("materials", "wood.hp", 1_000_000)
    pack.set("attributes", "hunger.max", 20)
    pack.set("attributes", "hunger.rate_per_s", -0.3)
    pack.set("species", "sprout.hp", 30)
    for rule in "creatures.respawn_s", "harvest.respawn_s", "physics.return_broken_s":
        pack.set("rules", rule, 3)
    pack.set("rules", "player.combat_s", 1)
    for part in "intro", "outro":
        pack.set("rules", f"capture.reveal_{part}_s", 0.1)
    return pack
