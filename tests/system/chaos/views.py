"""What matters of each view that a player is sent. Nothing that bots do takes progress away."""

from collections import Counter

QUEST_STATES = (None, "active", "ready", "completed")


def rank(quest_state):
    return QUEST_STATES.index(quest_state)


def _inventory(view):
    owned = Counter(worn["item"] for worn in view["equipment"].values())
    for stack in view["bag"] + view["owed"]:
        owned[stack["item"]] += stack["count"]
    return view["version"], owned


def _dex(view):
    return {
        entry["species"]: [entry["kills"], entry["captures"], entry.get("claimed_tiers", 0)]
        for entry in view["entries"]
    }


def _dex_follows(old, new):
    return all(
        now >= before
        for species, counts in old.items()
        for before, now in zip(counts, new.get(species, [-1]))
    )


def _is_same_or_newer(old, new):
    return new[0] > old[0] or new == old


# By event: how to read it, and whether one reading may follow another.
VIEWS = {
    "inventory": (_inventory, _is_same_or_newer),
    "progress": (
        lambda view: (view["level"], view["xp"], view["score"]),
        lambda old, new: new[:2] >= old[:2] and new[2] >= old[2],
    ),
    "party": (
        lambda view: (view["version"], [f"{pal['id']} {pal['species']}" for pal in view["pals"]]),
        _is_same_or_newer,
    ),
    "quests": (
        lambda view: {entry["quest"]: entry["state"] for entry in view["quests"]},
        lambda old, new: all(rank(new.get(quest)) >= rank(old[quest]) for quest in old),
    ),
    "dex": (_dex, _dex_follows),
}
