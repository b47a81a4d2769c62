"""Running `paddock bots` in a yard where they do everything within seconds."""

import json
import random
import subprocess
from collections import Counter
from contextlib import contextmanager

from .api import Api
from .pack import Pack
from .paths import BIN
from .programs import assert_no_faults, environment
from .testimony import read_testimonies
from .waiting import PATIENCE_S

KIT = {"wood": 18, "stone": 6, "sphere": 6, "axe": 1}


def place(kind, count, dice):
    """Placements in the yard, which lies well away from the spawn."""
    spots = ([dice.uniform(20, 45), dice.uniform(20, 45)] for _ in range(count))
    return [{"key": f"{kind}_{n}", "type": kind, "position": at} for n, at in enumerate(spots)]


def yard_pack(folder):
    """A pack whose sandbox has some of everything, close together and quickly done."""
    dice = random.Random(1)
    pack = Pack(folder)
    spared = {"key": "spared", "type": "tree", "position": [14, 14]}
    placed = {
        "size_m": 100,
        "nodes": [spared, *place("tree", 6, dice), *place("rock", 6, dice)],
        "creatures": place("sprout", 16, dice),
        "props": place("mug", 24, dice),
        "containers": place("small_box", 4, dice),
        "givers": place("warden", 1, dice),
        "stations": [bench | {"public": True} for bench in place("workbench", 2, dice)],
    }
    pack.write("maps/sandbox", pack.read("maps/sandbox") | placed)
    pack.make_creatures_plain()
    pack.set("species", "sprout.hp", 30)
    pack.set("species", "sprout.capture", {"base": 1, "threshold": 1})
    pack.set("rules", "creatures.respawn_s", 1)
    for part in ("intro", "outro"):
        pack.set("rules", f"capture.reveal_{part}_s", 0.1)
    return pack


def sign_in_bot(world, number):
    """The player's id and an Api, for a bot of `--seed 7`."""
    session = world.api.post("/v1/sessions/device", {"device_id": f"paddock-bot-7-{number:04}"})
    return session.ok()["player_id"], Api(world.port, session.ok()["token"])


def holdings(inventory):
    """How many of each item it has in all."""
    owned = Counter(worn["item"] for worn in inventory["equipment"].values())
    for stack in inventory["bag"] + inventory["owed"]:
        owned[stack["item"]] += stack["count"]
    return owned


def equip_bots(world, bot_count):
    """Puts that many in the yard, each with the KIT."""
    for number in range(bot_count):
        path = f"/admin/v1/players/{sign_in_bot(world, number)[0]}"
        world.admin.post(f"{path}/teleport", {"zone": "sandbox", "position": [32, 0, 32]}).ok()
        for item, count in KIT.items():
            world.admin.post(f"{path}/items", {"item": item, "count": count}).ok()


@contextmanager
def running_bots(world, *arguments):
    """Gives a dictionary, which holds their summary once the block has stopped them."""
    command = [BIN / "paddock", "bots", "--url", world.url, "--seconds", "0", "--thorough"]
    command += map(str, arguments)
    summary = {}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment()
    ) as bots:
        try:
            yield summary
        finally:
            bots.terminate()
        output, errors = bots.communicate(timeout=PATIENCE_S)
    assert_no_faults(errors)
    assert bots.returncode == 0
    summary.update(json.loads(output.splitlines()[-1]))


def things_done(record):
    """The events and deeds that any bot has put in a `--record` file."""
    done = set()
    for testimony in read_testimonies(record).values():
        done |= {event for event, _ in testimony.lines}
        done |= {deed["deed"] for deed in testimony.deeds("ok")}
    return done
